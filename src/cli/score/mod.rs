//! `lerplab score`: how good any game's smoothing is, from a log of true and drawn positions.

mod report;

use std::io;
use std::path::{Path, PathBuf};

use super::UsageError;
use super::flags::PositionFlags;
use super::output::check_output;
use crate::logs::{
    FileError, LoggedEntity, PositionLog, PositionOptions, quoted, quoted_list, read_frame_log,
    read_text_file, read_true_and_drawn,
};
use crate::measure::{LogKind, LogScore, ScoreError, score_log};
use report::{write_json, write_plot, write_text};

/// How many of a log's entities a message lists.
const MAX_LISTED_ENTITIES: usize = 12;
const TWO_CLOCKS_NOTE: &str =
    "The two files may have different clocks: the delay includes any offset between them.";

/// Score any game's smoothing from a log of true and drawn positions
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  lerplab score frames.csv --plot score.png\n  lerplab score client.csv --truth server.csv\n  lerplab score client.csv --truth server.csv --columns time=t,x=px,y=py,entity=id --time-unit ms"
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
    #[command(flatten)]
    table: PositionFlags,
}

/// An entity with two tracks: its true positions, and then its drawn ones.
type TrueAndDrawn = LoggedEntity<2>;

pub struct ScoredEntity {
    name: String,
    log_score: LogScore,
}

#[derive(Debug, thiserror::Error)]
enum EntityError {
    #[error("no entity is named {}; it has {}", quoted(.wanted), quoted_list(.names))]
    NotFound { wanted: String, names: Vec<String> },
    #[error("{} {cause}.", quoted(.name))]
    CannotBeScored { name: String, cause: ScoreError },
    #[error("{} has no score, since {doubt}", quoted(.name))]
    Doubted { name: String, doubt: String },
}

impl EntityError {
    fn is_only_at_rest(&self) -> bool {
        matches!(self, Self::CannotBeScored { cause: ScoreError::NeverMoves, .. })
    }
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let inputs = args.truth.iter().chain([&args.log]);
    check_output(args.plot.as_deref(), &["png"], inputs)?;

    let options = args.table.options();
    let PositionLog { mut entities, mut notes, kind } = match &args.truth {
        None => read_frame_log(&read_text_file(&args.log)?, &options)?,
        Some(truth) => read_two_files(&args.log, truth, &options)?,
    };
    if let Some(wanted) = &args.entity {
        keep_named(&mut entities, wanted).map_err(|error| FileError::new(&args.log, error))?;
    }

    // An entity that cannot be scored gets a note. It is an error only if none can be.
    let mut scored = Vec::new();
    let mut skipped = Vec::new();
    for entity in entities {
        match score_entity(entity, kind, &args) {
            Ok(entity) => scored.push(entity),
            Err(error) => skipped.push(error),
        }
    }
    let Some(first) = scored.first() else {
        // One's own square often stands still, and another entity's cause says more.
        let index = skipped.iter().position(|error| !error.is_only_at_rest()).unwrap_or(0);
        return Err(FileError::new(&args.log, skipped.remove(index)).into());
    };

    if let Some(path) = &args.plot {
        write_plot(path, first)?;
    }

    if kind == LogKind::TwoFiles {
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
fn read_two_files(
    drawn_path: &Path,
    true_path: &Path,
    options: &PositionOptions,
) -> anyhow::Result<PositionLog<2>> {
    let drawn_file = read_text_file(drawn_path)?;
    let [true_log, drawn_log] =
        read_true_and_drawn(&read_text_file(true_path)?, &drawn_file, options)?;
    if drawn_log.entities[0].is_3d != true_log.entities[0].is_3d {
        return Err(UsageError::OnlyOneFileHasZ.into());
    }
    // A doubt would otherwise be blamed on the drawn file.
    let is_doubted = |entity: &LoggedEntity<1>| entity.doubt.is_some();
    if true_log.entities.iter().all(is_doubted)
        && !drawn_log.entities.iter().all(is_doubted)
        && let Some(doubt) = &true_log.entities[0].doubt
    {
        return Err(FileError::new(true_path, doubt.clone()).into());
    }

    let mut notes = Vec::new();
    for (path, log) in [(drawn_path, &drawn_log), (true_path, &true_log)] {
        notes.extend(log.notes.iter().map(|note| format!("{}: {note}", path.display())));
    }
    let first_drawn_name = drawn_log.entities[0].name.clone();
    let mut entities = Vec::new();
    for LoggedEntity { name, tracks: [drawn_track], is_3d, doubt } in drawn_log.entities {
        let Some(truth) = find_truth(&true_log.entities, &name) else {
            notes.push(format!("{} is not in the file of true places.", quoted(&name)));
            continue;
        };
        let tracks = [truth.tracks[0].clone(), drawn_track];
        entities.push(LoggedEntity { name, tracks, is_3d, doubt: doubt.or(truth.doubt.clone()) });
    }
    if entities.is_empty() {
        let truth = true_log.entities[0].name.clone();
        return Err(UsageError::NoEntityInBothFiles { drawn: first_drawn_name, truth }.into());
    }
    Ok(PositionLog { entities, notes, kind: LogKind::TwoFiles })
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

fn score_entity(
    entity: TrueAndDrawn,
    kind: LogKind,
    args: &Args,
) -> Result<ScoredEntity, EntityError> {
    let name = if entity.name.is_empty() { default_name(args) } else { entity.name };
    let [true_track, drawn_track] = &entity.tracks;
    if let Some(doubt) = entity.doubt {
        return Err(EntityError::Doubted { name, doubt: doubt.to_string() });
    }
    match score_log(true_track, drawn_track, kind) {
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
