//! The frame log: CSV with one row for each entity in each frame.
//!
//! The `server` columns are red, `client` is blue, and `local` is green.

use std::fmt::Write as _;
use std::fs::File;
use std::io::{self, BufWriter, Write as _};
use std::path::{Path, PathBuf};

use anyhow::Context;

use crate::client::{Client, RenderState};
use crate::logs::FileError;
use crate::world::{EntityId, TimedBody};

/// Only whole frames reach the file, so a log that is stopped ends on a whole row.
pub struct FrameLog {
    path: PathBuf,
    file: BufWriter<File>,
}

impl FrameLog {
    /// How the header starts.
    pub const SIGNATURE: &str = "time_s,entity,server_x,server_y,client_x,client_y,local_x,local_y";

    pub fn create(path: &Path) -> Result<Self, FileError> {
        let unwritable = |error| FileError::new(path, format!("cannot be written: {error}"));
        let mut file = BufWriter::new(File::create(path).map_err(unwritable)?);
        let headings = "server_heading,client_heading,local_heading";
        writeln!(file, "{},{headings},server_time_s", Self::SIGNATURE).map_err(unwritable)?;
        Ok(Self { path: path.to_owned(), file })
    }

    /// Logs the client's last frame. `server_state` gives an entity's newest state on the server,
    /// timed by the client's clock.
    pub fn write(
        &mut self,
        client: &Client,
        server_state: impl Fn(EntityId) -> Option<TimedBody>,
    ) -> anyhow::Result<()> {
        let Some(session) = client.session() else { return Ok(()) };
        let time_s = client.now().as_secs_f64();
        let red = |id| server_state(id).map(RenderState::from);

        let me =
            cells(red(session.id), session.entities.me().blue.shown, Some(session.own.green.drawn));
        let mut rows = format!("{time_s:.6},me{me}\n");
        for (id, entity) in session.entities.others() {
            writeln!(rows, "{time_s:.6},{id}{}", cells(red(id), entity.blue.shown, None))?;
        }
        let written = self.file.write_all(rows.as_bytes());
        self.name_failure(written)
    }

    pub fn flush(&mut self) -> anyhow::Result<()> {
        let flushed = self.file.flush();
        self.name_failure(flushed)
    }

    fn name_failure(&self, result: io::Result<()>) -> anyhow::Result<()> {
        result.with_context(|| format!("cannot write {}", self.path.display()))
    }
}

/// One entity's cells, each after its comma. Those of a square that it lacks are empty.
fn cells(red: Option<RenderState>, blue: RenderState, green: Option<RenderState>) -> String {
    let mut positions = String::new();
    let mut headings = String::new();
    for square in [red, Some(blue), green] {
        if let Some(RenderState { position, heading, .. }) = square {
            positions += &format!(",{:.4},{:.4}", position.x, position.y);
            headings += &format!(",{:.4}", f64::from(heading.0).to_degrees().rem_euclid(360.0));
        } else {
            positions += ",,";
            headings += ",";
        }
    }
    let server_time_s = red.map(|red| format!("{:.6}", red.time.0)).unwrap_or_default();
    format!("{positions}{headings},{server_time_s}")
}
