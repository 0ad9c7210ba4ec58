//! MP4 through ffmpeg, which is fed raw frames.

use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use anyhow::{Context, anyhow, bail};
use glam::UVec2;

pub struct Mp4Writer {
    ffmpeg: Child,
    /// A file, since a pipe that nobody reads could fill and stall ffmpeg.
    complaints: File,
}

impl Mp4Writer {
    pub fn new(path: &Path, size: UVec2, fps: u32) -> anyhow::Result<Self> {
        let complaints = tempfile::tempfile().context("cannot make a temporary file")?;
        let input =
            format!("-f rawvideo -pix_fmt rgba -s {}x{} -framerate {fps} -i -", size.x, size.y);
        let output = "-c:v libx264 -crf 16 -pix_fmt yuv420p -movflags +faststart -f mp4";
        // Untagged, the colours would shift in players that assume another standard.
        let colour = "-vf scale=out_color_matrix=bt709 -colorspace bt709 -color_primaries bt709 -color_trc bt709";
        let started = Command::new("ffmpeg")
            .args(
                ["-y -v error", &input, colour, output]
                    .into_iter()
                    .flat_map(|flags| flags.split(' ')),
            )
            .arg(std::path::absolute(path)?)
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(complaints.try_clone()?)
            .spawn();
        let ffmpeg = started.map_err(|error| match error.kind() {
            io::ErrorKind::NotFound => {
                anyhow!("MP4 needs ffmpeg, which is not on the PATH; install it, or write a .gif")
            }
            _ => anyhow!("cannot start ffmpeg: {error}"),
        })?;
        Ok(Self { ffmpeg, complaints })
    }

    pub fn write_frame(&mut self, rgba: &[u8]) -> anyhow::Result<()> {
        if self.ffmpeg.stdin.as_mut().is_some_and(|stdin| stdin.write_all(rgba).is_ok()) {
            return Ok(());
        }
        self.finish()?;
        bail!("ffmpeg stopped before the last frame")
    }

    pub fn finish(&mut self) -> anyhow::Result<()> {
        drop(self.ffmpeg.stdin.take());
        let status = self.ffmpeg.wait()?;
        let mut text = Vec::new();
        self.complaints.rewind()?;
        self.complaints.read_to_end(&mut text)?;
        // It reports only errors, and may end with status 0 after one, as when the disk is full.
        if !status.success() || !text.is_empty() {
            let complaints = String::from_utf8_lossy(&text).trim().replace('\n', "; ");
            bail!(
                "ffmpeg failed: {}",
                if complaints.is_empty() { status.to_string() } else { complaints }
            );
        }
        Ok(())
    }
}

impl Drop for Mp4Writer {
    fn drop(&mut self) {
        let _ = self.ffmpeg.kill();
        let _ = self.ffmpeg.wait();
    }
}
