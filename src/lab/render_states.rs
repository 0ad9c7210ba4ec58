//! `RenderStates`: where every square was drawn in one frame.

use std::collections::BTreeMap;

use crate::client::{Blue, RenderState, Session};
use crate::world::EntityId;

/// In units. A shorter step is rounding.
const MIN_MOVEMENT: f32 = 0.01;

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
