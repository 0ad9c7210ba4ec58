//! Breaking text into lines, in English and Japanese. This file finds the words, and `textwrap`
//! fills the lines with them.

use textwrap::core::Fragment;
use textwrap::wrap_algorithms::wrap_first_fit;

// Japanese has no spaces. It reads best if it breaks between phrases, which end with one of these.
const PUNCTUATION: &str = "、。，．：；？！）」』】";
/// These end a phrase only if no more hiragana follow.
const PARTICLES: &str = "はがをにへとでのもやらてば";

// No line begins or ends with these.
const NEVER_FIRST: &str = "、。，．・：；？！）」』】ーっゃゅょッャュョァィゥェォ%]";
const NEVER_LAST: &str = "（「『【[";

/// Text that stays on one line, with the spaces that follow it.
#[derive(Debug)]
struct Word<'a> {
    text: &'a str,
    width: f32,
    spaces_width: f32,
}

impl Fragment for Word<'_> {
    fn width(&self) -> f64 {
        self.width.into()
    }

    fn whitespace_width(&self) -> f64 {
        self.spaces_width.into()
    }

    /// The width of a hyphen at the end of a line, and none is added.
    fn penalty_width(&self) -> f64 {
        0.0
    }
}

/// `measure` gives the width of any text, in the same unit as `max_width`.
pub fn wrap(text: &str, max_width: f32, measure: impl Fn(&str) -> f32) -> Vec<String> {
    let mut lines = Vec::new();
    for paragraph in text.lines() {
        let words = measure_words(paragraph.trim(), max_width, &measure);
        for line in wrap_first_fit(&words, &[max_width.into()]) {
            let line: String = line.iter().map(|word| word.text).collect();
            lines.push(line.trim_end().to_owned());
        }
    }
    lines
}

fn measure_words(paragraph: &str, max_width: f32, measure: impl Fn(&str) -> f32) -> Vec<Word<'_>> {
    let fits = |text: &str| measure(text.trim_end()) <= max_width;
    let mut words = Vec::new();
    for mut text in split_into_words(paragraph) {
        // A word that is longer than a line breaks anywhere, and its parts fill whole lines.
        while !fits(text) {
            let starts = text.char_indices().skip(1).map(|(index, _)| &text[..index]);
            let Some(start) = starts.take_while(|start| fits(start)).last() else { break };
            words.push(Word { text: start, width: max_width, spaces_width: 0.0 });
            text = &text[start.len()..];
        }
        let width = measure(text.trim_end());
        words.push(Word { text, width, spaces_width: measure(text) - width });
    }
    words
}

fn split_into_words(paragraph: &str) -> Vec<&str> {
    let mut words = Vec::new();
    let mut word_start = 0;
    let mut has_word_ended = false;
    for (before, (index, after)) in paragraph.chars().zip(paragraph.char_indices().skip(1)) {
        has_word_ended |= may_break_between(before, after);
        // Spaces stay with the word before them.
        if has_word_ended && !after.is_whitespace() {
            words.push(&paragraph[word_start..index]);
            word_start = index;
            has_word_ended = false;
        }
    }
    words.push(&paragraph[word_start..]);
    words
}

fn may_break_between(before: char, after: char) -> bool {
    if NEVER_LAST.contains(before) || NEVER_FIRST.contains(after) {
        return false;
    }
    if PUNCTUATION.contains(before) {
        return true;
    }
    // Hiragana are a word's ending, or a particle that belongs to it.
    let is_hiragana = ('ぁ'..='ゖ').contains(&after);
    !is_hiragana && (before == ' ' || PARTICLES.contains(before) || NEVER_LAST.contains(after))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_break_at_spaces_or_between_japanese_phrases_and_inside_a_word_only_if_it_is_too_long()
    {
        let in_lines_of =
            |text, letters: u8| wrap(text, letters.into(), |word| word.chars().count() as f32);
        assert_eq!(
            in_lines_of("one two three\nextrapolate", 7),
            ["one two", "three", "extrapo", "late"]
        );
        assert_eq!(in_lines_of("青は遅れる。lerpも", 5), ["青は", "遅れる。", "lerpも"]);
        assert_eq!(
            in_lines_of("それがラグ補償で、P2 へ戻す", 7),
            ["それが", "ラグ補償で、", "P2 へ戻す"]
        );
    }
}
