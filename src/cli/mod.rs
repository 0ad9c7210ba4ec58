//! The command line: one module for each command, and the flags and output that they share.
//!
//! The `///` comments on the commands and their flags are the text of `--help`.

mod address;
mod compare;
mod describe;
mod error;
mod flags;
mod json;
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

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::logs::{FileError, printable};
use error::UsageError;

/// The exit status for a bad flag or a bad file.
const BAD_INPUT_STATUS: u8 = 2;

const EXAMPLES: &str = "\
Examples:
  lerplab                                      open the demo; run it twice for two windows
  lerplab tour                                 short lessons, each with a slider to try
  lerplab --pane sync_hz=20 --pane sync_hz=5   two settings side by side, on the same keys
  lerplab --mode predict --link 4g --lanes     every mode side by side on a mobile link
  lerplab --role server --bots 2               a server alone, with no display
  lerplab --role client --server HOST:17777    a window on that server

In a window, the arrows move, and More has every setting and key.";

/// Watch, measure and record interpolation and prediction for server-authoritative movement.
#[derive(Parser)]
#[command(version, after_help = EXAMPLES, args_conflicts_with_subcommands = true, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Option<CliCommand>,
    #[command(flatten)]
    role: role::Args,
}

#[derive(Subcommand)]
enum CliCommand {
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
    let Err(error) = parse_and_run() else { return ExitCode::SUCCESS };
    if is_closed_pipe(&error) {
        return ExitCode::SUCCESS;
    }
    let _ = writeln!(io::stderr(), "error: {}", printable(format_args!("{error:#}")));

    let is_bad_input = error.is::<UsageError>() || error.is::<FileError>();
    if is_bad_input { ExitCode::from(BAD_INPUT_STATUS) } else { ExitCode::FAILURE }
}

fn parse_and_run() -> anyhow::Result<()> {
    let cli = match Cli::try_parse() {
        Ok(cli) => cli,
        Err(error) if error.use_stderr() => return Err(UsageError(error::one_line(&error)).into()),
        // clap returns --help and --version as errors too.
        Err(help) => return Ok(help.print()?),
    };
    match cli.command {
        None => role::run(cli.role),
        Some(CliCommand::Tour(args)) => tour::run(args),
        Some(CliCommand::Sim(args)) => sim::run(args),
        Some(CliCommand::Compare(args)) => compare::run(args),
        Some(CliCommand::Play(args)) => play::run(args),
        Some(CliCommand::Render(args)) => render::run(args),
        Some(CliCommand::Tune(args)) => tune::run(args),
        Some(CliCommand::Score(args)) => score::run(args),
        Some(CliCommand::Load(args)) => load::run(args),
    }
}

/// Whether the reader of stdout has gone, as `head` does once it has enough. That is no failure.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let Some(io_error) = error.downcast_ref::<io::Error>() else { return false };
    // An error with context is about some other pipe, such as ffmpeg's.
    let has_context = error.chain().count() > 1;
    io_error.kind() == io::ErrorKind::BrokenPipe && !has_context
}
