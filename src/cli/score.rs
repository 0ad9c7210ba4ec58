//! `lerplab score`: how good any game's smoothing is, from a log of true and drawn positions.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::UsageError;
use super::json::rounded;
use super::output::check_output;
use super::table::figure;
use crate::export::{DEFAULT_SIZE, write_png};
use crate::logs::{
    DRAWN_POSITION, FRAME_LOG, FileError, LoggedEntity, TRUE_POSITION, quoted, quoted_list,
    read_entities, read_text_file,
};
use crate::measure::{
    Incident, IncidentKind, LogScore, Score, ScoreError, VISIBLE_WOBBLE_PCT, format_significant,
    score_log,
};
use crate::scene::path_and_speed;

/// How many of a log's entities a message lists.
const MAX_LISTED_ENTITIES: usize = 12;
const TWO_CLOCKS_NOTE: &str =
    "The two files may have different clocks: the delay includes any offset between them.";

/// Score any game's smoothing from a log of true and drawn positions
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  lerplab score frames.csv --plot score.png\n  lerplab score client.csv --truth server.csv"
)]
pub struct Args {
    /// A table of time_s, server_x, server_y, client_x and client_y, with server_z and client_z if 3D
    #[arg(value_name = "LOG")]
    log: PathBuf,
    /// The true positions, if they are in a file of their own. Both files are then time_s, x, y and perhaps z
    #[arg(long, value_name = "LOG")]
    truth: Option<PathBuf>,
    /// Score only this one, by its name in the entity column
    #[arg(long, value_name = "NAME")]
    entity: Option<String>,
    /// Print JSON, for scripts
    #[arg(long)]
    json: bool,
    /// Draw the first entity's path and speed, true against drawn
    #[arg(long, value_name = "FILE.png")]
    plot: Option<PathBuf>,
}

/// An entity with two tracks: its true positions, and then its drawn ones.
type TrueAndDrawn = LoggedEntity<2>;

struct ScoredEntity {
    name: String,
    log_score: LogScore,
}

#[derive(Debug, thiserror::Error)]
enum EntityError {
    #[error("no entity is named {}; it has {}", quoted(.wanted), quoted_list(.names))]
    NotFound { wanted: String, names: Vec<String> },
    #[error("{} {cause}.", quoted(.name))]
    CannotBeScored { name: String, cause: ScoreError },
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let inputs = args.truth.iter().chain([&args.log]);
    check_output(args.plot.as_deref(), &["png"], inputs)?;

    let mut entities = match &args.truth {
        None => read_entities(&read_text_file(&args.log)?, FRAME_LOG)?,
        Some(truth) => read_two_files(&args.log, truth)?,
    };
    if let Some(wanted) = &args.entity {
        keep_named(&mut entities, wanted).map_err(|error| FileError::new(&args.log, error))?;
    }

    // An entity that cannot be scored gets a note. It is an error only if none can be.
    let mut scored = Vec::new();
    let mut skipped = Vec::new();
    for entity in entities {
        match score_entity(entity, &args) {
            Ok(entity) => scored.push(entity),
            Err(error) => skipped.push(error),
        }
    }
    let Some(first) = scored.first() else {
        return Err(FileError::new(&args.log, skipped.remove(0)).into());
    };

    if let Some(path) = &args.plot {
        write_plot(path, first)?;
    }

    let mut notes = Vec::new();
    if args.truth.is_some() {
        notes.push(TWO_CLOCKS_NOTE.to_owned());
    }
    notes.extend(skipped.iter().map(EntityError::to_string));

    let out = &mut io::stdout().lock();
    if args.json {
        write_json(out, &scored, &notes)?;
    } else {
        write_text(out, &scored, &notes)?;
    }
    Ok(())
}

/// Each drawn entity that has true positions in the other file. There is at least one.
fn read_two_files(drawn_path: &Path, truth_path: &Path) -> anyhow::Result<Vec<TrueAndDrawn>> {
    let drawn_entities = read_entities(&read_text_file(drawn_path)?, [DRAWN_POSITION])?;
    let true_entities = read_entities(&read_text_file(truth_path)?, [TRUE_POSITION])?;
    if drawn_entities[0].is_3d != true_entities[0].is_3d {
        return Err(UsageError::OnlyOneFileHasZ.into());
    }

    let mut entities = Vec::new();
    for LoggedEntity { name, tracks: [drawn_track], is_3d } in drawn_entities {
        if let Some(truth) = find_truth(&true_entities, &name) {
            let true_track = truth.tracks[0].clone();
            entities.push(LoggedEntity { name, tracks: [true_track, drawn_track], is_3d });
        }
    }
    if entities.is_empty() {
        return Err(UsageError::NoEntityInBothFiles.into());
    }
    Ok(entities)
}

/// Entities are matched by name, unless the truth has only one and either file has no names.
fn find_truth<'a>(true_entities: &'a [LoggedEntity<1>], name: &str) -> Option<&'a LoggedEntity<1>> {
    match true_entities {
        [only] if name.is_empty() || only.name.is_empty() => Some(only),
        _ => true_entities.iter().find(|truth| truth.name == name),
    }
}

/// Keeps the entities of that name, of which there must be one. One with no name answers to any.
fn keep_named(entities: &mut Vec<TrueAndDrawn>, wanted: &str) -> Result<(), EntityError> {
    let listed = entities.iter().take(MAX_LISTED_ENTITIES);
    let names = listed.map(|entity| entity.name.clone()).collect();

    entities.retain(|entity| entity.name.is_empty() || entity.name.eq_ignore_ascii_case(wanted));
    if entities.is_empty() {
        return Err(EntityError::NotFound { wanted: wanted.to_owned(), names });
    }
    Ok(())
}

fn score_entity(entity: TrueAndDrawn, args: &Args) -> Result<ScoredEntity, EntityError> {
    let name = if entity.name.is_empty() { default_name(args) } else { entity.name };
    let [true_track, drawn_track] = &entity.tracks;
    let has_one_clock = args.truth.is_none();
    match score_log(true_track, drawn_track, has_one_clock) {
        Ok(log_score) => Ok(ScoredEntity { name, log_score }),
        Err(cause) => Err(EntityError::CannotBeScored { name, cause }),
    }
}

/// What to call an entity that the log does not name.
fn default_name(args: &Args) -> String {
    match &args.entity {
        Some(name) => name.clone(),
        None => args.log.file_stem().unwrap_or_default().to_string_lossy().into_owned(),
    }
}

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

fn write_plot(path: &Path, entity: &ScoredEntity) -> anyhow::Result<()> {
    let ScoredEntity { name, log_score } = entity;
    let FormattedScore { delay, path_error, judder } = FormattedScore::new(&log_score.score);
    let title = format!("{name}: delay {delay}, path error {path_error}, judder {judder}");
    let chart = path_and_speed(DEFAULT_SIZE.as_vec2(), &title, log_score);
    write_png(path, DEFAULT_SIZE, &chart)?;
    Ok(())
}

fn write_text(out: &mut impl Write, entities: &[ScoredEntity], notes: &[String]) -> io::Result<()> {
    for ScoredEntity { name, log_score } in entities {
        let frame_count = log_score.frames.len();
        let seconds: f64 = log_score.frames.iter().map(|frame| frame.duration.0).sum();
        writeln!(out, "{name}: {frame_count} frames scored, over {seconds:.1} s")?;
        write_figures(out, &log_score.score)?;
        write_incidents(out, &log_score.incidents)?;
        for note in &log_score.notes {
            writeln!(out, "  Note: {note}")?;
        }
        writeln!(out)?;
    }
    for note in notes {
        writeln!(out, "Note: {note}")?;
    }
    Ok(())
}

fn write_figures(out: &mut impl Write, score: &Score) -> io::Result<()> {
    let FormattedScore { delay, path_error, judder } = FormattedScore::new(score);
    let before_or_after = if score.delay_ms < Some(0.0) { "before" } else { "after" };
    let verdict = if score.judder_pct < Some(VISIBLE_WOBBLE_PCT) {
        "That looks smooth."
    } else {
        "That can be seen; sharp turns between snapshots cause some in any game."
    };

    writeln!(
        out,
        "  delay       {delay:>10}   \
         It is drawn in each place this long {before_or_after} it was really there."
    )?;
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

fn write_json(out: &mut impl Write, entities: &[ScoredEntity], notes: &[String]) -> io::Result<()> {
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
