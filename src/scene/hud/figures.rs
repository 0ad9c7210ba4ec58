//! Every measured figure in the picture, for the field, the lanes, the panes and the captions.

use super::setting_text::is_set_by_a_pane;
use crate::client::{Buffering, ConnectionStatus, PlaybackStatus};
use crate::lab::settings::{Group, Setting};
use crate::measure::{Figure, Score, VISIBLE_WOBBLE_PCT, format_significant, round_to_decimals};
use crate::net::protocol::{Outcome, SendRule};
use crate::scene::command::MoreTab;
use crate::scene::text::words::PLAYER_IN_SHORT;
use crate::scene::text::words::figures::{self as words, FigureWords};
use crate::scene::view::View;
use crate::smoothing::Seconds;

/// Stands for a figure that has not been measured.
pub const NO_VALUE: &str = "–";

impl Figure {
    /// Those that apply to what is on show.
    pub fn among(figures: &[Self], view: &View) -> Vec<Self> {
        figures.iter().copied().filter(|figure| figure.applies(view)).collect()
    }

    pub fn applies(self, view: &View) -> bool {
        let has_blue = view.shows_blue();
        match self {
            Self::SyncDelay | Self::SyncSpread | Self::RoundTrip | Self::Loss | Self::Traffic => {
                true
            }
            Self::FrameRate => view.is_in_window(),
            Self::ServerLag => view.shows_green() && view.shows_red() && !has_blue,
            Self::Gap => view.shows_green() && has_blue && !view.shows_prediction(),
            Self::Ahead => is_ahead_of_server(view),
            Self::Delay => has_blue && !is_ahead_of_server(view),
            Self::Bytes => weighs_sending(view),
            // Wobble needs a steady true speed, which a motion seldom has.
            Self::Wobble => has_blue && !view.watches_motion(),
            Self::Judder | Self::PathError => has_blue && view.watches_motion(),
            // It is the price of an input delay, and stands beside the corrections that this saves.
            Self::InputLag => (has_blue && view.watches_self()) || view.shows_prediction(),
            Self::Overshoot => has_blue && view.watches_self(),
            Self::Hits => view.meters.recent_shots.judged() > 0,
            Self::Pending => view.shows_own_prediction(),
            Self::Replayed => view.shows_own_prediction() && view.settings.reconcile,
            Self::Correction => view.shows_prediction(),
            Self::Cover | Self::HeadStart => view.watches_self() && self.number(view).is_some(),
            Self::Blend => has_blue,
            Self::BufferDepth | Self::ClockRate => {
                has_blue && view.mode().buffering() != Buffering::None && !view.shows_prediction()
            }
        }
    }

    /// The few that are always on show. The rest wait for the `details` setting.
    pub fn main_in(view: &View) -> Vec<Self> {
        use Figure::{Bytes, Hits, Judder, PathError, SyncDelay};
        let [lateness, unevenness] = trade_off_in(view);
        Self::among(&[SyncDelay, lateness, Bytes, unevenness, Judder, PathError, Hits], view)
    }

    /// Whether a figure of the link is not the same in every pane.
    pub fn differs_by_pane(self, view: &View) -> bool {
        let differs_in_sending =
            is_set_by_a_pane(Setting::SyncHz, view) || is_set_by_a_pane(Setting::Send, view);
        let follows_sending = matches!(self, Self::SyncDelay | Self::Bytes);
        view.scenario.panes_differ_in(Group::Link) || (follows_sending && differs_in_sending)
    }

    pub fn is_alarming(self, view: &View) -> bool {
        self == Self::Wobble && self.number(view).is_some_and(|pct| pct > VISIBLE_WOBBLE_PCT)
    }

    /// `None` if it has not been measured, or is not one number.
    pub fn number(self, view: &View) -> Option<f64> {
        if let Some(shared) = view.shared_figures {
            return shared[self].map(f64::from);
        }
        let View { meters, history, .. } = view;
        let link = &meters.link;
        let is_link_down = view.client.status() != ConnectionStatus::Connected;
        match self {
            // These come from snapshots, so they would stand still at their last values.
            Self::SyncDelay | Self::SyncSpread | Self::RoundTrip | Self::Loss if is_link_down => {
                None
            }
            Self::SyncDelay => link.sync_delay.ms.recent().mean(),
            Self::SyncSpread => link.sync_delay.ms.recent().standard_deviation(),
            Self::ServerLag => history.gap_ms(|at| [at.green, at.red]),
            Self::Gap => history.gap_ms(|at| [at.green, at.blue_in(view.lane)]),
            Self::Ahead => score(view).delay_ms.map(|delay_ms| -delay_ms),
            Self::Delay => score(view).delay_ms,
            Self::Bytes => {
                let [down, _up] = link.traffic(view.now);
                down
            }
            Self::Wobble => score(view).wobble_pct,
            Self::Judder => score(view).judder_pct,
            Self::PathError => score(view).path_error,
            Self::InputLag => meters.input_lag[view.mode()].ms.last_since(history.setup_changed_at),
            Self::Overshoot => meters.overshoot[view.mode()].overshoot(),
            Self::Pending => {
                Some(view.client.session()?.own.predict.prediction.pending().len() as f64)
            }
            Self::Replayed => Some(view.client.session()?.own.replayed as f64),
            Self::Correction => {
                let run = meters.correction[view.mode()].last_runs.get(&view.screen?.watched);
                let run = run.filter(|run| run.time >= history.setup_changed_at);
                Some(run.map_or(0.0, |run| run.distance().into()))
            }
            Self::Cover => meters.sight.time_in_cover.map(Seconds::as_millis),
            Self::HeadStart => meters.sight.head_start.map(Seconds::as_millis),
            Self::RoundTrip => link.round_trip_ms.recent().mean(),
            Self::Loss => link.recent_loss_pct(view.now),
            Self::Blend => view.watched_state()?.blend.map(f64::from),
            Self::BufferDepth => playback(view).map(|it| (it.newest - it.time).as_millis()),
            Self::ClockRate => playback(view).map(|playback| playback.rate),
            Self::FrameRate => view.window.frames_per_second,
            Self::Hits | Self::Traffic => None,
        }
    }

    /// Its value as text, without the unit.
    pub fn value(self, view: &View) -> String {
        let number = self.number(view);
        match self {
            Self::Wobble | Self::Judder => format_number(number, decimals_of_percent(number)),
            Self::Blend => format_number(number, 2),
            Self::ClockRate => format_number(number, 3),
            Self::PathError => number.map_or(NO_VALUE.to_owned(), format_significant),
            Self::Hits => {
                let shots = view.meters.recent_shots;
                format!("{} / {}", shots.count(Outcome::Hit), shots.judged())
            }
            Self::Traffic => {
                view.meters.link.traffic(view.now).map(|way| format_number(way, 0)).join(" / ")
            }
            _ => format_number(number, 0),
        }
    }

    /// What stands beside a mean, such as "±7".
    pub fn spread(self, view: &View) -> Option<String> {
        let spread = if self == Self::SyncDelay { Self::SyncSpread.number(view) } else { None };
        spread.map(|spread| format!("±{spread:.0}"))
    }

    /// Among two screens, it says whose sync delay it is, and whose square was corrected.
    pub fn name(self, view: &View) -> String {
        let lang = view.settings.lang;
        let name = self.words(view).name.text(lang);
        let player_number = match (self, view.watched_other()) {
            (Self::Correction, Some(other)) => Some(other.number()),
            (Self::Correction | Self::SyncDelay, _) => view.player_number,
            _ => None,
        };
        match player_number {
            Some(number) if view.pairing.is_some() => {
                format!("{} {name}", PLAYER_IN_SHORT.with(lang, number))
            }
            _ => name.to_owned(),
        }
    }

    pub fn value_and_unit(self, view: &View) -> String {
        format!("{} {}", self.value(view), self.unit(view)).trim_end().to_owned()
    }

    pub fn unit(self, view: &View) -> &'static str {
        words::of_figure(self).unit.text(view.settings.lang)
    }

    pub fn words(self, view: &View) -> FigureWords {
        let usual = words::of_figure(self);
        match self {
            Self::Bytes
                if view.settings.send == SendRule::Surprise && !view.client.is_link_bad() =>
            {
                FigureWords { summary: words::BYTES_ON_SURPRISE, ..usual }
            }
            // A lesson explains its own.
            Self::Wobble if view.is_compared() && !view.is_lesson() => {
                FigureWords { name: words::RECENT_WOBBLE, ..usual }
            }
            _ => usual,
        }
    }
}

/// The two sides of blue's trade: how late it is, and how uneven.
pub fn trade_off_in(view: &View) -> [Figure; 2] {
    // Where it applies, the lag that is felt is the input lag.
    let lateness = if Figure::InputLag.applies(view) { Figure::InputLag } else { Figure::Delay };
    // A prediction is as even as the keys, until others get in its way.
    let may_be_wrong = view.shows_prediction() && view.has_company();
    let unevenness = if may_be_wrong { Figure::Correction } else { Figure::Wobble };
    [lateness, unevenness]
}

pub fn format_number(value: Option<f64>, decimals: usize) -> String {
    match value {
        Some(value) => format!("{:.decimals$}", round_to_decimals(value, decimals)),
        None => NO_VALUE.to_owned(),
    }
}

/// From 10 % up, a decimal would only flicker.
fn decimals_of_percent(pct: Option<f64>) -> usize {
    if pct.is_some_and(|pct| pct < 9.95) { 1 } else { 0 }
}

/// How well this view's mode has drawn the watched entity lately.
fn score(view: &View) -> Score {
    view.settings.in_own_units(view.watched_other(), view.history.scores[view.mode()])
}

/// A prediction's delay is negative: it shows where the server will be.
fn is_ahead_of_server(view: &View) -> bool {
    view.shows_prediction() && Figure::Delay.number(view).is_some_and(|delay_ms| delay_ms < 0.0)
}

/// Whether sending on surprise is in use, or its switch is on show. Its bytes are then of interest.
fn weighs_sending(view: &View) -> bool {
    view.settings.send == SendRule::Surprise
        || is_set_by_a_pane(Setting::Send, view)
        || view.window.more == Some(MoreTab::Client)
}

fn playback(view: &View) -> Option<PlaybackStatus> {
    view.client.session()?.entities.interpolation.status(view.mode())
}
