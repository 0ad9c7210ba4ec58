//! Every mode scored on one run. They all see the same packets, so one simulation serves.

use std::time::Duration;

use super::scenario::{Scenario, Script};
use super::score_target::ScoreTarget;
use super::settings::Change;
use super::simulation::Simulation;
use crate::client::Mode;
use crate::measure::{LinkMeter, Score, WARM_UP};
use crate::net::Traffic;
use crate::net::protocol::sync_interval;
use crate::world::{Arrows, EntityId, Movement, TICK_HZ, Tick};

/// Leaves enough after the warm-up to score.
const MIN_DEFAULT_DURATION: Duration = Duration::from_secs(10);
/// How long the default keys rest after a move, beyond the jitter buffer and one sync interval.
const REST_SECONDS: f64 = 2.0;

const BOT: ScoreTarget = ScoreTarget::entity(EntityId::bot(1));
const MOTION: ScoreTarget = ScoreTarget::entity(EntityId::motion(1));

#[derive(Clone, Copy, Debug, serde::Serialize)]
pub struct ModeScore {
    pub mode: Mode,
    /// The score of a remote entity: `motion1` if there is one, and otherwise `bot1`. Wobble and
    /// stalls need a steady speed, so they are always `bot1`'s.
    #[serde(flatten)]
    pub remote: Score,
    /// The mean input lag of one's own square.
    pub input_lag_ms: Option<f64>,
    /// How far one's own square is drawn past a stop.
    pub overshoot: Option<f64>,
}

pub struct Comparison {
    pub modes: Vec<ModeScore>,
    pub link: LinkMeter,
    pub traffic: Option<Traffic>,
}

/// Scores every mode, in the order of `Mode::ALL`. A scenario without keys is given some, since
/// input lag and overshoot need them.
pub fn compare(mut scenario: Scenario, fps: u32) -> Comparison {
    if scenario.duration.is_none() {
        let needed = scenario.length().max(scenario.longest_motion());
        scenario.duration = Some(needed.max(MIN_DEFAULT_DURATION));
    }
    if scenario.script.is_empty() {
        scenario.script = stop_and_go_script(&scenario);
    }
    // The server tells `rollback` what it may bump into only if that mode is on show.
    if scenario.at_any_time(|settings| settings.collide) {
        scenario.override_setting(Change::Lanes(Mode::ALL.into()));
    }
    score_modes(scenario, fps, &Mode::ALL)
}

/// Plays the scenario once, with at least one bot, and scores each of `modes`.
pub(super) fn score_modes(mut scenario: Scenario, fps: u32, modes: &[Mode]) -> Comparison {
    scenario.bots = scenario.bots.max(1);

    let mut simulation = Simulation::new(scenario, fps);
    for &mode in modes {
        simulation.start_scoring(BOT.drawn_by(mode));
        if simulation.player().scenario.has_motion() {
            simulation.start_scoring(MOTION.drawn_by(mode));
        }
    }
    simulation.run_to_end();

    let modes = modes.iter().map(|&mode| mode_score(&simulation, mode)).collect();
    Comparison {
        modes,
        traffic: simulation.traffic(),
        link: simulation.players.remove(simulation.player_index()).meters.link,
    }
}

fn mode_score(simulation: &Simulation, mode: Mode) -> ModeScore {
    let bot = simulation.score(BOT.drawn_by(mode));
    let remote = if simulation.player().scenario.has_motion() {
        let motion = simulation.score(MOTION.drawn_by(mode));
        Score { wobble_pct: bot.wobble_pct, stalled_pct: bot.stalled_pct, ..motion }
    } else {
        bot
    };
    ModeScore {
        mode,
        remote,
        input_lag_ms: simulation.player().meters.input_lag[mode].ms.whole_run.mean(),
        overshoot: simulation.player().meters.overshoot[mode].overshoot(),
    }
}

/// Moves of a second to the right and back, with rests long enough for every mode to settle.
fn stop_and_go_script(scenario: &Scenario) -> Script {
    let settings = &scenario.settings;
    let is_car = settings.movement == Movement::Car;

    let move_ticks = TICK_HZ;
    let coast_ticks = if is_car { TICK_HZ } else { 0 };
    let interval_ticks = Tick::at(sync_interval(settings.sync_hz)).0;
    let rest_ticks = interval_ticks + whole_ticks_in(REST_SECONDS + settings.buffer().0);
    // One tick over a whole number of intervals, so the moves meet the snapshots at every phase.
    let period_ticks = (move_ticks + coast_ticks + rest_ticks).next_multiple_of(interval_ticks) + 1;

    // A car turns as it drives and as it coasts to its stop, or it would end at the wall.
    let turning = Arrows::UP.with(Arrows::LEFT);
    let moves = if is_car { [turning, turning] } else { [Arrows::RIGHT, Arrows::LEFT] };

    let mut script = Script::default();
    let mut start = whole_ticks_in(WARM_UP.0);
    for arrows in moves.into_iter().cycle() {
        if Tick(start).time() >= scenario.length() {
            break;
        }
        script.hold_until(Tick(start), Arrows::NONE);
        script.hold_until(Tick(start + move_ticks), arrows);
        if is_car {
            script.hold_until(Tick(start + move_ticks + coast_ticks), Arrows::LEFT);
        }
        start += period_ticks;
    }
    script
}

fn whole_ticks_in(seconds: f64) -> u64 {
    Tick::at(Duration::from_secs_f64(seconds)).0
}
