//! One frame of every technique for many entities. No allocation is listed because there is none.

use divan::{AllocProfiler, Bencher, black_box};
use lerplab::smoothing::{
    Adaptive, AdaptiveClock, Buffered, BufferedClock, Lerp, Seconds, Snapshot, Track, Vec2,
    extrapolate, snap,
};

#[global_allocator]
static ALLOCATOR: AllocProfiler = AllocProfiler::system();

const FRAME: Seconds = Seconds(1.0 / 60.0);
const FRAMES_PER_SNAPSHOT: u32 = 3;
const INTERVAL: Seconds = Seconds(0.05);
/// As much of the past as the demo's client keeps.
const HINDSIGHT: Seconds = Seconds(1.5);

fn main() {
    divan::main();
}

fn circling(time: Seconds) -> Snapshot {
    let direction = Vec2::from_angle(time.0 as f32);
    Snapshot { time, position: direction * 240.0, velocity: direction.perp() * 240.0, teleports: 0 }
}

#[divan::bench(args = [25, 250, 2500], sample_size = 30)]
fn frame(bencher: Bencher, entities: usize) {
    let first = circling(Seconds::ZERO);
    let mut buffered_clock = BufferedClock::new(first.time, first.time);
    let mut adaptive_clock = AdaptiveClock::new(first.time, first.time, INTERVAL);
    let entity = (
        Track::new(first),
        Lerp::new(first, first.time),
        Buffered::default(),
        Adaptive::new(first),
    );
    let mut entities = vec![entity; entities];
    let mut count = 0;
    let mut run_frame = move || {
        count += 1;
        let now = FRAME * f64::from(count);
        let snapshot = (count % FRAMES_PER_SNAPSHOT == 0).then(|| circling(now));
        if snapshot.is_some() {
            buffered_clock.observe(now, now);
            adaptive_clock.observe(now, now, INTERVAL);
        }
        let (buffered_time, adaptive_time) =
            (buffered_clock.advance(now, INTERVAL * 2.0), adaptive_clock.advance(now));
        for (track, lerp, buffered, adaptive) in &mut entities {
            if let Some(snapshot) = snapshot {
                track.insert(snapshot);
                track.forget_before(buffered_time - HINDSIGHT);
                lerp.receive(snapshot, now);
            }
            black_box([
                snap(track),
                lerp.draw(FRAME),
                buffered.draw(track, buffered_time),
                extrapolate(track, now),
                adaptive.draw(track, adaptive_time),
            ]);
        }
    };
    // Long enough for every window and track to fill.
    (0..1800).for_each(|_| run_frame());
    bencher.bench_local(run_frame);
}
