//! `score`'s report, as text, as JSON and as a picture. The fields' names are the JSON's keys.

use std::io::{self, Write};
use std::path::Path;

use serde::Serialize;

use crate::export::{DEFAULT_SIZE, write_png};
use crate::logs::printable;
use crate::measure::{
    Incident, IncidentKind, LogScore, VISIBLE_WOBBLE_PCT, format_significant, round_to_decimals,
};
use crate::scene::path_and_speed;

#[derive(Serialize)]
pub struct Report {
    pub entities: Vec<EntityReport>,
    pub notes: Vec<String>,
}

#[derive(Serialize)]
pub struct EntityReport {
    entity: String,
    delay_ms: f64,
    path_error: f64,
    judder_pct: f64,
    off_path: f64,
    off_path_time_s: f64,
    worst_moments: Vec<Moment>,
    notes: Vec<String>,
    #[serde(skip)]
    log_score: LogScore,
}

#[derive(Serialize)]
struct Moment {
    kind: IncidentKind,
    time_s: f64,
    length_ms: f64,
    size: f64,
}

/// To more decimals than any time or share here means. A distance may be in any unit, and is not
/// rounded.
fn rounded(value: f64) -> f64 {
    round_to_decimals(value, 3)
}

impl Report {
    pub fn write_text(&self, out: &mut impl Write) -> io::Result<()> {
        for entity in &self.entities {
            entity.write_figures(out)?;
            entity.write_moments(out)?;
            for note in &entity.notes {
                writeln!(out, "  Note: {note}")?;
            }
            writeln!(out)?;
        }
        for note in &self.notes {
            writeln!(out, "Note: {}", printable(note))?;
        }
        Ok(())
    }
}

impl EntityReport {
    pub fn new(entity: String, log_score: LogScore) -> Self {
        let to_moment = |incident: &Incident| Moment {
            kind: incident.kind,
            time_s: rounded(incident.time.0),
            length_ms: rounded(incident.duration.as_millis()),
            size: incident.size,
        };
        // A log that lacks any of these figures gets no `LogScore`.
        let score = log_score.score;
        Self {
            entity,
            delay_ms: rounded(score.delay_ms.unwrap_or_default()),
            path_error: score.path_error.unwrap_or_default(),
            judder_pct: rounded(score.judder_pct.unwrap_or_default()),
            off_path: log_score.off_path,
            off_path_time_s: rounded(log_score.off_path_time.0),
            worst_moments: log_score.incidents.iter().map(to_moment).collect(),
            notes: log_score.notes.clone(),
            log_score,
        }
    }

    pub fn write_plot(&self, path: &Path) -> anyhow::Result<()> {
        let Self { delay_ms, judder_pct, .. } = self;
        let title = format!(
            "{}: delay {delay_ms:.1} ms, path error {}, judder {judder_pct:.1} %",
            printable(&self.entity),
            format_significant(self.path_error)
        );
        let chart = path_and_speed(DEFAULT_SIZE.as_vec2(), &title, &self.log_score);
        write_png(path, DEFAULT_SIZE, &chart)?;
        Ok(())
    }

    fn write_figures(&self, out: &mut impl Write) -> io::Result<()> {
        let Self { delay_ms, judder_pct, off_path_time_s, .. } = *self;
        let path_error = format_significant(self.path_error);
        let off_path = format_significant(self.off_path);
        let meaning = if self.log_score.has_clock_offset {
            "This is mostly the offset between the two files' clocks."
        } else if delay_ms < 0.0 {
            "It is drawn in each place this long before it was really there."
        } else {
            "It is drawn in each place this long after it was really there."
        };
        let verdict = if judder_pct >= VISIBLE_WOBBLE_PCT {
            "That can be seen; sharp turns between snapshots cause some in any game."
        } else if self.worst_moments.is_empty() {
            "That looks smooth."
        } else {
            "That looks smooth, apart from the moments below."
        };

        let name = printable(&self.entity);
        let frames = &self.log_score.frames;
        let seconds = self.log_score.scored_time.0;
        writeln!(out, "{name}: {} frames scored, over {seconds:.1} s", frames.len())?;
        writeln!(out, "  delay       {delay_ms:>7.1} ms   {meaning}")?;
        writeln!(
            out,
            "  path error  {path_error:>10}   \
             Apart from that delay, it is typically this far from the truth, in the log's unit."
        )?;
        writeln!(
            out,
            "  off path    {off_path:>10}   \
             It is never farther than this from the true path. That is at {off_path_time_s:.2} s."
        )?;
        writeln!(
            out,
            "  judder      {judder_pct:>8.1} %   \
             A frame's step is typically off by this share of a true step. {verdict}"
        )
    }

    fn write_moments(&self, out: &mut impl Write) -> io::Result<()> {
        if self.worst_moments.is_empty() {
            return writeln!(out, "  It never stalls, jumps or steps backward.");
        }
        writeln!(out, "  The worst moments:")?;
        for Moment { kind, time_s, length_ms, size } in &self.worst_moments {
            let size = format_significant(*size);
            writeln!(
                out,
                "    {time_s:>9.2} s   {kind:<8} for {length_ms:>3.0} ms, off by {size}"
            )?;
        }
        Ok(())
    }
}
