//! The baseline keeps to its rule.

use super::rig::*;
use crate::lab::{ScoreTarget, Simulation};
use crate::measure::Score;

fn score(words: &str) -> Score {
    let target = ScoreTarget::entity(BOT1).drawn_by_mirror_model();
    let mut simulation = Simulation::new(for_seconds(30, scenario(words, None)), 60);
    simulation.start_scoring(target);
    simulation.run_to_end();
    simulation.score(target)
}

#[test]
fn on_a_steady_link_it_is_two_intervals_behind_less_the_frame_that_it_starts_in() {
    for (sync_hz, buffer_ms) in [(20, 100.0), (5, 400.0)] {
        // A snapshot that takes 30 ms is seen two frames later.
        let score = score(&format!("latency=30 sync_hz={sync_hz}"));
        assert!((score.delay_ms.unwrap() - (buffer_ms + 16.7)).abs() < 1.0, "{score:?}");
        assert_eq!(score.stalled_pct, Some(0.0));
    }
}

#[test]
fn it_stalls_in_a_run_of_losses_since_it_never_guesses() {
    let score = score("latency=30 loss=10 burst=4");
    assert!(score.stalled_pct.unwrap() > 2.0, "{score:?}");
}
