//! `tune`'s report as text: the link, two tables, and the advice.

use std::io::{self, Write};

use super::report::{LinkFigures, RateFigures, Recommendation, Report};
use crate::cli::describe::describe;
use crate::cli::table::{MOTION_LEGEND, Row, figure, motion_cells, off_path, write_table};
use crate::lab::scenario::Scenario;
use crate::lab::{BufferTrial, MAX_BUFFER_MS};
use crate::logs::printable;
use crate::measure::{Score, VISIBLE_WOBBLE_PCT};

pub fn write_report(out: &mut impl Write, report: &Report, scenario: &Scenario) -> io::Result<()> {
    write_link(out, &report.trace, scenario)?;
    for note in &report.notes {
        writeln!(out, "Note: {}", printable(note))?;
    }
    write_buffer_table(out, report, scenario.has_motion())?;

    writeln!(
        out,
        "\nThe least buffer at each sync rate. Bytes are one client's, with no IP headers:"
    )?;
    write_table(out, &Vec::from_iter(report.rates.iter().map(rate_row)))?;

    write_recommendation(out, report)?;
    let adaptive = report.adaptive;
    if adaptive.delay_ms.is_some() {
        writeln!(
            out,
            "--mode adaptive {}: it is {} behind, wobbles {} and strays {} at most.",
            if report.adaptive_is_better { "is better in every column" } else { "guesses instead" },
            delay(adaptive),
            wobble(adaptive),
            off_path(adaptive, scenario.has_motion())
        )?;
    }
    writeln!(out, "See it:    {}\nCheck it:  {}", report.command, report.check_command)
}

fn write_link(out: &mut impl Write, link: &LinkFigures, scenario: &Scenario) -> io::Result<()> {
    let LinkFigures { replies, lost, spread, .. } = link;
    let packets = if scenario.trace.is_some() { "replies" } else { "snapshots" };
    let lost_pct = 100.0 * *lost as f64 / (replies + lost).max(1) as f64;
    writeln!(
        out,
        "Link: {}\n{replies} {packets}, {lost} lost ({lost_pct:.1} %). \
         Round trip: mean {}, {spread}.",
        describe(scenario),
        figure(link.mean_rtt_ms, 1, "ms")
    )
}

fn write_buffer_table(out: &mut impl Write, report: &Report, has_motion: bool) -> io::Result<()> {
    let row = |label: String, score: Score, mark: &str| {
        let mut row = vec![
            ("buffer", label),
            ("delay", delay(score)),
            ("stalled", stalled(score)),
            ("wobble", wobble(score)),
            ("off path", off_path(score, has_motion)),
        ];
        if has_motion {
            row.extend(motion_cells(score));
        }
        row.push(("", mark.to_owned()));
        row
    };
    let mut rows = Vec::new();
    for &BufferTrial { buffer_ms, score } in &report.sweep {
        let is_recommended = report.recommended.buffer_ms == Some(buffer_ms);
        let mark = if is_recommended { "<- recommended" } else { "" };
        rows.push(row(format!("{buffer_ms} ms"), score, mark));
    }
    rows.push(row("adaptive".to_owned(), report.adaptive, ""));

    writeln!(
        out,
        "\nBuffers at {} Hz, beside adaptive, which chooses its own delay and guesses across gaps:",
        report.recommended.sync_hz
    )?;
    write_table(out, &rows)?;
    if has_motion {
        writeln!(out, "{MOTION_LEGEND}")?;
    }
    Ok(())
}

fn rate_row(rate: &RateFigures) -> Row {
    vec![
        ("sync rate", format!("{} Hz", rate.sync_hz)),
        ("buffer", rate.buffered.buffer_ms.map_or("none".to_owned(), |ms| format!("{ms} ms"))),
        ("delay", delay(rate.buffered.score)),
        ("bytes/s", rate.bytes_per_second.to_string()),
        ("adaptive delay", delay(rate.adaptive)),
        ("adaptive stalled", stalled(rate.adaptive)),
    ]
}

fn write_recommendation(out: &mut impl Write, report: &Report) -> io::Result<()> {
    let Recommendation { sync_hz, buffer_ms, score } = report.recommended;
    let budget_pct = report.budget_pct;
    let Some(buffer_ms) = buffer_ms else {
        return writeln!(
            out,
            "\nNo buffer is enough at {sync_hz} Hz: even {MAX_BUFFER_MS} ms stalls in more than \
             {budget_pct} % of frames. The link's gaps are too long to hide."
        );
    };
    writeln!(
        out,
        "\nRecommended at {sync_hz} Hz: --buffer-ms {buffer_ms}. \
         It stalls in {} of frames (budget {budget_pct} %) and is {} behind.",
        stalled(score),
        delay(score)
    )?;
    if score.wobble_pct <= Some(VISIBLE_WOBBLE_PCT) {
        return Ok(());
    }

    write!(
        out,
        "The stalls that the budget allows end in jumps, which add up to a wobble of {}. ",
        wobble(score)
    )?;
    match report.smoother {
        Some(BufferTrial { buffer_ms, score }) => writeln!(
            out,
            "To look smooth throughout, use --buffer-ms {buffer_ms}, which wobbles {}.",
            wobble(score)
        ),
        None => writeln!(out, "No buffer hides them all."),
    }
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
