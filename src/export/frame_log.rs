//! The frame log: CSV with one row for each entity in each frame.
//!
//! The `server` columns are red, `client` is blue, and `local` is green.

use std::fmt::{self, Write as _};
use std::fs::File;
use std::io::Write as _;
use std::path::{Path, PathBuf};

use anyhow::Context;

use crate::client::{Client, RenderState};
use crate::logs::FileError;
use crate::world::{EntityId, TimedBody};

const BUFFER_BYTES: usize = 64 * 1024;

/// Only whole frames reach the file, so a log that is stopped ends on a whole row.
pub struct FrameLog {
    path: PathBuf,
    file: File,
    columns: FrameColumns,
    buffer: String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FrameColumns {
    /// Enough for a run in which no square turns, and every frame falls on a tick.
    Positions,
    /// The headings and the server's time too.
    Detailed,
}

#[derive(Debug, thiserror::Error)]
#[error("cannot be written: {0}")]
struct CannotCreate(std::io::Error);

/// One entity in one frame. A square that it lacks leaves its cells empty.
struct FrameRow {
    time_s: f64,
    /// `None` for the client's own.
    entity: Option<EntityId>,
    red: Option<RenderState>,
    blue: RenderState,
    green: Option<RenderState>,
}

impl FrameLog {
    pub const HEADER: &str = "time_s,entity,server_x,server_y,client_x,client_y,local_x,local_y";
    const DETAILS_HEADER: &str = ",server_heading,client_heading,local_heading,server_time_s";

    pub fn create(path: &Path, columns: FrameColumns) -> Result<Self, FileError> {
        let file = File::create(path).map_err(|error| FileError::new(path, CannotCreate(error)))?;

        let mut buffer = Self::HEADER.to_owned();
        if columns == FrameColumns::Detailed {
            buffer.push_str(Self::DETAILS_HEADER);
        }
        buffer.push('\n');
        Ok(Self { path: path.to_owned(), file, columns, buffer })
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

        self.write_row(&FrameRow {
            time_s,
            entity: None,
            red: server_state(session.id).map(RenderState::from),
            blue: session.entities.me().blue.shown,
            green: Some(session.own.green),
        })?;
        for (id, entity) in session.entities.others() {
            self.write_row(&FrameRow {
                time_s,
                entity: Some(id),
                red: server_state(id).map(RenderState::from),
                blue: entity.blue.shown,
                green: None,
            })?;
        }

        if self.buffer.len() > BUFFER_BYTES {
            self.flush()?;
        }
        Ok(())
    }

    fn write_row(&mut self, row: &FrameRow) -> fmt::Result {
        let out = &mut self.buffer;
        write!(out, "{:.6}", row.time_s)?;
        match row.entity {
            Some(id) => write!(out, ",{id}")?,
            None => write!(out, ",me")?,
        }

        let squares = [row.red, Some(row.blue), row.green];
        for square in squares {
            match square {
                Some(square) => write!(out, ",{:.4},{:.4}", square.position.x, square.position.y)?,
                None => write!(out, ",,")?,
            }
        }

        if self.columns == FrameColumns::Detailed {
            for square in squares {
                match square {
                    Some(square) => write!(out, ",{:.4}", heading_degrees(square))?,
                    None => write!(out, ",")?,
                }
            }
            match row.red {
                Some(red) => write!(out, ",{:.6}", red.time.0)?,
                None => write!(out, ",")?,
            }
        }
        writeln!(out)
    }

    pub fn flush(&mut self) -> anyhow::Result<()> {
        let result = self.file.write_all(self.buffer.as_bytes());
        self.buffer.clear();
        result.with_context(|| format!("cannot write {}", self.path.display()))
    }
}

/// From 0 to 360.
fn heading_degrees(square: RenderState) -> f64 {
    f64::from(square.heading.0).to_degrees().rem_euclid(360.0)
}
