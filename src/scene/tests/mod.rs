//! Tests of whole pictures, drawn from runs in virtual time.

mod clips;
mod controls;
mod figures;
mod lessons;
pub mod tidy;

use std::time::Duration;

use glam::{Vec2, vec2};

use super::{Scene, ShownIn, View, WindowState, compose};
use crate::lab::PaneSet;
use crate::lab::scenario::Scenario;
use crate::logs::NO_FILES;

const SMALL_SIZE: Vec2 = vec2(640.0, 400.0);
const WINDOW_SIZE: Vec2 = vec2(940.0, 630.0);
const CLIP_SIZE: Vec2 = vec2(960.0, 540.0);
const CLIP: ShownIn = ShownIn::Clip { speed: 1.0, is_played: false };

fn scenario(toml: &str) -> Scenario {
    Scenario::from_toml(&format!("version = 1\n{toml}"), &NO_FILES).unwrap()
}

fn run_until(seconds: f64, toml: &str) -> PaneSet {
    let mut panes = PaneSet::new(scenario(toml), 60);
    panes.go_to(Duration::from_secs_f64(seconds), |panes| panes.step(&[]));
    panes
}

fn picture(size: Vec2, panes: &PaneSet, shown_in: ShownIn, window: &WindowState) -> Scene {
    compose(size, &View::for_panes(panes, shown_in, window), None)
}

/// All its texts, with `|` between them. Words of several colours in one line count as one text.
fn text_of(scene: &Scene) -> String {
    let mut all = String::new();
    let mut pen = Vec2::NAN;
    for text in &scene.texts {
        if text.origin != pen {
            all.push('|');
        }
        all.push_str(&text.text);
        pen = vec2(text.extent().max.x, text.origin.y);
    }
    all + "|"
}

/// The text of a clip's frame.
fn text_at(seconds: f64, toml: &str) -> String {
    text_of(&picture(CLIP_SIZE, &run_until(seconds, toml), CLIP, &WindowState::default()))
}

fn host() -> WindowState {
    WindowState { owns_world: true, offers_tour: true, ..WindowState::default() }
}

/// The text of a live window.
fn window_text_at(seconds: f64, toml: &str) -> String {
    text_of(&picture(WINDOW_SIZE, &run_until(seconds, toml), ShownIn::Live, &host()))
}
