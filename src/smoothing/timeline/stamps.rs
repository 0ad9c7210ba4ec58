//! The one stage that cleans the stamps. After it, the server's clock keeps perfect time and every
//! late snapshot is the link's doing, so a technique's clock is no more than its formula.
//!
//! | What happened | What is done | In |
//! |---|---|---|
//! | A stamp is corrupt | It is rejected | `find_fault`, below |
//! | Either clock was set | Everything starts again | `reset.rs` |
//! | The server runs slow or fast | The client's clock is paced to match | `server_rate.rs` |
//! | The server paused or hitched, or the route changed | The link is measured afresh | `link.rs` |
//! | The link was out | What it held up is not measured | `link.rs` |
//! | The game hitched | What waited for it is not measured | `observe`, below |
//! | The server had nothing to send | That *silence* is not counted as a wait | `is_silence`, below |

use super::link::Link;
use super::reset::Strays;
use super::server_rate::ServerRate;
use super::sliding_window::SlidingWindow;
use crate::smoothing::rejected::Fault;
use crate::smoothing::{Pacing, Seconds};

/// Between two snapshots, the server's clock may gain this much on the client's. A link's latency
/// never falls by more at once.
pub const MAX_FORWARD_JUMP: Seconds = Seconds(5.0);
/// A stamp may be this much older than the newest. No packet is reordered by more.
pub const MAX_BACKWARD_JUMP: Seconds = Seconds(20.0);
/// A client time this long after the last snapshot is taken to be corrupt.
const MAX_WAIT: Seconds = Seconds(3600.0);
/// Assumed until two snapshots have come. Twenty a second is the commonest rate.
pub const DEFAULT_INTERVAL: Seconds = Seconds(0.05);
/// Long enough that a run of losses is not taken for a slower server.
const INTERVAL_WINDOW: Seconds = Seconds(3.0);

/// Ordinary loss seldom takes this many snapshots in a row, or lasts this long.
const MIN_SILENT_INTERVALS: f64 = 4.5;
const MIN_SILENCE: Seconds = Seconds(0.26);

/// A snapshot's stamps, and what the game has said of its sending.
#[derive(Clone, Copy, Debug)]
pub struct Snapshot {
    /// When it was sent, on the server's clock.
    pub time: Seconds,
    /// When it arrived, on the client's clock.
    pub arrival: Seconds,
    pub pacing: Pacing,
    pub sending: Sending,
    /// It changes when a clock is set.
    pub epoch: u32,
    /// How much server time the snapshots so far have covered, at one interval each. A lost one
    /// covers none.
    pub time_covered: Seconds,
}

/// What a game's snapshots leave unsaid.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sending {
    /// The server may send nothing while nothing changes.
    MayFallSilent,
    /// It always sends, but may leave an entity out without saying why.
    Always,
    /// It always sends, and names every entity that exists.
    Complete,
}

impl Snapshot {
    /// It stands in for the newest until there is one.
    pub const NONE: Self = Self {
        time: Seconds(f64::MAX),
        arrival: Seconds::ZERO,
        pacing: Pacing::steady(DEFAULT_INTERVAL),
        sending: Sending::Always,
        epoch: 0,
        time_covered: Seconds::ZERO,
    };

    /// The latency, plus the unknown difference between the two clocks.
    pub fn transit_time(&self) -> Seconds {
        self.arrival - self.time
    }

    /// Whether a `gap` after it, with no snapshot, means that the server had nothing to send.
    pub fn is_silence(&self, gap: Seconds) -> bool {
        self.sending == Sending::MayFallSilent && is_long_gap(gap, self.pacing.interval)
    }
}

fn is_long_gap(gap: Seconds, interval: Seconds) -> bool {
    gap > interval * MIN_SILENT_INTERVALS && gap > interval + MIN_SILENCE
}

/// What has been learnt from the snapshots since the first, or since a clock was set.
#[derive(Clone, Debug)]
pub struct Stamps {
    /// The snapshot with the latest server time.
    pub newest: Snapshot,
    pub link: Link,
    pub server_rate: ServerRate,
    /// The server time from each snapshot to the next, for a game that gives no interval.
    pub gaps: SlidingWindow,
    last_gap: Seconds,
    strays: Option<Strays>,
}

impl Stamps {
    pub fn new(first: Snapshot) -> Self {
        Self {
            newest: first,
            link: Link::new(first),
            server_rate: ServerRate::new(first),
            gaps: SlidingWindow::new(INTERVAL_WINDOW, first.arrival, first.pacing.interval),
            last_gap: first.pacing.interval,
            strays: None,
        }
    }

    /// The `now` of a technique's formula: the client's clock, paced to the server's. While snapshots
    /// keep coming late it is held back, by as much of that as the technique cannot bridge.
    pub fn paced_now(&self, now: Seconds, bridged: Seconds) -> Seconds {
        self.server_rate.paced(now) - (self.link.excess() - bridged).max(Seconds::ZERO)
    }

    /// `waited_for_game` is true if the snapshot only seems late, because the game has hitched.
    pub fn observe(&mut self, snapshot: Snapshot, waited_for_game: bool) -> Result<(), Fault> {
        let gap = snapshot.time - self.newest.time;
        let fault = self.find_fault(snapshot);
        let is_stray = fault.is_some() || -gap > self.link.usual_reordering();
        if is_stray && self.strays.get_or_insert(Strays::new(snapshot)).confirm_reset(snapshot) {
            *self = Self::new(Snapshot { epoch: snapshot.epoch.wrapping_add(1), ..snapshot });
            return Ok(());
        }
        if let Some(fault) = fault {
            return Err(fault);
        }
        if gap == Seconds::ZERO {
            // It is a duplicate, or another part of the newest snapshot.
            return Ok(());
        }

        if !is_stray && !waited_for_game {
            self.link.measure(self.paced(snapshot), self.newest);
        }
        if gap > Seconds::ZERO {
            self.take_newest(snapshot, gap);
        }
        Ok(())
    }

    fn paced(&self, snapshot: Snapshot) -> Snapshot {
        Snapshot { arrival: self.server_rate.paced(snapshot.arrival), ..snapshot }
    }

    fn take_newest(&mut self, snapshot: Snapshot, gap: Seconds) {
        // One long gap is a silence or an outage. Only a second shows that the server sends less often.
        if !is_long_gap(gap, self.last_gap) {
            self.gaps.push(snapshot.arrival, gap);
        }
        self.last_gap = gap;
        self.newest = snapshot;
        self.newest.time_covered += gap.min(snapshot.pacing.max_gap());
        self.strays = None;

        let has_rate_changed = self.server_rate.observe(snapshot);
        if has_rate_changed {
            // Heavy jitter can pass for a new rate, and must not be forgotten for that.
            let spikes = self.link.spikes.clone();
            self.link = Link::new(self.paced(snapshot));
            self.link.spikes = spikes;
        }
    }

    /// Whether either clock has moved further since the newest snapshot than any link can explain.
    fn find_fault(&self, snapshot: Snapshot) -> Option<Fault> {
        let server_elapsed = snapshot.time - self.newest.time;
        let client_elapsed = snapshot.arrival - self.newest.arrival;
        if server_elapsed < -MAX_BACKWARD_JUMP {
            Some(Fault::TooFarBehind)
        } else if server_elapsed > client_elapsed.max(Seconds::ZERO) + MAX_FORWARD_JUMP {
            Some(Fault::TooFarAhead)
        } else {
            self.find_client_fault(snapshot.arrival)
        }
    }

    /// Whether a time on the client's clock is too far from the newest arrival to be true.
    pub fn find_client_fault(&self, now: Seconds) -> Option<Fault> {
        let elapsed = now - self.newest.arrival;
        if !now.is_plausible() {
            Some(Fault::NotFinite)
        } else if elapsed < -MAX_BACKWARD_JUMP {
            Some(Fault::TooFarBehind)
        } else if elapsed > MAX_WAIT {
            Some(Fault::TooFarAhead)
        } else {
            None
        }
    }
}
