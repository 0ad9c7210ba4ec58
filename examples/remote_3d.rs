//! A drone, in metres, seen over a link with jitter and loss. No velocity is sent.
//!
//! `cargo run --no-default-features --example remote_3d`

use lerplab::smoothing::glam::{Quat, Vec3};
use lerplab::smoothing::{
    AdaptiveConfig, Remote, Sample, Seconds, SnapConfig, Technique, Timeline,
};

/// A position and a rotation. A tuple of things that can be smoothed can be smoothed too.
type Pose = (Vec3, Quat);

/// Frames before this one are not measured, while `adaptive` learns the link.
const FIRST_MEASURED_FRAME: usize = 300;

/// The drone circles and climbs at an even speed, facing the way that it goes.
fn true_pose(Seconds(time): Seconds) -> Pose {
    let rotation = Quat::from_rotation_y(time as f32);
    let position = rotation * Vec3::X * 5.0 + Vec3::Y * time as f32;
    (position, rotation)
}

struct Snapshot {
    sent: Seconds,
    arrival: Seconds,
}

/// Twenty snapshots a second take 40 to 70 ms to arrive, and one in 25 is lost.
fn snapshots() -> impl Iterator<Item = Snapshot> {
    (0..400).filter(|number| number % 25 != 24).map(|number| {
        let sent = Seconds(0.05) * f64::from(number);
        let jitter_ms = f64::from(number * 7 % 31);
        Snapshot { sent, arrival: sent + Seconds(0.04 + jitter_ms / 1000.0) }
    })
}

/// The game's loop. Returns the pose that it draws in each frame.
fn play(config: impl Technique) -> Vec<Pose> {
    let mut timeline = Timeline::new(config);
    let mut drone = Remote::new();
    let mut in_flight = snapshots().peekable();
    let mut poses = Vec::new();
    for frame in 0..1100 {
        let now = Seconds(f64::from(frame) / 60.0);
        while let Some(snapshot) = in_flight.next_if(|snapshot| snapshot.arrival <= now) {
            timeline.observe(snapshot.sent, snapshot.arrival);
            drone.receive(&timeline, Sample::new(snapshot.sent, true_pose(snapshot.sent)));
        }
        timeline.advance(now);
        if let Some(drawn) = drone.draw(&timeline) {
            poses.push(drawn.position);
        }
    }
    poses
}

/// Prints the shortest and the longest step from one frame to the next.
fn print_steps(name: &str, poses: &[Pose]) {
    let mut metres = Vec::new();
    let mut degrees = Vec::new();
    for pair in poses[FIRST_MEASURED_FRAME..].windows(2) {
        let (position, rotation) = pair[0];
        let (next_position, next_rotation) = pair[1];
        metres.push(position.distance(next_position));
        degrees.push(rotation.angle_between(next_rotation).to_degrees());
    }
    metres.sort_by(f32::total_cmp);
    degrees.sort_by(f32::total_cmp);
    let last = metres.len() - 1;
    println!(
        "{name:>9}: {:.3} to {:.3} m, {:.1} to {:.1} degrees",
        metres[0], metres[last], degrees[0], degrees[last]
    );
}

fn main() {
    println!("In one frame, the drone moves 0.085 m and turns 1.0 degrees. It is drawn to move:");
    print_steps("snap", &play(SnapConfig::default()));
    print_steps("adaptive", &play(AdaptiveConfig::default()));
}
