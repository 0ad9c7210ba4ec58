//! The limits that the client and the server both keep to.

use std::ops::RangeInclusive;
use std::time::Duration;

use crate::world::{TICK_HZ, Tick};

/// Either side gives up after this much silence.
pub const TIMEOUT: Duration = Duration::from_secs(8);
/// Ten seconds' worth, which outlasts the time-out.
pub const MAX_PENDING_INPUTS: usize = 600;
/// After an outage the server makes up for this many inputs, 1.5 s of them, and drops the rest.
pub const MAX_CAUGHT_UP_INPUTS: usize = 90;

// The fullest `Inputs` has this many runs and shots, and still fits one datagram.
pub const MAX_INPUT_RUNS: usize = 128;
pub const MAX_PENDING_SHOTS: usize = 16;

/// A scenario holds this many players, and so a window asks for the screens of one fewer.
pub const MAX_GROUP: usize = 4;
/// A message that shows the world, or a screen, has room for this many entities.
pub const MAX_SHOWN_ENTITIES: usize = 40;
/// What a datagram has room for, beside the rest of a `Screen` message.
pub const MAX_SCREEN_BYTES: usize = 1160;

/// The rates of snapshots that a client may ask for: at most one a tick.
pub const SYNC_HZ_RANGE: RangeInclusive<u8> = 1..=TICK_HZ as u8;

/// The longest time between two snapshots. They leave on ticks, so most rates are a little uneven.
pub fn sync_interval(sync_hz: u8) -> Duration {
    let ticks = TICK_HZ.div_ceil(sync_hz.into());
    Tick(ticks).time()
}
