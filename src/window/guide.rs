//! Leads a newcomer from the first key to a second window and a GIF, one tip at a time.

use enum_map::EnumMap;

use crate::lab::settings::Settings;
use crate::scene::{Tip, View};
use crate::smoothing::Seconds;
use crate::world::Arrows;

/// This much movement shows what the three squares do.
const TIME_TO_SEE: Seconds = Seconds(1.0);
/// A tip that is not followed gives way after this much movement. At rest it stays, to be read.
const TIME_PER_TIP: Seconds = Seconds(6.0);

#[derive(Clone, Copy, Default)]
pub struct Guide {
    is_done: EnumMap<Tip, bool>,
    /// How long the player had moved for when the tip on show appeared.
    moved_before: Seconds,
}

impl Guide {
    pub fn with_only(tips: &[Tip]) -> Self {
        Self { is_done: EnumMap::from_fn(|tip| !tips.contains(&tip)), ..Self::default() }
    }

    /// The first tip that has been neither followed nor on show for long enough.
    pub fn tip(self) -> Option<Tip> {
        self.is_done.into_iter().find(|&(_, is_done)| !is_done).map(|(tip, _)| tip)
    }

    /// The guide after this frame. A tip that is followed before its turn is never shown.
    pub fn updated(mut self, view: &View) -> Self {
        let Some(shown) = self.tip() else { return self };
        let time_moved = view.meters.time_moved();
        self.is_done[shown] = time_moved - self.moved_before >= TIME_PER_TIP;
        for (tip, is_done) in &mut self.is_done {
            *is_done |= is_followed(tip, view);
        }
        if self.is_done[shown] {
            self.moved_before = time_moved;
        }
        self
    }
}

fn is_followed(tip: Tip, view: &View) -> bool {
    let session = view.client.session();
    match tip {
        Tip::Move => view.meters.time_moved() >= TIME_TO_SEE,
        Tip::SlowSync => {
            let has_changed_rate = view.settings.sync_hz != Settings::default().sync_hz;
            has_changed_rate && session.is_some_and(|session| session.own.arrows != Arrows::NONE)
        }
        Tip::SecondWindow => {
            session.is_some_and(|session| session.other_players().next().is_some())
        }
        Tip::TwoScreens => view.pairing.is_some(),
        Tip::Record => view.window.recording.is_some(),
        Tip::Predict => view.settings.mode.predicts(),
        Tip::Tour => view.window.more.is_some(),
    }
}
