//! The server above and the client below, with the snapshots that come down between them.
//!
//! If the mode has a jitter buffer, that is under them: the snapshots that the playhead has yet to
//! reach. A prediction has its numbered inputs going up instead, and each snapshot acknowledges one.
//! The inputs after the last of those are pending.
//!
//! It stands still to be read, while the present moves across it, and then jumps on by a third.
//! All times here are on the server's clock.

use glam::{Vec2, dvec2, vec2};

use super::plot::{self, Plot, round_step};
use crate::client::Buffering;
use crate::measure::{LoggedInput, Packet, PacketStatus};
use crate::scene::draw::labels::{LEFT, Label, Placer, RIGHT, Reach};
use crate::scene::draw::{Canvas, NOTE};
use crate::scene::geometry::Area;
use crate::scene::geometry::layout::GAP;
use crate::scene::palette::{self, Colour};
use crate::scene::text::words;
use crate::scene::view::View;
use crate::smoothing::Seconds;
use crate::world::TICK;

const SNAPSHOTS_SPAN: Seconds = Seconds(2.0);
/// With inputs, the time on show is a whole number of these, so that it seldom changes.
const SPAN_STEP: Seconds = Seconds(0.3);
const JUMPS_PER_SPAN: f64 = 3.0;

// Heights in the plot, between which a packet travels.
const SERVER: f64 = 1.0;
const CLIENT: f64 = 0.0;
/// How far across a lost snapshot's line reaches.
const LOST_PROGRESS: f64 = 0.5;
/// A snapshot that has not come is drawn as if on time, but stops short of arriving.
const MAX_AWAITED_PROGRESS: f64 = 0.95;

const NAMES_WIDTH: f32 = 78.0;
/// From the server's or the client's line, to the row outside it: the buffer, or inputs' numbers.
const OUTER_ROW_OFFSET: f32 = 16.0;
const INPUT_HEIGHT: f32 = 10.0;
const IN_FLIGHT_DOT_WIDTH: f32 = 4.0;
const PLAYHEAD_SIZE: Vec2 = vec2(3.0, 22.0);
const BUFFERED_MARK_WIDTH: f32 = 9.0;
const PLAYED_MARK_WIDTH: f32 = 4.0;

pub fn draw(canvas: &mut Canvas, area: Area, view: &View) {
    let has_inputs = view.shows_own_prediction();
    let has_buffer = !has_inputs && view.mode().buffering() != Buffering::None;
    canvas.border(area);
    let mut area = area.inset(GAP, GAP / 2.0);
    draw_legend(canvas, area.cut_top(NOTE.line_height()), has_inputs, has_buffer);

    let names = area.cut_left(NAMES_WIDTH);
    let mut area = area.inset(0.0, GAP + if has_inputs { OUTER_ROW_OFFSET } else { 0.0 });
    let mut rows = vec![(area.min.y, words::SERVER, palette::RED)];
    if has_buffer {
        rows.push((area.cut_bottom(OUTER_ROW_OFFSET).max.y, words::BUFFER, palette::FAINT));
    }
    rows.push((area.max.y, words::CLIENT, palette::BLUE));
    for (y, name, colour) in rows {
        canvas.text(names.min.with_y(y), NOTE.with_names(), canvas.translate(name));
        canvas.horizontal_rule(area, y, colour);
    }

    let Some(session) = view.client.session() else { return };
    let Some(server_now) = session.red.server_time(view.now) else { return };
    let clock_offset = view.now - server_now;
    let now = Seconds::from(view.plot_time) - clock_offset;
    let span = if has_inputs { span_for_inputs(view) } else { SNAPSHOTS_SPAN };
    let jump = span / JUMPS_PER_SPAN;
    let end = jump * (now / jump).ceil();
    let plot = Plot { area, min: dvec2((end - span).0, CLIENT), max: dvec2(end.0, SERVER) };
    let timeline = Timeline { view, plot, now, clock_offset };

    if has_inputs {
        timeline.draw_inputs(canvas, session.own.predict.prediction.first_pending());
    }
    canvas.vertical_rule(area.inset(0.0, -GAP), plot.point(now.0, CLIENT).x, palette::INK);
    let packets: Vec<Packet> = view.meters.link.packets(view.now, now).collect();
    let acks: Vec<Label> =
        packets.iter().filter_map(|&packet| timeline.draw_snapshot(canvas, packet)).collect();
    let mut placer = Placer::new(canvas, area.inset(0.0, INPUT_HEIGHT / 2.0), []);
    // The newest have the first claim on the room for labels.
    for ack in acks.rchunks(1) {
        placer.draw(canvas, ack, &[RIGHT, LEFT], Reach::Near);
    }
    if has_buffer && let Some(drawn) = view.watched_state() {
        timeline.draw_buffer(canvas, &packets, drawn.time);
    }
}

pub fn draw_lost_mark(canvas: &mut Canvas, centre: Vec2) {
    canvas.cross(centre, 3.5, 1.6, palette::INK);
}

/// Long enough for an input to go up, wait for a snapshot and be acknowledged, even after a jump.
fn span_for_inputs(view: &View) -> Seconds {
    let settings = view.settings;
    let round_trip = Seconds::from_millis(2.0 * (settings.latency + settings.jitter));
    let longest_wait = round_trip + Seconds(1.0 / f64::from(settings.sync_hz));
    SPAN_STEP
        * (longest_wait * JUMPS_PER_SPAN / (JUMPS_PER_SPAN - 1.0) / SPAN_STEP).round().max(2.0)
}

fn draw_legend(canvas: &mut Canvas, row: Area, has_inputs: bool, has_buffer: bool) {
    let mut entries = if has_inputs {
        vec![
            (palette::GREEN, words::INPUT_GOING_UP),
            (palette::NOTICE, words::ACK_COMING_DOWN),
            (palette::BLUE, words::PENDING_INPUT),
        ]
    } else {
        vec![(palette::MUTED, words::SNAPSHOT), (palette::NOTICE, words::LATE)]
    };
    if has_buffer {
        entries.push((palette::BLUE, words::IN_BUFFER));
    }
    entries.extend([(palette::FAINT, words::LOST), (palette::INK, words::NOW)]);
    let entries = entries.into_iter().map(|(colour, name)| (colour, canvas.translate(name)));
    plot::draw_legend(canvas, row, &Vec::from_iter(entries));
}

struct Timeline<'a> {
    view: &'a View<'a>,
    plot: Plot,
    now: Seconds,
    /// The client's clock minus the server's.
    clock_offset: Seconds,
}

impl Timeline<'_> {
    /// The point for a moment at this height, if that moment is on show.
    fn point(&self, time: Seconds, height: f64) -> Option<Vec2> {
        let is_on_show = self.plot.shows_x(time.0) && time <= self.now;
        if is_on_show { Some(self.plot.point(time.0, height)) } else { None }
    }

    /// The part of a packet's way from one height to the other that is on show. It ends at the
    /// present, or at `max_progress` if that comes first.
    fn way(
        &self,
        from: f64,
        [sent, arrival]: [Seconds; 2],
        max_progress: f64,
    ) -> Option<[Vec2; 2]> {
        let transit = (arrival - sent).max(Seconds(1e-6));
        let first = ((Seconds(self.plot.min.x) - sent) / transit).max(0.0);
        let last = ((self.now - sent) / transit).min(max_progress);
        let point_at =
            |progress: f64| self.plot.point((sent + transit * progress).0, (from - progress).abs());
        if first < last { Some([first, last].map(point_at)) } else { None }
    }

    /// Returns the label of the input that it acknowledges, if inputs are on show.
    fn draw_snapshot(&self, canvas: &mut Canvas, packet: Packet) -> Option<Label> {
        let (max_progress, thickness, colour) = match packet.status {
            PacketStatus::OnTime => (1.0, 1.0, palette::MUTED),
            PacketStatus::Late => (1.0, 2.0, palette::NOTICE),
            PacketStatus::Lost => (LOST_PROGRESS, 1.0, palette::FAINT),
            PacketStatus::Awaited => (MAX_AWAITED_PROGRESS, 1.0, palette::FAINT),
        };
        let times = [packet.sent, packet.arrival - self.clock_offset];
        let [start, tip] = self.way(SERVER, times, max_progress)?;
        if self.view.shows_own_prediction() && packet.status != PacketStatus::Lost {
            canvas.arrow(start, tip, 2.0, palette::NOTICE);
            let input = self.view.history.inputs.last_applied_by(packet.sent)?;
            let target = Area::square(tip, 2.0 * GAP);
            return Some(Label::new(
                target,
                words::ACK.with(canvas.lang, input.number),
                palette::NOTICE,
            ));
        }
        canvas.line(start, tip, thickness, colour);
        match packet.status {
            PacketStatus::Lost => draw_lost_mark(canvas, tip),
            PacketStatus::Awaited => canvas.dot(tip, IN_FLIGHT_DOT_WIDTH, palette::INK),
            PacketStatus::OnTime | PacketStatus::Late => {}
        }
        None
    }

    /// `playhead` is the time that blue is drawn at.
    fn draw_buffer(&self, canvas: &mut Canvas, packets: &[Packet], playhead: Seconds) {
        for packet in packets {
            let has_come = matches!(packet.status, PacketStatus::OnTime | PacketStatus::Late);
            if has_come && let Some(point) = self.point(packet.sent, CLIENT) {
                let (width, colour) = if packet.sent > playhead {
                    (BUFFERED_MARK_WIDTH, palette::BLUE)
                } else {
                    (PLAYED_MARK_WIDTH, palette::FAINT)
                };
                canvas.dot(point + Vec2::Y * OUTER_ROW_OFFSET, width, colour);
            }
        }
        let head = self.plot.point(playhead.0, CLIENT) + Vec2::Y * PLAYHEAD_SIZE.y / 2.0;
        canvas.smooth_rect(Area::around(head, PLAYHEAD_SIZE), palette::BLUE);
    }

    /// Each input has a box where it was sent and another where it was applied, and a line between.
    fn draw_inputs(&self, canvas: &mut Canvas, first_pending: u64) {
        let log = &self.view.history.inputs;
        let Some(newest) = log.newest_first().next() else { return };
        let pitch = self.plot.point(self.plot.min.x + TICK.0, CLIENT).x - self.plot.area.min.x;
        // Where not every input has room for its number, every so many have one.
        let number_width = canvas.text_width(NOTE, &newest.number.to_string()) + GAP;
        let stride = round_step((number_width / pitch).max(1.0).into()) as u64;
        let draw_box = |canvas: &mut Canvas, number: u64, time, height, colour: Colour| {
            let Some(centre) = self.point(time, height) else { return };
            canvas.smooth_rect(Area::around(centre, vec2(pitch * 0.8, INPUT_HEIGHT)), colour);
            if number.is_multiple_of(stride) {
                let outward = if height == SERVER { -OUTER_ROW_OFFSET } else { OUTER_ROW_OFFSET };
                canvas.text(centre + Vec2::Y * outward, NOTE.centred(), &number.to_string());
            }
        };

        // An input that is on its way is drawn as if it took as long as the last to arrive.
        let trip_of = |input: LoggedInput| Some(input.applied? - input.read);
        let last_trip = log.newest_first().find_map(trip_of);
        for input in log.newest_first() {
            let sent = input.read - self.clock_offset;
            if let Some(arrival) = input.applied.or(last_trip.map(|trip| input.read + trip))
                && let Some([start, tip]) = self.way(CLIENT, [sent, arrival], 1.0)
            {
                canvas.line(start, tip, 1.0, palette::GREEN_SHADE);
                if arrival > self.now {
                    canvas.dot(tip, IN_FLIGHT_DOT_WIDTH, palette::GREEN);
                }
            }
            let colour = if input.number >= first_pending { palette::BLUE } else { palette::FAINT };
            draw_box(canvas, input.number, sent, CLIENT, colour);
            if let Some(applied) = input.applied {
                draw_box(canvas, input.number, applied, SERVER, palette::RED);
            }
        }
    }
}
