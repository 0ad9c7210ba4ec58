//! All the text on a field, and which of it gives way to which.

use glam::Vec2;

use super::gap::Gap;
use super::group_labels::Group;
use super::labels::{self, Label};
use super::squares::{Square, Squares};
use crate::scene::draw::Canvas;
use crate::scene::geometry::Area;
use crate::scene::palette;
use crate::scene::text::words;
use crate::scene::view::View;
use crate::world::EntityId;

/// It is drawn after the figures and the hint, which may lie on the field and do not move aside.
pub struct FieldText {
    field: Area,
    /// For the watched entity's squares, which are never far apart.
    watched: Group,
    shows_names: bool,
    gap: Option<Gap>,
    /// Shots, corrections, the diagram's points, and one's own square if it is not watched.
    notes: Vec<Label>,
    /// For the rest. These are drawn only where there is room.
    others: Vec<Label>,
    /// The unwatched entities, which no note may cover.
    obstacles: Vec<Area>,
}

impl FieldText {
    pub fn new(
        view: &View,
        field: Area,
        squares: Squares,
        unwatched: &[(EntityId, Square)],
        mut notes: Vec<Label>,
    ) -> Self {
        let settings = view.settings;
        let own_id = view.client.session().map(|session| session.id);
        // Lanes differ in blue alone, and the legend names the squares once for them all.
        let shows_names = view.lane.is_none() || settings.clean;

        let mut others = Vec::new();
        let mut obstacles = Vec::new();
        for &(id, square) in unwatched {
            if Some(id) == own_id {
                notes.push(square.label(words::YOU.text(settings.lang), palette::INK));
                continue;
            }
            if shows_names {
                others.push(square.label(id.to_string(), palette::MUTED));
            }
            obstacles.push(Area::around(square.centre, Vec2::splat(square.width)));
        }

        let mut labels = watched_labels(view, squares);
        labels.retain(|label| label.target.overlaps(field));
        // The diagram's P, P1 and P2 need the room around the watched squares.
        let names_watched = shows_names && !settings.diagram;
        let shows_gap = names_watched && settings.shows(settings.hud);
        Self {
            field,
            watched: Group { labels, last_moved_left_or_up: view.history.last_moved_left_or_up },
            shows_names: names_watched,
            gap: if shows_gap { Gap::of(view, squares) } else { None },
            notes,
            others,
            obstacles,
        }
    }

    /// The watched entity's names get their room first, then the notes, the gap and the other names.
    pub fn draw(mut self, canvas: &mut Canvas, reserved: &[Area]) {
        let squares: Vec<Area> = self.watched.labels.iter().map(|label| label.target).collect();
        let names = self.draw_watched_names(canvas, reserved);

        let mut occupied = [reserved, &self.obstacles, &squares, &names].concat();
        let notes = labels::draw_notes(canvas, self.field, self.notes, &mut occupied);

        if let Some(gap) = &self.gap {
            let other_text = [reserved, &notes].concat();
            occupied.extend(gap.draw(canvas, self.field, &squares, &names, &other_text));
        }
        labels::draw_where_free(canvas, self.field, &self.others, &mut occupied);
    }

    /// Returns the room that they take. Where they find none, they become notes, with leader lines.
    fn draw_watched_names(&mut self, canvas: &mut Canvas, reserved: &[Area]) -> Vec<Area> {
        if !self.shows_names {
            return Vec::new();
        }
        let Some(areas) = self.watched.place(canvas, self.field, reserved) else {
            self.notes.append(&mut self.watched.labels);
            return Vec::new();
        };
        for (label, &area) in self.watched.labels.iter().zip(&areas) {
            label.draw(canvas, area);
        }
        areas
    }
}

/// From the square that trails to the one that leads.
fn watched_labels(view: &View, squares: Squares) -> Vec<Label> {
    // A lesson has one other entity, whose name would be one more thing to explain.
    let is_lesson = view.lesson().figure.is_some();
    let (owner, blue_name) = match view.watched_other() {
        None => (String::new(), words::CLIENT),
        Some(_) if is_lesson => (String::new(), words::WHAT_YOU_SEE),
        Some(id) => (format!("{id} "), words::CLIENT),
    };
    let named = [
        (squares.blue, blue_name, palette::BLUE),
        (squares.red, words::SERVER, palette::RED),
        (squares.green, words::LOCAL, palette::GREEN),
    ];
    let mut labels = Vec::new();
    for (square, name, colour) in named {
        if let Some(square) = square {
            labels.push(square.label(format!("{owner}{}", name.text(view.settings.lang)), colour));
        }
    }
    labels
}
