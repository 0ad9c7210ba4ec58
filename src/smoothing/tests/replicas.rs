//! `Sender` and `Replicas` together: lives, rates, shots and the wire.

use glam::Vec3;
use proptest::prelude::*;

use super::traffic::*;
use super::*;
use crate::seeded;

fn sender(traffic: &Traffic) -> Sender<u8, Vec3> {
    let new_sender = if traffic.on_surprise { Sender::on_surprise } else { Sender::steady };
    new_sender(traffic.tick(), traffic.send_hz.into()).unwrap()
}

/// Calls `each_frame` with the true time and the client, after each frame.
fn watch(traffic: &Traffic, sent: Sent, mut each_frame: impl FnMut(f64, &Replicas<u8, Vec3>)) {
    let mut replicas = Replicas::new();
    let mut arrived = traffic.carry(sent).into_iter().peekable();
    for (now, client_time) in traffic.frames() {
        while let Some((_, update)) = arrived.next_if(|(arrival, _)| *arrival <= now) {
            replicas.receive(&update, client_time);
        }
        replicas.frame(client_time);
        each_frame(now, &replicas);
    }
    assert_eq!(replicas.rejected().total(), 0);
}

/// For each tick, whether an entity exists. Its lives and absences last from one tick to seconds.
fn lives(traffic: &Traffic) -> Vec<bool> {
    let mut random = fastrand::Rng::with_seed(traffic.seed);
    let mut exists = vec![false; 40];
    while exists.len() < 2000 {
        let life = traffic.tick_hz as usize * random.usize(1..3);
        exists.extend(std::iter::repeat_n(true, life + random.usize(..9)));
        let longest = if random.bool() { 3 } else { 90 };
        exists.extend(std::iter::repeat_n(false, random.usize(1..longest)));
    }
    exists
}

proptest! {
    #![proptest_config(seeded(64))]

    /// Each life is at a height of its own, so anything drawn between two shows.
    #[test]
    fn spawns_despawns_and_returns_are_drawn_at_their_times_on_any_link(traffic in traffic(), on_surprise in any::<bool>()) {
        let traffic = Traffic { on_surprise, ..traffic };
        let exists = lives(&traffic);
        let life_at = |tick: usize| exists[..=tick].windows(2).filter(|pair| !pair[0] && pair[1]).count();
        let mut sender = sender(&traffic);
        let mut sent = Vec::new();
        for (tick, &is_there) in exists.iter().enumerate().take(traffic.sprinter().len()) {
            let now = traffic.tick() * tick as f64;
            if is_there {
                sender.record(0, Sample::new(now, Vec3::Y * life_at(tick) as f32));
            }
            sent.extend(sender.end_tick(now).map(|update| (now.0, update)));
        }

        let mut frames_shown = 0;
        watch(&traffic, sent, |now, replicas| {
            let Some(time) = replicas.timeline().time().filter(|time| time.0 > 0.0) else { return };
            let tick = (time / traffic.tick() + 1e-6) as usize;
            let is_guess = replicas.timeline().depth() < Some(Seconds::ZERO);
            if let Some((_, drawn)) = replicas.drawn().first() {
                frames_shown += 1;
                assert_eq!(drawn.position.y.fract(), 0.0, "it glides at {now}");
                // With loss, a whole life and two absences can go by unheard of.
                assert!(is_guess || exists[tick] || traffic.loss > 0.0, "a ghost at {now}");
                assert!(is_guess || exists[tick.saturating_sub(traffic.tick_hz as usize)..=tick].contains(&true));
            } else {
                let is_settled = tick > 0 && exists[tick - 1..=tick] == [true; 2];
                assert!(is_guess || !is_settled || traffic.loss > 0.0, "hidden at {now}");
            }
        });
        prop_assert!(frames_shown > 4 * traffic.frame_hz);
    }

    #[test]
    fn a_shot_rewinds_each_target_to_the_time_that_it_was_drawn_at(traffic in traffic(), periods in [1..2u16, 2..4, 4..7]) {
        let mut sender = sender(&traffic);
        sender.rewind.longest = Seconds(1.0);
        let mut replicas = Replicas::new();
        let mut in_flight = std::collections::VecDeque::new();
        let mut shots = 0;
        for (tick, place) in traffic.sprinter().into_iter().enumerate() {
            let now = traffic.tick() * tick as f64;
            for (id, period) in (0..).zip(periods) {
                sender.record_seldom(id, Sample::new(now, place), period);
            }
            in_flight.extend(sender.end_tick(now));
            while let Some(update) = in_flight.pop_front_if(|update| (now - update.time).0 > traffic.latency) {
                replicas.receive(&update, now);
            }
            replicas.frame(now);

            let view = replicas.view();
            let seen: Vec<_> = sender.rewind(&view).collect();
            for (id, drawn) in replicas.drawn() {
                let (_, target) = seen.iter().find(|(target, _)| target == id).unwrap();
                prop_assert!(target.position.distance(drawn.position) < 0.01, "{id} at {now}");
                shots += 1;
            }
            prop_assert!(view.own_times.iter().all(|&(id, _)| id != 0));
        }
        prop_assert!(shots > 30 * traffic.tick_hz);
    }

    #[test]
    fn a_seldom_sent_entity_sets_off_evenly_and_flies_to_its_end(traffic in traffic(), period in 2..6u16, launch in 100..120usize) {
        let traffic = Traffic { loss: 0.0, jitter: 0.0, ..traffic };
        prop_assume!(traffic.tick_hz.is_multiple_of(traffic.send_hz));
        let places = traffic.sprinter();
        let flight = launch..launch + 5 * traffic.tick_hz as usize;
        let mut sender = sender(&traffic);
        let mut sent = Vec::new();
        for (tick, &place) in places.iter().enumerate() {
            let now = traffic.tick() * tick as f64;
            if flight.contains(&tick) {
                sender.record_seldom(0, Sample::new(now, place), period);
            }
            sent.extend(sender.end_tick(now).map(|update| (now.0, update)));
        }

        let mut xs = Vec::new();
        watch(&traffic, sent, |_, replicas| xs.extend(replicas.drawn().first().map(|(_, drawn)| drawn.position.x)));
        let step = SPEED / traffic.frame_hz as f32;
        let end = places[flight.end - 1].x;
        prop_assert!(xs[0] - places[launch].x < 0.3 + 2.0 * step, "it appears at {}", xs[0]);
        prop_assert!(end - xs[xs.len() - 1] < 1.5 * step, "it ends at {}", xs[xs.len() - 1]);
        for [before, after] in xs.array_windows().filter(|[_, after]| *after < end - step) {
            prop_assert!((0.7..1.3).contains(&((after - before) / step)), "from {before} to {after}");
        }
    }

    #[test]
    fn reordering_is_no_fault(traffic in traffic(), on_surprise in any::<bool>()) {
        let traffic = Traffic { on_surprise, jitter: traffic.jitter * 2.0, latency: 0.1, ..traffic };
        // `watch` checks that nothing is rejected.
        watch(&traffic, traffic.send(&traffic.runner()), |now, replicas| assert!(now < 3.0 || replicas.drawn().len() == 1));
    }

    #[test]
    fn the_technique_can_change_in_any_frame(traffic in traffic(), choices in prop::collection::vec(0..6usize, 14)) {
        let traffic = Traffic { loss: 0.0, ..traffic };
        let mut configs: Vec<AnyConfig> = Vec::new();
        for_each_technique!(|config| configs.push(config.into()));
        let mut replicas = Replicas::new();
        let mut arrived = traffic.carry(traffic.send(&traffic.sprinter())).into_iter().peekable();
        for (now, client_time) in traffic.frames() {
            while let Some((_, update)) = arrived.next_if(|(arrival, _)| *arrival <= now) {
                replicas.receive(&update, client_time);
            }
            replicas.set_technique(configs[choices[now as usize]]).unwrap();
            let picture = replicas.frame(client_time);
            if now > 1.0 {
                let behind = now - f64::from(picture[0].1.position.x / SPEED);
                prop_assert!((-0.05..0.7).contains(&behind), "{behind} s at {now}");
            }
        }
    }

    #[test]
    fn an_update_comes_off_the_wire_with_the_very_path(traffic in traffic(), on_surprise in any::<bool>()) {
        let traffic = Traffic { on_surprise, ..traffic };
        for (_, update) in traffic.send(&traffic.runner()) {
            let found = decode(&encode(&update)).unwrap();
            prop_assert_eq!((found.time, found.pacing), (update.time, update.pacing));
            prop_assert_eq!(found.paths[&0].len(), update.paths[&0].len());
            prop_assert_eq!(found.paths[&0].last(), update.paths[&0].last());
            for (found, sent) in found.paths[&0].iter().zip(&update.paths[&0]) {
                prop_assert!((found.time - sent.time).abs() < Seconds(1e-6));
                prop_assert!(found.position.distance(sent.position) < 1e-6);
                prop_assert_eq!(found.position, within_yard(found.position));
            }
        }
    }

    #[test]
    fn no_damaged_message_makes_a_client_panic(traffic in traffic(), damage in prop::collection::vec((any::<usize>(), any::<u8>()), 1..4)) {
        let traffic = Traffic { on_surprise: true, ..traffic };
        let mut replicas = Replicas::new();
        for (number, (now, update)) in traffic.send(&traffic.runner()).into_iter().enumerate() {
            let mut bytes = encode(&update);
            for &(place, byte) in damage.iter().filter(|_| number % 3 == 0) {
                let place = (place % 1000 + number) % bytes.len();
                bytes[place] = byte;
            }
            if let Some(update) = decode(&bytes) {
                replicas.receive(&update, Seconds(now));
            }
            prop_assert!(replicas.frame(Seconds(now)).len() < 50);
        }
    }
}

#[test]
fn a_path_on_a_grid_takes_a_byte_a_tick_for_each_axis_that_bends() {
    let bytes_for = |ticks: u32| {
        let mut update = Update::new(FRAME * 60.0, Pacing::new(INTERVAL, FRAME).with_tick(FRAME));
        let sample = |tick: u32| {
            let time = FRAME * f64::from(tick);
            let place = Vec3::new(7.0 * time.as_f32(), 20.0 - 10.0 * time.as_f32().powi(2), 3.0);
            Sample::new(time, (place * 256.0).round() / 256.0)
        };
        update.paths.insert(0, (61 - ticks..=60).map(sample).collect());
        encode(&update).len()
    };
    assert!(bytes_for(12) - bytes_for(2) <= 2 * 10, "{} and {}", bytes_for(12), bytes_for(2));
}

#[test]
fn steady_sending_keeps_its_rate_and_its_longest_gap() {
    for (tick_hz, rate_hz) in [(60, 60), (60, 20), (60, 7), (30, 20), (128, 50), (20, 1)] {
        let tick = Seconds(1.0 / f64::from(tick_hz));
        let mut sender: Sender<u8, f32> = Sender::steady(tick, rate_hz.into()).unwrap();
        let updates: Vec<_> = (0..10 * tick_hz)
            .filter_map(|number| sender.end_tick(tick * f64::from(number)))
            .collect();
        assert_eq!(updates.len(), 10 * rate_hz as usize, "{rate_hz} of {tick_hz} Hz");
        for [before, after] in updates.array_windows() {
            assert!(after.time - before.time < after.pacing.max_gap() + Seconds::ROUNDING);
        }
    }
}

#[test]
fn an_update_can_be_split_into_parts_that_list_the_others_without_samples() {
    let mut replicas = Replicas::new();
    for number in 0..40 {
        let now = INTERVAL * f64::from(number);
        for (id, other) in [(1, 7), (7, 1)] {
            let mut part = Update::new(now, Pacing::steady(INTERVAL));
            if other == 7 || number < 20 {
                part.paths.insert(other, Vec::new());
            }
            if id == 7 || number < 20 {
                part.paths.insert(id, vec![Sample::new(now, 0.0f32)]);
            }
            replicas.receive(&part, now);
        }
        let ids: Vec<u8> = replicas.frame(now).iter().map(|&(id, _)| id).collect();
        match number {
            3..20 => assert_eq!(ids, [1, 7]),
            23.. => assert_eq!(ids, [7]),
            _ => {}
        }
    }
    assert!(replicas.get(&1).is_none());
}

#[test]
fn the_servers_present_is_estimated_from_the_round_trip() {
    let mut timeline = Timeline::new(AdaptiveConfig::default());
    for number in 0..40 {
        let time = INTERVAL * f64::from(number);
        timeline.observe(time, time + Seconds(100.04));
    }
    timeline.advance(Seconds(102.0));
    assert!((timeline.server_time(Seconds(0.08)).unwrap() - Seconds(2.0)).abs() < Seconds(1e-9));
}

#[test]
fn an_entity_that_has_one_sample_and_is_then_only_listed_is_drawn() {
    let mut replicas = Replicas::new();
    for number in 0..40 {
        let now = INTERVAL * f64::from(number);
        let mut update = Update::new(now, Pacing::steady(INTERVAL));
        let first = Sample::new(now, 2.0f32).with_velocity(1.0);
        update.paths.insert(0, if number == 0 { vec![first] } else { Vec::new() });
        replicas.receive(&update, now);
        replicas.frame(now);
    }
    assert_eq!(replicas.drawn()[0].1.position, 2.0);
}

#[test]
fn a_step_of_the_servers_clock_keeps_the_delay_that_it_has_chosen() {
    for step in [-500.0, 500.0] {
        let mut sender = Sender::on_surprise(FRAME, 10.0).unwrap();
        let mut delays = Vec::new();
        for tick in 0..1260 {
            let now = FRAME * f64::from(tick) + Seconds(if tick < 1200 { 0.0 } else { step });
            sender.record(0, Sample::new(now, tick as f32));
            delays.extend(sender.end_tick(now).map(|update| update.pacing.delay));
        }
        for [before, after] in delays[50..].array_windows() {
            assert!((*after - *before).abs() < Seconds(0.002), "from {before} to {after}");
        }
    }
}

#[test]
fn an_entity_in_two_places_at_one_time_is_counted_and_a_repeat_is_not() {
    let mut sender = Sender::steady(FRAME, 20.0).unwrap();
    for (position, rejected) in [(1.0f32, 0), (1.0, 0), (2.0, 1)] {
        sender.record(0, Sample::new(FRAME, position));
        assert_eq!(sender.rejected().total(), rejected);
    }
    assert_eq!(sender.end_tick(FRAME).unwrap().paths[&0], [Sample::new(FRAME, 1.0)]);
}

#[test]
fn a_client_clock_in_milliseconds_is_counted_and_explained() {
    let tick = Seconds(0.05);
    let mut sender = Sender::steady(tick, 20.0).unwrap();
    let mut replicas = Replicas::new();
    for number in 0..20 {
        let now = tick * f64::from(number);
        sender.record(0, Sample::new(now, 0.0_f32));
        replicas.receive(&sender.end_tick(now).unwrap(), Seconds(now.as_millis()));
        replicas.frame(Seconds(now.as_millis()));
    }
    assert!(replicas.rejected().to_string().contains("is it in seconds?"));
}
