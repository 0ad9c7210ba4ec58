//! `lerplab render`

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use glam::UVec2;
use indicatif::{ProgressBar, ProgressStyle};

use super::flags::{RunFlags, ViewFlags, print_notes, seconds};
use crate::export::{Clip, DEFAULT_SIZE, Format};
use crate::files::{BadInput, quoted};
use crate::interrupt::Interrupt;
use crate::scenario::{Limit, Scenario, preset_scenarios};

/// Write a run as a looping GIF, an MP4 or a PNG, with no display
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  lerplab render lerplab-001.toml --lanes --out lanes.gif\n  \
    lerplab render --keys none:1,right:1.5 --link wifi --at 2 --out moment.png\n  \
    lerplab render --all-presets --out clips")]
pub struct Args {
    /// A saved run, as with --scenario
    #[arg(value_name = "SCENARIO", conflicts_with = "scenario")]
    file: Option<PathBuf>,
    /// A .gif, .png or .mp4 (which needs ffmpeg); with --all-presets, a folder
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Write the article's six comparisons as GIFs
    #[arg(long, conflicts_with_all = ["file", "scenario", "preset", "at"])]
    all_presets: bool,
    /// The moment that a PNG shows [default: the middle of the run]
    #[arg(long, value_name = "S", value_parser = seconds(Limit::SECONDS))]
    at: Option<Duration>,
    /// In pixels, from 640x360 to 3840x2160 [default: 960x540]
    #[arg(long, value_name = "WxH", value_parser = parse_size)]
    size: Option<UVec2>,
    #[command(flatten)]
    run: RunFlags,
    #[command(flatten)]
    view: ViewFlags,
}

fn parse_size(text: &str) -> Result<UVec2, String> {
    let (width, height) = text
        .split_once(['x', 'X', '×'])
        .ok_or_else(|| format!("{} is not a size such as 960x540", quoted(text)))?;
    Ok(UVec2::new(
        Limit::whole(640.0, 3840.0).parse(width)? as u32,
        Limit::whole(360.0, 2160.0).parse(height)? as u32,
    ))
}

pub fn run(mut args: Args) -> anyhow::Result<()> {
    args.run.take_positional(args.file.take());
    let mut jobs = Vec::new();
    if args.all_presets {
        let presets = preset_scenarios()?
            .into_iter()
            .map(|(name, scenario)| Ok((name, args.run.applied_to(scenario, &args.view)?)));
        let presets = presets.collect::<Result<Vec<_>, BadInput>>()?;
        std::fs::create_dir_all(&args.out).map_err(|error| {
            BadInput::in_file(&args.out, format!("cannot be made a folder: {error}"))
        })?;
        for (name, scenario) in presets {
            let path = args.out.join(name).with_extension("gif");
            jobs.push((clip(&args, scenario, &path)?, path));
        }
    } else {
        jobs.push((clip(&args, args.run.scenario(&args.view)?, &args.out)?, args.out.clone()));
    }
    print_notes(&jobs[0].0.scenario);

    let interrupt = Interrupt::on_ctrl_c()?;
    for (clip, path) in jobs {
        let mut progress = Progress::new(&path)?;
        clip.render(&path, |share| {
            progress.show(share);
            interrupt.check()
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

fn clip(args: &Args, scenario: Scenario, path: &Path) -> Result<Clip, BadInput> {
    let refuse = |cause: String| Err(BadInput(cause));
    args.run.check_output(&scenario, Some(path), &["gif", "png", "mp4"])?;
    let length = scenario.length();
    let format = match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("png") => Format::Png(args.at.unwrap_or(length / 2)),
        Some("gif") => Format::Gif,
        _ => Format::Mp4,
    };
    let (size, fps) =
        (args.size.unwrap_or(DEFAULT_SIZE), args.run.fps.map_or(format.default_fps(), u32::from));
    match format {
        Format::Png(at) if at > length => {
            refuse(format!("--at is past the run's end, at {:.2} s", length.as_secs_f64()))
        }
        Format::Gif | Format::Mp4 if args.at.is_some() => {
            refuse("--at is for a PNG; --duration shortens a clip".to_owned())
        }
        Format::Gif if fps > 50 || 100 % fps != 0 => refuse(format!(
            "--fps {fps} would stutter in a GIF, which counts in hundredths; use 50, 25, 20 or 10, or write an MP4"
        )),
        Format::Mp4 if size % 2 != UVec2::ZERO => {
            refuse("--size must be even both ways for an MP4".to_owned())
        }
        _ => Ok(Clip { scenario, format, size, fps }),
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
