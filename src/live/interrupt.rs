//! A flag that asks a loop to end cleanly. Ctrl-C or another thread raises it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::Context;
use signal_hook::consts::{SIGINT, SIGTERM};

/// Clones share one flag.
#[derive(Clone, Default)]
pub struct Interrupt(Arc<AtomicBool>);

impl Interrupt {
    /// It is also raised by a request to terminate, and by a hang-up unless that is ignored.
    pub fn on_ctrl_c() -> anyhow::Result<Self> {
        let interrupt = Self::default();
        for signal in [SIGINT, SIGTERM].into_iter().chain(hang_up_unless_ignored()) {
            signal_hook::flag::register(signal, Arc::clone(&interrupt.0))
                .context("cannot listen for Ctrl-C")?;
        }
        Ok(interrupt)
    }

    pub fn raise(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    pub fn is_raised(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }

    /// Fails if the flag is raised, so that `?` ends the work.
    pub fn check(&self) -> anyhow::Result<()> {
        anyhow::ensure!(!self.is_raised(), "interrupted");
        Ok(())
    }
}

/// `nohup` has a program ignore hang-ups, and listening for one would undo that. Only Linux tells
/// safe code whether they are ignored, so elsewhere a hang-up is left as it is.
fn hang_up_unless_ignored() -> Option<i32> {
    const SIGHUP: i32 = 1;
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let ignored = status.lines().find_map(|line| line.strip_prefix("SigIgn:"))?;
    // The first signal has the lowest bit.
    u64::from_str_radix(ignored.trim(), 16).ok()?.is_multiple_of(2).then_some(SIGHUP)
}
