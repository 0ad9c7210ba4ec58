//! A key script as text, such as `none:2,right:1.5,down+left:0.5,shove,shoot,reset`.
//!
//! Commas part the steps. A step either holds some arrows for so many seconds, or is an action,
//! which takes no time.

use std::fmt;
use std::str::FromStr;

use anyhow::{Context, Result, anyhow, bail};
use glam::Vec2;

use super::script::Script;
use crate::lab::settings::Limit;
use crate::logs::quoted;
use crate::smoothing::Angle;
use crate::world::{
    Action, Aim, Arrows, Body, EntityId, FIELD, Heading, Position, TICK_HZ, Tick, fits_on_field,
};

const ARROW_NAMES: [(&str, Arrows); 4] =
    [("up", Arrows::UP), ("down", Arrows::DOWN), ("left", Arrows::LEFT), ("right", Arrows::RIGHT)];

const DEGREES: Limit = Limit::any(-360.0, 360.0);

impl FromStr for Script {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let text = text.trim().to_lowercase();
        let mut script = Self::default();
        if text == "none" {
            return Ok(script);
        }
        let mut total_seconds = 0.0;

        for (index, step) in text.split_terminator(',').map(str::trim).enumerate() {
            let in_step = |cause| anyhow!("step {}, {}: {cause}", index + 1, quoted(step));
            if let Some(action) = parse_action(step).map_err(in_step)? {
                script.add_action(action);
                continue;
            }
            let (arrows, seconds) = parse_hold(step).map_err(in_step)?;
            // Rounding the running total, and not each step, keeps a long script on time.
            total_seconds += seconds;
            let mut end = Tick((total_seconds * TICK_HZ as f64).round() as u64);

            // However short a press is, it lasts at least one tick.
            let is_press = seconds > 0.0 && arrows != Arrows::NONE;
            if is_press {
                end = end.max(script.length().next());
            }
            script.hold_until(end, arrows);
        }
        Ok(script)
    }
}

fn parse_action(step: &str) -> Result<Option<Action>> {
    Ok(Some(match step {
        "reset" => Action::Reset,
        "shove" => Action::Shove,
        "shoot" => Action::Shoot(Aim::DEFAULT),
        _ if let Some(aim) = step.strip_prefix("shoot@") => Action::Shoot(parse_aim(aim)?),
        _ => return Ok(None),
    }))
}

fn parse_hold(step: &str) -> Result<(Arrows, f64)> {
    let Some((keys, seconds)) = step.split_once(':') else {
        // If the keys are wrong too, that is the more useful thing to say.
        parse_arrows(step)?;
        bail!("its seconds are missing, as in {step}:1.5");
    };
    let arrows = parse_arrows(keys.trim())?;
    let seconds = Limit::SECONDS.parse(seconds)?;
    Ok((arrows, seconds))
}

fn parse_arrows(text: &str) -> Result<Arrows> {
    if text == "none" {
        return Ok(Arrows::NONE);
    }
    let mut arrows = Arrows::NONE;
    for word in text.split('+').map(str::trim) {
        let Some(&(_, arrow)) = ARROW_NAMES.iter().find(|(name, _)| *name == word) else {
            bail!(
                "{} is not a key; use up, down, left, right or none, or shove, shoot or reset alone",
                quoted(word)
            );
        };
        arrows = arrows.with(arrow);
    }
    Ok(arrows)
}

/// Reads what follows `shoot@`: `nearest`, a point such as `300/140`, or an entity's name.
fn parse_aim(text: &str) -> Result<Aim> {
    if text == "nearest" {
        return Ok(Aim::Nearest);
    }
    if let Some(point) = parse_point(text, '/')
        && point.clamp(Vec2::ZERO, FIELD) == point
    {
        return Ok(Aim::Point(Position::nearest(point)));
    }
    EntityId::parse(text).map(Aim::Entity).context(
        "aim at nearest, at a name such as bot2, or at a place on the field such as 300/140",
    )
}

/// Reads a place that a square can be in, such as `480,270`.
pub fn parse_place(text: &str) -> Result<Position> {
    let point = parse_point(without_brackets(text), ',').filter(|&point| fits_on_field(point));
    point
        .map(Position::nearest)
        .with_context(|| format!("{} is not a place on the field, such as 480,270", quoted(text)))
}

/// Reads a place, which a car's heading in degrees may follow.
pub fn parse_start(text: &str) -> Result<Body> {
    let text = without_brackets(text);
    let (place, degrees) = match text.rsplit_once(',') {
        Some((place, degrees)) if place.contains(',') => (place, DEGREES.parse(degrees)?),
        _ => (text, 0.0),
    };
    let heading = Heading::nearest(Angle(degrees.to_radians() as f32));
    Ok(Body { heading, ..Body::at(parse_place(place)?) })
}

/// A place may be written as it is in a scenario file.
fn without_brackets(text: &str) -> &str {
    text.trim_matches(['[', ']', ' '])
}

/// Reads x and y, with `separator` between them.
fn parse_point(text: &str, separator: char) -> Option<Vec2> {
    let (x, y) = text.split_once(separator)?;
    Some(Vec2::new(x.trim().parse().ok()?, y.trim().parse().ok()?))
}

/// Text that reads back as the same input at every tick.
impl fmt::Display for Script {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ticks = self.event_ticks();
        let mut steps = Vec::new();
        for (index, &start) in ticks.iter().enumerate() {
            let input = self.input_at(start);
            if let Some(action) = input.action {
                steps.push(format_action(action));
            }
            if let Some(end) = ticks.get(index + 1) {
                // Both ends are rounded, and not the length, so that the errors do not add up.
                let length_ms = end.time().as_millis() - start.time().as_millis();
                let seconds = length_ms as f64 / 1000.0;
                steps.push(format!("{}:{seconds}", format_arrows(input.arrows)));
            }
        }
        f.write_str(&steps.join(", "))
    }
}

fn format_arrows(arrows: Arrows) -> String {
    let mut names = Vec::new();
    for (name, arrow) in ARROW_NAMES {
        if arrows.has(arrow) {
            names.push(name);
        }
    }
    if names.is_empty() { "none".to_owned() } else { names.join("+") }
}

fn format_action(action: Action) -> String {
    match action {
        Action::Reset => "reset".to_owned(),
        Action::Shove => "shove".to_owned(),
        Action::Shoot(Aim::DEFAULT) => "shoot".to_owned(),
        Action::Shoot(Aim::Nearest) => "shoot@nearest".to_owned(),
        Action::Shoot(Aim::Entity(id)) => format!("shoot@{id}"),
        Action::Shoot(Aim::Point(position)) => {
            let point = position.units();
            format!("shoot@{}/{}", point.x, point.y)
        }
    }
}
