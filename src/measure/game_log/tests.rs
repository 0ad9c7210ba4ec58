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

fn score_entity(
    truth: &[TimedPosition],
    drawn: &[TimedPosition],
    kind: LogKind,
) -> Result<LogScore, ScoreError> {
    score_log(truth, drawn, &Vec::from_iter(drawn.iter().map(|row| row.seconds)), kind)
}

fn score_one_file(truth: &[TimedPosition], drawn: &[TimedPosition]) -> LogScore {
    score_entity(truth, drawn, LogKind::OneFile).unwrap()
}

/// Asserts that the log scores as a smooth follower that is 100 ms late.
fn assert_follows(log_score: &LogScore, max_judder_pct: f64) {
    let score = &log_score.score;
    assert!((score.delay_ms.unwrap() - 100.0).abs() < 2.0, "{score:?}");
    assert!(score.judder_pct.unwrap() < max_judder_pct, "{score:?}");
}

fn has_note(log_score: &LogScore, words: &str) -> bool {
    log_score.notes.iter().any(|note| note.contains(words))
}

#[test]
fn a_perfect_follower_has_only_its_delay_at_any_rate_and_on_any_clock() {
    let cases = [(30.0, 0.0, 0.1), (144.0, 0.0, 4.0), (60.0, -2.5, 0.1), (240.0, 1.7e9, 0.05)];
    for (fps, clock, delay) in cases {
        let truth = log(100.0, 0.0, wander);
        let drawn = log(fps, clock, |time| wander(time - delay));
        let kind = if clock == 0.0 { LogKind::OneFile } else { LogKind::TwoFiles };
        let LogScore { score, incidents, .. } = score_entity(&truth, &drawn, kind).unwrap();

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
    let error_of = |rows: &[TimedPosition]| score_entity(rows, rows, LogKind::OneFile).err();

    let moving = log(60.0, 0.0, wander);
    assert_eq!(error_of(&moving[..1]), Some(ScoreError::TooShort));
    assert_eq!(error_of(&moving[..120]), Some(ScoreError::TooShort));
    assert_eq!(error_of(&log(60.0, 0.0, |_| DVec3::ONE)), Some(ScoreError::NeverMoves));
}

#[test]
fn laps_are_matched_to_the_nearest_one_and_get_a_note() {
    for lap_seconds in [1.0, 2.5, 6.3] {
        let lap = |time: f64| {
            let (sin, cos) = (time / lap_seconds * std::f64::consts::TAU).sin_cos();
            DVec3::new(cos, sin, 0.0) * 50.0
        };
        for kind in [LogKind::OneFile, LogKind::TwoFiles] {
            let drawn = log(60.0, 0.0, |time| lap(time - 0.1));
            let log_score = score_entity(&log(100.0, 0.0, lap), &drawn, kind).unwrap();
            assert_follows(&log_score, 3.0);
            assert!(has_note(&log_score, &format!("repeats every {lap_seconds:.1} s")));
        }
    }
}

#[test]
fn a_delay_that_changes_among_laps_is_not_matched_a_lap_out() {
    let lap = |time: f64| DVec3::new(time.cos(), time.sin(), 0.0);
    let delay_at = |time: f64| if time < 20.0 { 0.1 } else { 0.3 };
    let drawn = log(60.0, 0.0, |time| lap(time - delay_at(time)));
    for rows in [1300, 1500, 1800] {
        let score = score_one_file(&log(60.0, 0.0, lap)[..rows], &drawn[..rows]).score;
        assert!((100.0..200.0).contains(&score.delay_ms.unwrap()), "{rows}: {score:?}");
    }
}

#[test]
fn long_rests_and_a_world_that_wraps_around_leave_the_delay_true() {
    // It walks for one second in every six.
    let resting = |time: f64| wander((time / 6.0).floor() + (time % 6.0).min(1.0));
    let wrapping = |time: f64| DVec3::new((time * 400.0) % 800.0, wander(time).y * 30.0, 0.0);
    let trembling =
        |time: f64| resting(time) + DVec3::X * ((time * 9e3).sin() * 1.5).round() * 1e-5;
    let paths: [&dyn Fn(f64) -> DVec3; 3] = [&resting, &wrapping, &trembling];
    for path in paths {
        let drawn = log(60.0, 0.0, |time| path(time - 0.1));
        assert_follows(&score_one_file(&log(60.0, 0.0, path), &drawn), 10.0);
    }
}

#[test]
fn an_offset_between_two_clocks_is_called_one_and_spoils_no_other_figure() {
    let truth = log(60.0, 0.0, wander);
    let mut drawn = log(60.0, -40.0, |time| wander(time - 0.1));
    // The client joined late.
    drawn.drain(..600);
    let log_score = score_entity(&truth, &drawn, LogKind::TwoFiles).unwrap();

    assert!(log_score.has_clock_offset && has_note(&log_score, "39.9 s apart"));
    assert!(log_score.score.judder_pct.unwrap() < 2.0, "{:?}", log_score.score);
}

#[test]
fn a_frozen_client_has_no_delay_and_a_long_freeze_is_left_out() {
    let truth = log(60.0, 0.0, wander);
    let frozen = log(60.0, 0.0, |_| wander(0.0));
    assert_eq!(score_entity(&truth, &frozen, LogKind::OneFile).err(), Some(ScoreError::Frozen));

    let freezing = log(60.0, 0.0, |time| wander(time.min(18.0) - 0.1));
    let log_score = score_one_file(&truth, &freezing);
    assert_follows(&log_score, 3.0);
    assert!(has_note(&log_score, "frozen"));
    assert_eq!(log_score.incidents[0].kind, IncidentKind::Stall);
}

#[test]
fn a_hang_that_writes_no_rows_is_listed_as_a_stall() {
    let mut drawn = log(60.0, 0.0, |time| wander(time - 0.1));
    drawn
        .retain(|row| !(10.0..10.4).contains(&row.seconds) && !(20.0..24.0).contains(&row.seconds));
    let log_score = score_one_file(&log(60.0, 0.0, wander), &drawn);

    assert_follows(&log_score, 3.0);
    assert!(has_note(&log_score, "hangs"));
    let times = log_score.incidents.iter().map(|incident| incident.time.0.round());
    assert_eq!(Vec::from_iter(times), [10.0, 20.0]);
}

#[test]
fn a_short_truth_swapped_tracks_and_a_slightly_wrong_scale_each_get_a_note() {
    let truth = log(60.0, 0.0, wander);
    let drawn = log(60.0, 0.0, |time| wander(time - 0.1));
    assert!(has_note(&score_one_file(&truth[..600], &drawn), "after the last"));
    assert!(has_note(&score_one_file(&drawn, &truth), "swapped"));

    let round = |time: f64| DVec3::new(time.cos(), (time * 1.7).sin(), 0.0);
    let larger = log(60.0, 0.0, |time| round(time - 0.1) * 1.3);
    assert!(has_note(&score_one_file(&log(60.0, 0.0, round), &larger), "times the size"));
}

#[test]
fn another_entity_or_other_axes_or_another_unit_get_no_score() {
    let other_entity = |time: f64| DVec3::new((time * 0.4).cos() * 9.0 + 15.0, 0.0, time % 2.0);
    let other_axes = |time: f64| DVec3::new(wander(time).z, wander(time).y, wander(time).x);
    let other_unit = |time: f64| wander(time) * 100.0;
    let paths: [&dyn Fn(f64) -> DVec3; 3] = [&other_entity, &other_axes, &other_unit];
    for path in paths {
        for kind in [LogKind::OneFile, LogKind::TwoFiles] {
            let error = score_entity(&log(60.0, 0.0, wander), &log(60.0, 0.0, path), kind).err();
            assert!(matches!(error, Some(ScoreError::PoorFit { .. })), "{error:?}");
        }
    }
}

#[test]
fn rounded_times_are_evened_out_and_truly_uneven_ones_are_not() {
    let rounded_row = |frame: u32| {
        let seconds = f64::from(frame) / 144.0;
        TimedPosition { seconds: (seconds * 1e3).round() / 1e3, position: wander(seconds - 0.1) }
    };
    let mut drawn: Vec<_> = (0..4000).map(rounded_row).collect();
    assert_eq!(even_out_rounded_times(&mut drawn), Some(0.001));
    assert_follows(&score_one_file(&log(100.0, 0.0, wander), &drawn), 1.5);

    let uneven_row = |frame: u32| {
        let seconds = rounded_row(frame).seconds;
        TimedPosition { seconds, position: wander(seconds) }
    };
    assert_eq!(even_out_rounded_times(&mut Vec::from_iter((0..4000).map(uneven_row))), None);
}

#[test]
fn an_entity_that_is_missing_while_the_log_goes_on_is_absent_and_does_not_stall() {
    let mut drawn = log(60.0, 0.0, |time| wander(time - 0.1));
    let row_seconds = Vec::from_iter(drawn.iter().map(|row| row.seconds));
    drawn.retain(|row| !(10.0..12.0).contains(&row.seconds));
    let truth = log(60.0, 0.0, wander);
    let log_score = score_log(&truth, &drawn, &row_seconds, LogKind::TwoFiles).unwrap();

    assert_follows(&log_score, 3.0);
    assert!(has_note(&log_score, "For 2.0 s it is absent"), "{:?}", log_score.notes);
    assert!(log_score.incidents.is_empty(), "{:?}", log_score.incidents);
}

#[test]
fn one_slow_stray_is_reported_with_its_distance_and_time() {
    let flat = |time: f64| wander(time) * DVec3::new(1.0, 1.0, 0.0);
    let stray = |time: f64| DVec3::Z * 0.64 * (-(time - 17.0).powi(2) * 4.0).exp();
    let drawn = log(60.0, 100.0, |time| flat(time - 0.1) + stray(time));
    let log_score = score_one_file(&log(60.0, 100.0, flat), &drawn);

    assert!((log_score.off_path - 0.64).abs() < 0.01, "{}", log_score.off_path);
    assert!((log_score.off_path_time.0 - 117.0).abs() < 0.05, "{:?}", log_score.off_path_time);
}

#[test]
fn whatever_skews_a_figure_gets_a_note_and_a_clean_log_gets_none() {
    let truth = log(100.0, 0.0, wander);
    let follower = |time: f64| wander(time - 0.1);
    let clean = log(144.0, 0.0, follower);
    assert_eq!(score_one_file(&truth, &clean).notes, [""; 0]);

    let short = clean[..7 * 144].to_vec();
    let late_for_a_while = log(144.0, 0.0, |time| {
        if (12.0..15.0).contains(&time) { follower(time - 0.8) } else { follower(time) }
    });
    let offset = log(144.0, 0.0, |time| follower(time) + DVec3::Y * 0.5);
    let rounded_positions = log(144.0, 0.0, |time| (follower(time) * 100.0).round() / 100.0);
    let round_time =
        |row: &TimedPosition| TimedPosition { seconds: (row.seconds * 1e3).round() / 1e3, ..*row };
    let rounded_times = clean.iter().map(round_time).collect();
    for (drawn, words) in [
        (short, "could be scored"),
        (late_for_a_while, "For 3.0 s the delay is far from its usual value"),
        (offset, "a steady offset"),
        (rounded_positions, "are rounded"),
        (rounded_times, "are rounded"),
    ] {
        let log_score = score_one_file(&truth, &drawn);
        assert!(has_note(&log_score, words), "{words}: {:?}", log_score.notes);
    }
}
