//! A scenario as a GIF, an MP4 or a PNG, simulated at the clip's own frame rate.

use std::io::{BufWriter, Write};
use std::path::Path;
use std::time::Duration;

use glam::UVec2;

use super::gif::GifWriter;
use super::mp4::Mp4Writer;
use super::raster::Raster;
use super::staged::write_whole;
use crate::lab::Simulation;
use crate::measure::History;
use crate::scenario::Scenario;
use crate::scene::{Medium, Scene, View, WindowState, compose};
use crate::world::nth_instant;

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

impl Format {
    /// A GIF's delays are hundredths of a second, so it cannot play 60 frames a second evenly.
    pub fn default_fps(self) -> u32 {
        if self == Self::Gif { 50 } else { 60 }
    }
}

pub struct Clip {
    pub scenario: Scenario,
    pub format: Format,
    pub size: UVec2,
    pub fps: u32,
}

impl Clip {
    /// `progress` hears the share done after each frame, and may stop the work with an error.
    pub fn render(
        &self,
        path: &Path,
        mut progress: impl FnMut(f64) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        let mut simulation = Simulation::new(self.scenario.clone(), self.fps);
        let mut history = History::default();
        if let Format::Png(moment) = self.format {
            while simulation.frames_run == 0 || simulation.now() < moment {
                simulation.step();
                history.record(&simulation.client);
                progress(simulation.now().as_secs_f64() / self.scenario.length().as_secs_f64())?;
            }
            return write_png(path, self.size, &self.scene(&simulation, &history));
        }

        let mut raster = Raster::new(self.size)?;
        let mut each_frame = |write: &mut dyn FnMut(&[u8]) -> anyhow::Result<()>| {
            while simulation.step_within_scenario() {
                history.record(&simulation.client);
                write(raster.draw(&self.scene(&simulation, &history)))?;
                progress(simulation.now().div_duration_f64(self.scenario.length()))?;
            }
            anyhow::Ok(())
        };
        write_whole(path, |file| {
            if self.format == Format::Gif {
                let mut gif = GifWriter::new(BufWriter::new(file.as_file()), self.size, self.fps)?;
                each_frame(&mut |pixels| gif.write_frame(pixels))?;
                gif.finish()
            } else {
                let mut mp4 = Mp4Writer::new(file.path(), self.size, self.fps)?;
                each_frame(&mut |pixels| mp4.write_frame(pixels))?;
                mp4.finish()
            }
        })
    }

    fn scene(&self, simulation: &Simulation, history: &History) -> Scene {
        let window = WindowState::default();
        let mut view = View::of(simulation, history, Medium::Clip, &window);
        if self.format == Format::Gif {
            view.plot_time =
                nth_instant(view.plot_time.as_millis() as u64 * GIF_PLOT_HZ / 1000, GIF_PLOT_HZ);
        }
        compose(self.size.as_vec2(), &view)
    }
}

pub fn write_png(path: &Path, size: UVec2, scene: &Scene) -> anyhow::Result<()> {
    let mut raster = Raster::new(size)?;
    raster.draw(scene);
    write_whole(path, |file| Ok(file.as_file().write_all(&raster.pixmap.encode_png()?)?))
}
