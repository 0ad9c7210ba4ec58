//! `lerplab score`

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::UsageError;
use super::compare::rounded;
use super::output::check_output;
use super::table::figure;
use crate::export::{DEFAULT_SIZE, write_png};
use crate::logs::{
    DRAWN_PLACE, FRAME_LOG, FileError, Positions, TRUE_PLACE, quoted, read_positions,
};
use crate::measure::{Flaw, Incident, LogScore, VISIBLE_WOBBLE_PCT, score_log, significant};
use crate::scene::path_and_speed;

const TWO_CLOCKS: &str =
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

pub fn run(args: Args) -> anyhow::Result<()> {
    check_output(args.plot.as_deref(), &["png"], args.truth.iter().chain([&args.log]))?;
    let mut entities = match &args.truth {
        None => read_positions(&args.log, FRAME_LOG)?,
        Some(truth) => paired(&args.log, truth)?,
    };
    let names =
        Vec::from_iter(entities.iter().take(12).map(|entity| quoted(&entity.name))).join(", ");
    if let Some(wanted) = &args.entity {
        entities
            .retain(|entity| entity.name.is_empty() || entity.name.eq_ignore_ascii_case(wanted));
    }

    let (mut scores, mut skipped) = (Vec::new(), Vec::new());
    for Positions { name, visits: [truth, drawn], .. } in entities {
        let unnamed = || {
            args.entity
                .clone()
                .unwrap_or(args.log.file_stem().unwrap_or_default().to_string_lossy().into_owned())
        };
        let name = if name.is_empty() { unnamed() } else { name };
        match score_log(&truth, &drawn, args.truth.is_none()) {
            Ok(score) => scores.push((name, score)),
            Err(cause) => skipped.push(format!("{} {cause}.", quoted(&name))),
        }
    }
    let Some((name, first)) = scores.first() else {
        let missing = || {
            format!(
                "no entity is named {}; it has {names}",
                quoted(args.entity.as_deref().unwrap_or(""))
            )
        };
        return Err(
            FileError::new(&args.log, skipped.into_iter().next().unwrap_or_else(missing)).into()
        );
    };
    if let Some(path) = &args.plot {
        let [delay, path_error, judder] = figures(first);
        let title = format!("{name}: delay {delay}, path error {path_error}, judder {judder}");
        write_png(path, DEFAULT_SIZE, &path_and_speed(DEFAULT_SIZE.as_vec2(), &title, first))?;
    }

    let notes = Vec::from_iter(args.truth.iter().map(|_| TWO_CLOCKS.to_owned()).chain(skipped));
    let out = &mut io::stdout().lock();
    if args.json {
        let entities = Vec::from_iter(scores.iter().map(|(name, log)| entity_json(name, log)));
        return Ok(writeln!(out, "{:#}", json!({ "entities": entities, "notes": notes }))?);
    }
    scores.iter().try_for_each(|(name, log)| write_entity(out, name, log))?;
    Ok(notes.iter().try_for_each(|note| writeln!(out, "Note: {note}"))?)
}

/// Entities are matched by name, unless the truth has only one and either file has no names.
fn paired(drawn_path: &Path, truth_path: &Path) -> anyhow::Result<Vec<Positions<2>>> {
    let (drawn, truths) =
        (read_positions(drawn_path, [DRAWN_PLACE])?, read_positions(truth_path, [TRUE_PLACE])?);
    if drawn[0].is_3d != truths[0].is_3d {
        return Err(UsageError::OnlyOneFileHasZ.into());
    }
    let pair = |Positions { name, visits: [drawn], is_3d }| {
        let is_its_own = |truth: &&Positions<1>| {
            truth.name == name || truths.len() == 1 && (name.is_empty() || truth.name.is_empty())
        };
        let truth = truths.iter().find(is_its_own)?;
        Some(Positions { visits: [truth.visits[0].clone(), drawn], name, is_3d })
    };
    let pairs =
        Some(Vec::from_iter(drawn.into_iter().filter_map(pair))).filter(|pairs| !pairs.is_empty());
    pairs.ok_or_else(|| UsageError::NoEntityInBothFiles.into())
}

fn figures(LogScore { score, .. }: &LogScore) -> [String; 3] {
    [
        figure(score.delay_ms, 1, "ms"),
        significant(score.path_error.unwrap_or(0.0)),
        figure(score.judder_pct, 1, "%"),
    ]
}

fn flaw_name(flaw: Flaw) -> &'static str {
    match flaw {
        Flaw::Stall => "stall",
        Flaw::Jump => "jump",
        Flaw::Backward => "backward",
    }
}

fn write_entity(out: &mut impl Write, name: &str, log: &LogScore) -> io::Result<()> {
    let [delay, path_error, judder] = figures(log);
    let when = if log.score.delay_ms < Some(0.0) { "before" } else { "after" };
    let look = match log.score.judder_pct < Some(VISIBLE_WOBBLE_PCT) {
        true => "That looks smooth.",
        false => "That can be seen; sharp turns between snapshots cause some in any game.",
    };
    let seconds: f64 = log.steps.iter().map(|step| step.length.0).sum();
    writeln!(out, "{name}: {} frames scored, over {seconds:.1} s", log.steps.len())?;
    writeln!(
        out,
        "  delay       {delay:>10}   It is drawn in each place this long {when} it was really there."
    )?;
    writeln!(
        out,
        "  path error  {path_error:>10}   Apart from that delay, it is typically this far from the truth, in the log's unit."
    )?;
    writeln!(
        out,
        "  judder      {judder:>10}   A frame's step is typically off by this share of a true step. {look}"
    )?;
    writeln!(
        out,
        "  {}",
        if log.incidents.is_empty() {
            "It never stalls, jumps or steps backward."
        } else {
            "The worst moments:"
        }
    )?;
    for &Incident { flaw, time, length, size } in &log.incidents {
        writeln!(
            out,
            "    {:>9.2} s   {:<8} for {:>3.0} ms, off by {}",
            time.0,
            flaw_name(flaw),
            length.ms(),
            significant(size)
        )?;
    }
    log.notes.iter().try_for_each(|note| writeln!(out, "  Note: {note}"))?;
    writeln!(out)
}

fn entity_json(name: &str, log: &LogScore) -> Value {
    let incident = |&Incident { flaw, time, length, size }| json!({ "kind": flaw_name(flaw), "time_s": rounded(Some(time.0)), "length_ms": rounded(Some(length.ms())), "size": size });
    json!({
        "entity": name,
        "delay_ms": rounded(log.score.delay_ms),
        "path_error": log.score.path_error,
        "judder_pct": rounded(log.score.judder_pct),
        "worst_moments": Vec::from_iter(log.incidents.iter().map(incident)),
        "notes": log.notes,
    })
}
