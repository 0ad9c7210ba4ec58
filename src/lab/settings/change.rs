//! `Change`, a new value for one setting, and `Setting`, the name of one.

use std::collections::BTreeSet;

use strum::{Display, EnumDiscriminants, EnumString, IntoStaticStr, VariantArray};

use super::{Group, Lang, Settings, Theme};
use crate::client::{Mode, Watch};
use crate::net::link::NamedLink;
use crate::net::protocol::SendRule;
use crate::world::{Motion, Movement};

/// A new value for one setting. `Setting` is derived from it: the same variants without values.
///
/// Changes that come together apply in this order, so that a preset or a named link gives way to
/// the settings that it would otherwise overwrite.
#[derive(Clone, Debug, PartialEq, EnumDiscriminants)]
#[strum_discriminants(
    name(Setting),
    derive(PartialOrd, Ord, Display, EnumString, IntoStaticStr, VariantArray),
    strum(serialize_all = "snake_case")
)]
pub enum Change {
    Preset(u8),
    Link(NamedLink),
    Mode(Mode),
    SyncHz(u8),
    Send(SendRule),
    BufferMs(Option<f64>),
    Latency(f64),
    Jitter(f64),
    Loss(f64),
    Burst(f64),
    Duplicate(f64),
    Motion(Vec<Motion>),
    Movement(Movement),
    Collide(bool),
    Rewind(bool),
    Reconcile(bool),
    Guess(bool),
    Velocity(bool),
    Title(String),
    TitleJa(String),
    Caption(String),
    CaptionJa(String),
    Watch(Watch),
    Lanes(BTreeSet<Mode>),
    Lang(Lang),
    Hud(bool),
    Plots(bool),
    Trails(bool),
    Markers(bool),
    Clean(bool),
    Diagram(bool),
    Timeline(bool),
    LagBar(bool),
    Details(bool),
    Zoom(bool),
    Theme(Theme),
}

impl Change {
    pub fn setting(&self) -> Setting {
        self.into()
    }
}

impl Setting {
    /// The reader's own choices, which follow from free play into the tour and through it.
    pub const PREFERENCES: [Self; 2] = [Self::Lang, Self::Theme];

    pub fn all() -> impl DoubleEndedIterator<Item = Self> {
        Self::VARIANTS.iter().copied()
    }

    /// Whether it changes what is simulated or scored, and not only how that is drawn.
    pub fn affects_run(self) -> bool {
        self.spec().group != Group::Picture || matches!(self, Self::Watch | Self::Lanes)
    }

    /// Its key in a scenario file. Its flag has hyphens in place of the underscores.
    pub fn name(self) -> &'static str {
        self.into()
    }
}

impl Settings {
    pub fn apply(&mut self, change: &Change) {
        match change.clone() {
            Change::Preset(preset) => {
                self.preset = preset;
                self.sync_hz = self.preset().sync_hz;
            }
            Change::Link(link) => {
                self.link = link;
                self.set_conditions(link.conditions());
            }
            Change::Mode(mode) => self.mode = mode,
            Change::SyncHz(sync_hz) => self.sync_hz = sync_hz,
            Change::Send(rule) => self.send = rule,
            Change::BufferMs(buffer_ms) => self.buffer_ms = buffer_ms,
            Change::Latency(latency) => self.latency = latency,
            Change::Jitter(jitter) => self.jitter = jitter,
            Change::Loss(loss) => self.loss = loss,
            Change::Burst(burst) => self.burst = burst,
            Change::Duplicate(duplicate) => self.duplicate = duplicate,
            Change::Motion(motions) => self.motion = motions,
            Change::Movement(movement) => self.movement = movement,
            Change::Collide(is_on) => self.collide = is_on,
            Change::Rewind(is_on) => self.rewind = is_on,
            Change::Reconcile(is_on) => self.reconcile = is_on,
            Change::Guess(is_on) => self.guess = is_on,
            Change::Velocity(is_on) => self.velocity = is_on,
            Change::Title(title) => {
                self.title = title;
                self.title_ja.clear();
            }
            Change::TitleJa(title_ja) => self.title_ja = title_ja,
            Change::Caption(caption) => {
                self.caption = caption;
                self.caption_ja.clear();
            }
            Change::CaptionJa(caption_ja) => self.caption_ja = caption_ja,
            Change::Watch(watch) => self.watch = watch,
            Change::Lanes(modes) => self.lanes = modes,
            Change::Lang(lang) => self.lang = lang,
            Change::Hud(is_on) => self.hud = is_on,
            Change::Plots(is_on) => self.plots = is_on,
            Change::Trails(is_on) => self.trails = is_on,
            Change::Markers(is_on) => self.markers = is_on,
            Change::Clean(is_on) => self.clean = is_on,
            Change::Diagram(is_on) => self.diagram = is_on,
            Change::Timeline(is_on) => self.timeline = is_on,
            Change::LagBar(is_on) => self.lag_bar = is_on,
            Change::Details(is_on) => self.details = is_on,
            Change::Zoom(is_on) => self.zoom = is_on,
            Change::Theme(theme) => self.theme = theme,
        }
    }

    /// A setting's value here, as the change that would set it.
    pub fn get(&self, setting: Setting) -> Change {
        match setting {
            Setting::Preset => Change::Preset(self.preset),
            Setting::Link => Change::Link(self.link),
            Setting::Mode => Change::Mode(self.mode),
            Setting::SyncHz => Change::SyncHz(self.sync_hz),
            Setting::Send => Change::Send(self.send),
            Setting::BufferMs => Change::BufferMs(self.buffer_ms),
            Setting::Latency => Change::Latency(self.latency),
            Setting::Jitter => Change::Jitter(self.jitter),
            Setting::Loss => Change::Loss(self.loss),
            Setting::Burst => Change::Burst(self.burst),
            Setting::Duplicate => Change::Duplicate(self.duplicate),
            Setting::Motion => Change::Motion(self.motion.clone()),
            Setting::Movement => Change::Movement(self.movement),
            Setting::Collide => Change::Collide(self.collide),
            Setting::Rewind => Change::Rewind(self.rewind),
            Setting::Reconcile => Change::Reconcile(self.reconcile),
            Setting::Guess => Change::Guess(self.guess),
            Setting::Velocity => Change::Velocity(self.velocity),
            Setting::Title => Change::Title(self.title.clone()),
            Setting::TitleJa => Change::TitleJa(self.title_ja.clone()),
            Setting::Caption => Change::Caption(self.caption.clone()),
            Setting::CaptionJa => Change::CaptionJa(self.caption_ja.clone()),
            Setting::Watch => Change::Watch(self.watch),
            Setting::Lanes => Change::Lanes(self.lanes.clone()),
            Setting::Lang => Change::Lang(self.lang),
            Setting::Hud => Change::Hud(self.hud),
            Setting::Plots => Change::Plots(self.plots),
            Setting::Trails => Change::Trails(self.trails),
            Setting::Markers => Change::Markers(self.markers),
            Setting::Clean => Change::Clean(self.clean),
            Setting::Diagram => Change::Diagram(self.diagram),
            Setting::Timeline => Change::Timeline(self.timeline),
            Setting::LagBar => Change::LagBar(self.lag_bar),
            Setting::Details => Change::Details(self.details),
            Setting::Zoom => Change::Zoom(self.zoom),
            Setting::Theme => Change::Theme(self.theme),
        }
    }

    /// The fewest changes that turn `earlier` into these settings.
    pub fn changes_from(&self, earlier: &Self) -> Vec<Change> {
        let mut current = earlier.clone();
        let mut changes = Vec::new();
        for setting in Setting::all() {
            let wanted = self.get(setting);
            if wanted != current.get(setting) {
                // A preset or a named link sets others too, which then need no change of their own.
                current.apply(&wanted);
                changes.push(wanted);
            }
        }
        changes
    }
}
