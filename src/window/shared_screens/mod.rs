//! Two screens in a live window: its own, another window's, and the server between them.
//!
//! Each window sends what it drew, stamped with the server's clock, and the server passes that on.
//! It takes a frame or two to come. So all three views are held back by that long, and show one
//! instant. Nothing here reaches the client, or anything that is measured.

#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::time::Duration;

use super::other_window::{OtherWindow, SharedFrame};
use super::recording::Recording;
use crate::client::Session;
use crate::lab::settings::Screens;
use crate::lab::{Player, ServerSquares};
use crate::measure::Series;
use crate::net::protocol::{ClientMessage, MAX_GROUP, ServerMessage, decode_screen, encode_screen};
use crate::scene::key::KeySet;
use crate::scene::{Pairing, ShownIn, View, WindowState};
use crate::smoothing::Seconds;
use crate::world::EntityId;

/// A window shares its screen until nobody has shown a wish for it for this long.
const SHARING_TIME: Seconds = Seconds(1.0);
/// A frame that is older than this is of a window that has stood still. One that is as far ahead
/// of now is false.
const MAX_AGE: Seconds = Seconds(0.2);
/// Two frames at 60 a second, which is enough on one machine.
const MIN_DELAY: Seconds = Seconds(0.035);
const AGE_WINDOW_MS: u32 = 2000;
/// The delay changes the squares' speed by at most this fraction, which cannot be seen.
const MAX_DELAY_RATE: f64 = 0.02;

pub struct SharedScreens {
    /// Those whose screens this window wants.
    others: BTreeMap<EntityId, OtherWindow>,
    /// The one that stands beside its own.
    partner: Option<EntityId>,
    server_squares: ServerSquares,
    /// How far the views are held back.
    delay: Seconds,
    /// In seconds: how old the partner's newest frame was, at each of this window's.
    ages: Series<AGE_WINDOW_MS>,
    last_frame: Seconds,
    last_heard: Option<Seconds>,
}

impl SharedScreens {
    pub fn new() -> Self {
        Self {
            others: BTreeMap::new(),
            partner: None,
            server_squares: ServerSquares::default(),
            delay: MIN_DELAY,
            ages: Series::default(),
            last_frame: Seconds::ZERO,
            last_heard: None,
        }
    }

    /// Call after every frame of the player. Returns the message to send, around the simulated link.
    pub fn on_frame(&mut self, own: &Player, recording: &mut Recording) -> Option<Vec<u8>> {
        let now = Seconds::from(own.client.now());
        let Some(session) = own.client.session() else {
            *self = Self::new();
            return None;
        };
        self.choose_players(own, session, recording);
        self.receive(own, session.server_clock_lead()?, recording);
        for other in self.others.values_mut() {
            other.follow_settings(own.settings());
        }
        self.adjust_delay(now);

        let is_wanted = self.last_heard.is_some_and(|heard| now - heard < SHARING_TIME);
        if self.others.is_empty() && !is_wanted {
            return None;
        }
        let screen = encode_screen(&SharedFrame::of(own, &recording.keys)?)?;
        let wanted = self.others.keys().copied().collect();
        own.client.message(|token| ClientMessage::Screen { token, wanted, screen })
    }

    /// A few players all hear of each other, so that any of them can save the run. In a crowd, a
    /// window wants only its partner's screen, and only to show or record it.
    fn choose_players(&mut self, own: &Player, session: &Session, recording: &mut Recording) {
        let mut players: Vec<EntityId> = session.other_players().collect();
        let is_recording = recording.clip.is_some();
        // A clip keeps its picture to the end, even if the other window closes.
        if is_recording
            && let Some(partner) = self.partner
            && !players.contains(&partner)
        {
            players.push(partner);
        }
        let candidates = [Some(session.watched_id()), self.partner, players.first().copied()];
        self.partner = candidates.into_iter().flatten().find(|id| players.contains(id));

        if players.len() >= MAX_GROUP {
            let is_needed = is_recording || own.settings().screen == Screens::All;
            players.retain(|&id| is_needed && Some(id) == self.partner);
        }
        self.others.retain(|id, _| players.contains(id));
        for &id in &players {
            self.others.entry(id).or_insert_with(OtherWindow::new);
        }
        recording.keys.others.retain(|id, _| is_recording || players.contains(id));
        recording.keys.partner = self.partner.or(recording.keys.partner);
    }

    /// `server_lead` is the server's clock minus this window's.
    fn receive(&mut self, own: &Player, server_lead: Seconds, recording: &mut Recording) {
        let now = Seconds::from(own.client.now());
        let on_own_clock = |server_time: Duration| {
            let time = Seconds::from(server_time) - server_lead;
            (time < now + MAX_AGE).then_some(time)
        };
        for message in &own.client.for_window {
            self.last_heard = Some(now);
            match message {
                ServerMessage::World { tick, entities, .. } => {
                    if let Some(time) = on_own_clock(tick.time()) {
                        self.server_squares.record(time, entities.iter().copied());
                    }
                }
                ServerMessage::Screen { from, screen, .. } => {
                    if let Some(other) = self.others.get_mut(from)
                        && let Ok(frame) = decode_screen::<SharedFrame>(screen)
                        && let Some(time) = on_own_clock(frame.server_time.into())
                    {
                        other.receive(*from, frame, time, &mut recording.keys);
                    }
                }
                _ => {}
            }
        }
    }

    /// The delay drifts toward the age that the partner's newest frame seldom exceeds.
    fn adjust_delay(&mut self, now: Seconds) {
        let max_step = (now - self.last_frame) * MAX_DELAY_RATE;
        self.last_frame = now;
        let newest =
            self.partner_window().and_then(|(_, other)| other.player.screens.newest_time());
        let Some(age) = newest.map(|newest| now - newest).filter(|&age| age < MAX_AGE) else {
            return;
        };
        self.ages.push(now, age.0);
        let ages = self.ages.recent();
        let usual_max = ages.mean().unwrap_or(0.0) + 3.0 * ages.standard_deviation().unwrap_or(0.0);
        let target = Seconds(usual_max).max(MIN_DELAY).min(MAX_AGE);
        self.delay = target.min(self.delay + max_step).max(self.delay - max_step);
    }

    pub fn has_partner(&self) -> bool {
        self.partner.is_some()
    }

    fn partner_window(&self) -> Option<(EntityId, &OtherWindow)> {
        let id = self.partner?;
        Some((id, self.others.get(&id)?))
    }

    /// How far the picture is behind the player's own frames.
    pub fn delay(&self, own: &Player) -> Duration {
        let shows_both = self.partner_on_show(own).is_some();
        if shows_both { Duration::from_secs_f64(self.delay.0) } else { Duration::ZERO }
    }

    fn partner_on_show(&self, own: &Player) -> Option<(EntityId, &OtherWindow)> {
        let settings = own.settings();
        let shows_both =
            settings.screen == Screens::All && own.scenario.has_room_for_screens(settings);
        if shows_both { self.partner_window() } else { None }
    }

    /// The player's view at a recent moment or, if it shows two screens, both in order of id.
    pub fn views_at<'a>(
        &'a self,
        own: &'a Player,
        moment: Duration,
        window: &'a WindowState,
    ) -> Vec<View<'a>> {
        let moment = Seconds::from(moment);
        let own_view = View::at(own, moment, ShownIn::Live, window);
        let Some((id, other)) = self.partner_on_show(own) else { return vec![own_view] };

        let pairing =
            Pairing { key_set: None, server_squares: &self.server_squares, server_time: moment };
        let own_view = View {
            pairing: Some(Pairing { key_set: Some(KeySet::Arrows), ..pairing }),
            ..own_view
        };
        let other_view = View {
            pairing: Some(pairing),
            player_number: Some(id.number()),
            shared_figures: Some(&other.figures),
            scenario: &own.scenario,
            ..View::at(&other.player, moment, ShownIn::Live, window)
        };
        let mut views = vec![own_view, other_view];
        views.sort_by_key(|view| view.player_number);
        views
    }
}
