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
        let fill = |text: String, value| text.replacen("{}", &format!("{value}"), 1);
        values.into_iter().fold(self.text(lang).to_owned(), fill)
    }
}
