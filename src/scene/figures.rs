//! Every figure in the picture, for the sidebar, the lanes, the panes and the captions alike.

use super::View;
use super::words::{self, Phrase};
use crate::client::{Buffering, Mode, PlaybackStatus};
use crate::measure::{Score, VISIBLE_WOBBLE_PCT, significant, to_decimals};
use crate::net::protocol::Outcome;
use crate::world::EntityKind;

pub struct Figure {
    /// What stands for it in a caption, between braces.
    pub key: &'static str,
    pub name: Phrase,
    pub meaning: Phrase,
    pub value: String,
    pub unit: &'static str,
    /// The few that matter are always on show.
    pub is_main: bool,
    pub is_alarming: bool,
}

/// A dash for what has not been measured.
pub fn number(value: Option<f64>, decimals: usize) -> String {
    value.map_or("–".to_owned(), |value| format!("{:.decimals$}", to_decimals(value, decimals)))
}

/// Only those that apply to what is on show, the sync delay first.
pub fn of(view: &View) -> Vec<Figure> {
    let (session, link, mode) = (view.client.session(), &view.meters.link, view.mode());
    let (has_blue, other) = (view.settings.preset().shows_client, view.watched_other());
    let (is_own, is_motion) =
        (has_blue && other.is_none(), other.is_some_and(|id| id.kind() == EntityKind::Motion));
    let predicts = is_own && mode == Mode::Predict;
    let Score { delay_ms, wobble_pct, judder_pct, path_error, .. } =
        view.settings.in_own_units(other, view.history.scores[mode]);
    let buffers = has_blue && mode.buffering() != Buffering::None && !predicts;
    let playback = session.and_then(|session| session.entities.timelines.status(mode));
    let (sync_delay, shots) = (link.sync_delay_ms.recent(), view.meters.shots);
    let [down, up] = link.traffic(view.client.now().into()).map(|bytes| number(bytes, 0));

    let mut figures = Vec::new();
    let mut add = |applies: bool, is_main, key, [name, meaning]: [Phrase; 2], value, unit| {
        let is_alarming = key == "wobble" && wobble_pct > Some(VISIBLE_WOBBLE_PCT);
        figures.extend(applies.then_some(Figure {
            key,
            name,
            meaning,
            value,
            unit,
            is_main,
            is_alarming,
        }));
    };
    add(true, true, "sync_delay", words::SYNC_DELAY, number(link.sync_delay_ms.last(), 1), "ms");
    let spread = format!("{} ± {}", number(sync_delay.mean(), 1), number(sync_delay.spread(), 1));
    add(true, false, "sync_spread", words::SPREAD, spread, "ms");
    // A prediction is not behind the server at all.
    match delay_ms.filter(|&ms| predicts && ms < 0.0) {
        Some(ms) => add(true, true, "ahead", words::AHEAD, number(Some(-ms), 0), "ms"),
        None => add(has_blue, true, "delay", words::DELAY, number(delay_ms, 0), "ms"),
    }
    add(has_blue && !is_motion, true, "wobble", words::WOBBLE, number(wobble_pct, 1), "%");
    add(has_blue && is_motion, true, "judder", words::JUDDER, number(judder_pct, 1), "%");
    add(
        has_blue && is_motion,
        true,
        "path_error",
        words::PATH_ERROR,
        path_error.map_or(number(None, 0), significant),
        "",
    );
    let lag = number(view.meters.input_lag[mode].ms.last(), 0);
    add(is_own, true, "input_lag", [words::INPUT_LAG, words::INPUT_LAG_MEANS], lag, "ms");
    add(
        is_own,
        false,
        "overshoot",
        words::OVERSHOOT,
        number(view.meters.stops[mode].overshoot(), 0),
        "",
    );
    let hits = format!("{} / {}", shots.count(Outcome::Hit), shots.judged());
    add(shots.judged() > 0, true, "hits", words::HITS, hits, "");
    let pending = session.map(|session| session.own.prediction.pending().len() as f64);
    add(predicts, false, "pending", words::PENDING, number(pending, 0), "");
    add(
        true,
        false,
        "round_trip",
        words::ROUND_TRIP,
        number(link.round_trip_ms.recent().mean(), 1),
        "ms",
    );
    add(
        true,
        false,
        "loss",
        [words::LOSS, words::LOSS_MEANS],
        number(link.recent_loss_pct(view.client.now().into()), 1),
        "%",
    );
    let blend = session.and_then(|session| session.watched_entity().blue.by_mode[mode].blend);
    add(has_blue, false, "t", words::BLEND, number(blend.map(f64::from), 2), "");
    add(
        buffers,
        false,
        "buffer_depth",
        words::BUFFER_DEPTH,
        number(playback.map(|PlaybackStatus { time, newest, .. }| (newest - time).ms()), 0),
        "ms",
    );
    add(
        buffers,
        false,
        "clock_rate",
        words::CLOCK_RATE,
        number(playback.map(|playback| playback.rate), 3),
        "",
    );
    add(true, false, "traffic", words::TRAFFIC, format!("{down} / {up}"), "B/s");
    add(
        true,
        false,
        "frame_rate",
        words::FRAME_RATE,
        number(view.meters.frames_per_second(), 0),
        "fps",
    );
    figures
}

/// Puts the measured figure in place of each `{delay}`, or `{2.delay}` for the second lane or pane.
/// Each is at least `digits` wide.
pub fn fill(text: &str, views: &[View], digits: usize) -> String {
    let mut pieces = text.split('{');
    let mut filled = pieces.next().unwrap_or("").to_owned();
    for piece in pieces {
        let measured = piece.split_once('}').and_then(|(name, rest)| {
            let (number, key) = name.split_once('.').unwrap_or(("1", name));
            let view = views.get(number.parse::<usize>().ok()?.checked_sub(1)?)?;
            let figure = of(view).into_iter().find(|figure| figure.key == key);

            let value = figure.map(|figure| {
                format!("{:0>digits$}\u{a0}{}", figure.value, figure.unit).trim_end().to_owned()
            });
            let is_name = key.chars().all(|c| c.is_ascii_lowercase() || c == '_');
            Some(value.or(is_name.then(|| "–".to_owned()))? + rest)
        });
        filled += &measured.unwrap_or_else(|| format!("{{{piece}"));
    }
    filled
}
