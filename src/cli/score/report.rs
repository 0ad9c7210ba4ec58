//! `score`'s report, as text, as JSON and as a picture.

use std::io::{self, Write};
use std::path::Path;

use serde_json::{Value, json};

use super::ScoredEntity;
use crate::cli::json::rounded;
use crate::cli::table::figure;
use crate::export::{DEFAULT_SIZE, write_png};
use crate::logs::printable;
use crate::measure::{
    Incident, IncidentKind, LogScore, Score, VISIBLE_WOBBLE_PCT, format_significant,
};
use crate::scene::path_and_speed;

/// A score's three figures, as text.
struct FormattedScore {
    delay: String,
    path_error: String,
    judder: String,
}

impl FormattedScore {
    fn new(score: &Score) -> Self {
        Self {
            delay: figure(score.delay_ms, 1, "ms"),
            path_error: format_significant(score.path_error.unwrap_or(0.0)),
            judder: figure(score.judder_pct, 1, "%"),
        }
    }
}

pub fn write_plot(path: &Path, entity: &ScoredEntity) -> anyhow::Result<()> {
    let ScoredEntity { name, log_score } = entity;
    let FormattedScore { delay, path_error, judder } = FormattedScore::new(&log_score.score);
    let name = printable(name);
    let title = format!("{name}: delay {delay}, path error {path_error}, judder {judder}");
    let chart = path_and_speed(DEFAULT_SIZE.as_vec2(), &title, log_score);
    write_png(path, DEFAULT_SIZE, &chart)?;
    Ok(())
}

pub fn write_text(
    out: &mut impl Write,
    entities: &[ScoredEntity],
    notes: &[String],
) -> io::Result<()> {
    for ScoredEntity { name, log_score } in entities {
        let frame_count = log_score.frames.len();
        let seconds: f64 = log_score.frames.iter().map(|frame| frame.duration.0).sum();
        writeln!(out, "{}: {frame_count} frames scored, over {seconds:.1} s", printable(name))?;
        write_figures(out, log_score)?;
        write_incidents(out, &log_score.incidents)?;
        for note in &log_score.notes {
            writeln!(out, "  Note: {note}")?;
        }
        writeln!(out)?;
    }
    for note in notes {
        writeln!(out, "Note: {}", printable(note))?;
    }
    Ok(())
}

fn write_figures(out: &mut impl Write, log_score: &LogScore) -> io::Result<()> {
    let score = &log_score.score;
    let FormattedScore { delay, path_error, judder } = FormattedScore::new(score);
    let meaning = if log_score.has_clock_offset {
        "This is mostly the offset between the two files' clocks."
    } else if score.delay_ms < Some(0.0) {
        "It is drawn in each place this long before it was really there."
    } else {
        "It is drawn in each place this long after it was really there."
    };
    let verdict = if score.judder_pct >= Some(VISIBLE_WOBBLE_PCT) {
        "That can be seen; sharp turns between snapshots cause some in any game."
    } else if log_score.incidents.is_empty() {
        "That looks smooth."
    } else {
        "That looks smooth, apart from the moments below."
    };

    writeln!(out, "  delay       {delay:>10}   {meaning}")?;
    writeln!(
        out,
        "  path error  {path_error:>10}   \
         Apart from that delay, it is typically this far from the truth, in the log's unit."
    )?;
    writeln!(
        out,
        "  judder      {judder:>10}   \
         A frame's step is typically off by this share of a true step. {verdict}"
    )
}

fn write_incidents(out: &mut impl Write, incidents: &[Incident]) -> io::Result<()> {
    if incidents.is_empty() {
        return writeln!(out, "  It never stalls, jumps or steps backward.");
    }
    writeln!(out, "  The worst moments:")?;
    for incident in incidents {
        let seconds = incident.time.0;
        let kind = incident_kind(incident);
        let length_ms = incident.duration.as_millis();
        let size = format_significant(incident.size);
        writeln!(out, "    {seconds:>9.2} s   {kind:<8} for {length_ms:>3.0} ms, off by {size}")?;
    }
    Ok(())
}

fn incident_kind(incident: &Incident) -> &'static str {
    match incident.kind {
        IncidentKind::Stall => "stall",
        IncidentKind::Jump => "jump",
        IncidentKind::Backward => "backward",
    }
}

pub fn write_json(
    out: &mut impl Write,
    entities: &[ScoredEntity],
    notes: &[String],
) -> io::Result<()> {
    let entities: Vec<Value> = entities.iter().map(entity_json).collect();
    writeln!(out, "{:#}", json!({ "entities": entities, "notes": notes }))
}

fn entity_json(entity: &ScoredEntity) -> Value {
    let LogScore { score, incidents, notes, .. } = &entity.log_score;
    let worst_moments: Vec<Value> = incidents.iter().map(incident_json).collect();
    json!({
        "entity": entity.name,
        "delay_ms": rounded(score.delay_ms),
        "path_error": score.path_error,
        "judder_pct": rounded(score.judder_pct),
        "worst_moments": worst_moments,
        "notes": notes,
    })
}

fn incident_json(incident: &Incident) -> Value {
    json!({
        "kind": incident_kind(incident),
        "time_s": rounded(Some(incident.time.0)),
        "length_ms": rounded(Some(incident.duration.as_millis())),
        "size": incident.size,
    })
}
