//! Free play for two on one keyboard: player 1 has the arrows, and player 2 has W, A, S and D.

use std::time::Duration;

use glam::Vec2;

use super::action_queue::{ActionQueue, action_for};
use super::app::App;
use super::guide::Guide;
use super::input::FrameInput;
use super::setting_changes::SettingChanges;
use crate::client::RenderState;
use crate::lab::scenario::Scenario;
use crate::lab::{Bounds, TwoPlayers};
use crate::scene::key::KeySet;
use crate::scene::{Command, Scene, Tip, View, WindowState, compose};
use crate::world::{Action, EntityId, TICK_HZ};

/// In units. Each view is a third of the picture, so it shows this much of the field and pans.
/// It shows more while the players are too far apart.
const MIN_VIEW_SIZE: Vec2 = Vec2::new(380.0, 160.0);

pub struct TwoPlayerWindow {
    pub game: TwoPlayers,
    /// The moment on show. It may lie between the last two frames.
    time: Duration,
    /// The part of the field on show.
    bounds: Bounds,
    /// Where the server has every square at that moment.
    server_squares: Vec<(EntityId, RenderState)>,
    /// One queue for each player.
    actions: [ActionQueue; 2],
    setting_changes: SettingChanges,
    guide: Guide,
}

impl App for TwoPlayerWindow {
    fn frame(&mut self, input: &mut FrameInput) -> anyhow::Result<Scene> {
        for command in std::mem::take(&mut input.commands) {
            self.handle_command(command);
        }

        self.time += input.playback_step();
        while self.game.now() < self.time {
            let first = self.actions[0].next_input(input.arrows.take_from(KeySet::Arrows));
            let second = self.actions[1].next_input(input.arrows.take_from(KeySet::Wasd));
            self.game.step([first, second]);
        }
        self.follow_squares();
        self.server_squares =
            self.game.server_squares.toward_previous(self.fraction_toward_earlier());

        input.state.owns_world = true;
        self.guide = self.guide.updated(&self.views(&input.state)[self.game.mover]);
        input.state.tip = self.guide.tip();
        Ok(compose(input.size, &self.views(&input.state), Some(self.bounds)))
    }
}

impl TwoPlayerWindow {
    pub fn new(scenario: Scenario) -> Self {
        let game = TwoPlayers::new(scenario);
        Self {
            time: game.now(),
            bounds: game.occupied(0.0),
            server_squares: Vec::new(),
            game,
            actions: Default::default(),
            setting_changes: SettingChanges::default(),
            guide: Guide::without(&[Tip::SecondWindow, Tip::Record]),
        }
    }

    pub fn views<'a>(&'a self, window: &'a WindowState) -> [View<'a>; 2] {
        View::for_two_players(
            &self.game,
            self.fraction_toward_earlier(),
            &self.server_squares,
            window,
        )
    }

    /// A reset is for both players, and any other action for the one who last moved.
    fn handle_command(&mut self, command: Command) {
        let mover = self.game.mover;
        let session = self.game.session(mover);
        match action_for(&command, session) {
            Some(Action::Reset) => {
                for queue in &mut self.actions {
                    queue.push(Action::Reset);
                }
            }
            Some(action) => self.actions[mover].push(action),
            None => {
                let settings = &self.game.scenario.settings;
                if let Some(change) = self.setting_changes.change_for(command, settings, session) {
                    self.game.apply(&change);
                }
            }
        }
    }

    fn follow_squares(&mut self) {
        let occupied = self.game.occupied(self.fraction_toward_earlier());
        let size = occupied.framed().size().max(MIN_VIEW_SIZE);
        self.bounds = self.bounds.resized(size).panned_to(occupied);
    }

    /// Where the moment on show lies: 0 at the last frame, and 1 at the frame before.
    fn fraction_toward_earlier(&self) -> f32 {
        (self.game.now() - self.time).as_secs_f32() * TICK_HZ as f32
    }
}
