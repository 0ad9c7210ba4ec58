//! What `sim` prints at the end of a run, as text or as JSON.

use std::io::{self, Write};

use glam::Vec2;
use serde_json::{Map, Value, json};

use crate::cli::describe::{describe, missing_score_note};
use crate::cli::json::{add_traffic, rounded, score_json};
use crate::cli::table::{NO_FIGURE, figure, motion_cells};
use crate::lab::{ScoreTarget, Simulation};
use crate::live::LaminarTransport;
use crate::measure::{LAG_PARTS, Score};
use crate::net::MemoryQueues;
use crate::net::protocol::Outcome;
use crate::world::EntityId;

/// `sim` includes laminar, as a window does.
pub type LaminarSimulation = Simulation<LaminarTransport<MemoryQueues>>;

const BOT1: EntityId = EntityId::bot(1);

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

/// The first bot, if there is one, and the motions.
fn remote_ids(simulation: &LaminarSimulation) -> Vec<EntityId> {
    let mut ids = Vec::new();
    if simulation.scenario.bots > 0 {
        ids.push(BOT1);
    }
    ids.extend(motion_ids(simulation));
    ids
}

/// The motions that the run starts with.
fn motion_ids(simulation: &LaminarSimulation) -> Vec<EntityId> {
    let count = simulation.scenario.settings.motion.len() as u16;
    (1..=count).map(EntityId::motion).collect()
}

pub struct Summary<'a> {
    pub simulation: &'a LaminarSimulation,
    pub has_mirror_model: bool,
}

impl Summary<'_> {
    pub fn write(&self, out: &mut impl Write) -> io::Result<()> {
        let simulation = self.simulation;
        let seconds = simulation.scenario.length().as_secs_f64();
        write_line(out, "settings", &self.describe_settings())?;
        write_line(out, "ran", &format!("{seconds:.2} s, {} frames", simulation.frames_run))?;
        if let Some(text) = self.describe_connection() {
            write_line(out, "connection", &text)?;
        }

        let has_ever_joined = simulation.meters.link.joins > 0;
        if !has_ever_joined {
            return Ok(());
        }
        self.write_link(out)?;
        self.write_own_square(out)?;
        self.write_motions(out)?;
        self.write_bot(out)?;
        self.write_mirror_model(out)
    }

    /// Why any motion has dashes.
    pub fn motion_notes(&self) -> Vec<String> {
        let simulation = self.simulation;
        let has_joined = simulation.meters.link.joins > 0;
        let note_on = |id: EntityId| {
            missing_score_note(
                &id.to_string(),
                simulation.score(ScoreTarget::entity(id)),
                has_joined,
            )
        };
        motion_ids(simulation).into_iter().filter_map(note_on).collect()
    }

    fn describe_settings(&self) -> String {
        let scenario = &self.simulation.scenario;
        format!("{}, {}", scenario.settings.mode, describe(scenario))
    }

    /// `None` if the client joined once and stayed.
    fn describe_connection(&self) -> Option<String> {
        let joins = self.simulation.meters.link.joins;
        match (self.simulation.client.session(), joins) {
            (Some(_), 1) => None,
            (Some(_), _) => Some(format!("joined {joins} times; the figures cover them all")),
            (None, 0) => Some("not joined at the end of the run".to_owned()),
            (None, _) => Some(format!(
                "not joined at the end of the run; the figures cover its {joins} earlier stays"
            )),
        }
    }

    fn write_link(&self, out: &mut impl Write) -> io::Result<()> {
        let link = &self.simulation.meters.link;
        write_line(out, "snapshots", &format!("{} received, {} lost", link.received, link.lost()))?;

        let mean = figure(link.sync_delay_ms.whole_run.mean(), 1, "ms");
        let spread = figure(link.sync_delay_ms.whole_run.standard_deviation(), 1, "ms");
        write_line(out, "sync delay", &format!("mean {mean}, spread {spread}"))?;
        write_line(out, "round trip", &figure(link.round_trip_ms.whole_run.mean(), 1, "ms"))?;

        let [down, up] = link.mean_traffic(self.simulation.now().into());
        write_line(out, "traffic", &format!("{down:.0} B/s down, {up:.0} B/s up"))
    }

    fn write_own_square(&self, out: &mut impl Write) -> io::Result<()> {
        let score = self.simulation.score(ScoreTarget::OWN_SQUARE);
        write_line(out, "blue behind", &figure(score.delay_ms, 1, "ms"))?;
        write_line(out, "input lag", &figure(self.input_lag_ms(), 1, "ms"))?;

        let shots = self.simulation.meters.shots;
        let judged = shots.judged();
        if judged > 0 {
            let hits = shots.count(Outcome::Hit);
            let refused = shots.count(Outcome::TooSoon);
            let text = format!("{hits} hits of {judged}, and {refused} refused as too soon");
            write_line(out, "shots", &text)?;
        }
        write_line(out, "at the end", &self.describe_final_positions())
    }

    fn describe_final_positions(&self) -> String {
        let session = self.simulation.client.session();
        let truth = session.and_then(|session| self.simulation.truth(session.id));

        let green = format_position(session.map(|session| session.own.green.position));
        let red = format_position(truth.map(|truth| truth.body.position.units()));
        let blue =
            format_position(session.map(|session| session.entities.me().blue.shown.position));
        format!("local {green}, server {red}, client {blue}")
    }

    fn write_motions(&self, out: &mut impl Write) -> io::Result<()> {
        for id in motion_ids(self.simulation) {
            let score = self.simulation.score(ScoreTarget::entity(id));
            write_line(out, &id.to_string(), &describe_motion(score))?;
        }
        Ok(())
    }

    fn write_mirror_model(&self, out: &mut impl Write) -> io::Result<()> {
        if !self.has_mirror_model {
            return Ok(());
        }
        writeln!(out, "\nA model of Mirror's rule, on the same snapshots:")?;
        for id in remote_ids(self.simulation) {
            let score = self.simulation.score(mirror_model_of(id));
            let text = if id == BOT1 { describe_bot(score) } else { describe_motion(score) };
            write_line(out, &id.to_string(), &text)?;
        }
        Ok(())
    }

    /// Writes nothing if there is no bot, or if the run was too short to score it.
    fn write_bot(&self, out: &mut impl Write) -> io::Result<()> {
        let score = self.simulation.score(ScoreTarget::entity(BOT1));
        if score.wobble_pct.is_none() {
            return Ok(());
        }
        write_line(out, "bot1", &describe_bot(score))
    }

    /// The mean input lag of the mode that the run ended in.
    fn input_lag_ms(&self) -> Option<f64> {
        let mode = self.simulation.settings().mode;
        self.simulation.meters.input_lag[mode].ms.whole_run.mean()
    }

    pub fn to_json(&self) -> Value {
        let simulation = self.simulation;
        let link = &simulation.meters.link;
        let shots = simulation.meters.shots;
        let mut report = json!({
            "settings": self.describe_settings(),
            "frames": simulation.frames_run,
            "joins": link.joins,
            "received": link.received,
            "lost": link.lost(),
            "sync_delay_ms": rounded(link.sync_delay_ms.whole_run.mean()),
            "round_trip_ms": rounded(link.round_trip_ms.whole_run.mean()),
            "delay_ms": rounded(simulation.score(ScoreTarget::OWN_SQUARE).delay_ms),
            "input_lag_ms": rounded(self.input_lag_ms()),
            "input_lag_parts_ms": self.input_lag_parts_json(),
            "shots": shots.judged(),
            "hits": shots.count(Outcome::Hit),
            "shots_refused": shots.count(Outcome::TooSoon),
            "entities": self.entities_json(ScoreTarget::entity),
        });
        add_traffic(&mut report, simulation.traffic());
        if self.has_mirror_model {
            report["mirror_model"] = self.entities_json(mirror_model_of).into();
        }
        report
    }

    /// Empty if no key was pressed.
    fn input_lag_parts_json(&self) -> Map<String, Value> {
        let mode = self.simulation.settings().mode;
        let mut object = Map::new();
        if let Some(parts_ms) = self.simulation.meters.input_lag[mode].mean_parts_ms() {
            for (name, ms) in LAG_PARTS.iter().zip(parts_ms) {
                object.insert(name.to_string(), rounded(Some(ms)));
            }
        }
        object
    }

    fn entities_json(&self, target_of: fn(EntityId) -> ScoreTarget) -> Vec<Value> {
        let entity_json = |id: EntityId| {
            let mut object = score_json(self.simulation.score(target_of(id)));
            object["entity"] = id.to_string().into();
            object
        };
        remote_ids(self.simulation).into_iter().map(entity_json).collect()
    }
}

fn describe_motion(score: Score) -> String {
    let delay = figure(score.delay_ms, 1, "ms");
    let [path_error, judder] = motion_cells(score);
    format!("delay {delay}, path error {path_error}, judder {judder}")
}

fn describe_bot(score: Score) -> String {
    let delay = figure(score.delay_ms, 1, "ms");
    let wobble = figure(score.wobble_pct, 2, "%");
    let off_path = figure(score.off_path, 1, "");
    let stalled = figure(score.stalled_pct, 2, "%");
    format!("delay {delay}, wobble {wobble}, off path {off_path}, stalled {stalled}")
}

fn write_line(out: &mut impl Write, label: &str, text: &str) -> io::Result<()> {
    writeln!(out, "{label:<12}{text}")
}

fn format_position(position: Option<Vec2>) -> String {
    match position {
        Some(Vec2 { x, y }) => format!("({x:.1}, {y:.1})"),
        None => NO_FIGURE.to_owned(),
    }
}
