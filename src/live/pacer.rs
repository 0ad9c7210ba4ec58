//! Frame pacing: how long to sleep between frames.
//!
//! A display with vsync paces frames itself, and a cap below its rate would add judder to a demo
//! of smoothness. Without vsync, macroquad spins, and needs a cap. Nothing says which is the case,
//! so the pacer probes: it times a few frames as they are, and a few with a short sleep. Under
//! vsync the sleep does not make a frame longer.

use std::time::Duration;

const PERIOD_WITHOUT_VSYNC: Duration = Duration::from_nanos(1_000_000_000 / 60);
/// Under vsync a cap stays this much above the display's rate, for the times when vsync stops.
const CAP_HEADROOM: f64 = 1.02;
/// How many frames are timed without the sleep, and again with it.
const PROBE_FRAMES: usize = 12;
const PROBE_SLEEP: Duration = Duration::from_micros(1200);
/// When the cap has held back this many more frames than it let pass, the display has changed.
const MAX_EARLY_FRAMES: u32 = 30;

enum Pacing {
    /// The user has chosen a rate.
    Fixed {
        period: Duration,
    },
    /// Finding out whether there is vsync.
    Probing {
        frame_times: Vec<Duration>,
    },
    Vsync {
        min_period: Duration,
        early_frames: u32,
    },
    NoVsync,
}

pub struct Pacer {
    pacing: Pacing,
    /// When the last sleep was to end. While probing, when the last frame was shown.
    last_frame: Duration,
}

impl Pacer {
    /// With no `fps` it follows the display.
    pub fn new(fps: Option<u16>) -> Self {
        let pacing = match fps {
            Some(fps) => Pacing::Fixed { period: Duration::from_secs(1) / fps.into() },
            None => Pacing::new_probe(),
        };
        Self { pacing, last_frame: Duration::ZERO }
    }

    /// Call when the window regains the focus or changes size, since vsync may have begun to work.
    pub fn look_for_vsync_again(&mut self) {
        if matches!(self.pacing, Pacing::NoVsync) {
            self.pacing = Pacing::new_probe();
        }
    }

    /// Call after each frame has been shown.
    pub fn sleep_time(&mut self, now: Duration) -> Duration {
        let period = match &mut self.pacing {
            Pacing::Fixed { period } => *period,
            Pacing::NoVsync => PERIOD_WITHOUT_VSYNC,
            Pacing::Vsync { early_frames, .. } if *early_frames >= MAX_EARLY_FRAMES => {
                self.pacing = Pacing::new_probe();
                Duration::ZERO
            }
            Pacing::Vsync { min_period, early_frames } => {
                let is_early = now < self.last_frame + *min_period;
                if is_early {
                    *early_frames += 1;
                } else {
                    *early_frames = early_frames.saturating_sub(1);
                }
                *min_period
            }
            Pacing::Probing { frame_times } => {
                frame_times.push(now.saturating_sub(self.last_frame));
                self.last_frame = now;

                let is_second_half = frame_times.len() >= PROBE_FRAMES;
                if frame_times.len() == 2 * PROBE_FRAMES {
                    self.pacing = Pacing::from_probe(frame_times);
                }
                return if is_second_half { PROBE_SLEEP } else { Duration::ZERO };
            }
        };

        // Counted from the last deadline so that the rate is exact, unless that has fallen behind.
        let deadline = self.last_frame + period;
        let periods_missed = now.saturating_sub(deadline).div_duration_f64(period) as u32;
        self.last_frame = match periods_missed {
            0 => deadline.max(now),
            // After a stall the frames keep their place among the ticks, as they do under vsync.
            _ => deadline + period * periods_missed,
        };
        deadline.saturating_sub(now)
    }
}

impl Pacing {
    fn new_probe() -> Self {
        Self::Probing { frame_times: Vec::new() }
    }

    fn from_probe(frame_times: &mut [Duration]) -> Self {
        let (first_half, second_half) = frame_times.split_at_mut(PROBE_FRAMES);
        let without_sleep = median(first_half);
        let with_sleep = median(second_half);

        // Without vsync, noise could hide the sleep only in frames that are slow anyway.
        let tolerance = (PROBE_SLEEP / 4).min(without_sleep / 25);
        let has_vsync = without_sleep.abs_diff(with_sleep) < tolerance;
        if !has_vsync {
            return Self::NoVsync;
        }
        let min_period = without_sleep.min(PERIOD_WITHOUT_VSYNC).div_f64(CAP_HEADROOM);
        Self::Vsync { min_period, early_frames: 0 }
    }
}

fn median(times: &mut [Duration]) -> Duration {
    times.sort_unstable();
    times[times.len() / 2]
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Counts the frames in the fourth second. A frame is 1 ms of work, and then waits for the
    /// display. That runs at `first_hz` for a second and then at `later_hz`; `None` is no vsync.
    fn frame_rate(fps: Option<u16>, first_hz: Option<u32>, later_hz: Option<u32>) -> u32 {
        let mut pacer = Pacer::new(fps);
        let mut now = Duration::ZERO;
        let mut frames = 0;
        while now.as_secs() < 4 {
            now += Duration::from_millis(1);
            let refresh_hz = if now.as_secs() == 0 { first_hz } else { later_hz };
            if let Some(refresh_hz) = refresh_hz {
                let period = Duration::from_secs(1) / refresh_hz;
                now = period * now.div_duration_f64(period).ceil() as u32;
            }
            if now.as_secs() == 3 {
                frames += 1;
            }
            now += pacer.sleep_time(now);
        }
        frames
    }

    #[test]
    fn follows_a_display_and_caps_itself_without_one() {
        let cases =
            [(None, Some(144), 144), (None, Some(60), 60), (None, None, 60), (Some(30), None, 30)];
        for (fps, refresh_hz, expected) in cases {
            let rate = frame_rate(fps, refresh_hz, refresh_hz);
            assert!(rate.abs_diff(expected) <= 1, "{fps:?} {refresh_hz:?}");
        }
    }

    #[test]
    fn follows_any_rate_and_a_move_to_another_display() {
        let refresh_rates = [30, 50, 60, 85, 144, 170, 180, 360];
        for from in refresh_rates {
            for to in refresh_rates {
                let rate = frame_rate(None, Some(from), Some(to));
                assert!(rate.abs_diff(to) <= 1, "{from} to {to}");
            }
        }
        assert!(frame_rate(None, Some(144), None).abs_diff(60) <= 1);
    }
}
