//! Two clients and their server in memory, played frame by frame on real keys.
//!
//! Both clients watch the *mover*, the player who last pressed a key. So one screen shows a square
//! as its own player sees it, and the other as everyone else does.

use std::time::Duration;

use super::bounds::Bounds;
use super::network::Network;
use super::pane_set::RenderStates;
use super::scenario::Scenario;
use super::server_squares::ServerSquares;
use super::settings::Change;
use crate::client::{Client, Session, Watch};
use crate::measure::{History, Meters};
use crate::net::MemoryQueues;
use crate::world::{Arrows, Input, Tick};

/// Both join before anything is shown, unless the link keeps them from it for this long.
const MAX_JOIN_TIME: Duration = Duration::from_secs(5);

pub struct TwoPlayers {
    /// Its `settings` are those in force, for both players.
    pub scenario: Scenario,
    pub players: [LocalPlayer; 2],
    /// An index into `players`.
    pub mover: usize,
    pub server_squares: ServerSquares,
    network: Network<MemoryQueues>,
    /// There is one frame for each tick.
    next_frame: Tick,
}

pub struct LocalPlayer {
    pub client: Client,
    pub meters: Meters,
    pub history: History,
    /// The frame before the client's last.
    pub earlier: RenderStates,
}

impl TwoPlayers {
    pub fn new(scenario: Scenario) -> Self {
        let mut network = Network::new(scenario.server_config(), Duration::ZERO, Tick(0));
        // Each player's link has luck of its own.
        let players = [0, 1].map(|index| {
            let seed = scenario.seed.wrapping_add(index);
            network.add_client(Scenario { seed, ..scenario.clone() }.link());
            LocalPlayer {
                client: Client::new(seed),
                meters: Meters::default(),
                history: History::default(),
                earlier: RenderStates::default(),
            }
        });
        let server_squares = ServerSquares::default();
        let mut game =
            Self { scenario, players, mover: 0, server_squares, network, next_frame: Tick(0) };
        while game.session(1).is_none() && game.now() < MAX_JOIN_TIME {
            game.step([Input::default(); 2]);
        }
        game
    }

    /// Runs one frame of the server and of both clients, on each player's input.
    pub fn step(&mut self, inputs: [Input; 2]) {
        let now = self.next_frame.time();
        self.next_frame = self.next_frame.next();
        self.network.advance(now, |server, _| self.server_squares.record(server));

        let is_pressing = inputs.map(|input| input.arrows != Arrows::NONE);
        let other = 1 - self.mover;
        if is_pressing[other] && !is_pressing[self.mover] {
            self.mover = other;
        }

        self.run_client_frame(0, now, inputs[0]);
        // The server numbers players as they join, so the second waits for the first.
        if self.players[0].meters.link.joins > 0 {
            self.run_client_frame(1, now, inputs[1]);
        }
    }

    fn run_client_frame(&mut self, index: usize, now: Duration, input: Input) {
        let settings = &self.scenario.settings;
        let mut config = settings.client();
        if matches!(config.watch, Watch::Auto | Watch::Me)
            && let Some(mover) = self.session(self.mover)
        {
            config.watch = Watch::Entity(mover.id);
        }

        let player = &mut self.players[index];
        player.earlier = player.client.session().map(RenderStates::of).unwrap_or_default();
        self.network.clients[index].link.set_conditions(settings.conditions());
        self.network.run_client_frame(index, &mut player.client, now, &config, |_| input);

        player.meters.on_frame(&player.client);
        player.history.note_setup(now.into(), settings.setup());
        player.history.record(&player.client, &settings.visible_modes());
    }

    /// Changes a setting from now on.
    pub fn apply(&mut self, change: &Change) {
        self.scenario.settings.apply(change);
        self.network.server_mut().set_world(self.scenario.settings.world());
    }

    pub fn session(&self, index: usize) -> Option<&Session> {
        self.players[index].client.session()
    }

    /// The time of the last frame.
    pub fn now(&self) -> Duration {
        self.network.now
    }

    /// Where both players' squares and the watched entity were drawn, `fraction` of a frame ago.
    pub fn occupied(&self, fraction: f32) -> Bounds {
        let mut bounds = Bounds::EMPTY;
        for LocalPlayer { client, earlier, .. } in &self.players {
            let Some(session) = client.session() else { continue };
            let green = session.own.green;
            bounds.include(
                green.lerp_toward_earlier(earlier.green.unwrap_or(green), fraction).position,
            );
            for id in [session.id, session.watched_id()] {
                if let Some(entity) = session.entities.get(id) {
                    let before = earlier.entities.get(&id).unwrap_or(&entity.blue);
                    bounds.include(
                        entity.blue.shown.lerp_toward_earlier(before.shown, fraction).position,
                    );
                }
            }
        }
        if bounds.is_empty() { Bounds::at(self.scenario.start.units()) } else { bounds }
    }
}
