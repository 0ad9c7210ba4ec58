//! The lessons on two screens: their captions, and each figure against the delays that explain it.
//! Player 2's screen comes first in every list, and player 1's last.

use super::facts::{assert_falls, assert_near, assert_rises, longest_step};
use super::*;
use crate::net::protocol::Outcome;
use crate::world::{SPEED, SQUARE_WIDTH};

const TICK_MS: f64 = 1000.0 / 60.0;
const SYNC_INTERVAL_MS: f64 = 50.0;

/// Each choice of a lesson's control as a number, with the two screens' frames under it.
fn by_choice(lesson: &Played) -> Vec<(f64, Vec<Vec<Seen>>)> {
    let choices = &lesson.scenario.lesson.control.as_ref().unwrap().choices;
    choices
        .iter()
        .map(|choice| (choice.to_string().parse().unwrap(), lesson.with(choice)))
        .collect()
}

/// The first frame in which the other player is in sight, or hidden.
fn first_with_sight(frames: &[Seen], has_sight: bool) -> &Seen {
    frames.iter().find(|at| at.has_sight == has_sight).unwrap()
}

fn last_figure(frames: &[Seen]) -> f64 {
    frames[frames.len() - 1].figure
}

fn units_in(ms: f64) -> f64 {
    f64::from(SPEED) * ms / 1000.0
}

#[test]
fn cover() {
    let lesson = Played::new("cover");
    assert!(lesson.panes_during("will run for cover").concat().iter().all(|at| at.has_sight));
    let [shooter, victim] = &lesson.panes_during("still shows player 1 in the open")[..] else {
        panic!()
    };
    assert!(shooter[..12].iter().all(|at| at.has_sight));
    assert!(lesson.moment(1)[1][1..].iter().all(|at| !at.has_sight));
    assert!(victim[1..].is_sorted_by(|a, b| a.figure < b.figure));
    let hit = lesson.during("lands after player 1 hid");
    assert!(hit.iter().all(|at| !at.has_sight && at.figure == hit[0].figure));
    assert_rises(&lesson.figures_by_choice("the hit comes longer after")[1]);

    let shot_seconds = 5.25;
    for (latency, screens) in by_choice(&lesson) {
        // The shooter could have waited this much longer, and still have seen its target.
        let last_chance = first_with_sight(&screens[0], false);
        let spare_ms = (last_chance.seconds - shot_seconds) * 1000.0;
        assert!(spare_ms > 0.0, "at {latency} ms the shot is not fair");

        let [keys_up, shot_up, hit_down] = [latency; 3];
        let sum = keys_up + last_chance.delay_ms + shot_up + hit_down - spare_ms;
        // The hit also waits for a snapshot.
        let wait_ms = last_figure(&screens[1]) - sum;
        assert!((0.0..=SYNC_INTERVAL_MS + TICK_MS).contains(&wait_ms), "{latency}: {wait_ms}");

        let mut scenario = lesson.scenario.clone();
        scenario.adjust(Change::Latency(latency));
        let mut simulation = crate::lab::Simulation::new(scenario, 60);
        simulation.run_to_end();
        assert_eq!(simulation.players[1].meters.shots.count(Outcome::Hit), 1);
    }
}

#[test]
fn peek() {
    let lesson = Played::new("peek");
    assert!(lesson.panes_during("lies in wait").concat().iter().all(|at| !at.has_sight));
    let [holder, peeker] = &lesson.panes_during("sees player 2 first")[..] else { panic!() };
    assert!(peeker.iter().all(|at| at.has_sight) && holder.iter().all(|at| !at.has_sight));
    assert!(lesson.panes_during("sees that move later").concat().iter().all(|at| at.has_sight));
    assert_rises(&lesson.figures_by_choice("a longer head start")[1]);

    for (latency, screens) in by_choice(&lesson) {
        let [seen, sees] = [&screens[0], &screens[1]].map(|frames| first_with_sight(frames, true));
        let head_start_ms = last_figure(&screens[1]);
        assert_near(head_start_ms, (seen.seconds - sees.seconds) * 1000.0, 1.0);
        // The keys go up, and the holder's screen is behind the server by the way down and its smoothing.
        assert_near(head_start_ms, latency + last_delay_ms(&screens[0]), TICK_MS + 1.0);
        assert_near(head_start_ms, 2.0 * latency + SYNC_INTERVAL_MS, TICK_MS + 1.0);
        assert_eq!(last_figure(&screens[0]), 0.0);
    }
}

#[test]
fn each_screen_says_whether_the_other_player_is_hidden() {
    let mut panes = PaneSet::new(lesson("peek"), 60);
    for (ms, on_first, on_second) in [
        (5000, "player2 (hidden)", "player1 (hidden)"),
        (6000, "player2 (in sight)", "player1 (hidden)"),
        (7000, "player2 (in sight)", "player1 (in sight)"),
    ] {
        panes.go_to(Duration::from_millis(ms), |panes| panes.step(&[]));
        let text = text_of(&picture(CLIP_SIZE, &panes, CLIP, &host()));
        assert!(text.contains(on_first) && text.contains(on_second), "{text}");
    }
}

/// The delay of the last movement that it was measured for.
fn last_delay_ms(frames: &[Seen]) -> f64 {
    frames.iter().rfind(|at| at.delay_ms.is_finite()).unwrap().delay_ms
}

#[test]
fn rollback() {
    let lesson = Played::new("rollback");
    assert!(lesson.panes_during("will bump").concat().iter().all(|at| at.blue == at.green));
    let [rollback_stop, predict_stop] = [480.0 + SQUARE_WIDTH / 2.0, 480.0 - SQUARE_WIDTH / 2.0];

    // Player 2's screen has player 1 at rest until the news comes, and then in its own present.
    let resting = &lesson.panes_during("from its last known keys")[0];
    assert!(resting.iter().all(|at| at.other == vec2(360.0, 270.0)));
    let replayed = &lesson.panes_during("go back and replay, so grey jumps")[0];
    assert!(longest_step(&[&resting[..], replayed].concat(), |at| at.other) > SQUARE_WIDTH);

    let frames = &lesson.panes_during("blue stops at the bump")[0];
    assert!(frames[frames.len() - 1].green.x < predict_stop);
    assert_eq!(frames[frames.len() - 1].blue.x, rollback_stop);
    assert!(lesson.panes[0].iter().all(|at| at.blue.x >= rollback_stop));

    let frames = lesson.during("runs on and is pulled back");
    assert!(frames.iter().any(|at| at.blue.x > predict_stop + SQUARE_WIDTH));
    assert_eq!(frames[frames.len() - 1].blue.x, predict_stop);

    let figures = lesson.figures_by_choice("needs no correction");
    assert!(figures[0] == [0.0, 0.0] && figures[1][0] > 0.0 && figures[1][1] == 0.0, "{figures:?}");
    for latency in [25.0, 100.0, 150.0] {
        let screens = lesson.with(&Change::Latency(latency));
        assert_eq!(last_figure(&screens[0]), 0.0);
        // It runs on for a round trip, and until the next snapshot.
        let wait = last_figure(&screens[1]) - units_in(2.0 * latency);
        assert!((0.0..=units_in(SYNC_INTERVAL_MS + TICK_MS)).contains(&wait), "{latency}: {wait}");
    }
}

#[test]
fn input_delay() {
    let lesson = Played::new("input-delay");
    for words in ["keep holding its key", "on player 1's screen blue jumps", "Next, an input delay"]
    {
        let [mover, watcher] = &lesson.panes_during(words)[..] else { panic!() };
        assert!(mover.iter().all(|at| at.blue == at.green));
        assert!(longest_step(watcher, |at| at.blue) > 100.0);
    }
    let [mover, watcher] = &lesson.moment(0)[..] else { panic!() };
    assert!(mover[1..].is_sorted_by(|a, b| a.blue.x < b.blue.x));
    assert!(watcher.is_sorted_by(|a, b| a.blue.x > b.blue.x));

    let [mover, watcher] = &lesson.panes_during("The jumps shrink")[..] else { panic!() };
    assert!((4.1..50.0).contains(&longest_step(watcher, |at| at.blue)));
    let lag_frames = 9;
    assert!(mover.iter().zip(&mover[lag_frames..]).all(|(then, now)| now.blue == then.green));

    assert_falls(&lesson.figures_by_choice("leaves no jump")[1]);
    for (delay, screens) in by_choice(&lesson) {
        // The guess goes one way and the truth the other, for a round trip and until the next
        // snapshot, less the delay. These turns come just after a snapshot.
        let guessed_ms = (2.0 * 100.0 + SYNC_INTERVAL_MS - TICK_MS - delay).max(0.0);
        assert_near(last_figure(&screens[1]), 2.0 * units_in(guessed_ms), 0.5);
    }
}
