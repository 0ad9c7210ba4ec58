//! The field and what stands on it. A lane or a pane is the same picture, smaller.

use glam::{Vec2, vec2};

use super::canvas::Canvas;
use super::controls::Control;
use super::labels::{self, Label};
use super::projection::Projection;
use super::squares::{Sprite, Trio};
use super::{Area, Colour, ShownIn, View, diagram, overlays, palette, words};
use crate::client::RenderState;
use crate::measure::{HistoryFrame, TrailPoint};
use crate::smoothing::Seconds;
use crate::world::{EntityId, FIELD, Movement};

const TRAIL: Seconds = Seconds(1.0);
/// Fixed points, this many units apart, help the eye to judge speed.
const GRID: f32 = 90.0;

pub fn draw(canvas: &mut Canvas, onto: Projection, view: &View, has_names: bool) {
    canvas.border(onto.area, palette::RULE);
    canvas.control(onto.area, Control::Field(onto, canvas.scale));
    canvas.clip = Some(onto.area);
    if !view.settings.clean {
        draw_grid(canvas, onto);
    }
    let (trio, others) = (trio(onto, view), Vec::from_iter(unwatched(onto, view)));
    others.iter().for_each(|(_, other)| other.draw_solid(canvas, 1.0, palette::OTHER));
    if view.settings.shows(view.settings.markers) {
        draw_markers(canvas, onto, view);
    }
    if view.settings.shows(view.settings.trails) {
        draw_trails(canvas, onto, view, trio, has_names);
    }
    trio.draw(canvas);
    if view.client.session().is_some_and(|session| session.rules.collide) {
        // A prediction runs into them, and would hide what it hit.
        others.iter().for_each(|(_, other)| other.draw_frame(canvas, 1.0, 1.5, palette::MUTED));
    }
    let mut notes = overlays::draw(canvas, onto, view);
    if view.settings.diagram {
        notes.extend(diagram::draw_points(canvas, onto, view));
    }
    canvas.clip = None;

    let label = |sprite: Option<Sprite>, text: String, colour| {
        Some(Label { square: sprite?.bounds(), text, colour })
    };
    let whose = view.watched_other().map_or(String::new(), |id| format!("{id} "));
    let green = label(
        trio.green,
        canvas.word(if whose.is_empty() { words::LOCAL } else { words::YOU }).to_owned(),
        palette::LOCAL,
    );
    let red = label(trio.red, format!("{whose}{}", canvas.word(words::SERVER)), palette::SERVER);
    let blue = label(trio.blue, format!("{whose}{}", canvas.word(words::CLIENT)), palette::CLIENT);
    let (near, apart) = if whose.is_empty() { (green, None) } else { (None, green) };
    let group = Vec::from_iter(
        [near, red, blue].into_iter().flatten().filter(|label| label.square.overlaps(onto.area)),
    );
    let mut taken = match has_names && !view.settings.diagram {
        true => labels::draw_group(canvas, onto.area, &group),
        false => group.iter().map(|label| label.square).collect(),
    };
    taken.extend(
        others.iter().map(|(_, other)| Area::around(other.centre, Vec2::splat(other.width))),
    );
    let names = others
        .into_iter()
        .filter_map(|(id, other)| label(Some(other), id.to_string(), palette::MUTED));
    labels::draw_notes(canvas, onto.area, notes, &mut taken);
    labels::draw_where_free(
        canvas,
        onto.area,
        apart.into_iter().chain(names).filter(|_| has_names),
        &mut taken,
    );
}

pub fn draw_grid(canvas: &mut Canvas, onto: Projection) {
    let reach = (FIELD / 2.0 / GRID - 0.5).as_ivec2();
    for (column, row) in
        (-reach.x..=reach.x).flat_map(|column| (-reach.y..=reach.y).map(move |row| (column, row)))
    {
        canvas.mark(
            onto.point(FIELD / 2.0 + vec2(column as f32, row as f32) * GRID),
            Vec2::splat(2.0),
            palette::RULE,
        );
    }
}

pub fn sprite(onto: Projection, id: EntityId, movement: Movement, look: RenderState) -> Sprite {
    let facing =
        (movement == Movement::Car && id.is_player()).then(|| Vec2::from_angle(look.heading.0));
    Sprite { centre: onto.point(look.position), width: onto.square(), facing }
}

fn trio(onto: Projection, view: &View) -> Trio {
    let [green, red, blue] = match view.client.session() {
        Some(session) => {
            let (subject, movement) = (session.watched_id(), session.rules.movement);
            let looks =
                [(session.id, view.green()), (subject, view.red()), (subject, view.blue(subject))];
            looks.map(|(id, look)| look.map(|look| sprite(onto, id, movement, look)))
        }
        None if view.shown_in == ShownIn::Live => [None; 3],
        // So that a looping clip does not blink while it joins.
        None => {
            let facing = (view.settings.movement == Movement::Car).then_some(Vec2::X);
            [Some(Sprite {
                centre: onto.point(view.scenario.start.units()),
                width: onto.square(),
                facing,
            }); 3]
        }
    };
    let preset = view.settings.preset();
    Trio {
        green: green.filter(|_| view.shows_green()),
        red: red.filter(|_| preset.shows_server),
        blue: blue.filter(|_| preset.shows_client),
    }
}

fn unwatched(onto: Projection, view: &View) -> impl Iterator<Item = (EntityId, Sprite)> {
    view.client.session().into_iter().flat_map(move |session| {
        let ids =
            session.entities.others().map(|(id, _)| id).filter(|&id| id != session.watched_id());
        ids.filter_map(move |id| {
            Some((id, sprite(onto, id, session.rules.movement, view.blue(id)?)))
        })
    })
}

fn draw_markers(canvas: &mut Canvas, onto: Projection, view: &View) {
    let Some(newest) = view.history.snapshots.back() else { return };
    let recent =
        view.history.snapshots.iter().filter(|snapshot| newest.time - snapshot.time < TRAIL * 1.6);
    for snapshot in recent.filter(|snapshot| snapshot.body.teleports == newest.body.teleports) {
        let ring = Area::around(
            onto.point(snapshot.body.position.units()),
            Vec2::splat((onto.square() * 0.4).max(7.0)),
        );
        canvas.frame(ring, 1.5, palette::INK);
    }
}

/// A stroke across the way for each frame, so an even comb means even speed. Green's and red's lie
/// to either side, and are left out of lanes and panes, where they would only crowd blue's.
fn draw_trails(canvas: &mut Canvas, onto: Projection, view: &View, trio: Trio, has_all: bool) {
    let now = Seconds::from(view.client.now());
    let mut trail = |is_on_show: bool,
                     [from, to]: [f32; 2],
                     colour: Colour,
                     pick: &dyn Fn(&HistoryFrame) -> TrailPoint| {
        let recent = view.history.within(now, TRAIL).map(pick).filter(|_| is_on_show);
        for (trace, before) in recent
            .clone()
            .zip(recent.skip(1))
            .take_while(|(trace, before)| trace.teleports == before.teleports)
        {
            let across =
                (trace.place - before.place).perp().normalize_or_zero() * onto.square().max(20.0);
            let (across, at) = (across * (across.x + across.y).signum(), onto.point(trace.place));
            canvas.line(
                at + across * from,
                at + across * to,
                (onto.square() / 16.0).clamp(1.2, 3.0),
                colour,
            );
        }
    };
    trail(has_all && view.watched_other().is_none(), [-0.62, -0.36], palette::LOCAL, &|moment| {
        moment.green
    });
    trail(has_all && trio.red.is_some(), [0.36, 0.62], palette::SERVER, &|moment| moment.red);
    trail(trio.blue.is_some(), [-0.26, 0.26], palette::CLIENT, &|moment| moment.blue_in(view.lane));
}
