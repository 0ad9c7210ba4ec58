//! The server above and the client below, with the snapshots that cross between them.
//!
//! It is swept like an oscilloscope and does not scroll, so that it can be read at full speed.

use glam::{Vec2, vec2};

use super::canvas::{Align, Canvas, SMALL, Style};
use super::plots::{GUTTER, draw_fate, draw_fate_key};
use super::{Area, Colour, View, palette, words};
use crate::measure::Fate;
use crate::smoothing::Seconds;

const SPAN: Seconds = Seconds(2.0);
/// The share of the sweep that is left blank ahead of the present.
const BLANK: f64 = 0.12;

struct Sweep {
    area: Area,
    /// On the server's clock, as are all times here.
    now: Seconds,
}

impl Sweep {
    fn x(&self, time: Seconds) -> f32 {
        self.area.min.x + (time / SPAN).rem_euclid(1.0) as f32 * self.area.size().x
    }

    fn shows(&self, time: Seconds) -> bool {
        self.now - time < SPAN * (1.0 - BLANK)
    }

    /// In two pieces where it runs off the right edge.
    fn line(
        &self,
        canvas: &mut Canvas,
        [(start, from), (end, to)]: [(Seconds, f32); 2],
        thickness: f32,
        colour: Colour,
    ) {
        let (left, length) =
            (self.x(start), ((end - start) / SPAN).clamp(0.0, 1.0) as f32 * self.area.size().x);
        let over = left + length - self.area.max.x;
        if over > 0.0 {
            let edge = to + (from - to) * over / length;
            canvas.line(vec2(left, from), vec2(self.area.max.x, edge), thickness, colour);
            canvas.line(
                vec2(self.area.min.x, edge),
                vec2(self.area.min.x + over, to),
                thickness,
                colour,
            );
        } else {
            canvas.line(vec2(left, from), vec2(left + length, to), thickness, colour);
        }
    }
}

pub fn draw(canvas: &mut Canvas, area: Area, view: &View) {
    canvas.border(area, palette::RULE);
    let mut area = area.inset(8.0, 4.0);
    let mut key = area.cut_top(18.0);
    draw_fate_key(canvas, &mut key);
    for (phrase, colour, size) in [
        (words::PLAYHEAD, palette::CLIENT, vec2(3.0, 13.0)),
        (words::NOW, palette::INK, vec2(1.0, 13.0)),
    ] {
        canvas.write_right(&mut key, Style(SMALL, palette::MUTED), canvas.word(phrase), 0.0);
        canvas.mark(key.cut_right(14.0).centre(), size, colour);
        key.cut_right(8.0);
    }
    canvas.write_left(&mut key, Style(SMALL, palette::MUTED), canvas.word(words::TIMELINE), 0.0);

    let names = area.cut_left(GUTTER + 24.0);
    let (server, client, buffer) = (area.min.y + 10.0, area.max.y - 26.0, area.max.y - 8.0);
    for (y, phrase, colour) in [
        (server, words::SERVER, palette::SERVER),
        (client, words::CLIENT, palette::CLIENT),
        (buffer, words::BUFFER, palette::MUTED),
    ] {
        canvas.text(vec2(names.min.x, y), Align::Left, Style(SMALL, colour), canvas.word(phrase));
        canvas.block(
            Area::new(area.min.x, y, area.size().x, 0.0),
            if y == buffer { palette::RULE } else { colour },
        );
    }
    let now = Seconds::from(view.client.now());
    let Some((session, server_now)) =
        view.client.session().and_then(|session| Some((session, session.red.server_time(now)?)))
    else {
        return;
    };
    let (sweep, head) =
        (Sweep { area, now: server_now }, session.watched_entity().blue.by_mode[view.mode()].time);

    for packet in view
        .meters
        .link
        .packets(now, server_now, view.settings.sync_hz)
        .filter(|packet| sweep.shows(packet.sent))
    {
        let arrival = packet.arrival - (now - server_now);
        let (share, thickness, colour) = match packet.fate {
            Fate::OnTime => (1.0, 1.0, palette::MUTED),
            Fate::Late => (1.0, 2.0, palette::NOTICE),
            Fate::Lost => (0.5, 1.0, palette::FAINT),
            // Its fate is not known yet, so it is drawn as if on time, and just short of arriving.
            Fate::Awaited => (
                ((server_now - packet.sent) / (arrival - packet.sent)).min(0.9),
                1.0,
                palette::FAINT,
            ),
        };
        let end = (
            packet.sent + (arrival - packet.sent) * share,
            server + (client - server) * share as f32,
        );
        sweep.line(canvas, [(packet.sent, server), end], thickness, colour);
        let (tip, is_unplayed) = (vec2(sweep.x(end.0), end.1), packet.sent > head);
        match packet.fate {
            Fate::Lost => draw_fate(canvas, tip, Fate::Lost),
            Fate::Awaited => canvas.smooth_block(Area::around(tip, Vec2::splat(5.0)), palette::INK),
            _ if is_unplayed => {
                canvas.mark(vec2(sweep.x(packet.sent), buffer), Vec2::splat(9.0), palette::CLIENT)
            }
            _ => canvas.mark(vec2(sweep.x(packet.sent), buffer), Vec2::splat(4.0), palette::FAINT),
        }
    }
    sweep.line(canvas, [(server_now, server - 6.0), (server_now, area.max.y)], 1.0, palette::INK);
    if sweep.shows(head) {
        sweep.line(canvas, [(head, client), (head, area.max.y + 2.0)], 3.0, palette::CLIENT);
    }
}
