//! Entities that are sent on change, by priority, or only while in view.

use glam::{Quat, Vec3};

use super::game::*;
use super::*;

/// Each kind of game, at 10, 20 and 60 snapshots a second.
fn games() -> impl Iterator<Item = Game> {
    let at_rate = |hz| {
        [false, true].map(|velocity| Game { interval: Seconds(1.0) / hz, ..Game::new(velocity) })
    };
    [20.0, 10.0, 60.0].into_iter().flat_map(at_rate)
}

/// Names a run in a failed assertion.
fn label(game: &Game, config: &impl Technique) -> String {
    format!("{:.3}, velocity {}, {config:?}", game.interval, game.sends_velocity)
}

fn usual_lag(game: &Game, config: impl Technique) -> Seconds {
    let steady = Game { interval: game.interval, ..Game::new(game.sends_velocity) };
    steady.lag(&steady.play(config))
}

#[test]
fn an_entity_that_is_no_longer_sent_rests_at_its_last_sample_within_a_second() {
    for at_rest in [Sends::Others, Sends::Nothing] {
        for game in games().map(|game| game.with_rest(3.0..8.0, at_rest)) {
            for_each_technique!(|config| {
                for shown in during(&game.play(config), 4.0..8.0) {
                    let Drawn { position, guessing, .. } = shown.drawn;
                    assert!(position == 18.0 && !guessing, "{shown:?} {}", label(&game, &config));
                }
            });
        }
    }
}

#[test]
fn it_wakes_with_no_step_back_and_no_jump_and_at_the_usual_lag() {
    for at_rest in [Sends::Others, Sends::Nothing] {
        for wake in [4.0, 4.52, 8.0] {
            for game in games().map(|game| game.with_rest(3.0..wake, at_rest)) {
                for_each_buffering_technique!(|config| {
                    let frames = game.play(config);
                    let label = format!("{wake} {}", label(&game, &config));
                    assert_time_runs_forward(&frames);
                    for step in steps(during(&frames, wake..wake + 1.0)) {
                        assert!((-0.001..1.5).contains(&step), "{step} {label}");
                    }
                    let lag = game.lag(during(&frames, wake..wake + 0.5));
                    assert!(
                        (lag - usual_lag(&game, config)).abs() < Seconds(0.01),
                        "{lag} {label}"
                    );
                });
            }
        }
    }
}

#[test]
fn an_entity_that_is_said_to_be_unchanged_stops_and_starts_exactly() {
    for rest in [3.0..8.0, 3.0..3.2, 3.01..5.0 + 2.0 * FRAME.0] {
        // At 10 Hz the default buffer is too short for `hermite` to hear of the rest in time.
        let games = games().filter(|game| game.interval <= INTERVAL);
        for game in games.map(|game| game.with_rest(rest.clone(), Sends::Unchanged)) {
            for_each_buffering_technique!(|config| {
                let frames = game.play(config);
                let frames = during(&frames, 2.0..10.0);
                let label = format!("{rest:?} {}", label(&game, &config));
                for step in steps(frames) {
                    assert!((-0.001..1.5).contains(&step), "{step} {label}");
                }
                let is_on_snapshots = rest.start == 3.0;
                let tolerance =
                    if is_on_snapshots { 0.002 } else { SPEED * game.interval.as_f32() / 3.0 };
                let error = game.worst_error(frames);
                assert!(error < tolerance, "{error} {label}");
            });
        }
    }
}

#[test]
fn a_resting_entity_that_is_sent_once_a_second_wakes_at_the_usual_lag() {
    for sends_velocity in [false, true] {
        let mut game = Game::new(sends_velocity).with_rest(3.0..15.5, Sends::Others);
        let on_change = game.sends;
        game.sends = Box::new(move |n| if n % 20 == 0 { Sends::Sample } else { on_change(n) });
        for_each_buffering_technique!(|config| {
            let lag = game.lag(during(&game.play(config), 15.5..16.0));
            assert!((lag - usual_lag(&game, config)).abs() < Seconds(0.01), "{lag} {config:?}");
        });
    }
}

#[test]
fn a_short_step_every_second_is_not_taken_for_a_low_rate_if_its_velocity_is_sent() {
    // It moves during the last interval of each second.
    let path =
        Box::new(|time: f64| SPEED * (time.floor() * 0.05 + (time.fract() - 0.95).max(0.0)) as f32);
    let sends = Box::new(|n| if n % 20 == 0 { Sends::Sample } else { Sends::Others });
    let game = Game { path, sends, ..Game::new(true) };
    for frames in [game.play(BufferedConfig::default()), game.play(HermiteConfig::default())] {
        assert!(game.worst_error(&frames) < 0.01, "{}", game.worst_error(&frames));
    }
}

#[test]
fn a_rotation_at_rest_that_is_sent_once_a_second_gets_no_delay_of_its_own() {
    let mut timeline = Timeline::new(AdaptiveConfig::default());
    let mut remote = Remote::new();
    for number in 0..400 {
        let now = INTERVAL * f64::from(number);
        timeline.observe(now, now);
        if number % 20 == 0 {
            let rotation = Quat::from_scaled_axis(Vec3::new(0.3, 1.1, -0.7));
            remote.receive(&timeline, Sample::new(now, rotation));
            timeline.advance(now);
            assert_eq!(remote.time(&timeline), timeline.time());
        }
        timeline.advance(now + FRAME);
        remote.draw(&timeline);
    }
}

#[test]
fn an_entity_in_every_nth_snapshot_moves_evenly_and_its_time_is_true() {
    for every in [2, 4, 10, 20] {
        for mut game in games() {
            game.sends =
                Box::new(move |n| if n % every == 0 { Sends::Sample } else { Sends::Others });
            let own_interval = game.interval * f64::from(every);
            for_each_buffering_technique!(|config| {
                let frames = game.play(config);
                let label = format!("{every} {}", label(&game, &config));
                assert_time_runs_forward(&frames);

                let settled = during(&frames, 2.0 + 3.0 * own_interval.0..20.0);
                assert!(
                    worst_wobble(settled, 1.0) < 0.05,
                    "{} {label}",
                    worst_wobble(settled, 1.0)
                );
                assert!(game.worst_error(settled) < 0.01, "{label}");
                let max_lag = usual_lag(&game, config) + own_interval - game.interval;
                assert!(game.lag(settled) < max_lag + Seconds(0.005), "{label}");
            });
        }
    }
}

#[test]
fn an_entity_follows_its_priority_down_and_up_without_a_jump() {
    for sends_velocity in [false, true] {
        let mut game = Game { duration: Seconds(30.0), ..Game::new(sends_velocity) };
        // From 5 to 15 s it is sent at uneven gaps of three to six snapshots.
        let is_sent = |n: u32| !(100..300).contains(&n) || [0, 3, 9, 13].contains(&(n % 18));
        game.sends = Box::new(move |n| if is_sent(n) { Sends::Sample } else { Sends::Others });
        for_each_buffering_technique!(|config| {
            let frames = game.play(config);
            assert!(steps(during(&frames, 2.0..30.0)).all(|step| (0.0..1.3).contains(&step)));
            let wobble = worst_wobble(during(&frames, 9.0..15.0), 1.0);
            assert!(wobble < 0.05, "{wobble} {config:?}");
            assert!((game.lag(&frames) - usual_lag(&game, config)).abs() < Seconds(0.005));
        });
    }
}

#[test]
fn an_entity_that_returns_into_view_jumps_once() {
    for absence in [0.8, 5.0, 30.0] {
        for mut game in games() {
            let interval = game.interval.0;
            let is_hidden = move |n| (3.01..3.0 + absence).contains(&(f64::from(n) * interval));
            game.sends =
                Box::new(move |n| if is_hidden(n) { Sends::Others } else { Sends::Sample });
            game.duration = Seconds(5.0 + absence);
            for_each_buffering_technique!(|config| {
                let frames = game.play(config);
                let label = format!("{absence} {}", label(&game, &config));
                assert_time_runs_forward(&frames);
                assert_eq!(
                    steps(during(&frames, 2.0..99.0)).filter(|&step| step > 1.5).count(),
                    1,
                    "{label}"
                );
                let returned = during(&frames, 3.3 + absence..99.0);
                assert!(game.worst_error(returned) < 0.01, "{label}");
                assert!(
                    (game.lag(returned) - usual_lag(&game, config)).abs() < Seconds(0.01),
                    "{} {} {label}",
                    game.lag(returned),
                    usual_lag(&game, config)
                );
            });
        }
    }
}

#[test]
fn after_a_short_outage_a_moving_entity_catches_up_without_a_jump() {
    for always_sends in [false, true] {
        let sends =
            Box::new(|n| if (60..80).contains(&n) { Sends::Nothing } else { Sends::Sample });
        let frames =
            Game { sends, always_sends, ..Game::new(true) }.play(AdaptiveConfig::default());
        for step in steps(&frames) {
            assert!((0.0..3.0).contains(&step), "{step} {always_sends}");
        }
    }
}

#[test]
fn a_sample_that_was_overtaken_by_unchanged_still_decides_where_it_rests() {
    let mut timeline = Timeline::new(BufferedConfig::default());
    let mut remote = Remote::new();
    timeline.observe(Seconds(0.0), Seconds(0.0));
    remote.receive(&timeline, Sample::new(Seconds(0.0), 1.0));
    timeline.observe(Seconds(0.1), Seconds(0.1));
    remote.unchanged(&timeline, Seconds(0.1));
    remote.receive(&timeline, Sample::new(Seconds(0.05), 2.0));
    timeline.advance(Seconds(0.3));
    assert_eq!(remote.draw(&timeline).unwrap().position, 2.0_f32);
}

#[test]
fn a_velocity_counts_the_whole_turns_of_a_wheel() {
    for radians_a_second in [90.0, -90.0, 200.0, 10.0] {
        let packets = steady(|time| {
            let angle = (radians_a_second * time.0).rem_euclid(std::f64::consts::TAU) as f32;
            let spin = radians_a_second as f32;
            let wheel = (Angle(angle), Quat::from_rotation_x(angle));
            Sample::new(time, wheel).with_velocity((spin, Vec3::X * spin))
        });
        for_each_buffering_technique!(|config| for drawn in &play(config, &packets)[60..] {
            let angle = (radians_a_second * drawn.time.0) as f32;
            let (error, turn) =
                drawn.position.delta_to((Angle(angle), Quat::from_rotation_x(angle)));
            assert!(error.abs() < 0.01 && turn.length() < 0.01, "{radians_a_second} {config:?}");
        });
    }
}

#[test]
fn a_second_draw_in_a_frame_gives_the_same_answer_and_changes_nothing() {
    for_each_technique!(|config| {
        let mut timeline = Timeline::new(config);
        let mut drawn_once = Remote::new();
        let mut drawn_twice = Remote::new();
        for frame in 0..300 {
            let now = FRAME * f64::from(frame);
            if frame % 3 == 0 {
                timeline.observe(now, now);
            }
            if frame % 12 == 0 {
                drawn_once.receive(&timeline, Sample::new(now, now.0.sin()));
                drawn_twice.receive(&timeline, Sample::new(now, now.0.sin()));
            }
            timeline.advance(now);
            let expected = drawn_once.draw(&timeline);
            assert_eq!([drawn_twice.draw(&timeline), drawn_twice.draw(&timeline)], [expected; 2]);
        }
    });
}
