//! A game's own struct, smoothed through one small trait.
//!
//! `cargo run --no-default-features --example own_types`

use lerplab::smoothing::{Angle, BufferedConfig, Remote, Sample, Seconds, Smoothable, Timeline};

#[derive(Clone, Copy, Debug)]
struct Tank {
    position: [f32; 2],
    turret: Angle,
    health: f32,
}

impl Smoothable for Tank {
    /// The difference between two tanks. Metres, radians and health each get a part of their own.
    type Delta = ([f32; 2], f32, f32);

    fn delta_to(self, to: Self) -> Self::Delta {
        let travel = self.position.delta_to(to.position);
        let turn = self.turret.delta_to(to.turret);
        let healing = to.health - self.health;
        (travel, turn, healing)
    }

    fn moved_by(self, (travel, turn, healing): Self::Delta) -> Self {
        Self {
            position: self.position.moved_by(travel),
            turret: self.turret.moved_by(turn),
            health: self.health + healing,
        }
    }
}

fn main() {
    let mut config = BufferedConfig::default();
    config.buffer = Seconds(0.1);
    let mut timeline = Timeline::new(config);
    let mut remote = Remote::new();

    // Two snapshots, a tenth of a second apart. Each arrives the moment that it is sent.
    let before = Tank { position: [0.0, 0.0], turret: Angle(340_f32.to_radians()), health: 100.0 };
    let after = Tank { position: [2.0, 0.0], turret: Angle(20_f32.to_radians()), health: 80.0 };
    for (time, tank) in [(Seconds(0.0), before), (Seconds(0.1), after)] {
        timeline.observe(time, time);
        remote.receive(&timeline, Sample::new(time, tank));
    }

    println!("Between two snapshots, the turret goes from 340 to 20 degrees the short way:");
    for frame in 4..=8 {
        timeline.advance(Seconds(0.025) * f64::from(frame));
        let Some(drawn) = remote.draw(&timeline) else { continue };
        let tank = drawn.position;
        let degrees = tank.turret.0.to_degrees().round().rem_euclid(360.0);
        println!("x {:.1}, turret {degrees:3.0}, health {:3.0}", tank.position[0], tank.health);
    }
}
