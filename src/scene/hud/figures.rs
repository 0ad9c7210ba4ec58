//! Every measured figure in the picture, for the field, the lanes, the panes and the captions.

use super::setting_text::is_set_by_a_pane;
use crate::client::{Buffering, PlaybackStatus};
use crate::lab::settings::{Group, Setting};
use crate::measure::{Figure, Score, VISIBLE_WOBBLE_PCT, format_significant, round_to_decimals};
use crate::net::protocol::{Outcome, SendRule};
use crate::scene::command::MoreTab;
use crate::scene::text::words::figures::{self as words, FigureWords};
use crate::scene::view::View;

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
            Self::SyncDelay
            | Self::SyncSpread
            | Self::RoundTrip
            | Self::Loss
            | Self::Traffic
            | Self::FrameRate => true,
            Self::ServerLag => view.shows_green() && view.shows_red() && !has_blue,
            Self::Ahead => is_ahead_of_server(view),
            Self::Delay => has_blue && !is_ahead_of_server(view),
            Self::Bytes => weighs_sending(view),
            // Wobble needs a steady true speed, which a motion seldom has.
            Self::Wobble => has_blue && !view.watches_motion(),
            Self::Judder | Self::PathError => has_blue && view.watches_motion(),
            Self::InputLag | Self::Overshoot => has_blue && view.watches_self(),
            Self::Hits => view.meters.shots.judged() > 0,
            Self::Pending | Self::Correction => view.shows_prediction(),
            Self::Replayed => view.shows_prediction() && view.settings.reconcile,
            Self::Blend => has_blue,
            Self::BufferDepth | Self::ClockRate => {
                has_blue && view.mode().buffering() != Buffering::None && !view.shows_prediction()
            }
        }
    }

    /// The few that are always on show. The rest wait for the `details` setting.
    pub fn main_in(view: &View) -> Vec<Self> {
        use Figure::{Bytes, Hits, Judder, PathError, SyncDelay, Wobble};
        Self::among(&[SyncDelay, lateness_in(view), Bytes, Wobble, Judder, PathError, Hits], view)
    }

    /// Whether a figure of the link is not the same in every pane.
    pub fn differs_by_pane(self, view: &View) -> bool {
        let differs_in_sending =
            is_set_by_a_pane(Setting::SyncHz, view) || is_set_by_a_pane(Setting::Send, view);
        let follows_sending = matches!(self, Self::SyncDelay | Self::Bytes);
        view.scenario.panes_differ_in(Group::Link) || (follows_sending && differs_in_sending)
    }

    pub fn is_alarming(self, view: &View) -> bool {
        self == Self::Wobble && score(view).wobble_pct.is_some_and(|pct| pct > VISIBLE_WOBBLE_PCT)
    }

    /// Its value as text, without the unit.
    pub fn value(self, view: &View) -> String {
        let meters = view.meters;
        let link = &meters.link;
        match self {
            Self::SyncDelay => format_number(link.sync_delay.recent_mean_ms(), 0),
            Self::SyncSpread => {
                let recent = link.sync_delay_ms.recent();
                let mean = format_number(recent.mean(), 1);
                let spread = format_number(recent.standard_deviation(), 1);
                format!("{mean} ± {spread}")
            }
            Self::ServerLag => format_number(view.history.gap_ms(|at| [at.green, at.red]), 0),
            Self::Ahead => format_number(score(view).delay_ms.map(|delay_ms| -delay_ms), 0),
            Self::Delay => format_number(score(view).delay_ms, 0),
            Self::Bytes => {
                let [down, _up] = link.traffic(view.now());
                format_number(down, 0)
            }
            Self::Wobble => format_percent(score(view).wobble_pct),
            Self::Judder => format_percent(score(view).judder_pct),
            Self::PathError => {
                score(view).path_error.map_or(NO_VALUE.to_owned(), format_significant)
            }
            Self::InputLag => {
                let lags_ms = &meters.input_lag[view.mode()].ms;
                format_number(lags_ms.last_since(view.history.setup_changed_at), 0)
            }
            Self::Overshoot => format_number(meters.overshoot[view.mode()].overshoot(), 0),
            Self::Hits => {
                format!("{} / {}", meters.shots.count(Outcome::Hit), meters.shots.judged())
            }
            Self::Pending => match view.client.session() {
                Some(session) => session.own.prediction.pending().len().to_string(),
                None => NO_VALUE.to_owned(),
            },
            Self::Replayed => {
                let count = if view.settings.reconcile {
                    view.history.inputs.pending_at_snapshot
                } else {
                    Some(0)
                };
                format_number(count.map(|count| count as f64), 0)
            }
            Self::Correction => {
                let distance = meters.correction.last_run.map_or(0.0, |run| run.distance());
                format_number(Some(distance.into()), 0)
            }
            Self::RoundTrip => format_number(link.round_trip_ms.recent().mean(), 0),
            Self::Loss => format_number(link.recent_loss_pct(view.now()), 0),
            Self::Blend => {
                let t = view.watched_state().and_then(|state| state.blend);
                format_number(t.map(f64::from), 2)
            }
            Self::BufferDepth => {
                let depth = playback(view).map(|playback| playback.newest - playback.time);
                format_number(depth.map(|depth| depth.as_millis()), 0)
            }
            Self::ClockRate => format_number(playback(view).map(|playback| playback.rate), 3),
            Self::Traffic => {
                let [down, up] = link.traffic(view.now());
                format!("{} / {}", format_number(down, 0), format_number(up, 0))
            }
            Self::FrameRate => format_number(meters.frames_per_second(), 0),
        }
    }

    pub fn value_and_unit(self, view: &View) -> String {
        format!("{} {}", self.value(view), self.unit()).trim_end().to_owned()
    }

    pub fn unit(self) -> &'static str {
        match self {
            Self::SyncDelay
            | Self::SyncSpread
            | Self::ServerLag
            | Self::Ahead
            | Self::Delay
            | Self::InputLag
            | Self::RoundTrip
            | Self::BufferDepth => "ms",
            Self::Wobble | Self::Judder | Self::Loss => "%",
            Self::Bytes | Self::Traffic => "B/s",
            Self::FrameRate => "fps",
            Self::PathError | Self::Overshoot | Self::Correction => "units",
            Self::Hits | Self::Pending | Self::Replayed | Self::Blend | Self::ClockRate => "",
        }
    }

    pub fn words(self, view: &View) -> FigureWords {
        match self {
            Self::SyncDelay => words::SYNC_DELAY,
            Self::SyncSpread => words::SYNC_SPREAD,
            Self::ServerLag => words::SERVER_LAG,
            Self::Ahead => words::AHEAD,
            Self::Delay => words::DELAY,
            Self::Bytes => match view.settings.send {
                SendRule::Steady => words::BYTES_STEADY,
                SendRule::Surprise => words::BYTES_ON_SURPRISE,
            },
            // A lesson explains its own.
            Self::Wobble if view.is_compared() && view.lesson().figure.is_none() => {
                FigureWords { name: words::RECENT_WOBBLE, ..words::WOBBLE }
            }
            Self::Wobble => words::WOBBLE,
            Self::Judder => words::JUDDER,
            Self::PathError => words::PATH_ERROR,
            Self::InputLag => words::INPUT_LAG,
            Self::Overshoot => words::OVERSHOOT,
            Self::Hits => words::HITS,
            Self::Pending => words::PENDING,
            Self::Replayed => words::REPLAYED,
            Self::Correction => words::CORRECTION,
            Self::RoundTrip => words::ROUND_TRIP,
            Self::Loss => words::LOSS,
            Self::Blend => words::BLEND,
            Self::BufferDepth => words::BUFFER_DEPTH,
            Self::ClockRate => words::CLOCK_RATE,
            Self::Traffic => words::TRAFFIC,
            Self::FrameRate => words::FRAME_RATE,
        }
    }
}

/// Of one's own square, the lag that is felt is the input lag.
pub fn lateness_in(view: &View) -> Figure {
    if view.watches_self() { Figure::InputLag } else { Figure::Delay }
}

pub fn format_number(value: Option<f64>, decimals: usize) -> String {
    match value {
        Some(value) => format!("{:.decimals$}", round_to_decimals(value, decimals)),
        None => NO_VALUE.to_owned(),
    }
}

/// From 10 % up, a decimal would only flicker.
fn format_percent(pct: Option<f64>) -> String {
    let is_small = pct.is_some_and(|pct| pct < 9.95);
    format_number(pct, if is_small { 1 } else { 0 })
}

/// How well this view's mode has drawn the watched entity lately.
fn score(view: &View) -> Score {
    view.settings.in_own_units(view.watched_other(), view.history.scores[view.mode()])
}

/// A prediction's delay is negative: it shows where the server will be.
fn is_ahead_of_server(view: &View) -> bool {
    view.shows_prediction() && score(view).delay_ms.is_some_and(|delay_ms| delay_ms < 0.0)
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
