//! Finding the least buffer that keeps a link's stalls within a budget.

use glam::Vec2;

use super::{
    LapScore, LapScorer, ModeScore, Scenario, Setting, Simulation, VISIBLE_WOBBLE_PCT, compare,
};
use crate::client::{Mode, Moments};
use crate::smoothing::{Buffered, Seconds, Snapshot, Track};
use crate::world::EntityId;

const USUAL_RATES_HZ: [u8; 4] = [10, 20, 30, 60];
const STEP_MS: usize = 5;
/// Beyond this a game is no longer played in real time.
pub const LONGEST_BUFFER_MS: u32 = 2000;

pub struct Advice {
    /// By sync rate, from the lowest.
    pub rates: Vec<RateAdvice>,
    /// The place in `rates` of the one that was asked about.
    asked: usize,
}

impl Advice {
    pub fn asked(&self) -> &RateAdvice {
        &self.rates[self.asked]
    }
}

pub struct RateAdvice {
    pub sync_hz: u8,
    /// The least buffer in milliseconds that meets the budget, if any does.
    pub least: Option<(u32, LapScore)>,
    /// Buffers on both sides of it.
    pub sweep: Vec<(u32, LapScore)>,
    pub modes: Vec<ModeScore>,
    /// The buffer that `buffered` has in `modes`.
    pub buffer_ms: f64,
    pub link: LinkTotals,
}

impl RateAdvice {
    /// If the least buffer still wobbles visibly: the first of the sweep that does not.
    pub fn smoother(&self) -> Option<(u32, LapScore)> {
        let is_smooth = |(_, score): &(u32, LapScore)| score.wobble_pct <= VISIBLE_WOBBLE_PCT;
        self.least.filter(|least| !is_smooth(least))?;
        self.sweep.iter().copied().find(is_smooth)
    }

    pub fn adaptive(&self) -> Option<LapScore> {
        self.modes.iter().find(|score| score.mode == Mode::Adaptive)?.remote
    }
}

/// What the simulated client measured over the whole run.
#[derive(Clone, Copy, Default)]
pub struct LinkTotals {
    pub received: u64,
    pub lost: u64,
    pub round_trip_ms: Moments,
    pub bytes_per_second: f64,
}

pub fn tune(scenario: &Scenario, fps: u32, budget_pct: f64) -> Advice {
    let asked_hz = scenario.settings.sync_hz;
    let mut rates_hz = Vec::from(USUAL_RATES_HZ);
    let asked = rates_hz.binary_search(&asked_hz).unwrap_or_else(|place| {
        rates_hz.insert(place, asked_hz);
        place
    });
    let rates = rates_hz.into_iter().map(|hz| advise_on(scenario.clone(), hz, fps, budget_pct));
    Advice { rates: rates.collect(), asked }
}

fn advise_on(mut scenario: Scenario, sync_hz: u8, fps: u32, budget_pct: f64) -> RateAdvice {
    scenario.overrule(Setting::SyncHz(sync_hz));
    scenario.overrule(Setting::BufferMs(scenario.settings.buffer_ms));
    let buffer_ms = scenario.settings.tuning().buffer.ms();
    let mut tape = Tape::default();
    let modes = compare(scenario, fps, |simulation| tape.record(simulation));

    // Counting up from zero, where halving would be quicker, holds even if stalls do not fall steadily.
    let most_stalls = (tape.frames.len() as f64 * budget_pct / 100.0) as u64;
    let meets_budget = |ms| {
        Some((ms, tape.play(ms, most_stalls).filter(|score| score.stalled_pct <= budget_pct)?))
    };
    let least = (0..=LONGEST_BUFFER_MS).step_by(STEP_MS).find_map(meets_budget);

    let widest =
        least.map_or(LONGEST_BUFFER_MS, |(ms, _)| (ms * 3 / 2).clamp(60, LONGEST_BUFFER_MS));
    let stride =
        [10, 20, 25, 50, 100].into_iter().find(|stride| widest / stride <= 8).unwrap_or(250);
    let mut buffers: Vec<_> =
        (0..=widest).step_by(stride as usize).chain(least.map(|(ms, _)| ms)).collect();
    buffers.sort_unstable();
    buffers.dedup();
    let sweep = buffers.into_iter().filter_map(|ms| Some((ms, tape.play(ms, u64::MAX)?))).collect();
    RateAdvice { sync_hz, least, sweep, modes, buffer_ms, link: tape.link }
}

/// What one simulation showed of `bot1`. The buffer changes neither the packets nor the clock's
/// steering, only its offset, so every buffer can be tried on this one record.
#[derive(Default)]
struct Tape {
    frames: Vec<TapedFrame>,
    snapshots: Vec<Snapshot>,
    link: LinkTotals,
}

struct TapedFrame {
    time: Seconds,
    truth: Vec2,
    unbuffered_playback: Seconds,
    snapshots_so_far: usize,
    /// A rejoin starts a new track, on a new clock.
    starts_track: bool,
}

impl Tape {
    fn record(&mut self, simulation: &Simulation) {
        let id = EntityId::bot(1);
        let Some(session) = simulation.client.session() else { return };
        let (Some(bot), Some(truth)) = (session.others.get(&id), simulation.true_position(id))
        else {
            return;
        };
        let time = Seconds::from(simulation.now());

        let starts_track = self.frames.last().is_none_or(|last| last.time < session.link.start);
        let known = self
            .snapshots
            .last()
            .filter(|_| !starts_track)
            .map_or(Seconds(f64::MIN), |last| last.time);
        self.snapshots.extend(bot.track.since(known).filter(|snapshot| snapshot.time > known));
        self.frames.push(TapedFrame {
            time,
            truth,
            unbuffered_playback: session.clocks.times.buffered
                + simulation.settings().tuning().buffer,
            snapshots_so_far: self.snapshots.len(),
            starts_track,
        });

        let link = &session.link;
        let bytes_per_snapshot = link.bytes_down.whole_run.mean().unwrap_or(0.0);
        self.link = LinkTotals {
            received: link.received,
            lost: link.lost(),
            round_trip_ms: link.round_trip_ms.whole_run,
            bytes_per_second: bytes_per_snapshot * f64::from(simulation.settings().sync_hz),
        };
    }

    /// Scores `buffered` with this buffer, giving up once it has stalled too often.
    fn play(&self, buffer_ms: u32, most_stalls: u64) -> Option<LapScore> {
        let mut scorer = LapScorer::default();
        let (mut track, mut buffered) = (Track::new(*self.snapshots.first()?), Buffered::default());
        let mut filed = 0;
        for frame in &self.frames {
            if frame.starts_track {
                (track, buffered) = (Track::new(self.snapshots[filed]), Buffered::default());
            }
            self.snapshots[filed..frame.snapshots_so_far]
                .iter()
                .for_each(|&snapshot| track.insert(snapshot));
            filed = frame.snapshots_so_far;
            let time = frame.unbuffered_playback - Seconds::from_ms(buffer_ms.into());
            scorer.push(frame.time, frame.truth, buffered.draw(&track, time).position);
            if scorer.stalled_frames > most_stalls {
                return None;
            }
        }
        scorer.score()
    }
}
