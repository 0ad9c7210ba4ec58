//! Saving a run from the window, and rendering it on another thread.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use anyhow::Context;

use super::say;
use crate::export::{Clip, Format};
use crate::lab::scenario::Scenario;
use crate::lab::settings::Lang;
use crate::live::Worker;
use crate::scene::report_missing;
use crate::scene::words::{self, Phrase};

const NOTICE_SHOWS_FOR: Duration = Duration::from_secs(5);

enum News {
    Progress(String),
    Done(anyhow::Result<PathBuf>),
}

#[derive(Default)]
pub struct RunSaver {
    notice: Option<(Phrase, String, Instant)>,
    renders: Vec<(Receiver<News>, Worker)>,
}

impl RunSaver {
    /// Saves the run and, if asked, renders it on another thread.
    pub fn share(&mut self, scenario: Scenario, as_gif: bool) {
        let saved = std::env::current_dir().and_then(|folder| save_in(&folder, &scenario));
        let path = saved.as_ref().ok().map(|path| path.with_extension("gif"));
        self.announce(saved.context("cannot save in the current folder"));
        let Some(path) = path.filter(|_| as_gif) else { return };
        let clip = Clip::new(scenario, Format::Gif);
        let (news, listener) = mpsc::channel();
        let worker = Worker::spawn(move |stop| {
            let rendered = clip.render(&path, |share| {
                let _ = news.send(News::Progress(format!(
                    "{}  {:.0} %",
                    path.display(),
                    share * 100.0
                )));
                stop.check()
            });
            let _ = news.send(News::Done(rendered.map(|()| path)));
        });
        self.renders.push((listener, worker));
    }

    /// Shows a notice for a while.
    pub fn tell(&mut self, phrase: Phrase, text: String) {
        self.notice = Some((phrase, text, Instant::now()));
    }

    pub fn is_rendering(&self) -> bool {
        !self.renders.is_empty()
    }

    /// Call every frame.
    pub fn notice(&mut self, lang: Lang) -> Option<String> {
        for (listener, worker) in std::mem::take(&mut self.renders) {
            match listener.try_iter().last() {
                Some(News::Done(result)) => {
                    self.announce(result);
                    continue;
                }
                Some(News::Progress(text)) => self.tell(words::RENDERING, text),
                None => {}
            }
            self.renders.push((listener, worker));
        }
        let (phrase, text, _) =
            self.notice.as_ref().filter(|notice| notice.2.elapsed() < NOTICE_SHOWS_FOR)?;
        Some(phrase.with(lang, text))
    }

    fn announce(&mut self, result: anyhow::Result<PathBuf>) {
        let (phrase, text) = match result {
            Ok(path) => (words::SAVED, path.display().to_string()),
            Err(error) => (words::FAILED, format!("{error:#}")),
        };
        say(phrase.with(Lang::En, &text));
        report_missing(&text).into_iter().for_each(say);
        self.tell(phrase, text);
    }
}

/// Takes the first number that neither a scenario nor a clip has.
fn save_in(folder: &Path, scenario: &Scenario) -> io::Result<PathBuf> {
    for number in 1..u32::MAX {
        let path = folder.join(format!("lerplab-{number:03}.toml"));
        if path.with_extension("gif").exists() {
            continue;
        }
        match File::create_new(&path)
            .and_then(|mut file| file.write_all(scenario.to_toml(folder).as_bytes()))
        {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
            Err(error) => {
                let _ = std::fs::remove_file(&path);
                return Err(error);
            }
            Ok(()) => return Ok(path),
        }
    }
    Err(io::ErrorKind::AlreadyExists.into())
}
