//! Saves a window's runs and clips on other threads, and tells the user how it went.
//!
//! A clip exists nowhere else. So one that cannot be written is kept for another try, and a window
//! that closes tries the system's temporary folder before it gives one up.

use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use anyhow::{Context, bail};

use super::print_line;
use super::save_job::{SaveJob, Saved};
use super::worker::Worker;
use crate::lab::settings::Lang;
use crate::logs::printable;
use crate::scene::words::{Phrase, hints};
use crate::scene::{Command, report_missing};
use crate::window::FrameInput;

/// Long enough to find the file that it names.
const NOTICE_DURATION: Duration = Duration::from_secs(12);

#[derive(Default)]
pub struct RunSaver {
    notice: Option<Notice>,
    running: Vec<RunningJob>,
    /// The clips that could not be written.
    unsaved: Vec<SaveJob>,
    /// Whether the user has been told that closing gives them up.
    has_warned: bool,
    /// What became of each clip that closing could not put in the current folder.
    failures: Vec<String>,
}

/// A line that the window shows for a while.
struct Notice {
    phrase: Phrase,
    /// What goes in the phrase's `{}`.
    detail: String,
    /// What to know besides.
    caveat: Option<Phrase>,
    shown_at: Instant,
}

impl Notice {
    fn new(phrase: Phrase, detail: String, caveat: Option<Phrase>) -> Self {
        Self { phrase, detail, caveat, shown_at: Instant::now() }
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
    /// Call before every frame of the app.
    pub fn handle_commands(&mut self, input: &mut FrameInput) {
        if input.commands.contains(&Command::SaveAgain) {
            self.running.extend(self.unsaved.drain(..).map(RunningJob::start));
        }
        if input.state.recording.is_some() || !input.commands.contains(&Command::ToggleRecording) {
            return;
        }
        if self.unsaved.is_empty() {
            self.notice = None;
        }
        // It is better to learn that a recording cannot be saved before making one.
        if let Err(error) = tempfile::tempfile_in(".") {
            let cause = format!("cannot save in the current folder: {}", error.kind());
            self.report(hints::FAILED, cause, None);
            input.commands.retain(|command| *command != Command::ToggleRecording);
        }
    }

    /// Call after every frame of the app. Saves what it asks to, and sets the notice to show.
    pub fn update(&mut self, input: &mut FrameInput, lang: Lang) {
        if let Some(phrase) = input.notice.take() {
            self.notice = Some(Notice::new(phrase, String::new(), None));
        }
        self.running.extend(input.save_requests.drain(..).map(SaveJob::new).map(RunningJob::start));
        for running in std::mem::take(&mut self.running) {
            match running.updates.try_iter().last() {
                Some(Update::Finished(job, result)) => self.finish(*job, result, input.is_closing),
                Some(Update::Progress { fraction_done }) => {
                    let percent = format!("{:.0}", fraction_done * 100.0);
                    self.notice = Some(Notice::new(hints::RENDERING, percent, None));
                    self.running.push(running);
                }
                None => self.running.push(running),
            }
        }
        input.state.has_unsaved_clip = !self.unsaved.is_empty();
        if self.unsaved.is_empty() {
            self.notice.take_if(|notice| notice.shown_at.elapsed() >= NOTICE_DURATION);
        }
        input.state.notice = self.notice.as_ref().map(|notice| notice.text(lang));
    }

    fn finish(&mut self, job: SaveJob, result: anyhow::Result<Saved>, is_closing: bool) {
        match result {
            Ok(saved) => self.report_saved(saved),
            Err(error) if job.request.clip.is_none() => {
                self.report(hints::FAILED, format!("{error:#}"), None);
            }
            Err(error) => {
                // `close` tells the cause.
                if !is_closing {
                    self.report(hints::NOT_SAVED, format!("{error:#}"), None);
                }
                self.unsaved.push(job);
            }
        }
    }

    /// Call while the window is asked to close. Returns true once it may, or an error if a clip is
    /// not in the current folder. Before one is lost for good, it takes the request back once.
    pub fn close(&mut self, input: &mut FrameInput) -> anyhow::Result<bool> {
        if !self.running.is_empty() {
            return Ok(false);
        }
        for mut job in std::mem::take(&mut self.unsaved) {
            match current_folder().and_then(|folder| job.run(&folder, |_| Ok(()))) {
                Ok(saved) => self.report_saved(saved),
                Err(error) => match save_in_temporary_folder(&mut job) {
                    Ok(folder) => {
                        let folder = folder.display();
                        self.failures.push(format!("{error:#}; it is in {folder} instead"));
                    }
                    Err(_) if !self.has_warned => {
                        let cause = printable(format!("{error:#}"));
                        self.notice =
                            Some(Notice::new(hints::NOT_SAVED, cause, Some(hints::CLOSE_AGAIN)));
                        self.unsaved.push(job);
                    }
                    Err(_) => self.failures.push(format!("{error:#}")),
                },
            }
        }
        self.has_warned = true;
        input.is_closing = self.unsaved.is_empty();
        if input.is_closing && !self.failures.is_empty() {
            bail!("{}", self.failures.join("; "));
        }
        Ok(input.is_closing)
    }

    fn report_saved(&mut self, Saved { paths, caveat }: Saved) {
        self.has_warned = false;
        let Some((last, earlier)) = paths.split_last() else { return };
        for path in earlier {
            self.report(hints::SAVED, path.display().to_string(), None);
        }
        self.report(hints::SAVED, last.display().to_string(), caveat);
    }

    /// Says it on the terminal and in the window.
    fn report(&mut self, phrase: Phrase, detail: String, caveat: Option<Phrase>) {
        let detail = printable(detail);
        print_line(phrase.with(Lang::En, &detail));
        let notes = [caveat.map(|it| it.text(Lang::En).to_owned()), report_missing(&detail)];
        notes.into_iter().flatten().for_each(print_line);
        self.notice = Some(Notice::new(phrase, detail, caveat));
    }
}

fn current_folder() -> anyhow::Result<PathBuf> {
    std::env::current_dir().context("cannot save in the current folder")
}

/// Returns a new folder that holds it.
fn save_in_temporary_folder(job: &mut SaveJob) -> anyhow::Result<PathBuf> {
    let folder = tempfile::Builder::new().prefix("lerplab-").tempdir()?;
    job.run(folder.path(), |_| Ok(()))?;
    Ok(folder.keep())
}

/// A job on a thread of its own. Dropping this abandons it.
struct RunningJob {
    updates: Receiver<Update>,
    _thread: Worker,
}

enum Update {
    Progress { fraction_done: f64 },
    Finished(Box<SaveJob>, anyhow::Result<Saved>),
}

impl RunningJob {
    fn start(mut job: SaveJob) -> Self {
        let (sender, updates) = mpsc::channel();
        let thread = Worker::spawn(move |stop| {
            let on_progress = |fraction_done| {
                let _ = sender.send(Update::Progress { fraction_done });
                stop.check()
            };
            let result = current_folder().and_then(|folder| job.run(&folder, on_progress));
            let _ = sender.send(Update::Finished(Box::new(job), result));
        });
        Self { updates, _thread: thread }
    }
}
