//! Finding the shortest jitter buffer that keeps a link's stalls within a budget.
//!
//! Every buffer that is tried is a whole run, so the advice is just what `sim` will say.

use std::collections::{BTreeMap, BTreeSet};

use super::compare::{Comparison, compare, score_modes};
use super::scenario::Scenario;
use super::settings::Change;
use crate::client::Mode;
use crate::measure::{Score, VISIBLE_WOBBLE_PCT, round_to_decimals};

/// Beyond this a game is no longer played in real time.
pub const MAX_BUFFER_MS: u32 = 2000;

const USUAL_SYNC_RATES_HZ: [u8; 4] = [10, 20, 30, 60];

/// The search tries only multiples of this.
const STEP_MS: u32 = 5;
/// Most links need little, so the search starts with a short buffer, and doubles it.
const UPPER_BOUNDS_MS: [u32; 7] = [40, 80, 160, 320, 640, 1280, MAX_BUFFER_MS];
/// Stalls need not fall steadily as the buffer grows, so buffers this much shorter must fail too.
const CHECK_BELOW_MS: u32 = 4 * STEP_MS;
/// A frame that is only slowed is no stall, though at the shortest buffer one may follow every
/// snapshot. Less than a frame more cures that, so buffers this much longer are tried too.
const CHECK_ABOVE_MS: u32 = 3 * STEP_MS;
/// Less wobble than this is not worth any delay.
const NEGLIGIBLE_WOBBLE_PCT: f64 = 1.0;

/// The sweep reaches at least this far, however short the recommended buffer is.
const MIN_SWEEP_MS: u32 = 60;
/// The sweep takes the first of these strides that covers it in `MAX_SWEEP_STRIDES`.
const SWEEP_STRIDES_MS: [u32; 5] = [10, 20, 25, 50, 100];
const MAX_SWEEP_STRIDES: u32 = 8;
const WIDEST_SWEEP_STRIDE_MS: u32 = MAX_BUFFER_MS / MAX_SWEEP_STRIDES;

/// How `buffered` scored with one length of jitter buffer.
#[derive(Clone, Copy, Debug, serde::Serialize)]
pub struct BufferTrial {
    pub buffer_ms: u32,
    #[serde(flatten)]
    pub score: Score,
}

impl BufferTrial {
    fn wobbles_visibly(&self) -> bool {
        self.score.wobble_pct > Some(VISIBLE_WOBBLE_PCT)
    }
}

/// The findings at one sync rate.
pub struct RateAdvice {
    pub sync_hz: u8,
    /// The shortest buffer that meets the budget and moves evenly between stalls, if any does.
    pub recommended: Option<BufferTrial>,
    /// Every mode at this rate, with the link and the traffic of that run.
    pub comparison: Comparison,
    /// The buffer that `buffered` has in `comparison`.
    pub buffer_ms: f64,
}

impl RateAdvice {
    pub fn adaptive(&self) -> Score {
        self.comparison.modes[Mode::Adaptive as usize].remote
    }
}

/// All the findings. Apart from `rates`, they are at the scenario's own sync rate.
pub struct Advice {
    /// By sync rate, from the lowest.
    pub rates: Vec<RateAdvice>,
    /// The index in `rates` of the scenario's own sync rate.
    asked_index: usize,
    /// Buffers on both sides of the recommended one, from the shortest.
    pub trials: Vec<BufferTrial>,
    /// If the stalls that the budget allows still wobble visibly: a buffer that does not.
    pub smoother: Option<BufferTrial>,
}

impl Advice {
    /// The findings at the sync rate that the user asked about.
    pub fn asked(&self) -> &RateAdvice {
        &self.rates[self.asked_index]
    }

    /// Whether `adaptive` has less delay than the recommended buffer, and is no worse otherwise.
    pub fn is_adaptive_better(&self) -> bool {
        let Some(recommended) = self.asked().recommended else { return false };
        let buffered = recommended.score;
        let adaptive = self.asked().adaptive();

        // Figures are compared as they are printed, so that the verdict agrees with the table.
        let is_no_worse = |figure: fn(Score) -> Option<f64>, decimals| {
            let printed = |score| figure(score).map(|value| round_to_decimals(value, decimals));
            printed(adaptive) <= printed(buffered)
        };
        adaptive.delay_ms < buffered.delay_ms
            && is_no_worse(|score| score.stalled_pct, 2)
            && is_no_worse(|score| score.wobble_pct, 1)
            && is_no_worse(|score| score.off_path, 1)
            && is_no_worse(|score| score.judder_pct, 1)
            && is_no_worse(|score| score.path_error, 2)
    }
}

/// Call `advise_at` for each of `sync_rates_hz`, and pass the results, in order, to `conclude`.
///
/// The rates do not depend on each other, so a caller that has threads may give one to each.
pub struct Tuner<'a> {
    pub scenario: &'a Scenario,
    pub fps: u32,
    /// The share of frames that may stall.
    pub budget_pct: f64,
}

impl Tuner<'_> {
    /// The usual sync rates and the scenario's own, from the lowest.
    pub fn sync_rates_hz(&self) -> BTreeSet<u8> {
        let mut rates_hz = BTreeSet::from(USUAL_SYNC_RATES_HZ);
        rates_hz.insert(self.scenario.settings.sync_hz);
        rates_hz
    }

    pub fn advise_at(&self, sync_hz: u8) -> RateAdvice {
        // As overrides, these two hold whatever the scenario's timed changes say.
        let mut scenario = self.scenario.clone();
        scenario.override_setting(Change::SyncHz(sync_hz));
        scenario.override_setting(Change::BufferMs(scenario.settings.buffer_ms));

        let tuner = Tuner { scenario: &scenario, ..*self };
        let recommended = BufferSearch { tuner, tried: BTreeMap::new() }.recommend();

        let buffer_ms = scenario.settings.buffer().as_millis();
        RateAdvice { sync_hz, recommended, comparison: compare(scenario, self.fps), buffer_ms }
    }

    pub fn conclude(&self, rates: Vec<RateAdvice>) -> Advice {
        let asked_hz = self.scenario.settings.sync_hz;
        let asked_index = rates.partition_point(|rate| rate.sync_hz < asked_hz);
        let recommended = rates[asked_index].recommended;

        let trials = self.sweep(recommended);
        let smoother = match recommended {
            Some(trial) if trial.wobbles_visibly() => self.smooth_buffer_above(trial.buffer_ms),
            _ => None,
        };
        Advice { rates, asked_index, trials, smoother }
    }

    /// Tries evenly spaced buffers, from none to half as long again as the recommended one.
    fn sweep(&self, recommended: Option<BufferTrial>) -> Vec<BufferTrial> {
        let longest_ms = match recommended {
            Some(trial) => (trial.buffer_ms * 3 / 2).clamp(MIN_SWEEP_MS, MAX_BUFFER_MS),
            None => MAX_BUFFER_MS,
        };
        let stride_ms = SWEEP_STRIDES_MS
            .into_iter()
            .find(|stride_ms| longest_ms / stride_ms <= MAX_SWEEP_STRIDES)
            .unwrap_or(WIDEST_SWEEP_STRIDE_MS);

        let mut buffers_ms: BTreeSet<u32> = (0..=longest_ms).step_by(stride_ms as usize).collect();
        buffers_ms.extend(recommended.map(|trial| trial.buffer_ms));

        let trials = buffers_ms.into_iter().map(|buffer_ms| self.try_buffer(buffer_ms));
        trials.filter(|trial| trial.score.stalled_pct.is_some()).collect()
    }

    fn try_buffer(&self, buffer_ms: u32) -> BufferTrial {
        let mut scenario = self.scenario.clone();
        scenario.override_setting(Change::BufferMs(Some(buffer_ms.into())));
        let comparison = score_modes(scenario, self.fps, &[Mode::Buffered]);
        BufferTrial { buffer_ms, score: comparison.modes[0].remote }
    }

    /// Lengthens the buffer by an eighth at a time, until it no longer wobbles visibly.
    fn smooth_buffer_above(&self, mut buffer_ms: u32) -> Option<BufferTrial> {
        loop {
            buffer_ms = (buffer_ms + buffer_ms / 8 + 1).next_multiple_of(STEP_MS);
            if buffer_ms > MAX_BUFFER_MS {
                return None;
            }
            let trial = self.try_buffer(buffer_ms);
            if !trial.wobbles_visibly() {
                return Some(trial);
            }
        }
    }
}

/// The search at one sync rate.
struct BufferSearch<'a> {
    tuner: Tuner<'a>,
    /// By buffer length. A trial is a whole run, so none is made twice.
    tried: BTreeMap<u32, BufferTrial>,
}

impl BufferSearch<'_> {
    fn recommend(&mut self) -> Option<BufferTrial> {
        let enough_ms = UPPER_BOUNDS_MS.into_iter().find(|&ms| self.meets_budget(ms))?;
        let shortest_ms = self.shortest_up_to(enough_ms);
        self.most_even_from(shortest_ms)
    }

    /// The shortest buffer that meets the budget, given that `enough_ms` does.
    fn shortest_up_to(&mut self, enough_ms: u32) -> u32 {
        let shorter_ms: Vec<u32> = buffers_between(0, enough_ms).collect();
        let too_short = shorter_ms.partition_point(|&ms| !self.meets_budget(ms));
        let mut shortest_ms = too_short as u32 * STEP_MS;

        // That binary search assumed that stalls fall steadily, so look a little below its answer.
        loop {
            let mut below =
                buffers_between(shortest_ms.saturating_sub(CHECK_BELOW_MS), shortest_ms);
            match below.find(|&ms| self.meets_budget(ms)) {
                Some(ms) => shortest_ms = ms,
                None => return shortest_ms,
            }
        }
    }

    /// Of `shortest_ms` and the next few buffers, the first that wobbles about as little as any.
    fn most_even_from(&mut self, shortest_ms: u32) -> Option<BufferTrial> {
        let mut candidates = Vec::new();
        for buffer_ms in (shortest_ms..=shortest_ms + CHECK_ABOVE_MS).step_by(STEP_MS as usize) {
            if self.meets_budget(buffer_ms) {
                candidates.push(self.trial(buffer_ms));
            }
        }

        let wobble_pct = |trial: &BufferTrial| trial.score.wobble_pct.unwrap_or(0.0);
        let least_pct = candidates.iter().map(wobble_pct).fold(f64::INFINITY, f64::min);
        candidates.into_iter().find(|trial| wobble_pct(trial) <= least_pct + NEGLIGIBLE_WOBBLE_PCT)
    }

    fn meets_budget(&mut self, buffer_ms: u32) -> bool {
        let stalled_pct = self.trial(buffer_ms).score.stalled_pct;
        stalled_pct.is_some_and(|stalled_pct| stalled_pct <= self.tuner.budget_pct)
    }

    fn trial(&mut self, buffer_ms: u32) -> BufferTrial {
        let run = || self.tuner.try_buffer(buffer_ms);
        *self.tried.entry(buffer_ms).or_insert_with(run)
    }
}

/// Every step from `start_ms` up to, but not including, `end_ms`.
fn buffers_between(start_ms: u32, end_ms: u32) -> impl Iterator<Item = u32> {
    (start_ms..end_ms).step_by(STEP_MS as usize)
}
