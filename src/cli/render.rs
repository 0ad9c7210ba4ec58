//! `lerplab render`

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Context;
use glam::UVec2;
use indicatif::{ProgressBar, ProgressStyle};

use super::UsageError;
use super::describe::print_notes;
use super::flags::{RunFlags, ViewFlags, seconds};
use super::scenario_files::lessons;
use crate::export::{Clip, DEFAULT_SIZE, Format};
use crate::lab::scenario::{Scenario, Scenarios, preset_scenarios};
use crate::lab::settings::Limit;
use crate::live::Interrupt;
use crate::logs::{FileError, quoted};

const ENDINGS: [&str; 3] = ["gif", "png", "mp4"];

/// Write a run as a looping GIF, an MP4 or a PNG, with no display
#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("many").conflicts_with_all(["file", "scenario"]))]
#[command(after_help = "Examples:\n  lerplab render lerplab-001.toml --lanes --out lanes.gif\n  \
    lerplab render --keys none:1,right:1.5 --link wifi --at 2 --out moment.png\n  \
    lerplab render lerplab-001.toml --from 1 --to 3 --speed 0.25 --size strip --out slow.gif\n  \
    lerplab render --all-presets --out clips\n  lerplab render --tour --out lessons")]
pub struct Args {
    /// A saved run, as with --scenario
    #[arg(value_name = "SCENARIO", conflicts_with = "scenario")]
    file: Option<PathBuf>,
    /// A .gif, .png or .mp4 (which needs ffmpeg); with --all-presets or --tour, a folder
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Write the article's six comparisons
    #[arg(long, group = "many", conflicts_with = "preset")]
    all_presets: bool,
    /// Write the lessons of the tour, or those in a folder
    #[arg(long, value_name = "FOLDER", num_args = 0..=1, group = "many")]
    tour: Option<Option<PathBuf>>,
    /// What --all-presets and --tour write [default: gif]
    #[arg(long, value_parser = ENDINGS, requires = "many")]
    format: Option<String>,
    /// The moment that a PNG shows [default: the scenario's `still`, or the middle of the run]
    #[arg(long, value_name = "S", value_parser = seconds(Limit::SECONDS))]
    at: Option<Duration>,
    /// Leave out what comes before this moment
    #[arg(long, value_name = "S", value_parser = seconds(Limit::SECONDS))]
    from: Option<Duration>,
    /// Leave out what comes after this moment
    #[arg(long, value_name = "S", value_parser = seconds(Limit::DURATION))]
    to: Option<Duration>,
    /// Slow motion below 1, as in 0.25 [default: 1]
    #[arg(long, value_name = "X", value_parser = |text: &str| Limit::any(0.01, 10.0).parse(text))]
    speed: Option<f64>,
    /// In pixels, from 640x120 to 3840x2160, or strip for 960x200 [default: 960x540]
    #[arg(long, value_name = "WxH", value_parser = parse_size)]
    size: Option<UVec2>,
    #[command(flatten)]
    run: RunFlags,
    #[command(flatten)]
    view: ViewFlags,
}

fn parse_size(text: &str) -> anyhow::Result<UVec2> {
    if text == "strip" {
        return Ok(UVec2::new(960, 200));
    }
    let (width, height) = text
        .split_once(['x', 'X', '×'])
        .ok_or_else(|| anyhow::anyhow!("{} is not a size such as 960x540", quoted(text)))?;
    Ok(UVec2::new(
        Limit::whole(640.0, 3840.0).parse(width)? as u32,
        Limit::whole(120.0, 2160.0).parse(height)? as u32,
    ))
}

pub fn run(mut args: Args) -> anyhow::Result<()> {
    args.run.take_positional(args.file.take());
    let jobs = match &args.tour {
        Some(folder) => many(&args, lessons(folder.as_deref())?)?,
        None if args.all_presets => many(&args, preset_scenarios()?)?,
        None => vec![(clip(&args, one(&args)?, &args.out)?, args.out.clone())],
    };
    jobs.iter()
        .take(if args.tour.is_some() { usize::MAX } else { 1 })
        .for_each(|(clip, _)| print_notes(&clip.scenario));

    let interrupt = Interrupt::on_ctrl_c()?;
    for (clip, path) in jobs {
        let mut progress = Progress::new(&path)?;
        let rendered = clip.render(&path, |share| {
            progress.show(share);
            interrupt.check()
        });
        // Ctrl-C reaches ffmpeg too, which then fails first.
        rendered.or_else(|error| {
            interrupt
                .check()
                .with_context(|| format!("{} was not written", path.display()))
                .and(Err(error))
        })?;
        drop(progress);
        // A closed pipe must not cut the remaining clips short.
        let _ = writeln!(
            io::stdout(),
            "wrote {} ({} kB)",
            path.display(),
            path.metadata()?.len().div_ceil(1000)
        );
    }
    Ok(())
}

/// A preset with nothing else to do plays the keys of the article's clip.
fn one(args: &Args) -> anyhow::Result<Scenario> {
    let mut scenario = args.run.scenario(&args.view)?;
    if args.run.gives(crate::lab::settings::Setting::Preset)
        && args.run.scenario.is_none()
        && !args.run.has_keys()
        && !scenario.has_motion()
    {
        let (_, preset) =
            preset_scenarios()?.swap_remove(usize::from(scenario.settings.preset) - 1);
        (scenario.script, scenario.start) = (preset.script, preset.start);
        scenario.duration = scenario.duration.or(preset.duration);
    }
    Ok(scenario)
}

fn many(args: &Args, scenarios: Scenarios) -> anyhow::Result<Vec<(Clip, PathBuf)>> {
    let scenarios = scenarios
        .into_iter()
        .map(|(name, scenario)| Ok((name, args.run.applied_to(scenario, &args.view)?)));
    let scenarios = scenarios.collect::<anyhow::Result<Scenarios>>()?;
    std::fs::create_dir_all(&args.out)
        .map_err(|error| FileError::new(&args.out, format!("cannot be made a folder: {error}")))?;
    let count = scenarios.len();
    let job = |((name, scenario), number)| {
        let path = args.out.join(format!("{name}.{}", args.format.as_deref().unwrap_or("gif")));
        Ok((
            Clip {
                lesson: args.tour.is_some().then_some([number, count]),
                ..clip(args, scenario, &path)?
            },
            path,
        ))
    };
    scenarios.into_iter().zip(1..).map(job).collect()
}

fn clip(args: &Args, scenario: Scenario, path: &Path) -> anyhow::Result<Clip> {
    let refuse = |cause: String| Err(UsageError(cause).into());
    args.run.check_output(&scenario, Some(path), &ENDINGS)?;
    let length = scenario.length();
    let format = match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("png") => {
            Format::Png(args.at.or(scenario.still.filter(|&at| at <= length)).unwrap_or(length / 2))
        }
        Some("gif") => Format::Gif,
        _ => Format::Mp4,
    };
    let whole = Clip::new(scenario, format);
    let (size, fps) =
        (args.size.unwrap_or(DEFAULT_SIZE), args.run.fps.map_or(whole.fps, u32::from));
    let part = args.from.unwrap_or_default()..args.to.unwrap_or(length);
    match format {
        _ if part.is_empty() || part.end > length => refuse(format!(
            "--from must come before --to, and neither after the run's end at {:.2} s",
            length.as_secs_f64()
        )),
        Format::Png(_) if args.from.or(args.to).is_some() || args.speed.is_some() => refuse(
            "--from, --to and --speed are for a clip; --at chooses a PNG's moment".to_owned(),
        ),
        Format::Png(at) if at > length => {
            refuse(format!("--at is past the run's end, at {:.2} s", length.as_secs_f64()))
        }
        Format::Gif | Format::Mp4 if args.at.is_some() => {
            refuse("--at is for a PNG; --from and --to trim a clip".to_owned())
        }
        Format::Gif if fps > 50 || 100 % fps != 0 => refuse(format!(
            "--fps {fps} would stutter in a GIF, which counts in hundredths; use 50, 25, 20 or 10, or write an MP4"
        )),
        Format::Mp4 if size % 2 != UVec2::ZERO => {
            refuse("--size must be even both ways for an MP4".to_owned())
        }
        _ => Ok(Clip { size, fps, part, speed: args.speed.unwrap_or(1.0), ..whole }),
    }
}

/// A bar on a terminal, and a line at each quarter in a log.
struct Progress {
    bar: ProgressBar,
    quarters_told: Option<u64>,
}

impl Progress {
    fn new(path: &Path) -> anyhow::Result<Self> {
        let style = ProgressStyle::with_template("{msg} {wide_bar} {percent:>3} %")?;
        let bar = ProgressBar::new(100)
            .with_style(style)
            .with_message(format!("rendering {}", path.display()));
        Ok(Self { bar, quarters_told: (!io::stderr().is_terminal()).then_some(0) })
    }

    fn show(&mut self, share: f64) {
        let percent = (share * 100.0) as u64;
        self.bar.set_position(percent);
        if let Some(told) = self.quarters_told.as_mut().filter(|told| percent / 25 > **told) {
            *told = percent / 25;
            let _ = writeln!(io::stderr(), "{} {percent} %", self.bar.message());
        }
    }
}
