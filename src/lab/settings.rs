//! What can change during a run. Flags, scenario files and the panel all speak in `Setting`s.

use super::Limit;
use crate::client::{Mode, Tuning};
use crate::files::quoted;
use crate::net::{Conditions, NAMED_LINKS, NamedLink};
use crate::smoothing::Seconds;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lang {
    En,
    Ja,
}

/// The modes that get a lane of their own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lanes(u8);

impl Lanes {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self((1 << Mode::ALL.len()) - 1);

    pub fn modes(self) -> impl Iterator<Item = Mode> {
        Mode::ALL.into_iter().filter(move |&mode| self.0 & 1 << mode as u8 != 0)
    }

    fn parse(text: &str) -> Result<Self, String> {
        match text {
            "all" | "true" => Ok(Self::ALL),
            "none" | "false" | "" => Ok(Self::NONE),
            _ => text
                .split(',')
                .try_fold(0, |bits, name| Ok(bits | 1 << name.parse::<Mode>()? as u8))
                .map(Self),
        }
    }
}

/// A part of the picture that is on or off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Switch {
    Hud,
    Plots,
    Trails,
    Markers,
    Clean,
}

impl Switch {
    const ALL: [Self; 5] = [Self::Hud, Self::Plots, Self::Trails, Self::Markers, Self::Clean];

    fn name(self) -> &'static str {
        ["hud", "plots", "trails", "markers", "clean"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Setting {
    Preset(u8),
    Link(NamedLink),
    Mode(Mode),
    SyncHz(u8),
    /// `None` is two sync intervals.
    BufferMs(Option<f64>),
    LatencyMs(f64),
    JitterMs(f64),
    LossPct(f64),
    Burst(f64),
    DuplicatePct(f64),
    Lanes(Lanes),
    Lang(Lang),
    Switch(Switch, bool),
}

impl Setting {
    /// In the order in which they apply: a preset and a named link give way to what follows.
    pub const NAMES: [&str; 17] = [
        "preset",
        "link",
        "mode",
        "sync_hz",
        "buffer_ms",
        "latency",
        "jitter",
        "loss",
        "burst",
        "duplicate",
        "lanes",
        "lang",
        "hud",
        "plots",
        "trails",
        "markers",
        "clean",
    ];

    pub fn parse(name: &str, text: &str) -> Result<Self, String> {
        let text = &*text.trim().to_lowercase();
        let none_of = |choices: &str| format!("{} is not one of {choices}", quoted(text));
        Ok(match name {
            "preset" => Self::Preset(Limit::PRESET.parse(text)? as u8),
            "link" => {
                let link = NAMED_LINKS.into_iter().find(|link| link.name == text);
                Self::Link(
                    link.ok_or_else(|| none_of(&NAMED_LINKS.map(|link| link.name).join(", ")))?,
                )
            }
            "mode" => Self::Mode(text.parse()?),
            "sync_hz" => Self::SyncHz(Limit::SYNC_HZ.parse(text)? as u8),
            "buffer_ms" if text == "auto" => Self::BufferMs(None),
            "buffer_ms" => Self::BufferMs(Some(Limit::BUFFER_MS.parse(text)?)),
            "latency" => Self::LatencyMs(Limit::DELAY_MS.parse(text)?),
            "jitter" => Self::JitterMs(Limit::DELAY_MS.parse(text)?),
            "loss" => Self::LossPct(Limit::PERCENT.parse(text)?),
            "burst" => Self::Burst(Limit::BURST.parse(text)?),
            "duplicate" => Self::DuplicatePct(Limit::PERCENT.parse(text)?),
            "lanes" => Self::Lanes(Lanes::parse(text)?),
            "lang" if text == "en" => Self::Lang(Lang::En),
            "lang" if text == "ja" => Self::Lang(Lang::Ja),
            "lang" => return Err(none_of("en, ja")),
            _ => {
                let switch = Switch::ALL.into_iter().find(|switch| switch.name() == name);
                let switch = switch.ok_or_else(|| format!("{} is not a setting", quoted(name)))?;
                Self::Switch(switch, text.parse().map_err(|_| none_of("true, false"))?)
            }
        })
    }

    /// The name and the value, as `parse` reads them.
    pub fn spelled(self) -> (&'static str, String) {
        match self {
            Self::Preset(number) => ("preset", number.to_string()),
            Self::Link(link) => ("link", link.name.to_owned()),
            Self::Mode(mode) => ("mode", mode.to_string()),
            Self::SyncHz(hz) => ("sync_hz", hz.to_string()),
            Self::BufferMs(ms) => ("buffer_ms", ms.map_or("auto".to_owned(), |ms| ms.to_string())),
            Self::LatencyMs(ms) => ("latency", ms.to_string()),
            Self::JitterMs(ms) => ("jitter", ms.to_string()),
            Self::LossPct(pct) => ("loss", pct.to_string()),
            Self::Burst(length) => ("burst", length.to_string()),
            Self::DuplicatePct(pct) => ("duplicate", pct.to_string()),
            Self::Lanes(Lanes::NONE) => ("lanes", "none".to_owned()),
            Self::Lanes(lanes) => {
                ("lanes", Vec::from_iter(lanes.modes().map(Mode::name)).join(","))
            }
            Self::Lang(lang) => ("lang", if lang == Lang::En { "en" } else { "ja" }.to_owned()),
            Self::Switch(switch, is_on) => (switch.name(), is_on.to_string()),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Settings {
    /// Decides which squares show. The sync rate may have been changed since.
    pub preset: u8,
    pub mode: Mode,
    pub sync_hz: u8,
    pub buffer_ms: Option<f64>,
    pub link: Conditions,
    pub lanes: Lanes,
    pub lang: Lang,
    switches: [bool; Switch::ALL.len()],
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            preset: 3,
            mode: Mode::Lerp,
            sync_hz: 20,
            buffer_ms: None,
            link: Conditions::default(),
            lanes: Lanes::NONE,
            lang: Lang::En,
            switches: Switch::ALL.map(|switch| matches!(switch, Switch::Hud | Switch::Plots)),
        }
    }
}

impl Settings {
    pub fn apply(&mut self, setting: Setting) {
        match setting {
            Setting::Preset(number) => {
                (self.preset, self.sync_hz) = (number, if number <= 3 { 20 } else { 5 });
            }
            Setting::Link(link) => self.link = link.conditions,
            Setting::Mode(mode) => self.mode = mode,
            Setting::SyncHz(hz) => self.sync_hz = hz,
            Setting::BufferMs(ms) => self.buffer_ms = ms,
            Setting::LatencyMs(ms) => self.link.latency_ms = ms,
            Setting::JitterMs(ms) => self.link.jitter_ms = ms,
            Setting::LossPct(pct) => self.link.loss_pct = pct,
            Setting::Burst(length) => self.link.burst = length,
            Setting::DuplicatePct(pct) => self.link.duplicate_pct = pct,
            Setting::Lanes(lanes) => self.lanes = lanes,
            Setting::Lang(lang) => self.lang = lang,
            Setting::Switch(switch, is_on) => self.switches[switch as usize] = is_on,
        }
    }

    /// The fewest settings that turn `earlier` into these.
    pub fn changes_from(&self, mut earlier: Self) -> Vec<Setting> {
        let wanted = [
            Some(Setting::Preset(self.preset)).filter(|_| self.preset != earlier.preset),
            self.link.named().map(Setting::Link),
        ];
        let wanted = wanted.into_iter().flatten().chain([
            Setting::Mode(self.mode),
            Setting::SyncHz(self.sync_hz),
            Setting::BufferMs(self.buffer_ms),
            Setting::LatencyMs(self.link.latency_ms),
            Setting::JitterMs(self.link.jitter_ms),
            Setting::LossPct(self.link.loss_pct),
            Setting::Burst(self.link.burst),
            Setting::DuplicatePct(self.link.duplicate_pct),
            Setting::Lanes(self.lanes),
            Setting::Lang(self.lang),
        ]);
        let wanted =
            wanted.chain(Switch::ALL.map(|switch| Setting::Switch(switch, self.is_on(switch))));
        let has_effect = |&setting: &Setting| {
            let before = earlier;
            earlier.apply(setting);
            earlier != before
        };
        wanted.filter(has_effect).collect()
    }

    pub fn is_on(&self, switch: Switch) -> bool {
        self.switches[switch as usize]
    }

    pub fn shows_server(&self) -> bool {
        self.preset % 3 != 1
    }

    pub fn shows_client(&self) -> bool {
        self.preset % 3 != 2
    }

    pub fn tuning(&self) -> Tuning {
        let buffer =
            self.buffer_ms.map_or(Seconds(2.0 / f64::from(self.sync_hz)), Seconds::from_ms);
        Tuning { mode: self.mode, sync_hz: self.sync_hz, buffer }
    }
}
