//! `lerplab` with no command: the demo, a server or a client, in real time.

use std::net::SocketAddr;
use std::path::PathBuf;

use anyhow::bail;

use super::address::{DEFAULT_ADDRESS, resolve};
use super::describe::{print_live_notes, print_note, print_notes};
use super::error::{UsageError, no_such_screen, usage};
use super::flags::{RunFlags, ViewFlags, count};
use crate::lab::scenario::Scenario;
use crate::lab::settings::{Change, Group, Limit, Screens};
use crate::live::{Demo, Interrupt, ServerLoop, run_client_window, run_window, serve_with_window};
use crate::net::link::NamedLink;
use crate::server::{ServerConfig, WorldConfig};
use crate::window::{LabKind, LabWindow, WindowOptions};

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Role {
    /// A window that joins the server on this machine, or runs one itself
    Demo,
    /// The server alone
    Server,
    /// A window that joins --server
    Client,
}

// A word with no dashes is a command, so here the scenario needs a flag.
#[derive(clap::Args)]
#[command(mut_arg("scenario", |file| file.long("scenario")))]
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
    args.check_flags_fit_role()?;
    let mut scenario = args.run.live_scenario(&args.view)?;
    let is_in_memory = !scenario.panes.is_empty() || !scenario.others.is_empty();
    if is_in_memory || scenario.settings.screen != Screens::All {
        scenario.check_screens().map_err(no_such_screen)?;
    }
    // On a perfect link the three squares all but coincide, and a first press would show nothing.
    let has_link = args.run.chooses_link() || scenario.panes_differ_in(Group::Link);
    if args.role == Role::Demo && !has_link {
        scenario.settings.apply(&Change::Link(NamedLink::Article));
    }
    args.run.check_output(&scenario, args.frames.as_deref(), &[])?;
    let address = args.server_address()?;

    if is_in_memory {
        return run_in_memory(&args, scenario);
    }
    print_live_notes(&scenario);
    match args.role {
        Role::Server => run_server(&args, scenario, address),
        Role::Demo | Role::Client => run_client(&args, scenario, address),
    }
}

fn run_in_memory(args: &Args, scenario: Scenario) -> anyhow::Result<()> {
    let has_network_flags = args.role != Role::Demo
        || args.bind.is_some()
        || args.server.is_some()
        || args.frames.is_some();
    if has_network_flags {
        bail!(usage!(
            "panes and scripted players have their world in memory, \
             so --role, --bind, --server and --frames do not go with --pane or --player"
        ));
    }
    print_notes(&scenario);
    run_window(args.window_options(), move || Ok(LabWindow::new(LabKind::FreePlay, scenario)))
}

fn run_server(args: &Args, scenario: Scenario, address: SocketAddr) -> anyhow::Result<()> {
    let config = args.server_config(&scenario);
    if args.window {
        let server = ServerLoop::bind(address, config)?;
        return serve_with_window(server, scenario.settings, args.window_options());
    }
    let interrupt = Interrupt::on_ctrl_c()?;
    ServerLoop::bind(address, config)?.serve(&interrupt, args.run.duration, |_, _| {});
    Ok(())
}

/// Opens a window on the server at `address`. The demo starts that server if nobody else has.
fn run_client(args: &Args, scenario: Scenario, address: SocketAddr) -> anyhow::Result<()> {
    let config = args.server_config(&scenario);
    let asks_for_world = config.bots > 0 || config.world != WorldConfig::default();
    let demo = if args.role == Role::Demo { Some(Demo::start(address, config)?) } else { None };

    let is_hosting = demo.as_ref().is_some_and(Demo::is_hosting);
    if asks_for_world && !is_hosting {
        print_note(&format!(
            "the server at {address} is another's, and keeps its own bots, motions and rules"
        ));
    }

    let server = demo.as_ref().map_or(address, Demo::server_address);
    run_client_window(scenario, server, demo, args.frames.clone(), args.window_options())
}

impl Args {
    /// Refuses a flag that would silently do nothing.
    fn check_flags_fit_role(&self) -> Result<(), UsageError> {
        let has_server_flags =
            self.bind.is_some() || self.max_clients.is_some() || self.run.has_server_flags();
        let has_client_flags =
            self.server.is_some() || self.frames.is_some() || self.run.has_client_flags();
        match self.role {
            Role::Client if has_server_flags => Err(usage!(
                "--bind, --bots, --max-clients and the flags of its world belong to the server, \
                 not to --role client"
            )),
            Role::Server if has_client_flags => Err(usage!(
                "the mode, sync rate, link, keys, --server and --frames belong to each client, \
                 not to --role server"
            )),
            _ => Ok(()),
        }
    }

    /// Where the server is to listen, or to be found.
    fn server_address(&self) -> anyhow::Result<SocketAddr> {
        match &self.bind {
            Some(bind) => resolve("--bind", bind),
            None => resolve("--server", self.server.as_deref().unwrap_or(DEFAULT_ADDRESS)),
        }
    }

    fn server_config(&self, scenario: &Scenario) -> ServerConfig {
        let mut config = scenario.server_config();
        if let Some(max_clients) = self.max_clients {
            config.max_clients = max_clients;
        }
        config
    }

    /// The title is for a world in memory. A client's or a server's window sets its own.
    fn window_options(&self) -> WindowOptions {
        self.run.window_options("lerplab (in memory)".to_owned(), self.fullscreen)
    }
}
