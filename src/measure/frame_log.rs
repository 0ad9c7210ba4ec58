//! The frame log: CSV with one row for each entity in each frame.

use std::fmt;
use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::Context;
use glam::Vec2;

use crate::client::Client;
use crate::files::BadInput;
use crate::world::EntityId;

pub struct FrameLog {
    path: PathBuf,
    file: BufWriter<File>,
}

/// Two cells, empty if the place is unknown.
struct Cells(Option<Vec2>);

impl fmt::Display for Cells {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Some(Vec2 { x, y }) => write!(f, "{x:.4},{y:.4}"),
            None => f.write_str(","),
        }
    }
}

impl FrameLog {
    pub fn create(path: &Path) -> Result<Self, BadInput> {
        let start = || {
            let mut file = BufWriter::new(File::create(path)?);
            writeln!(file, "time_s,entity,server_x,server_y,client_x,client_y,local_x,local_y")?;
            io::Result::Ok(Self { path: path.to_owned(), file })
        };
        start().map_err(|error| BadInput::in_file(path, format!("cannot be written: {error}")))
    }

    /// Logs the client's last frame. `server` gives the server's newest position, where known.
    pub fn write(
        &mut self,
        client: &Client,
        server: impl Fn(EntityId) -> Option<Vec2>,
    ) -> anyhow::Result<()> {
        let Some(session) = client.session() else { return Ok(()) };
        let time = client.now().as_secs_f64();
        let mut row = |name: &dyn fmt::Display, id, blue, green| {
            writeln!(
                self.file,
                "{time:.6},{name},{},{},{}",
                Cells(server(id)),
                Cells(Some(blue)),
                Cells(green)
            )
        };
        let written = row(
            &"me",
            session.id,
            session.entities.me().shown.position,
            Some(session.own.green.position),
        )
        .and_then(|()| {
            session
                .entities
                .others()
                .try_for_each(|(id, other)| row(&id, id, other.shown.position, None))
        });
        self.explain(written)
    }

    pub fn flush(&mut self) -> anyhow::Result<()> {
        let flushed = self.file.flush();
        self.explain(flushed)
    }

    fn explain(&self, result: io::Result<()>) -> anyhow::Result<()> {
        result.with_context(|| format!("cannot write {}", self.path.display()))
    }
}
