//! A `Sender` on a game's server, and its clients.

use std::f64::consts::TAU;

use glam::{Quat, Vec3};
use proptest::prelude::*;

use super::*;
use crate::seeded;

const LATENCY: Seconds = Seconds(0.03);
const SECONDS: f64 = 30.0;

/// The updates of a server with one entity, whose sample at each time is `sample`.
fn send<T: Smoothable>(
    rate_hz: f64,
    tick_hz: f64,
    mut sample: impl FnMut(Seconds) -> Sample<T>,
) -> Vec<Update<(), T>> {
    let mut sender = Sender::new(rate_hz);
    let mut updates = Vec::new();
    for tick in 0..(SECONDS * tick_hz) as u32 {
        let now = Seconds(f64::from(tick) / tick_hz);
        sender.record((), sample(now));
        updates.extend(sender.end_tick(now));
    }
    updates
}

/// Each frame's time and what it draws. `transit` is given an update's number, and returns `None`
/// to lose it.
fn draw<T: Smoothable>(
    config: impl Technique,
    updates: &[Update<(), T>],
    transit: impl Fn(usize) -> Option<Seconds>,
) -> Vec<(Seconds, Drawn<T>)> {
    let mut arrivals = Vec::new();
    for (number, update) in updates.iter().enumerate() {
        arrivals.extend(transit(number).map(|transit| (update.time + transit, update)));
    }
    arrivals.sort_by(|a, b| a.0.0.total_cmp(&b.0.0));
    let mut arrivals = arrivals.into_iter().peekable();

    let mut timeline = Timeline::new(config);
    let mut remote = Remote::new();
    let mut frames = Vec::new();
    for frame in 0..(SECONDS * 60.0) as u32 {
        let now = FRAME * f64::from(frame);
        while let Some((arrival, update)) = arrivals.next_if(|(arrival, _)| *arrival <= now) {
            timeline.observe_update(update.time, arrival, update.pacing);
            for &sample in &update.paths[&()] {
                remote.receive(&timeline, sample);
            }
        }
        timeline.advance(now);
        frames.extend(remote.draw(&timeline).map(|drawn| (now, drawn)));
    }
    assert_eq!(timeline.rejected().total() + remote.rejected().total(), 0);
    frames.retain(|&(now, _)| now > Seconds(5.0));
    frames
}

/// Runs at 6 metres a second, and turns round every 1.3 s.
fn shuttle(time: Seconds) -> Sample<f32> {
    Sample::new(time, 6.0 * (time.0 % 2.6 - 1.3).abs() as f32)
}

/// Jumps about at random, so that every tick is a surprise.
fn noise() -> impl FnMut(Seconds) -> Sample<f32> {
    let mut state: u32 = 1;
    move |time| {
        state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        Sample::new(time, (state >> 16) as f32)
    }
}

/// The farthest that the shuttle is drawn from where it was at the frame's own `Drawn::time`.
fn worst_error(frames: &[(Seconds, Drawn<f32>)]) -> f32 {
    let error =
        |(_, drawn): &(_, Drawn<f32>)| (drawn.position - shuttle(drawn.time).position).abs();
    frames.iter().map(error).fold(0.0, f32::max)
}

fn mean_delay<T>(frames: &[(Seconds, Drawn<T>)]) -> Seconds {
    let sum: f64 = frames.iter().map(|(now, drawn)| (*now - drawn.time).0).sum();
    Seconds(sum / frames.len() as f64)
}

#[test]
fn the_mean_rate_is_between_a_half_and_the_whole_of_what_was_asked_at_any_tick_rate() {
    for tick_hz in [20.0, 30.0, 50.0, 60.0, 128.0] {
        for rate_hz in [1.0, 5.0, 7.0, 20.0] {
            let allowed = rate_hz * SECONDS;
            let busy = send(rate_hz, tick_hz, noise()).len() as f64;
            let idle = send(rate_hz, tick_hz, |time| Sample::new(time, 1.0f32)).len() as f64;
            let case = format!("{rate_hz} of {tick_hz} Hz: {busy} and {idle}");
            assert!(((0.9 * allowed).min(allowed - 5.0)..=allowed + 5.0).contains(&busy), "{case}");
            assert!((0.5 * allowed..0.75 * allowed).contains(&idle), "{case}");
        }
    }
}

#[test]
fn no_gap_is_longer_than_the_pacing_says() {
    for tick_hz in [30.0, 50.0, 60.0, 128.0] {
        for rate_hz in [1.0, 7.0, 20.0] {
            for pair in send(rate_hz, tick_hz, shuttle).windows(2) {
                let gap = pair[1].time - pair[0].time;
                assert!(
                    gap <= pair[1].pacing.max_gap() + Seconds::ROUNDING,
                    "{gap:?} at {tick_hz} Hz"
                );
            }
        }
    }
}

#[test]
fn a_turn_is_sent_at_once_and_a_straight_seldom() {
    let updates = send(5.0, 60.0, shuttle);
    for turn in 4..20 {
        let turn_time = Seconds(1.3) * f64::from(turn);
        let next = updates.iter().find(|update| update.time > turn_time + FRAME / 2.0).unwrap();
        assert!(next.time - turn_time < next.pacing.delay + FRAME * 1.5, "{:?}", next.time);
    }
    assert!(updates.len() < 125, "{} of 150", updates.len());
}

#[test]
fn the_paths_hold_every_sample_once() {
    let updates = send(5.0, 60.0, shuttle);
    let samples = updates.iter().flat_map(|update| &update.paths[&()]);
    for (tick, sample) in samples.enumerate() {
        assert_eq!(*sample, shuttle(Seconds(tick as f64 / 60.0)));
    }
    assert!(updates.iter().all(|update| update.paths[&()].last().unwrap().time == update.time));
}

#[test]
fn adaptive_plays_much_sooner_than_with_steady_snapshots_and_hardly_strays() {
    for tick_hz in [30.0, 60.0, 128.0] {
        for rate_hz in [5.0, 15.0] {
            let updates = send(rate_hz, tick_hz, shuttle);
            let frames = draw(AdaptiveConfig::default(), &updates, |_| Some(LATENCY));
            let delay = mean_delay(&frames);
            let error = worst_error(&frames);
            let case = format!("{rate_hz} of {tick_hz} Hz: {delay:?}, {error} m");
            assert!(delay < LATENCY + Seconds(0.6 / rate_hz), "{case}");
            // A turn costs at most two ticks' steps.
            assert!(error < 12.1 / tick_hz as f32, "{case}");
        }
    }
}

#[test]
fn every_technique_follows_it_through_loss_and_reordering() {
    let updates = send(20.0, 60.0, shuttle);
    let transit = |number: usize| match number % 11 {
        3 => None,
        7 => Some(LATENCY + Seconds(0.06)),
        _ => Some(LATENCY),
    };
    for_each_technique!(|config| {
        let frames = draw(config, &updates, transit);
        let lag = |(now, drawn): &(_, Drawn<f32>)| (drawn.position - shuttle(*now).position).abs();
        let worst = frames.iter().map(lag).fold(0.0, f32::max);
        assert!(worst < 2.5, "{config:?} is {worst} m from the truth");
    });
}

#[test]
fn a_lost_update_on_a_long_straight_is_not_seen() {
    // Each turn takes two ticks, so that it is an acceleration that does not last.
    let long_shuttle = |time: Seconds| {
        let x = |time: f64| 6.0 * (time % 16.0 - 8.0).abs() as f32;
        Sample::new(time, (x(time.0) + x(time.0 + FRAME.0)) / 2.0)
    };
    for rate_hz in [5.0, 20.0] {
        let updates = send(rate_hz, 60.0, long_shuttle);
        let lost = updates.iter().position(|update| update.time > Seconds(21.0)).unwrap();
        let transit = |number| (number != lost).then_some(LATENCY);
        let mut frames = draw(AdaptiveConfig::default(), &updates, transit);

        frames.retain(|(now, _)| (20.0..23.0).contains(&now.0));
        for [(_, before), (_, after)] in frames.array_windows() {
            let speed = (before.position - after.position) / FRAME.as_f32();
            assert!((4.5..7.5).contains(&speed), "{speed} at {rate_hz} Hz");
        }
    }
}

#[test]
fn in_an_outage_the_guess_ends_after_two_of_the_longest_gaps_and_the_longest_guess() {
    let updates = send(20.0, 60.0, |time| Sample::new(time, time.as_f32()));
    let count = updates.partition_point(|update| update.time < Seconds(10.0));
    let config = AdaptiveConfig::default();
    let frames = draw(config, &updates[..count], |_| Some(LATENCY));

    let Update { time, pacing, .. } = updates[count - 1];
    let guessed = Seconds(frames.last().unwrap().1.position.into()) - time;
    let limit = pacing.max_gap() * 2.0 + Seconds(0.132);
    assert!((pacing.max_gap()..limit).contains(&guessed), "{guessed:?}");
}

#[test]
fn a_lost_stop_is_mended_by_the_next_update_without_a_jump() {
    let runs_and_stops = |time: Seconds| Sample::new(time, 6.0 * time.0.min(10.0) as f32);
    let updates = send(20.0, 60.0, runs_and_stops);
    let stop = updates.iter().position(|update| update.time > Seconds(10.01)).unwrap();
    // The repeat is lost too, since it would come in time.
    let transit = |number| (number != stop && number != stop + 1).then_some(LATENCY);
    let frames = draw(AdaptiveConfig::default(), &updates, transit);

    let positions: Vec<f32> = frames.iter().map(|(_, drawn)| drawn.position).collect();
    let farthest = positions.iter().copied().fold(0.0, f32::max);
    assert!((60.01..60.7).contains(&farthest), "{farthest}");
    assert!(positions.windows(2).all(|pair| (pair[1] - pair[0]).abs() < 0.11));
    assert_eq!(positions.last(), Some(&60.0));
}

#[test]
fn a_teleport_is_one_jump_even_if_its_update_is_lost() {
    let teleporting = |time: Seconds| match time.0 < 10.0 {
        true => Sample::new(time, time.0 as f32),
        false => Sample::new(time, 1000.0 + time.0 as f32).with_teleports(1),
    };
    let updates = send(5.0, 60.0, teleporting);
    let jump = updates.iter().position(|update| update.time >= Seconds(10.0)).unwrap();
    assert_eq!(updates[jump].time, Seconds(10.0));

    for lost in [None, Some(jump)] {
        for_each_technique!(|config| {
            let frames = draw(config, &updates, |number| (Some(number) != lost).then_some(LATENCY));
            let is_between =
                |(_, drawn): &(_, Drawn<f32>)| (11.0..1009.0).contains(&drawn.position);
            assert!(!frames.iter().any(is_between), "{config:?}");
            assert!(frames.last().unwrap().1.position > 1029.0, "{config:?}");
        });
    }
}

#[test]
fn a_spawn_and_a_despawn_are_sent_in_their_own_ticks_with_the_whole_path_between() {
    let mut sender = Sender::new(2.0);
    let mut guest_updates = Vec::new();
    for tick in 0..600 {
        let now = FRAME * f64::from(tick);
        sender.record("host", Sample::new(now, 0.0f32));
        if (310..445).contains(&tick) {
            sender.record("guest", Sample::new(now, 1.0));
        }
        guest_updates
            .extend(sender.end_tick(now).filter(|update| update.paths.contains_key("guest")));
    }
    let [first, .., last] = &guest_updates[..] else { panic!("{guest_updates:?}") };
    assert_eq!(first.time, FRAME * 310.0);
    assert_eq!(last.time, FRAME * 445.0);
    assert_eq!(last.despawns, [("guest", last.time)].into());

    let samples = guest_updates.iter().flat_map(|update| &update.paths["guest"]);
    assert_eq!(samples.count(), 445 - 310);
}

#[test]
fn a_stop_is_not_overshot_on_a_perfect_link_at_any_tick_rate() {
    for tick_hz in [20.0, 30.0, 60.0, 128.0] {
        for rate_hz in [5.0, 20.0] {
            let runs_and_stops = |time: Seconds| Sample::new(time, 6.0 * time.0.min(20.0) as f32);
            let updates = send(rate_hz, tick_hz, runs_and_stops);
            let frames = draw(AdaptiveConfig::default(), &updates, |_| Some(LATENCY));
            let farthest = frames.iter().map(|(_, drawn)| drawn.position).fold(0.0, f32::max);
            assert!(farthest < 120.01, "{farthest} at {rate_hz} of {tick_hz} Hz");
        }
    }
}

#[test]
fn joins_in_every_tick_do_not_raise_the_mean_rate() {
    let mut sender = Sender::new(5.0);
    let mut count = 0;
    for tick in 0..1800 {
        let now = FRAME * f64::from(tick);
        sender.record(tick, Sample::new(now, 0.0f32));
        count += sender.end_tick(now).iter().count();
    }
    assert!((145..=155).contains(&count), "{count}");
}

#[test]
fn a_turn_of_the_heading_alone_is_a_surprise() {
    let looks_round = |time: Seconds| {
        let yaw = (time.0 - 10.05).clamp(0.0, 1.0) as f32;
        Sample::new(time, (Vec3::X * 500.0 * time.as_f32(), Quat::from_rotation_y(yaw)))
    };
    let updates = send(5.0, 60.0, looks_round);
    let next = updates.iter().find(|update| update.time > Seconds(10.06)).unwrap();
    assert!(next.time < Seconds(10.2), "{:?}", next.time);
}

#[test]
fn a_server_may_change_between_steady_snapshots_and_surprises() {
    for_each_technique!(|config| {
        let mut sender = Sender::new(20.0);
        let mut timeline = Timeline::new(config);
        let mut remote = Remote::new();
        for tick in 0..1800 {
            let now = FRAME * f64::from(tick);
            let sample = Sample::new(now, 6.0 * now.as_f32());
            sender.record((), sample);
            let update = sender.end_tick(now);

            let is_steady = tick / 300 % 2 == 0;
            if is_steady && tick % 3 == 0 {
                timeline.observe(now, now);
                remote.receive(&timeline, sample);
            } else if !is_steady && let Some(update) = update {
                timeline.observe_update(update.time, now, update.pacing);
                update.paths[&()].iter().for_each(|&sample| remote.receive(&timeline, sample));
            }
            timeline.advance(now);
            let lag = sample.position - remote.draw(&timeline).unwrap().position;
            assert!(tick < 60 || (-0.1..1.3).contains(&lag), "{config:?}: {lag} m at tick {tick}");
        }
    });
}

#[test]
fn it_goes_on_after_a_pause_or_a_clock_that_is_set_back() {
    let mut sender = Sender::new(20.0);
    let mut run = |times: &mut dyn Iterator<Item = u32>| {
        let mut count = 0;
        for now in times.map(|tick| FRAME * f64::from(tick)) {
            sender.record((), shuttle(now));
            if let Some(update) = sender.end_tick(now) {
                assert!(update.paths[&()].is_sorted_by(|a, b| a.time < b.time));
                count += 1;
            }
        }
        count
    };
    assert!(run(&mut (6000..6600)) >= 100);
    assert_eq!(run(&mut std::iter::repeat_n(6599, 600)), 0);
    assert!(run(&mut (6600..7200)) >= 100);
    assert!(run(&mut (0..600)) >= 100);
}

#[test]
fn faulty_values_are_counted_and_never_sent() {
    for rate_hz in [f64::NAN, -1.0, 0.0, f64::INFINITY, 20.0] {
        let mut sender = Sender::new(rate_hz);
        let mut count = 0;
        for tick in 0..600 {
            let now = FRAME * f64::from(tick);
            let position = if tick % 100 == 50 { f32::NAN } else { f32::MAX * (tick % 2) as f32 };
            sender.record((), Sample::new(now, position));
            assert_eq!(sender.end_tick(Seconds(f64::NAN)), None);
            if let Some(update) = sender.end_tick(now) {
                assert!(update.pacing.is_possible(), "{update:?}");
                assert!(update.paths[&()].iter().all(|sample| sample.position.is_finite()));
                count += 1;
            }
        }
        assert!(count >= 3, "{count} at {rate_hz} Hz");
        assert_eq!(sender.rejected().not_finite, 606);
        assert_eq!(sender.rejected().impossible_config, u32::from(rate_hz != 20.0));
    }
}

#[test]
fn an_impossible_pacing_is_taken_for_a_steady_snapshot() {
    for bad in [f64::NAN, -1.0, 1e9, f64::INFINITY].map(Seconds) {
        for pacing in [Pacing::new(bad, FRAME), Pacing::new(INTERVAL, bad)] {
            let mut timeline = Timeline::new(AdaptiveConfig::default());
            for number in 0..200 {
                let now = INTERVAL * f64::from(number);
                timeline.observe_update(now, now, pacing);
                timeline.advance(now);
            }
            let delay = INTERVAL * 199.0 - timeline.time().unwrap();
            assert!((INTERVAL..INTERVAL * 1.2).contains(&delay), "{pacing:?}: {delay:?}");
        }
    }
}

proptest! {
    #![proptest_config(seeded(16))]

    /// Powers of two scale without rounding, so the very same ticks must be chosen.
    #[test]
    fn the_unit_of_length_changes_nothing(power in -20..20, hertz in [0.1..3.0, 0.1..3.0]) {
        let wander = |scale: f32| {
            move |time: Seconds| {
                let [x, y] = hertz.map(|hertz: f64| (TAU * hertz * time.0).sin() as f32);
                Sample::new(time, Vec2::new(x, y.abs()) * scale)
            }
        };
        let scale = 2f32.powi(power);
        let frames = |scale| {
            let updates = send(10.0, 60.0, wander(scale));
            draw(AdaptiveConfig::default(), &updates, |number| (number % 9 != 4).then_some(LATENCY))
        };
        for ((_, plain), (_, scaled)) in frames(1.0).into_iter().zip(frames(scale)) {
            prop_assert!(plain.position.distance(scaled.position / scale) < 1e-4);
        }
    }
}
