//! Each mode's figures, as ratios to those of the model of Mirror's rule.

use crate::cases::Case;
use crate::sim::{self, ON_SURPRISE, Scores, Setup, geometric_mean};

/// The last two are also shown run by run.
const CONTENDERS: [(&str, &[&str]); 8] = [
    ("snap", &[]),
    ("lerp", &[]),
    ("buffered", &[]),
    ("hermite", &[]),
    ("extrapolate", &[]),
    // Like for like: Mirror has neither.
    ("adaptive", &["--no-guess", "--no-velocity"]),
    ("adaptive", &[]),
    ("adaptive", ON_SURPRISE),
];

struct Outcome {
    mirror_model: Scores,
    /// In the order of `CONTENDERS`.
    ratios: Vec<Scores>,
    /// What is sent on surprise, as a ratio to steady sending.
    packets: f64,
    bytes: f64,
}

fn measure(case: Case) -> anyhow::Result<Outcome> {
    let mut runs = Vec::new();
    for (mode, flags) in CONTENDERS {
        runs.push(sim::run(case, Setup { mode, flags, entities: 1 })?);
    }
    let [.., steady, surprise] = &runs[..] else { unreachable!("there are eight") };
    let mirror_model = sim::mirror_model(case)?;
    Ok(Outcome {
        mirror_model,
        ratios: runs.iter().map(|run| sim::ratios(run.scores, mirror_model)).collect(),
        packets: surprise.packets_per_second / steady.packets_per_second,
        bytes: surprise.bytes_per_second / steady.bytes_per_second,
    })
}

pub fn print(cases: &[Case]) -> anyhow::Result<()> {
    let outcomes = sim::for_each_case(cases, measure)?;
    print_runs(cases, &outcomes);
    print_means(&outcomes);
    Ok(())
}

fn print_runs(cases: &[Case], outcomes: &[Outcome]) {
    println!("Each run is {} s. adaptive's figures are ratios to the model's.\n", sim::SECONDS);
    println!(
        "{:36}{:29}{:23}adaptive, on surprise",
        "", "a model of Mirror's rule", "adaptive, steady"
    );
    print!("{:16}{:14}Hz     delay ms   error judder %", "motion", "link");
    println!("{}", "   delay  error judder ".repeat(2).trim_end());
    for (case, outcome) in cases.iter().zip(outcomes) {
        let [delay_ms, path_error, judder_pct] = outcome.mirror_model;
        print!("{:16}{:14}{:>2}", case.motion.name, case.link.name, case.sync_hz);
        print!("{delay_ms:>13.1}{path_error:>8.3}{judder_pct:>9.2}");
        for [delay, path_error, judder] in &outcome.ratios[CONTENDERS.len() - 2..] {
            print!("{delay:>8.2}{path_error:>7.2}{judder:>7.2} ");
        }
        println!();
    }
}

fn print_means(outcomes: &[Outcome]) {
    println!(
        "\nRatios to the model: the geometric mean of {} runs, and the worst.\n",
        outcomes.len()
    );
    println!("{:36}{:>16}{:>16}{:>16}", "mode", "delay", "path error", "judder");
    for (index, (mode, flags)) in CONTENDERS.into_iter().enumerate() {
        print!("{:36}", format!("{mode} {}", flags.join(" ")));
        for figure in 0..3 {
            let ratios = outcomes.iter().map(|outcome| outcome.ratios[index][figure]);
            print!("{:>16}", mean_and_worst(ratios));
        }
        println!();
    }
    let packets = mean_and_worst(outcomes.iter().map(|outcome| outcome.packets));
    let bytes = mean_and_worst(outcomes.iter().map(|outcome| outcome.bytes));
    println!("\nOn surprise, as ratios to steady sending: packets {packets}, bytes {bytes}.");
}

fn mean_and_worst(ratios: impl ExactSizeIterator<Item = f64> + Clone) -> String {
    let worst = ratios.clone().fold(0.0, f64::max);
    format!("{:.2} ({worst:.2})", geometric_mean(ratios))
}
