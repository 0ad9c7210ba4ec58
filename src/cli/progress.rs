//! The progress of a render, on stderr: a bar on a terminal, and a line at each quarter in a log.

use std::io::{self, IsTerminal, Write};
use std::path::Path;

use indicatif::{ProgressBar, ProgressStyle};

use crate::logs::printable;

const PERCENT_PER_LINE: u64 = 25;

pub struct Progress {
    /// It draws nothing unless stderr is a terminal.
    bar: ProgressBar,
    is_terminal: bool,
    quarters_logged: u64,
}

impl Progress {
    pub fn new(path: &Path) -> anyhow::Result<Self> {
        let style = ProgressStyle::with_template("{msg} {wide_bar} {percent:>3} %")?;
        let message = format!("rendering {}", printable(path.display()));
        Ok(Self {
            bar: ProgressBar::new(100).with_style(style).with_message(message),
            is_terminal: io::stderr().is_terminal(),
            quarters_logged: 0,
        })
    }

    /// `fraction_done` runs from 0 to 1.
    pub fn show(&mut self, fraction_done: f64) {
        let percent = (fraction_done * 100.0) as u64;
        self.bar.set_position(percent);

        let quarters = percent / PERCENT_PER_LINE;
        if !self.is_terminal && quarters > self.quarters_logged {
            self.quarters_logged = quarters;
            let _ = writeln!(io::stderr(), "{} {percent} %", self.bar.message());
        }
    }
}
