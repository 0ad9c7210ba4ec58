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

/// `nohup` has a program ignore hang-ups, and listening for one would undo that.
#[cfg(target_os = "linux")]
fn hang_up_unless_ignored() -> Option<i32> {
    use signal_hook::consts::SIGHUP;

    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let ignored = status.lines().find_map(|line| line.strip_prefix("SigIgn:"))?;
    // Signal n has bit n − 1.
    let is_ignored = u64::from_str_radix(ignored.trim(), 16).ok()? & (1 << (SIGHUP - 1)) != 0;
    if is_ignored { None } else { Some(SIGHUP) }
}

/// Other systems tell that only to `unsafe` code, so there a hang-up is left as it is.
#[cfg(not(target_os = "linux"))]
fn hang_up_unless_ignored() -> Option<i32> {
    None
}
