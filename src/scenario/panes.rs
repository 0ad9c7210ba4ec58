//! The settings that set one pane apart from the others, as in `sync_hz=5,link=4g`.

use super::{Change, SETTINGS};
use crate::files::quoted;

const COUNT: std::ops::RangeInclusive<usize> = 2..=6;

pub fn parse_panes<'a>(
    panes: impl IntoIterator<Item = &'a str>,
) -> Result<Vec<Vec<Change>>, String> {
    let panes = panes
        .into_iter()
        .map(|pane| parse_pane(pane).map_err(|cause| format!("in {}, {cause}", quoted(pane))));
    let panes = panes.collect::<Result<Vec<_>, _>>()?;
    match panes.len() {
        count if count == 0 || COUNT.contains(&count) => Ok(panes),
        count => {
            Err(format!("there must be {} to {} panes, not {count}", COUNT.start(), COUNT.end()))
        }
    }
}

fn parse_pane(text: &str) -> Result<Vec<Change>, String> {
    let change = |pair: &str| {
        let (name, value) = pair
            .split_once('=')
            .ok_or_else(|| format!("{} is not NAME=VALUE, such as sync_hz=5", quoted(pair)))?;
        Change::parse(&name.trim().to_lowercase().replace('-', "_"), value.trim())
    };
    let mut changes = text.split(',').map(change).collect::<Result<Vec<_>, _>>()?;
    // A preset and a named link give way to the rest, wherever they stand.
    changes.sort_by_key(|change| {
        SETTINGS.iter().position(|setting| setting.name == change.setting.name)
    });
    Ok(changes)
}

pub fn spell_pane(pane: &[Change]) -> String {
    Vec::from_iter(pane.iter().map(|change| format!("{change:?}"))).join(",")
}
