//! `lerplab play`

use std::path::PathBuf;

use super::flags::{RunFlags, ViewFlags, print_notes};
use crate::live::replay;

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
    #[command(flatten)]
    run: RunFlags,
    #[command(flatten)]
    view: ViewFlags,
}

pub fn run(mut args: Args) -> anyhow::Result<()> {
    args.run.take_positional(args.file);
    let scenario = args.run.scenario(&args.view)?;
    print_notes(&scenario);
    let title = format!("lerplab play {}", args.run.scenario.clone().unwrap_or_default().display());
    replay(scenario, args.run.offline_fps(), title, args.run.duration)
}
