//! What a game would write for itself, to compare with: straight lines 100 ms behind, on an
//! averaged clock. It holds the newest position when the snapshots run out.

use std::collections::BTreeMap;

use lerplab::smoothing::{Sample, Seconds, Update};

use crate::world::{Id, Place};

const BUFFER: Seconds = Seconds(0.1);
/// Each snapshot's share in the average, which so covers about a second.
const CLOCK_WEIGHT: f64 = 0.03;

#[derive(Default)]
pub struct Plain {
    /// The mean of arrival − server time.
    transit_time: Option<Seconds>,
    samples: BTreeMap<Id, Vec<Sample<Place>>>,
}

impl Plain {
    /// Where each entity is drawn, and the server time that this stands for.
    pub fn frame(
        &mut self,
        now: Seconds,
        updates: &[Update<Id, Place>],
    ) -> Vec<(Id, Sample<Place>)> {
        for update in updates {
            let mean = self.transit_time.get_or_insert(now - update.time);
            *mean += (now - update.time - *mean) * CLOCK_WEIGHT;
            for (&id, path) in &update.paths {
                let samples = self.samples.entry(id).or_default();
                samples.extend(path);
                samples.sort_by(|a, b| a.time.0.total_cmp(&b.time.0));
            }
        }
        let time = now - self.transit_time.unwrap_or_default() - BUFFER;

        let mut picture = Vec::new();
        for (&id, samples) in &mut self.samples {
            let played = samples.partition_point(|sample| sample.time <= time);
            samples.drain(..played.saturating_sub(1));
            match samples[..] {
                [p1, p2, ..] if p1.time <= time => {
                    let t = (time - p1.time) / (p2.time - p1.time);
                    picture.push((id, Sample::new(time, p1.position.lerp(p2.position, t as f32))));
                }
                [only, ..] => picture.push((id, only)),
                [] => {}
            }
        }
        picture
    }
}
