//! `tune`'s findings, as text and as JSON.

use std::io::{self, Write};
use std::path::PathBuf;

use serde_json::{Value, json};

use super::compare::{rounded, score_json};
use super::describe::describe;
use super::table::{MOTION_LEGEND, PATH_HEADER, distance, figure, path_cells, write_table};
use crate::lab::scenario::Scenario;
use crate::lab::settings::{Group, Settings};
use crate::lab::{Advice, LONGEST_BUFFER_MS, RateAdvice};
use crate::measure::{Score, VISIBLE_WOBBLE_PCT};

pub struct Report {
    pub scenario: Scenario,
    pub advice: Advice,
    pub notes: Vec<String>,
    pub budget_pct: f64,
    /// If it was given, for the commands to repeat.
    pub fps: Option<u16>,
    /// The scenario, if its link changes.
    pub file: Option<PathBuf>,
}

/// Of the log's probes or, without a log, of the simulated snapshots.
struct LinkFigures {
    replies: u64,
    lost: u64,
    mean_ms: Option<f64>,
    /// The median, the 99th percentile and the worst.
    percentiles_ms: Option<[f64; 3]>,
}

impl Report {
    fn link(&self) -> LinkFigures {
        let Some(trace) = &self.scenario.trace else {
            let link = &self.advice.asked().link;
            return LinkFigures {
                replies: link.received,
                lost: link.lost(),
                mean_ms: link.round_trip_ms.whole_run.mean(),
                percentiles_ms: None,
            };
        };
        let mut trips: Vec<_> = trace.trace.round_trips_ms().collect();
        let (count, sum) = (trips.len(), trips.iter().sum::<f64>());
        let percentile = |share: f64| {
            *trips
                .select_nth_unstable_by(
                    ((count - 1) as f64 * share).round() as usize,
                    f64::total_cmp,
                )
                .1
        };
        let percentiles_ms = Some([0.5, 0.99, 1.0].map(percentile));
        LinkFigures {
            replies: count as u64,
            lost: trace.trace.lost() as u64,
            mean_ms: Some(sum / count as f64),
            percentiles_ms,
        }
    }

    /// The flags that give this link and the recommended setting, or else `adaptive`.
    fn flags(&self) -> String {
        let Scenario { settings, trace, seed, .. } = &self.scenario;
        let mut words = vec![match self.advice.asked().least {
            Some((ms, _)) => format!("--mode buffered --buffer-ms {ms}"),
            None => "--mode adaptive".to_owned(),
        }];
        words.push(format!("--sync-hz {}", settings.sync_hz));
        // Only the file can give a link that changes, and flags for its start would hold throughout.
        words.extend(
            self.file
                .iter()
                .map(|path| format!("--scenario {}", shell_word(&path.to_string_lossy()))),
        );
        let link = if self.file.is_some() {
            self.scenario.overrides.clone()
        } else {
            settings.changes_from(&Settings::default())
        };
        let link = link.into_iter().filter(|change| change.setting().spec().group == Group::Link);
        words.extend(link.map(|change| format!("--{} {}", change.setting().name(), change)));
        words.extend(
            settings.motion.iter().map(|motion| format!("--motion {}", shell_word(&motion.name()))),
        );
        if let Some(trace) = trace.as_ref().filter(|_| self.file.is_none()) {
            words.push(format!("--trace {}", shell_word(&trace.path.to_string_lossy())));
            words.extend(
                trace
                    .options
                    .entries()
                    .map(|(name, value)| format!("--{name} {}", shell_word(&value))),
            );
        }
        words.extend((*seed != Scenario::default().seed).then(|| format!("--seed {seed}")));
        words.extend(self.fps.map(|fps| format!("--fps {fps}")));
        format!("{} --bots {}", words.join(" "), self.scenario.bots.max(1))
    }

    fn commands(&self) -> [String; 2] {
        let (flags, seconds) = (self.flags(), self.scenario.length().as_secs_f64());
        [format!("lerplab {flags}"), format!("lerplab sim {flags} --duration {seconds}")]
    }

    pub fn json(&self) -> Value {
        let buffered = |entry: Option<(u32, Score)>| {
            let mut object = score_json(entry.unwrap_or_default().1);
            object["buffer_ms"] = json!(entry.map(|entry| entry.0));
            object
        };
        let rate = |rate: &RateAdvice| {
            json!({
                "sync_hz": rate.sync_hz,
                "bytes_per_second": rate.bytes_per_second().round(),
                "buffered": buffered(rate.least),
                "adaptive": score_json(rate.adaptive()),
            })
        };
        let (link, asked, [show, check]) = (self.link(), self.advice.asked(), self.commands());
        let mut recommended = buffered(asked.least);
        recommended["sync_hz"] = asked.sync_hz.into();
        json!({
            "trace": {
                "replies": link.replies,
                "lost": link.lost,
                "mean_rtt_ms": link.mean_ms,
                "p99_rtt_ms": rounded(link.percentiles_ms.map(|all| all[1])),
                "replay": self.scenario.trace.as_ref().map(|trace| trace.trace.replay.to_string()),
                "column": self.scenario.trace.as_ref().and_then(|trace| trace.column()),
            },
            "budget_pct": self.budget_pct,
            "recommended": recommended,
            "smoother": self.advice.smoother.map(|entry| buffered(Some(entry))),
            "adaptive": score_json(asked.adaptive()),
            "adaptive_is_better": self.advice.is_adaptive_better(),
            "sweep": Vec::from_iter(self.advice.sweep.iter().map(|&entry| buffered(Some(entry)))),
            "rates": Vec::from_iter(self.advice.rates.iter().map(rate)),
            "notes": self.notes,
            "command": show,
            "check_command": check,
        })
    }

    pub fn write(&self, out: &mut impl Write) -> io::Result<()> {
        self.write_link(out)?;
        let asked = self.advice.asked();
        let has_motion = self.scenario.has_motion();
        let cells = |score: Score| {
            [
                figure(score.delay_ms, 0, "ms"),
                figure(score.stalled_pct, 2, "%"),
                figure(score.wobble_pct, 1, "%"),
                distance(score.off_path, has_motion),
            ]
        };
        let row = |name: String, score, mark: &str| {
            [
                &[name][..],
                &cells(score),
                &path_cells(score)[..if has_motion { 2 } else { 0 }],
                &[mark.to_owned()],
            ]
            .concat()
        };
        let sweep = self.advice.sweep.iter().map(|&(ms, score)| {
            row(
                format!("{ms} ms"),
                score,
                if asked.least.is_some_and(|least| least.0 == ms) { "<- recommended" } else { "" },
            )
        });
        writeln!(
            out,
            "\nBuffers at {} Hz, beside adaptive, which chooses its own delay and guesses across gaps:",
            asked.sync_hz
        )?;
        let rows = Vec::from_iter(sweep.chain([row("adaptive".to_owned(), asked.adaptive(), "")]));
        let mut header = vec!["buffer", "delay", "stalled", "wobble", "off path"];
        header.extend(PATH_HEADER.iter().filter(|_| has_motion));
        write_table(out, &header, &rows)?;
        if has_motion {
            writeln!(out, "{MOTION_LEGEND}")?;
        }

        writeln!(
            out,
            "\nThe least buffer at each sync rate. Bytes are one client's, with no IP headers:"
        )?;
        let rate_row = |rate: &RateAdvice| {
            let ([delay, ..], [adaptive_delay, adaptive_stalled, ..]) =
                (cells(rate.least.unwrap_or_default().1), cells(rate.adaptive()));
            let buffer = rate.least.map_or("none".to_owned(), |(ms, _)| format!("{ms} ms"));
            vec![
                format!("{} Hz", rate.sync_hz),
                buffer,
                delay,
                format!("{:.0}", rate.bytes_per_second()),
                adaptive_delay,
                adaptive_stalled,
            ]
        };
        let header =
            ["sync rate", "buffer", "delay", "bytes/s", "adaptive delay", "adaptive stalled"];
        write_table(out, &header, &Vec::from_iter(self.advice.rates.iter().map(rate_row)))?;
        self.write_verdict(out)
    }

    fn write_link(&self, out: &mut impl Write) -> io::Result<()> {
        let LinkFigures { replies, lost, mean_ms, percentiles_ms } = self.link();
        let share = 100.0 * lost as f64 / (replies + lost).max(1) as f64;
        let what = if self.scenario.trace.is_some() { "replies" } else { "snapshots" };
        writeln!(out, "Link: {}", describe(&self.scenario))?;
        write!(
            out,
            "{replies} {what}, {lost} lost ({share:.1} %). Round trip: mean {}",
            figure(mean_ms, 1, "ms")
        )?;
        match percentiles_ms {
            Some([median, rare, worst]) => {
                writeln!(out, ", median {median:.1}, 99th percentile {rare:.1}, worst {worst:.1}.")?
            }
            None => writeln!(
                out,
                ", spread {}.",
                figure(self.advice.asked().link.round_trip_ms.whole_run.spread(), 1, "ms")
            )?,
        }
        self.notes.iter().try_for_each(|note| writeln!(out, "Note: {note}"))
    }

    fn write_verdict(&self, out: &mut impl Write) -> io::Result<()> {
        let (asked, budget, [show, check]) =
            (self.advice.asked(), self.budget_pct, self.commands());
        match asked.least {
            Some((ms, Score { stalled_pct, delay_ms, .. })) => writeln!(
                out,
                "\nRecommended at {} Hz: --buffer-ms {ms}. It stalls in {} of frames (budget {budget} %) and is {} behind.",
                asked.sync_hz,
                figure(stalled_pct, 2, "%"),
                figure(delay_ms, 0, "ms")
            )?,
            None => writeln!(
                out,
                "\nNo buffer is enough at {} Hz: even {LONGEST_BUFFER_MS} ms stalls in more than {budget} % of frames. \
                 The link's gaps are too long to hide.",
                asked.sync_hz
            )?,
        }
        let wobble = |score: Score| figure(score.wobble_pct, 1, "%");
        if let Some((_, advised)) =
            asked.least.filter(|least| least.1.wobble_pct > Some(VISIBLE_WOBBLE_PCT))
        {
            let cure = self.advice.smoother.map_or(
                "No buffer hides them all".to_owned(),
                |(ms, score)| {
                    format!(
                        "To look smooth throughout, use --buffer-ms {ms}, which wobbles {}",
                        wobble(score)
                    )
                },
            );
            writeln!(
                out,
                "The stalls that the budget allows end in jumps, which add up to a wobble of {}. {cure}.",
                wobble(advised)
            )?;
        }
        let adaptive = asked.adaptive();
        if adaptive.delay_ms.is_some() {
            let verdict = if self.advice.is_adaptive_better() {
                "is better in every column:"
            } else {
                "guesses instead:"
            };
            writeln!(
                out,
                "--mode adaptive {verdict} it is {} behind, wobbles {} and strays {} at most.",
                figure(adaptive.delay_ms, 0, "ms"),
                wobble(adaptive),
                distance(adaptive.off_path, self.scenario.has_motion())
            )?;
        }
        writeln!(out, "See it:    {show}\nCheck it:  {check}")
    }
}

/// Quotes a path for pasting into a shell, if it needs it.
fn shell_word(text: &str) -> String {
    if text
        .chars()
        .all(|c| c.is_alphanumeric() || "-_./:".contains(c) || cfg!(windows) && c == '\\')
    {
        text.to_owned()
    } else if cfg!(windows) {
        format!("\"{text}\"")
    } else {
        format!("'{}'", text.replace('\'', "'\\''"))
    }
}
