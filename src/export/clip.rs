//! A scenario as a GIF, an MP4 or a PNG.
//!
//! The run is simulated at a window's 60 frames a second, or more if the clip has more. A slower
//! clip shows moments between those frames, so that it moves just as evenly as the window does.

use std::io::{BufWriter, Write};
use std::ops::Range;
use std::path::Path;
use std::time::Duration;

use glam::{UVec2, Vec2};

use super::gif::GifWriter;
use super::mp4::Mp4Writer;
use super::raster::Raster;
use super::staged::write_whole;
use crate::lab::PaneSet;
use crate::lab::scenario::Scenario;
use crate::lab::settings::Theme;
use crate::scene::{Scene, ShownIn, View, WindowState, compose};
use crate::world::{TICK_HZ, nth_instant};

pub const DEFAULT_SIZE: UVec2 = UVec2::new(960, 540);
/// A scrolling plot is most of a GIF's bytes, so there it moves less often than the squares.
const GIF_PLOT_HZ: u64 = 25;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Format {
    Gif,
    Mp4,
    /// The frame at this time.
    Png(Duration),
}

pub struct Clip {
    pub scenario: Scenario,
    pub format: Format,
    pub size: UVec2,
    pub fps: u32,
    /// Seconds of the run in one of the clip.
    pub speed: f64,
    /// The part of the run that it shows.
    pub part: Range<Duration>,
    pub lesson: Option<[usize; 2]>,
}

impl Clip {
    /// The whole run, at the usual size and speed.
    pub fn new(scenario: Scenario, format: Format) -> Self {
        // A GIF's delays are hundredths of a second, so it cannot play 60 frames a second evenly.
        let fps = if format == Format::Gif { 50 } else { 60 };
        Self {
            part: Duration::ZERO..scenario.length(),
            scenario,
            format,
            size: DEFAULT_SIZE,
            fps,
            speed: 1.0,
            lesson: None,
        }
    }

    /// `progress` hears the share done after each frame, and may stop the work with an error.
    pub fn render(
        &self,
        path: &Path,
        mut progress: impl FnMut(f64) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        let fps = self.fps.max(TICK_HZ as u32);
        let (mut show, action) =
            (PaneSet::new(self.scenario.clone(), fps), PaneSet::survey(&self.scenario, fps));
        let mut scene_at = |time: Duration| {
            // A second at a time, so that a long way to the first frame can be interrupted.
            while show.lead().frames_run == 0 || show.time() < time {
                show.go_to(time.min(show.time() + Duration::from_secs(1)), |show| show.step(None));
                progress(show.time().div_duration_f64(self.part.end))?;
            }
            anyhow::Ok(self.scene(&show, action))
        };
        if let Format::Png(moment) = self.format {
            return write_png(path, self.size, &scene_at(moment)?);
        }

        let mut raster = Raster::new(self.size)?;
        let times = (0..)
            .map(|frame| self.part.start + nth_instant(frame, self.fps.into()).mul_f64(self.speed));
        let mut each_frame = |write: &mut dyn FnMut(&[u8]) -> anyhow::Result<()>| {
            times
                .clone()
                .take_while(|time| self.part.contains(time))
                .try_for_each(|time| write(raster.draw(&scene_at(time)?)))
        };
        write_whole(path, |file| {
            if self.format == Format::Gif {
                let themes = Vec::from_iter(
                    <Theme as strum::VariantArray>::VARIANTS
                        .to_vec()
                        .into_iter()
                        .filter(|&theme| self.scenario.ever(|settings| settings.theme == theme)),
                );
                let mut gif =
                    GifWriter::new(BufWriter::new(file.as_file()), self.size, self.fps, &themes)?;
                each_frame(&mut |pixels| gif.write_frame(pixels))?;
                gif.finish()
            } else {
                let mut mp4 = Mp4Writer::new(file.path(), self.size, self.fps)?;
                each_frame(&mut |pixels| mp4.write_frame(pixels))?;
                mp4.finish()
            }
        })
    }

    fn scene(&self, show: &PaneSet, action: Option<[Vec2; 2]>) -> Scene {
        let window =
            WindowState { owns_world: true, lesson: self.lesson, ..WindowState::default() };
        let mut views = View::of(show, ShownIn::Clip { speed: self.speed }, &window);
        if self.format == Format::Gif {
            let plot_time =
                nth_instant(show.time().as_millis() as u64 * GIF_PLOT_HZ / 1000, GIF_PLOT_HZ);
            views.iter_mut().for_each(|view| view.plot_time = plot_time);
        }
        compose(self.size.as_vec2(), &views, action)
    }
}

pub fn write_png(path: &Path, size: UVec2, scene: &Scene) -> anyhow::Result<()> {
    let mut raster = Raster::new(size)?;
    raster.draw(scene);
    write_whole(path, |file| Ok(file.as_file().write_all(&raster.pixmap.encode_png()?)?))
}
