//! Modes side by side: the same keys and the same packets, drawn once for each.

use super::canvas::{BODY, Canvas, SMALL, Style};
use super::field::{self, Projection};
use super::hud::number;
use super::{Area, View, palette, plots, words};
use crate::client::Mode;
use crate::measure::{Score, VISIBLE_WOBBLE_PCT};

const HEADING: f32 = 20.0;
const GAP: f32 = 4.0;

pub fn draw(canvas: &mut Canvas, mut area: Area, view: &View) {
    let has_plots = view.settings.shows(view.settings.plots);
    let plot_width = if has_plots { area.size().x * 0.24 } else { 0.0 };
    let mut key = area.cut_top(HEADING);
    if has_plots {
        let mut title = key.cut_right(plot_width);
        title.cut_left(8.0);
        canvas.write_left(&mut title, Style(SMALL, palette::MUTED), canvas.word(words::SPEED), 0.0);
    }
    field::draw_key(canvas, key.inset(8.0, 0.0), view);

    let count = view.settings.lanes.iter().count() as f32;
    let height = (area.size().y - GAP * (count - 1.0)) / count;
    for mode in view.settings.lanes.iter() {
        let mut lane = area.cut_top(height);
        area.cut_top(GAP);
        canvas.border(lane, palette::RULE);
        if has_plots {
            let plot = lane.cut_right(plot_width);
            canvas.block(Area { max: plot.min.with_y(plot.max.y), ..plot }, palette::RULE);
            plots::draw_lane_speed(canvas, plot.inset(6.0, 6.0), view, mode);
        }
        draw_heading(canvas, lane.cut_top(HEADING + 2.0).inset(8.0, 0.0), view, mode);
        field::draw_squares(canvas, Projection::onto(lane.inset(2.0, 2.0)), view, Some(mode));
    }
}

fn draw_heading(canvas: &mut Canvas, mut row: Area, view: &View, mode: Mode) {
    let Score { wobble_pct: wobble, delay_ms, .. } = view.history.scores[mode];
    let wobble_colour = if wobble.is_some_and(|wobble| wobble > VISIBLE_WOBBLE_PCT) {
        palette::NOTICE
    } else {
        palette::INK
    };
    let figures = [
        (words::WOBBLE, format!("{:>4} %", number(wobble, 0)), wobble_colour),
        (words::DELAY, format!("{:>5} ms", number(delay_ms, 0)), palette::INK),
    ];
    for (name, value, colour) in figures {
        canvas.write_right(&mut row, Style(BODY, colour), &value, 0.0);
        canvas.write_right(&mut row, Style(SMALL, palette::MUTED), canvas.word(name), 18.0);
    }
    canvas.write_left(&mut row, Style(BODY, palette::INK), mode.name(), 10.0);
    if view.client.session().is_some_and(|session| session.entities.me().drawn[mode].guessing) {
        canvas.write_left(
            &mut row,
            Style(SMALL, palette::MUTED),
            canvas.word(words::GUESSING),
            0.0,
        );
    }
}
