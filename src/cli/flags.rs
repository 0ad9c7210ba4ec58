//! The flags that several commands share, and the scenario that they add up to.

use std::net::{SocketAddr, ToSocketAddrs};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::Context;

use super::UsageError;
use super::output::check_output;
use super::scenario_files::read_scenario;
use super::setting_flags::{LINK_HEADING, SettingFlags};
use crate::lab::scenario::{Scenario, Script, parse_panes};
use crate::lab::settings::{Change, Setting, ValueError, parse_choice};
use crate::lab::settings::{Group, Limit};
use crate::logs::quoted;
use crate::logs::{Folder, LatencyLog, TraceOptions, read_text_file};
use crate::net::link::{NamedLink, Replay};

pub const DEFAULT_ADDRESS: &str = "127.0.0.1:17777";
const OFFLINE_FPS: u32 = 60;

pub fn count(limit: Limit) -> impl Fn(&str) -> Result<u16, ValueError> + Clone {
    move |text| limit.parse(text).map(|count| count as u16)
}

pub fn seconds(limit: Limit) -> impl Fn(&str) -> Result<Duration, ValueError> + Clone {
    move |text| limit.parse(text).map(Duration::from_secs_f64)
}

/// What to run: the settings, the link and the keys.
#[derive(clap::Args, Default)]
#[command(next_help_heading = "Run", allow_negative_numbers = true)]
pub struct RunFlags {
    #[command(flatten)]
    settings: SettingFlags<false>,
    /// Keys to play, in seconds, as in none:2,right:1.5,down+left:0.5,shove,shoot,reset
    #[arg(long, value_name = "SCRIPT")]
    keys: Option<Script>,
    /// Squares that the server moves
    #[arg(long, value_name = "N", value_parser = count(Limit::BOTS))]
    pub bots: Option<u16>,
    /// End after this many seconds [offline default: the keys plus 1 s, or 60 s without keys]
    #[arg(long, value_name = "S", value_parser = seconds(Limit::DURATION))]
    pub duration: Option<Duration>,
    /// Frames a second [default: 60, or 50 for a GIF, or the display's rate in a live window]
    #[arg(long, value_name = "N", value_parser = count(Limit::FPS))]
    pub fps: Option<u16>,
    /// Start from a saved run; other flags override it
    #[arg(long, value_name = "FILE")]
    pub scenario: Option<PathBuf>,
    #[command(flatten)]
    pub link: LinkFlags,
}

#[derive(clap::Args, Default)]
#[command(next_help_heading = LINK_HEADING)]
pub struct LinkFlags {
    /// Replay the output of ping or its like, a table such as time_s,rtt_ms, or a column of milliseconds
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
    /// How the trace gives a packet its fate [default: by time, unless its rows are too far apart]
    #[arg(long, value_name = "time|samples", value_parser = parse_choice::<Replay>, requires = "trace")]
    replay: Option<Replay>,
    /// The round trip's column, where the trace is a table [default: by its name]
    #[arg(long, value_name = "NAME", requires = "trace")]
    column: Option<String>,
    /// The host to take, where the trace has several
    #[arg(long, value_name = "NAME", requires = "trace")]
    host: Option<String>,
    /// The seed of all randomness [default: 1]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

/// What the picture shows.
#[derive(clap::Args, Default)]
#[command(next_help_heading = "Picture")]
pub struct ViewFlags {
    #[command(flatten)]
    settings: SettingFlags<true>,
    /// One of two to six views on the same keys, as in --pane sync_hz=20 --pane "sync_hz=5,link=4g"
    #[arg(long, value_name = "SETTINGS")]
    pane: Vec<String>,
}

impl RunFlags {
    /// For commands that also take the scenario without its flag.
    pub fn take_positional(&mut self, scenario: Option<PathBuf>) {
        self.scenario = scenario.or(self.scenario.take());
    }

    pub fn offline_fps(&self) -> u32 {
        self.fps.map_or(OFFLINE_FPS, u32::from)
    }

    pub fn has_keys(&self) -> bool {
        self.keys.is_some()
    }

    pub fn gives(&self, setting: Setting) -> bool {
        self.settings.0.iter().any(|change| change.setting() == setting)
    }

    pub fn has(&self, group: Group) -> bool {
        self.settings.0.iter().any(|change| change.setting().spec().group == group)
    }

    fn replaces_link(&self) -> bool {
        self.link.trace.is_some() || self.gives(Setting::Link)
    }

    pub fn has_client_flags(&self) -> bool {
        let has_setting = self.has(Group::Run) || self.has(Group::Link);
        has_setting || self.keys.is_some() || self.scenario.is_some() || self.link.trace.is_some()
    }

    pub fn scenario(&self, view: &ViewFlags) -> anyhow::Result<Scenario> {
        let replaced = Vec::from_iter(
            [
                self.replaces_link().then_some("trace"),
                self.gives(Setting::Motion).then_some("motion"),
            ]
            .into_iter()
            .flatten(),
        );
        let saved =
            self.scenario.as_deref().map(|path| read_scenario(path, &replaced)).transpose()?;
        self.applied_to(saved.unwrap_or_default(), view)
    }

    pub fn applied_to(&self, mut scenario: Scenario, view: &ViewFlags) -> anyhow::Result<Scenario> {
        // Another link takes the place of the scenario's, instead of adding to it.
        if self.replaces_link() {
            scenario.override_setting(Change::Link(NamedLink::None));
            let LinkFlags { trace, replay, column, host, .. } = &self.link;
            let reading =
                TraceOptions { replay: *replay, column: column.clone(), host: host.clone() };
            let trace =
                trace.as_deref().map(|path| LatencyLog::read(&read_text_file(path)?, reading));
            scenario.trace = trace.transpose()?.map(Arc::new);
        }
        self.settings
            .0
            .iter()
            .chain(&view.settings.0)
            .for_each(|change| scenario.override_setting(change.clone()));
        if !view.pane.is_empty() {
            scenario.panes = parse_panes(view.pane.iter().map(String::as_str), &Folder::current())
                .map_err(|cause| UsageError(format!("--pane: {cause}")))?;
        }
        if let Some(keys) = &self.keys {
            (scenario.script, scenario.duration) = (keys.clone(), None);
        }
        scenario.duration = self.duration.or(scenario.duration);
        scenario.bots = self.bots.unwrap_or(scenario.bots);
        scenario.seed = self.link.seed.unwrap_or(scenario.seed);
        Ok(scenario)
    }

    pub fn check_output(
        &self,
        scenario: &Scenario,
        output: Option<&Path>,
        endings: &[&str],
    ) -> anyhow::Result<()> {
        Ok(check_output(output, endings, scenario.files().chain(self.scenario.as_deref()))?)
    }
}

/// Prefers IPv4, since that is where a server listens by default.
pub fn resolve(flag: &str, address: &str) -> anyhow::Result<SocketAddr> {
    if address
        .rsplit_once(':')
        .is_none_or(|(host, port)| host.is_empty() || port.parse::<u16>().is_err())
    {
        let cause = format!(
            "{flag} {} is not HOST:PORT with a port up to 65535, as in {DEFAULT_ADDRESS}",
            quoted(address)
        );
        return Err(UsageError(cause).into());
    }
    let cannot = || format!("cannot resolve {flag} {}", quoted(address));
    address
        .to_socket_addrs()
        .with_context(cannot)?
        .min_by_key(SocketAddr::is_ipv6)
        .with_context(cannot)
}
