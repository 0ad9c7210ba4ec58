//! What the picture says, as plain text, for a web page to offer to screen readers.

use super::compose::with_lanes;
use super::hud::{caption, setting_text};
use super::view::View;
use crate::measure::Figure;

#[derive(Debug, PartialEq, serde::Serialize)]
pub struct Transcript {
    pub title: String,
    pub caption: String,
    /// One line for each figure on show, such as "5 Hz: delay 220 ms".
    pub figures: Vec<String>,
}

impl Transcript {
    /// `panes` is as for `compose`.
    pub fn of(panes: &[View]) -> Self {
        let views = with_lanes(panes);
        let mut figures = Vec::new();
        for view in views.iter().filter(|view| !view.is_ending()) {
            let shown = match view.lesson().figure {
                Some(figure) => vec![figure],
                None => Figure::main_in(view),
            };
            figures.extend(shown.into_iter().map(|figure| describe(figure, view)));
        }
        Self {
            title: panes[0].settings.title_in_use().to_owned(),
            caption: caption::text(&views),
            figures,
        }
    }
}

fn describe(figure: Figure, view: &View) -> String {
    let name = figure.words(view).name.text(view.settings.lang);
    let line = format!("{name} {}", figure.value_and_unit(view));
    match setting_text::name_of_cell(view).as_str() {
        "" => setting_text::capitalised(&line),
        cell => format!("{cell}: {line}"),
    }
}
