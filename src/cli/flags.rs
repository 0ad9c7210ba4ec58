//! The flags that several commands share, and the scenario that they add up to.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::bail;

use super::describe::print_each;
use super::error::{UsageError, no_such_screen, usage};
use super::output::check_output;
use super::scenario_files::read_scenario;
use super::setting_flags::{LINK_HEADING, PictureSettingFlags, RunSettingFlags, WORLD_HEADING};
use crate::lab::scenario::{ReadOptions, Scenario, Script, parse_panes};
use crate::lab::settings::{Change, Group, Limit, Setting, parse_choice};
use crate::logs::{
    ColumnNames, FileError, Files, Folder, LatencyLog, NO_FILES, PositionOptions, TimeUnit,
    TraceOptions, read_text_file,
};
use crate::net::link::{NamedLink, Replay};
use crate::window::WindowOptions;

const DEFAULT_OFFLINE_FPS: u32 = 60;

/// clap's parser for a number within `limit`.
pub fn number(limit: Limit) -> impl Fn(&str) -> anyhow::Result<f64> + Clone {
    move |text| limit.parse(text)
}

/// clap's parser for a whole number within `limit`.
pub fn count(limit: Limit) -> impl Fn(&str) -> anyhow::Result<u16> + Clone {
    move |text| limit.parse_count(text)
}

/// clap's parser for a number of seconds within `limit`.
pub fn seconds(limit: Limit) -> impl Fn(&str) -> anyhow::Result<Duration> + Clone {
    move |text| limit.parse_seconds(text)
}

/// What to run: the settings, the link and the keys.
#[derive(clap::Args, Default)]
#[command(next_help_heading = "Run", allow_negative_numbers = true)]
pub struct RunFlags {
    #[command(flatten)]
    settings: RunSettingFlags,
    /// Keys to play, in seconds, as in none:2,right:1.5,down+left:0.5,shove,shoot,reset
    #[arg(long, value_name = "SCRIPT")]
    keys: Option<Script>,
    /// Squares that the server moves
    #[arg(long, value_name = "N", value_parser = count(Limit::BOTS))]
    bots: Option<u16>,
    /// End after this many seconds [offline default: the keys plus 1 s, or 60 s without keys]
    #[arg(long, value_name = "S", value_parser = seconds(Limit::DURATION))]
    pub duration: Option<Duration>,
    /// Frames a second [default: 60, or 50 for a GIF, or the display's rate in a live window]
    #[arg(long, value_name = "N", value_parser = count(Limit::FPS))]
    pub fps: Option<u16>,
    /// A saved run to start from; the flags override it
    #[arg(value_name = "SCENARIO")]
    pub scenario: Option<PathBuf>,
    #[command(flatten)]
    players: PlayerFlags,
    #[command(flatten)]
    link: LinkFlags,
    #[command(flatten, next_help_heading = WORLD_HEADING)]
    motion_table: PositionFlags,
}

// Who else plays, and whose screen counts.
#[derive(clap::Args, Default)]
pub struct PlayerFlags {
    /// One more scripted player, up to three, as in --player "keys=none:1,left:2,latency=150,mode=predict". It also takes start=X,Y and name=NAME. What it does not set is the first player's, so give keys=none for one who stands still
    #[arg(long, value_name = "SETTINGS")]
    player: Vec<String>,
    #[arg(long, value_name = "N|all", help = Setting::Screen.spec().help.trim())]
    #[arg(value_parser = |text: &str| Setting::Screen.parse(text, &NO_FILES))]
    screen: Option<Change>,
}

impl PlayerFlags {
    pub fn apply_to(&self, scenario: &mut Scenario) -> Result<(), UsageError> {
        scenario.add_players(&self.player).map_err(|cause| usage!("--player: {cause:#}"))?;
        if let Some(screen) = &self.screen {
            scenario.override_setting(screen.clone());
        }
        Ok(())
    }
}

// How to read a table of positions, for `score` and `--motion`. A doc comment would be help text.
#[derive(clap::Args, Default)]
pub struct PositionFlags {
    /// Which column of a table of positions is which, by name or number, as in time=t,x=px,y=py,entity=id, or position=NAME for a vector [default: by their names]
    #[arg(long, value_name = "ROLE=NAME,...")]
    columns: Option<ColumnNames>,
    /// Its unit of time, or how many of that make a second [default: as its header says, or s]
    #[arg(long, value_name = "s|ms|us|ns|NUMBER")]
    time_unit: Option<TimeUnit>,
}

impl PositionFlags {
    pub fn options(&self) -> PositionOptions {
        PositionOptions { columns: self.columns.clone(), time_unit: self.time_unit }
    }
}

#[derive(clap::Args, Default)]
#[command(next_help_heading = LINK_HEADING)]
struct LinkFlags {
    /// Replay the output of ping or its like, a table such as time_s,rtt_ms, or a column of milliseconds
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
    /// How the trace decides each packet's delay or loss [default: by time, unless its rows are too far apart]
    #[arg(long, value_name = "time|samples", value_parser = parse_choice::<Replay>, requires = "trace")]
    replay: Option<Replay>,
    /// The name or the number of the round trip's column, where the trace is a table [default: by its name]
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
    settings: PictureSettingFlags,
    /// One of two to six views on the same keys, as in --pane sync_hz=20 --pane "sync_hz=5,link=4g". name=NAME names it
    #[arg(long, value_name = "SETTINGS")]
    pane: Vec<String>,
}

impl RunFlags {
    /// The frame rate of a run in virtual time, which has no display to follow.
    pub fn offline_fps(&self) -> u32 {
        self.fps.map_or(DEFAULT_OFFLINE_FPS, u32::from)
    }

    pub fn window_options(&self, title: String, is_fullscreen: bool) -> WindowOptions {
        WindowOptions { title, slot: None, fps: self.fps, duration: self.duration, is_fullscreen }
    }

    pub fn has_keys(&self) -> bool {
        self.keys.is_some()
    }

    pub fn has_setting(&self, setting: Setting) -> bool {
        self.settings.changes.iter().any(|change| change.setting() == setting)
    }

    fn has_setting_in(&self, group: Group) -> bool {
        self.settings.changes.iter().any(|change| change.setting().group() == group)
    }

    /// Whether any of these flags means something only to a server.
    pub fn has_server_flags(&self) -> bool {
        self.bots.is_some() || self.has_setting_in(Group::World)
    }

    /// Whether any of these flags means something only to a client.
    pub fn has_client_flags(&self) -> bool {
        let has_players = !self.players.player.is_empty() || self.players.screen.is_some();
        self.has_setting_in(Group::Run) || self.keys.is_some() || self.chooses_link() || has_players
    }

    /// Whether anything is said of the link, here or in a scenario.
    pub fn chooses_link(&self) -> bool {
        self.has_setting_in(Group::Link) || self.link.trace.is_some() || self.scenario.is_some()
    }

    /// A trace or a named link takes the place of the scenario's link, instead of adding to it.
    fn replaces_link(&self) -> bool {
        self.link.trace.is_some() || self.has_setting(Setting::Link)
    }

    /// The saved scenario, or else the default one, with the flags applied.
    pub fn scenario(&self, view: &ViewFlags) -> anyhow::Result<Scenario> {
        let scenario = self.live_scenario(view)?;
        scenario.check_screens().map_err(no_such_screen)?;
        Ok(scenario)
    }

    /// The same for a live window, whose second screen may be another window's.
    pub fn live_scenario(&self, view: &ViewFlags) -> anyhow::Result<Scenario> {
        let scenario = match &self.scenario {
            Some(path) => {
                let options = ReadOptions {
                    skips_trace: self.replaces_link(),
                    skips_motions: self.has_setting(Setting::Motion),
                    ..ReadOptions::default()
                };
                read_scenario(path, options, &self.motion_table.options())?
            }
            None => Scenario::default(),
        };
        let scenario = self.applied_to(scenario, view)?;

        let has_table_flags = self.motion_table.options() != PositionOptions::default();
        if has_table_flags && !scenario.has_recorded_motion() {
            bail!(usage!(
                "--columns and --time-unit are for a file that --motion names; \
                 a trace takes --column"
            ));
        }
        Ok(scenario)
    }

    pub fn applied_to(&self, mut scenario: Scenario, view: &ViewFlags) -> anyhow::Result<Scenario> {
        if self.replaces_link() {
            scenario.override_setting(Change::Link(NamedLink::None));
            scenario.trace = self.link.read_trace()?.map(Arc::new);
        }
        for change in &self.settings.changes {
            scenario.override_setting(change.clone());
        }
        print_each(scenario.overridden_in_vain_notes());
        scenario.position_options = self.motion_table.options().or(scenario.position_options);
        view.apply_to(&mut scenario)?;
        self.players.apply_to(&mut scenario)?;

        if let Some(keys) = &self.keys {
            scenario.script = keys.clone();
            // The saved duration and start were meant for the saved keys.
            scenario.duration = None;
            scenario.from = None;
        }
        scenario.duration = self.duration.or(scenario.duration);
        scenario.bots = self.bots.unwrap_or(scenario.bots);
        scenario.seed = self.link.seed.or(scenario.seed);
        Ok(scenario)
    }

    /// Refuses an output path that cannot be written, or that is one of this run's inputs.
    pub fn check_output(
        &self,
        scenario: &Scenario,
        output: Option<&Path>,
        endings: &[&str],
    ) -> Result<(), FileError> {
        let inputs = scenario.input_files().chain(self.scenario.as_deref());
        check_output(output, endings, inputs)
    }
}

impl LinkFlags {
    fn read_trace(&self) -> Result<Option<LatencyLog>, FileError> {
        let Some(path) = &self.trace else { return Ok(None) };
        let options = TraceOptions {
            replay: self.replay,
            column: self.column.clone(),
            host: self.host.clone(),
        };
        let log = LatencyLog::read(&read_text_file(path)?, options)?;
        Ok(Some(log))
    }
}

impl ViewFlags {
    pub fn apply_to(&self, scenario: &mut Scenario) -> Result<(), UsageError> {
        for change in &self.settings.changes {
            scenario.override_setting(change.clone());
        }
        if !self.pane.is_empty() {
            let files = Files { source: &Folder::current(), options: &scenario.position_options };
            scenario.panes =
                parse_panes(&self.pane, &files).map_err(|cause| usage!("--pane: {cause:#}"))?;
        }
        Ok(())
    }
}
