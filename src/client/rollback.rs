//! `rollback`: prediction of everyone nearby, and not only of one's own square.
//!
//! **Idea.** `predict` draws you in the future and everyone else in the past, so it cannot tell whom
//! you will bump into. Here the `Prediction`'s state is the whole `World`. A step moves your square by
//! your input and every other by its *last known* input, and then runs the server's collisions. Each
//! snapshot rolls the world back, and the pending inputs are replayed on it.
//!
//! **Formula.** predicted world = the server's world + a step for each pending input
//!
//! **Price.** Nobody can foresee a change of keys. So another player runs on for a round trip after
//! each turn, and then jumps. An input delay leaves fewer steps to predict: see `own_square.rs`.

use std::collections::BTreeMap;

use super::RenderState;
use super::predicted::Predicted;
use crate::net::protocol::Neighbour;
use crate::smoothing::{Correction, Rule, Seconds};
use crate::world::{
    Arrows, Body, EntityId, Input, MovementRule, Obstacles, Pose, TICK, Tick, TimedBody,
};

/// In units. A smaller error is rounding.
const MIN_CORRECTION: f32 = 0.5;

/// One's own square and its neighbours, at one tick.
#[derive(Clone)]
pub struct World {
    pub tick: Tick,
    /// That tick's, counted from the join.
    pub time: Seconds,
    pub own_id: EntityId,
    pub bodies: BTreeMap<EntityId, Body>,
}

pub struct WorldRule {
    pub movement: MovementRule,
    /// The keys that each neighbour is known to hold from a tick on.
    pub known_inputs: BTreeMap<(EntityId, Tick), Arrows>,
}

impl Rule for WorldRule {
    type State = World;
    type Input = Input;
    /// Only one's own corrections are faded.
    type Pose = Pose;

    /// The same steps as `Server::move_players`, in the same order.
    fn step(&self, world: &mut World, own_input: &Input) {
        world.tick = world.tick.next();
        world.time += TICK;

        // A bot has no keys, so it is taken to go straight on.
        for (_, bot) in world.bodies.iter_mut().filter(|(id, _)| !id.is_player()) {
            let (next_position, _heading) = bot.pose_after(TICK);
            *bot = Body::after_moving(bot.position.units(), next_position);
        }

        let mut obstacles = Obstacles::new(self.movement.rules, world.bodies.values().copied());
        for (&id, body) in world.bodies.iter_mut().filter(|(id, _)| id.is_player()) {
            let input =
                if id == world.own_id { *own_input } else { self.last_known_input(id, world.tick) };
            let from = body.position;
            self.movement.step(body, &input);
            if let Some(obstacles) = &mut obstacles {
                obstacles.resolve(from, body);
            }
        }
    }

    fn pose(world: &World) -> Pose {
        world.own().body.pose()
    }

    fn teleports(world: &World) -> u8 {
        world.own().body.teleports
    }
}

impl WorldRule {
    /// Takes the keys that came with the snapshot of this tick.
    pub fn learn_inputs(&mut self, tick: Tick, neighbours: &[Neighbour]) {
        for Neighbour { id, arrows, changes, .. } in neighbours {
            self.known_inputs.insert((*id, tick), *arrows);
            for &(ticks_ago, arrows) in changes {
                let changed = Tick(tick.0.saturating_sub(ticks_ago.into()));
                self.known_inputs.insert((*id, changed), arrows);
            }
        }
    }

    fn last_known_input(&self, id: EntityId, tick: Tick) -> Input {
        let mut known = self.known_inputs.range((id, Tick(0))..=(id, tick));
        known.next_back().map_or(Input::default(), |(_, &arrows)| arrows.into())
    }
}

impl World {
    pub fn own(&self) -> TimedBody {
        TimedBody { time: self.time, body: self.bodies[&self.own_id] }
    }

    fn other_players(&self) -> impl Iterator<Item = (EntityId, Body)> {
        let others = self.bodies.iter().filter(|&(&id, _)| id.is_player() && id != self.own_id);
        others.map(|(&id, &body)| (id, body))
    }
}

impl Predicted<WorldRule> {
    /// Goes back to the server's world, and replays. Returns each player that had been predicted wrongly.
    pub fn roll_back(
        &mut self,
        server: World,
        inputs_applied: u64,
        replays: bool,
    ) -> Vec<(EntityId, Correction<Pose>)> {
        self.prediction.rule.known_inputs.retain(|&(_, tick), _| tick >= server.tick);
        let old = self.prediction.state().clone();
        let own_correction = self.reconcile(server.time, server, inputs_applied, replays);
        let new = self.prediction.state();

        let mut corrections = Vec::from_iter(own_correction.map(|own| (new.own_id, own)));
        for (id, body) in new.other_players() {
            let Some(old_body) = old.bodies.get(&id) else { continue };
            // Jitter moves the present by a tick or two, which is no error in the prediction.
            let predicted = old_body.pose_after(new.time - old.time);
            let corrected = body.pose();
            let is_wrong = predicted.0.distance(corrected.0) >= MIN_CORRECTION;
            if is_wrong && old_body.teleports == body.teleports {
                corrections.push((id, Correction { predicted, corrected }));
            }
        }
        corrections
    }

    /// Where to draw another player, if it is one of those that are predicted.
    pub fn draw_other(&self, id: EntityId) -> Option<RenderState> {
        let world = self.prediction.state();
        let (_, body) = world.other_players().find(|&(other, _)| other == id)?;
        // This time lies between two ticks, and runs evenly even where jitter moves the present.
        let time = self.prediction.time()?;
        let (position, heading) = body.pose_after(time - world.time);
        let position = self.prediction.rule.movement.rules.sweep(body.position.units(), position);
        Some(RenderState { position, heading, time, teleports: body.teleports, ..self.drawn })
    }
}
