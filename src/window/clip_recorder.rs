//! Records what a window shows, as the scenes of a clip.
//!
//! A screen capture would add stutter, since a GIF's 50 frames a second are not the window's. So
//! each frame of the clip is composed for its own moment, between two of the window's frames. It is
//! composed as a clip, which has no controls. Pixels are made later, when nobody is playing.

use std::time::Duration;

use glam::UVec2;

use super::camera::follow_players;
use crate::lab::ClipSpan;
use crate::scene::{Scene, ShownIn, View, WindowState, compose};
use crate::smoothing::Seconds;
use crate::world::Area;

/// The whole field at about the window's scale, with a title row and a legend.
const ONE_SCREEN_SIZE: UVec2 = UVec2::new(960, 640);
/// Each is narrow, so more height would show only empty field.
const TWO_SCREENS_SIZE: UVec2 = UVec2::new(960, 540);
pub const RECORDING_FPS: u32 = 50;
const FRAME_PERIOD: Duration = Duration::from_millis(1000 / RECORDING_FPS as u64);

/// Any stillness beyond this is left out.
const MAX_PAUSE: Duration = Duration::from_millis(600);
/// A shot moves nothing, but needs this long to be read.
const SHOT_READING_TIME: Seconds = Seconds(1.0);
/// A minute.
const MAX_FRAMES: usize = 60 * RECORDING_FPS as usize;
/// Bounds the memory that a crowded picture takes, at a few hundred megabytes.
const MAX_SHAPES: usize = 4_000_000;

/// Its times are the client's.
pub struct ClipRecorder {
    pub scenes: Vec<Scene>,
    /// In pixels. The first frame decides it.
    pub size: UVec2,
    pub span: ClipSpan,
    /// The part of the field that two screens show.
    bounds: Option<Area>,
    shape_count: usize,
    /// The moment that the clip's next frame shows.
    next_time: Duration,
    last_action: Duration,
}

impl ClipRecorder {
    pub fn start(now: Duration) -> Self {
        Self {
            scenes: Vec::new(),
            size: ONE_SCREEN_SIZE,
            span: ClipSpan { start: now, ..ClipSpan::default() },
            bounds: None,
            shape_count: 0,
            next_time: now,
            last_action: now,
        }
    }

    /// Call after every frame of the client. `views_at` gives the picture at any recent moment.
    pub fn on_frame<'a>(&mut self, now: Duration, views_at: impl Fn(Duration) -> Vec<View<'a>>) {
        if views_at(now).iter().any(has_action) {
            self.last_action = now;
        }
        while self.next_time < now {
            // A window that was blocked showed nothing new in that time.
            let was_blocked = self.next_time + MAX_PAUSE < now;
            if was_blocked || self.next_time > self.last_action + MAX_PAUSE {
                self.cut_frame();
            } else {
                self.add_scene(views_at(self.next_time));
            }
            self.next_time += FRAME_PERIOD;
        }
    }

    fn cut_frame(&mut self) {
        let end = self.next_time + FRAME_PERIOD;
        match self.span.cuts.last_mut() {
            Some(cut) if cut.end == self.next_time => cut.end = end,
            _ => self.span.cuts.push(self.next_time..end),
        }
    }

    fn add_scene(&mut self, views: Vec<View>) {
        let window = WindowState { owns_world: views[0].window.owns_world, ..Default::default() };
        let shown_in = ShownIn::Clip { speed: 1.0, is_played: true };
        let views: Vec<View> =
            views.into_iter().map(|view| View { shown_in, window: &window, ..view }).collect();
        if self.scenes.is_empty() && views[0].pairing.is_some() {
            self.size = TWO_SCREENS_SIZE;
        }
        self.bounds = follow_players(self.bounds, &views);

        let scene = compose(self.size.as_vec2(), &views, self.bounds);
        self.shape_count += scene.shapes.len();
        self.scenes.push(scene);
        self.span.length += FRAME_PERIOD;
    }

    /// With the pauses, which the clip has not.
    pub fn elapsed(&self) -> Duration {
        self.next_time - self.span.start
    }

    pub fn is_full(&self) -> bool {
        self.scenes.len() >= MAX_FRAMES || self.shape_count >= MAX_SHAPES
    }
}

/// Whether anything moved in this frame, or a shot is still new.
fn has_action(view: &View) -> bool {
    let Some(screen) = view.screen else { return false };

    let shot_times =
        [screen.last_fired.map(|fired| fired.time), screen.last_hit_taken.map(|hit| hit.time)];
    let has_new_shot =
        shot_times.into_iter().flatten().any(|time| screen.time - time < SHOT_READING_TIME);
    has_new_shot || view.has_movement()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lab::PaneSet;
    use crate::lab::scenario::Scenario;
    use crate::logs::NO_FILES;
    use crate::scene::{Shape, palette};

    /// Records a window that runs at `fps`, from the second second until it is full or the run ends.
    fn record(toml: &str, fps: u32) -> Vec<Scene> {
        let text = format!("version = 1\nplots = false\n{toml}");
        let mut panes = PaneSet::new(Scenario::from_toml(&text, &NO_FILES).unwrap(), fps);
        panes.go_to(Duration::from_secs(1), |panes| panes.step(&[]));

        let mut recorder = ClipRecorder::start(panes.first().now());
        while !panes.first().has_ended() && !recorder.is_full() {
            panes.step(&[]);
            let window = WindowState::default();
            recorder.on_frame(panes.time(), |at| {
                View::for_panes_at(&panes, at, ShownIn::Live, &window)
            });
        }
        recorder.scenes
    }

    fn green_x(scene: &Scene) -> f32 {
        let is_green = |shape: &&Shape| matches!(shape, Shape::Rect(_, palette::GREEN));
        let Some(Shape::Rect(area, _)) = scene.shapes.iter().find(is_green) else { panic!() };
        area.centre().x
    }

    #[test]
    fn pauses_are_shortened_and_an_even_speed_stays_even_at_any_frame_rate() {
        for fps in [60, 75, 144] {
            let scenes = record("keys = 'none:6,right:1,none:9,left:1,none:8'", fps);
            let seconds = scenes.len() as f32 / 50.0;
            assert!((3.8..4.2).contains(&seconds), "two of movement and three pauses: {seconds}");

            let xs: Vec<f32> = scenes.iter().map(green_x).collect();
            let steps: Vec<f32> = xs.windows(2).map(|pair| pair[1] - pair[0]).collect();
            let rightward: Vec<f32> = steps.into_iter().filter(|&step| step > 0.0).collect();
            let whole_steps = &rightward[1..rightward.len() - 1];
            assert!(whole_steps.len() >= 48);
            assert!(whole_steps.iter().all(|step| (step - whole_steps[0]).abs() < 0.02), "{fps}");
        }
    }

    #[test]
    fn it_has_whoever_else_moves_and_no_controls_and_ends_after_a_minute() {
        let scenes = record("bots = 1\nwatch = 'me'\nduration = 100", 60);
        assert_eq!(scenes.len(), 3000);
        let has_text = |word: &str| scenes[0].texts.iter().any(|text| text.text == word);
        assert!(has_text("bot1") && !has_text("Record"));
    }
}
