//! Naming squares that move, without one name covering another or leaving the field.

use glam::{Vec2, vec2};

use super::canvas::{Align, BODY, Canvas, SMALL, Style};
use super::{Area, Colour};

const ROW: f32 = 17.0;
/// In a crowd, more names than this only hide the squares.
const MAX_SMALL_LABELS: usize = 24;

pub struct Label {
    pub square: Area,
    pub text: String,
    pub colour: Colour,
}

impl Label {
    fn size(&self, canvas: &Canvas, points: f32) -> Vec2 {
        vec2(canvas.text_width(points, &self.text) + 4.0, ROW)
    }

    fn draw(&self, canvas: &mut Canvas, area: Area, points: f32) {
        canvas.text(area.centre(), Align::Centre, Style(points, self.colour), &self.text);
    }
}

/// Labels one's own squares, which are never far apart. Returns the room that they all take.
pub fn draw_group(canvas: &mut Canvas, field: Area, labels: &[Label]) -> Vec<Area> {
    let Some(group) = labels.iter().map(|label| label.square).reduce(Area::union) else {
        return Vec::new();
    };
    let field = field.inset(2.0, 2.0);
    let is_spread_vertically = group.size().y > labels[0].square.size().y + ROW / 2.0;
    let areas = match is_spread_vertically {
        true => beside(canvas, field, group, labels),
        false => above_and_below(canvas, field, group, labels),
    };
    labels.iter().zip(&areas).for_each(|(label, &area)| label.draw(canvas, area, BODY));
    labels.iter().map(|label| label.square).chain(areas).collect()
}

/// Each label keeps a row of its own and follows its square sideways. The last goes below.
fn above_and_below(canvas: &Canvas, field: Area, group: Area, labels: &[Label]) -> Vec<Area> {
    let rows_in = |height: f32| (height / ROW).max(0.0) as usize;
    let wanted =
        if rows_in(field.max.y - group.max.y) > 0 { labels.len() - 1 } else { labels.len() };
    let above = wanted.min(rows_in(group.min.y - field.min.y));
    let place = |(index, label): (usize, &Label)| {
        let edge = if index < above { group.min.y } else { group.max.y };
        let y = edge + (index as f32 - above as f32 + 0.5) * ROW;
        Area::around(vec2(label.square.centre().x, y), label.size(canvas, BODY)).kept_within(field)
    };
    labels.iter().enumerate().map(place).collect()
}

/// A column at the group's side, each label as level with its square as the others allow.
fn beside(canvas: &Canvas, field: Area, group: Area, labels: &[Label]) -> Vec<Area> {
    let widest = labels.iter().map(|label| label.size(canvas, BODY).x).fold(0.0, f32::max);
    let fits_right = group.max.x + widest + 2.0 <= field.max.x;
    let mut order: Vec<_> = (0..labels.len()).collect();
    order.sort_by(|&a, &b| labels[a].square.min.y.total_cmp(&labels[b].square.min.y));

    let mut areas = vec![group; labels.len()];
    let mut highest = field.min.y;
    for (rank, &index) in order.iter().enumerate() {
        let size = labels[index].size(canvas, BODY);
        let lowest = field.max.y - (labels.len() - rank) as f32 * ROW;
        let top = (labels[index].square.centre().y - ROW / 2.0).max(highest).min(lowest);
        let left = if fits_right { group.max.x + 2.0 } else { group.min.x - 2.0 - size.x };
        areas[index] = Area::new(left, top, size.x, size.y).kept_within(field);
        highest = top + ROW;
    }
    areas
}

/// Labels that must show. Each takes the nearest free row above or below, with a line to its square.
pub fn draw_notes(canvas: &mut Canvas, field: Area, notes: Vec<Label>, taken: &mut Vec<Area>) {
    let notes = Vec::from_iter(notes.into_iter().filter(|note| note.square.overlaps(field)));
    taken.extend(notes.iter().map(|note| note.square));
    for note in notes {
        let (size, Area { min, max }, middle) =
            (note.size(canvas, BODY), note.square, note.square.centre());
        let rows = (0..12)
            .map(|step| 1.0 + ROW / 2.0 * (1 + step) as f32)
            .flat_map(|gap| [vec2(middle.x, min.y - gap), vec2(middle.x, max.y + gap)]);
        let sides = (0..6)
            .map(|step| 3.0 + size.x / 2.0 + ROW * step as f32)
            .flat_map(|gap| [vec2(max.x + gap, middle.y), vec2(min.x - gap, middle.y)]);
        let places = rows.chain(sides).map(|centre| Area::around(centre, size).kept_within(field));
        let leader = |area: Area| {
            let near = middle.clamp(area.min, area.max);
            [near.clamp(min, max), near]
        };
        let crosses = |area: &Area| {
            let [from, to] = leader(*area);
            let line = Area { min: from.min(to) - 0.5, max: from.max(to) + 0.5 };
            taken.iter().any(|other| other.overlaps(line) && !other.overlaps(note.square))
        };
        let free = places.filter(|area| !taken.iter().any(|other| other.overlaps(*area)));
        if let Some(area) = free.min_by_key(crosses) {
            let [from, to] = leader(area);
            canvas.line(from, to, 1.0, note.colour);
            note.draw(canvas, area, BODY);
            taken.push(area);
        }
    }
}

/// Puts each label above or below its square, or leaves it out if both places are taken.
pub fn draw_where_free(
    canvas: &mut Canvas,
    field: Area,
    labels: impl Iterator<Item = Label>,
    taken: &mut Vec<Area>,
) {
    for label in labels.filter(|label| label.square.overlaps(field)).take(MAX_SMALL_LABELS) {
        let at = |y: f32| {
            Area::around(vec2(label.square.centre().x, y), label.size(canvas, SMALL))
                .kept_within(field)
        };
        let places =
            [at(label.square.min.y - ROW / 2.0 - 0.5), at(label.square.max.y + ROW / 2.0 + 0.5)];
        let is_free =
            |area: &Area| !taken.iter().chain([&label.square]).any(|other| other.overlaps(*area));
        if let Some(area) = places.into_iter().find(is_free) {
            label.draw(canvas, area, SMALL);
            taken.push(area);
        }
    }
}
