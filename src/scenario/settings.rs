//! Every setting that can change during a run. A row here gives its field, its flag, its scenario
//! key, its shortcut and its place in the panel. Its label is in `scene/words.rs`.

use super::Limit;
use super::setting::Group::{Link, Picture, Run, World};
use super::setting::Kind::{Choice, Files, List, Number, Switch, Text};
use super::setting::{Offer, Setting};
use super::value::Value;
use crate::client::{ClientConfig, Mode, Modes, Watch};

use crate::link::{Conditions, LINK_NAMES, NAMED_LINKS, NamedLink};
use crate::measure::Score;
use crate::server::WorldConfig;
use crate::smoothing::Seconds;
use crate::world::{EntityId, Kind, Motion, Movement, Rules};

macro_rules! settings {
    ($(#[doc = $help:literal] $name:ident: $kind:ty = $default:expr, $offer:expr;)*) => {
        #[derive(Clone, Debug, PartialEq)]
        pub struct Settings { $(pub $name: $kind),* }

        impl Default for Settings {
            fn default() -> Self {
                Self { $($name: $default),* }
            }
        }

        pub static SETTINGS: &[Setting] = &[$(Setting {
            name: stringify!($name),
            help: $help.trim_ascii(),
            offer: $offer,
            spell: |settings| settings.$name.spell(),
            read: |settings, text| Value::parse(text).map(|value| settings.$name = value),
            copy: |from, to| to.$name.clone_from(&from.$name),
        }),*];
    };
}

// In the order in which they apply: a preset and a named link give way to what follows.
settings! {
    /// 1 local and client, 2 local and server, 3 all three, at 20 Hz; 4 to 6 the same at 5 Hz [default: 3]
    preset: u8 = 3,
        Offer::new(Run, "1..6", Number(Limit::PRESET, &[], "{}")).then(|set| set.sync_hz = set.preset().sync_hz);
    /// The flags below override its values
    link: NamedLink = NAMED_LINKS[0],
        Offer::new(Link, "NAME", Choice(&LINK_NAMES)).key('N').row(3).then(Settings::take_named_link)
            .in_force(|set| set.conditions().named().map_or("custom", |link| link.name).to_owned());
    /// How blue is drawn [default: lerp]
    mode: Mode = Mode::Lerp,
        Offer::new(Run, "MODE", Choice(&Mode::NAMES)).key('M').row(1);
    /// Snapshots a second, 1 to 60 [default: 20]
    sync_hz: u8 = 20,
        Offer::new(Run, "N", Number(Limit::SYNC_HZ, &[1, 2, 3, 5, 10, 15, 20, 30, 60], "{} Hz")).key('Z').row(2);
    /// How far `buffered` and `hermite` stay behind the usual arrival [default: two sync intervals]
    buffer_ms: Option<f64> = None,
        Offer::new(Run, "MS", Number(Limit::BUFFER_MS, &[0, 25, 50, 75, 100, 125, 150, 200, 300, 400, 600, 1000, 2000], "{} ms"))
            .key('B').row(7).in_force(|set| set.buffer().ms().round().to_string());
    /// Delay added to every packet
    latency: f64 = 0.0,
        Offer::new(Link, "MS", Number(Limit::DELAY_MS, &[0, 10, 25, 50, 75, 100, 150, 200, 300, 500, 1000], "{} ms")).key('A').row(4);
    /// Uniform within plus or minus this; it reorders packets
    jitter: f64 = 0.0,
        Offer::new(Link, "MS", Number(Limit::DELAY_MS, &[0, 5, 10, 20, 30, 50, 80, 120, 200], "±{} ms")).key('I').row(5);
    /// The share of packets lost
    loss: f64 = 0.0,
        Offer::new(Link, "PCT", Number(Limit::PERCENT, &[0, 1, 2, 5, 10, 20, 30, 50, 100], "{} %")).key('O').row(6);
    /// The mean length of a run of losses [default: 1, for independent losses]
    burst: f64 = 1.0,
        Offer::new(Link, "N", Number(Limit::BURST, &[], "{}"));
    /// The share of packets delivered twice
    duplicate: f64 = 0.0,
        Offer::new(Link, "PCT", Number(Limit::PERCENT, &[], "{} %"));
    /// Move motion1 along a table of time_s,x,y, or as the built-in car or ball. Given again, motion2
    motion: Vec<Motion> = Vec::new(),
        Offer::new(World, "FILE|car|ball", Files(&["none", "car", "ball"])).key('V').row(9);
    /// The players' rule. A car drives and brakes with up and down, and steers with left and right [default: direct]
    movement: Movement = Movement::Direct,
        Offer::new(World, "RULE", Choice(&Movement::NAMES)).key('W').row(10);
    /// Players cannot overlap each other or the bots
    collide: bool = false,
        Offer::new(World, "", Switch).key('U').row(11);
    /// Judge shots against the present, and not against what the shooter saw
    rewind: bool = true,
        Offer::new(World, "", Switch).key('Q').row(12);
    /// `predict` takes each snapshot's position, and replays no inputs
    reconcile: bool = true,
        Offer::new(Run, "", Switch).key('E').row(8);
    /// A line at the top of the picture
    title: String = String::new(),
        Offer::new(Picture, "TEXT", Text).then(|set| set.title_ja.clear());
    /// The title in Japanese, if that differs
    title_ja: String = String::new(),
        Offer::new(Picture, "TEXT", Text);
    /// Text above the field. {delay}, {wobble}, {input_lag} and the like stand for measured figures
    caption: String = String::new(),
        Offer::new(Picture, "TEXT", Text).then(|set| set.caption_ja.clear());
    /// The caption in Japanese, if that differs
    caption_ja: String = String::new(),
        Offer::new(Picture, "TEXT", Text);
    /// Whom to show in blue and red: me, a name such as bot1, or auto for whoever moves [default: auto]
    watch: Watch = Watch::Auto,
        Offer::new(Picture, "NAME", Text);
    /// One lane for each mode, or for each one listed, as in lerp,adaptive,predict
    lanes: Modes = Modes::NONE,
        Offer::new(Picture, "MODES", List(["all", "none"])).key('L');
    /// The language of the labels
    lang: Lang = Lang::En,
        Offer::new(Picture, "LANG", Choice(&Lang::NAMES)).key('J');
    /// Hide the figures and the panel
    hud: bool = true,
        Offer::new(Picture, "", Switch).key('D');
    /// Hide the plots
    plots: bool = true,
        Offer::new(Picture, "", Switch).key('P');
    /// Leave a dot for each frame behind the squares
    trails: bool = false,
        Offer::new(Picture, "", Switch).key('T');
    /// Mark the snapshots received
    markers: bool = false,
        Offer::new(Picture, "", Switch).key('K');
    /// Hide everything but the squares, the labels and the arrows
    clean: bool = false,
        Offer::new(Picture, "", Switch).key('C');
    /// Label P1, P2 and P on the field, with the formula
    diagram: bool = false,
        Offer::new(Picture, "", Switch).key('7');
    /// Show the snapshots crossing from server to client, and the buffer
    timeline: bool = false,
        Offer::new(Picture, "", Switch).key('8');
    /// Show input lag as a bar of its parts
    lag_bar: bool = false,
        Offer::new(Picture, "", Switch).key('9');
    /// Show every figure, in place of the panel
    details: bool = false,
        Offer::new(Picture, "", Switch).key('0');
    /// In a clip or a replay, show only the part of the field where things happen
    zoom: bool = false,
        Offer::new(Picture, "", Switch);
    /// The colours [default: dark]
    theme: Theme = Theme::Dark,
        Offer::new(Picture, "THEME", Choice(&Theme::NAMES)).key('Y');
}

/// One of the article's comparisons. Green always shows.
#[derive(Clone, Copy)]
pub struct Preset {
    pub shows_server: bool,
    pub shows_client: bool,
    pub sync_hz: u8,
}

impl Settings {
    pub fn preset(&self) -> Preset {
        let (shows_server, shows_client, sync_hz) = match self.preset {
            1 => (false, true, 20),
            2 => (true, false, 20),
            3 => (true, true, 20),
            4 => (false, true, 5),
            5 => (true, false, 5),
            _ => (true, true, 5),
        };
        Preset { shows_server, shows_client, sync_hz }
    }

    /// Whether a part of the picture is on, and not hidden by the clean view.
    pub fn shows(&self, is_on: bool) -> bool {
        is_on && !self.clean
    }

    pub fn title_in_use(&self) -> &str {
        self.lang.choose(&self.title, &self.title_ja)
    }

    pub fn caption_in(&self, lang: Lang) -> &str {
        lang.choose(&self.caption, &self.caption_ja)
    }

    /// A recorded motion's distances are given in its file's units, and all others in the field's.
    pub fn in_own_units(&self, id: Option<EntityId>, score: Score) -> Score {
        let Some((Kind::Motion, number)) = id.map(EntityId::kind) else { return score };
        let Some(file) = self.motion.get(usize::from(number) - 1).and_then(Motion::recording)
        else {
            return score;
        };
        let [path_error, off_path] = [score.path_error, score.off_path]
            .map(|units| units.map(|units| file.in_file_units(units)));
        Score { path_error, off_path, ..score }
    }

    pub fn buffer(&self) -> Seconds {
        self.buffer_ms.map_or(Seconds(2.0 / f64::from(self.sync_hz)), Seconds::from_ms)
    }

    pub fn modes_on_show(&self) -> Modes {
        Modes::from_fn(|mode| self.lanes[mode] || mode == self.mode)
    }

    pub fn client(&self) -> ClientConfig {
        ClientConfig {
            mode: self.mode,
            running: Modes::ALL,
            sync_hz: self.sync_hz,
            buffer: self.buffer(),
            watch: self.watch,
            reconcile: self.reconcile,
        }
    }

    pub fn world(&self) -> WorldConfig {
        let Self { movement, collide, rewind, .. } = *self;
        WorldConfig { motions: self.motion.clone(), rules: Rules { movement, collide, rewind } }
    }

    pub fn take_rules(&mut self, rules: Rules) {
        Rules { movement: self.movement, collide: self.collide, rewind: self.rewind } = rules;
    }

    pub fn conditions(&self) -> Conditions {
        let Self { latency, jitter, loss, burst, duplicate, .. } = *self;
        Conditions {
            latency_ms: latency,
            jitter_ms: jitter,
            loss_pct: loss,
            burst,
            duplicate_pct: duplicate,
        }
    }

    fn take_named_link(&mut self) {
        Conditions {
            latency_ms: self.latency,
            jitter_ms: self.jitter,
            loss_pct: self.loss,
            burst: self.burst,
            duplicate_pct: self.duplicate,
        } = self.link.conditions;
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lang {
    En,
    Ja,
}

impl Lang {
    pub const NAMES: [&str; 2] = ["en", "ja"];

    fn choose<'a>(self, any: &'a str, japanese: &'a str) -> &'a str {
        if self == Self::Ja && !japanese.is_empty() || any.is_empty() { japanese } else { any }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Theme {
    Dark,
    Light,
}

impl Theme {
    pub const ALL: [Self; 2] = [Self::Dark, Self::Light];
    pub const NAMES: [&str; 2] = ["dark", "light"];
}
