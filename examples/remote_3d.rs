//! A drone, in metres, seen over a link with jitter and loss. No velocity is sent.
//!
//! `cargo run --no-default-features --example remote_3d`

use lerplab::smoothing::glam::{Quat, Vec3};
use lerplab::smoothing::{
    AdaptiveConfig, Remote, Sample, Seconds, SnapConfig, Technique, Timeline,
};

/// It circles and climbs at an even speed, facing the way that it goes.
fn drone(Seconds(time): Seconds) -> (Vec3, Quat) {
    let facing = Quat::from_rotation_y(time as f32);
    (facing * Vec3::X * 5.0 + Vec3::Y * time as f32, facing)
}

/// The shortest and the longest step from one frame to the next, in metres and in degrees.
fn steps(config: impl Technique) -> [(f32, f32); 2] {
    // Twenty snapshots a second take 40 to 70 ms to arrive, and one in 25 is lost.
    let sent =
        (0..400).filter(|n| n % 25 != 24).map(|n| (Seconds(0.05) * f64::from(n), n * 7 % 31));
    let mut packets =
        sent.map(|(sent, ms)| (sent, sent + Seconds(0.04 + f64::from(ms) / 1000.0))).peekable();

    let mut timeline = Timeline::new(config);
    let mut remote = Remote::new();
    let mut poses = Vec::new();
    for frame in 0..1100 {
        let now = Seconds(f64::from(frame) / 60.0);
        while let Some((sent, arrival)) = packets.next_if(|&(_, arrival)| arrival <= now) {
            timeline.observe(sent, arrival);
            remote.receive(&timeline, Sample::new(sent, drone(sent)));
        }
        timeline.advance(now);
        poses.extend(remote.draw(&timeline).map(|drawn| drawn.position));
    }

    let range = |step: fn(&[(Vec3, Quat)]) -> f32| {
        poses[300..]
            .windows(2)
            .map(step)
            .fold((f32::MAX, 0.0), |(least, most), step| (step.min(least), step.max(most)))
    };
    [
        range(|pair| pair[0].0.distance(pair[1].0)),
        range(|pair| pair[0].1.angle_between(pair[1].1).to_degrees()),
    ]
}

fn main() {
    println!("In one frame, the drone moves 0.085 m and turns 1.0 degrees. It is drawn to move:");
    for (name, [metres, degrees]) in
        [("snap", steps(SnapConfig::default())), ("adaptive", steps(AdaptiveConfig::default()))]
    {
        println!(
            "{name:>9}: {:.3} to {:.3} m, {:.1} to {:.1} degrees",
            metres.0, metres.1, degrees.0, degrees.1
        );
    }
}
