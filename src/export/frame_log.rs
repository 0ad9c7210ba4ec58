//! The frame log: CSV with one row for each entity in each frame.

use std::fmt::Write as _;
use std::fs::File;
use std::io::Write as _;
use std::path::{Path, PathBuf};

use anyhow::Context;

use crate::client::{Client, RenderState};
use crate::logs::FileError;
use crate::world::{EntityId, TimedBody};

const BUFFER_BYTES: usize = 1 << 16;

/// Only whole frames reach the file, so a log that is stopped ends on a whole row.
pub struct FrameLog {
    path: PathBuf,
    file: File,
    has_details: bool,
    unwritten: String,
}

impl FrameLog {
    pub const HEADER: &str = "time_s,entity,server_x,server_y,client_x,client_y,local_x,local_y";
    const DETAILS: &str = ",server_heading,client_heading,local_heading,server_time_s";

    /// The details say nothing where no square turns and every frame falls on a tick.
    pub fn create(path: &Path, has_details: bool) -> Result<Self, FileError> {
        let file = File::create(path)
            .map_err(|error| FileError::new(path, format!("cannot be written: {error}")))?;
        let unwritten =
            format!("{}{}\n", Self::HEADER, if has_details { Self::DETAILS } else { "" });
        Ok(Self { path: path.to_owned(), file, has_details, unwritten })
    }

    /// Logs the client's last frame. `server` gives the server's newest word, on the client's clock.
    pub fn write(
        &mut self,
        client: &Client,
        server: impl Fn(EntityId) -> Option<TimedBody>,
    ) -> anyhow::Result<()> {
        let Some(session) = client.session() else { return Ok(()) };
        let (time, out) = (client.now().as_secs_f64(), &mut self.unwritten);
        for (id, entity) in
            [(session.id, session.entities.me())].into_iter().chain(session.entities.others())
        {
            let is_own = id == session.id;
            if is_own { write!(out, "{time:.6},me") } else { write!(out, "{time:.6},{id}") }?;
            let looks = [
                server(id).map(RenderState::from),
                Some(entity.blue.shown),
                is_own.then_some(session.own.green),
            ];
            for look in looks {
                match look {
                    Some(RenderState { position, .. }) => {
                        write!(out, ",{:.4},{:.4}", position.x, position.y)?
                    }
                    None => out.push_str(",,"),
                }
            }
            let degrees = looks.map(|look| {
                look.map(|look| (f64::from(look.heading.0).to_degrees().rem_euclid(360.0), 4))
            });
            for detail in degrees
                .into_iter()
                .chain([looks[0].map(|red| (red.time.0, 6))])
                .filter(|_| self.has_details)
            {
                out.push(',');
                detail.map_or(Ok(()), |(value, decimals)| write!(out, "{value:.decimals$}"))?;
            }
            out.push('\n');
        }
        if out.len() > BUFFER_BYTES { self.flush() } else { Ok(()) }
    }

    pub fn flush(&mut self) -> anyhow::Result<()> {
        let written = self.file.write_all(self.unwritten.as_bytes());
        self.unwritten.clear();
        written.with_context(|| format!("cannot write {}", self.path.display()))
    }
}
