//! Each kind of value, with and without a velocity.

use std::f32::consts::TAU;

use glam::{Quat, Vec3};

use super::*;

/// Asserts that once settled, `adaptive` and `buffered` move by `expected` in every frame.
fn assert_even<T: Smoothable>(
    value: impl Fn(f32) -> T,
    size: impl Fn(T::Delta) -> f32,
    expected: f32,
) {
    let packets = steady(|time| Sample::new(time, value(time.0 as f32)));
    for frames in
        [play(AdaptiveConfig::default(), &packets), play(BufferedConfig::default(), &packets)]
    {
        for pair in frames[180..].windows(2) {
            let step = size(pair[0].position.delta_to(pair[1].position));
            assert!((step / expected - 1.0).abs() < 0.01, "{pair:?}");
        }
    }
}

#[test]
fn numbers_vectors_and_arrays_move_evenly_without_a_velocity() {
    assert_even(|time| time * 6.0, |step| step, 0.1);
    assert_even(|time| Vec2::new(3.6, 4.8) * time, Vec2::length, 0.1);
    assert_even(|time| Vec3::new(2.0, 4.0, 4.0) * time, Vec3::length, 0.1);
    assert_even(|time| [0.0, time * 6.0], |step| step[1], 0.1);
    // So far from the origin that `f32` could not hold the step.
    assert_even(|time| [1e9 + f64::from(time) * 6.0, 0.0, 0.0], |step| step[0], 0.1);
}

#[test]
fn an_angle_turns_the_short_way_round() {
    assert_even(|time| Angle((time * 6.0) % TAU), |turn| turn, 0.1);
    assert_even(|time| Angle((time * -6.0).rem_euclid(TAU)), |turn| turn, -0.1);
}

#[test]
fn a_quaternion_turns_the_short_way_round_whichever_sign_it_is_sent_with() {
    let axis = Vec3::new(1.0, 2.0, 2.0) / 3.0;
    let turned = |time: f32| {
        Quat::from_axis_angle(axis, time * 6.0)
            * Quat::from_rotation_x(1.0)
            * (time * 50.0).cos().signum()
    };
    assert_even(turned, |turn| turn.dot(axis), 0.1);
    assert_even(
        |time| ([time * 6.0; 3], turned(time)),
        |(travel, turn)| travel[2].min(turn.dot(axis)),
        0.1,
    );
}

#[test]
fn without_a_velocity_a_lost_snapshot_is_still_guessed_across() {
    let mut packets = steady(|time| Sample::new(time, time.0 as f32 * 6.0));
    packets.remove(150);
    let frames = play(AdaptiveConfig::default().with_longest_guess(Seconds(0.132)), &packets);
    assert!(frames.iter().any(|drawn| drawn.guessing));
    assert!(
        frames[180..]
            .windows(2)
            .all(|pair| (pair[1].position - pair[0].position - 0.1).abs() < 0.02)
    );
}

#[test]
fn nothing_is_drawn_between_two_counts_of_teleports() {
    let packets = steady(|time| Sample::new(time, time.0.floor()).with_teleports(time.0 as u8));
    for_each_technique!(|config| assert!(
        play(config, &packets).iter().all(|drawn| drawn.position == f64::from(drawn.teleports))
    ));
}

#[cfg(feature = "mint")]
#[test]
fn mints_vectors_points_and_quaternions_move_as_glams_do() {
    let length = |step: [f32; 3]| Vec3::from(step).length();
    assert_even(|time| mint::Vector3::from([2.0 * time, 4.0 * time, 4.0 * time]), length, 0.1);
    assert_even(
        |time| mint::Point2 { x: 1e9 + f64::from(time) * 6.0, y: 0.0 },
        |step| step[0],
        0.1,
    );
    assert_even(|time| mint::Quaternion::from(Quat::from_rotation_y(time * 6.0)), length, 0.1);
}
