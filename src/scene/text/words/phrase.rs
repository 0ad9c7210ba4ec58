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

    /// The text with `value` in place of its `{}`.
    pub fn with(self, lang: Lang, value: impl Display) -> String {
        self.with_all(lang, [value])
    }

    /// The text with the values in place of its `{}`s, in order.
    pub fn with_all(self, lang: Lang, values: impl IntoIterator<Item = impl Display>) -> String {
        let mut values = values.into_iter();
        let mut pieces = self.text(lang).split("{}");
        let mut text = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            text.extend(values.next().map(|value| value.to_string()));
            text.push_str(piece);
        }
        text
    }
}
