//! The settings that set one pane apart from the others, as in `sync_hz=5,link=4g`.

use crate::lab::settings::{Change, Setting};
use crate::logs::{Files, quoted};

const COUNT: std::ops::RangeInclusive<usize> = 2..=6;

pub fn parse_panes<'a>(
    panes: impl IntoIterator<Item = &'a str>,
    files: &dyn Files,
) -> Result<Vec<Vec<Change>>, String> {
    let panes = panes.into_iter().map(|pane| {
        parse_pane(pane, files).map_err(|cause| format!("in {}, {cause}", quoted(pane)))
    });
    let panes = panes.collect::<Result<Vec<_>, _>>()?;
    match panes.len() {
        count if count == 0 || COUNT.contains(&count) => Ok(panes),
        count => {
            Err(format!("there must be {} to {} panes, not {count}", COUNT.start(), COUNT.end()))
        }
    }
}

fn parse_pane(text: &str, files: &dyn Files) -> Result<Vec<Change>, String> {
    let change = |pair: &str| {
        let (name, value) = pair
            .split_once('=')
            .ok_or_else(|| format!("{} is not NAME=VALUE, such as sync_hz=5", quoted(pair)))?;
        Setting::named(&name.trim().to_lowercase().replace('-', "_"))
            .and_then(|setting| setting.parse(value.trim(), files))
            .map_err(|error| error.to_string())
    };
    let mut changes = text.split(',').map(change).collect::<Result<Vec<_>, _>>()?;
    // A preset and a named link give way to the rest, wherever they stand.
    changes.sort_by_key(Change::setting);
    Ok(changes)
}

pub fn format_pane(pane: &[Change]) -> String {
    Vec::from_iter(pane.iter().map(|change| format!("{}={change}", change.setting()))).join(",")
}
