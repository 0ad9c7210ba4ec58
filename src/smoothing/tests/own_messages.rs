//! `Timeline` and `Remote` under their defaults, on traffic that only a game's own messages have.

use super::game::*;
use super::*;

/// What `send` gives for each snapshot, 20 a second, is handed to the entity. Returns each frame's
/// time, and where the entity is drawn if it is present.
fn watch<K: Technique>(
    config: K,
    mut send: impl FnMut(&mut Timeline<K>, &mut Remote<f32, K>, f64, Seconds),
) -> Vec<(f64, f32)> {
    let mut timeline = Timeline::new(config);
    let mut remote = Remote::new();
    let mut frames = Vec::new();
    for frame in 0..600 {
        let now = FRAME * f64::from(frame);
        if frame % 3 == 0 {
            send(&mut timeline, &mut remote, now.0, now + LATENCY);
        }
        timeline.advance(now + LATENCY);
        if remote.presence(&timeline) == Presence::Present {
            frames.extend(remote.draw(&timeline).map(|drawn| (now.0, drawn.position)));
        }
    }
    frames
}

fn running(time: f64) -> Sample<f32> {
    Sample::new(Seconds(time), SPEED * time as f32).with_velocity(SPEED)
}

/// Each frame's movement after `from`, as a multiple of a frame's at `SPEED`.
fn steps_after(from: f64, frames: &[(f64, f32)]) -> Vec<f32> {
    let pairs = frames.array_windows().filter(|[(now, _), _]| *now > from);
    pairs.map(|[(_, before), (_, after)]| (after - before) / (SPEED * FRAME.as_f32())).collect()
}

#[test]
fn a_clock_that_is_set_back_by_any_amount_is_followed_within_half_a_second() {
    for step in [0.5, 2.9999, 15.0, 25.0, 1e6] {
        for_each_buffering_technique!(|config| {
            let frames = watch(config, |timeline, remote, time, arrival| {
                let stamp = Seconds(if time < 5.0 { time } else { time - step });
                timeline.observe(stamp, arrival);
                remote.receive(timeline, Sample { time: stamp, ..running(time) });
            });
            assert!(frames.iter().filter(|(now, _)| *now > 1.0).count() > 537, "it blinks");
            assert!(frames.iter().all(|&(now, x)| x <= SPEED * now as f32));
            assert!(
                steps_after(5.5, &frames).iter().all(|step| (step - 1.0).abs() < 0.05),
                "{step} {config:?}"
            );
        });
    }
}

#[test]
fn samples_that_are_always_older_than_their_snapshots_are_waited_for() {
    for_each_buffering_technique!(|config| {
        let frames = watch(config, |timeline, remote, time, arrival| {
            timeline.observe(Seconds(time), arrival);
            remote.receive(timeline, running(time - 0.15));
        });
        assert!(
            steps_after(2.0, &frames).iter().all(|step| (step - 1.0).abs() < 0.02),
            "{config:?}"
        );
    });
}

#[test]
fn an_even_walk_goes_on_up_to_a_teleport() {
    let frames = watch(AdaptiveConfig::default(), |timeline, remote, time, arrival| {
        let teleports = u8::from(time > 5.0);
        let mut sample = running(time).with_teleports(teleports);
        sample.position += 100.0 * f32::from(teleports);
        timeline.observe(sample.time, arrival);
        remote.receive(timeline, sample);
    });
    let unwrapped: Vec<_> = frames.iter().map(|&(now, x)| (now, x % 100.0)).collect();
    assert!(steps_after(2.0, &unwrapped).iter().all(|step| (step - 1.0).abs() < 0.02));
}

#[test]
fn a_grenade_sets_off_evenly_never_goes_back_and_catches_up_after_a_loss() {
    let thrown = |is_sent: fn(u32) -> bool, is_lost: fn(u32) -> bool| {
        let frames = watch(AdaptiveConfig::default(), |timeline, remote, time, arrival| {
            let number = (time / INTERVAL.0).round() as u32;
            if !is_lost(number) {
                timeline.observe(Seconds(time), arrival);
                if number >= 100 && is_sent(number) {
                    remote.receive(timeline, running(time));
                }
            }
        });
        assert!(frames.len() > 200);
        steps_after(0.0, &frames)
    };
    assert!(thrown(|number| number == 100, |_| false).iter().all(|&step| step == 0.0));
    assert!(
        thrown(|number| number % 4 == 0, |_| false).iter().all(|step| (step - 1.0).abs() < 0.05)
    );
    let with_loss = thrown(|number| number % 4 == 0, |number| (112..=116).contains(&number));
    assert!(with_loss.iter().all(|step| (0.0..1.6).contains(step)), "{with_loss:?}");
}

#[test]
fn the_default_buffer_is_two_intervals_and_at_least_a_tenth_of_a_second() {
    for (interval, buffer) in [(0.2, 0.4), (0.05, 0.1), (FRAME.0, 0.1)] {
        let game = Game { interval: Seconds(interval), ..Game::new(false) };
        let lag = game.lag(&game.play(BufferedConfig::default()));
        assert!((lag - LATENCY - Seconds(buffer)).abs() < Seconds(0.005), "{lag} at {interval}");
    }
}

#[test]
fn a_despawn_may_come_early_and_a_later_sample_brings_the_entity_back() {
    for_each_buffering_technique!(|config| {
        let frames = watch(config, |timeline, remote, time, arrival| {
            timeline.observe(Seconds(time), arrival);
            if time > 3.0 {
                remote.despawn(Seconds(4.01));
            }
            if !(4.01..4.99).contains(&time) {
                remote.receive(timeline, running(time));
            }
        });
        let gaps = frames.array_windows().map(|[(before, _), (after, _)]| after - before);
        let absences: Vec<f64> = gaps.filter(|&gap| gap > 0.02).collect();
        assert!(matches!(absences[..], [absence] if (absence - 1.0).abs() < 0.03), "{absences:?}");
        let uneven = steps_after(2.0, &frames).into_iter().filter(|step| (step - 1.0).abs() > 0.05);
        assert!(uneven.count() <= 2, "{config:?}");
    });
}

#[test]
fn the_earliest_despawn_counts_though_it_overtakes_the_first_sample() {
    let frames = watch(AdaptiveConfig::default(), |timeline, remote, time, arrival| {
        timeline.observe(Seconds(time), arrival);
        if (3.0..3.04).contains(&time) {
            remote.despawn(Seconds(6.0));
            remote.despawn(Seconds(4.0));
            remote.despawn(Seconds(5.0));
        } else if (3.04..3.99).contains(&time) {
            remote.receive(timeline, running(time));
        }
    });
    let (last_shown, _) = frames[frames.len() - 1];
    assert!((4.0..4.2).contains(&last_shown), "{last_shown}");
}

#[test]
fn a_rest_is_where_the_last_change_was_though_that_change_comes_late() {
    for_each_buffering_technique!(|config| {
        let frames = watch(config, |timeline, remote, time, arrival| {
            timeline.observe(Seconds(time), arrival);
            match (time / INTERVAL.0).round() as u32 {
                ..60 => remote.receive(timeline, running(time)),
                60 => {}
                62 => remote.receive(timeline, running(3.0)),
                _ => remote.unchanged(timeline, Seconds(time)),
            }
        });
        assert_eq!(frames[frames.len() - 1].1, running(3.0).position, "{config:?}");
    });
}
