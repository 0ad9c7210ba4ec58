//! The commands that show `tune`'s advice in a window, and measure it again.

use std::path::Path;

use crate::cli::describe::format_seconds;
use crate::cli::flags::RunFlags;
use crate::lab::BufferTrial;
use crate::lab::scenario::{DEFAULT_SEED, Scenario};
use crate::lab::settings::{Group, Settings};
use crate::logs::{flag_with_value, shell_word};
use crate::net::protocol::SendRule;

/// The command for a window, and the one for `sim`. Without a buffer to recommend, they run
/// `adaptive`.
pub fn commands(
    scenario: &Scenario,
    given: &RunFlags,
    recommended: Option<BufferTrial>,
) -> [String; 2] {
    let settings = &scenario.settings;
    // Flags cannot give a link that changes during the run, so that takes the scenario's file.
    let link_changes = scenario.at_any_time(|later| later.conditions() != settings.conditions());
    let link_file = if link_changes { given.scenario.as_deref() } else { None };

    let mut flags = vec![match recommended {
        Some(trial) => format!("--mode buffered --buffer-ms {}", trial.buffer_ms),
        None => "--mode adaptive".to_owned(),
    }];
    flags.push(format!("--sync-hz {}", settings.sync_hz));
    if settings.send != SendRule::default() {
        flags.push(format!("--send {}", settings.send));
    }
    flags.extend(link_flags(scenario, link_file.is_some()));
    flags.extend(motion_flags(scenario));
    if scenario.seed() != DEFAULT_SEED {
        flags.push(format!("--seed {}", scenario.seed()));
    }
    flags.extend(given.fps.map(|fps| format!("--fps {fps}")));
    flags.push(format!("--bots {}", scenario.bots.max(1)));

    let flags = flags.join(" ");
    let check_flags = format!("{flags} --duration {}", format_seconds(scenario.length()));
    match link_file {
        Some(path) => [
            format!("lerplab {} {flags}", flag_with_value("scenario", path)),
            format!("lerplab sim {} {check_flags}", argument(path)),
        ],
        None => [format!("lerplab {flags}"), format!("lerplab sim {check_flags}")],
    }
}

/// From `.`, a path cannot start with a hyphen.
fn argument(path: &Path) -> String {
    shell_word(Path::new(".").join(path).as_os_str())
}

fn link_flags(scenario: &Scenario, is_beside_file: bool) -> Vec<String> {
    // Beside a file, only the user's own flags. Others would hold throughout, and undo its changes.
    let changes = if is_beside_file {
        scenario.overrides.clone()
    } else {
        scenario.settings.changes_from(&Settings::default())
    };
    let mut flags = Vec::new();
    for change in changes {
        if change.setting().group() == Group::Link {
            flags.push(format!("--{} {change}", change.setting().name()));
        }
    }
    if !is_beside_file && let Some(log) = &scenario.trace {
        flags.push(flag_with_value("trace", &log.path));
        flags.extend(log.options.replay.map(|replay| format!("--replay {replay}")));
        flags.extend(log.options.column.as_ref().map(|name| flag_with_value("column", name)));
        flags.extend(log.options.host.as_ref().map(|name| flag_with_value("host", name)));
    }
    flags
}

fn motion_flags(scenario: &Scenario) -> Vec<String> {
    let mut flags = Vec::new();
    for motion in &scenario.settings.motion {
        flags.push(flag_with_value("motion", motion.name()));
    }
    if let Some(columns) = &scenario.position_options.columns {
        flags.push(flag_with_value("columns", columns.to_string()));
    }
    flags.extend(scenario.position_options.time_unit.map(|unit| format!("--time-unit {unit}")));
    flags
}
