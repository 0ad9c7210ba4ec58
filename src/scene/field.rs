//! The field and what stands on it. A lane is the same picture, squeezed.

use glam::{Vec2, vec2};

use super::canvas::{Align, Canvas, SMALL, Style};

use super::labels::{self, Label};
use super::{Area, Colour, Medium, View, palette, words};
use crate::client::{Entity, Mode, Session, Timing};
use crate::measure::{Moment, Trace};
use crate::smoothing::Seconds;
use crate::world::{EntityId, FIELD, SQUARE_WIDTH};

const TRAIL: Seconds = Seconds(0.75);
const CORRECTION_SHOWS_FOR: Seconds = Seconds(1.2);
/// The width of red's frame, as a multiple of a square's. It stands clear of the other two.
const FRAME: f32 = 1.3;

/// Maps the world onto an area.
#[derive(Clone, Copy)]
pub struct Projection {
    centres: Area,
    /// A square's width in points.
    pub square: f32,
}

impl Projection {
    pub fn onto(area: Area) -> Self {
        let square = (SQUARE_WIDTH * area.size().x / FIELD.x).min(area.size().y / FRAME / 1.5);
        let margin = square * FRAME / 2.0;
        Self { centres: area.inset(margin, margin), square }
    }

    pub fn point(self, place: Vec2) -> Vec2 {
        self.centres.min
            + (place - SQUARE_WIDTH / 2.0) / (FIELD - SQUARE_WIDTH) * self.centres.size()
    }

    pub fn frame_at(self, place: Vec2) -> Area {
        self.square_at(place, FRAME)
    }

    fn square_at(self, place: Vec2, widths: f32) -> Area {
        Area::around(self.point(place), Vec2::splat(self.square * widths))
    }
}

/// The three squares, as far as they are on show.
#[derive(Clone, Copy)]
pub struct Trio {
    pub green: Option<Vec2>,
    pub red: Option<Vec2>,
    pub blue: Option<Vec2>,
}

impl Trio {
    /// `lane` is the mode of the lane being drawn, if it is one.
    fn of(view: &View, lane: Option<Mode>) -> Option<Self> {
        let [green, red, blue] = match view.client.session() {
            Some(session) => {
                let (entity, red) = session.watched();
                [Some(session.own.green), red, Some(entity.in_lane(lane))]
                    .map(|look| look.map(|look| look.position))
            }
            // So that a looping clip does not blink while it joins.
            None if view.medium != Medium::Live => [Some(view.scenario.start.units()); 3],
            None => return None,
        };
        Some(Self {
            green,
            red: red.filter(|_| view.settings.preset().shows_server),
            blue: blue.filter(|_| view.settings.preset().shows_client),
        })
    }

    /// Red is a frame, blue a solid and green a core, so each shows when they overlap and none
    /// depends on its hue.
    pub fn draw(self, canvas: &mut Canvas, onto: Projection) {
        let solids = [
            (self.green, 1.0, palette::LOCAL_SHADE),
            (self.blue, 1.0, palette::CLIENT),
            (self.green, 0.55, palette::LOCAL),
        ];
        for (place, widths, colour) in solids {
            place
                .into_iter()
                .for_each(|place| canvas.smooth_block(onto.square_at(place, widths), colour));
        }
        if let Some(red) = self.red {
            canvas.frame(onto.frame_at(red), onto.square * 0.13, palette::SERVER);
        }
    }
}

pub fn draw(canvas: &mut Canvas, area: Area, view: &View) {
    draw_ground(canvas, area, !view.settings.clean);
    let onto = Projection::onto(area);
    let Some(trio) = draw_squares(canvas, onto, view, None) else { return };

    let own = [
        (trio.green, words::LOCAL, palette::LOCAL),
        (trio.red, words::SERVER, palette::SERVER),
        (trio.blue, words::CLIENT, palette::CLIENT),
    ];
    let label = |(place, phrase, colour): (Option<Vec2>, words::Phrase, Colour)| {
        Some(Label { square: onto.frame_at(place?), text: canvas.word(phrase).to_owned(), colour })
    };
    let own: Vec<_> = own.into_iter().filter_map(label).collect();
    let mut taken = labels::draw_group(canvas, area, &own);
    let Some(session) = view.client.session() else { return };

    let correction = correction(session, view, None).map(|(predicted, _)| Label {
        square: onto.frame_at(predicted),
        text: canvas.word(words::CORRECTED).to_owned(),
        colour: palette::NOTICE,
    });
    let others = unwatched(session).map(|(id, other)| Label {
        square: onto.square_at(other.shown.position, 1.0),
        text: id.to_string(),
        colour: palette::MUTED,
    });
    labels::draw_where_free(canvas, area, correction.into_iter().chain(others), &mut taken);
}

fn unwatched(session: &Session) -> impl Iterator<Item = (EntityId, &Entity)> {
    session.entities.others().filter(|&(id, _)| id != session.attention.subject)
}

pub fn draw_ground(canvas: &mut Canvas, area: Area, has_grid: bool) {
    const CELLS: [u8; 2] = [16, 9];
    canvas.border(area, palette::RULE);
    // Fixed points help the eye to judge speed.
    for (column, row) in (1..CELLS[0])
        .flat_map(|column| (1..CELLS[1]).map(move |row| (column, row)))
        .filter(|_| has_grid)
    {
        let share = vec2(column.into(), row.into()) / Vec2::from(CELLS.map(f32::from));
        canvas.mark(area.min + share * area.size(), Vec2::splat(2.0), palette::RULE);
    }
}

pub fn draw_squares(
    canvas: &mut Canvas,
    onto: Projection,
    view: &View,
    lane: Option<Mode>,
) -> Option<Trio> {
    let trio = Trio::of(view, lane)?;
    if let Some(session) = view.client.session() {
        for (_, other) in unwatched(session) {
            let drawn = other.in_lane(lane);
            canvas.smooth_block(onto.square_at(drawn.position, 1.0), palette::OTHER);
        }
        if view.settings.shows(view.settings.markers) {
            draw_markers(canvas, onto, view);
        }
        if view.settings.shows(view.settings.trails) {
            draw_trails(canvas, onto, view, trio, lane);
        }
        if let Some((predicted, corrected)) = correction(session, view, lane) {
            canvas.frame(onto.frame_at(predicted), 1.5, palette::NOTICE);
            let (from, to) = (onto.point(predicted), onto.point(corrected));
            canvas.line(from, to, 1.5, palette::NOTICE);
            canvas.pointer(
                from.lerp(to, 0.6),
                (to - from).normalize_or_zero(),
                4.5,
                palette::NOTICE,
            );
        }
    }
    trio.draw(canvas, onto);
    Some(trio)
}

/// Where blue was predicted and where the server put it, for a short while afterward.
fn correction(session: &Session, view: &View, lane: Option<Mode>) -> Option<(Vec2, Vec2)> {
    let (time, correction) = session.own.last_correction?;
    let is_recent = Seconds::from(view.client.now()) - time < CORRECTION_SHOWS_FOR;
    (is_recent && lane.unwrap_or(view.settings.mode).timing() == Timing::Predicted)
        .then_some((correction.predicted.0, correction.corrected.0))
}

fn draw_markers(canvas: &mut Canvas, onto: Projection, view: &View) {
    let mut snapshots = Vec::from_iter(
        view.history.within(view.client.now().into(), TRAIL * 2.0).map(|moment| moment.newest),
    );
    snapshots.dedup();
    for snapshot in
        snapshots.iter().filter(|snapshot| snapshot.body.teleports == snapshots[0].body.teleports)
    {
        let at = onto.point(snapshot.body.place());
        canvas.mark(at, vec2(1.0, onto.square * 0.9), palette::FAINT);
    }
}

/// Even dots mean even speed. Each trail is set off a little, so that none hides another.
fn draw_trails(canvas: &mut Canvas, onto: Projection, view: &View, trio: Trio, lane: Option<Mode>) {
    let now = Seconds::from(view.client.now());
    let blue = |moment: &Moment| lane.map_or(moment.blue, |mode| moment.lanes[mode]);
    let mut trail = |place: Option<Vec2>, side: f32, colour, pick: &dyn Fn(&Moment) -> Trace| {
        let recent = view.history.within(now, TRAIL).map(pick);
        let teleports =
            recent.clone().next().filter(|_| place.is_some()).map(|point| point.teleports);
        for point in recent.filter(|point| Some(point.teleports) == teleports && point.speed > 0.0)
        {
            let at = onto.point(point.place) + side * onto.square * 0.28;
            canvas.smooth_block(
                Area::around(at, Vec2::splat((onto.square / 12.0).max(1.0 / canvas.scale))),
                colour,
            );
        }
    };
    // In lanes these two are the same every time, and would only crowd the one that differs.
    if lane.is_none() {
        trail(trio.green, -1.0, palette::LOCAL, &|moment| moment.green);
        trail(trio.red, 1.0, palette::SERVER, &|moment| moment.red);
    }
    trail(trio.blue, 0.0, palette::CLIENT, &blue);
}

/// A key to the squares, from the right of `row`, for pictures with no room for labels.
pub fn draw_key(canvas: &mut Canvas, mut row: Area, view: &View) {
    let here = Some(FIELD / 2.0);
    let none = Trio { green: None, red: None, blue: None };
    let entries = [
        (
            view.settings.preset().shows_client,
            Trio { blue: here, ..none },
            words::CLIENT,
            palette::CLIENT,
        ),
        (
            view.settings.preset().shows_server,
            Trio { red: here, ..none },
            words::SERVER,
            palette::SERVER,
        ),
        (true, Trio { green: here, ..none }, words::LOCAL, palette::LOCAL),
    ];
    for (_, sample, phrase, colour) in entries.into_iter().filter(|entry| entry.0) {
        row.max.x -= canvas.text(
            row.right_middle(),
            Align::Right,
            Style(SMALL, colour),
            canvas.word(phrase),
        );
        sample.draw(canvas, Projection { centres: row.cut_right(24.0), square: 11.0 });
        row.cut_right(10.0);
    }
}
