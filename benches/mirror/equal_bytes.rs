//! Sending on surprise, against steady sending at whatever rate takes the same bytes.
//!
//! A steady rate that does not divide the tick rate is uneven, which would be unfair to it. So the
//! figures of steady sending are interpolated between the two even rates on either side.

use crate::cases::{CROWD_SIZE, Case, SYNC_RATES_HZ};
use crate::sim::{self, ON_SURPRISE, Run, Scores, Setup, geometric_mean};

const EVEN_RATES_HZ: [u32; 12] = [1, 2, 3, 4, 5, 6, 10, 12, 15, 20, 30, 60];

struct Outcome {
    /// The steady rate that takes as many bytes.
    steady_hz: f64,
    /// On surprise, as ratios to steady sending at that rate.
    ratios: Scores,
}

fn measure(case: Case, entities: usize) -> anyhow::Result<Outcome> {
    let run = |flags, sync_hz| {
        sim::run(Case { sync_hz, ..case }, Setup { mode: "adaptive", flags, entities })
    };
    let surprise = run(ON_SURPRISE, case.sync_hz)?;

    // A steady snapshot has the same size at any rate.
    let bytes_per_snapshot = run(&[], case.sync_hz)?.bytes_per_second / f64::from(case.sync_hz);
    let steady_hz = surprise.bytes_per_second / bytes_per_snapshot;
    let upper = EVEN_RATES_HZ.partition_point(|&hz| f64::from(hz) <= steady_hz);
    let upper = upper.clamp(1, EVEN_RATES_HZ.len() - 1);
    let lower_hz = EVEN_RATES_HZ[upper - 1];
    let upper_hz = EVEN_RATES_HZ[upper];

    let t = (steady_hz / f64::from(lower_hz)).log(f64::from(upper_hz) / f64::from(lower_hz));
    let steady = between(&run(&[], lower_hz)?, &run(&[], upper_hz)?, t.clamp(0.0, 1.0));
    Ok(Outcome { steady_hz, ratios: sim::ratios(surprise.scores, steady) })
}

/// Figures go as powers of the rate, so this interpolates their logarithms.
fn between(lower: &Run, upper: &Run, t: f64) -> Scores {
    std::array::from_fn(|index| lower.scores[index].powf(1.0 - t) * upper.scores[index].powf(t))
}

pub fn print(cases: &[Case]) -> anyhow::Result<()> {
    println!(
        "\nadaptive on surprise, as ratios to steady sending of the same bytes. Above 1, steady wins.\n"
    );
    println!("entities  Hz  motion          steady Hz   delay   error  judder");
    for entities in [1, CROWD_SIZE] {
        let outcomes = sim::for_each_case(cases, |case| measure(case, entities))?;
        for sync_hz in SYNC_RATES_HZ {
            let mut runs: Vec<_> = cases.iter().zip(&outcomes).collect();
            runs.retain(|(case, _)| case.sync_hz == sync_hz);

            let start = format!("{entities:>8}{sync_hz:>4}");
            for of_motion in runs.chunk_by(|(a, _), (b, _)| a.motion.name == b.motion.name) {
                let (first, _) = of_motion[0];
                print_row(&start, &first.motion.name, of_motion);
            }
            print_row(&start, "(all)", &runs);
        }
    }
    Ok(())
}

fn print_row(start: &str, name: &str, runs: &[(&Case, &Outcome)]) {
    let steady_hz = geometric_mean(runs.iter().map(|(_, outcome)| outcome.steady_hz));
    print!("{start}  {name:16}{steady_hz:>9.1}");
    for figure in 0..3 {
        print!("{:>8.2}", geometric_mean(runs.iter().map(|(_, outcome)| outcome.ratios[figure])));
    }
    println!();
}
