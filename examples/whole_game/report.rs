//! Compares what was drawn with the truth, and prints the figures.

use std::collections::BTreeMap;

use lerplab::smoothing::{Rejected, Sample, Seconds};

use crate::MEASURED;
use crate::client::Picture;
use crate::server::{HIT_RADIUS, TickSummary};
use crate::world::{Id, Place, TICK, depth_in_wall};

/// In metres. No runner moves a third as far in a frame.
const JUMP: f32 = 0.6;
const FRAMES_PER_SECOND: usize = 60;
/// The delay has recovered once it is this near to the usual one.
const RECOVERED: Seconds = Seconds(0.02);

#[derive(Default)]
pub struct Report {
    pub plain: Motion,
    pub others: Motion,
    /// Where the runners were in each tick, from tick 1.
    truth: Vec<Vec<Place>>,
    player: Depths,
    flashes: u32,
    flashes_with_rocket: u32,
    shots: u32,
    hits: u32,
    update_bytes: usize,
    /// How long after the pause the delay was first back at the usual.
    recovery: Option<Seconds>,
    rejected: Rejected,
}

/// How one way of drawing showed the runners.
#[derive(Default)]
pub struct Motion {
    /// For each runner, each frame's time and what it drew.
    frames: BTreeMap<u8, Vec<(Seconds, Sample<Place>)>>,
    depths: Depths,
    judder: f32,
}

/// The deepest that anything was drawn, in metres.
#[derive(Default)]
struct Depths {
    under_floor: f32,
    in_wall: f32,
}

impl Report {
    pub fn note_tick(&mut self, tick: TickSummary) {
        if MEASURED.contains(&(TICK * self.truth.len() as f64)) {
            self.shots += tick.shots;
            self.hits += tick.hits;
            self.update_bytes += tick.update_bytes;
        }
        self.truth.push(tick.runners);
    }

    pub fn note_frame(&mut self, picture: &Picture, plain: &[(Id, Sample<Place>)], now: Seconds) {
        for &(id, drawn) in &picture.others {
            self.others.note(id, now, Sample::new(drawn.time, drawn.position));
        }
        for &(id, drawn) in plain {
            self.plain.note(id, now, drawn);
        }
        self.player.note(picture.player);
        for &rocket in &picture.flashes {
            self.flashes += 1;
            let has_rocket = picture.others.iter().any(|&(id, _)| id == Id::Rocket(rocket));
            self.flashes_with_rocket += u32::from(has_rocket);
        }
    }

    pub fn note_recovery(
        &mut self,
        picture: &Picture,
        server_clock: Seconds,
        since_pause: Seconds,
    ) {
        let Some((_, runner)) = picture.others.first() else { return };
        let delay = server_clock - runner.time;
        if self.recovery.is_none() && (delay - self.others.usual_delay()).abs() < RECOVERED {
            self.recovery = Some(since_pause);
        }
    }

    pub fn finish(&mut self, rejected: Rejected) {
        self.rejected = rejected;
        self.plain.measure_judder(&self.truth);
        self.others.measure_judder(&self.truth);
    }

    pub fn print(&self) {
        let Depths { under_floor, in_wall } = self.player;
        let bytes_per_second = self.update_bytes as f64 / (MEASURED.end - MEASURED.start).0;
        println!("  shots       {} of {} hit, within {HIT_RADIUS} m", self.hits, self.shots);
        println!(
            "  the player  at most {under_floor:.2} m under the floor, and {in_wall:.2} m in a wall"
        );
        println!(
            "  flashes     {} of {} are drawn with their rocket",
            self.flashes_with_rocket, self.flashes
        );
        match self.recovery {
            Some(time) => println!("  the pause   the usual delay is back after {time:.1}"),
            None => println!("  the pause   the usual delay is not back"),
        }
        println!("  updates     {bytes_per_second:.0} bytes a second, {}", self.rejected);
    }
}

impl Motion {
    fn note(&mut self, id: Id, now: Seconds, drawn: Sample<Place>) {
        if let Id::Runner(number) = id {
            self.frames.entry(number).or_default().push((now, drawn));
            self.depths.note(drawn.position);
        }
    }

    fn delay(&self) -> Seconds {
        self.frames.get(&0).map_or(Seconds::ZERO, |frames| mean_delay(frames))
    }

    /// The median, which leaves out the stalls after bursts of loss.
    fn usual_delay(&self) -> Seconds {
        let frames = self.frames.values().next().into_iter().flatten();
        let mut delays: Vec<f64> = frames.map(|(now, drawn)| (*now - drawn.time).0).collect();
        delays.sort_by(f64::total_cmp);
        Seconds(delays[delays.len() / 2])
    }

    /// The root mean square error of each frame's step, as a share of the true step. The truth is
    /// taken at each second's mean delay.
    fn measure_judder(&mut self, truth: &[Vec<Place>]) {
        let mut errors_squared = 0.0;
        let mut steps_squared = 0.0;
        for (&runner, frames) in &self.frames {
            for start in (0..frames.len() - FRAMES_PER_SECOND).step_by(FRAMES_PER_SECOND) {
                let second = &frames[start..=start + FRAMES_PER_SECOND];
                let delay = mean_delay(second);
                for [(then, before), (now, after)] in second.array_windows() {
                    let true_step = true_place(truth, runner, *now - delay)
                        - true_place(truth, runner, *then - delay);
                    errors_squared += true_step.distance_squared(after.position - before.position);
                    steps_squared += true_step.length_squared();
                }
            }
        }
        self.judder = (errors_squared / steps_squared).sqrt();
    }

    pub fn print_heading() {
        println!(
            "Eight runners for two minutes, on a link of 50 ± 15 ms that loses 3 % in bursts.\n"
        );
        println!("{:30}   delay  judder  jumps over {JUMP} m  under the floor  in a wall", "");
    }

    pub fn print(&self, name: &str) {
        let steps = self.frames.values().flat_map(|frames| frames.array_windows());
        let jumps = steps
            .filter(|[(_, before), (_, after)]| before.position.distance(after.position) > JUMP);
        println!(
            "{name:30}  {:3.0} ms  {:4.0} %  {:16}  {:12.0} cm  {:6.0} cm",
            self.delay().as_millis(),
            self.judder * 100.0,
            jumps.count(),
            self.depths.under_floor * 100.0,
            self.depths.in_wall * 100.0,
        );
    }
}

impl Depths {
    fn note(&mut self, place: Place) {
        self.under_floor = self.under_floor.max(0.0 - place.y);
        self.in_wall = self.in_wall.max(depth_in_wall(place));
    }
}

fn mean_delay(frames: &[(Seconds, Sample<Place>)]) -> Seconds {
    let sum: f64 = frames.iter().map(|(now, drawn)| (*now - drawn.time).0).sum();
    Seconds(sum / frames.len() as f64)
}

fn true_place(truth: &[Vec<Place>], runner: u8, time: Seconds) -> Place {
    let ticks = time / TICK - 1.0;
    let [before, after] = [0, 1].map(|next| truth[ticks as usize + next][usize::from(runner)]);
    before.lerp(after, ticks.fract() as f32)
}
