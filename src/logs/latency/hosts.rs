//! The hosts in one log. Each is on a link of its own, so their round trips are never blended.

use std::collections::BTreeMap;

use super::error::LatencyError;
use crate::logs::error::LineError;
use crate::logs::text::{UndecodableName, has_undecodable};

#[derive(Default)]
pub struct Hosts {
    /// The number of the line that first names each host.
    first_lines: BTreeMap<String, usize>,
}

impl Hosts {
    pub fn add(&mut self, host: &str, line_number: usize) {
        if !self.contains(host) {
            self.first_lines.insert(host.to_owned(), line_number);
        }
    }

    pub fn count(&self) -> usize {
        self.first_lines.len()
    }

    fn contains(&self, host: &str) -> bool {
        self.first_lines.contains_key(host)
    }

    /// A filter for the lines of the `wanted` host. `None` if there is nothing to choose between.
    pub fn choose<'a>(
        &'a self,
        wanted: Option<&'a str>,
    ) -> Result<Option<HostFilter<'a>>, LineError<LatencyError>> {
        if let Some(wanted) = wanted
            && self.contains(wanted)
            && !has_undecodable(wanted)
        {
            return Ok(Some(HostFilter { hosts: self, wanted, is_on_wanted_host: true }));
        }

        self.refuse_undecodable_names()?;
        let hosts = self.first_lines.keys().cloned().collect();
        let cause = match wanted {
            None if self.count() <= 1 => return Ok(None),
            None => LatencyError::SeveralHosts { hosts },
            Some(wanted) => LatencyError::NoSuchHost { wanted: wanted.to_owned(), hosts },
        };
        let line_of_last_host = self.first_lines.values().copied().max().unwrap_or(1);
        Err(LineError::new(line_of_last_host, cause))
    }

    /// One undecodable name may stand for several hosts.
    fn refuse_undecodable_names(&self) -> Result<(), LineError<LatencyError>> {
        for (host, &line_number) in &self.first_lines {
            if has_undecodable(host) {
                let cause = LatencyError::UndecodableHost(UndecodableName(host.clone()));
                return Err(LineError::new(line_number, cause));
            }
        }
        Ok(())
    }
}

/// Tells, for one line after another, whether it is about the wanted host.
pub struct HostFilter<'a> {
    hosts: &'a Hosts,
    wanted: &'a str,
    is_on_wanted_host: bool,
}

impl HostFilter<'_> {
    /// A line is about the last host among its `names`. With none, as in `Request timed out.`, it
    /// is about the same host as the line before.
    pub fn accepts(&mut self, names: impl IntoIterator<Item = impl AsRef<str>>) -> bool {
        for name in names {
            let name = name.as_ref();
            if self.hosts.contains(name) {
                self.is_on_wanted_host = name == self.wanted;
            }
        }
        self.is_on_wanted_host
    }
}
