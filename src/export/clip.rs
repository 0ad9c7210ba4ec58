//! Renders a scenario as a GIF, an MP4 or a PNG.
//!
//! The run is simulated at a window's 60 frames a second, or more if the clip has more. A slower
//! clip shows moments between those frames, so that it moves just as evenly as the window does.

use std::borrow::Borrow;
use std::io::{BufWriter, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::time::Duration;

use glam::UVec2;
use strum::VariantArray;

use super::atomic_write::write_atomically;
use super::gif::GifWriter;
use super::mp4::Mp4Writer;
use super::raster::Raster;
use crate::lab::PaneSet;
use crate::lab::scenario::Scenario;
use crate::lab::settings::{RecordAs, Theme};
use crate::scene::{LessonNumber, Scene, ShownIn, View, WindowState, compose};
use crate::window::{RECORDING_FPS, RecordedClip, follow_script};
use crate::world::{TICK_HZ, nth_instant};

pub const DEFAULT_SIZE: UVec2 = UVec2::new(960, 540);
pub const DEFAULT_FPS: u32 = 60;
/// A GIF's delays are hundredths of a second, so it cannot play 60 frames a second evenly.
pub const DEFAULT_GIF_FPS: u32 = 50;
/// A scrolling plot is most of a GIF's bytes, so there it moves less often than the squares.
const GIF_PLOT_HZ: f64 = 25.0;
/// The most that is simulated without a report of progress, so that a long way to the first frame
/// can be interrupted.
const MAX_STEP: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ClipFormat {
    Video(RecordAs),
    /// The frame at this time.
    Png(Duration),
}

pub struct Clip {
    pub path: PathBuf,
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
    /// `on_progress` is given the fraction done, and may stop the work by returning an error.
    pub fn render(
        &self,
        mut on_progress: impl FnMut(f64) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        let simulation_fps = self.fps.max(TICK_HZ as u32);
        let mut panes = PaneSet::new(self.scenario.clone(), simulation_fps);
        let zoom_bounds = PaneSet::zoom_bounds(&self.scenario, simulation_fps);
        let window =
            WindowState { owns_world: true, lesson: self.lesson, ..WindowState::default() };
        let mut bounds = None;
        // `time` must not go backward.
        let mut scene_at = |time: Duration| {
            while panes.first().frames_run == 0 || panes.time() < time {
                let step_end = time.min(panes.time() + MAX_STEP);
                panes.go_to(step_end, |panes| panes.step(&[]));
                on_progress(panes.time().div_duration_f64(self.part.end))?;
            }
            let views = self.views(&panes, &window);
            bounds = follow_script(bounds, zoom_bounds, &views);
            anyhow::Ok(compose(self.size.as_vec2(), &views, bounds))
        };
        match self.format {
            ClipFormat::Video(format) => {
                let uses = |theme| self.scenario.at_any_time(|settings| settings.theme == theme);
                let scenes = self.frame_times().map(scene_at);
                write_video(&self.path, format, self.size, self.fps, uses, scenes)
            }
            ClipFormat::Png(time) => write_png(&self.path, self.size, &scene_at(time)?),
        }
    }

    fn views<'a>(&self, panes: &'a PaneSet, window: &'a WindowState) -> Vec<View<'a>> {
        let lesson_speed = self.scenario.lesson.speed_at(panes.time());
        let mut views = View::for_panes(
            panes,
            ShownIn::Clip { speed: self.speed * lesson_speed, is_played: false },
            window,
        );
        if self.format == ClipFormat::Video(RecordAs::Gif) {
            let plot_hz = (GIF_PLOT_HZ / lesson_speed).round() as u64;
            let plot_steps = panes.time().as_millis() as u64 * plot_hz / 1000;
            for view in &mut views {
                view.plot_time = nth_instant(plot_steps, plot_hz);
            }
        }
        views
    }

    /// The moment of the run that each frame of the clip shows.
    fn frame_times(&self) -> impl Iterator<Item = Duration> {
        let time_of_frame = |frame| {
            let time_in_clip = nth_instant(frame, self.fps.into());
            self.scenario.lesson.time_after(self.part.start, time_in_clip.mul_f64(self.speed))
        };
        (0..).map(time_of_frame).take_while(|time| self.part.contains(time))
    }
}

/// Writes a window's recording. `on_progress` is as for `Clip::render`.
pub fn write_recording(
    path: &Path,
    clip: &RecordedClip,
    format: RecordAs,
    mut on_progress: impl FnMut(f64) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    let uses = |theme| clip.scenes.iter().any(|scene| scene.theme == theme);

    let scenes = clip.scenes.iter().enumerate().map(|(index, scene)| {
        on_progress(index as f64 / clip.scenes.len() as f64)?;
        Ok(scene)
    });
    write_video(path, format, clip.size, RECORDING_FPS, uses, scenes)
}

fn write_video(
    path: &Path,
    format: RecordAs,
    size: UVec2,
    fps: u32,
    uses_theme: impl Fn(Theme) -> bool,
    scenes: impl Iterator<Item = anyhow::Result<impl Borrow<Scene>>>,
) -> anyhow::Result<()> {
    let mut raster = Raster::new(size)?;
    write_atomically(path, |file| match format {
        RecordAs::Gif => {
            let mut themes = Theme::VARIANTS.to_vec();
            themes.retain(|&theme| uses_theme(theme));
            let mut gif = GifWriter::new(BufWriter::new(file.as_file()), size, fps, &themes)?;
            for scene in scenes {
                gif.write_frame(raster.draw(scene?.borrow()))?;
            }
            gif.finish()
        }
        RecordAs::Mp4 => {
            let mut mp4 = Mp4Writer::new(file.path(), size, fps)?;
            for scene in scenes {
                mp4.write_frame(raster.draw(scene?.borrow()))?;
            }
            mp4.finish()
        }
    })
}

pub fn write_png(path: &Path, size: UVec2, scene: &Scene) -> anyhow::Result<()> {
    let mut raster = Raster::new(size)?;
    raster.draw(scene);
    write_atomically(path, |file| {
        let png = raster.pixmap.encode_png()?;
        file.as_file().write_all(&png)?;
        Ok(())
    })
}
