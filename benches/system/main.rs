//! The binary's speed and memory, each beside its target. Linux only: it reads /proc and uses Xvfb.

#[path = "../../tests/support/mod.rs"]
mod support;

mod frame;
mod offline;
mod server;

use std::process::ExitCode;
use std::time::Duration;

enum Target {
    AtMost(f64),
    AtLeast(f64),
    None,
}

#[derive(Default)]
struct Report {
    has_missed: bool,
}

impl Report {
    fn add(&mut self, name: &str, value: f64, target: Target) {
        let (is_met, text) = match target {
            Target::AtMost(most) => (value <= most, format!("at most {most}")),
            Target::AtLeast(least) => (value >= least, format!("at least {least}")),
            Target::None => (true, String::new()),
        };
        self.has_missed |= !is_met;
        println!("{name:<58}{value:>10.2}  {text}{}", if is_met { "" } else { "  MISSED" });
    }
}

/// Time on a core so far, of the thread or the main thread of the process at `/proc/{task}`.
fn cpu_time(task: impl std::fmt::Display) -> Duration {
    let text = std::fs::read_to_string(format!("/proc/{task}/schedstat")).unwrap();
    Duration::from_nanos(text.split(' ').next().unwrap().parse().unwrap())
}

/// `field` is `VmRSS` for now, or `VmHWM` for the peak.
fn memory_mb(process: u32, field: &str) -> Option<f64> {
    let text = std::fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let kb: f64 = text
        .lines()
        .find(|line| line.starts_with(field))?
        .split_whitespace()
        .nth(1)?
        .parse()
        .ok()?;
    Some(kb / 1000.0)
}

fn main() -> ExitCode {
    if std::env::args().any(|argument| argument == frame::EMPTY_WINDOW) {
        frame::run_empty_window();
        return ExitCode::SUCCESS;
    }
    let mut report = Report::default();
    if cfg!(target_os = "linux") && std::env::args().any(|argument| argument == "--bench") {
        for measure in [
            server::idle,
            server::full,
            server::colliding,
            server::on_surprise,
            server::every_rate,
            server::flooded,
            offline::sim,
            offline::rollback,
            offline::clips,
            offline::two_screens,
            offline::lessons,
            offline::large_logs,
            offline::score,
            frame::cost,
        ] {
            measure(&mut report);
        }
    }
    ExitCode::from(u8::from(report.has_missed))
}
