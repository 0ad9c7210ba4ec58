//! Saves a run from the window, renders its GIF on another thread, and tells the user how it went.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use anyhow::{Context, anyhow};

use super::print_line;
use super::worker::Worker;
use crate::export::write_recording;
use crate::lab::scenario::Scenario;
use crate::lab::settings::Lang;
use crate::logs::printable;
use crate::scene::words::{Phrase, hints};
use crate::scene::{Command, Scene, report_missing};
use crate::window::{FrameInput, SaveRequest};

/// Long enough to find the file that it names.
const NOTICE_DURATION: Duration = Duration::from_secs(12);
const CANNOT_SAVE: &str = "cannot save in the current folder";

#[derive(Default)]
pub struct RunSaver {
    notice: Option<Notice>,
    renders: Vec<GifRender>,
}

/// A line that the window shows for a while.
struct Notice {
    phrase: Phrase,
    /// What goes in the phrase's `{}`.
    detail: String,
    /// What a saved run lacks.
    caveat: Option<Phrase>,
    shown_at: Instant,
}

impl Notice {
    fn new(phrase: Phrase, detail: String) -> Self {
        Self { phrase, detail, caveat: None, shown_at: Instant::now() }
    }

    fn text(&self, lang: Lang) -> String {
        let text = self.phrase.with(lang, &self.detail);
        match self.caveat {
            Some(caveat) => format!("{} {text}", caveat.text(lang)),
            None => text,
        }
    }
}

impl RunSaver {
    /// Refuses to start a recording that could not be saved. It is better to learn that before
    /// making one.
    pub fn check_record_command(&mut self, input: &mut FrameInput) {
        if input.state.recording.is_some() || !input.commands.contains(&Command::ToggleRecording) {
            return;
        }
        self.notice = None;
        if let Err(error) = tempfile::tempfile_in(".") {
            self.report(&Err(anyhow!("{CANNOT_SAVE}: {}", error.kind())), None);
            input.commands.retain(|command| *command != Command::ToggleRecording);
        }
    }

    /// Call after every frame of the app. Saves what it asks to, and sets the notice to show.
    pub fn update(&mut self, input: &mut FrameInput, lang: Lang) {
        if let Some(phrase) = input.notice.take() {
            self.notice = Some(Notice::new(phrase, String::new()));
        }
        for request in input.save_requests.drain(..) {
            self.save(request);
        }
        self.poll_renders();
        self.notice.take_if(|notice| notice.shown_at.elapsed() >= NOTICE_DURATION);
        input.state.notice = self.notice.as_ref().map(|notice| notice.text(lang));
    }

    pub fn is_rendering(&self) -> bool {
        !self.renders.is_empty()
    }

    /// Writes the scenario in the current folder, and starts its GIF if it has a clip.
    fn save(&mut self, request: SaveRequest) {
        let saved = save_scenario(&request.scenario).context(CANNOT_SAVE);
        self.report(&saved, caveat_for(&request));
        if let Ok(path) = saved
            && !request.clip.is_empty()
        {
            self.renders.push(GifRender::start(request.clip, path.with_extension("gif")));
        }
    }

    fn poll_renders(&mut self) {
        for render in std::mem::take(&mut self.renders) {
            match render.updates.try_iter().last() {
                Some(RenderUpdate::Finished(result)) => self.report(&result, None),
                Some(RenderUpdate::Progress { fraction_done }) => {
                    self.notice = Some(Notice::new(
                        hints::RENDERING,
                        format!("{:.0}", fraction_done * 100.0),
                    ));
                    self.renders.push(render);
                }
                None => self.renders.push(render),
            }
        }
    }

    /// Says on the terminal and in the window that a file was written, or why it was not.
    fn report(&mut self, result: &anyhow::Result<PathBuf>, caveat: Option<Phrase>) {
        let notice = match result {
            Ok(path) => Notice { caveat, ..Notice::new(hints::SAVED, printable(path.display())) },
            Err(error) => Notice::new(hints::FAILED, printable(format!("{error:#}"))),
        };
        print_line(notice.phrase.with(Lang::En, &notice.detail));
        if let Some(caveat) = notice.caveat {
            print_line(caveat.text(Lang::En));
        }
        if let Some(missing_letters) = report_missing(&notice.detail) {
            print_line(missing_letters);
        }
        self.notice = Some(notice);
    }
}

/// The gravest way in which the saved run will differ from the one that was played.
fn caveat_for(request: &SaveRequest) -> Option<Phrase> {
    // A pipe cannot be read twice, and a scenario can only name a path that is Unicode.
    let can_reopen = |path: &Path| path.is_file() && path.to_str().is_some();
    if !request.scenario.input_files().all(can_reopen) {
        Some(hints::FILE_LEFT_OUT)
    } else if request.left_out.server_motion {
        Some(hints::MOTION_LEFT_OUT)
    } else if request.left_out.other_players && request.clip.is_empty() {
        Some(hints::PLAYERS_LEFT_OUT)
    } else {
        None
    }
}

/// A GIF that another thread is rendering. Dropping it abandons the GIF.
struct GifRender {
    updates: Receiver<RenderUpdate>,
    _thread: Worker,
}

enum RenderUpdate {
    Progress { fraction_done: f64 },
    Finished(anyhow::Result<PathBuf>),
}

impl GifRender {
    fn start(scenes: Vec<Scene>, path: PathBuf) -> Self {
        let (sender, updates) = mpsc::channel();
        let thread = Worker::spawn(move |stop| {
            let result = write_recording(&path, scenes, |fraction_done| {
                let _ = sender.send(RenderUpdate::Progress { fraction_done });
                stop.check()
            });
            let _ = sender.send(RenderUpdate::Finished(result.map(|()| path)));
        });
        Self { updates, _thread: thread }
    }
}

/// Saves under the first number that neither a scenario nor a GIF in the current folder has.
fn save_scenario(scenario: &Scenario) -> io::Result<PathBuf> {
    let folder = std::env::current_dir()?;
    let toml = scenario.to_toml(&folder);
    for number in 1..u32::MAX {
        let path = folder.join(format!("lerplab-{number:03}.toml"));
        if path.with_extension("gif").exists() {
            continue;
        }
        match write_new_file(&path, &toml) {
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

fn write_new_file(path: &Path, text: &str) -> io::Result<()> {
    File::create_new(path)?.write_all(text.as_bytes())
}
