//! Sending on surprise for many entities: one tick of the server, and one frame of a client.

use divan::{AllocProfiler, Bencher, black_box};
use lerplab::smoothing::glam::Vec2;
use lerplab::smoothing::{AdaptiveConfig, Pacing, Remote, Sample, Seconds, Sender, Timeline};

#[global_allocator]
static ALLOCATOR: AllocProfiler = AllocProfiler::system();

const FRAME: Seconds = Seconds(1.0 / 60.0);
const FRAMES_PER_UPDATE: u32 = 3;

fn main() {
    divan::main();
}

fn circling(time: Seconds) -> Sample<Vec2> {
    Sample::new(time, Vec2::from_angle(time.0 as f32) * 240.0)
}

/// Each entity has a sample of every tick, and is mostly guessed.
#[divan::bench(args = [25, 250, 2500], sample_size = 30)]
fn adaptive_frame(bencher: Bencher, entities: usize) {
    let pacing = Pacing::new(FRAME * f64::from(FRAMES_PER_UPDATE), FRAME);
    let mut timeline = Timeline::new(AdaptiveConfig::default());
    let mut remotes = vec![Remote::new(); entities];
    let mut count = 0;
    let run_frame = move || {
        count += 1;
        let now = FRAME * f64::from(count);
        if count % FRAMES_PER_UPDATE == 0 {
            timeline.observe_update(now, now, pacing);
            for tick in count + 1 - FRAMES_PER_UPDATE..=count {
                let sample = circling(FRAME * f64::from(tick));
                remotes.iter_mut().for_each(|remote| remote.receive(&timeline, black_box(sample)));
            }
        }
        timeline.advance(now);
        for remote in &mut remotes {
            black_box(remote.draw(&timeline));
        }
    };
    bench_when_warm(bencher, run_frame);
}

/// Its updates are allocated.
#[divan::bench(args = [25, 250, 2500], sample_size = 30)]
fn sender_tick(bencher: Bencher, entities: usize) {
    let mut sender = Sender::new(20.0);
    let mut count = 0;
    let run_tick = move || {
        count += 1;
        let now = FRAME * f64::from(count);
        let sample = circling(now);
        for id in 0..entities {
            sender.record(id, black_box(sample));
        }
        black_box(sender.end_tick(now));
    };
    bench_when_warm(bencher, run_tick);
}

fn bench_when_warm(bencher: Bencher, mut run: impl FnMut()) {
    // Long enough for every window and track to fill.
    (0..1800).for_each(|_| run());
    bencher.bench_local(run);
}
