//! Compares what was drawn with the truth, and prints the figures.

use std::collections::BTreeMap;

use lerplab::smoothing::{Drawn, Seconds, Timeline};

use crate::client::Picture;
use crate::server::TickSummary;
use crate::world::{self, Id, Pose, TICK, true_pose};
use crate::{FRAME, SERVER_RATE};

/// Nothing in the game moves this many metres in a frame.
const JUMP: f32 = 2.0;

#[derive(Default)]
pub struct Report {
    /// By how each entity is sent.
    motions: BTreeMap<&'static str, Motion>,
    last_frame: Vec<(Id, Drawn<Pose>)>,
    /// How long after its time each flash was drawn.
    flash_lateness: Vec<f64>,
    frames_with_wrong_rocket: u32,
    frames: u32,
    metres_off_ferry: Vec<f64>,
    inputs_waiting: Vec<f64>,
    ticks_with_one_input: u32,
    shots: u32,
    hits: u32,
}

/// One figure for each frame in which an entity was meant to be seen.
#[derive(Default)]
struct Motion {
    delays_ms: Vec<f64>,
    errors_cm: Vec<f64>,
    wobbles_percent: Vec<f64>,
    jumps: u32,
}

fn description(id: Id) -> &'static str {
    match id {
        Id::NearKart => "A kart in every snapshot",
        Id::FarKart => "A kart in every 10th",
        Id::Bus => "A bus, sent on change",
        Id::TunnelKart => "A kart, sent in view",
        Id::Ferry => "The ferry",
        Id::Rocket(_) => "Rockets",
    }
}

impl Report {
    pub fn note_tick(&mut self, tick: &TickSummary) {
        self.inputs_waiting.push(tick.inputs_waiting as f64);
        self.ticks_with_one_input += u32::from(tick.inputs_applied == 1);
        self.shots += tick.shots;
        self.hits += tick.hits;
    }

    pub fn note_break(&mut self) {
        self.last_frame.clear();
    }

    pub fn note_frame(&mut self, picture: &Picture, server_clock: Seconds) {
        let Some(time) = picture.time else { return };
        self.frames += 1;
        for &(id, drawn) in &picture.entities {
            self.note_entity(id, drawn, time, server_clock);
        }
        self.last_frame.clone_from(&picture.entities);

        for &rocket in &picture.flashes {
            self.flash_lateness.push((time - world::launch_time(rocket)).as_millis());
        }
        let drawn_ids: Vec<_> = picture.entities.iter().map(|&(id, _)| id).collect();
        self.frames_with_wrong_rocket += u32::from(drawn_ids != world::entities_at(time));

        if let Some(Drawn { position: (ferry, _), .. }) = picture.ferry {
            self.metres_off_ferry.push((picture.player.x - ferry.x).abs().into());
        }
    }

    fn note_entity(&mut self, id: Id, drawn: Drawn<Pose>, time: Seconds, server_clock: Seconds) {
        let Some((_, last)) = self.last_frame.iter().find(|&&(other, _)| other == id) else {
            return;
        };
        let motion = self.motions.entry(description(id)).or_default();
        let step = drawn.position.0.distance(last.position.0);
        if step > JUMP {
            motion.jumps += 1;
            return;
        }
        if id == Id::TunnelKart && world::is_in_tunnel(time) {
            return;
        }
        let (truth, _) = true_pose(id, drawn.time);
        motion.delays_ms.push((server_clock - drawn.time).as_millis());
        motion.errors_cm.push(f64::from(drawn.position.0.distance(truth)) * 100.0);

        let (truth_a_frame_ago, _) = true_pose(id, drawn.time - FRAME * SERVER_RATE);
        let true_step = truth.distance(truth_a_frame_ago);
        if true_step > 0.0 {
            motion.wobbles_percent.push(f64::from(step / true_step - 1.0).abs() * 100.0);
        }
    }

    pub fn print(&self, timeline: &Timeline) {
        println!("Delay is behind the server's clock. Error is from the truth at `Drawn::time`.");
        println!("Wobble is a frame's speed against the true one. All are the 95th percentile.\n");
        println!("{:24}   delay    error   wobble   jumps", "");
        for (description, motion) in &self.motions {
            let delay = percentile(&motion.delays_ms, 0.95);
            let error = percentile(&motion.errors_cm, 0.95);
            let wobble = percentile(&motion.wobbles_percent, 0.95);
            let jumps = motion.jumps;
            println!(
                "{description:24}  {delay:3.0} ms  {error:4.1} cm   {wobble:4.1} %  {jumps:6}"
            );
        }

        let flashes = self.flash_lateness.len();
        let on_time = self.flash_lateness.iter().filter(|&&ms| ms < FRAME.as_millis()).count();
        let wrong_frames = self.frames_with_wrong_rocket;
        let ticks = self.inputs_waiting.len();
        let wait = TICK * percentile(&self.inputs_waiting, 0.5);
        let off_ferry = percentile(&self.metres_off_ferry, 1.0) * 100.0;
        println!();
        println!("server's rate  {:.3} measured, {SERVER_RATE:.3} true", timeline.server_rate());
        println!("flashes        {on_time} of {flashes} in the frame that draws their time");
        println!(
            "rockets        shown too early or too late in {wrong_frames} of {} frames",
            self.frames
        );
        println!("shots          {} of {} hit, within 10 cm", self.hits, self.shots);
        println!(
            "inputs         exactly one in {} of {ticks} ticks, after a median wait of {:.0} ms",
            self.ticks_with_one_input,
            wait.as_millis()
        );
        println!("the player     at most {off_ferry:.1} cm from its place on the ferry");
        println!("snapshots      {}", timeline.rejected());
    }
}

fn percentile(values: &[f64], fraction: f64) -> f64 {
    let mut sorted = values.to_vec();
    sorted.sort_by(f64::total_cmp);
    let index = (sorted.len().saturating_sub(1) as f64 * fraction) as usize;
    sorted.get(index).copied().unwrap_or(f64::NAN)
}
