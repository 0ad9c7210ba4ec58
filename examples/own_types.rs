//! A game's own struct, smoothed through one small trait.
//!
//! `cargo run --no-default-features --example own_types`

use lerplab::smoothing::{Angle, BufferedConfig, Remote, Sample, Seconds, Smoothable, Timeline};

#[derive(Clone, Copy, Debug)]
struct Tank {
    place: [f32; 2],
    turret: Angle,
    health: f32,
}

impl Smoothable for Tank {
    /// One part for each unit.
    type Delta = ([f32; 2], f32, f32);

    fn delta_to(self, to: Self) -> Self::Delta {
        (self.place.delta_to(to.place), self.turret.delta_to(to.turret), to.health - self.health)
    }

    fn moved_by(self, (travel, turn, healing): Self::Delta) -> Self {
        Self {
            place: self.place.moved_by(travel),
            turret: self.turret.moved_by(turn),
            health: self.health + healing,
        }
    }
}

fn main() {
    let tank = |x, degrees: f32, health| Tank {
        place: [x, 0.0],
        turret: Angle(degrees.to_radians()),
        health,
    };
    let mut config = BufferedConfig::default();
    config.buffer = Seconds(0.1);
    let (mut timeline, mut remote) = (Timeline::new(config), Remote::new());
    for (time, tank) in [(0.0, tank(0.0, 340.0, 100.0)), (0.1, tank(2.0, 20.0, 80.0))] {
        timeline.observe(Seconds(time), Seconds(time));
        remote.receive(&timeline, Sample::new(Seconds(time), tank));
    }

    println!("Between two snapshots, the turret goes from 340 to 20 degrees the short way:");
    for frame in 4..=8 {
        timeline.advance(Seconds(0.025) * f64::from(frame));
        let Some(Tank { place: [x, _], turret, health }) =
            remote.draw(&timeline).map(|drawn| drawn.position)
        else {
            continue;
        };
        println!(
            "x {x:.1}, turret {:3.0}, health {health:3.0}",
            turret.0.to_degrees().round().rem_euclid(360.0)
        );
    }
}
