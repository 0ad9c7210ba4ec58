//! A run in words: what it was, and what to know before trusting its figures.

use std::io::{self, Write};

use crate::lab::scenario::Scenario;
use crate::lab::settings::Settings;
use crate::scene::report_missing;
use crate::world::Movement;

/// On stderr, so that it never disturbs output that a script reads.
pub fn print_notes(scenario: &Scenario) {
    let texts = String::from_iter(
        scenario
            .stages()
            .flat_map(|(_, set)| [set.title, set.title_ja, set.caption, set.caption_ja]),
    );
    for note in scenario.notes().into_iter().chain(report_missing(&texts)) {
        let _ = writeln!(io::stderr(), "note: {note}");
    }
}

/// The scenario's sync rate, link and rules, and how they change, for the first line of a report.
pub fn describe(scenario: &Scenario) -> String {
    const MAX_NAMED: usize = 4;
    let mut stages = Vec::from_iter(
        scenario
            .stages()
            .map(|(at, settings)| (at, (settings.mode, describe_stage(scenario, &settings)))),
    );
    stages.dedup_by(|later, earlier| later.1 == earlier.1);
    let later = stages.windows(2).take(MAX_NAMED).map(|pair| {
        let (at, (mode, text)) = &pair[1];
        let mode = if *mode == pair[0].1.0 { String::new() } else { format!("{mode}, ") };
        format!("; from {} s: {mode}{text}", at.as_secs_f64())
    });
    let more = stages
        .len()
        .checked_sub(MAX_NAMED + 2)
        .map(|more| format!("; and {} more changes", more + 1));
    format!("{}, seed {}{}", stages[0].1.1, scenario.seed, String::from_iter(later.chain(more)))
}

fn describe_stage(scenario: &Scenario, settings: &Settings) -> String {
    let link = settings.conditions();
    let unless = |value: f64, default: f64, text: String| (value != default).then_some(text);
    let link = [
        scenario.trace.as_ref().map(|trace| format!("trace {}", trace.file_name())),
        unless(link.latency_ms, 0.0, format!("latency {} ms", link.latency_ms)),
        unless(link.jitter_ms, 0.0, format!("jitter {} ms", link.jitter_ms)),
        unless(link.loss_pct, 0.0, format!("loss {} %", link.loss_pct)),
        unless(link.burst, 1.0, format!("in runs of {}", link.burst)),
        unless(link.duplicate_pct, 0.0, format!("duplicates {} %", link.duplicate_pct)),
    ];
    let link = link.into_iter().flatten().reduce(|list, next| format!("{list}, {next}"));
    let motions = settings.motion.iter().map(|motion| format!(", motion {}", motion.name()));
    let rules = [
        (settings.movement == Movement::Car, ", cars"),
        (settings.collide, ", collisions"),
        (!settings.rewind, ", no rewind"),
        (!settings.reconcile, ", no reconciliation"),
    ];
    let rules = rules.into_iter().filter(|rule| rule.0).map(|rule| rule.1.to_owned());
    format!(
        "{} Hz, {}{}",
        settings.sync_hz,
        link.as_deref().unwrap_or("a perfect link"),
        String::from_iter(motions.chain(rules))
    )
}
