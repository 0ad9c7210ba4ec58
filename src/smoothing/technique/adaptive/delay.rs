//! How `adaptive` chooses its delay.
//!
//! **Idea.** To draw the path toward a snapshot, that snapshot must have arrived. So measure how
//! late snapshots have been (`timeline/link.rs`), and play just far enough behind that most were in
//! time.
//!
//! **Formula.** playback time = now − delay, where
//!
//! ```text
//! usual = the lateness that 95 % of snapshots stay within
//! worst = the worst lateness of the last 30 s + 8 ms − what a guess can hide
//! cap   = the median lateness + the longest that it is worth waiting beyond that
//! delay = one interval + min(max(usual, worst), cap)
//! ```
//!
//! One interval is the least that any interpolation needs: P2 is sent that long after P1. Take
//! 20 Hz, and a latency of 30 ± 10 ms:
//!
//! | The link | With no guess | With a guess |
//! |---|---|---|
//! | Loses nothing | `worst` decides: 50 + 48 ms | `usual` decides: 50 + 39 ms |
//! | Loses one in ten | `cap` decides: 50 + 95 ms | `cap` decides: 50 + 63 ms |
//!
//! On surprise, the sender's own, shorter delay takes the place of the one interval. That is no gain
//! on a link that is often late, so there it plays as if the snapshots were steady.
//!
//! **Price.** Snapshots that are later than that are guessed across, or stall the picture.
//!
//! The constants were found by trying values on the runs of `docs/modes.md`, "Against Mirror", and
//! on `examples/whole_game.rs`.

use super::AdaptiveConfig;
use crate::smoothing::technique::Playback;
use crate::smoothing::timeline::Link;
use crate::smoothing::{Pacing, Seconds};

/// It bridges two lost snapshots at 20 Hz, and passes a stop by less than a runner's stride.
const DEFAULT_GUESS: Seconds = Seconds(0.132);
/// A guess can hide this much of a spike, so the delay need only cover the rest.
const GUESSABLE_SPIKE: Seconds = Seconds(0.075);
/// The next spike may be this much worse than the worst so far.
const SPIKE_MARGIN: Seconds = Seconds(0.008);
/// With guesses it waits for one lost snapshot, less a guess so short that it is always good. But
/// it always allows for some jitter, and a very long wait costs more than the error that it saves.
const FREE_GUESS: Seconds = Seconds(0.017);
const MIN_EXTRA_TIME: Seconds = Seconds(0.012);
const MAX_EXTRA_TIME: Seconds = Seconds(0.085);
/// On surprise, guessing is the rule, and a longer wait saves less.
const MAX_EXTRA_TIME_ON_SURPRISE: Seconds = Seconds(0.02);
/// Without guesses it waits for one lost snapshot, and for this much jitter on the next.
const JITTER_AFTER_LOSS: Seconds = Seconds(0.012);
/// A snapshot that is held up, unlike a lost one, still brings its stretch of the path. So it also
/// waits for this share of the worst hold-up. With the limit, that is about what Mirror waits on the
/// rural 5G trace, whose hold-ups reach 280 ms.
const HOLD_UP_SHARE: f64 = 0.3;
const MAX_TIME_FOR_HOLD_UP: Seconds = Seconds(0.05);
/// Keeps a snapshot that is exactly on time from counting as late.
const SAFETY_MARGIN: Seconds = Seconds(0.001);

/// How `adaptive` plays, short of what it measures.
struct Plan {
    longest_guess: Seconds,
    /// How much of a spike that guess can hide.
    hidden_spike: Seconds,
    /// On a perfect link.
    least_delay: Seconds,
    /// Beyond the median lateness.
    max_extra_wait: Seconds,
}

impl AdaptiveConfig {
    pub(in crate::smoothing) fn playback(
        &self,
        link: &Link,
        pacing: Pacing,
        has_level: bool,
    ) -> Playback {
        let is_invited = has_level || pacing.on_surprise;
        let guess =
            self.longest_guess.or_auto(if is_invited { DEFAULT_GUESS } else { Seconds::ZERO });
        let plan = Plan::new(guess, link, pacing);
        let median = link.lateness.median();

        // Wait for nearly all snapshots: 95 % by default.
        let for_most_snapshots = link.lateness.percentile(self.coverage);
        // Wait longer if a recent spike was too long to guess across.
        let worst_spike = link.spikes.percentile(1.0) + SPIKE_MARGIN;
        let for_worst_spike = median + worst_spike - plan.hidden_spike;
        // The cap overrides both: never wait much longer than for a typical snapshot.
        let cap = median + plan.max_extra_wait;
        let lateness_to_cover = for_most_snapshots.max(for_worst_spike).min(cap);

        Playback {
            delay: Some(plan.least_delay + lateness_to_cover + SAFETY_MARGIN),
            longest_guess: plan.longest_guess,
            braking_time: guess.min(DEFAULT_GUESS) / 2.0,
            catches_up: true,
            spare_time: Some(Seconds::ZERO),
            // On surprise the next error is never far off, and they must not pile up.
            fade: if pacing.on_surprise { self.fade / 2.0 } else { self.fade },
            tick: self.tick,
        }
    }
}

impl Plan {
    fn new(guess: Seconds, link: &Link, pacing: Pacing) -> Self {
        if guess == Seconds::ZERO {
            let for_loss = pacing.interval + JITTER_AFTER_LOSS;
            let for_hold_up = link.transit_spikes.percentile(1.0) * HOLD_UP_SHARE;
            Self {
                longest_guess: Seconds::ZERO,
                hidden_spike: Seconds::ZERO,
                least_delay: pacing.max_gap(),
                max_extra_wait: for_loss + for_hold_up.min(MAX_TIME_FOR_HOLD_UP),
            }
        } else if pacing.on_surprise && link.is_punctual(pacing.interval) {
            // The server relies on a guess until the next update is due, and that one may be lost.
            let longest_guess = guess + pacing.max_gap() * 2.0;
            Self {
                longest_guess,
                hidden_spike: longest_guess,
                least_delay: pacing.delay,
                max_extra_wait: MAX_EXTRA_TIME_ON_SURPRISE,
            }
        } else {
            let for_loss = pacing.interval - FREE_GUESS;
            Self {
                // It must still reach the next update, which on surprise may be that much later.
                longest_guess: guess.max(pacing.max_gap() - pacing.interval),
                hidden_spike: guess.min(GUESSABLE_SPIKE),
                least_delay: pacing.interval,
                max_extra_wait: for_loss.max(MIN_EXTRA_TIME).min(MAX_EXTRA_TIME),
            }
        }
    }
}
