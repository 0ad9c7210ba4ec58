//! `lerplab score`: how good any game's smoothing is, from a log of true and drawn positions.

mod report;

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::bail;

use super::error::usage;
use super::flags::PositionFlags;
use super::output::check_output;
use crate::logs::{
    FileError, LoggedEntity, PositionLog, quoted, quoted_list, read_one_file, read_text_file,
    read_two_files,
};
use crate::measure::{LogKind, ScoreError, score_log};
use report::{EntityReport, Report};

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

/// An entity that has no score.
struct Skipped<'a> {
    /// The file that is to blame.
    path: &'a Path,
    reason: String,
    is_at_rest: bool,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let inputs = args.truth.iter().chain([&args.log]);
    check_output(args.plot.as_deref(), &["png"], inputs)?;

    let options = args.table.options();
    let file = read_text_file(&args.log)?;
    let mut true_entities = Vec::new();
    let mut log = match &args.truth {
        None => read_one_file(&file, &options)?,
        Some(path) => {
            let [true_log, mut log] = read_two_files(&read_text_file(path)?, &file, &options)?;
            log.notes
                .extend(true_log.notes.iter().map(|note| format!("{}: {note}", path.display())));
            log.notes.push(TWO_CLOCKS_NOTE.to_owned());
            log.kind = LogKind::TwoFiles;
            true_entities = true_log.entities;
            log
        }
    };
    if let Some(wanted) = &args.entity {
        keep_named(&mut log.entities, wanted).map_err(|error| FileError::new(&args.log, error))?;
    }

    // An entity that cannot be scored gets a note. It is an error only if none can be.
    let mut entities = Vec::new();
    let mut skipped = Vec::new();
    for entity in &log.entities {
        let truth =
            if args.truth.is_some() { find_truth(&true_entities, entity) } else { Some(entity) };
        let Some(truth) = truth else {
            log.notes.push(format!("{} has no true positions.", quoted(&entity.name)));
            continue;
        };
        if truth.axes != entity.axes {
            bail!(usage!("only one of the two files has a z column"));
        }
        match score_entity(truth, entity, &log, &args) {
            Ok(entity) => entities.push(entity),
            Err(entity) => skipped.push(entity),
        }
    }
    let Some(first) = entities.first() else {
        // One's own square often stands still, and another entity's reason says more.
        let Some(entity) = skipped.iter().min_by_key(|entity| entity.is_at_rest) else {
            let [drawn, truth] = [&log.entities, &true_entities].map(|all| all[0].name.clone());
            bail!(usage!(
                "no entity has the same name in both files; the first drawn one is {}, \
                 and the first true one {}; rename them to match",
                quoted(&drawn),
                quoted(&truth)
            ));
        };
        return Err(FileError::new(entity.path, entity.reason.as_str()).into());
    };
    if let Some(path) = &args.plot {
        first.write_plot(path)?;
    }

    log.notes.extend(skipped.into_iter().map(|entity| entity.reason));
    let report = Report { entities, notes: log.notes };
    let out = &mut io::stdout().lock();
    if args.json {
        writeln!(out, "{}", serde_json::to_string_pretty(&report)?)?;
    } else {
        report.write_text(out)?;
    }
    Ok(())
}

/// Entities are matched by name, unless the truth has only one and either file has no names.
fn find_truth<'a>(truths: &'a [LoggedEntity], drawn: &LoggedEntity) -> Option<&'a LoggedEntity> {
    match truths {
        [only] if drawn.name.is_empty() || only.name.is_empty() => Some(only),
        _ => truths.iter().find(|truth| truth.name == drawn.name),
    }
}

/// Keeps the entities of that name, of which there must be one. One with no name answers to any.
fn keep_named(entities: &mut Vec<LoggedEntity>, wanted: &str) -> Result<(), String> {
    let names: Vec<String> = entities.iter().map(|entity| entity.name.clone()).collect();
    entities.retain(|entity| entity.name.is_empty() || entity.name.eq_ignore_ascii_case(wanted));
    if entities.is_empty() {
        return Err(format!(
            "no entity is named {}; it has {}",
            quoted(wanted),
            quoted_list(&names)
        ));
    }
    Ok(())
}

fn score_entity<'a>(
    truth: &LoggedEntity,
    entity: &LoggedEntity,
    log: &PositionLog,
    args: &'a Args,
) -> Result<EntityReport, Skipped<'a>> {
    let name = match &args.entity {
        _ if !entity.name.is_empty() => entity.name.clone(),
        Some(name) => name.clone(),
        None => args.log.file_stem().unwrap_or_default().to_string_lossy().into_owned(),
    };
    let true_path = args.truth.as_ref().unwrap_or(&args.log);
    for (path, flaw) in [(&args.log, &entity.flaw), (true_path, &truth.flaw)] {
        if let Some(flaw) = flaw {
            let reason = format!("{} has no score, since {flaw}", quoted(&name));
            return Err(Skipped { path, reason, is_at_rest: false });
        }
    }

    let drawn = &entity.tracks[if args.truth.is_some() { 0 } else { 1 }];
    match score_log(&truth.tracks[0], drawn, &log.row_seconds, log.kind) {
        Ok(log_score) => Ok(EntityReport::new(name, log_score)),
        Err(cause) => Err(Skipped {
            path: if cause == ScoreError::TruthNeverMoves { true_path } else { &args.log },
            reason: format!("{} {cause}.", quoted(&name)),
            is_at_rest: cause == ScoreError::NeverMoves,
        }),
    }
}
