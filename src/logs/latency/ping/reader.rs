//! Going through the lines of a ping log in order, run by run.
//!
//! There are two kinds of log. Where probes are *numbered*, as on Unix, a gap in the numbers is a
//! loss and other text can be ignored. Where they are not, as on Windows, each failure has a line,
//! so every line among the probes must be understood.

use super::clues::{has_hop_count, is_duplicate, number_after};
use super::line::{Line, LineKind};
use super::run::Run;
use super::summary::PingSummary;
use crate::logs::error::LineError;
use crate::logs::latency::error::{LatencyError, SummaryMismatch};
use crate::logs::latency::probe_log::ProbeLog;
use crate::net::link::ProbeTimes;

#[derive(Default)]
pub struct PingReader {
    is_numbered: bool,
    max_probes: usize,
    /// The runs that have ended.
    log: ProbeLog,
    run: Run,

    // The rest is for probes with no numbers.
    /// The next probe starts a run. A heading alone does not, since any line may end in a colon.
    is_after_heading: bool,
    /// Among a run's closing figures, a sentence is not a failure.
    is_in_statistics: bool,
    /// How many of the next probes the program itself leaves out of its figures.
    warm_ups_left: usize,
    /// Unknown text after a probe. It is an error only if another probe follows.
    stray_line: Option<LineError<LatencyError>>,
}

impl PingReader {
    pub fn new(is_numbered: bool, max_probes: usize) -> Self {
        Self { is_numbered, max_probes, ..Self::default() }
    }

    pub fn read_line(&mut self, line: &Line) -> Result<(), LineError<LatencyError>> {
        let error_here = |cause: LatencyError| LineError::new(line.number, cause);
        if line.is_reply_without_time() {
            return Err(error_here(LatencyError::ReplyWithoutTime { line: line.text.to_owned() }));
        }

        match line.kind {
            LineKind::UnixHeading { first_sequence } => {
                self.start_run(first_sequence).map_err(error_here)
            }
            LineKind::PingSummary(summary) => {
                self.enter_statistics();
                self.end_run(Some(summary)).map_err(error_here)
            }
            _ if self.is_numbered => self.read_numbered_line(line).map_err(error_here),
            _ => self.read_unnumbered_line(line),
        }
    }

    pub fn finish(mut self) -> Result<ProbeLog, LatencyError> {
        self.end_run(None)?;
        Ok(self.log)
    }

    fn read_numbered_line(&mut self, line: &Line) -> Result<(), LatencyError> {
        let LineKind::Probe { sequence, round_trip_ms } = line.kind else { return Ok(()) };
        let Some(sequence) = sequence else {
            if has_hop_count(line.text) {
                return Err(LatencyError::ReplyWithoutSequence { line: line.text.to_owned() });
            }
            return Ok(());
        };

        // A second reply to probe 0 or 1 that is not marked `(DUP!)` starts a new run.
        let mut index = self.run.index_of(sequence);
        let is_second_reply = round_trip_ms.is_some() && self.run.round_trip(index).is_some();
        if sequence <= 1 && is_second_reply && !is_duplicate(line.text) {
            self.end_run(None)?;
            index = sequence.into();
        }
        Ok(self.run.add(index, line.text, round_trip_ms)?)
    }

    fn read_unnumbered_line(&mut self, line: &Line) -> Result<(), LineError<LatencyError>> {
        if is_duplicate(line.text) && has_hop_count(line.text) {
            return Ok(());
        }

        let is_among_probes = self.is_after_heading || !self.is_in_statistics;
        match &line.kind {
            LineKind::Probe { round_trip_ms, .. } => self.add_unnumbered(line, *round_trip_ms)?,
            LineKind::ProbeList(round_trips_ms) => {
                for &round_trip_ms in round_trips_ms {
                    self.add_unnumbered(line, round_trip_ms)?;
                }
            }
            LineKind::Sentence if is_among_probes => self.add_unnumbered(line, None)?,
            LineKind::Sentence | LineKind::Other => self.read_unknown_text(line),
            LineKind::Heading => {
                self.read_title(line);
                self.is_after_heading = true;
                self.stray_line = None;
            }
            LineKind::StatisticsTitle => {
                self.read_title(line);
                self.enter_statistics();
            }
            LineKind::Blank | LineKind::UnixHeading { .. } | LineKind::PingSummary(_) => {}
        }
        Ok(())
    }

    fn add_unnumbered(
        &mut self,
        line: &Line,
        round_trip_ms: Option<f64>,
    ) -> Result<(), LineError<LatencyError>> {
        if let Some(error) = self.stray_line.take() {
            return Err(error);
        }
        if self.is_after_heading {
            self.start_run(0).map_err(|cause| LineError { line: line.number, cause })?;
        }
        self.is_after_heading = false;
        self.is_in_statistics = false;

        if self.warm_ups_left > 0 || line.text.contains("(warmup)") {
            self.warm_ups_left = self.warm_ups_left.saturating_sub(1);
            return Ok(());
        }
        let index = self.run.next_index();
        self.run
            .add(index, line.text, round_trip_ms)
            .map_err(|cause| LineError::new(line.number, cause))
    }

    /// What a heading and the title of the statistics have in common.
    fn read_title(&mut self, line: &Line) {
        // Sentences before the first heading and reply were the user's own notes, and not losses.
        if !self.run.has_heading() && !self.run.has_replies() {
            self.run = Run::default();
        }
        // psping: `4 iterations (warmup 1) ping test:`
        self.warm_ups_left = number_after(line.text, "(warmup ").unwrap_or(0.0) as usize;
    }

    fn enter_statistics(&mut self) {
        self.is_in_statistics = true;
        self.is_after_heading = false;
        self.stray_line = None;
    }

    fn read_unknown_text(&mut self, line: &Line) {
        if self.is_in_statistics {
            // Any heading above was that of more figures: `Approximate round trip times:`.
            self.is_after_heading = false;
        } else if self.run.has_probes() && self.stray_line.is_none() {
            let cause = LatencyError::StrayLine { line: line.text.to_owned() };
            self.stray_line = Some(LineError::new(line.number, cause));
        }
    }

    fn start_run(&mut self, first_index: i64) -> Result<(), LatencyError> {
        self.end_run(None)?;
        self.run = Run::after_heading(first_index);
        Ok(())
    }

    /// Moves the run's probes into the log.
    fn end_run(&mut self, summary: Option<PingSummary>) -> Result<(), LatencyError> {
        let run = std::mem::take(&mut self.run);
        let summary = match summary {
            Some(summary) => self.check_summary(&run, summary)?,
            None => None,
        };

        let sent = run.sent_indices(summary);
        let room = self.max_probes.saturating_sub(self.log.probes.len());
        if sent.count as usize > room {
            return Err(LatencyError::RunTooLong { count: sent.count });
        }
        let indices = sent.first..sent.first + sent.count;
        self.log.probes.extend(indices.map(|index| run.round_trip(index)));

        // Of several runs, the one with the widest spacing stands for the log.
        if let Some(spacing) = run.spacing(summary) {
            let had_wider = matches!(self.log.times, ProbeTimes::Every(other) if other > spacing);
            if !had_wider {
                self.log.times = ProbeTimes::Every(spacing);
            }
        }
        Ok(())
    }

    /// Compares a summary with its run, and returns it if it can add to what the lines show.
    fn check_summary(
        &mut self,
        run: &Run,
        summary: PingSummary,
    ) -> Result<Option<PingSummary>, LatencyError> {
        // Some programs follow their summary with more lines of the same shape.
        let is_repeat = !run.has_probes() && !run.has_heading() && !self.log.probes.is_empty();
        if is_repeat {
            return Ok(None);
        }

        let probes_without_line = summary.sent - run.span() as f64;
        let replies = run.reply_count() as f64;
        if self.is_numbered {
            if probes_without_line >= 0.0 && summary.received == replies {
                return Ok(Some(summary));
            }
        } else {
            // Ctrl-C may catch one probe in flight. Windows counts a router's refusal as received.
            if (0.0..=1.0).contains(&probes_without_line) && summary.received >= replies {
                return Ok(None);
            }
        }

        let mismatch = SummaryMismatch {
            sent: summary.sent,
            received: summary.received,
            probes_in_lines: run.span(),
            replies_in_lines: run.reply_count(),
        };
        // With no numbers to show a gap, a whole run that lacks lines would hide its losses.
        if !self.is_numbered && run.has_heading() && probes_without_line > 0.0 {
            return Err(LatencyError::MissingLines(mismatch));
        }
        if self.log.notes.is_empty() {
            self.log.notes.push(format!("{mismatch}. The lines were used, and not the summary."));
        }
        Ok(None)
    }
}
