//! Every mode scored on one run. They all see the same packets, so one simulation serves.

use std::time::Duration;

use super::score::StopScorer;
use super::{LapScore, LapScorer, Scenario, Script, Simulation, WARM_UP};
use crate::client::{Mode, PerMode};
use crate::protocol::sync_interval;
use crate::world::{Arrows, EntityId, TICK_HZ, Tick};

/// Leaves enough after the warm-up to score.
const SHORTEST_RUN: Duration = Duration::from_secs(10);

#[derive(Clone, Copy, Debug)]
pub struct ModeScore {
    pub mode: Mode,
    pub remote: Option<LapScore>,
    pub input_lag_ms: Option<f64>,
    pub overshoot: Option<f64>,
}

/// Adds `bot1` and, if the scenario has none, keys. `watch` sees every frame.
pub fn compare(
    mut scenario: Scenario,
    fps: u32,
    mut watch: impl FnMut(&Simulation),
) -> Vec<ModeScore> {
    scenario.bots = scenario.bots.max(1);
    scenario.duration = scenario.duration.or(Some(scenario.length().max(SHORTEST_RUN)));
    if scenario.script.is_empty() {
        scenario.script = stop_and_go(&scenario);
    }
    let mut laps = PerMode::<LapScorer>::default();
    let mut stops = PerMode::<StopScorer>::default();
    let mut simulation = Simulation::new(scenario, fps);
    let mut unchecked = Tick(0);
    while simulation.step_within_scenario() {
        watch(&simulation);
        let ticks = unchecked.0..=Tick::at(simulation.now()).0;
        unchecked = Tick(ticks.end() + 1);
        let has_action = ticks
            .into_iter()
            .any(|tick| simulation.scenario.script.input_at(Tick(tick)).action.is_some());

        let Some(session) = simulation.client.session() else { continue };
        let bot =
            session.others.get(&EntityId::bot(1)).zip(simulation.true_position(EntityId::bot(1)));
        let red = simulation.true_position(session.id);
        for mode in Mode::ALL {
            if let Some((bot, truth)) = bot {
                laps[mode].push(simulation.now().into(), truth, bot.drawn[mode].position);
            }
            match red {
                Some(red) if !has_action => {
                    stops[mode].push(session.local.last_step, red, session.me.drawn[mode].position)
                }
                _ => stops[mode].interrupt(),
            }
        }
    }
    let session = simulation.client.session();
    let score = |mode| ModeScore {
        mode,
        remote: laps[mode].score(),
        input_lag_ms: session
            .and_then(|session| session.motion[mode].input_lag_ms.whole_run.mean()),
        overshoot: stops[mode].overshoot().map(f64::from),
    };
    Mode::ALL.map(score).into()
}

/// Runs of a second to the right and back, with rests long enough for every mode to settle.
fn stop_and_go(scenario: &Scenario) -> Script {
    let tuning = scenario.settings.tuning();
    let interval = Tick::at(sync_interval(tuning.sync_hz)).0;
    let rest = Tick(interval + Tick::at(Duration::from_secs_f64(2.0 + tuning.buffer.0)).0);
    let mut script = Script::default();
    let mut start = Tick::at(Duration::from_secs_f64(WARM_UP.0)).0;
    for arrows in [Arrows::RIGHT, Arrows::LEFT].into_iter().cycle() {
        if Tick(start).time() >= scenario.length() {
            break;
        }
        script.hold_until(Tick(start), Arrows::NONE);
        script.hold_until(Tick(start + TICK_HZ), arrows);
        // One tick over a whole number of intervals, so the runs meet the snapshots at every phase.
        start += (TICK_HZ + rest.0).next_multiple_of(interval) + 1;
    }
    script
}
