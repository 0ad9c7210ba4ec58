//! `lerplab sim`: one run in virtual time, with a summary and perhaps a log of every frame.

mod summary;

use std::io;
use std::path::PathBuf;

use super::describe::{ignored_panes_note, print_each, print_notes};
use super::error::{UsageError, usage};
use super::flags::{RunFlags, ViewFlags};
use super::json::write_json;
use crate::export::FrameLog;
use crate::lab::Simulation;
use crate::lab::scenario::Scenario;
use crate::live::Interrupt;
use summary::{LaminarSimulation, Summary};

/// Run the server, a client and laminar in virtual time, and print a summary
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  lerplab sim --mode lerp --link wifi --bots 1 --keys none:1,right:1.5 --frames frames.csv"
)]
pub struct Args {
    /// Write every entity's position in every frame, as CSV
    #[arg(long, value_name = "FILE")]
    frames: Option<PathBuf>,
    /// Print JSON, for scripts
    #[arg(long)]
    json: bool,
    /// Also score a model of Mirror's rule, on the same snapshots of the bot and the motions
    #[arg(long)]
    mirror: bool,
    #[command(flatten)]
    run: RunFlags,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let scenario = args.run.scenario(&ViewFlags::default())?;
    if args.mirror {
        check_mirror_model_applies(&scenario)?;
    }
    let fps = args.run.offline_fps();
    args.run.check_output(&scenario, args.frames.as_deref(), &[])?;
    let frame_log = args.frames.as_deref().map(FrameLog::create).transpose()?;
    print_notes(&scenario);

    let mut simulation = Simulation::over_transport(scenario, fps);
    summary::start_scoring(&mut simulation, args.mirror);
    play(&mut simulation, frame_log)?;

    let summary = Summary::of(&simulation, args.mirror);
    print_each(ignored_panes_note(&simulation.player().scenario));
    print_each(summary.motion_notes());
    let out = &mut io::stdout().lock();
    if args.json {
        write_json(out, &summary)?;
    } else {
        summary.write(out)?;
    }
    Ok(())
}

fn check_mirror_model_applies(scenario: &Scenario) -> Result<(), UsageError> {
    if scenario.sends_on_surprise() {
        return Err(usage!("--mirror needs steady snapshots, so run it without --send surprise"));
    }
    if scenario.bots == 0 && scenario.settings.motion.is_empty() {
        return Err(usage!("--mirror needs something to score: add --bots 1 or --motion car"));
    }
    Ok(())
}

/// Plays to the end. Ctrl-C is an error, but leaves the frames so far in the log.
fn play(simulation: &mut LaminarSimulation, mut frame_log: Option<FrameLog>) -> anyhow::Result<()> {
    let interrupt = Interrupt::on_ctrl_c()?;
    while !interrupt.is_raised() && !simulation.has_ended() {
        simulation.step();
        if let Some(log) = &mut frame_log {
            log.write(&simulation.player().client, |id| simulation.truth(id))?;
        }
    }
    if let Some(log) = &mut frame_log {
        log.flush()?;
    }
    interrupt.check()
}
