//! `lerplab play`: a saved run, replayed in a window.

use std::path::PathBuf;

use super::describe::print_notes;
use super::flags::{RunFlags, ViewFlags};
use crate::live::open_lab;
use crate::logs::printable;
use crate::window::{LabContent, WindowOptions};

/// Show a saved run in a window, with pause, frame step and slow motion
#[derive(clap::Args)]
#[command(after_help = "Example:\n  lerplab play lerplab-001.toml --mode adaptive --link 4g\n\n\
    Space pauses, comma and full stop step a frame, - and = change the speed, and H lists the keys.")]
pub struct Args {
    /// The saved run
    #[arg(
        value_name = "SCENARIO",
        conflicts_with = "scenario",
        required_unless_present = "scenario"
    )]
    file: Option<PathBuf>,
    /// Fill the screen; F11 switches
    #[arg(long)]
    fullscreen: bool,
    #[command(flatten)]
    run: RunFlags,
    #[command(flatten)]
    view: ViewFlags,
}

pub fn run(mut args: Args) -> anyhow::Result<()> {
    args.run.accept_scenario_argument(args.file);
    let scenario = args.run.scenario(&args.view)?;
    print_notes(&scenario);

    let path = args.run.scenario.clone().unwrap_or_default();
    let window = WindowOptions {
        title: format!("lerplab play {}", printable(path.display())),
        slot: None,
        fps: args.run.fps,
        duration: args.run.duration,
        is_fullscreen: args.fullscreen,
    };
    open_lab(LabContent::Replay(scenario), args.run.offline_fps(), window)
}
