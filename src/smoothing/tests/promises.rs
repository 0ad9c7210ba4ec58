//! The six promises of the manual, each on random motion, links, stamps and rates.

use glam::Vec3;
use proptest::prelude::*;

use super::traffic::*;
use super::*;
use crate::seeded;

fn curves() -> [AnyConfig; 2] {
    [HermiteConfig::default().into(), AdaptiveConfig::default().into()]
}

fn guessing_adaptive() -> AnyConfig {
    AdaptiveConfig::default().with_longest_guess(Seconds(0.132)).into()
}

fn clocks() -> [AnyConfig; 5] {
    let [hermite, adaptive] = curves();
    let extrapolate = ExtrapolateConfig::default().into();
    [BufferedConfig::default().into(), hermite, adaptive, extrapolate, guessing_adaptive()]
}

fn mean_delay(frames: &[Shown], from: f64) -> Seconds {
    let frames = frames.iter().filter(|shown| (from..from + 0.2).contains(&shown.now));
    let delays: Vec<f64> = frames.map(|shown| (shown.server_time - shown.drawn.time).0).collect();
    Seconds(delays.iter().sum::<f64>() / delays.len() as f64)
}

fn change_each_sample(sent: &mut Sent, mut change: impl FnMut(&mut Sample<Vec3>)) {
    for (_, update) in sent {
        update.paths.values_mut().flatten().for_each(&mut change);
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn it_does_not_guess_unless_the_game_allows_it(traffic in traffic(), upset in upsets()) {
        // After the server's clock is set back, every older stamp is ahead of it.
        prop_assume!(!matches!(upset, Upset::ServerClock(step) if step < 0.0));
        let traffic = Traffic { upset, ..traffic };
        for_each_technique!(|config| if !matches!(config.into(), AnyConfig::Extrapolate(_)) {
            let frames = traffic.play(config, &traffic.sprinter());
            prop_assert!(frames.len() > 100);
            for Shown { now, server_time, newest_time, drawn } in frames {
                prop_assert!(!drawn.guessing, "{config:?} at {now}");
                prop_assert!(drawn.time <= newest_time.min(server_time) + Seconds::ROUNDING, "{config:?} at {now}");
                prop_assert!(drawn.position.x <= SPEED * now as f32, "{config:?} at {now}");
            }
        });
    }

    #[test]
    fn an_entity_whose_position_never_changes_is_still(traffic in traffic(), place in [-99.0..99.0f32, 0.0..9.0, -99.0..99.0]) {
        let place = Vec3::from(place);
        let mut random = fastrand::Rng::with_seed(traffic.seed);
        let mut sent = traffic.send(&vec![place; traffic.sprinter().len()]);
        change_each_sample(&mut sent, |sample| {
            sample.velocity = Some(Vec3::from([(); 3].map(|()| random.f32() * 20.0 - 10.0)));
        });
        for config in clocks() {
            let frames = traffic.show(config, sent.clone(), false);
            // Until a second sample, a guess has only the velocity to go by.
            let may_guess = matches!(config, AnyConfig::Extrapolate(_)) || config == guessing_adaptive();
            for shown in frames.iter().filter(|shown| shown.now > 3.0 || !may_guess) {
                prop_assert!(shown.drawn.position.distance(place) < 1e-6, "{shown:?} in {config:?}");
            }
        }
    }

    #[test]
    fn a_curve_hardly_crosses_the_floor_or_a_wall(traffic in traffic(), outage in 0.0..2.0, sinks in any::<bool>()) {
        let traffic = Traffic { upset: Upset::Outage(outage), ..traffic };
        let mut sent = traffic.send(&traffic.runner());
        change_each_sample(&mut sent, |sample| {
            // Some engines press a character onto the ground.
            if sinks && sample.position.y == 0.0 && let Some(velocity) = &mut sample.velocity {
                velocity.y = -2.0;
            }
        });
        // A landing and a jump between two samples look like a bounce, so the bound is not zero.
        let travel = SPEED * sent[0].1.pacing.interval.as_f32();
        for config in curves() {
            for Shown { now, drawn, .. } in traffic.show(config, sent.clone(), false) {
                let depth = drawn.position.distance(within_yard(drawn.position));
                prop_assert!(depth < travel * 0.6, "{depth} m in {config:?} at {now}");
            }
        }
    }

    #[test]
    fn a_velocity_in_the_wrong_unit_moves_a_curve_by_less_than_an_intervals_travel(traffic in traffic(), factor in 3.0..99.0f32) {
        let traffic = Traffic { sends_velocity: true, loss: 0.0, jitter: 0.0, ..traffic };
        let mut sent = traffic.send(&traffic.runner());
        change_each_sample(&mut sent, |sample| sample.velocity = sample.velocity.map(|true_one| true_one * factor));
        let travel = SPEED.hypot(7.5) * sent[0].1.pacing.interval.as_f32();
        for config in curves() {
            let sound = traffic.play(config, &traffic.runner());
            // The first sample's velocity has no positions to be checked against.
            for (found, sound) in traffic.show(config, sent.clone(), false).iter().zip(sound).filter(|(found, _)| found.now > 2.0) {
                let error = found.drawn.position.distance(sound.drawn.position);
                prop_assert!(error < travel, "{error} m in {config:?} at {}", found.now);
            }
        }
    }

    #[test]
    fn a_velocity_that_was_measured_across_a_teleport_flings_nothing(traffic in traffic(), teleport in 100..200usize) {
        let traffic = Traffic { sends_velocity: true, loss: 0.2, ..traffic };
        let mut places = traffic.sprinter();
        places[teleport..].iter_mut().for_each(|place| place.y = 50.0);
        let mut sender = Sender::steady(traffic.tick(), traffic.send_hz.into()).unwrap();
        let mut sent = Vec::new();
        for (tick, &[before, place]) in (1..).zip(places.array_windows()) {
            let now = traffic.tick() * f64::from(tick);
            let sample = Sample::new(now, place).with_velocity((place - before) / traffic.tick().as_f32());
            sender.record(0, sample.with_teleports(u8::from(place.y > 0.0)));
            sent.extend(sender.end_tick(now).map(|update| (now.0, update)));
        }
        for config in clocks() {
            for Shown { now, drawn, .. } in traffic.show(config, sent.clone(), false) {
                prop_assert!([0.0, 50.0].contains(&drawn.position.y), "{drawn:?} in {config:?} at {now}");
            }
        }
    }

    #[test]
    fn a_gap_that_velocities_do_not_explain_is_straight(traffic in traffic(), outage in 1.0..1.4) {
        let traffic = Traffic { upset: Upset::Outage(outage), loss: 0.0, jitter: 0.0, ..traffic };
        let places = traffic.runner();
        let mut sent = traffic.send(&places);
        // The velocities are ten times as random as the positions.
        let mut random = fastrand::Rng::with_seed(traffic.seed);
        change_each_sample(&mut sent, |sample| {
            sample.velocity = sample.velocity.map(|true_one| true_one + Vec3::Y * 10.0 * random.f32());
        });
        let arrived = traffic.carry(sent.clone());
        let mut samples: Vec<_> = arrived.iter().map(|(_, update)| *update.paths[&0].last().unwrap()).collect();
        samples.sort_by(|a, b| a.time.0.total_cmp(&b.time.0));
        let [p1, p2] = samples.array_windows().find(|[p1, p2]| p2.time - p1.time > Seconds(0.7)).unwrap();

        for config in curves() {
            for Shown { drawn, .. } in traffic.show(config, sent.clone(), false) {
                let t = ((drawn.time - p1.time) / (p2.time - p1.time)) as f32;
                let off_line = drawn.position.distance(p1.position.lerp(p2.position, t));
                prop_assert!(!(0.0..1.0).contains(&t) || off_line < 0.05, "{off_line} m in {config:?}");
            }
        }
    }

    /// Some snapshots in a row are stamped wrongly: a hair apart, or off by any amount.
    #[test]
    fn no_stamp_flings_an_entity(
        traffic in traffic(),
        count in 1..4usize,
        error in prop_oneof![Just(None), (-0.3..0.3).prop_map(Some), (-9.0..9.0).prop_map(Some)],
        is_next_lost in any::<bool>(),
    ) {
        let traffic = Traffic { loss: 0.0, ..traffic };
        let mut sent = traffic.send(&traffic.sprinter());
        let first = sent.partition_point(|&(time, _)| time < UPSET);
        let last_sound = sent[first - 1].1.time;
        for (number, (_, update)) in (1..).zip(&mut sent[first..first + count]) {
            update.time = match error {
                Some(error) => update.time + Seconds(error),
                None => last_sound + Seconds(1e-4) * f64::from(number),
            };
            update.paths.get_mut(&0).unwrap()[0].time = update.time;
        }
        if is_next_lost {
            sent.remove(first + count);
        }
        for config in clocks() {
            // A guess from a stamp that is too old is ahead by that much, up to its limit.
            let longest_guess = match config {
                AnyConfig::Extrapolate(config) => config.longest_guess.as_f32(),
                _ if config == guessing_adaptive() => 0.132,
                _ => 0.0,
            };
            for Shown { now, drawn, .. } in traffic.show(config, sent.clone(), false) {
                let ahead = drawn.position.x - SPEED * now as f32;
                prop_assert!(ahead <= 2.0 * SPEED * longest_guess, "{ahead} m ahead in {config:?} at {now}");
            }
        }
    }

    #[test]
    fn after_any_upset_nothing_moves_much_faster_but_in_one_jump(traffic in traffic(), upset in upsets()) {
        // A step of a clock can show twice: in the path, and in the time that is played.
        let jumps = if matches!(upset, Upset::ClientClock(_) | Upset::ServerClock(_)) { 2 } else { 1 };
        let traffic = Traffic { upset, loss: 0.0, jitter: traffic.jitter / 3.0, ..traffic };
        for config in [BufferedConfig::default().into(), curves()[0], curves()[1]] {
            let frames = traffic.play(config, &traffic.sprinter());
            let is_fast = |[before, after]: &&[Shown; 2]| {
                let step = before.drawn.position.distance(after.drawn.position);
                after.now > 2.0 && step > 3.0 * SPEED * (after.now - before.now) as f32
            };
            let fast: Vec<_> = frames.array_windows().filter(is_fast).map(|[_, after]| after.now).collect();
            prop_assert!(fast.len() <= jumps, "{config:?} at {fast:?}");
        }
    }

    #[test]
    fn a_pause_of_any_length_ends_with_no_jump(traffic in traffic(), length in 0.1..4.0) {
        let traffic = Traffic { upset: Upset::Pause(length), loss: 0.0, jitter: 0.0, ..traffic };
        for [before, after] in traffic.play(curves()[1], &traffic.sprinter()).array_windows() {
            let speed = before.drawn.position.distance(after.drawn.position) / (after.now - before.now) as f32;
            prop_assert!(after.now < 2.0 || speed < 3.0 * SPEED, "{speed} at {}", after.now);
        }
    }

    #[test]
    fn nothing_is_drawn_inside_the_level(traffic in traffic(), upset in upsets(), on_surprise in any::<bool>()) {
        let traffic = Traffic { upset, on_surprise, ..traffic };
        let sent = traffic.send(&traffic.runner());
        for_each_technique!(|config| {
            for Shown { now, drawn, .. } in traffic.show(config, sent.clone(), true) {
                prop_assert_eq!(drawn.position, within_yard(drawn.position), "{:?} at {}", config, now);
            }
        });
    }

    #[test]
    fn no_correction_of_the_own_character_is_drawn_inside_the_level(
        knocks in prop::collection::vec(prop::option::weighted(0.1, -6.0..6.0f32), 90),
        round_trip in 1..12usize,
    ) {
        let mut prediction = Prediction::new(Fall, (1.0, 0.0));
        let mut states = vec![(1.0, 0.0)];
        for (tick, knock) in knocks.into_iter().enumerate() {
            prediction.apply(());
            let mut state = states[tick];
            Fall.step(&mut state, &());
            state.1 += knock.unwrap_or(0.0);
            states.push(state);
            if let Some(applied) = tick.checked_sub(round_trip) {
                prediction.reconcile(FRAME * applied as f64, states[applied], applied as u64);
            }
            prop_assert!(prediction.draw_within(FRAME, 0.5, |_, to| to.max(0.0)) >= 0.0);
        }
    }

    #[test]
    fn the_delay_is_back_within_two_seconds_of_any_upset(traffic in traffic(), upset in upsets(), on_surprise in any::<bool>()) {
        let calm = Traffic { loss: 0.0, jitter: traffic.jitter / 2.0, on_surprise, ..traffic };
        // One lost snapshot is no outage. A link that has lost one is trusted less for a while.
        prop_assume!(!matches!(upset, Upset::Outage(length) | Upset::Backlog(length) if length * f64::from(calm.send_hz) < 3.0));
        // On surprise, a server that is left alone sends half as often.
        prop_assume!(!on_surprise || calm.send_hz >= 10);
        let upset_traffic = Traffic { upset, ..calm };
        for config in clocks() {
            let [usual, found] = [calm, upset_traffic].map(|traffic| traffic.play(config, &traffic.sprinter()));
            for after in [2.0, 3.0] {
                let time = upset.end() + calm.latency + after;
                // The usual delay is itself known only to within the jitter.
                let excess = mean_delay(&found, time) - mean_delay(&usual, time);
                prop_assert!(excess.abs() < Seconds(0.02 + calm.jitter), "{excess:.3} in {config:?} after {after} s");
            }
        }
    }

    #[test]
    fn what_is_ignored_is_counted_and_changes_nothing(
        traffic in traffic(),
        faults in prop::collection::vec((10..60usize, 0..4u8, prop::sample::select(&[f64::NAN, f64::INFINITY, 1e9, -1e9, 99.0])), 1..5),
    ) {
        let traffic = Traffic { loss: 0.0, jitter: 0.0, ..traffic };
        let [mut sound, mut upset] = [Replicas::new(), Replicas::new()];
        let mut count = 0;
        for (number, (sent, update)) in traffic.send(&traffic.runner()).into_iter().enumerate() {
            let now = Seconds(sent);
            sound.receive(&update, now);
            upset.receive(&update, now);
            if let Some(&(_, field, bad)) = faults.iter().find(|fault| fault.0 == number) {
                let mut faulty = update.clone();
                let sample = &mut faulty.paths.get_mut(&0).unwrap()[0];
                match field {
                    0 => faulty.time += Seconds(bad),
                    1 => sample.time += Seconds(bad),
                    2 => sample.position.y = f32::NAN,
                    _ => faulty.pacing.interval = Seconds(bad),
                }
                upset.receive(&faulty, now);
                count += 1;
            }
            prop_assert_eq!(upset.frame(now), sound.frame(now));
        }
        prop_assert_eq!([sound.rejected().total(), upset.rejected().total()], [0, count]);
    }

    #[test]
    fn an_impossible_setting_is_an_error(bad in prop_oneof![Just(f64::NAN), Just(f64::INFINITY), -9.0..-0.001]) {
        let time = Seconds(bad);
        let configs: [AnyConfig; 7] = [
            BufferedConfig::default().with_buffer(time).into(),
            HermiteConfig::default().with_tick(time).into(),
            ExtrapolateConfig::default().with_latency(time).into(),
            ExtrapolateConfig::default().with_longest_guess(time).into(),
            AdaptiveConfig::default().with_coverage(bad).into(),
            AdaptiveConfig::default().with_fade(time).into(),
            AdaptiveConfig::default().with_longest_guess(time).into(),
        ];
        for config in configs {
            prop_assert!(Replicas::<u8, f32>::new().set_technique(config).is_err(), "{config:?}");
            let mut timeline = Timeline::new(config);
            timeline.advance(Seconds::ZERO);
            prop_assert_eq!(timeline.rejected().impossible_config, 1);
        }
        let mut prediction = Prediction::new(Fall, (1.0, 0.0));
        prediction.config.correction_time = time;
        prediction.apply(());
        let mut queue = InputQueue::<()>::new(InputQueueConfig::default().with_max_wait(time));
        queue.pop(0);
        let mut rewind = Rewind::new(RewindConfig::default().with_longest(time));
        rewind.record(Sample::new(FRAME, 0.0f32));
        let mut sender = Sender::steady(FRAME, 20.0).unwrap();
        sender.rewind.longest = time;
        sender.record(0, Sample::new(FRAME, 0.0f32));
        let counts = [prediction.rejected(), queue.rejected(), rewind.rejected(), sender.rejected()];
        prop_assert_eq!(counts.map(|rejected| rejected.impossible_config), [1; 4]);
        prop_assert_eq!((prediction.config, queue.config, rewind.config, sender.rewind), Default::default());

        // A tick in milliseconds, a rate in the tick's place, and more updates than ticks.
        for (tick, rate_hz) in [(time, 20.0), (FRAME, bad), (Seconds(16.0), 20.0), (Seconds(60.0), 0.05), (FRAME, 64.0)] {
            prop_assert!(Sender::<u8, f32>::steady(tick, rate_hz).is_err());
            prop_assert!(Sender::<u8, f32>::on_surprise(tick, rate_hz).is_err());
        }
    }
}

/// A height and an upward speed, above a floor.
struct Fall;

impl Rule for Fall {
    type State = (f32, f32);
    type Input = ();
    type Pose = f32;

    fn step(&self, (height, speed): &mut (f32, f32), _: &()) {
        *speed -= 20.0 * FRAME.as_f32();
        *height += *speed * FRAME.as_f32();
        if *height <= 0.0 {
            *height = 0.0;
            *speed = 0.0;
        }
    }

    fn pose(&(height, _): &(f32, f32)) -> f32 {
        height
    }
}
