//! The progress of a render, as a bar on stderr. It draws nothing unless that is a terminal.

use std::path::Path;

use indicatif::{ProgressBar, ProgressStyle};

use crate::logs::printable;

pub struct Progress(ProgressBar);

impl Progress {
    pub fn new(path: &Path) -> anyhow::Result<Self> {
        let style = ProgressStyle::with_template("rendering {msg} {wide_bar} {percent:>3} %")?;
        Ok(Self(ProgressBar::new(100).with_style(style).with_message(printable(path.display()))))
    }

    /// `fraction_done` runs from 0 to 1.
    pub fn show(&mut self, fraction_done: f64) {
        self.0.set_position((fraction_done * 100.0) as u64);
    }
}
