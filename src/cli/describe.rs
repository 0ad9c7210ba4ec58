//! A run in words: what it was, and what to know before trusting its figures.

use std::io::{self, Write};
use std::time::Duration;

use crate::client::Mode;
use crate::lab::scenario::Scenario;
use crate::lab::settings::{Group, Setting, Settings};
use crate::logs::printable;
use crate::measure::{Score, WARM_UP, round_to_decimals};
use crate::net::protocol::SendRule;
use crate::scene::{report_missing, report_unknown_figure};

/// Any further changes are only counted.
const MAX_CHANGES_DESCRIBED: usize = 4;

/// On stderr, so that it never disturbs output that a script reads.
pub fn print_note(note: &str) {
    let _ = writeln!(io::stderr(), "note: {}", printable(note));
}

pub fn print_each(notes: impl IntoIterator<Item = String>) {
    for note in notes {
        print_note(&note);
    }
}

/// For a world in memory, which nobody else can join.
pub fn print_notes(scenario: &Scenario) {
    print_live_notes(scenario);
    print_each(scenario.absent_watch_note());
}

/// Prints the scenario's own notes, and names any letters of its texts that no font has.
pub fn print_live_notes(scenario: &Scenario) {
    print_each(scenario.notes());

    let mut all_text = String::new();
    let mut captions = String::new();
    for (_, settings) in scenario.stages() {
        all_text.extend([settings.title, settings.title_ja, settings.name]);
        captions.extend([settings.caption, settings.caption_ja]);
    }
    all_text += &captions;
    let own_settings = scenario.panes.iter().chain(scenario.others.iter().map(|it| &it.settings));
    let names = own_settings.flatten().filter(|change| change.setting().is_name());
    all_text.extend(names.map(ToString::to_string));
    print_each(report_missing(&all_text));
    print_each(report_unknown_figure(&captions));
}

/// For a command that plays one world, if the scenario has several.
pub fn ignored_panes_note(scenario: &Scenario) -> Option<String> {
    if scenario.panes.is_empty() {
        return None;
    }
    Some(format!(
        "The scenario's {} panes are left out, so the figures are for the settings that they \
         share. To score one, give its settings as flags.",
        scenario.panes.len()
    ))
}

/// Why a bot or a motion lacks a figure, if it does. `has_joined` is whether the client ever did.
pub fn missing_score_note(name: &str, score: Score, has_joined: bool) -> Option<String> {
    let reason = if !has_joined {
        "the client never joined".to_owned()
    } else if score == Score::default() {
        "it was never drawn, or its file failed a check".to_owned()
    } else if score.path_error.is_none() {
        format!("the run is too short: the first {} s are not scored", WARM_UP.0)
    } else if score.judder_pct.is_none() {
        format!("it does not move after the first {} s", WARM_UP.0)
    } else {
        return None;
    };
    Some(format!("{name} lacks figures, since {reason}."))
}

/// Seconds to the microsecond, with none of the noise that binary fractions add.
pub fn format_seconds(time: Duration) -> String {
    round_to_decimals(time.as_secs_f64(), 6).to_string()
}

/// The scenario's sync rate, link and rules, and how they change, for the first line of a report.
pub fn describe(scenario: &Scenario) -> String {
    let stages = distinct_stages(scenario);
    let mut text = format!("{}, seed {}", stages[0].description, scenario.seed());

    for [previous, stage] in stages.array_windows().take(MAX_CHANGES_DESCRIBED) {
        text += &format!("; from {} s: ", format_seconds(stage.start));
        if stage.mode != previous.mode {
            text += &format!("{}, ", stage.mode);
        }
        text += &stage.description;
    }

    let changes = stages.len() - 1;
    if changes > MAX_CHANGES_DESCRIBED {
        text += &format!("; and {} more changes", changes - MAX_CHANGES_DESCRIBED);
    }
    printable(text)
}

struct DescribedStage {
    start: Duration,
    mode: Mode,
    description: String,
}

/// The first stage, and each that reads differently from the one before. A new caption does not.
fn distinct_stages(scenario: &Scenario) -> Vec<DescribedStage> {
    let mut stages = Vec::new();
    for (start, settings) in scenario.stages() {
        let description = describe_settings(scenario, &settings);
        stages.push(DescribedStage { start, mode: settings.mode, description });
    }
    stages.dedup_by(|a, b| a.mode == b.mode && a.description == b.description);
    stages
}

fn describe_settings(scenario: &Scenario, settings: &Settings) -> String {
    let rate = match settings.send {
        SendRule::Steady => format!("{} Hz", settings.sync_hz),
        SendRule::Surprise => {
            format!("on surprise at up to {} Hz (steadily on a bad link)", settings.sync_hz)
        }
    };
    let mut parts = vec![rate];
    parts.extend(scenario.trace.iter().map(|log| format!("trace {}", log.file_name())));
    for setting in Setting::all() {
        // The rate and the mode are told apart, and the link is given by its numbers.
        let is_told_elsewhere = matches!(
            setting,
            Setting::Preset | Setting::Link | Setting::Mode | Setting::SyncHz | Setting::Send
        );
        let is_changed = settings.get(setting) != Settings::default().get(setting);
        if is_changed && !is_told_elsewhere && setting.group() != Group::Picture {
            parts
                .push(format!("{setting} {}", settings.text_with_unit(setting)).replace('\n', " "));
        }
    }
    if scenario.trace.is_none() && settings.is_at_default(Setting::Link) {
        parts.push("a perfect link".to_owned());
    }
    parts.join(", ")
}
