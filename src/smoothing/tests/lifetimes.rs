//! Spawns, despawns, events and shots, each at its time.

use super::game::{LATENCY, for_each_buffering_technique};
use super::*;

const ROCKET_SPEED: f32 = 36.0;
const LAUNCH: Seconds = Seconds(3.0);

/// Calls `each_frame` for six seconds. `each_snapshot` gets the snapshot's number and time.
fn run<K: Technique, S>(
    config: K,
    state: &mut S,
    each_snapshot: impl Fn(&mut S, &Timeline<K>, u32, Seconds),
    mut each_frame: impl FnMut(&mut S, &Timeline<K>),
) {
    let mut timeline = Timeline::new(config);
    let mut number = 0;
    for frame in 0..360 {
        let now = FRAME * f64::from(frame);
        let time = INTERVAL * f64::from(number);
        if time + LATENCY <= now {
            timeline.observe(time, time + LATENCY);
            each_snapshot(state, &timeline, number, time);
            number += 1;
        }
        timeline.advance(now);
        each_frame(state, &timeline);
    }
}

#[test]
fn a_rocket_exists_from_its_first_sample_to_its_burst_and_flies_to_its_last_sample() {
    let last_sample = Seconds(4.0);
    let burst = Seconds(4.037);
    let position_at = |time: Seconds| ROCKET_SPEED * (time - LAUNCH).as_f32();
    for (every, sends_velocity) in [(1, false), (1, true), (4, true)] {
        for_each_buffering_technique!(|config| {
            let each_snapshot = |rocket: &mut Remote<f32, _>, timeline: &_, number: u32, time| {
                let sample = Sample::new(time, position_at(time));
                let sample =
                    if sends_velocity { sample.with_velocity(ROCKET_SPEED) } else { sample };
                if time >= burst {
                    rocket.despawn(burst);
                } else if time >= LAUNCH && number.is_multiple_of(every) {
                    rocket.receive(timeline, sample);
                }
            };
            let mut history = Vec::new();
            run(config, &mut Remote::new(), each_snapshot, |rocket, timeline| {
                let presence = rocket.presence(timeline);
                let drawn = rocket.draw(timeline);
                assert_eq!(rocket.presence(timeline), presence);
                history.push(presence);

                let Some(drawn) = drawn else { return };
                let time = rocket.time(timeline).unwrap();
                // It waits unseen on the spot until it can set off.
                if time != LAUNCH {
                    assert_eq!(presence == Presence::Present, (LAUNCH..burst).contains(&time));
                }
                let expected = position_at(time.max(LAUNCH).min(last_sample));
                assert!((drawn.position - expected).abs() < 0.01, "{every} {drawn:?} {config:?}");
            });
            history.dedup();
            assert_eq!(history, [Presence::NotYet, Presence::Present, Presence::Gone]);
        });
    }
}

#[test]
fn an_entity_that_has_long_been_at_rest_still_has_its_events_and_its_end_on_time() {
    let shot = Seconds(3.52);
    let death = Seconds(5.01);
    for_each_buffering_technique!(|config| {
        let each_snapshot = |(turret, events): &mut (Remote<f32, _>, EventQueue<_>),
                             timeline: &_,
                             number,
                             time| match number {
            0..10 => turret.receive(timeline, Sample::new(time, time.as_f32())),
            71 => assert!(events.push(shot, "flash")),
            101 => turret.despawn(death),
            _ => {}
        };
        let mut flashes = Vec::new();
        run(config, &mut Default::default(), each_snapshot, |(turret, events), timeline| {
            turret.draw(timeline);
            let Some(time) = timeline.time() else { return };
            flashes.extend(events.due(turret.time(timeline)).map(|_| time));
            assert_eq!(turret.presence(timeline) == Presence::Gone, time >= death);
        });
        assert_eq!(flashes.len(), 1);
        assert!((shot..shot + FRAME).contains(&flashes[0]), "{flashes:?} {config:?}");
    });
}

#[test]
fn events_come_in_order_of_time_and_their_number_is_bounded() {
    let mut events = EventQueue::new();
    for (time, name) in [(2.0, 'c'), (1.0, 'a'), (1.0, 'b'), (3.0, 'd')] {
        events.push(Seconds(time), name);
    }
    assert!(!events.push(Seconds(f64::NAN), 'x'));
    assert_eq!(events.due(None).count(), 0);
    assert_eq!(events.due(Some(Seconds(2.0))).collect::<String>(), "abc");
    assert_eq!((0..5000).filter(|&time| events.push(Seconds(time.into()), 'e')).count(), 4095);
}

#[test]
fn a_shot_misses_what_did_not_exist_at_its_time() {
    let mut target = Rewind::default();
    for tick in 60..=90 {
        target.record(Sample::new(FRAME * f64::from(tick), 5.0_f32));
    }
    target.despawn(Seconds(1.51));
    let exists = |target: &Rewind<f32>, time| target.seen_at(Seconds(time)).is_some();
    assert_eq!(
        [0.9, 1.2, 1.6, f64::NAN].map(|time| exists(&target, time)),
        [false, true, false, false]
    );
    assert!(target.at(Seconds(0.9)).is_some());

    target.record(Sample::new(Seconds(3.0), 9.0));
    assert_eq!([2.9, 3.0].map(|time| exists(&target, time)), [false, true]);
}

#[test]
fn a_shot_at_an_entity_that_teleports_between_snapshots_is_judged_as_it_was_seen() {
    let sample = |time: Seconds| {
        let teleports = u8::from(time > Seconds(3.01));
        Sample::new(time, time.as_f32() + 100.0 * f32::from(teleports)).with_teleports(teleports)
    };
    let mut server = Rewind::new(RewindConfig::default().with_longest(Seconds(6.0)));
    (0..360).for_each(|tick| server.record(sample(FRAME * f64::from(tick))));

    for_each_buffering_technique!(|config| {
        let each_snapshot = |remote: &mut Remote<f32, _>, timeline: &_, _, time| {
            remote.receive(timeline, sample(time));
        };
        run(config, &mut Remote::new(), each_snapshot, |remote, timeline| {
            let Some(drawn) = remote.draw(timeline) else { return };
            let judged = server.seen_at(drawn.time).unwrap();
            assert!((judged.position - drawn.position).abs() < 0.02, "{drawn:?} {config:?}");
        });
    });
}
