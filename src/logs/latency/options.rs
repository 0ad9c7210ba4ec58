//! The flags and scenario keys that say how to read a latency log.

use crate::net::link::Replay;

/// What the user asks for, where the log itself would otherwise decide.
#[derive(Clone, Debug, Default)]
pub struct TraceOptions {
    pub replay: Option<Replay>,
    /// The name of the round trips' column.
    pub column: Option<String>,
    pub host: Option<String>,
}

impl TraceOptions {
    /// Each choice that was made, under the name of its flag and its scenario key.
    pub fn entries(&self) -> impl Iterator<Item = (&'static str, String)> {
        let all = [
            ("replay", self.replay.map(|replay| replay.to_string())),
            ("column", self.column.clone()),
            ("host", self.host.clone()),
        ];
        all.into_iter().filter_map(|(name, value)| Some((name, value?)))
    }
}
