//! Reading the keys of a scenario file that make it a lesson.

use super::error::{EntryError, ScenarioError};
use super::format::Key;
use super::lesson::{BilingualText, Lesson, LessonControl, MarkedSquare, Moment, Recommendation};
use super::read::{ReadError, Section};
use crate::lab::settings::{Change, Limit, Setting, ValueKind, parse_choice};
use crate::logs::NoFiles;

/// Slow enough to see single frames go by, and no slower.
const DEFAULT_MOMENT_SPEED: f64 = 0.25;

const MOMENT_KEYS: [Key; 6] =
    [Key::From, Key::To, Key::Speed, Key::Label, Key::LabelJa, Key::Square];
const RECOMMENDATION_KEYS: [Key; 5] = [Key::When, Key::WhenJa, Key::Use, Key::UseJa, Key::Lesson];

impl Section<'_> {
    pub(super) fn read_lesson(&self) -> Result<Lesson, ReadError> {
        Ok(Lesson {
            figure: self.read(Key::Figure, parse_choice)?,
            control: self.read_control()?,
            moments: self.read_tables(Key::Moment, Self::read_moment)?,
            recommendations: self.read_tables(Key::Recommendation, Self::read_recommendation)?,
        })
    }

    fn read_control(&self) -> Result<Option<LessonControl>, ReadError> {
        let Some(setting) = self.read(Key::Control, Setting::named)? else { return Ok(None) };
        let choices = match self.read(Key::Choices, |text| parse_choices(setting, text))? {
            Some(choices) => Some(choices),
            // This reads the control again, so that an error has its line.
            None => self.read(Key::Control, |_| parse_choices(setting, &usual_choices(setting)))?,
        };
        Ok(choices.map(|choices| LessonControl { setting, choices }))
    }

    fn read_moment(&self) -> Result<Moment, ReadError> {
        self.check_keys(&MOMENT_KEYS)?;
        let start = self.read_seconds(Key::From, Limit::SECONDS)?;
        let end = self.read_seconds(Key::To, Limit::SECONDS)?;
        let time = match (start, end) {
            (Some(start), Some(end)) if start < end => start..end,
            _ => return Err(self.error(ScenarioError::MalformedTable(Key::Moment))),
        };
        let speed = self.read(Key::Speed, |text| Limit::SPEED.parse(text))?;
        Ok(Moment {
            time,
            speed: speed.unwrap_or(DEFAULT_MOMENT_SPEED),
            label: self.read_bilingual(Key::Label, Key::LabelJa)?,
            square: self.read(Key::Square, parse_choice)?.unwrap_or(MarkedSquare::Blue),
        })
    }

    fn read_recommendation(&self) -> Result<Recommendation, ReadError> {
        self.check_keys(&RECOMMENDATION_KEYS)?;
        let lesson = self.read(Key::Lesson, |text| Limit::LESSON.parse(text))?;
        Ok(Recommendation {
            when: self.read_bilingual(Key::When, Key::WhenJa)?,
            technique: self.read_bilingual(Key::Use, Key::UseJa)?,
            lesson: lesson.map(|number| number as usize),
        })
    }

    fn read_bilingual(&self, english: Key, japanese: Key) -> Result<BilingualText, ReadError> {
        Ok(BilingualText {
            english: self.read_text(english)?.unwrap_or_default(),
            japanese: self.read_text(japanese)?.unwrap_or_default(),
        })
    }
}

/// The values that the setting's buttons step through under More, with commas between them.
fn usual_choices(setting: Setting) -> String {
    match setting.spec().kind {
        ValueKind::Number { steps, .. } => {
            let numbers: Vec<String> = steps.iter().map(u16::to_string).collect();
            numbers.join(",")
        }
        kind => kind.choices().join(","),
    }
}

fn parse_choices(setting: Setting, text: &str) -> Result<Vec<Change>, EntryError> {
    let mut choices = Vec::new();
    for value in text.split_terminator(',') {
        choices.push(setting.parse(value, &NoFiles)?);
    }
    if choices.len() < 2 { Err(EntryError::TooFewChoices) } else { Ok(choices) }
}
