//! `lerplab` with no command: the demo, a server or a client.

use std::io::{self, Write};
use std::path::PathBuf;

use super::UsageError;
use super::describe::print_notes;
use super::flags::{DEFAULT_ADDRESS, RunFlags, ViewFlags, count, resolve};
use crate::lab::settings::{Group, Limit};
use crate::live::Interrupt;
use crate::live::{
    Demo, LabContent, LiveOptions, ServerLoop, open_lab, play_live, serve_with_window,
};
use crate::server::{ServerConfig, WorldConfig};
use crate::window::WindowOptions;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Role {
    /// A window that joins the server on this machine, or runs one itself
    Demo,
    /// The server alone
    Server,
    /// A window that joins --server
    Client,
}

#[derive(clap::Args)]
pub struct Args {
    #[arg(long, default_value = "demo")]
    role: Role,
    /// Where the server listens. Anyone who can reach it can join [default: 127.0.0.1:17777]
    #[arg(long, value_name = "ADDR")]
    bind: Option<String>,
    /// The server to join [default: 127.0.0.1:17777]
    #[arg(long, value_name = "HOST:PORT", conflicts_with = "bind")]
    server: Option<String>,
    /// How many clients the server admits, up to 256 [default: 64]
    #[arg(long, value_name = "N", value_parser = count(Limit::CLIENTS))]
    max_clients: Option<u16>,
    /// Show the server's own view
    #[arg(long)]
    window: bool,
    /// Fill the screen; F11 switches
    #[arg(long)]
    fullscreen: bool,
    /// Write every entity's position in every frame, as CSV
    #[arg(long, value_name = "FILE")]
    frames: Option<PathBuf>,
    #[command(flatten)]
    run: RunFlags,
    #[command(flatten)]
    view: ViewFlags,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    check_flags_fit_role(&args)?;
    let scenario = args.run.scenario(&args.view)?;
    args.run.check_output(&scenario, args.frames.as_deref(), &[])?;
    let address = match (&args.bind, &args.server) {
        (Some(bind), _) => resolve("--bind", bind)?,
        (_, server) => resolve("--server", server.as_deref().unwrap_or(DEFAULT_ADDRESS))?,
    };
    let max_clients = args.max_clients.unwrap_or(ServerConfig::default().max_clients);
    let config = ServerConfig { max_clients, ..scenario.server() };
    let RunFlags { duration, fps, .. } = args.run;

    print_notes(&scenario);
    let window = WindowOptions {
        title: "lerplab panes".to_owned(),
        slot: None,
        fps,
        duration,
        is_fullscreen: args.fullscreen,
    };
    if !scenario.panes.is_empty() {
        if args.role != Role::Demo
            || args.bind.is_some()
            || args.server.is_some()
            || args.frames.is_some()
        {
            return Err(UsageError("each pane has a world of its own in memory, so --role, --bind, --server and --frames do not go with --pane".to_owned()).into());
        }
        return open_lab(LabContent::Panes(scenario), args.run.offline_fps(), window);
    } else if args.role == Role::Server && args.window {
        return serve_with_window(ServerLoop::bind(address, config)?, scenario.settings, window);
    } else if args.role == Role::Server {
        let interrupt = Interrupt::on_ctrl_c()?;
        ServerLoop::bind(address, config)?.serve(&interrupt, duration, |_, _| {});
        return Ok(());
    }

    let demo =
        (args.role == Role::Demo).then(|| Demo::start(address, config.clone())).transpose()?;
    if (config.bots > 0 || config.world != WorldConfig::default())
        && !demo.as_ref().is_some_and(Demo::is_hosting)
    {
        let _ = writeln!(
            io::stderr(),
            "note: the server at {address} is another's, and keeps its own bots, motions and rules"
        );
    }
    let server = demo.as_ref().map_or(address, Demo::server_address);
    play_live(LiveOptions { scenario, server, demo, frames: args.frames }, window)
}

/// A flag that would silently do nothing is refused.
fn check_flags_fit_role(args: &Args) -> anyhow::Result<()> {
    let has_server_flags = args.bind.is_some()
        || args.max_clients.is_some()
        || args.run.bots.is_some()
        || args.run.has(Group::World);
    let has_client_flags =
        args.server.is_some() || args.frames.is_some() || args.run.has_client_flags();
    let cause = match args.role {
        Role::Client if has_server_flags => {
            "--bind, --bots, --max-clients and the flags of its world belong to the server, not to --role client"
        }
        Role::Server if has_client_flags => {
            "the mode, sync rate, link, keys, --server and --frames belong to each client, not to --role server"
        }
        _ => return Ok(()),
    };
    Err(UsageError(cause.to_owned()).into())
}
