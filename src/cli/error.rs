//! Every way in which a command line can be wrong. Like a bad file, each makes the exit status 2.

use std::time::Duration;

use crate::logs::quoted;

#[derive(Debug, thiserror::Error)]
pub enum UsageError {
    // Several commands.
    #[error("{}", one_line(.0))]
    Clap(clap::Error),
    #[error("--pane: {0:#}")]
    BadPanes(anyhow::Error),
    #[error("--player: {0:#}")]
    BadPlayers(anyhow::Error),
    #[error("{0:#}; --player adds one")]
    NoSuchScreen(anyhow::Error),
    #[error("{flag} {} is not HOST:PORT with a port up to 65535, as in {example}", quoted(address))]
    BadAddress { flag: &'static str, address: String, example: &'static str },
    #[error("--columns and --time-unit are for a file that --motion names; a trace takes --column")]
    TableFlagsWithoutMotion,

    // The demo, the server and the client.
    #[error(
        "--bind, --bots, --max-clients and the flags of its world belong to the server, \
         not to --role client"
    )]
    ServerFlagsOnClient,
    #[error(
        "the mode, sync rate, link, keys, --server and --frames belong to each client, \
         not to --role server"
    )]
    ClientFlagsOnServer,
    #[error(
        "panes and scripted players have their world in memory, \
         so --role, --bind, --server and --frames do not go with --pane or --player"
    )]
    NetworkFlagsInMemory,

    // `tour`
    #[error("--lesson {lesson} is past the last, which is {last}")]
    NoSuchLesson { lesson: usize, last: usize },

    // `sim`
    #[error("--mirror needs steady snapshots, so run it without --send surprise")]
    MirrorOnSurprise,
    #[error("--mirror needs something to score: add --bots 1 or --motion car")]
    MirrorWithoutEntity,

    // `tune`
    #[error("--duration must be from {} to {} s for tune", min.as_secs(), max.as_secs())]
    BadTuneDuration { min: Duration, max: Duration },

    // `render`
    #[error(
        "a clip must start before it ends, and end by {:.2} s; \
         see --from and --to, or the scenario's `from` and `duration`",
        run_length.as_secs_f64()
    )]
    BadClipRange { run_length: Duration },
    #[error("--from, --to and --speed are for a clip; --at chooses a PNG's moment")]
    ClipFlagsOnPng,
    #[error("--at is past the run's end, at {:.2} s", run_length.as_secs_f64())]
    MomentPastEnd { run_length: Duration },
    #[error("--at is for a PNG; --from and --to trim a clip")]
    MomentOnClip,
    #[error(
        "--fps {fps} would stutter in a GIF, which counts in hundredths; \
         use 50, 25, 20 or 10, or write an MP4"
    )]
    BadGifFps { fps: u32 },
    #[error("--size must be even both ways for an MP4")]
    OddMp4Size,

    // `score`
    #[error("only one of the two files has a z column")]
    OnlyOneFileHasZ,
    #[error(
        "no entity has the same name in both files; the first drawn one is {}, and the first true one {}; rename them to match",
        quoted(.drawn),
        quoted(.truth)
    )]
    NoEntityInBothFiles { drawn: String, truth: String },
}

/// clap's cause and its tip on one line, without the usage text that follows them.
fn one_line(error: &clap::Error) -> String {
    let text = error.to_string();
    let mut lines = Vec::new();
    for line in text.lines().map(str::trim) {
        if line.starts_with("Usage:") || line.starts_with("For more") {
            break;
        }
        if !line.is_empty() {
            lines.push(line);
        }
    }
    let message = lines.join(" ");
    message.trim_start_matches("error: ").replace(" tip:", ";")
}
