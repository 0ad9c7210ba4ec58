//! Sending on surprise to many entities, of which an update holds only some.

use std::collections::BTreeMap;

use super::game::for_each_buffering_technique;
use super::*;

const LATENCY: Seconds = Seconds(0.03);
const TICKS: u32 = 1200;
const ERRATIC: u8 = 0;
const WALKER: u8 = 1;
const SLEEPER: u8 = 2;
const WAKING: f64 = 12.34;

/// The erratic one surprises all the time. The sleeper stands still, and then walks for a second.
fn position(id: u8, time: Seconds) -> f32 {
    let metres = match id {
        ERRATIC => (time.0 * 9.0).sin() + (time.0 * 23.0).sin() / 3.0,
        WALKER => time.0 * 3.75,
        _ => (time.0 - WAKING).clamp(0.0, 1.0) * 3.75,
    };
    metres as f32
}

fn updates() -> Vec<Update<u8, f32>> {
    let mut sender = Sender::new(20.0);
    let tick = |number| {
        let now = FRAME * f64::from(number);
        for id in [ERRATIC, WALKER, SLEEPER] {
            sender.record(id, Sample::new(now, position(id, now)));
        }
        sender.end_tick(now)
    };
    (0..TICKS).filter_map(tick).collect()
}

#[test]
fn an_update_has_samples_only_of_what_is_guessed_wrong_or_old() {
    let updates = updates();
    let times_sent = |id| {
        let holding = updates.iter().filter(|update| !update.paths[&id].is_empty());
        Vec::from_iter(holding.map(|update| update.time))
    };
    let longest_gap =
        |id| times_sent(id).array_windows().map(|&[a, b]| b - a).fold(Seconds::ZERO, Seconds::max);
    let share = |id| times_sent(id).len() as f64 / updates.len() as f64;

    assert!(updates.len() > 380, "{}", updates.len());
    assert!(share(ERRATIC) > 0.95, "{}", share(ERRATIC));
    assert!(share(WALKER) < 0.7, "{}", share(WALKER));
    assert!(share(SLEEPER) < 0.16, "{}", share(SLEEPER));
    assert!(longest_gap(WALKER) < Seconds(0.101), "{:?}", longest_gap(WALKER));
    assert!(longest_gap(SLEEPER) < Seconds(0.601), "{:?}", longest_gap(SLEEPER));
}

/// The client keeps its own map, and despawns whatever the newest update lacks.
#[test]
fn a_client_that_is_made_of_the_parts_draws_what_is_left_out_in_time() {
    for loses_some in [false, true] {
        for_each_buffering_technique!(|config| {
            let numbered = updates().into_iter().enumerate();
            let mut arriving =
                numbered.filter(|(number, _)| !loses_some || number % 13 != 5).peekable();
            let mut timeline = Timeline::new(config);
            let mut remotes = BTreeMap::new();

            for now in (0..TICKS).map(|frame| FRAME * f64::from(frame)) {
                while let Some((_, update)) =
                    arriving.next_if(|(_, next)| next.time + LATENCY <= now)
                {
                    timeline.observe_update(update.time, update.time + LATENCY, update.pacing);
                    for (&id, path) in &update.paths {
                        let remote = remotes.entry(id).or_insert_with(Remote::new);
                        path.iter().for_each(|&sample| remote.receive(&timeline, sample));
                    }
                    assert!(remotes.keys().all(|id| update.paths.contains_key(id)));
                }
                timeline.advance(now);

                for id in [WALKER, SLEEPER] {
                    let Some(remote) = remotes.get_mut(&id) else { continue };
                    let drawn = remote.draw(&timeline).unwrap();
                    if now > Seconds(3.0) {
                        let error = (drawn.position - position(id, timeline.time().unwrap())).abs();
                        let tolerance = if loses_some { 0.3 } else { 0.07 };
                        assert!(
                            error < tolerance,
                            "{id} is {error} m off at {now:?} in {config:?}"
                        );
                        assert!(now - drawn.time < Seconds(0.3), "{drawn:?} at {now:?}");
                        assert_eq!(remote.presence(&timeline), Presence::Present);
                    }
                }
            }
        });
    }
}

#[test]
fn a_client_that_joins_late_soon_has_every_entity() {
    let mut replicas = Replicas::new();
    let while_joining = Seconds(7.0)..Seconds(7.7);
    for update in updates().iter().filter(|update| while_joining.contains(&update.time)) {
        replicas.receive(update, update.time);
        replicas.frame(update.time);
    }
    assert_eq!(replicas.drawn().len(), 3);
}
