//! `adaptive` with what plain interpolation has: positions alone, and no guess.

use super::*;

/// Each frame's delay and what it draws. An update arrives at `arrival(its time)`, if at all.
fn show(
    path: impl Fn(f64) -> Vec2,
    arrival: impl Fn(f64) -> Option<f64>,
) -> Vec<(Seconds, Drawn<Vec2>)> {
    let mut sender = Sender::steady(FRAME, 10.0).unwrap();
    let mut replicas = Replicas::new();
    let mut in_flight = Vec::new();
    let mut frames = Vec::new();
    for now in (0..1800).map(|tick| FRAME * f64::from(tick)) {
        sender.record((), Sample::new(now, path(now.0)));
        in_flight.extend(sender.end_tick(now).and_then(|update| Some((arrival(now.0)?, update))));
        for (arrival, update) in in_flight.extract_if(.., |(arrival, _)| *arrival <= now.0) {
            replicas.receive(&update, Seconds(arrival));
        }
        frames.extend(replicas.frame(now).iter().map(|&(_, drawn)| (now - drawn.time, drawn)));
    }
    frames.split_off(180)
}

fn walk(time: f64) -> Vec2 {
    Vec2::X * time as f32
}

#[test]
fn a_curve_is_much_nearer_to_a_smooth_path_than_a_line_is() {
    let weave = |time: f64| Vec2::new(time as f32, (time * 5.0).sin() as f32);
    let mut curve_error = 0.0;
    let mut line_error = 0.0;
    for (_, Drawn { time: Seconds(time), position, .. }) in show(weave, |time| Some(time + 0.03)) {
        let start = (time * 10.0).floor() / 10.0;
        let on_line = weave(start).lerp(weave(start + 0.1), (time - start) as f32 * 10.0);
        curve_error += position.distance(weave(time));
        line_error += on_line.distance(weave(time));
    }
    assert!(curve_error < 0.45 * line_error, "{curve_error} and {line_error}");
}

#[test]
fn a_runner_who_lands_stays_above_the_floor() {
    let hops = |time: f64| {
        let since_jump = time % 1.37;
        Vec2::new(7.0 * time as f32, (since_jump * (8.0 - 12.0 * since_jump)).max(0.0) as f32)
    };
    // With the loss, the delay is long enough to have the sample after next.
    for lost_at in [0.0, 1.0] {
        let arrival =
            |time: f64| (time == 0.0 || (time - lost_at).abs() > 0.01).then_some(time + 0.03);
        for (_, drawn) in show(hops, arrival) {
            assert!(drawn.position.y > -0.001, "{drawn:?}");
        }
    }
}

#[test]
fn the_time_that_a_stall_has_lost_is_soon_made_up() {
    let frames = show(walk, |time| (!(20.0..20.35).contains(&time)).then_some(time + 0.03));
    let (usual, _) = frames[0];
    let late = frames.iter().filter(|&&(delay, _)| delay > usual + Seconds(0.02));
    // The stall itself is 24 frames.
    assert!((24..42).contains(&late.clone().count()), "{}", late.count());
}

#[test]
fn it_waits_longer_for_snapshots_that_are_held_up_than_for_lost_ones() {
    let is_upset = |time: f64| (time + 0.28) % 4.0 < 0.3;
    let last_delay = |frames: Vec<(Seconds, _)>| frames.last().unwrap().0;
    let lost = last_delay(show(walk, |time| (!is_upset(time)).then_some(time + 0.03)));
    let released = |time: f64| if is_upset(time) { time.round() + 0.1 } else { time + 0.03 };
    let held_up = last_delay(show(walk, |time| Some(released(time))));
    assert!((0.03..0.06).contains(&(held_up - lost).0), "{held_up:?} and {lost:?}");
}
