//! How each setting is offered to the user: its flag, its shortcut and its row in the panel.
//! Its label in the window is among the scene's words.

use strum::VariantNames;

use super::{Change, Lang, Setting, Settings, Theme};
use crate::client::Mode;
use crate::logs::NoFiles;
use crate::net::link::NamedLink;
use crate::world::Movement;

const SYNC_HZ_STEPS: &[u16] = &[1, 2, 3, 5, 10, 15, 20, 30, 60];
const BUFFER_MS_STEPS: &[u16] = &[0, 25, 50, 75, 100, 125, 150, 200, 300, 400, 600, 1000, 2000];
const LATENCY_MS_STEPS: &[u16] = &[0, 10, 25, 50, 75, 100, 150, 200, 300, 500, 1000];
const JITTER_MS_STEPS: &[u16] = &[0, 5, 10, 20, 30, 50, 80, 120, 200];
const LOSS_PCT_STEPS: &[u16] = &[0, 1, 2, 5, 10, 20, 30, 50, 100];

#[derive(Clone, Copy)]
pub struct Spec {
    pub group: Group,
    /// What stands for the value in `--help`.
    pub placeholder: &'static str,
    pub kind: ValueKind,
    pub help: &'static str,
    /// Its shortcut in a window.
    pub key: Option<char>,
    pub panel_row: Option<u8>,
}

/// The heading of a flag in `--help`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Group {
    Run,
    Link,
    /// The settings that belong to the server.
    World,
    Picture,
}

#[derive(Clone, Copy)]
pub enum ValueKind {
    Number {
        /// The values that its shortcut steps through.
        steps: &'static [u16],
        /// How the window shows it, with `{}` for the number.
        format: &'static str,
    },
    Choice(&'static [&'static str]),
    Text,
    /// On or off. Its flag is `--name`, or `--no-name` if it is on by default.
    Switch,
    /// A list of modes. Its flag alone means all of them.
    Modes,
    /// A list of built-in motions and files. Its flag may be repeated.
    Motions,
}

/// The direction in which a shortcut or a button changes a setting.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Down,
    Up,
}

impl Setting {
    #[rustfmt::skip]
    pub fn spec(self) -> Spec {
        use Group::{Link, Picture, Run, World};
        use ValueKind::{Choice, Modes, Motions, Number, Switch, Text};

        match self {
            Self::Preset => Spec::new(Run, "1..6", Number { steps: &[], format: "{}" })
                .with_help("1 local and client, 2 local and server, 3 all three, at 20 Hz; 4 to 6 the same at 5 Hz [default: 3]"),
            Self::Link => Spec::new(Link, "NAME", Choice(NamedLink::VARIANTS))
                .with_help("The flags below override its values")
                .with_key('N')
                .in_panel_row(3),
            Self::Mode => Spec::new(Run, "MODE", Choice(Mode::VARIANTS))
                .with_help("How blue is drawn [default: lerp]")
                .with_key('M')
                .in_panel_row(1),
            Self::SyncHz => Spec::new(Run, "N", Number { steps: SYNC_HZ_STEPS, format: "{} Hz" })
                .with_help("Snapshots a second, 1 to 60 [default: 20]")
                .with_key('Z')
                .in_panel_row(2),
            Self::BufferMs => Spec::new(Run, "MS", Number { steps: BUFFER_MS_STEPS, format: "{} ms" })
                .with_help("How far `buffered` and `hermite` stay behind the usual arrival [default: two sync intervals]")
                .with_key('B')
                .in_panel_row(7),
            Self::Latency => Spec::new(Link, "MS", Number { steps: LATENCY_MS_STEPS, format: "{} ms" })
                .with_help("Delay added to every packet")
                .with_key('A')
                .in_panel_row(4),
            Self::Jitter => Spec::new(Link, "MS", Number { steps: JITTER_MS_STEPS, format: "±{} ms" })
                .with_help("Uniform within plus or minus this; it reorders packets")
                .with_key('I')
                .in_panel_row(5),
            Self::Loss => Spec::new(Link, "PCT", Number { steps: LOSS_PCT_STEPS, format: "{} %" })
                .with_help("The share of packets lost")
                .with_key('O')
                .in_panel_row(6),
            Self::Burst => Spec::new(Link, "N", Number { steps: &[], format: "{}" })
                .with_help("The mean length of a run of losses [default: 1, for independent losses]"),
            Self::Duplicate => Spec::new(Link, "PCT", Number { steps: &[], format: "{} %" })
                .with_help("The share of packets delivered twice"),
            Self::Motion => Spec::new(World, "FILE|car|ball", Motions)
                .with_help("Move motion1 along a table of time_s,x,y, or as the built-in car or ball. Given again, motion2")
                .with_key('V')
                .in_panel_row(9),
            Self::Movement => Spec::new(World, "RULE", Choice(Movement::VARIANTS))
                .with_help("The players' rule. A car drives and brakes with up and down, and steers with left and right [default: direct]")
                .with_key('W')
                .in_panel_row(10),
            Self::Collide => Spec::new(World, "", Switch)
                .with_help("Players cannot overlap each other or the bots")
                .with_key('U')
                .in_panel_row(11),
            Self::Rewind => Spec::new(World, "", Switch)
                .with_help("Judge shots against the present, and not against what the shooter saw")
                .with_key('Q')
                .in_panel_row(12),
            Self::Reconcile => Spec::new(Run, "", Switch)
                .with_help("`predict` takes each snapshot's position, and replays no inputs")
                .with_key('E')
                .in_panel_row(8),
            Self::Title => Spec::new(Picture, "TEXT", Text)
                .with_help("A line at the top of the picture"),
            Self::TitleJa => Spec::new(Picture, "TEXT", Text)
                .with_help("The title in Japanese, if that differs"),
            Self::Caption => Spec::new(Picture, "TEXT", Text)
                .with_help("Text above the field. {delay}, {wobble}, {input_lag} and the like stand for measured figures"),
            Self::CaptionJa => Spec::new(Picture, "TEXT", Text)
                .with_help("The caption in Japanese, if that differs"),
            Self::Watch => Spec::new(Picture, "NAME", Text)
                .with_help("Whom to show in blue and red: me, a name such as bot1, or auto for whoever moves [default: auto]"),
            Self::Lanes => Spec::new(Picture, "MODES", Modes)
                .with_help("One lane for each mode, or for each one listed, as in lerp,adaptive,predict")
                .with_key('L'),
            Self::Lang => Spec::new(Picture, "LANG", Choice(Lang::VARIANTS))
                .with_help("The language of the labels")
                .with_key('J'),
            Self::Hud => Spec::new(Picture, "", Switch)
                .with_help("Hide the figures and the panel")
                .with_key('D'),
            Self::Plots => Spec::new(Picture, "", Switch)
                .with_help("Hide the plots")
                .with_key('P'),
            Self::Trails => Spec::new(Picture, "", Switch)
                .with_help("Leave a dot for each frame behind the squares")
                .with_key('T'),
            Self::Markers => Spec::new(Picture, "", Switch)
                .with_help("Mark the snapshots received")
                .with_key('K'),
            Self::Clean => Spec::new(Picture, "", Switch)
                .with_help("Hide everything but the squares, the labels and the arrows")
                .with_key('C'),
            Self::Diagram => Spec::new(Picture, "", Switch)
                .with_help("Label P1, P2 and P on the field, with the formula")
                .with_key('7'),
            Self::Timeline => Spec::new(Picture, "", Switch)
                .with_help("Show the snapshots crossing from server to client, and the buffer")
                .with_key('8'),
            Self::LagBar => Spec::new(Picture, "", Switch)
                .with_help("Show input lag as a bar of its parts")
                .with_key('9'),
            Self::Details => Spec::new(Picture, "", Switch)
                .with_help("Show every figure, in place of the panel")
                .with_key('0'),
            Self::Zoom => Spec::new(Picture, "", Switch)
                .with_help("In a clip or a replay, show only the part of the field where things happen"),
            Self::Theme => Spec::new(Picture, "THEME", Choice(Theme::VARIANTS))
                .with_help("The colours [default: dark]")
                .with_key('Y'),
        }
    }

    /// What one press of its shortcut, or of a button in the panel, does. `None` at either end of a
    /// number's steps.
    pub fn stepped(self, step: Step, settings: &Settings) -> Option<Change> {
        let current = settings.text_in_force(self);
        let kind = self.spec().kind;
        let next = match kind {
            ValueKind::Text => return None,
            ValueKind::Number { steps, .. } => {
                match next_number(steps, current.parse().ok()?, step) {
                    Some(number) => number.to_string(),
                    // The buffer's automatic length lies past both ends.
                    None if self == Self::BufferMs => return Some(Change::BufferMs(None)),
                    None => return None,
                }
            }
            _ => next_choice(kind.choices(), &current, step).to_owned(),
        };
        self.parse(&next, &NoFiles).ok()
    }
}

impl Spec {
    fn new(group: Group, placeholder: &'static str, kind: ValueKind) -> Self {
        Self { group, placeholder, kind, help: "", key: None, panel_row: None }
    }

    fn with_help(self, help: &'static str) -> Self {
        Self { help, ..self }
    }

    fn with_key(self, key: char) -> Self {
        Self { key: Some(key), ..self }
    }

    fn in_panel_row(self, row: u8) -> Self {
        Self { panel_row: Some(row), ..self }
    }
}

impl ValueKind {
    /// The named values that a shortcut cycles through. Numbers and text have none.
    pub fn choices(self) -> &'static [&'static str] {
        match self {
            Self::Choice(choices) => choices,
            Self::Switch => &["false", "true"],
            Self::Modes => &["all", "none"],
            Self::Motions => &["none", "car", "ball"],
            Self::Number { .. } | Self::Text => &[],
        }
    }
}

impl Settings {
    /// A setting's value as text. For two settings, what is in force is not simply what was set.
    pub fn text_in_force(&self, setting: Setting) -> String {
        match setting {
            Setting::BufferMs => self.buffer().ms().round().to_string(),
            Setting::Link => match self.conditions().named() {
                Some(link) => link.to_string(),
                None => "custom".to_owned(),
            },
            _ => self.get(setting).to_string(),
        }
    }
}

fn next_number(steps: &[u16], current: f64, step: Step) -> Option<u16> {
    let mut steps = steps.iter().copied();
    match step {
        Step::Up => steps.find(|&number| f64::from(number) > current),
        Step::Down => steps.rfind(|&number| f64::from(number) < current),
    }
}

/// A value that is not among the choices counts as the first.
fn next_choice(choices: &[&'static str], current: &str, step: Step) -> &'static str {
    let index = choices.iter().position(|&choice| choice == current).unwrap_or(0);
    let next_index = match step {
        Step::Up => index + 1,
        Step::Down => index + choices.len() - 1,
    };
    choices[next_index % choices.len()]
}
