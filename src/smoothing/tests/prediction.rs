//! Prediction, on a rule with momentum.

use super::*;

struct Sledge;

impl Rule for Sledge {
    /// A place and a speed.
    type State = (f32, f32);
    type Input = f32;
    type Pose = f32;

    fn step(&self, (position, speed): &mut (f32, f32), push: &f32) {
        *speed += push;
        *position += *speed;
    }

    fn pose(state: &(f32, f32)) -> f32 {
        state.0
    }
}

/// At 1, 3 and then 6.
fn after_three_pushes() -> Prediction<Sledge> {
    let mut prediction = Prediction::new(Sledge, (0.0, 0.0));
    assert_eq!([1.0; 3].map(|push| prediction.apply(push)), [0, 1, 2]);
    prediction
}

#[test]
fn a_snapshot_that_was_foreseen_changes_nothing_but_the_pending_inputs() {
    let mut prediction = after_three_pushes();
    assert_eq!(prediction.reconcile(Seconds(1.0), (3.0, 2.0), 2), None);
    assert_eq!((prediction.first_pending(), prediction.pending().len()), (2, 1));
    assert_eq!([0.0, 0.5, 1.0].map(|progress| prediction.draw(FRAME, progress)), [3.0, 4.5, 6.0]);
}

#[test]
fn a_surprise_is_replayed_and_shown_evenly_in_any_unit() {
    for shove in [0.5, 5000.0] {
        let mut prediction = after_three_pushes();
        let correction = prediction.reconcile(Seconds(1.0), (1.0 + shove, 1.0), 1);
        assert_eq!(correction, Some(Correction { predicted: 6.0, corrected: 6.0 + shove }));
        let shown =
            [0.0, 0.15, 0.16].map(|elapsed| (prediction.draw(Seconds(elapsed), 1.0) - 6.0) / shove);
        assert!(shown[0] == 0.0 && (shown[1] - 0.5).abs() < 1e-4 && shown[2] == 1.0, "{shown:?}");
    }
}

#[test]
fn overtaken_and_impossible_snapshots_are_ignored() {
    let mut prediction = after_three_pushes();
    prediction.reconcile(Seconds(1.0), (3.0, 2.0), 2);
    for (time, position, applied) in
        [(0.5, 9.0, 2), (0.5, 9.0, 1), (2.0, 9.0, 4), (2.0, f32::NAN, 3), (f64::INFINITY, 9.0, 3)]
    {
        assert_eq!(prediction.reconcile(Seconds(time), (position, 0.0), applied), None);
    }
    assert_eq!((*prediction.state(), prediction.pending().len()), ((6.0, 3.0), 1));
}
