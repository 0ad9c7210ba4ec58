//! The hosts in one log. Each is on a link of its own, so their round trips are never blended.

use std::collections::BTreeSet;

use anyhow::{Result, bail};

use crate::logs::quoting::{quoted, quoted_list};
use crate::logs::text::check_decoded;

/// Tells, for one line after another, whether it is about the wanted host. A line that names none,
/// such as `Request timed out.`, is about the same host as the line before.
#[derive(Default)]
pub struct HostFilter {
    /// If it is `None`, the log must have only one host.
    pub wanted: Option<String>,
    pub is_on_other_host: bool,
    pub names: BTreeSet<String>,
    pub has_found_wanted: bool,
}

impl HostFilter {
    /// The lines from here on are about this host. It may be wanted by its name or its address.
    pub fn enter(&mut self, name: &str, address: &str) -> Result<()> {
        self.names.insert(name.to_owned());
        self.is_on_other_host = match &self.wanted {
            Some(wanted) => wanted != name && wanted != address,
            None => self.names.len() > 1,
        };
        self.has_found_wanted |= !self.is_on_other_host;
        check_decoded(name)
    }

    pub fn finish(&self) -> Result<()> {
        let names = quoted_list(&Vec::from_iter(self.names.clone()));
        match &self.wanted {
            None if self.names.len() > 1 => {
                bail!("the log has several hosts: {names}; pick one with --host")
            }
            Some(_) if self.names.is_empty() => {
                bail!("the log names no host, so --host picks none")
            }
            Some(wanted) if !self.has_found_wanted => {
                bail!("there is no host {}; the log's hosts are {names}", quoted(wanted))
            }
            _ => Ok(()),
        }
    }
}
