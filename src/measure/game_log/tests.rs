use super::*;

/// A path in metres that never repeats.
fn wander(seconds: f64) -> DVec3 {
    let x = (seconds * 1.3).sin() * 4.0 + seconds;
    DVec3::new(x, (seconds * 0.7).cos(), (seconds * 2.1).sin())
}

/// 30 s of uneven frames at about `fps`, on a clock that starts at `clock`.
fn log(fps: f64, clock: f64, position_at: impl Fn(f64) -> DVec3) -> Vec<TimedPosition> {
    let row = |frame: u32| {
        let seconds = (f64::from(frame) + 0.3 * f64::from(frame).sin()) / fps;
        TimedPosition { seconds: seconds + clock, position: position_at(seconds) }
    };
    (0..(30.0 * fps) as u32).map(row).collect()
}

fn score_one_file(truth: &[TimedPosition], drawn: &[TimedPosition]) -> LogScore {
    let one_clock = true;
    score_log(truth, drawn, one_clock).unwrap()
}

#[test]
fn a_perfect_follower_has_only_its_delay_at_any_rate_and_on_any_clock() {
    let cases = [(30.0, 0.0, 0.1), (144.0, 0.0, 4.0), (60.0, -2.5, 0.1), (240.0, 1.7e9, 0.05)];
    for (fps, clock, delay) in cases {
        let truth = log(100.0, 0.0, wander);
        let drawn = log(fps, clock, |time| wander(time - delay));
        let one_clock = clock == 0.0;
        let LogScore { score, incidents, .. } = score_log(&truth, &drawn, one_clock).unwrap();

        assert!((score.delay_ms.unwrap() - (delay + clock) * 1000.0).abs() < 0.5, "{score:?}");
        assert!(score.path_error.unwrap() < 0.005, "{score:?}");
        assert!(score.judder_pct.unwrap() < 1.0, "{score:?}");
        assert!(incidents.is_empty(), "{incidents:?}");
    }
}

#[test]
fn a_truth_that_ticks_slower_than_the_frames_or_teleports_is_no_judder() {
    let respawning = |time: f64| wander(time) + DVec3::X * (time / 7.0).floor() * 90.0;
    let truth = log(144.0, 0.0, |time| respawning((time * 50.0).floor() / 50.0));
    let drawn = log(144.0, 0.0, |time| respawning(time - 0.1));
    let LogScore { score, notes, .. } = score_one_file(&truth, &drawn);

    assert!((score.delay_ms.unwrap() - 100.0).abs() < 2.0, "{score:?}");
    assert!(score.judder_pct.unwrap() < 3.0, "{score:?}");
    assert_eq!(notes.len(), 2);
}

#[test]
fn frames_for_which_the_truth_is_missing_are_left_out() {
    let mut truth = log(60.0, 0.0, wander);
    truth.retain(|row| !(7.0..11.0).contains(&row.seconds));
    let drawn = log(60.0, 0.0, |time| wander(time - 0.1));
    let LogScore { score, notes, incidents, .. } = score_one_file(&truth, &drawn);

    assert!((score.delay_ms.unwrap() - 100.0).abs() < 1.0, "{score:?}");
    assert!(score.judder_pct.unwrap() < 2.0, "{score:?}");
    assert!(notes[0].contains("4.0 s"));
    assert!(incidents.is_empty());
}

#[test]
fn a_stall_its_jump_and_a_step_backward_are_listed_by_time() {
    let shown_time = |time: f64| match time {
        10.0..10.15 => 10.0,
        20.0..20.1 => 40.0 - time,
        _ => time,
    };
    let truth = log(60.0, 0.0, wander);
    let drawn = log(60.0, 0.0, |time| wander(shown_time(time) - 0.1));
    let incidents = score_one_file(&truth, &drawn).incidents;

    let listed: Vec<_> =
        incidents.iter().map(|incident| (incident.kind, incident.time.0.round())).collect();
    assert_eq!(
        listed,
        [
            (IncidentKind::Stall, 10.0),
            (IncidentKind::Jump, 10.0),
            (IncidentKind::Backward, 20.0),
            (IncidentKind::Jump, 20.0)
        ]
    );
}

#[test]
fn a_log_that_is_too_short_or_never_moves_has_no_score() {
    let one_clock = true;
    let error_of = |rows: &[TimedPosition]| score_log(rows, rows, one_clock).err();

    let moving = log(60.0, 0.0, wander);
    assert_eq!(error_of(&moving[..1]), Some(ScoreError::TooShort));
    assert_eq!(error_of(&moving[..120]), Some(ScoreError::TooShort));
    assert_eq!(error_of(&log(60.0, 0.0, |_| DVec3::ONE)), Some(ScoreError::NeverMoves));
}
