//! The hosts in one log. Their round trips are never blended.

use std::collections::BTreeMap;

use crate::logs::{LineError, quoted};

const MAX_NAMED: usize = 8;

/// Each with the line that first names it.
#[derive(Default)]
pub struct Hosts(BTreeMap<String, usize>);

impl Hosts {
    pub fn add(&mut self, host: Option<String>, line: usize) {
        host.map(|host| self.0.entry(host).or_insert(line));
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    /// If there is a choice: a test, for each line in turn and the names on it, of whether it is
    /// about the `wanted` host. A line that names none is about the same as the line before.
    pub fn choose(
        &self,
        wanted: Option<&str>,
    ) -> Result<Option<impl FnMut(&mut dyn Iterator<Item = String>) -> bool>, LineError> {
        let names =
            Vec::from_iter(self.0.keys().take(MAX_NAMED).map(|host| quoted(host))).join(", ");
        let line = self.0.values().copied().max().unwrap_or(1);
        let wanted = match wanted {
            None if self.count() <= 1 => return Ok(None),
            None => {
                return Err(LineError::new(
                    line,
                    format!(
                        "the log has {} hosts, each on a link of its own: {names}; pick one with --host",
                        self.count()
                    ),
                ));
            }
            Some(wanted) if self.0.contains_key(wanted) => wanted,
            Some(wanted) => {
                let known = if names.is_empty() { "none" } else { &names };
                return Err(LineError::new(
                    line,
                    format!("there is no host {}; the log names {known}", quoted(wanted)),
                ));
            }
        };
        let mut is_wanted = true;
        Ok(Some(move |names: &mut dyn Iterator<Item = String>| {
            if let Some(host) = names.filter(|name| self.0.contains_key(name)).last() {
                is_wanted = host == wanted;
            }
            is_wanted
        }))
    }
}
