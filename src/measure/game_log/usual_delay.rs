//! The delay to expect: of a whole log, of each minute of it, and of each second.

use super::LogKind;
use super::delay_search::{DelaySearch, Fit, delays_around};
use super::truth::LoggedTruth;
use crate::measure::path::Point;
use crate::measure::score::{DELAY_STEP, MAX_DELAY, SEARCH_REACH};
use crate::smoothing::Seconds;

/// How far two clocks may drift between one minute and the next.
const MAX_DRIFT: Seconds = Seconds(0.5);
/// How far one second's delay may be from the usual one, as in an outage or with another buffer.
pub const MAX_EXCURSION: Seconds = Seconds(5.0);
/// Every offset between two clocks is tried, but no more than this many for each row.
const MAX_OFFSETS_PER_ROW: f64 = 12.0;
/// An offset is worth a closer look if its error is under this share of the best so far.
const MAX_ERROR_AT_A_GLANCE: f64 = 0.25;
/// At a delay that is plainly wrong, the error is at least this many times that of a fit.
const MISFIT_FACTOR: f64 = 4.0;

fn search_long<'a>(truth: &'a LoggedTruth, frames: &'a [Point]) -> DelaySearch<'a> {
    DelaySearch { truth, frames, samples: 400, clearly_better: 0.75 }
}

/// One second of a path looks like many others, so it takes more to be believed.
fn search_second<'a>(truth: &'a LoggedTruth, frames: &'a [Point]) -> DelaySearch<'a> {
    DelaySearch { truth, frames, samples: 16, clearly_better: 0.25 }
}

/// The delay of a whole log, or `None` if its two paths overlap too little at any.
pub fn find_usual_delay(truth: &LoggedTruth, frames: &[Point], kind: LogKind) -> Option<Fit> {
    let search = search_long(truth, frames);
    let plausible = delays_around(Seconds::ZERO, MAX_DELAY);
    let mut best = search.improve(None, plausible.iter().copied());
    if kind == LogKind::TwoFiles {
        best = search_offsets(&search, best);
    }
    Some(prefer_likelier_lap(&search, best?, &plausible))
}

/// If the delay changed during a log of laps, a match that is whole laps out can seem the best,
/// because it leaves out the frames that disagree. A likelier delay then fits its frames as well.
fn prefer_likelier_lap(search: &DelaySearch, best: Fit, likeliest_first: &[Seconds]) -> Fit {
    let on_its_frames = search_long(search.truth, search.frames_at(best.delay));
    let as_good = on_its_frames.error_as_good_as(best);
    let is_as_good = |&&delay: &&Seconds| on_its_frames.fit_within(as_good, delay).is_some();
    let Some(&likelier) = likeliest_first.iter().find(is_as_good) else { return best };
    if (likelier - best.delay).0.abs() <= SEARCH_REACH.0 * 2.0 {
        return best;
    }
    search.improve(None, delays_around(likelier, SEARCH_REACH)).unwrap_or(best)
}

/// Tries the delays at which the two paths begin together, and then all at which they meet.
fn search_offsets(search: &DelaySearch, best: Option<Fit>) -> Option<Fit> {
    let DelaySearch { truth, frames, .. } = *search;
    let begin_together = frames.first()?.time - truth.time_range.start;
    let best = search.improve(best, delays_around(begin_together, MAX_DELAY));

    // There may be a million, and a few frames are enough to rule out most.
    let glance = search_second(truth, frames);
    let max_error = best.map_or(f64::INFINITY, |best| best.error * MAX_ERROR_AT_A_GLANCE);
    let is_promising = |&delay: &Seconds| glance.fit_within(max_error, delay).is_some();
    search.improve(best, every_offset(truth, frames)?.filter(is_promising))
}

fn every_offset(truth: &LoggedTruth, frames: &[Point]) -> Option<impl Iterator<Item = Seconds>> {
    let known = &truth.time_range;
    let least = frames.first()?.time - known.end;
    let greatest = frames.last()?.time - known.start;

    let max_count = (truth.row_count() + frames.len()) as f64 * MAX_OFFSETS_PER_ROW;
    let step = DELAY_STEP.max((greatest - least) / max_count);
    let count = ((greatest - least) / step) as u64;
    Some((0..count).map(move |number| least + step * number as f64))
}

/// How much later the frames fit the truth again, if its motion repeats.
pub fn find_lap_time(truth: &LoggedTruth, frames: &[Point], usual: Fit) -> Option<Seconds> {
    let search = search_long(truth, frames);
    let as_good = search.error_as_good_as(usual);
    let fit_later = |max_error, later| search.fit_within(max_error, usual.delay + later);

    let step_count = (MAX_DELAY / DELAY_STEP) as u32;
    let mut later = (1..step_count).map(|steps| DELAY_STEP * f64::from(steps));
    later.find(|&later| fit_later(as_good * MISFIT_FACTOR, later).is_none())?;
    let first_fit = later.find_map(|later| fit_later(as_good, later));
    let best_fit = search.improve(Some(first_fit?), later.map(|later| usual.delay + later))?;
    Some(best_fit.delay - usual.delay)
}

/// The delay of one minute of a long log, given that of the minute before.
pub fn find_drifted_delay(truth: &LoggedTruth, frames: &[Point], last_delay: Seconds) -> Seconds {
    let best = search_long(truth, frames).improve(None, delays_around(last_delay, MAX_DRIFT));
    best.map_or(last_delay, |best| best.delay)
}

/// What the scorer should expect of one second: the `usual` delay, unless its own is out of reach.
pub fn find_expected_delay(truth: &LoggedTruth, second: &[Point], usual: Seconds) -> Seconds {
    let search = search_second(truth, second);
    let Some(at_usual) = search.fit_within(f64::INFINITY, usual) else { return usual };
    // Most seconds fit so well that nothing can be clearly better.
    let can_be_beaten = |fit: Fit| fit.error * search.clearly_better > search.slack_at(fit.delay);
    if !can_be_beaten(at_usual) {
        return usual;
    }

    let mut near = at_usual;
    for delay in delays_around(usual, SEARCH_REACH) {
        near = search.fit_within(near.error, delay).unwrap_or(near);
    }
    if !can_be_beaten(near) {
        return usual;
    }
    let is_out_of_reach = |delay: &Seconds| (*delay - usual).0.abs() > SEARCH_REACH.0;
    let far_delays = delays_around(usual, MAX_EXCURSION).into_iter().filter(is_out_of_reach);
    match search.improve(Some(near), far_delays) {
        Some(far) if is_out_of_reach(&far.delay) => far.delay,
        _ => usual,
    }
}
