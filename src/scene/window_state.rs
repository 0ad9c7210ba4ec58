//! What the picture needs to know of the window around it.

use std::time::Duration;

use glam::Vec2;

use super::command::MoreTab;

#[derive(Clone, Debug, Default)]
pub struct WindowState {
    /// The system's count of pixels to a point.
    /// `None` where there is no display.
    pub display_scale: Option<f32>,
    /// As the window draws them. A world in memory has frames of its own.
    pub frames_per_second: Option<f64>,
    /// `None` until the system has said.
    pub has_keyboard: Option<bool>,
    pub pointer: Pointer,
    /// `None` while More is closed.
    pub more: Option<MoreTab>,
    /// A message, such as where a clip was saved.
    pub notice: Option<String>,
    /// What to suggest next, if anything.
    pub tip: Option<Tip>,
    /// How long it has been recording, if it is.
    pub recording: Option<Duration>,
    /// Whether a clip could not be written, and is kept for another try.
    pub has_unsaved_clip: bool,
    /// Datagrams that were dropped before they could reach the client.
    pub rejected_datagrams: u64,
    /// Whether the server runs here, so that its rules can be changed.
    pub owns_world: bool,
    /// Whether this window may have opened on top of another of the same server.
    pub may_cover_another: bool,
    /// Whether the tour can be opened from here.
    pub offers_tour: bool,
    /// `None` outside the tour.
    pub lesson: Option<LessonNumber>,
    /// Whether the user has changed the lesson's run, so that its story may no longer be true.
    pub is_lesson_altered: bool,
    /// Whether the picture is in a web page, which cannot save or quit, and may be on a phone.
    pub is_page: bool,
    /// Whether that page is on a phone held upright.
    pub is_upright: bool,
}

impl WindowState {
    /// For a window that can open the tour.
    pub fn leave_tour(&mut self) {
        self.offers_tour = true;
        self.lesson = None;
        self.is_lesson_altered = false;
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Pointer {
    pub position_px: Option<Vec2>,
    /// Where the mouse's button went down, for as long as it is held.
    pub pressed_at_px: Option<Vec2>,
}

/// What a newcomer is led through, in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, enum_map::Enum)]
pub enum Tip {
    Move,
    SlowSync,
    SecondWindow,
    TwoScreens,
    Record,
    Predict,
    Tour,
}

/// As in "lesson 3 of 21".
#[derive(Clone, Copy, Debug)]
pub struct LessonNumber {
    pub number: usize,
    pub count: usize,
}
