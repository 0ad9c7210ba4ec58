//! All the labels on a client's field, and which of them gives way to which.

use glam::Vec2;

use super::gap;
use super::squares::{Square, Squares};
use super::wall::with_sight;
use crate::scene::draw::Canvas;
use crate::scene::draw::labels::{ABOVE, BELOW, LEFT, Label, Placer, RIGHT, Reach};
use crate::scene::geometry::Area;
use crate::scene::palette;
use crate::scene::text::words::{self, Phrase};
use crate::scene::view::View;
use crate::world::EntityId;

/// Squares whose heights differ by less than this have their names in one row.
const MAX_LEVEL_SPREAD: f32 = 8.0;
/// In a crowd, more names than this only hide the squares. Nor could labels keep clear of them all.
const MAX_SMALL_NAMES: usize = 24;

/// The watched entity's names get their room first, then the `notes`, the gap and the other names.
pub fn draw(
    canvas: &mut Canvas,
    field: Area,
    view: &View,
    squares: Squares,
    unwatched: &[(EntityId, Square)],
    mut notes: Vec<Label>,
) {
    let settings = view.settings;
    // Lanes differ in blue alone, and the legend names the squares once for them all.
    let shows_names = view.lane.is_none() || settings.clean;
    // The diagram's P, P1 and P2 need the room around the watched squares.
    let names_watched = shows_names && !settings.diagram;

    let watched = watched_labels(view, squares);
    let mut others = Vec::new();
    for &(id, square) in unwatched {
        if view.screen.is_some_and(|screen| screen.id == id) {
            // Of two screens, neither is the reader's.
            let you = canvas.translate(words::YOU).to_owned();
            let name = if view.pairing.is_some() { words::of_entity(id, canvas.lang) } else { you };
            notes.push(Label::new(square.bounds(), name, palette::INK));
        } else {
            let label = square.small_label(id, canvas.lang, palette::MUTED);
            others.push(Label { text: with_sight(label.text, id, view), ..label });
        }
    }
    keep_few(&mut others, field);

    let mut placer = Placer::new(canvas, field, watched.iter().chain(&others).chain(&notes));
    if names_watched {
        let touches = |other: &Area| watched.iter().any(|label| label.target.overlaps(*other));
        placer.strangers = unwatched.iter().map(|(_, it)| it.bounds()).filter(touches).collect();
        // A green that has parted for good is no longer one of the group.
        let has_parted = view.screen.is_some_and(|screen| screen.parting.is_some());
        let is_apart = |label: &Label| has_parted && label.style.colour == palette::GREEN;
        for group in watched.chunk_by(|a, b| is_apart(a) == is_apart(b)) {
            placer.draw(canvas, group, &sides_for(group), Reach::Any);
        }
        placer.strangers.clear();
    }
    placer.draw_each(canvas, &notes);
    if names_watched && settings.shows(settings.hud) {
        gap::draw(canvas, &mut placer, view, squares);
    }
    if shows_names {
        draw_small(canvas, &mut placer, &others);
    }
}

/// The best first. Squares that are level have their names in one row.
fn sides_for(group: &[Label]) -> [Vec2; 4] {
    let bounds = group.iter().map(|label| label.target).reduce(Area::union).unwrap_or_default();
    let is_level = bounds.height() - group[0].target.height() < MAX_LEVEL_SPREAD;
    if is_level { [BELOW, ABOVE, RIGHT, LEFT] } else { [RIGHT, LEFT, BELOW, ABOVE] }
}

pub fn keep_few(names: &mut Vec<Label>, field: Area) {
    names.retain(|name| name.target.overlaps(field));
    names.truncate(MAX_SMALL_NAMES);
}

pub fn draw_small(canvas: &mut Canvas, placer: &mut Placer, names: &[Label]) {
    for name in names.chunks(1) {
        placer.draw(canvas, name, &[ABOVE, BELOW], Reach::Near);
    }
}

/// From left to right, as the squares last moved. So they keep their order when they come to rest.
fn watched_labels(view: &View, squares: Squares) -> Vec<Label> {
    let is_lesson = view.is_lesson();
    let is_paired_lesson = is_lesson && view.pairing.is_some();
    let lang = view.settings.lang;
    let word = |phrase: Phrase| phrase.text(lang).to_owned();
    let id = view.screen.map_or(EntityId(1), |screen| screen.watched);
    let name = words::of_entity(id, lang);
    let [blue_name, red_name] = if view.pairing.is_some() && (is_lesson || !view.watches_self()) {
        // A screen is narrow, and the server's cell says whose red is.
        [name, word(words::SERVER)]
    } else if view.watches_self() {
        [words::CLIENT, words::SERVER].map(word)
    } else if is_lesson {
        // It has one other entity, whose name would be one more thing to explain.
        [words::WHAT_YOU_SEE, words::SERVER].map(word)
    } else {
        [words::CLIENT, words::SERVER].map(|side| format!("{name} {}", word(side)))
    };
    // In a lesson on two screens, a green that lies in blue is just that player.
    let is_in_blue = |green: &Square| squares.blue.is_some_and(|blue| blue.centre == green.centre);
    let green = squares.green.filter(|green| !(is_paired_lesson && is_in_blue(green)));

    let mut labels = Vec::new();
    for (square, name, colour) in [
        (squares.blue, with_sight(blue_name, id, view), palette::BLUE),
        (squares.red, red_name, palette::RED),
        (green, word(words::LOCAL), palette::GREEN),
    ] {
        labels.extend(square.map(|square| Label::new(square.bounds(), name, colour)));
    }
    if view.history.last_moved_left {
        labels.reverse();
    }
    labels
}
