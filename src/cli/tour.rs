//! `lerplab tour`: the lessons, in a window.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::bail;

use super::describe::print_notes;
use super::error::usage;
use super::flags::{PlayerFlags, ViewFlags, count, seconds};
use super::scenario_files::read_lessons;
use crate::lab::settings::Limit;
use crate::live::run_window;
use crate::logs::FileError;
use crate::window::{MAX_START, Tour, WindowOptions};

/// Short lessons on each technique, with a slider or a switch to try it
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
    #[arg(long, value_name = "N", default_value = "1", value_parser = count(Limit::LESSON))]
    lesson: u16,
    /// Close after this many seconds
    #[arg(long, value_name = "S", value_parser = seconds(Limit::DURATION))]
    duration: Option<Duration>,
    /// Fill the screen; F11 switches
    #[arg(long)]
    fullscreen: bool,
    #[command(flatten)]
    players: PlayerFlags,
    #[command(flatten)]
    view: ViewFlags,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let mut scenarios = Vec::new();
    for (name, mut scenario) in read_lessons(args.folder.as_deref())? {
        args.view.apply_to(&mut scenario)?;
        args.players.apply_to(&mut scenario)?;
        scenario.check_screens().map_err(|cause| FileError::new(Path::new(&name), cause))?;
        if scenario.played_time().start > MAX_START {
            let cause = format!("a lesson's `from` is at most {} s", MAX_START.as_secs());
            return Err(FileError::new(Path::new(&name), cause).into());
        }
        scenarios.push(scenario);
    }

    let lesson = usize::from(args.lesson);
    if lesson > scenarios.len() {
        bail!(usage!("--lesson {lesson} is past the last, which is {}", scenarios.len()));
    }
    for scenario in &scenarios {
        print_notes(scenario);
    }

    let window = WindowOptions {
        title: "lerplab tour".to_owned(),
        duration: args.duration,
        is_fullscreen: args.fullscreen,
        ..WindowOptions::default()
    };
    let first_index = lesson - 1;
    run_window(window, move || Ok(Tour::new(scenarios, first_index)))
}
