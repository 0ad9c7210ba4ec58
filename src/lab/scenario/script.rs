//! Scripted keys, as in `none:2,right:1.5,down+left:0.5,shove,shoot,reset`.

use std::fmt;
use std::str::FromStr;

use glam::Vec2;

use crate::lab::settings::Limit;
use crate::logs::quoted;
use crate::world::{Action, Aim, Arrows, EntityId, FIELD, Input, Position, TICK_HZ, Tick};

const ARROWS: [(&str, Arrows); 4] =
    [("up", Arrows::UP), ("down", Arrows::DOWN), ("left", Arrows::LEFT), ("right", Arrows::RIGHT)];
const ACTIONS: [(&str, Action); 4] = [
    ("reset", Action::Reset),
    ("shove", Action::Shove),
    ("shoot", Action::Shoot(Aim::Entity(EntityId::bot(1)))),
    ("shoot@nearest", Action::Shoot(Aim::Nearest)),
];

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Script {
    /// Each change of the arrows, in order.
    holds: Vec<(Tick, Arrows)>,
    /// In order, and at most one a tick.
    actions: Vec<(Tick, Action)>,
    length: Tick,
}

impl Script {
    pub fn input_at(&self, tick: Tick) -> Input {
        let holds_begun = self.holds.partition_point(|&(start, _)| start <= tick);
        let hold = self.holds[..holds_begun].last().filter(|_| tick < self.length);
        let action = self.actions.binary_search_by_key(&tick, |&(at, _)| at).ok();
        Input {
            arrows: hold.map_or(Arrows::NONE, |&(_, arrows)| arrows),
            action: action.map(|index| self.actions[index].1),
        }
    }

    pub fn length(&self) -> Tick {
        self.length
    }

    pub fn is_empty(&self) -> bool {
        self.holds.is_empty() && self.actions.is_empty()
    }

    /// Extends the script to `end`, with these arrows down.
    pub fn hold_until(&mut self, end: Tick, arrows: Arrows) {
        if end > self.length {
            if self.holds.last().is_none_or(|&(_, last)| last != arrows) {
                self.holds.push((self.length, arrows));
            }
            self.length = end;
        }
    }

    /// Adds an action at the script's end. An input carries one, so a second waits a tick.
    pub fn act(&mut self, action: Action) {
        if action == Action::Reset {
            // It would undo them anyway, and if it waited it would undo a step as well.
            self.actions
                .retain(|&(at, action)| at < self.length || matches!(action, Action::Shoot(_)));
        }
        let free = self.actions.last().map_or(Tick(0), |&(at, _)| at.next());
        self.actions.push((free.max(self.length), action));
    }
}

fn parse_arrows(text: &str) -> Result<Arrows, String> {
    if text == "none" {
        return Ok(Arrows::NONE);
    }
    text.split('+').map(str::trim).try_fold(Arrows::NONE, |arrows, word| {
        let found = ARROWS.iter().find(|(name, _)| *name == word);
        found.map(|&(_, arrow)| arrows.with(arrow)).ok_or_else(|| {
            format!(
                "{} is not a key; use up, down, left, right or none, or shove, shoot or reset alone",
                quoted(word)
            )
        })
    })
}

/// What follows `shoot@`: a name, or a place such as `300/140`.
fn parse_aim(text: &str) -> Result<Aim, String> {
    let point =
        text.split_once('/').and_then(|(x, y)| Some(Vec2::new(x.parse().ok()?, y.parse().ok()?)));
    let point =
        point.filter(|&point| point.clamp(Vec2::ZERO, FIELD) == point).map(Position::nearest);
    point.map(Aim::Point).or(EntityId::named(text).map(Aim::Entity)).ok_or_else(|| {
        "aim at nearest, at a name such as bot2, or at a place on the field such as 300/140"
            .to_owned()
    })
}

fn format_action(action: Action) -> String {
    match (ACTIONS.iter().find(|known| known.1 == action), action) {
        (None, Action::Shoot(Aim::Entity(id))) => format!("shoot@{id}"),
        (None, Action::Shoot(Aim::Point(point))) => {
            format!("shoot@{}/{}", point.units().x, point.units().y)
        }
        (known, _) => known.map_or("", |known| known.0).to_owned(),
    }
}

impl FromStr for Script {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut script = Self::default();
        let mut seconds = 0.0;
        let text = text.trim().to_lowercase();
        for (step, number) in text.split_terminator(',').map(str::trim).zip(1..) {
            let in_step = |cause: String| format!("step {number}, {}: {cause}", quoted(step));
            if let Some(&(_, action)) = ACTIONS.iter().find(|(name, _)| *name == step) {
                script.act(action);
                continue;
            } else if let Some(aim) = step.strip_prefix("shoot@") {
                script.act(Action::Shoot(parse_aim(aim).map_err(in_step)?));
                continue;
            }
            let (keys, length) = step.split_once(':').unzip();
            let arrows = parse_arrows(keys.unwrap_or(step).trim()).map_err(in_step)?;
            let length = length
                .ok_or_else(|| in_step(format!("its seconds are missing, as in {step}:1.5")))?;
            let length =
                Limit::SECONDS.parse(length).map_err(|error| in_step(error.to_string()))?;
            seconds += length;
            // Rounding the running total, not each step, keeps a long script on time.
            let end = Tick((seconds * TICK_HZ as f64).round() as u64);
            let is_tap = length > 0.0 && arrows != Arrows::NONE;
            script.hold_until(if is_tap { end.max(script.length.next()) } else { end }, arrows);
        }
        Ok(script)
    }
}

impl fmt::Display for Script {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut cuts: Vec<_> = self.holds.iter().map(|hold| hold.0).collect();
        cuts.extend(self.actions.iter().map(|action| action.0).chain([self.length]));
        cuts.sort_unstable();
        cuts.dedup();

        let mut steps = Vec::new();
        for (index, &start) in cuts.iter().enumerate() {
            let input = self.input_at(start);
            steps.extend(input.action.map(format_action));
            if let Some(end) = cuts.get(index + 1) {
                let names = ARROWS
                    .iter()
                    .filter(|(_, arrow)| input.arrows.has(*arrow))
                    .map(|(name, _)| *name);
                let keys = Some(Vec::from_iter(names).join("+")).filter(|keys| !keys.is_empty());
                let ms = end.time().as_millis() - start.time().as_millis();
                steps.push(format!("{}:{}", keys.as_deref().unwrap_or("none"), ms as f64 / 1000.0));
            }
        }
        f.write_str(&steps.join(", "))
    }
}
