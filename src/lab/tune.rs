//! Finding the least buffer that keeps a link's stalls within a budget. Every buffer that is tried
//! is a whole run, so the advice is just what `sim` will say.

use std::collections::BTreeMap;

use super::compare::{Comparison, score_modes};
use super::{ModeScore, compare};
use crate::client::Mode;
use crate::lab::scenario::Scenario;
use crate::lab::settings::Change;
use crate::measure::{LinkMeter, Score, VISIBLE_WOBBLE_PCT, to_decimals};

const USUAL_RATES_HZ: [u8; 4] = [10, 20, 30, 60];
const STEP_MS: u32 = 5;
/// Stalls need not fall steadily as the buffer grows, so this many steps below must fail too.
const STEPS_CHECKED: u32 = 4;
/// A frame that is only slowed is no stall, though at the least buffer one may follow every
/// snapshot. Less than a frame more cures that, so this many steps above are tried too.
const STEPS_TO_EVEN: u32 = 3;
/// Less wobble than this is not worth any delay.
const NEGLIGIBLE_WOBBLE_PCT: f64 = 1.0;
/// Beyond this a game is no longer played in real time.
pub const LONGEST_BUFFER_MS: u32 = 2000;

pub struct Advice {
    /// By sync rate, from the lowest.
    pub rates: Vec<RateAdvice>,
    /// The place in `rates` of the one that was asked about.
    asked: usize,
    /// At that rate: buffers on both sides of the least.
    pub sweep: Vec<(u32, Score)>,
    /// If the stalls that the budget allows still wobble visibly: a buffer that does not.
    pub smoother: Option<(u32, Score)>,
}

pub struct RateAdvice {
    pub sync_hz: u8,
    /// The least buffer in milliseconds that meets the budget and is even between stalls, if any.
    pub least: Option<(u32, Score)>,
    pub modes: Vec<ModeScore>,
    /// The buffer that `buffered` has in `modes`.
    pub buffer_ms: f64,
    pub link: LinkMeter,
}

impl Advice {
    pub fn asked(&self) -> &RateAdvice {
        &self.rates[self.asked]
    }

    /// Whether `adaptive` is less behind than the advised buffer, and no worse in anything else.
    pub fn is_adaptive_better(&self) -> bool {
        let (adaptive, Some((_, buffered))) = (self.asked().adaptive(), self.asked().least) else {
            return false;
        };
        // As they are printed.
        let columns = |score: Score| {
            [
                (score.stalled_pct, 2),
                (score.wobble_pct, 1),
                (score.off_path, 1),
                (score.judder_pct, 1),
                (score.path_error, 2),
            ]
            .map(|(value, decimals)| value.map(|value| to_decimals(value, decimals)))
        };
        adaptive.delay_ms < buffered.delay_ms
            && columns(adaptive).iter().zip(columns(buffered)).all(|(ours, theirs)| *ours <= theirs)
    }
}

impl RateAdvice {
    pub fn bytes_per_second(&self) -> f64 {
        self.link.bytes_down.whole_run.sum / self.link.received.max(1) as f64
            * f64::from(self.sync_hz)
    }

    pub fn adaptive(&self) -> Score {
        self.modes[Mode::Adaptive as usize].remote
    }
}

pub fn tune(scenario: &Scenario, fps: u32, budget_pct: f64) -> Advice {
    let asked_hz = scenario.settings.sync_hz;
    let mut rates_hz = Vec::from(USUAL_RATES_HZ);
    let asked = rates_hz.binary_search(&asked_hz).unwrap_or_else(|place| {
        rates_hz.insert(place, asked_hz);
        place
    });
    let rates: Vec<_> = std::thread::scope(|scope| {
        let start =
            |&hz: &u8| scope.spawn(move || advise_on(scenario.clone(), hz, fps, budget_pct));
        let threads: Vec<_> = rates_hz.iter().map(start).collect();
        threads
            .into_iter()
            .map(|thread| thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
            .collect()
    });

    let least = rates[asked].least.map(|(ms, _)| ms);
    let widest = least.map_or(LONGEST_BUFFER_MS, |ms| (ms * 3 / 2).clamp(60, LONGEST_BUFFER_MS));
    let stride =
        [10, 20, 25, 50, 100].into_iter().find(|stride| widest / stride <= 8).unwrap_or(250);
    let buffers = (0..=widest).step_by(stride as usize).chain(least);
    let sweep = BTreeMap::from_iter(buffers.map(|ms| (ms, try_buffer(scenario, fps, ms))));
    let sweep = sweep.into_iter().filter(|(_, score)| score.stalled_pct.is_some()).collect();
    let is_smooth = |(_, score): &(u32, Score)| score.wobble_pct <= Some(VISIBLE_WOBBLE_PCT);
    let smoother = rates[asked].least.filter(|least| !is_smooth(least)).and_then(|(least, _)| {
        let longer = std::iter::successors(Some(least), |ms| {
            Some((ms + 1 + ms / 8).next_multiple_of(STEP_MS))
        });
        longer
            .skip(1)
            .take_while(|&ms| ms <= LONGEST_BUFFER_MS)
            .map(|ms| (ms, try_buffer(scenario, fps, ms)))
            .find(is_smooth)
    });
    Advice { rates, asked, sweep, smoother }
}

fn try_buffer(scenario: &Scenario, fps: u32, buffer_ms: u32) -> Score {
    let mut scenario = scenario.clone();
    scenario.override_setting(Change::BufferMs(Some(buffer_ms.into())));
    score_modes(scenario, fps, &[Mode::Buffered]).modes[0].remote
}

fn advise_on(mut scenario: Scenario, sync_hz: u8, fps: u32, budget_pct: f64) -> RateAdvice {
    scenario.override_setting(Change::SyncHz(sync_hz));
    scenario.override_setting(Change::BufferMs(scenario.settings.buffer_ms));
    let mut tried = BTreeMap::new();
    let mut meets_budget = |steps: u32| {
        let score =
            *tried.entry(steps).or_insert_with(|| try_buffer(&scenario, fps, steps * STEP_MS));
        score
            .stalled_pct
            .is_some_and(|stalled| stalled <= budget_pct)
            .then_some((steps * STEP_MS, score))
    };
    // Doubling and then halving, since most links need little.
    let most = LONGEST_BUFFER_MS / STEP_MS;
    let enough = (3..)
        .map(|power| most.min(1 << power))
        .take(7)
        .find(|&steps| meets_budget(steps).is_some());
    let least = enough.and_then(|enough| {
        let mut least = Vec::from_iter(0..enough)
            .partition_point(|&steps| meets_budget(steps).is_none()) as u32;
        while let Some(less) = (least.saturating_sub(STEPS_CHECKED)..least)
            .find(|&steps| meets_budget(steps).is_some())
        {
            least = less;
        }
        let near = Vec::from_iter((least..=least + STEPS_TO_EVEN).filter_map(&mut meets_budget));
        let wobble = |(_, score): &(u32, Score)| score.wobble_pct.unwrap_or(0.0);
        let best = near.iter().map(wobble).fold(f64::INFINITY, f64::min);
        near.into_iter().find(|entry| wobble(entry) <= best + NEGLIGIBLE_WOBBLE_PCT)
    });
    let buffer_ms = scenario.settings.buffer().ms();
    let Comparison { modes, link } = compare(scenario, fps);
    RateAdvice { sync_hz, least, modes, buffer_ms, link }
}
