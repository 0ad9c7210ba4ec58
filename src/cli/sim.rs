//! `lerplab sim`

use std::io::{self, Write};
use std::path::PathBuf;

use glam::Vec2;
use serde_json::{Map, Value, json};

use super::compare::{rounded, score_json};
use super::describe::{describe, print_notes};
use super::flags::{RunFlags, ViewFlags};
use super::table::{figure, path_cells};
use crate::export::FrameLog;
use crate::lab::Subject;
use crate::live::Interrupt;
use crate::live::LaminarTransport;
use crate::measure::{LAG_PARTS, Meters};
use crate::net::MemoryQueues;
use crate::net::protocol::Outcome;
use crate::world::{EntityId, Movement, TICK_HZ};

/// `sim` includes laminar, as a window does.
type Simulation = crate::lab::Simulation<LaminarTransport<MemoryQueues>>;

const ME: Subject = (None, None);
const BOT1: Subject = (Some(EntityId::bot(1)), None);

/// Run the server, a client and laminar in virtual time, and print a summary
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  lerplab sim --mode lerp --link wifi --bots 1 --keys none:1,right:1.5 --frames frames.csv"
)]
pub struct Args {
    /// A saved run, as with --scenario
    #[arg(value_name = "SCENARIO", conflicts_with = "scenario")]
    file: Option<PathBuf>,
    /// Write every entity's position in every frame, as CSV
    #[arg(long, value_name = "FILE")]
    frames: Option<PathBuf>,
    /// Print JSON, for scripts
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    run: RunFlags,
}

pub fn run(mut args: Args) -> anyhow::Result<()> {
    args.run.take_positional(args.file);
    let scenario = args.run.scenario(&ViewFlags::default())?;
    args.run.check_output(&scenario, args.frames.as_deref(), &[])?;
    let has_cars = scenario.ever(|settings| settings.movement == Movement::Car);
    let has_details = has_cars || !TICK_HZ.is_multiple_of(args.run.offline_fps().into());
    let mut log =
        args.frames.as_deref().map(|path| FrameLog::create(path, has_details)).transpose()?;
    print_notes(&scenario);

    let mut simulation = Simulation::over_transport(scenario, args.run.offline_fps());
    let motions =
        Vec::from_iter((1..=simulation.settings().motion.len() as u16).map(EntityId::motion));
    simulation.follow(motions.iter().map(|&id| (Some(id), None)).chain([ME, BOT1]));
    let interrupt = Interrupt::on_ctrl_c()?;
    while !interrupt.is_raised() && simulation.step_within_scenario() {
        if let Some(log) = &mut log {
            log.write(&simulation.client, |id| simulation.truth(id))?;
        }
    }
    log.as_mut().map(FrameLog::flush).transpose()?;
    interrupt.check()?;
    let out = &mut io::stdout().lock();
    Ok(if args.json {
        writeln!(out, "{:#}", summary_json(&simulation, &motions))
    } else {
        write_summary(out, &simulation, &motions)
    }?)
}

fn summary_json(simulation: &Simulation, motions: &[EntityId]) -> Value {
    let Meters { link, shots, input_lag, .. } = &simulation.meters;
    let lag = &input_lag[simulation.settings().mode];
    let parts = LAG_PARTS.iter().zip(lag.mean_parts_ms().into_iter().flatten());
    let entity = |&id: &EntityId| {
        let mut object = score_json(simulation.score((Some(id), None)));
        object["entity"] = id.to_string().into();
        object
    };
    let bot = (simulation.scenario.bots > 0).then_some(EntityId::bot(1));
    json!({
    "settings": format!("{}, {}", simulation.scenario.settings.mode, describe(&simulation.scenario)),
    "frames": simulation.frames_run,
    "joins": link.joins,
    "received": link.received,
    "lost": link.lost(),
    "sync_delay_ms": rounded(link.sync_delay_ms.whole_run.mean()),
    "round_trip_ms": rounded(link.round_trip_ms.whole_run.mean()),
    "delay_ms": rounded(simulation.score(ME).delay_ms),
    "input_lag_ms": rounded(lag.ms.whole_run.mean()),
    "input_lag_parts_ms": Map::from_iter(parts.map(|(name, ms)| (name.to_string(), rounded(Some(ms))))),
    "shots": shots.judged(),
    "hits": shots.count(Outcome::Hit),
    "shots_refused": shots.count(Outcome::TooSoon),
    "entities": Vec::from_iter(bot.iter().chain(motions).map(entity)),
    })
}

fn write_summary(
    out: &mut impl Write,
    simulation: &Simulation,
    motions: &[EntityId],
) -> io::Result<()> {
    let (scenario, mode) = (&simulation.scenario, simulation.settings().mode);
    let mut line = |name: &str, text: String| writeln!(out, "{name:<12}{text}");
    line("settings", format!("{}, {}", scenario.settings.mode, describe(scenario)))?;
    line(
        "ran",
        format!("{:.2} s, {} frames", scenario.length().as_secs_f64(), simulation.frames_run),
    )?;
    let Meters { link, shots, .. } = &simulation.meters;
    let session = simulation.client.session();
    match (session, link.joins) {
        (None, 0) => return line("connection", "not joined at the end of the run".to_owned()),
        (None, joins) => line(
            "connection",
            format!(
                "not joined at the end of the run; the figures cover its {joins} earlier stays"
            ),
        )?,
        (Some(_), 1) => {}
        (Some(_), joins) => {
            line("connection", format!("joined {joins} times; the figures cover them all"))?
        }
    }
    let (sync_delay, round_trip) = (link.sync_delay_ms.whole_run, link.round_trip_ms.whole_run);
    let [down, up] = link.mean_traffic(simulation.now().into());
    line("snapshots", format!("{} received, {} lost", link.received, link.lost()))?;
    line(
        "sync delay",
        format!(
            "mean {}, spread {}",
            figure(sync_delay.mean(), 1, "ms"),
            figure(sync_delay.spread(), 1, "ms")
        ),
    )?;
    line("round trip", figure(round_trip.mean(), 1, "ms"))?;
    line("traffic", format!("{down:.0} B/s down, {up:.0} B/s up"))?;
    line("blue behind", figure(simulation.score(ME).delay_ms, 1, "ms"))?;
    line("input lag", figure(simulation.meters.input_lag[mode].ms.whole_run.mean(), 1, "ms"))?;

    let place = |place: Option<Vec2>| {
        place.map_or("-".to_owned(), |Vec2 { x, y }| format!("({x:.1}, {y:.1})"))
    };
    if shots.judged() > 0 {
        line(
            "shots",
            format!(
                "{} hits of {}, and {} refused as too soon",
                shots.count(Outcome::Hit),
                shots.judged(),
                shots.count(Outcome::TooSoon)
            ),
        )?;
    }
    let green = place(session.map(|session| session.own.green.position));
    let blue = place(session.map(|session| session.entities.me().blue.shown.position));
    line(
        "at the end",
        format!(
            "local {green}, server {}, client {blue}",
            place(
                session
                    .and_then(|session| simulation.truth(session.id))
                    .map(|red| red.body.position.units())
            )
        ),
    )?;
    for &id in motions {
        let score = simulation.score((Some(id), None));
        let (delay, [path_error, judder]) = (figure(score.delay_ms, 1, "ms"), path_cells(score));
        line(&id.to_string(), format!("delay {delay}, path error {path_error}, judder {judder}"))?;
    }
    let score = simulation.score(BOT1);
    if score.wobble_pct.is_none() {
        return Ok(());
    }
    let (delay, wobble) = (figure(score.delay_ms, 1, "ms"), figure(score.wobble_pct, 2, "%"));
    let (off_path, stalled) = (figure(score.off_path, 1, ""), figure(score.stalled_pct, 2, "%"));
    line("bot1", format!("delay {delay}, wobble {wobble}, off path {off_path}, stalled {stalled}"))
}
