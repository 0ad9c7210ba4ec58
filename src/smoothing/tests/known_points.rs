//! What a technique reports of how it worked out a position.

use super::*;

/// Asserts in every frame that the drawn position is the formula's, for the reported P1, P2 and t.
fn assert_formula_holds(config: impl Technique) {
    let mut timeline = Timeline::new(config);
    let mut remote = Remote::new();
    assert_eq!(remote.known_points(), None);

    let packets = steady(|time| Sample::new(time, (time.0 as f32).sin() * 100.0));
    let mut packets = packets.iter().peekable();
    let mut frames_checked = 0;
    for frame in 0..600 {
        let now = FRAME * f64::from(frame);
        while let Some(&(arrival, sample)) = packets.next_if(|&&(arrival, _)| arrival <= now) {
            timeline.observe(sample.time, arrival);
            remote.receive(&timeline, sample);
        }
        timeline.advance(now);
        let Some(drawn) = remote.draw(&timeline) else { continue };

        let KnownPoints { p1, p2, p2_time } = remote.known_points().unwrap();
        assert_eq!(p2, (p2_time.0 as f32).sin() * 100.0);
        let expected = match (p1, drawn.blend) {
            (Some(p1), Some(t)) => (1.0 - t) * p1 + t * p2,
            _ => p2,
        };
        assert!((drawn.position - expected).abs() < 0.001, "{drawn:?} is not {expected}");
        frames_checked += 1;
    }
    assert!(frames_checked > 590);
}

#[test]
fn a_straight_line_technique_draws_the_formula_of_its_known_points() {
    assert_formula_holds(SnapConfig::default());
    assert_formula_holds(LerpConfig::default());
    assert_formula_holds(BufferedConfig::default());
}
