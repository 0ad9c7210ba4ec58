//! One entity on the server: its path since it was last sent, its past, and its comings and goings.

use super::surprise::GuessMonitor;
use crate::smoothing::rejected::Fault;
use crate::smoothing::smoothable::Interpolate;
use crate::smoothing::{Pacing, Rewind, RewindConfig, Sample, Seconds, Smoothable};

/// A despawn is repeated for this long. After a longer outage, playback jumps over it anyway.
const DESPAWN_REPEATS: Seconds = Seconds(2.0);
/// A lower rate is announced this long before it begins, so that clients can slow down and fall behind.
const NOTICE: Seconds = Seconds(1.5);

#[derive(Clone, Debug)]
pub struct Tracked<T: Smoothable> {
    pub history: Rewind<T>,
    /// The samples that have not been sent. Each is marked if the path breaks just before it: at a
    /// spawn, a return or a teleport.
    path: Vec<(Sample<T>, bool)>,
    /// The newest sample of this life.
    newest: Option<Sample<T>>,
    /// Whether the game has recorded it in this tick.
    is_recorded: bool,
    last_despawn: Option<Seconds>,
    /// Whether it has come or gone since the last update.
    pub has_event: bool,
    /// It is sent in one update of this many.
    pub period: u16,
    /// When that last grew.
    period_grew: Seconds,
    /// After it is sent, it is left out for this long.
    wait: Seconds,
    last_sent: Seconds,
    /// Only on surprise.
    monitor: Option<GuessMonitor<T>>,
}

impl<T: Smoothable> Tracked<T> {
    pub fn new() -> Self {
        Self {
            history: Rewind::default(),
            path: Vec::new(),
            newest: None,
            is_recorded: false,
            last_despawn: None,
            has_event: false,
            period: 1,
            period_grew: Seconds::LONG_AGO,
            wait: Seconds::ZERO,
            last_sent: Seconds::LONG_AGO,
            monitor: None,
        }
    }

    pub fn note_presence(&mut self, period: u16, rewind: RewindConfig, pacing: &Pacing) {
        self.is_recorded = true;
        let now = self.newest.map_or(Seconds::LONG_AGO, |newest| newest.time);
        if period > self.period {
            self.period_grew = now;
        }
        self.period = period;
        let is_on_notice = (Seconds::ZERO..NOTICE).contains(&(now - self.period_grew));
        let own_delay = pacing.wait_for(period);
        self.wait = if is_on_notice { Seconds::ZERO } else { own_delay };
        self.history.config = rewind.with_longest(rewind.longest + own_delay * 2.0);
    }

    /// A repeat of the last sample's time is ignored. It is a fault if the entity has moved.
    pub fn record(&mut self, sample: Sample<T>, pacing: &Pacing) -> Result<(), Fault> {
        match self.newest {
            _ if !sample.is_finite() => return Err(Fault::NotFinite),
            Some(newest) if sample.time == newest.time => {
                let is_repeat = newest.position.change_to(sample.position) == Default::default();
                return if is_repeat { Ok(()) } else { Err(Fault::TooFarBehind) };
            }
            Some(newest) if sample.time > newest.time => {
                self.path.push((sample, sample.teleports != newest.teleports));
                if let Some(monitor) = &mut self.monitor {
                    monitor.learn(sample, pacing);
                }
            }
            // It has spawned or returned, or the server's clock has been set back.
            _ => {
                self.path.retain(|(earlier, _)| earlier.time < sample.time);
                self.path.push((sample, true));
                self.has_event = true;
                self.monitor = pacing.on_surprise.then(|| GuessMonitor::new(sample));
            }
        }
        self.newest = Some(sample);
        self.history.record(sample);
        Ok(())
    }

    /// Notes whether it has left. Returns whether a client or a shot may still need it.
    pub fn end_tick(&mut self, now: Seconds) -> bool {
        if std::mem::take(&mut self.is_recorded) {
            return true;
        }
        if self.newest.take().is_some() {
            self.last_despawn = Some(now);
            self.history.despawn(now);
            self.has_event = true;
        }
        let kept_for = Seconds::ZERO..DESPAWN_REPEATS.max(self.history.config.longest);
        self.has_event || self.last_despawn.is_some_and(|time| kept_for.contains(&(now - time)))
    }

    /// `None` unless clients guess it. One that is seldom sent is waited for instead.
    pub fn active_monitor(&self) -> Option<&GuessMonitor<T>> {
        if self.newest.is_some() && self.wait == Seconds::ZERO {
            self.monitor.as_ref()
        } else {
            None
        }
    }

    pub fn recent_despawn(&self, now: Seconds) -> Option<Seconds> {
        self.last_despawn.filter(|&time| (Seconds::ZERO..DESPAWN_REPEATS).contains(&(now - time)))
    }

    /// What an update holds of it. `None` if it has left, and the end of its path has been sent. It is
    /// empty if the update leaves it out.
    pub fn take_path(&mut self, now: Seconds, pacing: &Pacing) -> Option<Vec<Sample<T>>> {
        // A spawn or a despawn is never held back.
        if !std::mem::take(&mut self.has_event) {
            // With no newest sample it has left, and an earlier update has said so.
            self.newest?;
            // The margin allows for a tick that has been rounded.
            if now - self.last_sent < self.wait * 1.001 {
                return Some(Vec::new());
            }
            if let Some(monitor) = self.active_monitor()
                && !monitor.has_news(pacing)
            {
                if monitor.is_resting() {
                    // Only the end of a rest says anything.
                    self.path.drain(..self.path.len().saturating_sub(1));
                }
                return Some(Vec::new());
            }
        }
        self.last_sent = now;
        if let Some(monitor) = &mut self.monitor {
            monitor.note_sent(pacing);
        }

        // On surprise every tick is sent. Otherwise the newest is, and both sides of each break.
        let sends_every_tick = self.monitor.is_some() && self.wait == Seconds::ZERO;
        let mut samples = Vec::new();
        for (index, &(sample, follows_break)) in self.path.iter().enumerate() {
            let is_an_end = self.path.get(index + 1).is_none_or(|&(_, breaks)| breaks);
            if sends_every_tick || follows_break || is_an_end {
                samples.push(sample);
            }
        }
        self.path.clear();
        Some(samples)
    }
}
