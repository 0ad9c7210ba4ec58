//! Background threads, and sharing data with them.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};

use super::interrupt::Interrupt;

/// A thread that is asked to stop, and waited for, when this is dropped.
pub struct Worker {
    stop: Interrupt,
    /// `None` only while dropping, because `join` takes the handle.
    thread: Option<JoinHandle<()>>,
}

impl Worker {
    /// `work` should return soon after its `Interrupt` is raised.
    pub fn spawn(work: impl FnOnce(Interrupt) + Send + 'static) -> Self {
        let stop = Interrupt::default();
        let shared = stop.clone();
        let thread = thread::spawn(move || work(shared));
        Self { stop, thread: Some(thread) }
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.stop.raise();
        if let Some(thread) = self.thread.take() {
            let _ = thread.join();
        }
    }
}

/// Locks a mutex even if a thread panicked while holding it. What is shared here stays sound.
pub fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}
