use super::*;

/// The default's 1.5 s, in ticks.
const MAX_CREDIT: u64 = 90;

/// The inputs handed out in each tick, each being its own number. `received` says how many inputs
/// have arrived by a tick.
fn inputs_per_tick(
    config: InputQueueConfig,
    ticks: u64,
    received: impl Fn(u64) -> u64,
) -> Vec<Vec<u64>> {
    let mut queue = InputQueue::new(config);
    let run_tick = |tick| {
        let first_number = queue.inputs_applied();
        queue.receive(first_number, first_number..received(tick));
        assert!(queue.depth() <= config.capacity);
        std::iter::from_fn(|| queue.pop(tick)).collect()
    };
    (0..ticks).map(run_tick).collect()
}

fn steps_per_tick(ticks: u64, received: impl Fn(u64) -> u64) -> Vec<u64> {
    let inputs = inputs_per_tick(InputQueueConfig::default(), ticks, received);
    inputs.iter().map(|inputs| inputs.len() as u64).collect()
}

#[test]
fn an_outage_of_half_a_second_leaves_no_lag_at_any_tick_rate() {
    for hz in [20, 30, 60, 128] {
        let config = InputQueueConfig::default().with_tick(Seconds(1.0) / hz as f64);
        let outage = 4 * hz..4 * hz + hz / 2;
        let received = |tick| if outage.contains(&tick) { outage.start } else { tick / 2 * 2 };
        let inputs = inputs_per_tick(config, 7 * hz, received);

        let lag = |tick: u64| tick - inputs[tick as usize][0];
        assert!(lag(6 * hz) <= lag(3 * hz) + 1, "{hz} Hz");
        let all = inputs.concat();
        assert_eq!(all, Vec::from_iter(0..all.len() as u64), "{hz} Hz");
    }
}

#[test]
fn a_stall_of_the_server_and_the_client_together_leaves_no_lag() {
    let stall = 240..248;
    // The client's missed inputs may arrive at any point in the server's rush to catch up.
    for arrival in stall.clone() {
        let mut queue = InputQueue::default();
        for tick in 0..270 {
            let sent = match tick {
                _ if !stall.contains(&tick) => tick + 1,
                _ if tick < arrival => stall.start,
                _ => stall.end,
            };
            queue.receive(0, 0..sent);
            let is_pressed = |number| number >= 260;
            let kind_of = |&number: &u64| {
                if is_pressed(number) { InputKind::Ordinary } else { InputKind::Idle }
            };
            while queue.pop_with(tick, kind_of).is_some() {}
            assert_eq!(queue.depth(), 0, "tick {tick}, after an arrival in tick {arrival}");
        }
    }
}

#[test]
fn inputs_that_are_sent_once_survive_reordering_and_loss() {
    let mut queue = InputQueue::default();
    let mut applied = Vec::new();
    for tick in 0..400 {
        // Neighbours swap places, and number 300 is lost.
        let number = tick ^ 1;
        if number != 300 {
            queue.receive(number, [number]);
        }
        applied.extend(std::iter::from_fn(|| queue.pop(tick)));
    }
    let settled: Vec<_> = applied.into_iter().filter(|number| (10..390).contains(number)).collect();
    assert_eq!(settled, Vec::from_iter((10..390).filter(|&number| number != 300)));
}

#[test]
fn an_essential_input_is_never_dropped() {
    let kind_of = |&number: &u64| match number % 50 {
        0 => InputKind::Essential,
        _ => InputKind::Ordinary,
    };
    let mut queue = InputQueue::default();
    let mut applied = Vec::new();
    for tick in 0..600 {
        if !(100..400).contains(&tick) {
            queue.receive(0, 0..tick);
        }
        applied.extend(std::iter::from_fn(|| queue.pop_with(tick, kind_of)));
    }
    assert!(applied.len() < 450);
    assert!((0..600).step_by(50).all(|number| applied.contains(&number)));
}

#[test]
fn absurd_numbers_and_configs_do_no_harm() {
    for tick_length in [0.0, -1.0, f64::NAN, 1e-300, 1.0 / 60.0] {
        let mut queue =
            InputQueue::new(InputQueueConfig::default().with_tick(Seconds(tick_length)));
        assert!(!queue.receive(u64::MAX, [(); 3]));
        for (tick, number) in [(u64::MAX, 0), (0, MAX_COUNT - 900), (MAX_COUNT - 1, 7)] {
            queue.receive(number, [(); 1000]);
            assert!(std::iter::from_fn(|| queue.pop(tick)).count() <= 3);
        }
    }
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
        assert!(steps[200..].iter().sum::<u64>() <= 1000 + MAX_CREDIT);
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
    assert!((80..=MAX_CREDIT).contains(&extra), "{extra}");
    assert!(steps[500..].iter().all(|&steps| steps == 1));
}
