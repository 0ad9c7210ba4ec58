//! The command line: one file for each command, and the flags that they share.

mod compare;
mod describe;
mod flags;
mod load;
mod output;
mod play;
mod render;
mod role;
mod scenario_files;
mod score;
mod setting_flags;
mod sim;
mod table;
mod tour;
mod tune;
mod tune_report;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::logs::FileError;

/// A bad flag. Like a bad file, it makes the exit status 2.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct UsageError(String);

const EXAMPLES: &str = "\
Examples:
  lerplab                                      open the demo; run it twice for two windows
  lerplab tour                                 thirteen short lessons that play themselves
  lerplab --pane sync_hz=20 --pane sync_hz=5   two settings side by side, on the same keys
  lerplab --mode predict --link 4g --lanes     every mode side by side on a mobile link
  lerplab --role server --bots 2               a server alone, with no display
  lerplab --role client --server HOST:17777    a window on that server

In a window, H lists the keys.";

/// Watch, measure and record interpolation and prediction for server-authoritative movement.
#[derive(Parser)]
#[command(version, after_help = EXAMPLES, args_conflicts_with_subcommands = true, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    role: role::Args,
}

#[derive(Subcommand)]
enum Command {
    Tour(tour::Args),
    Sim(sim::Args),
    Compare(compare::Args),
    Play(play::Args),
    Render(render::Args),
    Tune(tune::Args),
    Score(score::Args),
    Load(load::Args),
}

/// Runs the `lerplab` command with this process's arguments.
///
/// The status is 0 when done, 2 for a bad flag or file, and 1 for any other failure.
pub fn main() -> ExitCode {
    let result = match Cli::try_parse() {
        Ok(cli) => run(cli),
        Err(error) if error.use_stderr() => Err(UsageError(one_line(&error)).into()),
        Err(help) => help.print().map_err(Into::into),
    };
    let Err(error) = result else { return ExitCode::SUCCESS };
    let is_closed_pipe = error
        .downcast_ref::<io::Error>()
        .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe);
    if is_closed_pipe && error.chain().count() == 1 {
        return ExitCode::SUCCESS;
    }
    let _ = writeln!(io::stderr(), "error: {error:#}");
    ExitCode::from(if error.is::<UsageError>() || error.is::<FileError>() { 2 } else { 1 })
}

fn run(cli: Cli) -> anyhow::Result<()> {
    match cli.command {
        None => role::run(cli.role),
        Some(Command::Tour(args)) => tour::run(args),
        Some(Command::Sim(args)) => sim::run(args),
        Some(Command::Compare(args)) => compare::run(args),
        Some(Command::Play(args)) => play::run(args),
        Some(Command::Render(args)) => render::run(args),
        Some(Command::Tune(args)) => tune::run(args),
        Some(Command::Score(args)) => score::run(args),
        Some(Command::Load(args)) => load::run(args),
    }
}

/// clap's cause and its tip, without the usage text that follows.
fn one_line(error: &clap::Error) -> String {
    let text = error.to_string();
    let lines = text
        .lines()
        .map(str::trim)
        .take_while(|line| !line.starts_with("Usage:") && !line.starts_with("For more"));
    Vec::from_iter(lines.filter(|line| !line.is_empty()))
        .join(" ")
        .trim_start_matches("error: ")
        .replace(" tip:", ";")
}
