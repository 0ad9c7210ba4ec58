//! Running `lerplab sim`, and reading its figures.

use std::ffi::OsString;
use std::num::NonZero;
use std::path::Path;
use std::process::Command;
use std::thread;

use anyhow::{Context, ensure};
use serde_json::Value;

use crate::cases::Case;

pub const SECONDS: usize = 45;
pub const TICK_HZ: usize = 60;
pub const ON_SURPRISE: &[&str] = &["--send", "surprise"];
const IP_AND_UDP_BYTES: f64 = 28.0;
/// A ratio counts as at least this, so that one perfect run cannot carry a mean.
const MIN_RATIO: f64 = 0.1;

/// Delay in milliseconds, path error and judder in per cent, or the ratios of two runs'.
pub type Scores = [f64; 3];

/// What to run on a case.
#[derive(Clone, Copy)]
pub struct Setup {
    pub mode: &'static str,
    pub flags: &'static [&'static str],
    pub entities: usize,
}

pub struct Run {
    /// Of the first entity.
    pub scores: Scores,
    pub packets_per_second: f64,
    /// With IP's and UDP's headers.
    pub bytes_per_second: f64,
}

pub fn run(case: Case, setup: Setup) -> anyhow::Result<Run> {
    let mut command = case_command(case, setup.entities);
    let report = report_of(command.args(["--mode", setup.mode]).args(setup.flags))?;

    let unscored = || format!("{} on {} could not be scored", case.motion.name, case.link.name);
    let packets_per_second = report["packets_per_second"].as_f64().with_context(unscored)?;
    let payload_bytes = report["bytes_per_second"].as_f64().with_context(unscored)?;
    Ok(Run {
        scores: scores_of(&report["entities"][0]).with_context(unscored)?,
        packets_per_second,
        bytes_per_second: payload_bytes + IP_AND_UDP_BYTES * packets_per_second,
    })
}

/// The scores of the model of Mirror's rule, with one entity.
pub fn mirror_model(case: Case) -> anyhow::Result<Scores> {
    let report = report_of(case_command(case, 1).arg("--mirror"))?;
    scores_of(&report["mirror_model"][0]).context("the model could not be scored")
}

fn case_command(case: Case, entities: usize) -> Command {
    let mut command = sim_command(SECONDS);
    command.args(["--sync-hz", &case.sync_hz.to_string()]).args(&case.link.flags);
    for file in &case.motion.files[..entities] {
        command.arg("--motion").arg(file);
    }
    command
}

/// Where the server has `entity` in every tick. The frame log is written to `log`.
pub fn true_path(
    flags: &[OsString],
    entity: &str,
    seconds: usize,
    log: &Path,
) -> anyhow::Result<Vec<[f32; 2]>> {
    report_of(sim_command(seconds).args(flags).arg("--frames").arg(log))?;
    let mut positions = Vec::new();
    for row in csv::Reader::from_path(log)?.records() {
        let row = row?;
        if &row[1] == entity {
            let tick = (row[0].parse::<f64>()? * TICK_HZ as f64).round() as usize;
            // The log begins when the client joins. The first row stands for the ticks before.
            positions.resize(tick + 1, [row[2].parse()?, row[3].parse()?]);
        }
    }
    Ok(positions)
}

fn sim_command(seconds: usize) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_lerplab"));
    command.args(["sim", "--json", "--duration", &seconds.to_string()]);
    command
}

fn report_of(command: &mut Command) -> anyhow::Result<Value> {
    let output = command.output()?;
    ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    Ok(serde_json::from_slice(&output.stdout)?)
}

fn scores_of(entity: &Value) -> Option<Scores> {
    let figure = |name: &str| entity[name].as_f64();
    Some([figure("delay_ms")?, figure("path_error")?, figure("judder_pct")?])
}

pub fn ratios(scores: Scores, baseline: Scores) -> Scores {
    std::array::from_fn(|index| (scores[index] / baseline[index]).max(MIN_RATIO))
}

pub fn geometric_mean(values: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = values.len() as f64;
    (values.map(f64::ln).sum::<f64>() / count).exp()
}

/// What `measure` gives for each case, in order, using every core.
pub fn for_each_case<T: Send>(
    cases: &[Case],
    measure: impl Fn(Case) -> anyhow::Result<T> + Sync,
) -> anyhow::Result<Vec<T>> {
    let cores = thread::available_parallelism().map_or(1, NonZero::get);
    let measure_all = |share: &[Case]| -> Vec<_> { share.iter().copied().map(&measure).collect() };
    thread::scope(|scope| {
        let shares = cases.chunks(cases.len().div_ceil(cores));
        let workers: Vec<_> = shares.map(|share| scope.spawn(|| measure_all(share))).collect();
        workers.into_iter().flat_map(|worker| worker.join().expect("a run panicked")).collect()
    })
}
