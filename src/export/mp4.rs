//! Writes an MP4 by feeding raw frames to ffmpeg.

use std::fs::File;
use std::io::{Read, Seek, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use anyhow::{Context, bail, ensure};
use glam::UVec2;

/// Overwrite the output, and print nothing but errors. Without `-xerror`, the exit status is 0 even
/// if the end of the file could not be written.
const GENERAL_FLAGS: &str = "-y -v error -xerror";
/// Untagged, the colours would shift in players that assume another standard. A newer ffmpeg takes
/// the tags from the frames, where `setparams` puts them.
const COLOUR_FLAGS: &str = "-vf scale=out_color_matrix=bt709,\
    setparams=color_primaries=bt709:color_trc=bt709:colorspace=bt709 \
    -colorspace bt709 -color_primaries bt709 -color_trc bt709";
const OUTPUT_FLAGS: &str = "-c:v libx264 -crf 16 -pix_fmt yuv420p -movflags +faststart -f mp4";

pub struct Mp4Writer {
    ffmpeg: Child,
    /// A file, since a pipe that nobody reads could fill and stall ffmpeg.
    stderr: File,
}

impl Mp4Writer {
    pub fn new(path: &Path, size: UVec2, fps: u32) -> anyhow::Result<Self> {
        let stderr = tempfile::tempfile().context("cannot make a temporary file")?;
        let input_flags =
            format!("-f rawvideo -pix_fmt rgba -s {}x{} -framerate {fps} -i -", size.x, size.y);

        let mut command = Command::new("ffmpeg");
        for flags in [GENERAL_FLAGS, &input_flags, COLOUR_FLAGS, OUTPUT_FLAGS] {
            command.args(flags.split(' '));
        }
        command.arg(std::path::absolute(path)?);
        command.stdin(Stdio::piped());
        command.stdout(Stdio::null());
        command.stderr(stderr.try_clone()?);

        let ffmpeg = command.spawn().context("MP4 needs ffmpeg on the PATH; or write a .gif")?;
        Ok(Self { ffmpeg, stderr })
    }

    pub fn write_frame(&mut self, rgba: &[u8]) -> anyhow::Result<()> {
        if let Some(stdin) = &mut self.ffmpeg.stdin
            && stdin.write_all(rgba).is_ok()
        {
            return Ok(());
        }
        // ffmpeg has gone. Its own reason, if it gave one, says more than a broken pipe does.
        self.finish()?;
        bail!("ffmpeg stopped before the last frame")
    }

    pub fn finish(&mut self) -> anyhow::Result<()> {
        // Closing its input tells ffmpeg that there are no more frames.
        self.ffmpeg.stdin = None;
        let status = self.ffmpeg.wait()?;

        let mut printed = Vec::new();
        self.stderr.rewind()?;
        self.stderr.read_to_end(&mut printed)?;
        let message = String::from_utf8_lossy(&printed).trim().replace('\n', "; ");
        ensure!(status.success(), "ffmpeg failed ({status}): {message}");
        Ok(())
    }
}

/// An abandoned clip must not leave ffmpeg running.
impl Drop for Mp4Writer {
    fn drop(&mut self) {
        let _ = self.ffmpeg.kill();
        let _ = self.ffmpeg.wait();
    }
}
