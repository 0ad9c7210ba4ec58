//! A scenario as a window or a clip shows it: one simulation for each pane, all on the same keys.

use std::collections::BTreeMap;
use std::time::Duration;

use super::bounds::Bounds;
use super::scenario::Scenario;
use super::settings::{Change, Setting};
use super::simulation::Simulation;
use crate::client::{Blue, RenderState, Session};
use crate::measure::History;
use crate::world::{EntityId, Input, nth_instant};

/// A longer run is not played through beforehand, so it shows the whole field.
const MAX_ZOOMED_LENGTH: Duration = Duration::from_secs(180);
/// In units. A shorter step is rounding.
const MIN_MOVEMENT: f32 = 0.01;

/// Where every square was drawn in one frame.
#[derive(Default)]
pub struct RenderStates {
    pub green: Option<RenderState>,
    /// The watched entity, and its red square.
    pub red: Option<(EntityId, RenderState)>,
    pub entities: BTreeMap<EntityId, Blue>,
}

impl RenderStates {
    pub fn of(session: &Session) -> Self {
        let mut entities = BTreeMap::new();
        for (id, entity) in session.entities.others() {
            entities.insert(id, entity.blue);
        }
        entities.insert(session.id, session.entities.me().blue);

        Self {
            green: Some(session.own.green),
            red: session.watched_red().map(|red| (session.watched_id(), red)),
            entities,
        }
    }

    /// Whether any square has moved or turned enough to be seen, or has come or gone.
    pub fn differs_from(&self, earlier: &Self) -> bool {
        let has_moved = |(now, before): (RenderState, RenderState)| {
            now.position.distance(before.position) > MIN_MOVEMENT || now.heading != before.heading
        };
        self.entities.len() != earlier.entities.len()
            || self.all().zip(earlier.all()).any(has_moved)
    }

    fn all(&self) -> impl Iterator<Item = RenderState> {
        let blues = self.entities.values().flat_map(|blue| blue.by_mode.into_values());
        blues.chain(self.green).chain(self.red.map(|(_, red)| red))
    }
}

pub struct Pane {
    /// The settings that set this pane apart from the others.
    pub own_settings: Vec<Change>,
    pub simulation: Simulation,
    pub history: History,
    /// The frame before the simulation's last. Slow motion shows the moments between the two.
    pub earlier: RenderStates,
}

impl Pane {
    fn new(mut scenario: Scenario, own_settings: &[Change], fps: u32) -> Self {
        for change in own_settings {
            scenario.override_setting(change.clone());
            // A pane's own link takes the place of the recorded one, instead of adding to it.
            if change.setting() == Setting::Link {
                scenario.trace = None;
            }
        }
        Self {
            own_settings: own_settings.to_vec(),
            simulation: Simulation::new(scenario, fps),
            history: History::default(),
            earlier: RenderStates::default(),
        }
    }

    fn step(&mut self, keys: Option<Input>) {
        let simulation = &mut self.simulation;
        self.earlier = simulation.client.session().map(RenderStates::of).unwrap_or_default();
        simulation.step_with(keys);
        self.history.note_setup(simulation.now().into(), simulation.settings().setup());
        self.history.record(&simulation.client, &simulation.settings().visible_modes());
    }

    fn override_setting(&mut self, change: Change) {
        self.simulation.override_setting(change);
        // The pane's own settings go on top again, in case the change overwrote one.
        for own in &self.own_settings {
            self.simulation.override_setting(own.clone());
        }
    }
}

pub struct PaneSet {
    pub scenario: Scenario,
    /// Never empty: a scenario that names no panes has one.
    pub panes: Vec<Pane>,
    /// The moment on show. It may lie between the last two frames.
    time: Duration,
}

impl PaneSet {
    pub fn new(scenario: Scenario, fps: u32) -> Self {
        let mut panes = Vec::new();
        for own_settings in &scenario.panes {
            panes.push(Pane::new(scenario.clone(), own_settings, fps));
        }
        if panes.is_empty() {
            panes.push(Pane::new(scenario.clone(), &[], fps));
        }
        Self { scenario, panes, time: Duration::ZERO }
    }

    /// The first pane's simulation, which stands for them all where only one can.
    pub fn first_simulation(&self) -> &Simulation {
        &self.panes[0].simulation
    }

    /// The moment on show.
    pub fn time(&self) -> Duration {
        self.time
    }

    /// Runs one frame in every pane. `keys`, if given, take the place of the scenario's.
    pub fn step(&mut self, keys: Option<Input>) {
        for pane in &mut self.panes {
            pane.step(keys);
        }
        self.time = self.first_simulation().now();
    }

    /// Shows `time`, calling `step` for each frame that it takes to get there.
    pub fn go_to(&mut self, time: Duration, mut step: impl FnMut(&mut Self)) {
        while self.first_simulation().frames_run == 0 || self.first_simulation().now() < time {
            step(self);
        }
        self.time = time;
    }

    /// Where the moment on show lies: 0 at the last frame, and 1 at the frame before.
    pub fn fraction_toward_earlier(&self) -> f32 {
        let frame_length = nth_instant(1, self.first_simulation().fps.into());
        let before_last_frame = self.first_simulation().now().saturating_sub(self.time);
        before_last_frame.div_duration_f32(frame_length).min(1.0)
    }

    /// Changes a setting from now on, as `Scenario::adjust` does for a whole run.
    pub fn adjust(&mut self, change: Change) {
        self.scenario.adjust(change.clone());
        for (pane, own_settings) in self.panes.iter_mut().zip(&self.scenario.panes) {
            pane.own_settings.clone_from(own_settings);
        }
        for pane in &mut self.panes {
            pane.override_setting(change.clone());
        }
    }

    /// Plays the whole run, to find the part of the field to zoom in on.
    pub fn zoom_bounds(scenario: &Scenario, fps: u32) -> Option<Bounds> {
        if scenario.length() > MAX_ZOOMED_LENGTH {
            return None;
        }
        // A lesson's warm-up is never shown.
        let is_lesson = scenario.lesson.figure.is_some();
        let start = if is_lesson { scenario.lesson_time().start } else { Duration::ZERO };

        let mut bounds = Bounds::EMPTY;
        for Pane { mut simulation, .. } in Self::new(scenario.clone(), fps).panes {
            while !simulation.has_ended() {
                simulation.step();
                if simulation.now() >= start {
                    include_frame(&mut bounds, &simulation);
                }
            }
        }
        if bounds.is_empty() { None } else { Some(bounds.framed()) }
    }
}

/// Includes what the last frame was about: blue in every lane, red, green and the last shot.
fn include_frame(bounds: &mut Bounds, simulation: &Simulation) {
    let Some(session) = simulation.client.session() else { return };

    let blue = &session.watched_entity().blue;
    for &mode in &simulation.settings().lanes {
        bounds.include(blue.by_mode[mode].position);
    }
    bounds.include(blue.shown.position);
    if let Some(red) = session.watched_red() {
        bounds.include(red.position);
    }
    bounds.include(session.own.green.position);
    if let Some(fired) = session.shots.last_fired {
        bounds.include(fired.shot.aim.units());
    }
}
