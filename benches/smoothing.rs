//! One frame of each technique for many entities. No allocation is listed because there is none.

use divan::{AllocProfiler, Bencher, black_box};
use lerplab::smoothing::glam::Vec2;
use lerplab::smoothing::{
    AdaptiveConfig, BufferedConfig, ExtrapolateConfig, HermiteConfig, LerpConfig, Pacing, Remote,
    Replicas, Sample, Seconds, SnapConfig, Technique, Timeline, Update,
};

#[global_allocator]
static ALLOCATOR: AllocProfiler = AllocProfiler::system();

const FRAME: Seconds = Seconds(1.0 / 60.0);
const FRAMES_PER_SNAPSHOT: u32 = 3;

fn main() {
    divan::main();
}

fn circling(time: Seconds) -> Sample<Vec2> {
    let direction = Vec2::from_angle(time.0 as f32);
    Sample::new(time, direction * 240.0).with_velocity(direction.perp() * 240.0)
}

#[divan::bench(
    types = [SnapConfig, LerpConfig, BufferedConfig, HermiteConfig, ExtrapolateConfig, AdaptiveConfig],
    args = [25, 250, 2500],
    sample_size = 30,
)]
fn frame<K: Technique + Default>(bencher: Bencher, entities: usize) {
    bench_frames::<K>(bencher, entities, 1);
}

/// Each entity then has a delay of its own.
#[divan::bench(types = [BufferedConfig, AdaptiveConfig], args = [25, 250, 2500], sample_size = 36)]
fn in_every_fourth_snapshot<K: Technique + Default>(bencher: Bencher, entities: usize) {
    bench_frames::<K>(bencher, entities, 4);
}

/// The same through `Replicas`, with a level.
#[divan::bench(args = [25, 250, 2500], sample_size = 30)]
fn replicas(bencher: Bencher, entities: usize) {
    let mut replicas = Replicas::new();
    let mut update =
        Update::new(Seconds::ZERO, Pacing::steady(FRAME * f64::from(FRAMES_PER_SNAPSHOT)));
    update.paths.extend((0..entities).map(|id| (id, vec![circling(Seconds::ZERO)])));
    let mut count = 0;
    let mut run_frame = move || {
        count += 1;
        let now = FRAME * f64::from(count);
        if count % FRAMES_PER_SNAPSHOT == 0 {
            let sample = circling(now);
            update.time = now;
            update.paths.values_mut().for_each(|path| path[0] = sample);
            replicas.receive(black_box(&update), now);
        }
        black_box(replicas.frame_within(now, |_, _, to| to.max(Vec2::splat(-200.0))));
    };
    (0..1800).for_each(|_| run_frame());
    bencher.bench_local(run_frame);
}

fn bench_frames<K: Technique + Default>(
    bencher: Bencher,
    entities: usize,
    snapshots_per_sample: u32,
) {
    let mut timeline = Timeline::new(K::default());
    let mut remotes = vec![Remote::new(); entities];
    let mut count = 0;
    let mut run_frame = move || {
        count += 1;
        let now = FRAME * f64::from(count);
        if count % FRAMES_PER_SNAPSHOT == 0 {
            timeline.observe(now, now);
        }
        if count % (FRAMES_PER_SNAPSHOT * snapshots_per_sample) == 0 {
            let sample = circling(now);
            remotes.iter_mut().for_each(|remote| remote.receive(&timeline, black_box(sample)));
        }
        timeline.advance(now);
        for remote in &mut remotes {
            black_box(remote.draw(&timeline));
        }
    };
    // Long enough for every window and track to fill.
    (0..1800).for_each(|_| run_frame());
    bencher.bench_local(run_frame);
}
