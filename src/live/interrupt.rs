//! Asking a loop to end cleanly, by Ctrl-C or from another thread.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::Context;

#[derive(Clone, Default)]
pub struct Interrupt(Arc<AtomicBool>);

impl Interrupt {
    /// May be called once in a process.
    pub fn on_ctrl_c() -> anyhow::Result<Self> {
        let interrupt = Self::default();
        let handle = interrupt.clone();
        ctrlc::set_handler(move || handle.raise()).context("cannot listen for Ctrl-C")?;
        Ok(interrupt)
    }

    pub fn raise(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    pub fn is_raised(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }

    pub fn check(&self) -> anyhow::Result<()> {
        anyhow::ensure!(!self.is_raised(), "interrupted");
        Ok(())
    }
}

/// A thread that is asked to end, and waited for, when this is dropped.
pub struct Worker {
    stop: Interrupt,
    thread: Option<std::thread::JoinHandle<()>>,
}

impl Worker {
    pub fn spawn(work: impl FnOnce(Interrupt) + Send + 'static) -> Self {
        let stop = Interrupt::default();
        let handle = stop.clone();
        Self { stop, thread: Some(std::thread::spawn(move || work(handle))) }
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.stop.raise();
        let _ = self.thread.take().map(std::thread::JoinHandle::join);
    }
}
