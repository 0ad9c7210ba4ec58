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
//! | Loses one in ten | `cap` decides: 50 + 90 ms | `cap` decides: 50 + 63 ms |
//!
//! On surprise, the sender's own, shorter delay takes the place of the one interval.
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
const JITTER_AFTER_LOSS: Seconds = Seconds(0.01);
/// Keeps a snapshot that is exactly on time from counting as late.
const SAFETY_MARGIN: Seconds = Seconds(0.001);

impl AdaptiveConfig {
    pub(in crate::smoothing) fn playback(
        &self,
        link: &Link,
        pacing: Pacing,
        has_level: bool,
    ) -> Playback {
        let is_invited = has_level || pacing.on_surprise;
        let mut longest_guess =
            self.longest_guess.or_auto(if is_invited { DEFAULT_GUESS } else { Seconds::ZERO });
        if longest_guess > Seconds::ZERO && pacing.on_surprise {
            // The server relies on a guess until the next update is due, and that one may be lost.
            longest_guess += pacing.trusted_time() + pacing.max_gap();
        }
        Playback {
            delay: Some(self.delay(link, pacing, longest_guess)),
            longest_guess,
            braking_time: longest_guess.min(DEFAULT_GUESS) / 2.0,
            catches_up: true,
            spare_time: Some(Seconds::ZERO),
            fade: self.fade,
            tick: self.tick,
        }
    }

    fn delay(&self, link: &Link, pacing: Pacing, longest_guess: Seconds) -> Seconds {
        let may_guess = longest_guess > Seconds::ZERO;
        let median = link.lateness.median();

        // Wait for nearly all snapshots: 95 % by default.
        let for_most_snapshots = link.lateness.percentile(self.coverage);
        // Wait longer if a recent spike was too long to guess across.
        let worst_spike = link.spikes.percentile(1.0) + SPIKE_MARGIN;
        let for_worst_spike = median + worst_spike - GUESSABLE_SPIKE.min(longest_guess);
        // The cap overrides both: never wait much longer than for a typical snapshot.
        let cap = median + max_extra_wait(pacing, may_guess);

        let lateness_to_cover = for_most_snapshots.max(for_worst_spike).min(cap);
        let least_delay = if may_guess { pacing.delay } else { pacing.max_gap() };
        least_delay + lateness_to_cover + SAFETY_MARGIN
    }
}

fn max_extra_wait(pacing: Pacing, may_guess: bool) -> Seconds {
    if !may_guess {
        pacing.interval + JITTER_AFTER_LOSS
    } else if pacing.on_surprise {
        MAX_EXTRA_TIME_ON_SURPRISE
    } else {
        (pacing.interval - FREE_GUESS).max(MIN_EXTRA_TIME).min(MAX_EXTRA_TIME)
    }
}
