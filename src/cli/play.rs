//! `lerplab play`: a saved run, replayed in a window.

use super::describe::print_notes;
use super::flags::{RunFlags, ViewFlags};
use crate::live::run_window;
use crate::logs::printable;
use crate::window::{LabKind, LabWindow};

/// Show a saved run in a window, with pause, frame step and slow motion
#[derive(clap::Args)]
#[command(after_help = "Example:\n  lerplab play lerplab-001.toml --mode adaptive --link 4g\n\n\
    Space pauses, comma and full stop step a frame, - and = change the speed, and H lists the keys.")]
#[command(mut_arg("scenario", |file| file.required(true)))]
pub struct Args {
    /// Fill the screen; F11 switches
    #[arg(long)]
    fullscreen: bool,
    #[command(flatten)]
    run: RunFlags,
    #[command(flatten)]
    view: ViewFlags,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let scenario = args.run.scenario(&args.view)?;
    print_notes(&scenario);

    let path = args.run.scenario.clone().unwrap_or_default();
    let title = format!("lerplab play {}", printable(path.display()));
    let kind = LabKind::Replay { fps: args.run.offline_fps() };
    let window = args.run.window_options(title, args.fullscreen);
    run_window(window, move || Ok(LabWindow::new(kind, scenario)))
}
