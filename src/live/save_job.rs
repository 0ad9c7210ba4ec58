//! Writing what a window has asked to save: the scenario, and the clip beside it.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::Context;
use strum::VariantNames;

use crate::export::write_recording;
use crate::lab::settings::RecordAs;
use crate::scene::words::{Phrase, hints};
use crate::window::SaveRequest;

pub struct SaveJob {
    pub request: SaveRequest,
    /// The scenario's file, once that has been written.
    scenario_path: Option<PathBuf>,
}

pub struct Saved {
    /// The scenario, and then the clip if there is one.
    pub paths: Vec<PathBuf>,
    pub caveat: Option<Phrase>,
}

impl SaveJob {
    pub fn new(request: SaveRequest) -> Self {
        Self { request, scenario_path: None }
    }

    /// It can be run again after a failure. `on_progress` is as for `Clip::render`.
    pub fn run(
        &mut self,
        folder: &Path,
        mut on_progress: impl FnMut(f64) -> anyhow::Result<()>,
    ) -> anyhow::Result<Saved> {
        let scenario_path =
            match self.scenario_path.take().filter(|path| path.parent() == Some(folder)) {
                Some(path) => path,
                None => write_numbered(folder, &self.request.scenario.to_toml(folder))
                    .with_context(|| format!("cannot save in {}", folder.display()))?,
            };
        self.scenario_path = Some(scenario_path.clone());
        let mut saved = Saved { paths: vec![scenario_path.clone()], caveat: self.caveat() };
        let Some(clip) = &self.request.clip else { return Ok(saved) };

        let mut write = |format: RecordAs| {
            let path = scenario_path.with_extension(format.to_string());
            write_recording(&path, clip, format, &mut on_progress).map(|()| path)
        };
        saved.paths.push(match write(clip.format) {
            Err(_) if clip.format == RecordAs::Mp4 => {
                saved.caveat = Some(hints::GIF_INSTEAD);
                write(RecordAs::Gif)?
            }
            written => written?,
        });
        Ok(saved)
    }

    /// The gravest way in which the saved run will differ from the one that was played.
    fn caveat(&self) -> Option<Phrase> {
        let SaveRequest { scenario, left_out, .. } = &self.request;
        // A pipe cannot be read twice, and a scenario can only name a path that is Unicode.
        let can_reopen = |path: &Path| path.is_file() && path.to_str().is_some();
        if !scenario.input_files().all(can_reopen) {
            Some(hints::FILE_LEFT_OUT)
        } else if left_out.server_motion {
            Some(hints::MOTION_LEFT_OUT)
        } else if left_out.other_players {
            Some(hints::PLAYERS_LEFT_OUT)
        } else {
            None
        }
    }
}

/// Writes a scenario under the first number that neither a scenario nor a clip in the folder has.
fn write_numbered(folder: &Path, toml: &str) -> io::Result<PathBuf> {
    for number in 1..u32::MAX {
        let path = folder.join(format!("lerplab-{number:03}.toml"));
        if RecordAs::VARIANTS.iter().any(|ending| path.with_extension(ending).exists()) {
            continue;
        }
        match File::create_new(&path).and_then(|mut file| file.write_all(toml.as_bytes())) {
            Ok(()) => return Ok(path),
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
            Err(error) => {
                // A full disk may have left half a file.
                let _ = fs::remove_file(&path);
                return Err(error);
            }
        }
    }
    Err(io::ErrorKind::AlreadyExists.into())
}
