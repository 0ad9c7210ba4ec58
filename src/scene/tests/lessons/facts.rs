//! What each caption states is true of the frames that it is shown with. A lesson's test fails
//! if it leaves a caption out.

use super::*;
use crate::world::{SPEED, SQUARE_WIDTH};

pub fn assert_rises(values: &[f64]) {
    assert!(values.is_sorted() && values[0] < values[values.len() - 1], "{values:?}");
}

pub fn assert_falls(values: &[f64]) {
    assert_rises(&values.iter().rev().copied().collect::<Vec<f64>>());
}

pub fn assert_near(value: f64, expected: f64, tolerance: f64) {
    assert!((value - expected).abs() <= tolerance, "{value} is not {expected}");
}

fn spread(values: &[f64]) -> f64 {
    values.iter().copied().fold(f64::MIN, f64::max)
        - values.iter().copied().fold(f64::MAX, f64::min)
}

/// The seconds at which a square first moves, after the first key that is pressed from rest.
fn seconds_to_start(frames: &[Seen], square: fn(&Seen) -> Vec2) -> f64 {
    let press =
        frames.windows(2).position(|pair| !pair[0].is_key_down && pair[1].is_key_down).unwrap();
    let start = frames[press..].iter().find(|seen| square(seen) != square(&frames[press])).unwrap();
    start.seconds - frames[press + 1].seconds
}

fn snapshots_per_second(frames: &[Seen]) -> f64 {
    60.0 * mean(frames, |seen| seen.has_snapshot.into())
}

fn steps(frames: &[Seen], square: fn(&Seen) -> Vec2) -> Vec<Vec2> {
    frames.windows(2).map(|pair| square(&pair[1]) - square(&pair[0])).collect()
}

pub fn longest_step(frames: &[Seen], square: fn(&Seen) -> Vec2) -> f32 {
    steps(frames, square).into_iter().map(Vec2::length).fold(0.0, f32::max)
}

#[test]
fn authority() {
    let lesson = Played::new("authority");
    assert_eq!(seconds_to_start(&lesson.during("Green obeys your keys"), |at| at.green), 0.0);
    assert_near(seconds_to_start(&lesson.during("waits for your keys"), |at| at.red), 0.15, 0.02);

    assert_eq!(longest_step(&lesson.during("shove red"), |at| at.red), 100.0);
    assert_eq!(longest_step(&lesson.moment(0)[0], |at| at.red), 100.0);
    assert!(lesson.during("it is wrong").iter().all(|at| at.green.distance(at.red) > SQUARE_WIDTH));
    assert_rises(&lesson.figures_by_choice("more makes red move later")[0]);
    // The shove is undone by then, so the squares are apart by the latency alone.
    let frames = lesson.during("Drag the latency");
    assert!(frames[20..].iter().all(|at| at.green.distance(at.red) <= SPEED * 0.17));
}

#[test]
fn steps_of_snap() {
    let lesson = Played::new("steps");
    let frames = lesson.during("a snapshot, 5 times a second");
    assert_near(snapshots_per_second(&frames), 5.0, 0.3);
    assert!(steps(&frames, |at| at.red).iter().all(|step| step.length() == SPEED / 60.0));

    for words in ["shows the newest", "stands still until the next snapshot"] {
        let frames = lesson.during(words);
        assert!(frames.iter().all(|at| at.has_snapshot || at.blue_speed == 0.0));
        assert_eq!(longest_step(&frames, |at| at.blue), SPEED / 5.0);
    }

    assert_rises(&lesson.figures_by_choice("smaller steps cost more traffic")[0]);
    let faster = &lesson.with(&Change::SyncHz(20))[0];
    assert_eq!(longest_step(faster, |at| at.blue), SPEED / 20.0);
    assert_near(snapshots_per_second(faster), 20.0, 0.3);
}

#[test]
fn lerp() {
    let lesson = Played::new("lerp");
    assert!(longest_step(&lesson.during("glides blue"), |at| at.blue) <= 1.1 * SPEED / 60.0);

    lesson.during("t runs from 0 to 1");
    let t: Vec<f64> = lesson.moment(0)[0].iter().map(|at| at.t).collect();
    assert!(t.is_sorted() && t[0] < 0.1 && t[t.len() - 1] > 0.95, "{t:?}");

    assert!(lesson.during("shows the past").iter().all(|at| at.delay_ms > 400.0));

    assert_falls(&lesson.figures_by_choice("a shorter sync delay makes t run faster")[0]);
    let restarts = |frames: &[Seen]| frames.windows(2).filter(|at| at[1].t < at[0].t).count();
    assert!(restarts(&lesson.with(&Change::SyncHz(10))[0]) > 4 * restarts(&lesson.panes[0]));
}

#[test]
fn sync_rate() {
    let lesson = Played::new("sync-rate");
    let panes = lesson.panes_during("20 snapshots a second or with 5");
    assert_near(snapshots_per_second(&panes[0]), 20.0, 0.4);
    assert_near(snapshots_per_second(&panes[1]), 5.0, 0.4);

    // Blue is later by the difference between the two intervals.
    let panes = lesson.panes_during("adds one interval");
    assert_near(mean(&panes[1], |at| at.figure) - mean(&panes[0], |at| at.figure), 150.0, 10.0);

    lesson.during("turns first");
    let turn = |frames: &[Seen]| steps(frames, |at| at.blue).iter().position(|step| step.x < 0.0);
    let [first, second] = [0, 1].map(|pane| turn(&lesson.moment(0)[pane]).unwrap());
    assert!(second >= first + 6, "{first} and {second}");

    let delays = lesson.figures_by_choice("the second client's sync rate");
    assert_eq!(spread(&delays[0]), 0.0);
    assert_falls(&delays[1]);
}

#[test]
fn jitter() {
    let lesson = Played::new("jitter");
    let gaps_in = |frames: Vec<Seen>| -> Vec<f64> {
        let arrivals: Vec<&Seen> = frames.iter().filter(|at| at.has_snapshot).collect();
        arrivals.windows(2).map(|pair| pair[1].seconds - pair[0].seconds).collect()
    };
    assert!(spread(&gaps_in(lesson.during("arrive unevenly"))) > 0.08);
    assert!(spread(&gaps_in(lesson.during("to match the last"))) > 0.08);

    lesson.during("rushes, and then stalls");
    let speeds: Vec<f32> = lesson.moment(0)[0].iter().map(|at| at.blue_speed).collect();
    let rush = speeds.iter().position(|&speed| speed > 2.0 * SPEED).unwrap();
    assert!(speeds[rush..].iter().filter(|&&speed| speed == 0.0).count() >= 3, "{speeds:?}");

    assert!(lesson.during("This wobble").iter().all(|at| at.figure > 50.0));
    let wobbles = &lesson.figures_by_choice("with none, there is no wobble")[0];
    assert!(wobbles[0] < 1.0 && wobbles[wobbles.len() - 1] > 50.0, "{wobbles:?}");
}

#[test]
fn buffer() {
    let lesson = Played::new("buffer");
    let panes = lesson.panes_during("On the same link");
    assert!(panes[0].iter().zip(&panes[1]).all(|(a, b)| a.has_snapshot == b.has_snapshot));
    assert!(lesson.during("plays them later").iter().all(|at| at.figure < 10.0));

    lesson.during("its speed holds");
    let moment = lesson.moment(0);
    assert!(moment[0].iter().any(|at| at.blue_speed == 0.0));
    assert!(moment[1].iter().all(|at| (at.blue_speed / SPEED - 1.0).abs() < 0.05));

    let panes = lesson.panes_during("trails 100 ms farther");
    let [lerp_ms, buffered_ms] = [0, 1].map(|pane| mean(&panes[pane], |at| at.delay_ms));
    assert_near(buffered_ms - lerp_ms, 100.0, 10.0);

    let wobbles = &lesson.figures_by_choice("the wobble is back")[1];
    assert!(wobbles[0] > 50.0 && wobbles[wobbles.len() - 1] < 5.0, "{wobbles:?}");
}

#[test]
fn extrapolation() {
    let lesson = Played::new("extrapolation");
    assert!(
        lesson
            .during("carries each snapshot on")
            .iter()
            .any(|at| !at.has_snapshot && at.blue_speed > 0.0)
    );
    let frames = lesson.during("keeps up with red");
    assert!(frames.iter().all(|at| at.blue.distance(at.red) < 1.0 && at.blue_speed > 0.0));

    lesson.during("runs on until it hears, and then jumps back");
    let moment = &lesson.moment(1)[0];
    let farthest = moment.iter().map(|at| at.blue.x - at.red.x).fold(0.0, f32::max);
    assert_eq!(longest_step(moment, |at| at.red), 0.0);
    assert_near(farthest.into(), moment[0].figure, 1.0);
    assert!(farthest > SQUARE_WIDTH && longest_step(moment, |at| at.blue) == farthest);

    assert_falls(&lesson.figures_by_choice("the fewer snapshots, the farther")[0]);
}

#[test]
fn curves() {
    let lesson = Played::new("curves");
    assert_near(snapshots_per_second(&lesson.during("3 times a second")), 3.0, 0.3);

    // Both moments are at the top of a bend.
    let top = |frames: &[Seen], square: fn(&Seen) -> Vec2| {
        frames.iter().map(|at| square(at).y).fold(f32::MAX, f32::min)
    };
    let true_top = top(&lesson.panes[0], |at| at.red);
    assert!(lesson.during("cut every bend short").iter().all(|at| at.figure > 10.0));
    assert!(top(&lesson.moment(0)[0], |at| at.blue) - true_top > 20.0);
    assert!(lesson.during("stays on the path").iter().all(|at| at.figure < 1.0));
    assert!(top(&lesson.moment(1)[0], |at| at.blue) - true_top < 2.0);

    assert_falls(&lesson.figures_by_choice("straight lines (buffered) and curves (hermite)")[0]);
}

#[test]
fn adaptive() {
    let lesson = Played::new("adaptive");
    let calm = lesson.panes_during("waits too long");
    assert!(mean(&calm[0], |at| at.figure) > mean(&calm[1], |at| at.figure) + 90.0);
    // No interpolation can wait less than the latency and one interval.
    assert_near(
        mean(&lesson.during("only as long as it must"), |at| at.figure),
        80.0 + 100.0,
        10.0,
    );

    let panes = lesson.panes_during("about 100 ms sooner");
    assert_near(mean(&panes[0], |at| at.figure) - mean(&panes[1], |at| at.figure), 100.0, 10.0);
    let stop =
        |pane: usize| lesson.moment(0)[pane].iter().position(|at| at.blue == at.red).unwrap();
    assert!(stop(0) >= stop(1) + 4);

    let delays = lesson.figures_by_choice("only adaptive's delay follows it");
    assert!(spread(&delays[0]) < 5.0 && spread(&delays[1]) > 40.0, "{delays:?}");
    assert_rises(&delays[1]);
}

#[test]
fn surprise() {
    let lesson = Played::new("surprise");
    assert_near(snapshots_per_second(&lesson.panes_during("sends steadily")[0]), 5.0, 0.4);

    let frames = lesson.during("the second sends few");
    let mid_straight: Vec<Seen> =
        frames.into_iter().filter(|at| (at.red.x - 478.0).abs() < 110.0).collect();
    assert!(snapshots_per_second(&mid_straight) < 3.5);

    lesson.during("it sends at once");
    let moment = &lesson.moment(0)[1];
    let turn = steps(moment, |at| at.red).iter().position(|step| step.x > 0.0).unwrap();
    let arrival = moment[turn..].iter().find(|at| at.has_snapshot).unwrap();
    // The snapshot takes the link's 50 ms, and leaves within a few ticks.
    assert!(arrival.seconds - moment[turn].seconds < 0.05 + 0.05);

    let panes = lesson.panes_during("cuts the delay, with no extra packets");
    assert!(mean(&panes[1], |at| at.figure) < 50.0 + 200.0 * 0.6);
    assert!(snapshots_per_second(&lesson.panes[1]) <= snapshots_per_second(&lesson.panes[0]));

    let delays = lesson.figures_by_choice("the lower, the more this saves");
    let savings: Vec<f64> =
        delays[0].iter().zip(&delays[1]).map(|(steady, less)| steady - less).collect();
    assert_falls(&savings);
}

#[test]
fn input_lag() {
    let lesson = Played::new("input-lag");
    // A press is counted from the start of its tick, a frame before it is seen.
    let lag_ms = lesson.panes[0][0].figure;
    for words in ["answers late", "to the server and back", "No smoothing can cure"] {
        assert_near(1000.0 * seconds_to_start(&lesson.during(words), |at| at.blue), lag_ms, 18.0);
    }
    assert!(lesson.moment(0)[0].iter().all(|at| at.is_key_down && at.blue_speed == 0.0));
    assert!(lesson.during("where that time went")[0].blue_speed > 0.0);
    for mode in crate::client::Mode::ALL.into_iter().filter(|mode| !mode.predicts()) {
        assert!(
            lesson.with(&Change::Mode(mode))[0].iter().all(|at| at.figure >= 2.0 * 100.0),
            "{mode}"
        );
    }

    let lags_ms = &lesson.figures_by_choice("pays it twice")[0];
    for pair in lags_ms.windows(2) {
        assert_near(pair[1] - pair[0], 2.0 * 50.0, 1.0);
    }
}

#[test]
fn prediction() {
    let lesson = Played::new("prediction");
    assert!(seconds_to_start(&lesson.panes_during("waits for the server")[0], |at| at.blue) > 0.2);
    assert!(lesson.during("The second, predict").iter().all(|at| at.blue == at.green));

    let panes = lesson.panes_during("only predict moves blue at once");
    assert_eq!(seconds_to_start(&panes[1], |at| at.blue), 0.0);
    assert!(seconds_to_start(&panes[0], |at| at.blue) > 0.3);

    let frames = lesson.during("red confirms the prediction");
    assert!(frames[0].red != frames[0].blue && frames.iter().any(|at| at.red == at.blue));

    let lags_ms = lesson.figures_by_choice("it adds nothing");
    assert_rises(&lags_ms[0]);
    assert_eq!(spread(&lags_ms[1]), 0.0);
}

#[test]
fn rubber_band() {
    let lesson = Played::new("rubber-band");
    // Its round trip is 300 ms, in which the square goes this far.
    let round_trip_units = f64::from(SPEED) * 0.3;
    assert_near(mean(&lesson.during("a round trip ago"), |at| at.figure), round_trip_units, 5.0);

    let frames = lesson.during("gets dragged back");
    assert!(steps(&frames, |at| at.green).iter().all(|step| step.x >= 0.0));
    assert!(steps(&frames, |at| at.blue).iter().any(|step| step.x < -SQUARE_WIDTH));
    let marked = &lesson.moment(1)[0][1];
    assert_near(marked.green.distance(marked.blue).into(), marked.figure, 5.0);

    let frames = lesson.during("a snapshot throws blue forward");
    let jump = steps(&frames, |at| at.blue).iter().position(|step| step.x > SQUARE_WIDTH).unwrap();
    assert!(!frames[jump].is_key_down);
    assert!(lesson.during("only lacks your latest keys").iter().any(|at| at.blue == at.green));

    assert_eq!(lesson.figures_by_choice("Switch reconciliation on")[0][1], 0.0);
}

#[test]
fn reconciliation() {
    let lesson = Played::new("reconciliation");
    // 60 inputs a second for a round trip of 200 ms. `mod.rs` checks the numbers on the timeline.
    for words in ["numbers its inputs", "has an ack", "replays the inputs after the ack"] {
        let frames = lesson.during(words);
        assert!(frames.iter().any(|at| at.has_snapshot));
        assert_near(mean(&frames, |at| at.figure), 60.0 * 0.2, 1.0);
    }
    let frames = lesson.during("just where blue already is");
    assert!(frames.iter().any(|at| at.has_snapshot) && frames.iter().all(|at| at.blue == at.green));
    assert_rises(&lesson.figures_by_choice("the more there is, the more inputs")[0]);
}

#[test]
fn collision() {
    let lesson = Played::new("collision");
    let bot_x = 470.0;
    assert!(lesson.during("doesn't know the grey bot").iter().all(|at| at.blue == at.green));

    let frames = lesson.during("through it, but the server stops red");
    assert!(frames.iter().any(|at| at.blue.x >= bot_x + SQUARE_WIDTH));
    assert_eq!(frames[frames.len() - 1].red.x, bot_x - SQUARE_WIDTH);

    let frames = lesson.during("glides back with no jump");
    let end = &frames[frames.len() - 1];
    assert!(
        longest_step(&frames, |at| at.blue) <= 1.5 * SPEED / 60.0 + 0.01 && end.blue == end.red
    );
    assert_near(end.figure, end.green.distance(end.blue).into(), 0.5);

    let corrections = &lesson.figures_by_choice("Switch collisions off")[0];
    assert!(corrections[0] == 0.0 && corrections[1] > 0.0, "{corrections:?}");
}

#[test]
fn lag_compensation() {
    let lesson = Played::new("lag-compensation");
    assert!(lesson.during("is farther on").iter().all(|at| at.blue.distance(at.red) > 20.0));

    let mut panes = PaneSet::new(lesson.scenario.clone(), 60);
    let mut text_at_end_of = |words| {
        let end = lesson.during(words).pop().unwrap().seconds;
        panes.go_to(Duration::from_secs_f64(end), |panes| panes.step(&[]));
        let last_shot = panes.first().player().client.session().unwrap().shots.last_fired.unwrap();
        (last_shot, text_of(&picture(CLIP_SIZE, &panes, CLIP, &host())))
    };
    let (miss, _) = text_at_end_of("the target has moved on");
    let target = miss.verdict.unwrap().target.unwrap();
    assert!(target.present.units().distance(miss.shot.aim.units()) > SQUARE_WIDTH);
    assert!(text_at_end_of("a perfect aim misses").1.contains("|0 / 1|"));

    lesson.during("will rewind to what you saw");
    let (hit, text) = text_at_end_of("the same shot hits");
    assert!(text.contains("|1 / 2|") && hit.shot.aim == miss.shot.aim, "{text}");
    assert!(
        hit.verdict.unwrap().target.unwrap().judged.units().distance(hit.shot.aim.units()) < 1.0
    );

    let hits = &lesson.figures_by_choice("with compensation off and on")[0];
    assert!(hits[0] == 0.0 && hits[1] > 1.0, "{hits:?}");
}
