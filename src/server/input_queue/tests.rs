use super::catch_up::MAX_CREDIT;
use super::*;
use crate::net::protocol::{Micros, Subscription};
use crate::world::{Arrows, Position};

/// The steps taken in each tick while a key is held. `received` says how many inputs have arrived
/// by a tick.
fn steps_per_tick(ticks: u64, received: impl Fn(u64) -> u64) -> Vec<u64> {
    let mut queue = InputQueue::default();
    let mut steps = Vec::new();
    for tick in 0..ticks {
        let first_number = queue.inputs_applied();
        let count = received(tick).saturating_sub(first_number) as u16;
        let inputs = Inputs {
            subscription: Subscription { sync_hz: 20, truth: None },
            sent: Micros(0),
            first_number,
            runs: vec![(Arrows::RIGHT.into(), count)],
            shots: Vec::new(),
        };
        queue.receive(Duration::ZERO, &inputs);

        // This movement rule counts its steps in the body's speed.
        let mut body = Body::at(Position::centre());
        queue.tick(Tick(tick), &mut body, |body, _| body.speed += 1);
        assert!(queue.waiting.len() <= MAX_PENDING_INPUTS);
        steps.push(body.speed as u64);
    }
    steps
}

#[test]
fn inputs_that_come_in_clumps_are_applied_one_a_tick() {
    let steps = steps_per_tick(600, |tick| tick / 4 * 4);
    assert!(steps[10..].iter().all(|&steps| steps == 1), "{steps:?}");
}

#[test]
fn sending_too_fast_gains_no_lasting_speed() {
    for factor in [2, 5, 50] {
        let steps = steps_per_tick(1200, |tick| tick.saturating_sub(200) * factor);
        assert!(steps[200..].iter().sum::<u64>() <= 1000 + MAX_CREDIT as u64);
        assert!(steps[400..].iter().all(|&steps| steps == 1));
    }
}

#[test]
fn a_short_outage_is_made_up_in_full() {
    let steps = steps_per_tick(400, |tick| if (200..260).contains(&tick) { 199 } else { tick });
    assert_eq!(steps.iter().sum::<u64>(), 399);
}

#[test]
fn a_long_outage_is_made_up_only_to_the_bound() {
    let steps = steps_per_tick(600, |tick| if (200..440).contains(&tick) { 199 } else { tick });
    let extra = steps[440..].iter().sum::<u64>() - 160;
    assert!((80..=MAX_CREDIT as u64).contains(&extra), "{extra}");
    assert!(steps[500..].iter().all(|&steps| steps == 1));
}
