//! What each square on the field is called, and which labels give way to which.

use glam::Vec2;

use super::labels::{self, Label};
use super::squares::{Square, Squares};
use crate::scene::draw::Canvas;
use crate::scene::geometry::Area;
use crate::scene::geometry::layout::StageKind;
use crate::scene::palette;
use crate::scene::text::words;
use crate::scene::view::View;
use crate::world::EntityId;

#[derive(Default)]
pub struct Names {
    /// For the watched entity's squares, which are never far apart.
    watched: Vec<Label>,
    /// For the rest. These are drawn only where there is room.
    others: Vec<Label>,
    /// The unwatched entities, which no label may cover.
    obstacles: Vec<Area>,
}

impl Names {
    pub fn of(view: &View, squares: Squares, others: &[(EntityId, Square)]) -> Self {
        let lang = view.settings.lang;
        let mut names = Self::default();

        if let Some(green) = squares.green {
            if view.watches_self() {
                names.watched.push(green.label(words::LOCAL.text(lang), palette::GREEN));
            } else {
                names.others.push(green.label(words::YOU.text(lang), palette::GREEN));
            }
        }
        let owner = view.watched_other().map_or(String::new(), |id| format!("{id} "));
        if let Some(red) = squares.red {
            let text = format!("{owner}{}", words::SERVER.text(lang));
            names.watched.push(red.label(text, palette::RED));
        }
        if let Some(blue) = squares.blue {
            let text = format!("{owner}{}", words::CLIENT.text(lang));
            names.watched.push(blue.label(text, palette::BLUE));
        }
        for (id, other) in others {
            names.others.push(other.label(id.to_string(), palette::MUTED));
            names.obstacles.push(Area::around(other.centre, Vec2::splat(other.width)));
        }
        names
    }

    /// The watched entity's names get their room first, then the notes, and then the other names.
    /// Lanes and panes are too small for names, and have only the notes.
    pub fn draw_with_notes(
        mut self,
        canvas: &mut Canvas,
        field: Area,
        notes: Vec<Label>,
        view: &View,
        kind: StageKind,
    ) {
        let has_names = kind == StageKind::OneField;
        self.watched.retain(|label| label.target.overlaps(field));
        let mut occupied = self.obstacles;
        occupied.extend(self.watched.iter().map(|label| label.target));

        // The diagram's P, P1 and P2 need the room around the watched squares.
        if has_names && !view.settings.diagram {
            labels::draw_group(canvas, field, &self.watched, &mut occupied);
        }
        labels::draw_notes(canvas, field, notes, &mut occupied);
        if has_names {
            labels::draw_where_free(canvas, field, &self.others, &mut occupied);
        }
    }
}
