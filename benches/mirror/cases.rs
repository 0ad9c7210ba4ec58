//! The motions, links and sync rates to run.

use std::ffi::OsString;
use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use tempfile::TempDir;

use crate::sim::{self, TICK_HZ};

/// The article's two.
pub const SYNC_RATES_HZ: [u32; 2] = [20, 5];
const BUILT_IN_LINKS: [&str; 6] = ["lan", "article", "wifi", "4g", "satellite", "awful"];
/// Each one's name, its entity, and the flags that make it.
const BUILT_IN_MOTIONS: [(&str, &str, [&str; 2]); 4] = [
    ("car", "motion1", ["--motion", "car"]),
    ("ball", "motion1", ["--motion", "ball"]),
    ("lap", "bot1", ["--bots", "1"]),
    ("shuttle", "bot2", ["--bots", "2"]),
];

pub const CROWD_SIZE: usize = 16;
/// Each copy in a crowd is this many ticks ahead of the last, so that they do not all turn at once.
const STAGGER_TICKS: usize = 137;

pub struct Motion {
    pub name: String,
    /// A crowd of copies, each at a different point of the path. The first is at its start.
    pub files: Vec<PathBuf>,
}

pub struct Link {
    pub name: String,
    pub flags: [OsString; 2],
}

#[derive(Clone, Copy)]
pub struct Case<'a> {
    pub motion: &'a Motion,
    pub link: &'a Link,
    pub sync_hz: u32,
}

pub struct Cases {
    motions: Vec<Motion>,
    links: Vec<Link>,
    /// It holds the motions' files.
    folder: TempDir,
}

impl Cases {
    fn new() -> anyhow::Result<Self> {
        Ok(Self { motions: Vec::new(), links: Vec::new(), folder: TempDir::new()? })
    }

    pub fn built_in() -> anyhow::Result<Self> {
        let mut cases = Self::new()?;
        for (name, entity, flags) in BUILT_IN_MOTIONS {
            cases.add_motion(name.to_owned(), entity, flags.map(OsString::from))?;
        }
        for name in BUILT_IN_LINKS {
            cases.links.push(Link { name: name.to_owned(), flags: ["--link".into(), name.into()] });
        }
        Ok(cases)
    }

    pub fn in_folder(folder: &Path) -> anyhow::Result<Self> {
        let mut cases = Self::new()?;
        for path in files_in(&folder.join("motions"))? {
            cases.add_motion(name_of(&path), "motion1", ["--motion".into(), path.into()])?;
        }
        for path in files_in(&folder.join("traces"))? {
            cases.links.push(Link { name: name_of(&path), flags: ["--trace".into(), path.into()] });
        }
        Ok(cases)
    }

    pub fn all(&self) -> Vec<Case<'_>> {
        let mut all = Vec::new();
        for motion in &self.motions {
            for link in &self.links {
                all.extend(SYNC_RATES_HZ.map(|sync_hz| Case { motion, link, sync_hz }));
            }
        }
        all
    }

    /// Has `lerplab` read the motion and log its true path, and cuts the copies from that.
    fn add_motion(
        &mut self,
        name: String,
        entity: &str,
        flags: [OsString; 2],
    ) -> anyhow::Result<()> {
        // A recording returns to its start at its end, which must come after the run's.
        let ticks_per_copy = (sim::SECONDS + 1) * TICK_HZ;
        let seconds = (ticks_per_copy + CROWD_SIZE * STAGGER_TICKS) / TICK_HZ + 1;
        let log = self.folder.path().join("frames.csv");
        let positions = sim::true_path(&flags, entity, seconds, &log)?;

        let mut files = Vec::new();
        for copy in 0..CROWD_SIZE {
            let mut text = "time_s,x,y\n".to_owned();
            let ticks = positions.iter().skip(copy * STAGGER_TICKS).take(ticks_per_copy);
            for (tick, [x, y]) in ticks.enumerate() {
                writeln!(text, "{},{x},{y}", tick as f64 / TICK_HZ as f64)?;
            }
            let file = self.folder.path().join(format!("{}-{copy}.csv", self.motions.len()));
            fs::write(&file, text)?;
            files.push(file);
        }
        self.motions.push(Motion { name, files });
        Ok(())
    }
}

/// Sorted by name, without hidden ones.
fn files_in(folder: &Path) -> anyhow::Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in folder.read_dir().with_context(|| format!("cannot read {}", folder.display()))? {
        let path = entry?.path();
        if path.is_file() && !name_of(&path).starts_with('.') {
            files.push(path);
        }
    }
    ensure!(!files.is_empty(), "{} has no files", folder.display());
    files.sort();
    Ok(files)
}

fn name_of(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().escape_debug().to_string()
}
