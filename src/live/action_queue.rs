//! A player's resets, shoves and shots, each waiting for a tick of its own.

use std::collections::VecDeque;

use crate::scene::{Command, key};
use crate::world::{Action, Aim, Arrows, Input, Position};

#[derive(Default)]
pub struct ActionQueue(VecDeque<Action>);

impl ActionQueue {
    pub fn action_for(command: Command) -> Option<Action> {
        match command {
            Command::Key(key::RESET, _) => Some(Action::Reset),
            Command::Key(key::SHOVE, _) => Some(Action::Shove),
            Command::Key(key::FIRE, _) => Some(Action::Shoot(Aim::Nearest)),
            Command::Shoot(place) => Some(Action::Shoot(Aim::Point(Position::nearest(place)))),
            _ => None,
        }
    }

    pub fn handle(&mut self, command: Command) {
        let action = Self::action_for(command);
        if action == Some(Action::Reset) {
            self.0.clear();
        }
        self.0.extend(action);
    }

    pub fn input(&mut self, arrows: Arrows) -> Input {
        Input { arrows, action: self.0.pop_front() }
    }
}
