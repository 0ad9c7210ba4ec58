//! The server above and the client below, with the snapshots that cross between them. If the mode
//! has a jitter buffer, that is under them: the snapshots that the playhead has yet to reach.
//!
//! It is swept like an oscilloscope and does not scroll, so that it can be read at full speed.
//! All times here are on the server's clock.

use glam::{Vec2, vec2};

use super::packet_marks::{self, LEGEND_GAP};
use crate::client::Buffering;
use crate::measure::{Packet, PacketStatus};
use crate::scene::draw::{Align, Canvas, Style};
use crate::scene::geometry::Area;
use crate::scene::palette::{self, Colour};
use crate::scene::text::words::{self, Phrase};
use crate::scene::view::View;
use crate::smoothing::Seconds;

const SWEEP_DURATION: Seconds = Seconds(2.0);
/// The fraction of the sweep that is left blank ahead of the present.
const BLANK_FRACTION: f64 = 0.12;
/// How far across a lost snapshot's line reaches.
const LOST_PROGRESS: f64 = 0.5;
/// A snapshot that has not come is drawn as if on time, but stops short of arriving.
const MAX_AWAITED_PROGRESS: f64 = 0.9;

const LEGEND_HEIGHT: f32 = 18.0;
const NAMES_WIDTH: f32 = 78.0;
const NOW_THICKNESS: f32 = 1.0;
const PLAYHEAD_THICKNESS: f32 = 3.0;
const IN_FLIGHT_DOT_WIDTH: f32 = 5.0;
const BUFFERED_MARK_SIZE: Vec2 = Vec2::splat(9.0);
const PLAYED_MARK_SIZE: Vec2 = Vec2::splat(4.0);

pub fn draw(canvas: &mut Canvas, area: Area, view: &View) {
    canvas.border(area);
    let mut area = area.inset(8.0, 4.0);
    let buffering = view.mode().buffering();
    draw_legend(canvas, area.cut_top(LEGEND_HEIGHT), buffering);
    let names = area.cut_left(NAMES_WIDTH);
    let rows = Rows::within(area, buffering);
    rows.draw(canvas, names, area);

    let Some(session) = view.client.session() else { return };
    let Some(now) = session.red.server_time(view.now()) else { return };
    let Some(drawn) = view.watched_state() else { return };
    let sweep = Sweep { area, rows, now, in_force: drawn.time };

    let clock_offset = view.now() - now;
    for packet in view.meters.link.packets(view.now(), now) {
        if sweep.shows(packet.sent) {
            sweep
                .draw_snapshot(canvas, Packet { arrival: packet.arrival - clock_offset, ..packet });
        }
    }
    sweep.draw_now_and_playhead(canvas);
}

fn draw_legend(canvas: &mut Canvas, mut row: Area, buffering: Buffering) {
    let style = Style::small(palette::MUTED);
    packet_marks::draw_legend(canvas, &mut row);

    let mut draw_entry = |name: Phrase, thickness: f32, colour: Colour| {
        canvas.write_right(&mut row, style, canvas.translate(name), 0.0);
        canvas.mark(row.cut_right(14.0).centre(), vec2(thickness, 13.0), colour);
        row.cut_right(LEGEND_GAP);
    };
    if buffering != Buffering::None {
        draw_entry(words::PLAYHEAD, PLAYHEAD_THICKNESS, palette::BLUE);
    }
    draw_entry(words::NOW, NOW_THICKNESS, palette::INK);
    canvas.write_if_room(row, Align::Left, style, canvas.translate(words::TIMELINE));
}

/// The level lines.
#[derive(Clone, Copy)]
struct Rows {
    server_y: f32,
    client_y: f32,
    buffer_y: Option<f32>,
}

impl Rows {
    fn within(area: Area, buffering: Buffering) -> Self {
        let server_y = area.min.y + 10.0;
        let lowest_y = area.max.y - 8.0;
        match buffering {
            Buffering::None => Self { server_y, client_y: lowest_y, buffer_y: None },
            _ => Self { server_y, client_y: lowest_y - 18.0, buffer_y: Some(lowest_y) },
        }
    }

    fn draw(self, canvas: &mut Canvas, names: Area, lines: Area) {
        let mut draw_row = |y: f32, name: Phrase, name_colour: Colour, line_colour: Colour| {
            let style = Style::small(name_colour);
            canvas.text(vec2(names.min.x, y), Align::Left, style, canvas.translate(name));
            canvas.horizontal_rule(lines, y, line_colour);
        };
        draw_row(self.server_y, words::SERVER, palette::RED, palette::RED);
        draw_row(self.client_y, words::CLIENT, palette::BLUE, palette::BLUE);
        if let Some(buffer_y) = self.buffer_y {
            draw_row(buffer_y, words::BUFFER, palette::MUTED, palette::RULE);
        }
    }
}

#[derive(Clone, Copy)]
struct SweepPoint {
    time: Seconds,
    y: f32,
}

struct Sweep {
    area: Area,
    rows: Rows,
    now: Seconds,
    /// The time that blue is drawn at.
    in_force: Seconds,
}

impl Sweep {
    fn x(&self, time: Seconds) -> f32 {
        self.area.min.x + (time / SWEEP_DURATION).rem_euclid(1.0) as f32 * self.area.width()
    }

    fn shows(&self, time: Seconds) -> bool {
        self.now - time < SWEEP_DURATION * (1.0 - BLANK_FRACTION)
    }

    /// A line from the server toward the client, and a mark for what has become of the snapshot.
    fn draw_snapshot(&self, canvas: &mut Canvas, packet: Packet) {
        let Rows { server_y, client_y, .. } = self.rows;
        let transit = packet.arrival - packet.sent;
        let progress = match packet.status {
            PacketStatus::OnTime | PacketStatus::Late => 1.0,
            PacketStatus::Lost => LOST_PROGRESS,
            PacketStatus::Awaited => ((self.now - packet.sent) / transit).min(MAX_AWAITED_PROGRESS),
        };
        let start = SweepPoint { time: packet.sent, y: server_y };
        let end = SweepPoint {
            time: packet.sent + transit * progress,
            y: server_y + (client_y - server_y) * progress as f32,
        };
        // What is left of the last sweep lies ahead of the present, and must not look like news.
        let is_of_last_sweep = self.x(end.time) > self.x(self.now) + IN_FLIGHT_DOT_WIDTH;
        let (thickness, colour) = match packet.status {
            _ if is_of_last_sweep => (1.0, palette::RULE),
            PacketStatus::OnTime => (1.0, palette::MUTED),
            PacketStatus::Late => (2.0, palette::NOTICE),
            PacketStatus::Lost | PacketStatus::Awaited => (1.0, palette::FAINT),
        };
        self.draw_line(canvas, start, end, thickness, colour);

        let tip = vec2(self.x(end.time), end.y);
        match packet.status {
            PacketStatus::OnTime | PacketStatus::Late => self.draw_in_buffer(canvas, packet.sent),
            PacketStatus::Lost => packet_marks::draw(canvas, tip, PacketStatus::Lost),
            PacketStatus::Awaited => canvas.dot(tip, IN_FLIGHT_DOT_WIDTH, palette::INK),
        }
    }

    fn draw_in_buffer(&self, canvas: &mut Canvas, snapshot_time: Seconds) {
        let Some(buffer_y) = self.rows.buffer_y else { return };
        let centre = vec2(self.x(snapshot_time), buffer_y);
        if snapshot_time > self.in_force {
            canvas.mark(centre, BUFFERED_MARK_SIZE, palette::BLUE);
        } else {
            canvas.mark(centre, PLAYED_MARK_SIZE, palette::FAINT);
        }
    }

    fn draw_now_and_playhead(&self, canvas: &mut Canvas) {
        let top = SweepPoint { time: self.now, y: self.rows.server_y - 6.0 };
        let bottom = SweepPoint { time: self.now, y: self.area.max.y };
        self.draw_line(canvas, top, bottom, NOW_THICKNESS, palette::INK);

        if self.rows.buffer_y.is_some() && self.shows(self.in_force) {
            let top = SweepPoint { time: self.in_force, y: self.rows.client_y };
            let bottom = SweepPoint { time: self.in_force, y: self.area.max.y + 2.0 };
            self.draw_line(canvas, top, bottom, PLAYHEAD_THICKNESS, palette::BLUE);
        }
    }

    /// A line that runs off the right edge carries on from the left.
    fn draw_line(
        &self,
        canvas: &mut Canvas,
        start: SweepPoint,
        end: SweepPoint,
        thickness: f32,
        colour: Colour,
    ) {
        let Area { min, max } = self.area;
        let from = vec2(self.x(start.time), start.y);
        let sweeps = ((end.time - start.time) / SWEEP_DURATION).clamp(0.0, 1.0);
        let width = sweeps as f32 * self.area.width();
        let overflow = from.x + width - max.x;
        if overflow > 0.0 {
            let edge_y = end.y + (start.y - end.y) * overflow / width;
            canvas.line(from, vec2(max.x, edge_y), thickness, colour);
            canvas.line(vec2(min.x, edge_y), vec2(min.x + overflow, end.y), thickness, colour);
        } else {
            canvas.line(from, vec2(from.x + width, end.y), thickness, colour);
        }
    }
}
