//! `lerplab tour`

use std::path::PathBuf;
use std::time::Duration;

use super::UsageError;
use super::describe::print_notes;
use super::flags::{RunFlags, ViewFlags, count, seconds};
use super::scenario_files::lessons;
use crate::lab::settings::Limit;
use crate::live::{LabContent, open_lab};
use crate::window::WindowOptions;
use crate::world::TICK_HZ;

/// Short lessons that play themselves, until you take the arrows
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  lerplab tour\n  lerplab tour --lang ja --theme light --lesson 5\n\n\
    Enter goes on, Backspace goes back, Space pauses, and - slows it."
)]
pub struct Args {
    /// Your own lessons: scenario files, which are played in the order of their names
    #[arg(value_name = "FOLDER")]
    folder: Option<PathBuf>,
    /// The one to start with
    #[arg(long, value_name = "N", default_value = "1", value_parser = count(Limit::whole(1.0, 1000.0)))]
    lesson: u16,
    /// Close after this many seconds
    #[arg(long, value_name = "S", value_parser = seconds(Limit::DURATION))]
    duration: Option<Duration>,
    /// Fill the screen; F11 switches
    #[arg(long)]
    fullscreen: bool,
    #[command(flatten)]
    view: ViewFlags,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let lessons = lessons(args.folder.as_deref())?
        .into_iter()
        .map(|(_, lesson)| RunFlags::default().applied_to(lesson, &args.view));
    let lessons = lessons.collect::<Result<Vec<_>, _>>()?;
    if usize::from(args.lesson) > lessons.len() {
        return Err(UsageError(format!(
            "--lesson {} is past the last, which is {}",
            args.lesson,
            lessons.len()
        ))
        .into());
    }
    lessons.iter().for_each(print_notes);
    let window = WindowOptions {
        title: "lerplab tour".to_owned(),
        slot: None,
        fps: None,
        duration: args.duration,
        is_fullscreen: args.fullscreen,
    };
    open_lab(LabContent::Tour(lessons, usize::from(args.lesson) - 1), TICK_HZ as u32, window)
}
