//! `Phrase`: one text in both languages.

use std::fmt::Display;

use crate::lab::settings::Lang;

#[derive(Clone, Copy, Debug)]
pub struct Phrase {
    english: &'static str,
    japanese: &'static str,
}

impl Phrase {
    pub const fn new(english: &'static str, japanese: &'static str) -> Self {
        Self { english, japanese }
    }

    pub fn text(self, lang: Lang) -> &'static str {
        match lang {
            Lang::En => self.english,
            Lang::Ja => self.japanese,
        }
    }

    /// The text with `value` in place of its first `{}`.
    pub fn with(self, lang: Lang, value: impl Display) -> String {
        self.text(lang).replacen("{}", &value.to_string(), 1)
    }
}
