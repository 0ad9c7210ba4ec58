//! How each setting is offered to the user: its flag, and the values that its buttons step through.
//! Its label in the window is among the scene's words.

use strum::VariantNames;

use super::{Change, Lang, Setting, Settings, Theme};
use crate::client::Mode;
use crate::logs::NoFiles;
use crate::net::link::NamedLink;
use crate::net::protocol::SendRule;
use crate::world::Movement;

const SYNC_HZ_STEPS: &[u16] = &[1, 2, 3, 5, 10, 15, 20, 30, 60];
const BUFFER_MS_STEPS: &[u16] = &[0, 25, 50, 75, 100, 125, 150, 200, 300, 400, 600, 1000, 2000];
const LATENCY_MS_STEPS: &[u16] = &[0, 10, 25, 50, 75, 100, 150, 200, 300, 500, 1000];
const JITTER_MS_STEPS: &[u16] = &[0, 5, 10, 20, 30, 50, 80, 120, 200];
const BURST_STEPS: &[u16] = &[1, 2, 3, 5, 10, 20];
const PERCENT_STEPS: &[u16] = &[0, 1, 2, 5, 10, 20, 30, 50, 100];

#[derive(Clone, Copy)]
pub struct Spec {
    pub group: Group,
    /// What stands for the value in `--help`.
    pub placeholder: &'static str,
    pub kind: ValueKind,
    pub help: &'static str,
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
        /// The values that its buttons step through.
        steps: &'static [u16],
        /// How the window shows it, with `{}` for the number.
        format: &'static str,
    },
    Choice(&'static [&'static str]),
    Text,
    /// On or off. Its flag is `--name` or `--no-name`.
    Switch,
    /// A list of modes. Its flag alone means all of them.
    Modes,
    /// A list of built-in motions and files. Its flag may be repeated.
    Motions,
}

/// The direction in which a button changes a setting.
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
                .with_help("The flags below override its values [default: article for plain `lerplab`, and otherwise none]"),
            Self::Mode => Spec::new(Run, "MODE", Choice(Mode::VARIANTS))
                .with_help("How blue is drawn [default: lerp]"),
            Self::SyncHz => Spec::new(Run, "N", Number { steps: SYNC_HZ_STEPS, format: "{} Hz" })
                .with_help("Snapshots a second, 1 to 60 [default: 20]"),
            Self::Send => Spec::new(Run, "WHEN", Choice(SendRule::VARIANTS))
                .with_help("When the server sends: at the sync rate, or when the client's guess goes wrong, and then at most at that rate on average [default: steady]"),
            Self::BufferMs => Spec::new(Run, "MS", Number { steps: BUFFER_MS_STEPS, format: "{} ms" })
                .with_help("How far `buffered` and `hermite` stay behind the usual arrival [default: two sync intervals, or three with --send surprise]"),
            Self::Latency => Spec::new(Link, "MS", Number { steps: LATENCY_MS_STEPS, format: "{} ms" })
                .with_help("Delay added to every packet"),
            Self::Jitter => Spec::new(Link, "MS", Number { steps: JITTER_MS_STEPS, format: "±{} ms" })
                .with_help("Uniform within plus or minus this; it reorders packets"),
            Self::Loss => Spec::new(Link, "PCT", Number { steps: PERCENT_STEPS, format: "{} %" })
                .with_help("The share of packets lost"),
            Self::Burst => Spec::new(Link, "N", Number { steps: BURST_STEPS, format: "{}" })
                .with_help("The mean length of a run of losses [default: 1, for independent losses]"),
            Self::Duplicate => Spec::new(Link, "PCT", Number { steps: PERCENT_STEPS, format: "{} %" })
                .with_help("The share of packets delivered twice"),
            Self::Motion => Spec::new(World, "FILE|car|ball", Motions)
                .with_help("Move motion1 along a table of time_s,x,y, or as the built-in car or ball. Given again, motion2"),
            Self::Movement => Spec::new(World, "RULE", Choice(Movement::VARIANTS))
                .with_help("The players' rule. A car drives and brakes with up and down, and steers with left and right [default: direct]"),
            Self::Collide => Spec::new(World, "", Switch)
                .with_help("Players cannot overlap each other or the bots"),
            Self::Rewind => Spec::new(World, "", Switch)
                .with_help("Judge shots against the present, and not against what the shooter saw"),
            Self::Reconcile => Spec::new(Run, "", Switch)
                .with_help("`predict` takes each snapshot's position, and replays no inputs"),
            Self::Guess => Spec::new(Run, "", Switch)
                .with_help("`adaptive` waits for a late snapshot instead of extrapolating, as the library's does by default"),
            Self::Velocity => Spec::new(Run, "", Switch)
                .with_help("The client ignores the snapshots' velocities, and works from positions alone"),
            Self::Title => Spec::new(Picture, "TEXT", Text)
                .with_help("A line at the top of the picture"),
            Self::TitleJa => Spec::new(Picture, "TEXT", Text)
                .with_help("The title in Japanese, if that differs"),
            Self::Caption => Spec::new(Picture, "TEXT", Text)
                .with_help("Text above the field. {delay}, {wobble}, {input_lag} and the like stand for measured figures"),
            Self::CaptionJa => Spec::new(Picture, "TEXT", Text)
                .with_help("The caption in Japanese, if that differs"),
            Self::Watch => Spec::new(Picture, "NAME", Text)
                .with_help("Whom to show in blue and red: me, a name such as bot1, or auto for another player until you move [default: auto]"),
            Self::Lanes => Spec::new(Picture, "MODES", Modes)
                .with_help("One lane for each mode, or for each one listed, as in lerp,adaptive,predict"),
            Self::Lang => Spec::new(Picture, "LANG", Choice(Lang::VARIANTS))
                .with_help("The language of the labels"),
            Self::Hud => Spec::new(Picture, "", Switch)
                .with_help("Hide the figures, and the controls around the field"),
            Self::Plots => Spec::new(Picture, "", Switch)
                .with_help("Show a plot of speed. --no-plots hides one that a scenario shows"),
            Self::Trails => Spec::new(Picture, "", Switch)
                .with_help("Leave a dot for each frame behind the squares"),
            Self::Markers => Spec::new(Picture, "", Switch)
                .with_help("Mark the snapshots received"),
            Self::Clean => Spec::new(Picture, "", Switch)
                .with_help("Hide everything but the squares, the labels and the arrows"),
            Self::Diagram => Spec::new(Picture, "", Switch)
                .with_help("Label P1, P2 and P on the field, with the formula"),
            Self::Timeline => Spec::new(Picture, "", Switch)
                .with_help("Show the snapshots crossing from server to client, and the buffer"),
            Self::LagBar => Spec::new(Picture, "", Switch)
                .with_help("Show input lag as a bar of its parts"),
            Self::Details => Spec::new(Picture, "", Switch)
                .with_help("Show every figure, beside the field"),
            Self::Zoom => Spec::new(Picture, "", Switch)
                .with_help("In a clip or a replay, show only the part of the field where things happen"),
            Self::Theme => Spec::new(Picture, "THEME", Choice(Theme::VARIANTS))
                .with_help("The colours [default: dark]"),
        }
    }

    /// What one press of its button does. `None` at either end of a number's steps.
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
        Self { group, placeholder, kind, help: "" }
    }

    fn with_help(self, help: &'static str) -> Self {
        Self { help, ..self }
    }
}

impl ValueKind {
    /// The named values that a button cycles through. Numbers and text have none.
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
    /// Whether a switch is on, or a list has anything in it.
    pub fn is_on(&self, setting: Setting) -> bool {
        match self.get(setting) {
            Change::Lanes(modes) => !modes.is_empty(),
            Change::Motion(motions) => !motions.is_empty(),
            switch => switch.to_string() != false.to_string(),
        }
    }

    /// A setting's value as text. For two settings, what is in force is not simply what was set.
    pub fn text_in_force(&self, setting: Setting) -> String {
        match setting {
            Setting::BufferMs => self.buffer().as_millis().round().to_string(),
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
