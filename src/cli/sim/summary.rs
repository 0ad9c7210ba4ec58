//! What `sim` reports at the end of a run, as text or as JSON.

use std::collections::BTreeMap;
use std::io::{self, Write};

use glam::Vec2;
use serde::Serialize;

use crate::cli::describe::{describe, missing_score_note};
use crate::cli::table::{NO_FIGURE, figure, motion_cells, off_path};
use crate::lab::{Player, ScoreTarget, Simulation};
use crate::live::LaminarTransport;
use crate::measure::{LAG_PARTS, Score};
use crate::net::MemoryQueues;
use crate::net::protocol::Outcome;
use crate::world::{EntityId, EntityKind};

/// `sim` includes laminar, as a window does.
pub type LaminarSimulation = Simulation<LaminarTransport<MemoryQueues>>;

/// Call before the first frame, to score all that the summary reports.
pub fn start_scoring(simulation: &mut LaminarSimulation, has_mirror_model: bool) {
    simulation.start_scoring(ScoreTarget::OWN_SQUARE);
    for id in remote_ids(simulation) {
        simulation.start_scoring(ScoreTarget::entity(id));
        if has_mirror_model {
            simulation.start_scoring(mirror_model_of(id));
        }
    }
}

fn mirror_model_of(id: EntityId) -> ScoreTarget {
    ScoreTarget::entity(id).drawn_by_mirror_model()
}

/// The first bot, if there is one, the motions that the run starts with, and the other players.
fn remote_ids(simulation: &LaminarSimulation) -> impl Iterator<Item = EntityId> + use<> {
    let scenario = &simulation.player().scenario;
    let bot = (scenario.bots > 0).then_some(EntityId::bot(1));
    let motions = (1..=scenario.settings.motion.len() as u16).map(EntityId::motion);
    let own_number = simulation.player_index() as u16 + 1;
    let players = (1..=scenario.player_count() as u16).filter(move |&number| number != own_number);
    bot.into_iter().chain(motions).chain(players.map(EntityId))
}

/// docs/scripting.md says what each key holds.
#[derive(Serialize)]
pub struct Summary {
    settings: String,
    seconds: f64,
    frames: u64,
    joins: u32,
    received: u64,
    lost: u64,
    sync_delay_ms: Option<f64>,
    sync_spread_ms: Option<f64>,
    round_trip_ms: Option<f64>,
    delay_ms: Option<f64>,
    input_lag_ms: Option<f64>,
    /// Empty if no key was pressed.
    input_lag_parts_ms: BTreeMap<&'static str, f64>,
    /// `None` in a mode that predicts nothing.
    corrections: Option<u64>,
    mean_correction: Option<f64>,
    shots: u64,
    hits: u64,
    shots_refused: u64,
    packets_per_second: Option<f64>,
    bytes_per_second: Option<f64>,
    entities: Vec<EntityScore>,
    #[serde(skip_serializing_if = "Option::is_none")]
    mirror_model: Option<Vec<EntityScore>>,
    /// Bytes a second, as the client counted them.
    #[serde(skip)]
    down_and_up: [f64; 2],
    /// `None` if the client was not joined at the end.
    #[serde(skip)]
    final_positions: Option<String>,
}

#[derive(Serialize)]
struct EntityScore {
    entity: String,
    #[serde(skip)]
    is_motion: bool,
    #[serde(flatten)]
    score: Score,
}

impl Summary {
    pub fn of(simulation: &LaminarSimulation, has_mirror_model: bool) -> Self {
        let Player { scenario, meters, .. } = simulation.player();
        let link = &meters.link;
        // Of the mode that the run ended in.
        let mode = simulation.player().settings().mode;
        let input_lag = &meters.input_lag[mode];
        let corrections = meters.correction[mode].distances;
        let lag_parts_ms = input_lag.mean_parts_ms().into_iter().flatten();
        let traffic = simulation.traffic();
        let scores = |target_of: fn(EntityId) -> ScoreTarget| {
            let score_of = |id: EntityId| EntityScore {
                entity: id.to_string(),
                is_motion: id.kind() == EntityKind::Motion,
                score: simulation.score(target_of(id)),
            };
            remote_ids(simulation).map(score_of).collect()
        };

        let mut settings = format!("{}, {}", scenario.settings.mode, describe(scenario));
        if !scenario.others.is_empty() {
            let number = simulation.player_index() + 1;
            settings = format!("player {number} of {}: {settings}", scenario.player_count());
        }

        Self {
            settings,
            seconds: scenario.length().as_secs_f64(),
            frames: simulation.frames_run,
            joins: link.joins,
            received: link.received,
            lost: link.lost(),
            sync_delay_ms: link.sync_delay.ms.whole_run.mean(),
            sync_spread_ms: link.sync_delay.ms.whole_run.standard_deviation(),
            round_trip_ms: link.round_trip_ms.whole_run.mean(),
            delay_ms: simulation.score(ScoreTarget::OWN_SQUARE).delay_ms,
            input_lag_ms: input_lag.ms.whole_run.mean(),
            input_lag_parts_ms: LAG_PARTS.into_iter().zip(lag_parts_ms).collect(),
            corrections: mode.predicts().then_some(corrections.count),
            mean_correction: corrections.mean(),
            shots: meters.shots.judged(),
            hits: meters.shots.count(Outcome::Hit),
            shots_refused: meters.shots.count(Outcome::TooSoon),
            packets_per_second: traffic.map(|traffic| traffic.packets_per_second),
            bytes_per_second: traffic.map(|traffic| traffic.bytes_per_second),
            entities: scores(ScoreTarget::entity),
            mirror_model: has_mirror_model.then(|| scores(mirror_model_of)),
            down_and_up: link.mean_traffic(simulation.now().into()),
            final_positions: final_positions(simulation),
        }
    }

    /// Why any motion has dashes.
    pub fn motion_notes(&self) -> impl Iterator<Item = String> {
        let motions = self.entities.iter().filter(|entity| entity.is_motion);
        motions.filter_map(|it| missing_score_note(&it.entity, it.score, self.joins > 0))
    }

    pub fn write(&self, out: &mut impl Write) -> io::Result<()> {
        let Self { seconds, frames, joins, received, lost, shots, hits, shots_refused, .. } = *self;
        let ms = |value| figure(value, 1, "ms");

        writeln!(out, "settings    {}", self.settings)?;
        writeln!(out, "ran         {seconds:.2} s, {frames} frames")?;
        if joins == 0 {
            return writeln!(out, "connection  never joined");
        }
        if joins > 1 {
            writeln!(out, "connection  joined {joins} times; the figures cover them all")?;
        }
        writeln!(out, "snapshots   {received} received, {lost} lost")?;
        let spread = ms(self.sync_spread_ms);
        writeln!(out, "sync delay  mean {}, spread {spread}", ms(self.sync_delay_ms))?;
        writeln!(out, "round trip  {}", ms(self.round_trip_ms))?;
        let [down, up] = self.down_and_up;
        writeln!(out, "traffic     {down:.0} B/s down, {up:.0} B/s up")?;
        writeln!(out, "blue behind {}", ms(self.delay_ms))?;
        writeln!(out, "input lag   {}", ms(self.input_lag_ms))?;
        if let Some(count) = self.corrections {
            writeln!(
                out,
                "corrections {count}, mean {}",
                figure(self.mean_correction, 1, "units")
            )?;
        }
        if shots > 0 {
            writeln!(
                out,
                "shots       {hits} hits of {shots}, and {shots_refused} refused as too soon"
            )?;
        }
        writeln!(out, "at the end  {}", self.final_positions.as_deref().unwrap_or("not joined"))?;

        write_scores(out, &self.entities)?;
        if let Some(scores) = &self.mirror_model {
            writeln!(out, "\nA model of Mirror's rule, on the same snapshots:")?;
            write_scores(out, scores)?;
        }
        Ok(())
    }
}

fn final_positions(simulation: &LaminarSimulation) -> Option<String> {
    let point = |Vec2 { x, y }| format!("({x:.1}, {y:.1})");
    let session = simulation.player().client.session()?;
    let green = point(session.own.green.drawn.position);
    let red = match simulation.truth(session.id) {
        Some(truth) => point(truth.body.position.units()),
        None => NO_FIGURE.to_owned(),
    };
    let blue = point(session.entities.me().blue.shown.position);
    Some(format!("local {green}, server {red}, client {blue}"))
}

fn write_scores(out: &mut impl Write, scores: &[EntityScore]) -> io::Result<()> {
    for &EntityScore { ref entity, is_motion, score } in scores {
        write!(out, "{entity:<12}delay {}", figure(score.delay_ms, 1, "ms"))?;
        let cells = if is_motion {
            motion_cells(score)
        } else {
            vec![
                ("wobble", figure(score.wobble_pct, 2, "%")),
                ("off path", off_path(score, is_motion)),
                ("stalled", figure(score.stalled_pct, 2, "%")),
            ]
        };
        for (name, cell) in cells {
            write!(out, ", {name} {cell}")?;
        }
        writeln!(out)?;
    }
    Ok(())
}
