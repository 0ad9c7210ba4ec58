//! A player's resets, shoves and shots. A tick's input holds one at most, so they wait in a queue.

use std::collections::VecDeque;

use crate::client::Session;
use crate::scene::Command;
use crate::world::{Action, Aim, Arrows, Input, Position};

/// The action that a key or a click stands for, if any.
pub fn action_for(command: &Command, session: Option<&Session>) -> Option<Action> {
    match *command {
        Command::Reset => Some(Action::Reset),
        Command::Shove => Some(Action::Shove),
        Command::Shoot => Some(Action::Shoot(Aim::Entity(session?.best_target()?))),
        Command::ShootAt(target) => Some(Action::Shoot(Aim::Point(Position::nearest(target)))),
        _ => None,
    }
}

#[derive(Clone, Default)]
pub struct ActionQueue {
    actions: VecDeque<Action>,
}

impl ActionQueue {
    /// A reset cancels the actions that are still waiting.
    pub fn push(&mut self, action: Action) {
        if action == Action::Reset {
            self.clear();
        }
        self.actions.push_back(action);
    }

    pub fn clear(&mut self) {
        self.actions.clear();
    }

    /// The input for one tick: these arrows, and the oldest action.
    pub fn next_input(&mut self, arrows: Arrows) -> Input {
        Input { arrows, action: self.actions.pop_front() }
    }
}
