//! `lerplab render`: a run as a GIF, an MP4 or a PNG.
//!
//! Every clip is planned and checked before the first is rendered, so that a bad flag fails at
//! once.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, bail};
use glam::UVec2;
use indicatif::{ProgressBar, ProgressStyle};

use super::describe::{print_note, print_notes};
use super::error::{UsageError, no_such_screen, usage};
use super::flags::{RunFlags, ViewFlags, number, seconds};
use super::scenario_files::read_lessons;
use crate::export::{Clip, ClipFormat, DEFAULT_FPS, DEFAULT_GIF_FPS, DEFAULT_SIZE};
use crate::lab::scenario::{Scenario, Scenarios, preset_scenarios};
use crate::lab::settings::RecordAs;
use crate::lab::settings::{Limit, Setting};
use crate::live::Interrupt;
use crate::logs::{FileError, printable, quoted};
use crate::scene::LessonNumber;

const ENDINGS: [&str; 3] = ["gif", "png", "mp4"];

const WIDTH_LIMIT_PX: Limit = Limit::whole(640.0, 3840.0);
const HEIGHT_LIMIT_PX: Limit = Limit::whole(120.0, 2160.0);
const STRIP_SIZE_PX: UVec2 = UVec2::new(960, 200);

/// A GIF counts each frame's time in hundredths of a second.
const GIF_CLOCK_HZ: u32 = 100;
/// Browsers slow down a GIF whose frames last only one hundredth.
const MAX_GIF_FPS: u32 = 50;

/// Write a run as a looping GIF, an MP4 or a PNG, with no display
#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("many").conflicts_with("scenario"))]
#[command(after_help = "Examples:\n  lerplab render lerplab-001.toml --lanes --out lanes.gif\n  \
    lerplab render --keys none:1,right:1.5 --link wifi --at 2 --out moment.png\n  \
    lerplab render lerplab-001.toml --from 1 --to 3 --speed 0.25 --size strip --out slow.gif\n  \
    lerplab render --all-presets --out clips\n  lerplab render --tour --out lessons")]
pub struct Args {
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
    /// Leave out what comes before this moment [default: the scenario's `from`, if the end is its own too]
    #[arg(long, value_name = "S", value_parser = seconds(Limit::SECONDS))]
    from: Option<Duration>,
    /// Leave out what comes after this moment
    #[arg(long, value_name = "S", value_parser = seconds(Limit::DURATION))]
    to: Option<Duration>,
    /// Slow motion below 1, as in 0.25 [default: 1]
    #[arg(long, value_name = "X", value_parser = number(Limit::SPEED))]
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
        return Ok(STRIP_SIZE_PX);
    }
    let Some((width, height)) = text.split_once(['x', 'X', '×']) else {
        bail!("{} is not a size such as 960x540", quoted(text));
    };
    let width_px = WIDTH_LIMIT_PX.parse(width)? as u32;
    let height_px = HEIGHT_LIMIT_PX.parse(height)? as u32;
    Ok(UVec2::new(width_px, height_px))
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let clips = match &args.tour {
        Some(folder) => plan_folder(&args, read_lessons(folder.as_deref())?)?,
        None if args.all_presets => plan_folder(&args, preset_scenarios()?)?,
        None => vec![plan_clip(&args, single_scenario(&args)?, args.out.clone())?],
    };

    for clip in &clips {
        print_notes(&clip.scenario);
        if is_motionless(&clip.scenario) {
            print_note(
                "Nothing moves in this run. Give it --keys, --bots, --motion or a scenario.",
            );
        }
        // The presets would all repeat the same notes.
        if args.all_presets {
            break;
        }
    }

    let interrupt = Interrupt::on_ctrl_c()?;
    for clip in &clips {
        render(clip, &interrupt)?;
        let kilobytes = clip.path.metadata()?.len().div_ceil(1000);
        // A closed pipe must not cut the remaining clips short.
        let _ = writeln!(io::stdout(), "wrote {} ({kilobytes} kB)", printable(clip.path.display()));
    }
    Ok(())
}

/// A lesson's ending is a table, and is meant to be.
fn is_motionless(scenario: &Scenario) -> bool {
    let has_mover = scenario.has_keys() || scenario.bots > 0 || scenario.ever_has_motion();
    !has_mover && scenario.lesson.recommendations.is_empty()
}

fn render(clip: &Clip, interrupt: &Interrupt) -> anyhow::Result<()> {
    let style = ProgressStyle::with_template("rendering {msg} {wide_bar} {percent:>3} %")?;
    let bar = ProgressBar::new(100).with_style(style).with_message(printable(clip.path.display()));
    let result = clip.render(|fraction_done| {
        bar.set_position((fraction_done * 100.0) as u64);
        interrupt.check()
    });
    if result.is_err() {
        // Ctrl-C reaches ffmpeg too, which then fails first. The interruption is the true cause.
        interrupt.check().with_context(|| format!("{} was not written", clip.path.display()))?;
    }
    result
}

/// The scenario that the flags give. A preset with nothing else to play is the article's clip.
fn single_scenario(args: &Args) -> anyhow::Result<Scenario> {
    let scenario = args.run.scenario(&args.view)?;
    let has_something_to_play = args.run.scenario.is_some()
        || args.run.has_keys()
        || scenario.has_keys()
        || scenario.has_motion();
    if has_something_to_play || !args.run.has_setting(Setting::Preset) {
        return Ok(scenario);
    }
    let index = usize::from(scenario.settings.preset) - 1;
    let (_, preset) = preset_scenarios()?.swap_remove(index);
    args.run.applied_to(preset, &args.view)
}

/// Plans a file for each scenario, in the folder that `--out` names.
fn plan_folder(args: &Args, scenarios: Scenarios) -> anyhow::Result<Vec<Clip>> {
    // The flags are applied first, so that a bad one leaves no empty folder behind.
    let mut with_flags = Scenarios::new();
    for (name, scenario) in scenarios {
        with_flags.push((name, args.run.applied_to(scenario, &args.view)?));
    }
    std::fs::create_dir_all(&args.out)
        .map_err(|error| FileError::new(&args.out, format!("cannot be made a folder: {error}")))?;

    let ending = args.format.as_deref().unwrap_or("gif");
    let count = with_flags.len();
    let mut clips = Vec::new();
    for (index, (name, scenario)) in with_flags.into_iter().enumerate() {
        let path = args.out.join(format!("{name}.{ending}"));
        let mut clip = plan_clip(args, scenario, path)?;
        if args.tour.is_some() {
            clip.lesson = Some(LessonNumber { number: index + 1, count });
        }
        clips.push(clip);
    }
    Ok(clips)
}

fn plan_clip(args: &Args, scenario: Scenario, path: PathBuf) -> anyhow::Result<Clip> {
    args.run.check_output(&scenario, Some(&path), &ENDINGS)?;
    scenario.check_screens().map_err(no_such_screen)?;

    let format = format_for(&path, args, &scenario);
    let usual_fps =
        if format == ClipFormat::Video(RecordAs::Gif) { DEFAULT_GIF_FPS } else { DEFAULT_FPS };
    // The scenario's `from` suits the clip that it describes, and not one that flags have cut.
    let is_cut = args.to.is_some() || args.run.duration.is_some();
    let usual_start = if is_cut { None } else { scenario.from };
    let start = args.from.or(usual_start).unwrap_or_default();
    // A clip has no control to invite the reader to.
    let is_whole = !is_cut && args.from.is_none();
    let usual_end = if is_whole { scenario.invitation_time() } else { None };
    let end = args.to.or(usual_end).unwrap_or(scenario.length());
    let clip = Clip {
        path,
        scenario,
        format,
        size: args.size.unwrap_or(DEFAULT_SIZE),
        fps: args.run.fps.map_or(usual_fps, u32::from),
        speed: args.speed.unwrap_or(1.0),
        part: start..end,
        lesson: None,
    };

    check_clip(&clip, args)?;
    Ok(clip)
}

/// The format that the path's ending names. That ending is known to be one of `ENDINGS`.
fn format_for(path: &Path, args: &Args, scenario: &Scenario) -> ClipFormat {
    let ending = path.extension().unwrap_or_default().to_ascii_lowercase();
    match ending.to_str() {
        Some("png") => ClipFormat::Png(args.at.unwrap_or_else(|| default_moment(scenario))),
        Some("gif") => ClipFormat::Video(RecordAs::Gif),
        _ => ClipFormat::Video(RecordAs::Mp4),
    }
}

/// The moment that a PNG shows without `--at`.
fn default_moment(scenario: &Scenario) -> Duration {
    match scenario.still {
        Some(still) if still <= scenario.length() => still,
        _ => scenario.length() / 2,
    }
}

/// Refuses flags that do not suit the run or the format.
fn check_clip(clip: &Clip, args: &Args) -> Result<(), UsageError> {
    let run_length = clip.scenario.length();
    if clip.part.is_empty() || clip.part.end > run_length {
        return Err(usage!(
            "a clip must start before it ends, and end by {:.2} s; \
             see --from and --to, or the scenario's `from` and `duration`",
            run_length.as_secs_f64()
        ));
    }

    let has_clip_flags = args.from.is_some() || args.to.is_some() || args.speed.is_some();
    let fps_suits_gif = clip.fps <= MAX_GIF_FPS && GIF_CLOCK_HZ.is_multiple_of(clip.fps);
    let is_size_even = clip.size % 2 == UVec2::ZERO;
    match clip.format {
        ClipFormat::Png(_) if has_clip_flags => {
            Err(usage!("--from, --to and --speed are for a clip; --at chooses a PNG's moment"))
        }
        ClipFormat::Png(at) if at > run_length => {
            Err(usage!("--at is past the run's end, at {:.2} s", run_length.as_secs_f64()))
        }
        ClipFormat::Video(_) if args.at.is_some() => {
            Err(usage!("--at is for a PNG; --from and --to trim a clip"))
        }
        ClipFormat::Video(RecordAs::Gif) if !fps_suits_gif => Err(usage!(
            "--fps {} would stutter in a GIF, which counts in hundredths; \
             use 50, 25, 20 or 10, or write an MP4",
            clip.fps
        )),
        ClipFormat::Video(RecordAs::Mp4) if !is_size_even => {
            Err(usage!("--size must be even both ways for an MP4"))
        }
        _ => Ok(()),
    }
}
