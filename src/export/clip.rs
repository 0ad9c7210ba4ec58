//! Renders a scenario as a GIF, an MP4 or a PNG.
//!
//! The run is simulated at a window's 60 frames a second, or more if the clip has more. A slower
//! clip shows moments between those frames, so that it moves just as evenly as the window does.

use std::borrow::Borrow;
use std::io::{BufWriter, Write};
use std::ops::Range;
use std::path::Path;
use std::time::Duration;

use glam::UVec2;
use strum::VariantArray;

use super::atomic_write::write_atomically;
use super::gif::GifWriter;
use super::mp4::Mp4Writer;
use super::raster::Raster;
use crate::lab::scenario::Scenario;
use crate::lab::settings::{RecordAs, Theme};
use crate::lab::{Bounds, PaneSet};
use crate::scene::{LessonNumber, Scene, ShownIn, View, WindowState, compose};
use crate::window::{RECORDING_FPS, RecordedClip, follow_script};
use crate::world::{TICK_HZ, nth_instant};

pub const DEFAULT_SIZE: UVec2 = UVec2::new(960, 540);
const DEFAULT_FPS: u32 = 60;
/// A GIF's delays are hundredths of a second, so it cannot play 60 frames a second evenly.
const DEFAULT_GIF_FPS: u32 = 50;
/// A scrolling plot is most of a GIF's bytes, so there it moves less often than the squares.
const GIF_PLOT_HZ: f64 = 25.0;
/// The most that is simulated without a report of progress, so that a long way to the first frame
/// can be interrupted.
const MAX_STEP: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ClipFormat {
    Gif,
    Mp4,
    /// The frame at this time.
    Png(Duration),
}

pub struct Clip {
    pub scenario: Scenario,
    pub format: ClipFormat,
    /// In pixels.
    pub size: UVec2,
    pub fps: u32,
    /// Seconds of the run in one second of the clip. A lesson's moments are slower still.
    pub speed: f64,
    /// The part of the run that the clip shows.
    pub part: Range<Duration>,
    /// For a lesson of the tour: its number, and how many there are.
    pub lesson: Option<LessonNumber>,
}

impl Clip {
    /// The whole run, at the usual size and speed.
    pub fn new(scenario: Scenario, format: ClipFormat) -> Self {
        Self {
            part: Duration::ZERO..scenario.length(),
            scenario,
            format,
            size: DEFAULT_SIZE,
            fps: if format == ClipFormat::Gif { DEFAULT_GIF_FPS } else { DEFAULT_FPS },
            speed: 1.0,
            lesson: None,
        }
    }

    /// `on_progress` is given the fraction done, and may stop the work by returning an error.
    pub fn render(
        &self,
        path: &Path,
        mut on_progress: impl FnMut(f64) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        let mut player = ClipPlayer::new(self, &mut on_progress);
        match self.format {
            ClipFormat::Gif => {
                let scenes = self.frame_times().map(|time| player.scene_at(time));
                write_gif(path, self.size, self.fps, &self.themes_used(), scenes)
            }
            ClipFormat::Mp4 => {
                let scenes = self.frame_times().map(|time| player.scene_at(time));
                write_mp4(path, self.size, self.fps, scenes)
            }
            ClipFormat::Png(time) => write_png(path, self.size, &player.scene_at(time)?),
        }
    }

    /// The moment of the run that each frame of the clip shows.
    fn frame_times(&self) -> impl Iterator<Item = Duration> {
        let time_of_frame = |frame| {
            let time_in_clip = nth_instant(frame, self.fps.into());
            self.scenario.lesson.time_after(self.part.start, time_in_clip.mul_f64(self.speed))
        };
        (0..).map(time_of_frame).take_while(|time| self.part.contains(time))
    }

    fn themes_used(&self) -> Vec<Theme> {
        let mut themes = Theme::VARIANTS.to_vec();
        themes.retain(|&theme| self.scenario.at_any_time(|settings| settings.theme == theme));
        themes
    }
}

/// Simulates a clip's run, and gives its picture at each moment that is asked for.
struct ClipPlayer<'a> {
    clip: &'a Clip,
    panes: PaneSet,
    /// The corners of the part of the field that the run uses, for the view to zoom in on.
    zoom_bounds: Option<Bounds>,
    /// The part on show.
    bounds: Option<Bounds>,
    on_progress: &'a mut dyn FnMut(f64) -> anyhow::Result<()>,
}

impl<'a> ClipPlayer<'a> {
    fn new(clip: &'a Clip, on_progress: &'a mut dyn FnMut(f64) -> anyhow::Result<()>) -> Self {
        let simulation_fps = clip.fps.max(TICK_HZ as u32);
        Self {
            clip,
            panes: PaneSet::new(clip.scenario.clone(), simulation_fps),
            zoom_bounds: PaneSet::zoom_bounds(&clip.scenario, simulation_fps),
            bounds: None,
            on_progress,
        }
    }

    /// `time` must not go backward.
    fn scene_at(&mut self, time: Duration) -> anyhow::Result<Scene> {
        while self.panes.first().frames_run == 0 || self.panes.time() < time {
            let step_end = time.min(self.panes.time() + MAX_STEP);
            self.panes.go_to(step_end, |panes| panes.step(&[]));

            let fraction_done = self.panes.time().div_duration_f64(self.clip.part.end);
            (self.on_progress)(fraction_done)?;
        }
        Ok(self.draw())
    }

    fn draw(&mut self) -> Scene {
        let clip = self.clip;
        let window =
            WindowState { owns_world: true, lesson: clip.lesson, ..WindowState::default() };
        let lesson_speed = clip.scenario.lesson.speed_at(self.panes.time());
        let mut views = View::for_panes(
            &self.panes,
            ShownIn::Clip { speed: clip.speed * lesson_speed, is_played: false },
            &window,
        );

        if clip.format == ClipFormat::Gif {
            let plot_hz = (GIF_PLOT_HZ / lesson_speed).round() as u64;
            let plot_steps = self.panes.time().as_millis() as u64 * plot_hz / 1000;
            for view in &mut views {
                view.plot_time = nth_instant(plot_steps, plot_hz);
            }
        }
        self.bounds = follow_script(self.bounds, self.zoom_bounds, &views);
        compose(clip.size.as_vec2(), &views, self.bounds)
    }
}

/// Writes a window's recording. `on_progress` is as for `Clip::render`.
pub fn write_recording(
    path: &Path,
    clip: &RecordedClip,
    format: RecordAs,
    mut on_progress: impl FnMut(f64) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    let mut themes = Theme::VARIANTS.to_vec();
    themes.retain(|&theme| clip.scenes.iter().any(|scene| scene.theme == theme));

    let scenes = clip.scenes.iter().enumerate().map(|(index, scene)| {
        on_progress(index as f64 / clip.scenes.len() as f64)?;
        Ok(scene)
    });
    match format {
        RecordAs::Gif => write_gif(path, clip.size, RECORDING_FPS, &themes, scenes),
        RecordAs::Mp4 => write_mp4(path, clip.size, RECORDING_FPS, scenes),
    }
}

fn write_gif(
    path: &Path,
    size: UVec2,
    fps: u32,
    themes: &[Theme],
    scenes: impl Iterator<Item = anyhow::Result<impl Borrow<Scene>>>,
) -> anyhow::Result<()> {
    let mut raster = Raster::new(size)?;
    write_atomically(path, |file| {
        let mut gif = GifWriter::new(BufWriter::new(file.as_file()), size, fps, themes)?;
        for scene in scenes {
            gif.write_frame(raster.draw(scene?.borrow()))?;
        }
        gif.finish()
    })
}

fn write_mp4(
    path: &Path,
    size: UVec2,
    fps: u32,
    scenes: impl Iterator<Item = anyhow::Result<impl Borrow<Scene>>>,
) -> anyhow::Result<()> {
    let mut raster = Raster::new(size)?;
    write_atomically(path, |file| {
        let mut mp4 = Mp4Writer::new(file.path(), size, fps)?;
        for scene in scenes {
            mp4.write_frame(raster.draw(scene?.borrow()))?;
        }
        mp4.finish()
    })
}

pub fn write_png(path: &Path, size: UVec2, scene: &Scene) -> anyhow::Result<()> {
    let mut raster = Raster::new(size)?;
    raster.draw(scene);
    write_atomically(path, |file| {
        let png = raster.encode_png()?;
        file.as_file().write_all(&png)?;
        Ok(())
    })
}
