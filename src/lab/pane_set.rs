//! A scenario to be looked at: one world in memory for each pane, all on the same keys.

use std::collections::BTreeMap;
use std::time::Duration;

use glam::Vec2;

use super::Simulation;
use crate::client::{Blue, RenderState, Session};
use crate::lab::scenario::Scenario;
use crate::lab::settings::Change;
use crate::measure::History;
use crate::world::{EntityId, FIELD, Input, SQUARE_WIDTH, nth_instant};

/// A longer run is not looked through beforehand, and shows the whole field.
const LONGEST_SURVEY: Duration = Duration::from_secs(180);
/// Units of the field: the room around the action, and the least that is ever shown.
const ACTION_MARGIN: f32 = SQUARE_WIDTH * 1.25;
const MIN_ACTION: Vec2 = Vec2::new(280.0, 90.0);

/// Every square of one frame.
#[derive(Default)]
pub struct RenderStates {
    pub green: Option<RenderState>,
    pub red: Option<(EntityId, RenderState)>,
    pub entities: BTreeMap<EntityId, Blue>,
}

impl RenderStates {
    fn of(session: &Session) -> Self {
        let entities = session.entities.others().chain([(session.id, session.entities.me())]);
        Self {
            green: Some(session.own.green),
            red: session.watched_red().map(|red| (session.watched_id(), red)),
            entities: entities.map(|(id, entity)| (id, entity.blue)).collect(),
        }
    }
}

pub struct Pane {
    /// What sets it apart from the others.
    pub own_settings: Vec<Change>,
    pub simulation: Simulation,
    pub history: History,
    /// The frame before the simulation's last.
    pub earlier: RenderStates,
}

pub struct PaneSet {
    pub scenario: Scenario,
    /// Never empty.
    pub panes: Vec<Pane>,
    /// The moment on show. It may lie between the last two frames.
    time: Duration,
}

impl PaneSet {
    pub fn new(scenario: Scenario, fps: u32) -> Self {
        let pane = |own_settings: &Vec<Change>| {
            let mut scenario = scenario.clone();
            own_settings.iter().for_each(|change| scenario.override_setting(change.clone()));
            scenario
                .trace
                .take_if(|_| own_settings.iter().any(|change| matches!(change, Change::Link(_))));
            let (history, earlier) = Default::default();
            Pane {
                own_settings: own_settings.clone(),
                simulation: Simulation::new(scenario, fps),
                history,
                earlier,
            }
        };
        let panes = if scenario.panes.is_empty() {
            vec![pane(&Vec::new())]
        } else {
            scenario.panes.iter().map(pane).collect()
        };
        Self { scenario, panes, time: Duration::ZERO }
    }

    /// The first pane's, which stands for them all where only one can.
    pub fn lead(&self) -> &Simulation {
        &self.panes[0].simulation
    }

    pub fn time(&self) -> Duration {
        self.time
    }

    /// Runs one frame, on the script or else on these keys.
    pub fn step(&mut self, keys: Option<Input>) {
        for Pane { simulation, history, earlier, .. } in &mut self.panes {
            *earlier = simulation.client.session().map(RenderStates::of).unwrap_or_default();
            simulation.step_with(keys);
            history.record(&simulation.client, &simulation.settings().visible_modes());
        }
        self.time = self.lead().now();
    }

    /// Has `step` run the frames that it takes to show `time`.
    pub fn go_to(&mut self, time: Duration, mut step: impl FnMut(&mut Self)) {
        while self.lead().frames_run == 0 || self.lead().now() < time {
            step(self);
        }
        self.time = time;
    }

    /// How much of the last frame's step has yet to be shown, from 0 to 1.
    pub fn share_to_come(&self) -> f32 {
        let frame = nth_instant(1, self.lead().fps.into());
        self.lead().now().saturating_sub(self.time).div_duration_f32(frame).min(1.0)
    }

    /// Changes a setting from now on, in every pane that does not set it itself.
    pub fn override_setting(&mut self, change: Change) {
        for Pane { own_settings, simulation, .. } in &mut self.panes {
            [&change]
                .into_iter()
                .chain(&*own_settings)
                .for_each(|change| simulation.override_setting(change.clone()));
        }
        self.scenario.override_setting(change);
    }

    /// The corners of the part of the field in which the whole run takes place.
    pub fn survey(scenario: &Scenario, fps: u32) -> Option<[Vec2; 2]> {
        let mut show = Self::new(
            Some(scenario).filter(|scenario| scenario.length() <= LONGEST_SURVEY)?.clone(),
            fps,
        );
        let [mut least, mut most] = [Vec2::INFINITY, Vec2::NEG_INFINITY];
        for Pane { simulation, .. } in &mut show.panes {
            while simulation.step_within_scenario() {
                let (Some(session), settings) =
                    (simulation.client.session(), simulation.settings())
                else {
                    continue;
                };
                let (entity, red) = (session.watched_entity(), session.watched_red());
                let blues = settings
                    .lanes
                    .iter()
                    .map(|&mode| entity.blue.by_mode[mode])
                    .chain([entity.blue.shown]);
                let looks = blues.chain(red).chain([session.own.green]).map(|look| look.position);
                for place in
                    looks.chain(session.shots.last_fired.map(|fired| fired.shot.aim.units()))
                {
                    [least, most] = [least.min(place), most.max(place)];
                }
            }
        }
        let size = (most - least + 2.0 * ACTION_MARGIN).clamp(MIN_ACTION, FIELD + 8.0);
        least.is_finite().then(|| [-0.5, 0.5].map(|side| (least + most) / 2.0 + size * side))
    }
}
