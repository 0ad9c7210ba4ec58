//! Every mode scored on one run. They all see the same packets, so one simulation serves.

use std::time::Duration;

use super::Simulation;
use crate::client::Mode;
use crate::lab::scenario::{Scenario, Script};
use crate::measure::{LinkMeter, Score, WARM_UP};
use crate::net::protocol::sync_interval;
use crate::world::{Arrows, EntityId, Movement, TICK_HZ, Tick};

/// Leaves enough after the warm-up to score.
const SHORTEST_RUN: Duration = Duration::from_secs(10);

#[derive(Clone, Copy, Debug)]
pub struct ModeScore {
    pub mode: Mode,
    /// Of `bot1` or, where there is one, of `motion1`. Wobble and stalls need a steady speed, so they
    /// are always `bot1`'s.
    pub remote: Score,
    pub input_lag_ms: Option<f64>,
    pub overshoot: Option<f64>,
}

pub struct Comparison {
    pub modes: Vec<ModeScore>,
    pub link: LinkMeter,
}

/// Adds `bot1` and, if the scenario has none, keys.
pub fn compare(mut scenario: Scenario, fps: u32) -> Comparison {
    scenario.duration = scenario
        .duration
        .or(Some(scenario.length().max(SHORTEST_RUN).max(scenario.length_of_motions())));
    if scenario.script.is_empty() {
        scenario.script = stop_and_go(&scenario);
    }
    score_modes(scenario, fps, &Mode::ALL)
}

pub(super) fn score_modes(mut scenario: Scenario, fps: u32, modes: &[Mode]) -> Comparison {
    scenario.bots = scenario.bots.max(1);
    let ids = [Some(EntityId::bot(1)), scenario.has_motion().then_some(EntityId::motion(1))];
    let mut simulation = Simulation::new(scenario, fps);
    simulation.follow(
        ids.into_iter()
            .flatten()
            .flat_map(|id| modes.iter().copied().map(move |mode| (Some(id), Some(mode)))),
    );
    while simulation.step_within_scenario() {}
    let score = |mode| ModeScore {
        mode,
        remote: ids
            .into_iter()
            .flatten()
            .map(|id| simulation.score((Some(id), Some(mode))))
            .reduce(|bot, motion| Score {
                wobble_pct: bot.wobble_pct,
                stalled_pct: bot.stalled_pct,
                ..motion
            })
            .unwrap_or_default(),
        input_lag_ms: simulation.meters.input_lag[mode].ms.whole_run.mean(),
        overshoot: simulation.meters.stops[mode].overshoot(),
    };
    Comparison { modes: modes.iter().copied().map(score).collect(), link: simulation.meters.link }
}

/// Runs of a second to the right and back, with rests long enough for every mode to settle.
fn stop_and_go(scenario: &Scenario) -> Script {
    let settings = &scenario.settings;
    let interval = Tick::at(sync_interval(settings.sync_hz)).0;
    let rest = Tick(interval + Tick::at(Duration::from_secs_f64(2.0 + settings.buffer().0)).0);
    let mut script = Script::default();
    let mut start = Tick::at(Duration::from_secs_f64(WARM_UP.0)).0;
    // A car needs to turn, or it would end at the wall, and a while longer to coast to its stop.
    let is_car = settings.movement == Movement::Car;
    let rest = Tick(rest.0 + TICK_HZ * u64::from(is_car));
    let runs =
        if is_car { [Arrows::UP.with(Arrows::LEFT); 2] } else { [Arrows::RIGHT, Arrows::LEFT] };
    for arrows in runs.into_iter().cycle() {
        if Tick(start).time() >= scenario.length() {
            break;
        }
        script.hold_until(Tick(start), Arrows::NONE);
        script.hold_until(Tick(start + TICK_HZ), arrows);
        if is_car {
            script.hold_until(Tick(start + 2 * TICK_HZ), Arrows::LEFT);
        }
        // One tick over a whole number of intervals, so the runs meet the snapshots at every phase.
        start += (TICK_HZ + rest.0).next_multiple_of(interval) + 1;
    }
    script
}
