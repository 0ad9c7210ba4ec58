//! How long to rest between frames.
//!
//! A display with vsync paces frames itself, and a cap below its rate would add judder to a demo
//! of smoothness. Without vsync, macroquad spins. Nothing says which is the case, so a few frames
//! find out: under vsync a short nap does not make a frame longer.

use std::time::Duration;

const WITHOUT_VSYNC: Duration = Duration::from_nanos(1_000_000_000 / 60);
/// The cap stays this much above the display's rate, for the times when it stops pacing.
const HEADROOM: f64 = 1.02;
const PROBE_FRAMES: usize = 12;
const NAP: Duration = Duration::from_micros(1200);
/// When the cap has held back this many more frames than it let pass, the display has changed.
const MAX_HELD_BACK: u32 = 30;

enum Pace {
    Set(Duration),
    /// Frames without a nap, and then frames with one.
    Probing(Vec<Duration>),
    Display {
        period: Duration,
        held_back: u32,
    },
    Unpaced,
}

pub struct Pacer {
    pace: Pace,
    last_frame: Duration,
}

impl Pacer {
    pub fn new(fps: Option<u16>) -> Self {
        let pace = fps.map_or(Pace::Probing(Vec::new()), |fps| {
            Pace::Set(Duration::from_secs(1) / fps.into())
        });
        Self { pace, last_frame: Duration::ZERO }
    }

    /// Call when the window comes back or changes its size, since vsync may have begun to work.
    pub fn doubt(&mut self) {
        if matches!(self.pace, Pace::Unpaced) {
            self.pace = Pace::Probing(Vec::new());
        }
    }

    /// Call after each frame has been shown.
    pub fn rest(&mut self, now: Duration) -> Duration {
        let period = match &mut self.pace {
            Pace::Set(period) => *period,
            Pace::Unpaced => WITHOUT_VSYNC,
            Pace::Display { held_back: MAX_HELD_BACK.., .. } => {
                self.pace = Pace::Probing(Vec::new());
                Duration::ZERO
            }
            Pace::Display { period, held_back } => {
                let early = self.last_frame + *period > now;
                *held_back = if early { *held_back + 1 } else { held_back.saturating_sub(1) };
                *period
            }
            Pace::Probing(frames) => {
                frames.push(now.saturating_sub(std::mem::replace(&mut self.last_frame, now)));
                let naps = frames.len() >= PROBE_FRAMES;
                if frames.len() == 2 * PROBE_FRAMES {
                    self.pace = judge(frames);
                }
                return if naps { NAP } else { Duration::ZERO };
            }
        };
        // Counted from the last deadline so that the rate is exact, unless that has fallen behind.
        self.last_frame = (self.last_frame + period).max(now);
        self.last_frame - now
    }
}

fn judge(frames: &mut [Duration]) -> Pace {
    let (plain, napped) = frames.split_at_mut(PROBE_FRAMES);
    let [plain, napped] =
        [plain, napped].map(|frames| *frames.select_nth_unstable(PROBE_FRAMES / 2).1);
    // Without vsync, noise could hide the nap only in frames that are slow anyway.
    match plain.abs_diff(napped) < (NAP / 4).min(plain / 25) {
        true => Pace::Display { period: plain.min(WITHOUT_VSYNC).div_f64(HEADROOM), held_back: 0 },
        false => Pace::Unpaced,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Frames in the fourth second. A frame is 1 ms of work, and then waits for the display, whose
    /// rate is the first of `refresh` for a second and then the other.
    fn frame_rate(fps: Option<u16>, refresh: [Option<u32>; 2]) -> usize {
        let (mut pacer, mut now, mut frames) = (Pacer::new(fps), Duration::ZERO, 0);
        while now.as_secs() < 4 {
            now += Duration::from_millis(1);
            if let Some(period) =
                refresh[usize::from(now.as_secs() > 0)].map(|hz| Duration::from_secs(1) / hz)
            {
                now = period * now.div_duration_f64(period).ceil() as u32;
            }
            frames += usize::from(now.as_secs() == 3);
            now += pacer.rest(now);
        }
        frames
    }

    #[test]
    fn follows_a_display_and_caps_itself_without_one() {
        for (fps, refresh, expected) in
            [(None, Some(144), 144), (None, Some(60), 60), (None, None, 60), (Some(30), None, 30)]
        {
            assert!(frame_rate(fps, [refresh; 2]).abs_diff(expected) <= 1, "{fps:?} {refresh:?}");
        }
    }

    #[test]
    fn follows_any_rate_and_a_move_to_another_display() {
        let rates = [30, 50, 60, 85, 144, 170, 180, 360];
        for (from, to) in rates.into_iter().flat_map(|from| rates.map(|to| (from, to))) {
            assert!(
                frame_rate(None, [Some(from), Some(to)]).abs_diff(to as usize) <= 1,
                "{from} to {to}"
            );
        }
        assert!(frame_rate(None, [Some(144), None]).abs_diff(60) <= 1);
    }
}
