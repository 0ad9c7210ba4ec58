//! The feature `serde`: the compact form in which an `Update` is serialised.
//!
//! **Idea.** A path is sent as *runs* of samples that are one tick apart. Only a run's last sample is
//! sent whole. Working back from it, each tick's step is nearly the same as the next one's, so only
//! the *second difference* is sent. Those are small whole numbers, which take one byte in a format
//! such as bincode or postcard. At rest they are zeros, which are left off the end.
//!
//! **Price.** Nothing is rounded, since a position at a wall must not end up inside it. So the numbers
//! are small only if the game's positions lie on a grid of a power of two, such as 1/256.

use glam::Vec4;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::delta::Parts;
use super::smoothable::Interpolate;
use super::{Pacing, Sample, Seconds, Smoothable, Update};

/// The finest grid has 2 to this power steps across a run, which is more than an `f32` can tell apart.
const GRID_BITS: f32 = 40.0;
/// A longer run is split. This bounds the memory that a few bytes can make a client allocate.
const MAX_RUN_TICKS: usize = u8::MAX as usize;
/// Ages are whole microseconds, so that the usual age of zero takes one byte.
const AGE_UNIT: Seconds = Seconds(1e-6);

/// Its maps are lists of pairs, since JSON has only text for keys.
#[derive(Serialize, Deserialize)]
struct WireUpdate<Id, T, Velocity> {
    time: Seconds,
    pacing: Pacing,
    paths: Vec<(Id, Vec<Run<T, Velocity>>)>,
    periods: Vec<(Id, u16)>,
    despawns: Vec<(Id, Seconds)>,
}

#[derive(Serialize, Deserialize)]
struct Run<T, Velocity> {
    /// How long before the update its last sample was.
    age: i64,
    position: T,
    velocity: Option<Velocity>,
    teleports: u8,
    earlier_ticks: u8,
    /// The earlier positions: x, y and so on, four to each part of a value. Still ones at the end are
    /// left off.
    axes: Vec<Axis>,
}

/// One coordinate's offsets from the run's last sample, newest first.
#[derive(Serialize, Deserialize)]
struct Axis {
    /// A step of the grid is 2 to this power.
    exponent: i8,
    second_differences: Vec<i64>,
}

impl<Id: Clone + Serialize, T: Smoothable<Delta: Serialize> + Serialize> Serialize
    for Update<Id, T>
{
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let age_of = |time: Seconds| ((self.time - time) / AGE_UNIT).round() as i64;
        let is_next_tick = |before: &Sample<T>, after: &Sample<T>| {
            let gap = after.time - before.time;
            before.teleports == after.teleports
                && self.pacing.tick.is_some_and(|tick| (gap - tick).abs() < tick / 100.0)
        };
        let runs_of = |path: &Vec<Sample<T>>| {
            let runs = path.chunk_by(is_next_tick).flat_map(|run| run.chunks(MAX_RUN_TICKS));
            runs.filter_map(|run| Run::pack(run, age_of)).collect()
        };
        let wire = WireUpdate {
            time: self.time,
            pacing: self.pacing,
            paths: self.paths.iter().map(|(id, path)| (id.clone(), runs_of(path))).collect(),
            periods: Vec::from_iter(self.periods.clone()),
            despawns: Vec::from_iter(self.despawns.clone()),
        };
        wire.serialize(serializer)
    }
}

impl<'de, Id, T> Deserialize<'de> for Update<Id, T>
where
    Id: Deserialize<'de> + Ord,
    T: Smoothable<Delta: Deserialize<'de>> + Deserialize<'de>,
{
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let wire = WireUpdate::<Id, T, T::Delta>::deserialize(deserializer)?;
        let time_of = |age: i64| wire.time - AGE_UNIT * age as f64;
        let tick = wire.pacing.tick.unwrap_or_default();

        let mut update = Self::new(wire.time, wire.pacing);
        for (id, runs) in wire.paths {
            let unpack = |run: &Run<T, _>| run.unpack(time_of(run.age), tick);
            update.paths.insert(id, runs.iter().flat_map(unpack).collect());
        }
        update.periods.extend(wire.periods);
        update.despawns.extend(wire.despawns);
        Ok(update)
    }
}

impl<T: Smoothable> Run<T, T::Delta> {
    fn pack(samples: &[Sample<T>], age_of: impl Fn(Seconds) -> i64) -> Option<Self> {
        let (last, earlier) = samples.split_last()?;
        // Every axis of the newest offset, then of the one before, and so on.
        let mut offsets = Vec::new();
        for sample in earlier.iter().rev() {
            Parts::map_parts([last.position.change_to(sample.position)], |[part]| {
                offsets.extend(part.to_array());
                part
            });
        }
        let axis_count = offsets.len() / earlier.len().max(1);
        let pack_axis = |axis| Axis::new(offsets[axis..].iter().step_by(axis_count).copied());
        let mut axes: Vec<Axis> = (0..axis_count).map(pack_axis).collect();
        while axes.pop_if(|axis| axis.second_differences.is_empty()).is_some() {}
        Some(Self {
            age: age_of(last.time),
            position: last.position,
            velocity: last.velocity,
            teleports: last.teleports,
            earlier_ticks: earlier.len() as u8,
            axes,
        })
    }

    /// Its samples, oldest first.
    fn unpack(&self, time: Seconds, tick: Seconds) -> Vec<Sample<T>> {
        let last = Sample::new(time, self.position).with_teleports(self.teleports);
        let mut samples = vec![Sample { velocity: self.velocity, ..last }];
        let mut axes: Vec<_> = self.axes.iter().map(Axis::offsets).collect();
        for ticks_back in 1..=self.earlier_ticks {
            let mut coordinates = axes.iter_mut().filter_map(Iterator::next);
            let offset = Parts::map_parts([], |[]| {
                Vec4::from_array([(); 4].map(|()| coordinates.next().unwrap_or(0.0)))
            });
            let time = time - tick * f64::from(ticks_back);
            samples.push(Sample { time, position: last.position.moved_by(offset), ..last });
        }
        samples.reverse();
        samples
    }
}

impl Axis {
    fn new(offsets: impl Iterator<Item = f32> + Clone) -> Self {
        let size = offsets.clone().map(f32::abs).fold(0.0, f32::max);
        let exponent = (size.log2().ceil() - GRID_BITS) as i8;

        let mut second_differences = Vec::new();
        let mut last_value = 0;
        let mut last_step = 0;
        for offset in offsets {
            let value = (f64::from(offset) / f64::from(exponent).exp2()) as i64;
            // Only an infinite offset can overflow, and the client rejects what comes of it.
            let step = value.wrapping_sub(last_value);
            second_differences.push(step.wrapping_sub(last_step));
            last_step = step;
            last_value = value;
        }
        while second_differences.pop_if(|number| *number == 0).is_some() {}

        // The coarsest grid that holds every number gives the smallest ones.
        let spare_bits = second_differences.iter().map(|number| number.trailing_zeros()).min();
        let spare_bits = spare_bits.unwrap_or(0);
        second_differences.iter_mut().for_each(|number| *number >>= spare_bits);
        Self { exponent: exponent.saturating_add(spare_bits as i8), second_differences }
    }

    /// It never ends, since the zeros that were left off mean a straight line.
    fn offsets(&self) -> impl Iterator<Item = f32> {
        let mut second_differences = self.second_differences.iter();
        let mut value = 0.0;
        let mut step = 0.0;
        std::iter::repeat_with(move || {
            step += second_differences.next().map_or(0.0, |&number| number as f64);
            value += step;
            (value * f64::from(self.exponent).exp2()) as f32
        })
    }
}
