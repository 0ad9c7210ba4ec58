//! `tune`'s report as text: the link, two tables, and the advice.

use std::io::{self, Write};

use super::report::{Report, RoundTripPercentiles};
use crate::cli::describe::describe;
use crate::cli::table::{
    MOTION_HEADER, MOTION_LEGEND, NO_FIGURE, figure, motion_cells, off_path, write_table,
};
use crate::lab::scenario::Scenario;
use crate::lab::{MAX_BUFFER_MS, RateAdvice};
use crate::logs::printable;
use crate::measure::Score;

pub fn write_report(out: &mut impl Write, report: &Report) -> io::Result<()> {
    write_link(out, report)?;
    for note in &report.notes {
        writeln!(out, "Note: {}", printable(note))?;
    }
    write_buffer_table(out, report)?;
    write_rate_table(out, report)?;

    write_recommendation(out, report)?;
    write_wobble_warning(out, report)?;
    write_adaptive_verdict(out, report)?;
    writeln!(out, "See it:    {}", report.show_command())?;
    writeln!(out, "Check it:  {}", report.check_command())
}

fn write_link(out: &mut impl Write, report: &Report) -> io::Result<()> {
    writeln!(out, "Link: {}", describe(&report.scenario))?;

    let link = report.link_figures();
    let packets = if report.scenario.trace.is_some() { "replies" } else { "snapshots" };
    let sent = link.replies + link.lost;
    let lost_pct = 100.0 * link.lost as f64 / sent.max(1) as f64;
    write!(out, "{} {packets}, {} lost ({lost_pct:.1} %). ", link.replies, link.lost)?;

    write!(out, "Round trip: mean {}, ", figure(link.mean_round_trip_ms, 1, "ms"))?;
    match link.percentiles {
        Some(RoundTripPercentiles { median_ms, p99_ms, worst_ms }) => {
            writeln!(
                out,
                "median {median_ms:.1}, 99th percentile {p99_ms:.1}, worst {worst_ms:.1}."
            )
        }
        None => {
            let spread_ms = report.advice.asked().link.round_trip_ms.whole_run.standard_deviation();
            writeln!(out, "spread {}.", figure(spread_ms, 1, "ms"))
        }
    }
}

fn write_buffer_table(out: &mut impl Write, report: &Report) -> io::Result<()> {
    let scenario = &report.scenario;
    let asked = report.advice.asked();
    writeln!(
        out,
        "\nBuffers at {} Hz, beside adaptive, which chooses its own delay and guesses across gaps:",
        asked.sync_hz
    )?;

    let recommended_ms = asked.recommended.map(|trial| trial.buffer_ms);
    let mut rows = Vec::new();
    for trial in &report.advice.trials {
        let mut row = score_row(format!("{} ms", trial.buffer_ms), trial.score, scenario);
        if recommended_ms == Some(trial.buffer_ms) {
            row.push("<- recommended".to_owned());
        }
        rows.push(row);
    }
    rows.push(score_row("adaptive".to_owned(), asked.adaptive(), scenario));

    let mut header = vec!["buffer", "delay", "stalled", "wobble", "off path"];
    if scenario.has_motion() {
        header.extend(MOTION_HEADER);
    }
    write_table(out, &header, &rows)?;
    if scenario.has_motion() {
        writeln!(out, "{MOTION_LEGEND}")?;
    }
    Ok(())
}

fn score_row(label: String, score: Score, scenario: &Scenario) -> Vec<String> {
    let mut cells =
        vec![label, delay(score), stalled(score), wobble(score), off_path(score, scenario)];
    if scenario.has_motion() {
        cells.extend(motion_cells(score));
    }
    cells
}

fn write_rate_table(out: &mut impl Write, report: &Report) -> io::Result<()> {
    writeln!(
        out,
        "\nThe least buffer at each sync rate. Bytes are one client's, with no IP headers:"
    )?;
    let header = ["sync rate", "buffer", "delay", "bytes/s", "adaptive delay", "adaptive stalled"];
    let rows: Vec<_> = report.advice.rates.iter().map(rate_row).collect();
    write_table(out, &header, &rows)
}

fn rate_row(rate: &RateAdvice) -> Vec<String> {
    let mut cells = vec![format!("{} Hz", rate.sync_hz)];
    match rate.recommended {
        Some(trial) => cells.extend([format!("{} ms", trial.buffer_ms), delay(trial.score)]),
        None => cells.extend(["none".to_owned(), NO_FIGURE.to_owned()]),
    }
    cells.push(format!("{:.0}", rate.bytes_per_second));
    cells.push(delay(rate.adaptive()));
    cells.push(stalled(rate.adaptive()));
    cells
}

fn write_recommendation(out: &mut impl Write, report: &Report) -> io::Result<()> {
    let asked = report.advice.asked();
    let sync_hz = asked.sync_hz;
    let budget_pct = report.budget_pct;
    match asked.recommended {
        Some(trial) => writeln!(
            out,
            "\nRecommended at {sync_hz} Hz: --buffer-ms {}. \
             It stalls in {} of frames (budget {budget_pct} %) and is {} behind.",
            trial.buffer_ms,
            stalled(trial.score),
            delay(trial.score)
        ),
        None => writeln!(
            out,
            "\nNo buffer is enough at {sync_hz} Hz: even {MAX_BUFFER_MS} ms stalls in more than \
             {budget_pct} % of frames. The link's gaps are too long to hide."
        ),
    }
}

/// Writes nothing unless the recommended buffer meets the budget and yet wobbles visibly.
fn write_wobble_warning(out: &mut impl Write, report: &Report) -> io::Result<()> {
    let Some(recommended) = report.advice.asked().recommended else { return Ok(()) };
    if !recommended.wobbles_visibly() {
        return Ok(());
    }
    write!(
        out,
        "The stalls that the budget allows end in jumps, which add up to a wobble of {}. ",
        wobble(recommended.score)
    )?;
    match report.advice.smoother {
        Some(smoother) => writeln!(
            out,
            "To look smooth throughout, use --buffer-ms {}, which wobbles {}.",
            smoother.buffer_ms,
            wobble(smoother.score)
        ),
        None => writeln!(out, "No buffer hides them all."),
    }
}

/// Writes nothing if `adaptive` could not be measured.
fn write_adaptive_verdict(out: &mut impl Write, report: &Report) -> io::Result<()> {
    let adaptive = report.advice.asked().adaptive();
    if adaptive.delay_ms.is_none() {
        return Ok(());
    }
    let is_better = report.advice.is_adaptive_better();
    let verdict = if is_better { "is better in every column" } else { "guesses instead" };
    writeln!(
        out,
        "--mode adaptive {verdict}: it is {} behind, wobbles {} and strays {} at most.",
        delay(adaptive),
        wobble(adaptive),
        off_path(adaptive, &report.scenario)
    )
}

fn delay(score: Score) -> String {
    figure(score.delay_ms, 0, "ms")
}

fn stalled(score: Score) -> String {
    figure(score.stalled_pct, 2, "%")
}

fn wobble(score: Score) -> String {
    figure(score.wobble_pct, 1, "%")
}
