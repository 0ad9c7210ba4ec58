//! Every setting, declared once.
//!
//! An entry gives the field of `Settings`, the flag and its help, the key in a scenario, a pane and
//! the page's address, the limits, and the row under More. The row's label is in `scene/text/words`.
//! `Settings::client` and `Settings::world` pass on those that change the run.
//!
//! Changes that come together apply in this order, so that a preset or a named link gives way to
//! the settings that it would otherwise overwrite.

use std::collections::BTreeSet;
use std::fmt;

use strum::VariantNames;

use super::declare::declare_settings;
use super::spec::ValueKind::{Choice, Modes, Motions, Number, Switch, Text};
use super::spec::{Group, Spec, ValueKind};
use super::value::Value;
use super::{Lang, Limit, RecordAs, Screens, Theme};
use crate::client::{Mode, Watch};
use crate::logs::Files;
use crate::net::link::NamedLink;
use crate::net::protocol::SendRule;
use crate::world::{Motion, Movement};

/// With latency and jitter both at this limit, a round trip still fits the time-out.
const DELAY_MS: Limit = Limit::any(0.0, 2000.0);
const PERCENT: ValueKind =
    Number { limit: Limit::PERCENT, format: "{} %", steps: &[0, 1, 2, 5, 10, 20, 30, 50, 100] };

declare_settings! {
    /// 1 local and client, 2 local and server, 3 all three, at 20 Hz; 4 to 6 the same at 5 Hz
    /// [default: 3]
    Preset, preset: u8 = 3, in Run, Number { limit: Limit::whole(1.0, 6.0), format: "{}", steps: &[] };

    /// The flags below override its values [default: article for plain `lerplab`, and otherwise
    /// none]
    Link, link: NamedLink = NamedLink::None, in Link, Choice(NamedLink::VARIANTS);

    /// How blue is drawn [default: lerp]
    Mode, mode: Mode = Mode::Lerp, in Run, Choice(Mode::VARIANTS);

    /// Snapshots a second, 1 to 60 [default: 20]
    SyncHz, sync_hz: u8 = 20, in Run, Number {
        limit: Limit::SYNC_HZ_RANGE,
        format: "{} Hz",
        steps: &[1, 2, 3, 5, 10, 15, 20, 30, 60],
    };

    /// When the server sends: at the sync rate, or when the client's guess goes wrong, and then at
    /// most at that rate on average. On a bad link it is steady anyway [default: steady]
    Send, send: SendRule = SendRule::Steady, in Run, Choice(SendRule::VARIANTS);

    /// How far `buffered` and `hermite` stay behind the usual arrival [default: auto, for two sync
    /// intervals, or three with --send surprise]
    BufferMs, buffer_ms: Option<f64> = None, in Run, Number {
        limit: Limit::any(0.0, 5000.0),
        format: "{} ms",
        steps: &[0, 25, 50, 75, 100, 125, 150, 200, 300, 400, 600, 1000, 2000],
    };

    /// In `predict` and `rollback`, keys are sent at once and take effect this many milliseconds later,
    /// in whole ticks, up to 1000. It trades input lag for fewer and smaller corrections [default: 0]
    InputDelay, input_delay: f64 = 0.0, in Run, Number {
        limit: Limit::any(0.0, 1000.0),
        format: "{} ms",
        steps: &[0, 17, 33, 50, 67, 100, 150, 200, 250, 300, 400, 500],
    };

    /// Milliseconds added to every packet
    Latency, latency: f64 = 0.0, in Link, Number {
        limit: DELAY_MS,
        format: "{} ms",
        steps: &[0, 10, 25, 50, 75, 100, 150, 200, 300, 500, 1000],
    };

    /// Uniform within plus or minus this many milliseconds; it reorders packets
    Jitter, jitter: f64 = 0.0, in Link, Number {
        limit: DELAY_MS,
        format: "±{} ms",
        steps: &[0, 5, 10, 20, 30, 50, 80, 120, 200],
    };

    /// The percentage of packets lost
    Loss, loss: f64 = 0.0, in Link, PERCENT;

    /// The mean length of a run of losses [default: 1, for independent losses]
    Burst, burst: f64 = 1.0, in Link, Number {
        limit: Limit::any(1.0, 1000.0),
        format: "{}",
        steps: &[1, 2, 3, 5, 10, 20],
    };

    /// The percentage of packets delivered twice
    Duplicate, duplicate: f64 = 0.0, in Link, PERCENT;

    /// Move motion1 along a table of time_s,x,y, or as the built-in car or ball. Given again,
    /// motion2
    Motion, motion: Vec<Motion> = Vec::new(), in World, Motions;

    /// The players' rule. A car drives and brakes with up and down, and steers with left and right
    /// [default: direct]
    Movement, movement: Movement = Movement::Direct, in World, Choice(Movement::VARIANTS);

    /// Players cannot overlap each other or the bots
    Collide, collide: bool = false, in World, Switch;

    /// A wall stops players, shots and the line of sight
    Wall, wall: bool = false, in World, Switch;

    /// Without lag compensation, a shot is judged against the present, and not against what the
    /// shooter saw
    Rewind, rewind: bool = true, in World, Switch;

    /// Without reconciliation, a prediction takes each snapshot's position, and replays no inputs
    Reconcile, reconcile: bool = true, in Run, Switch;

    /// Without a guess, `adaptive` waits for a late snapshot, as the library's does by default
    Guess, guess: bool = true, in Run, Switch;

    /// Without the snapshots' velocities, the client works from positions alone
    Velocity, velocity: bool = true, in Run, Switch;

    /// A line at the top of the picture
    Title, title: String = String::new(), in Picture, Text;

    /// The title in Japanese, if that differs
    TitleJa, title_ja: String = String::new(), in Picture, Text;

    /// Text above the field. {delay}, {wobble}, {input_lag} and the like stand for measured figures
    Caption, caption: String = String::new(), in Picture, Text;

    /// The caption in Japanese, if that differs
    CaptionJa, caption_ja: String = String::new(), in Picture, Text;

    /// What the first player's screen is called, in a picture of several. In a pane or another
    /// player, it is that one's
    Name, name: String = String::new(), in Picture, Text;

    /// Whom to show in blue and red: me, a name such as bot1, or auto for whichever player
    /// moves [default: auto]
    Watch, watch: Watch = Watch::Auto, in Picture, Text;

    /// Whose screen is shown, logged and measured: a player's number, or all for the first two with
    /// the server between [default: all in a picture of several players, and otherwise 1]
    Screen, screen: Screens = Screens::Auto, in Picture, Text;

    /// One lane for each mode, or for each one listed, as in lerp,adaptive,predict
    Lanes, lanes: BTreeSet<Mode> = BTreeSet::new(), in Picture, Modes;

    /// The language of the labels [default: en]
    Lang, lang: Lang = Lang::En, in Picture, Choice(Lang::VARIANTS);

    /// The colours [default: dark]
    Theme, theme: Theme = Theme::Dark, in Picture, Choice(Theme::VARIANTS);

    /// What Record writes. An MP4 needs ffmpeg [default: gif]
    RecordAs, record_as: RecordAs = RecordAs::Gif, in Picture, Choice(RecordAs::VARIANTS);

    /// Without the HUD, the figures above the field and the controls around it are hidden
    Hud, hud: bool = true, in Picture, Switch;

    /// Show a plot of speed. --no-plots hides one that a scenario shows
    Plots, plots: bool = false, in Picture, Switch;

    /// Leave a stroke for each frame behind the squares
    Trails, trails: bool = false, in Picture, Switch;

    /// Mark the snapshots received
    Markers, markers: bool = false, in Picture, Switch;

    /// Hide everything but the squares, the labels and the arrows
    Clean, clean: bool = false, in Picture, Switch;

    /// Label P1, P2 and P on the field, with the formula
    Diagram, diagram: bool = false, in Picture, Switch;

    /// Show the snapshots crossing from server to client, and the buffer
    Timeline, timeline: bool = false, in Picture, Switch;

    /// Show input lag as a bar of its parts
    LagBar, lag_bar: bool = false, in Picture, Switch;

    /// Show every figure, beside the field
    Details, details: bool = false, in Picture, Switch;

    /// In a clip or a replay, show only the part of the field where things happen
    Zoom, zoom: bool = false, in Picture, Switch;
}
