//! Reconciliation on a timeline: numbered inputs go up from the client to the server, and each
//! snapshot comes down with an acknowledgement. The inputs after the last of those are pending.
//!
//! It stands still to be read, while the present moves across it, and then jumps on by a third.
//! All times here are on the server's clock.

use glam::{Vec2, vec2};

use crate::measure::{LoggedInput, Packet, PacketStatus};
use crate::scene::draw::{Align, Canvas, Style};
use crate::scene::geometry::Area;
use crate::scene::palette::{self, Colour};
use crate::scene::text::words::{self, Phrase};
use crate::scene::view::View;
use crate::smoothing::Seconds;
use crate::world::TICK;

/// The time on show is a whole number of these, so that it seldom changes.
const SPAN_STEP: Seconds = Seconds(0.3);
const JUMPS_PER_SPAN: f64 = 3.0;
/// Where not every input has room for its number, every so many have one.
const NUMBER_STRIDES: [u64; 7] = [1, 2, 5, 10, 20, 50, 100];
/// A packet that has not come is drawn as if on time, but stops short of arriving.
const MAX_AWAITED_PROGRESS: f32 = 0.97;

const NUMBER: Style = Style::small(palette::MUTED);
const ACK: Style = Style::body(palette::NOTICE);
const LEGEND_HEIGHT: f32 = 20.0;
const NAMES_WIDTH: f32 = 78.0;
/// At the right edge, for the label of an acknowledgement that is on its way.
const ACK_LABEL_WIDTH: f32 = 76.0;
const NUMBERS_HEIGHT: f32 = 16.0;
const NUMBER_GAP: f32 = 6.0;
const BOX_HEIGHT: f32 = 10.0;
const ACK_THICKNESS: f32 = 2.0;
const IN_FLIGHT_DOT_WIDTH: f32 = 4.0;

pub fn draw(canvas: &mut Canvas, area: Area, view: &View) {
    canvas.border(area);
    let mut area = area.inset(8.0, 4.0);
    draw_legend(canvas, area.cut_top(LEGEND_HEIGHT));
    // On a phone, the names stand at the other end, so that the chart has their room.
    let left = if canvas.is_narrow() { None } else { Some(area.cut_left(NAMES_WIDTH)) };
    let right = area.cut_right(ACK_LABEL_WIDTH);
    let rows = Rows::within(area);
    rows.draw_names(canvas, left.unwrap_or(right).min.x);

    let Some(session) = view.client.session() else { return };
    let Some(server_now) = session.red.server_time(view.now()) else { return };
    let clock_offset = view.now() - server_now;
    let now = Seconds::from(view.plot_time) - clock_offset;
    let span = span_for(view);
    let jump = span / JUMPS_PER_SPAN;
    let end = jump * (now / jump).ceil();
    let chart = Chart { view, area, rows, now, end, span, clock_offset };

    canvas.clip = Some(area);
    chart.draw_inputs(canvas, session.own.prediction.first_pending());
    canvas.clip = None;
    let between_rows = Area { min: rows.server.min, max: rows.client.max };
    canvas.vertical_rule(between_rows, chart.x(now), palette::INK);
    chart.draw_acknowledgements(canvas);
}

/// Long enough for an input to go up, wait for a snapshot and be acknowledged, even after a jump.
fn span_for(view: &View) -> Seconds {
    let settings = view.settings;
    let round_trip = Seconds::from_millis(2.0 * (settings.latency + settings.jitter));
    let longest_wait = round_trip + Seconds(1.0 / f64::from(settings.sync_hz));
    SPAN_STEP
        * (longest_wait * JUMPS_PER_SPAN / (JUMPS_PER_SPAN - 1.0) / SPAN_STEP).round().max(2.0)
}

fn draw_legend(canvas: &mut Canvas, mut row: Area) {
    let entries: [(Phrase, Colour); 3] = [
        (words::INPUT_GOING_UP, palette::GREEN),
        (words::ACK_COMING_DOWN, palette::NOTICE),
        (words::PENDING_INPUT, palette::BLUE),
    ];
    for (name, colour) in entries {
        canvas.mark(row.cut_left(12.0).left_middle() + vec2(4.0, 0.0), Vec2::splat(8.0), colour);
        canvas.write_left(&mut row, NUMBER, canvas.translate(name), 14.0);
    }
}

/// Each end has a row of boxes, one for each input, and a row of their numbers on the outside.
#[derive(Clone, Copy)]
struct Rows {
    server_numbers: Area,
    server: Area,
    client: Area,
    client_numbers: Area,
}

impl Rows {
    fn within(mut area: Area) -> Self {
        Self {
            server_numbers: area.cut_top(NUMBERS_HEIGHT),
            server: area.cut_top(BOX_HEIGHT),
            client_numbers: area.cut_bottom(NUMBERS_HEIGHT),
            client: area.cut_bottom(BOX_HEIGHT),
        }
    }

    fn draw_names(self, canvas: &mut Canvas, left: f32) {
        for (row, name, colour) in [
            (self.server_numbers, words::SERVER, palette::RED),
            (self.client_numbers, words::CLIENT, palette::BLUE),
        ] {
            let start = vec2(left + 3.0, row.centre().y);
            canvas.text(start, Align::Left, Style::small(colour), canvas.translate(name));
        }
    }
}

struct Chart<'a> {
    view: &'a View<'a>,
    area: Area,
    rows: Rows,
    now: Seconds,
    /// The time at the right edge.
    end: Seconds,
    span: Seconds,
    /// The client's clock minus the server's.
    clock_offset: Seconds,
}

impl Chart<'_> {
    fn x(&self, time: Seconds) -> f32 {
        self.area.max.x - ((self.end - time) / self.span) as f32 * self.area.width()
    }

    fn draw_inputs(&self, canvas: &mut Canvas, first_pending: u64) {
        let log = &self.view.history.inputs;
        let Some(newest) = log.newest_first().next() else { return };
        let number_width = canvas.text_width(NUMBER, &newest.number.to_string()) + NUMBER_GAP;
        let fits = |&stride: &u64| stride as f32 * self.box_width() >= number_width;
        let stride = NUMBER_STRIDES.into_iter().find(fits).unwrap_or(u64::MAX);

        // An input that is on its way is drawn as if it took as long as the last to arrive.
        let last_trip =
            log.newest_first().find_map(|input| Some(input.applied? - self.sent(input)));
        for input in log.newest_first() {
            let sent = self.sent(input);
            if self.x(input.applied.unwrap_or(self.now)) < self.area.min.x {
                break;
            }
            let number =
                if input.number.is_multiple_of(stride) { Some(input.number) } else { None };
            let colour = if input.number >= first_pending { palette::BLUE } else { palette::FAINT };
            self.draw_box(
                canvas,
                [self.rows.client, self.rows.client_numbers],
                sent,
                number,
                colour,
            );

            if let Some(applied) = input.applied {
                let rows = [self.rows.server, self.rows.server_numbers];
                self.draw_box(canvas, rows, applied, number, palette::RED);
            }
            if let Some(arrival) = input.applied.or(last_trip.map(|trip| sent + trip)) {
                let from = vec2(self.x(sent), self.rows.client.min.y);
                let to = vec2(self.x(arrival), self.rows.server.max.y);
                self.draw_input_line(canvas, from, to);
            }
        }
    }

    fn sent(&self, input: LoggedInput) -> Seconds {
        input.read - self.clock_offset
    }

    fn box_width(&self) -> f32 {
        (TICK / self.span) as f32 * self.area.width()
    }

    fn draw_box(
        &self,
        canvas: &mut Canvas,
        [boxes, numbers]: [Area; 2],
        time: Seconds,
        number: Option<u64>,
        colour: Colour,
    ) {
        // In slow motion, the client's last frame is a little ahead of the moment on show.
        if time > self.now {
            return;
        }
        let x = self.x(time);
        let size = vec2(self.box_width() * 0.8, BOX_HEIGHT);
        canvas.smooth_rect(Area::around(vec2(x, boxes.centre().y), size), colour);

        let Some(text) = number.map(|number| number.to_string()) else { return };
        let half_width = canvas.text_width(NUMBER, &text) / 2.0;
        if self.area.min.x <= x - half_width && x + half_width <= self.area.max.x {
            let style =
                if colour == palette::BLUE { NUMBER.in_colour(palette::INK) } else { NUMBER };
            canvas.text(vec2(x, numbers.centre().y), Align::Centre, style, &text);
        }
    }

    fn draw_input_line(&self, canvas: &mut Canvas, from: Vec2, to: Vec2) {
        let Some([start, end]) = self.part_on_show(from, to) else { return };
        canvas.line(start, end, 1.0, palette::GREEN_SHADE);
        let is_on_its_way = end != to;
        if is_on_its_way {
            canvas.dot(end, IN_FLIGHT_DOT_WIDTH, palette::GREEN);
        }
    }

    fn draw_acknowledgements(&self, canvas: &mut Canvas) {
        let mut packets: Vec<Packet> =
            self.view.meters.link.packets(self.view.now(), self.now).collect();
        packets.retain(|packet| packet.status != PacketStatus::Lost);

        // The newest have the first claim on the room for labels.
        let mut labels: Vec<Area> = Vec::new();
        for packet in packets.into_iter().rev() {
            let Some(input) = self.view.history.inputs.last_applied_by(packet.sent) else {
                continue;
            };
            let Some(line) = self.line_of(packet) else { continue };
            canvas.arrow(line[0], line[1], ACK_THICKNESS, palette::NOTICE);

            let text = words::ACK.with(canvas.lang, input.number);
            let size = vec2(canvas.text_width(ACK, &text), NUMBERS_HEIGHT);
            let between_rows = Area {
                min: vec2(self.area.min.x, self.rows.server.max.y),
                max: vec2(self.area.max.x + ACK_LABEL_WIDTH, self.rows.client.min.y),
            };
            let label = Area::around(line[1] + vec2(size.x / 2.0 + 6.0, 0.0), size)
                .kept_within(between_rows);
            if !label.overlaps_any(&labels) {
                canvas.rect(label, palette::BACKGROUND);
                canvas.text(label.centre(), Align::Centre, ACK, &text);
                labels.push(label);
            }
        }
    }

    /// From the server toward the client, as far as the snapshot has come.
    fn line_of(&self, packet: Packet) -> Option<[Vec2; 2]> {
        let from = vec2(self.x(packet.sent), self.rows.server.max.y);
        let mut to = vec2(self.x(packet.arrival - self.clock_offset), self.rows.client.min.y);
        if packet.status == PacketStatus::Awaited {
            to = from.lerp(to, MAX_AWAITED_PROGRESS);
        }
        self.part_on_show(from, to)
    }

    /// The part of a line, which runs rightward, that lies between the left edge and the present.
    fn part_on_show(&self, from: Vec2, to: Vec2) -> Option<[Vec2; 2]> {
        let now_x = self.x(self.now);
        if to.x < self.area.min.x || from.x > now_x {
            return None;
        }
        let point_at = |x: f32| from.lerp(to, (x - from.x) / (to.x - from.x));
        let start = if from.x < self.area.min.x { point_at(self.area.min.x) } else { from };
        let end = if to.x > now_x { point_at(now_x) } else { to };
        Some([start, end])
    }
}
