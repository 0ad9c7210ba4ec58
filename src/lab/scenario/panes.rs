//! The settings that set one pane apart from the others, as text such as `sync_hz=5,link=4g`.

use crate::lab::settings::{Change, Setting, ValueError};
use crate::logs::{Files, quoted};

const MIN_PANES: usize = 2;
const MAX_PANES: usize = 6;

#[derive(Debug, thiserror::Error)]
pub enum PanesError {
    #[error("in {}, {cause}", quoted(pane))]
    BadPane { pane: String, cause: PaneSettingError },
    #[error("there must be {MIN_PANES} to {MAX_PANES} panes, not {0}")]
    WrongCount(usize),
}

#[derive(Debug, thiserror::Error)]
pub enum PaneSettingError {
    #[error("{} is not NAME=VALUE, such as sync_hz=5", quoted(.0))]
    NotNameAndValue(String),
    #[error(transparent)]
    Value(#[from] ValueError),
}

/// Reads one text for each pane. It is no error to have none.
pub fn parse_panes<'a>(
    texts: impl IntoIterator<Item = &'a str>,
    files: &dyn Files,
) -> Result<Vec<Vec<Change>>, PanesError> {
    let mut panes = Vec::new();
    for text in texts {
        let pane = parse_pane(text, files)
            .map_err(|cause| PanesError::BadPane { pane: text.to_owned(), cause })?;
        panes.push(pane);
    }
    match panes.len() {
        0 | MIN_PANES..=MAX_PANES => Ok(panes),
        count => Err(PanesError::WrongCount(count)),
    }
}

fn parse_pane(text: &str, files: &dyn Files) -> Result<Vec<Change>, PaneSettingError> {
    let mut changes = Vec::new();
    for pair in text.split(',') {
        let Some((name, value)) = pair.split_once('=') else {
            return Err(PaneSettingError::NotNameAndValue(pair.to_owned()));
        };
        // A name may be written as its flag is, with hyphens.
        let name = name.trim().to_lowercase().replace('-', "_");
        changes.push(Setting::named(&name)?.parse(value.trim(), files)?);
    }
    // A preset and a named link give way to the rest, wherever they stand.
    changes.sort_by_key(Change::setting);
    Ok(changes)
}

pub fn format_pane(pane: &[Change]) -> String {
    let format_pair = |change: &Change| format!("{}={change}", change.setting());
    let pairs: Vec<String> = pane.iter().map(format_pair).collect();
    pairs.join(",")
}
