//! What the picture says, and that it is true.

use super::*;
use crate::world::SPEED;

/// The number before the first `unit` that follows `after`.
pub fn number_after(text: &str, after: &str, unit: &str) -> Option<f32> {
    let (_, rest) = text.split_once(after)?;
    let (before_unit, _) = rest.split_once(unit)?;
    before_unit.rsplit('|').next()?.parse().ok()
}

#[test]
fn a_caption_changes_on_time_and_its_figures_are_measured() {
    let toml = "
        mode = 'buffered'
        latency = 40
        caption = 'First {x'
        [[change]]
        at = 2
        caption = 'It is {delay} late'";
    assert!(text_at(1.9, toml).contains("|First {x|"));
    assert!(text_at(2.1, toml).contains("|It is 140\u{a0}ms late|"));
}

#[test]
fn on_surprise_the_bytes_stand_beside_the_delay_and_are_those_that_were_sent() {
    let toml = "mode = 'adaptive'\nmotion = 'car'\nwatch = 'motion1'\nduration = 20";
    assert!(!window_text_at(10.0, toml).contains("B/s"));

    let toml = format!("{toml}\nsend = 'surprise'");
    let text = window_text_at(19.0, &toml);
    let mut simulation = crate::lab::Simulation::new(scenario(&toml), 60);
    simulation.run_to_end();
    let sent = simulation.traffic().unwrap().bytes_per_second;
    let shown = number_after(&text, "|Traffic|", " B/s").expect(&text);
    assert!((f64::from(shown) / sent - 1.0).abs() < 0.2, "{sent} in {text}");
}

#[test]
fn the_formula_s_numbers_add_up() {
    for mode in ["lerp", "buffered"] {
        let settings = "diagram = true\nlink = '4g'\nsync_hz = 5\nkeys = 'none:2,right:2'";
        let text = text_at(2.93, &format!("mode = '{mode}'\n{settings}"));
        let line = text.split('|').find(|text| text.starts_with("P = 0.")).unwrap();
        let numbers: Vec<f32> = line.split(' ').filter_map(|word| word.parse().ok()).collect();
        let [one_minus_t, t] = numbers[..] else { panic!("{line}") };
        assert!((one_minus_t + t - 1.0).abs() < 0.011, "{line}");
        assert!(text.contains(&format!("|P, t = {t:.2}|")), "{text}");

        let panes = run_until(2.93, &format!("mode = '{mode}'\n{settings}"));
        let session = panes.first().player().client.session().unwrap();
        let entity = session.watched_entity();
        let interpolation = &session.entities.interpolation;
        let remote = interpolation.of(mode.parse().unwrap()).get(&session.id).unwrap();
        let points = remote.known_points().unwrap();
        let [p1, p, p2] = [points.p1.unwrap().0.x, entity.blue.shown.position.x, points.p2.0.x];
        assert!((p - one_minus_t * p1 - t * p2).abs() < 0.4, "{line} for {p1}, {p} and {p2}");
    }
}

#[test]
fn the_gap_s_label_is_the_distance_between_the_squares_as_a_time() {
    for settings in ["preset = 3", "preset = 4", "mode = 'buffered'", "latency = 200", "preset = 2"]
    {
        let toml =
            format!("link = 'article'\nstart = [30, 270]\nkeys = 'none:1.5,right:3.5'\n{settings}");
        let panes = run_until(4.0, &toml);
        let window = host();
        let view = View::for_panes(&panes, CLIP, &window)[0];
        let last_half_second = view.history.newest_first().take(30);
        let distances = last_half_second.map(|frame| {
            let follower = if view.shows_blue() { frame.blue } else { frame.red };
            frame.green.position.x - follower.position.x
        });
        let distance = distances.sum::<f32>() / 30.0;

        let text = text_of(&picture(CLIP_SIZE, &panes, CLIP, &window));
        let label_ms = number_after(&text, "|local|", " ms").unwrap();
        assert!((label_ms - 1000.0 * distance / SPEED).abs() < 8.0, "{distance} in {text}");
    }
    let predicted =
        text_at(3.0, "link = 'article'\nmode = 'predict'\nplots = false\nkeys = 'none:2,right:2'");
    assert!(predicted.contains("|local|") && !predicted.contains("behind"), "{predicted}");
}

#[test]
fn the_sync_delay_stands_still_and_has_its_spread_beside_it() {
    assert!(window_text_at(5.0, "latency = 80").contains("|Sync delay|50 ms|±0|"));
    assert!(number_after(&text_at(5.0, "loss = 20"), "Sync delay", " ms").unwrap() > 52.0);
    // The difference of two draws from ±20 ms has a standard deviation of 16 ms.
    let text = window_text_at(5.0, "latency = 80\njitter = 20");
    assert!((13..20).any(|spread| text.contains(&format!(" ms|±{spread}|between"))), "{text}");

    let toml = "link = 'article'\n[[change]]\nat = 5\nsync_hz = 5";
    for (seconds, expected_ms) in [(2.0, 50.0), (3.1, 50.0), (4.7, 50.0), (5.8, 200.0)] {
        let shown_ms = number_after(&text_at(seconds, toml), "Sync delay", " ms").unwrap();
        assert!((shown_ms - expected_ms).abs() <= expected_ms / 20.0, "{shown_ms} at {seconds}");
    }
}

#[test]
fn figures_of_the_last_movement_go_when_the_rate_changes() {
    let toml = "link = 'article'\nkeys = 'none:1,right:1,none:3,left:1'
        change = [{ at = 4, sync_hz = 5 }]";
    for (seconds, has_figures) in [(3.9, true), (4.5, false), (6.0, true)] {
        let text = text_at(seconds, toml);
        assert_eq!(number_after(&text, "Input lag", " ms").is_some(), has_figures, "{text}");
        assert_eq!(number_after(&text, "Wobble", " %").is_some(), has_figures, "{text}");
    }
}

#[test]
fn the_link_is_called_simulated_and_its_ping_and_loss_are_in_view() {
    let text = window_text_at(3.0, "latency = 40");
    assert!(text.contains("|ping 80 ms, loss 0 %|simulated link: custom|"), "{text}");
    assert!(window_text_at(3.0, "link = 'article'").contains("|simulated link: article|"));
    assert!(window_text_at(3.0, "").contains("|no simulated link|"));

    let by_pane = window_text_at(3.0, "pane = ['latency=10', 'latency=40']");
    assert!(by_pane.contains("|20|ping|") && by_pane.contains("|80|ping|"), "{by_pane}");
}

#[test]
fn one_s_own_square_is_drawn_where_the_server_has_it_while_another_is_watched() {
    let toml = "bots = 1\nwatch = 'bot1'\nplots = false\nkeys = 'none:1,shove'";
    let [before, after] = [0.9, 2.0].map(|seconds| {
        let scene = picture(WINDOW_SIZE, &run_until(seconds, toml), ShownIn::Live, &host());
        scene.texts.iter().find(|text| text.text == "you").unwrap().origin.x
    });
    assert!((90.0..100.0).contains(&(after - before)), "{before} to {after}");
}

#[test]
fn the_window_says_why_green_has_parted_until_a_reset() {
    let shoved = "link = 'article'\nkeys = 'none:1,left:0.5,shove,left:0.5,none:1,reset,none:1'";
    assert!(!window_text_at(1.4, shoved).contains("|Reset|"));
    assert!(window_text_at(2.5, shoved).contains("|Reset|The server shoved you."));
    assert!(!window_text_at(3.4, shoved).contains("|Reset|"));

    let collided = "bots = 1\ncollide = true\nstart = [600, 140]\nkeys = 'none:0.5,left:1'";
    assert!(window_text_at(2.0, collided).contains("at a collision"));

    let outage = "collide = true\nstart = [30, 270]\nkeys = 'none:1,right:3'
        change = [{ at = 1, loss = 100 }, { at = 4.5, loss = 0 }]";
    assert!(window_text_at(7.0, outage).contains("dropped keys"));
}

#[test]
fn a_reset_or_another_view_clears_the_hits() {
    let shots = "bots = 1\nkeys = 'none:1,shoot,none:2,reset,none:1'\n";
    assert!(text_at(2.0, shots).contains("|1 / 1|"));
    assert!(!text_at(3.5, shots).contains("Hits"));
    assert!(!text_at(2.0, &format!("{shots}[[change]]\nat = 1.5\npreset = 1")).contains("Hits"));
}

#[test]
fn every_main_figure_keeps_its_summary_at_any_size() {
    let panes = run_until(2.0, "link = 'article'\nplots = false\nkeys = 'none:1,right:1'");
    for height in (630..=2160).step_by(15) {
        let size = vec2(height as f32 * 16.0 / 9.0, height as f32).round();
        let text = text_of(&picture(size, &panes, ShownIn::Live, &host()));
        for summary in ["between snapshots", "until blue starts", "in blue's speed"] {
            assert!(text.contains(summary), "{summary} at {size}");
        }
    }
}
