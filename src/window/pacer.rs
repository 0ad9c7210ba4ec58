//! How long to rest between frames.
//!
//! A display with vsync paces frames itself, and a cap below its rate would add judder to a demo
//! of smoothness. Without vsync, macroquad spins. Nothing says which is the case, so the first
//! frames find out: under vsync a short nap does not make a frame longer.

use std::time::Duration;

const FPS_WITHOUT_VSYNC: f64 = 60.0;
const DISPLAY_RATES: [f64; 9] = [60.0, 72.0, 75.0, 90.0, 100.0, 120.0, 144.0, 165.0, 240.0];
const RATE_TOLERANCE: f64 = 0.02;
const PROBE_FRAMES: usize = 12;
const NAP: Duration = Duration::from_millis(2);

pub struct Pacer {
    /// `None` while probing.
    period: Option<Duration>,
    /// Frames without a nap, and then frames with one.
    probed: Vec<Duration>,
    last_frame: Duration,
}

impl Pacer {
    pub fn new(fps: Option<u16>) -> Self {
        let period = fps.map(|fps| Duration::from_secs(1) / fps.into());
        Self { period, probed: Vec::new(), last_frame: Duration::ZERO }
    }

    /// Call after each frame has been shown.
    pub fn rest(&mut self, now: Duration) -> Duration {
        let Some(period) = self.period else { return self.probe(now) };
        // Counted from the last deadline so that the rate is exact, unless that has fallen behind.
        self.last_frame = (self.last_frame + period).max(now);
        self.last_frame - now
    }

    fn probe(&mut self, now: Duration) -> Duration {
        self.probed.push(now - std::mem::replace(&mut self.last_frame, now));
        if self.probed.len() == 2 * PROBE_FRAMES {
            let (plain, napped) = self.probed.split_at_mut(PROBE_FRAMES);
            let display = display_rate(plain).filter(|&rate| display_rate(napped) == Some(rate));
            // The cap stays just above the display's rate, for the times when it stops pacing.
            let fps = display.map_or(FPS_WITHOUT_VSYNC, |rate| rate * (1.0 + RATE_TOLERANCE));
            self.period = Some(Duration::from_secs_f64(fps.recip()));
        }
        if self.probed.len() >= PROBE_FRAMES { NAP } else { Duration::ZERO }
    }
}

fn display_rate(frames: &mut [Duration]) -> Option<f64> {
    let median = frames.select_nth_unstable(frames.len() / 2).1.as_secs_f64();
    DISPLAY_RATES.into_iter().find(|rate| (rate * median - 1.0).abs() < RATE_TOLERANCE)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Frames in the second second, when a frame is 1 ms of work and then waits for `refresh`.
    fn frame_rate(fps: Option<u16>, refresh: Option<u32>) -> usize {
        let (mut pacer, mut now, mut frames) = (Pacer::new(fps), Duration::ZERO, 0);
        while now.as_secs() < 2 {
            now += Duration::from_millis(1);
            if let Some(period) = refresh.map(|hz| Duration::from_secs(1) / hz) {
                now = period * now.div_duration_f64(period).ceil() as u32;
            }
            frames += usize::from(now.as_secs() == 1);
            now += pacer.rest(now);
        }
        frames
    }

    #[test]
    fn follows_a_display_and_caps_itself_without_one() {
        for (fps, refresh, expected) in
            [(None, Some(144), 144), (None, Some(60), 60), (None, None, 60), (Some(30), None, 30)]
        {
            assert!(frame_rate(fps, refresh).abs_diff(expected) <= 1, "{fps:?} {refresh:?}");
        }
    }
}
