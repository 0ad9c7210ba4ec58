//! When an entity exists, on the server's clock.

use super::Seconds;

/// Whether an entity exists at the time that is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Presence {
    /// Its first sample is still ahead. Keep it, but do not draw it.
    NotYet,
    /// Draw it.
    Present,
    /// Its despawn has been reached. Drop it.
    Gone,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Lifetime {
    /// The time of its earliest sample.
    spawn: Option<Seconds>,
    despawn: Option<Seconds>,
}

impl Lifetime {
    pub fn note_sample(&mut self, time: Seconds) {
        self.spawn = Some(self.spawn.map_or(time, |spawn| spawn.min(time)));
    }

    /// The earliest despawn counts, so a game may report it with every snapshot that lacks the entity.
    pub fn note_despawn(&mut self, time: Seconds) {
        self.despawn = Some(self.despawn.map_or(time, |despawn| despawn.min(time)));
    }

    #[inline]
    pub fn despawn(&self) -> Option<Seconds> {
        self.despawn
    }

    pub fn presence_at(&self, time: Seconds) -> Presence {
        if self.despawn.is_some_and(|despawn| time >= despawn) {
            Presence::Gone
        } else if self.spawn.is_some_and(|spawn| time >= spawn) {
            Presence::Present
        } else {
            Presence::NotYet
        }
    }
}
