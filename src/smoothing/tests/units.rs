//! Nothing depends on the unit of length, or on which axis is up. With velocities, nothing depends
//! on the axes at all. Without them, a curve takes floors and walls to lie along the axes.

use glam::{Quat, Vec3};
use proptest::prelude::*;

use super::*;
use crate::seeded;

/// Stretches of motion: how many snapshots each lasts, its first velocity and its acceleration.
type Moves = Vec<(u8, [f32; 3], [f32; 3])>;

/// Each packet's delay in seconds, unless it is lost.
type Fates = Vec<Option<f64>>;

fn packets(
    moves: &Moves,
    fates: &Fates,
    has_velocity: bool,
    map: impl Fn(Vec3) -> Vec3,
) -> Vec<Packet<(Vec3, Angle)>> {
    let velocities = moves.iter().flat_map(|&(count, start, gain)| {
        (0..count).map(move |step| Vec3::from(start) + Vec3::from(gain) * f32::from(step) * 0.1)
    });
    let (mut position, mut packets) = (Vec3::ZERO, Vec::new());
    for ((velocity, status), number) in velocities.zip(fates.iter().cycle()).zip(0..) {
        position += velocity * INTERVAL.0 as f32;
        // The angle keeps its unit while the place changes its own.
        let sample = Sample::new(INTERVAL * f64::from(number), (map(position), Angle(position.x)));
        let sample =
            if has_velocity { sample.with_velocity((map(velocity), velocity.x)) } else { sample };
        packets.extend(status.map(|delay| (sample.time + Seconds(delay), sample)));
    }
    packets.sort_by(|a, b| a.0.0.total_cmp(&b.0.0));
    packets
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn scaling_and_rotating_the_input_scales_and_rotates_the_output(
        moves in prop::collection::vec((1..20u8, [-1.0..1.0f32, -1.0..1.0, -1.0..1.0], prop_oneof![Just([0.0; 3]), [-1.0..1.0f32, -1.0..1.0, -1.0..1.0]]), 5..15),
        fates in prop::collection::vec(prop::option::weighted(0.75, 0.02..0.15), 40),
        (has_velocity, power, axis) in (any::<bool>(), -4.0..5.0f32, [-2.0..2.0f32, -2.0..2.0, -2.0..2.0]),
    ) {
        let scale = 10f32.powf(power);
        let rotate = |vector: Vec3| match has_velocity {
            true => Quat::from_scaled_axis(axis.into()) * vector,
            false => Vec3::new(-vector.y, vector.z, -vector.x),
        };
        let map = |vector: Vec3| rotate(vector) * scale;
        for_each_technique!(|config| {
            let plain = play(config, &packets(&moves, &fates, has_velocity, |vector| vector));
            let mapped = play(config, &packets(&moves, &fates, has_velocity, map));
            prop_assert_eq!(plain.len(), mapped.len());
            for (plain, mapped) in plain.iter().zip(mapped) {
                let error = map(plain.position.0).distance(mapped.position.0) / scale;
                let angle_error = plain.position.1.delta_to(mapped.position.1).abs();
                prop_assert!(error < 1e-3 && angle_error < 1e-5, "{config:?}: {error}");
            }
        });
    }
}
