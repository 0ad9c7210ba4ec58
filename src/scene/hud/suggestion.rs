//! What the footer suggests that the user try next.

use crate::client::Mode;
use crate::net::link::Conditions;
use crate::scene::text::words::{self, Phrase};
use crate::scene::view::{ShownIn, View};
use crate::world::Movement;

/// With less jitter than this, `lerp`'s wobble is hard to see.
const VISIBLE_JITTER_MS: f64 = 5.0;

pub fn suggestion(view: &View) -> Option<Phrase> {
    match view.shown_in {
        ShownIn::Live if view.client.session().is_some() => Some(in_live_window(view)),
        ShownIn::Lab { is_tour: true, is_driven: true, .. } => Some(words::TRY_AGAIN),
        ShownIn::Lab { is_tour: true, is_driven: false, .. } => Some(words::TRY_TAKING_OVER),
        ShownIn::Lab { is_driven: true, .. } if !view.meters.has_moved() => Some(words::TRY_ARROWS),
        _ => None,
    }
}

/// Leads from moving to jitter, to a buffer and to prediction. Each step follows from the settings
/// alone, so it is right in whatever order they are tried.
fn in_live_window(view: &View) -> Phrase {
    let settings = view.settings;
    if !view.watches_self() {
        return words::TRY_TAB;
    }
    if settings.movement == Movement::Car {
        return words::TRY_DRIVING;
    }
    if !view.meters.has_moved() {
        return if view.window.may_cover_another { words::TRY_DRAGGING } else { words::TRY_ARROWS };
    }

    let has_trace = view.scenario.trace.is_some();
    if !has_trace && settings.conditions() == Conditions::default() {
        return words::TRY_LINK;
    }
    match settings.mode {
        Mode::Lerp if !has_trace && settings.jitter < VISIBLE_JITTER_MS => words::TRY_LINK_AGAIN,
        Mode::Lerp => words::TRY_BUFFER,
        Mode::Predict => words::TRY_TOUR,
        _ => words::TRY_PREDICT,
    }
}
