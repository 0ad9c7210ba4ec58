//! Breaking text into lines, in English and Japanese. This file finds the words, and `textwrap`
//! fills the lines with them.

use textwrap::core::Word;
use textwrap::{Options, WordSeparator, WordSplitter};

// Japanese has no spaces. It reads best if it breaks between phrases, which end with one of these.
const PUNCTUATION: &str = "、。，．：；？！）」』】";
/// These end a phrase only if no more hiragana follow.
const PARTICLES: &str = "はがをにへとでのもやらてば";

// No line begins or ends with these.
const NEVER_FIRST: &str = "、。，．・：；？！）」』】ーっゃゅょッャュョァィゥェォ%]";
const NEVER_LAST: &str = "（「『【[";

/// A Latin letter takes one column, and a Japanese one two.
pub fn wrap(text: &str, columns: usize) -> Vec<String> {
    let options = Options::new(columns)
        .word_separator(WordSeparator::Custom(split_into_words))
        .word_splitter(WordSplitter::NoHyphenation);
    let lines = text.lines().flat_map(|paragraph| textwrap::wrap(paragraph.trim(), &options));
    lines.map(String::from).collect()
}

fn split_into_words(paragraph: &str) -> Box<dyn Iterator<Item = Word<'_>> + '_> {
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
    Box::new(words.into_iter().map(Word::from))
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
        assert_eq!(wrap("one two three\nextrapolate", 7), ["one two", "three", "extrapo", "late"]);
        assert_eq!(wrap("青は遅れる。lerpも", 10), ["青は", "遅れる。", "lerpも"]);
        assert_eq!(
            wrap("それがラグ補償で、P2 へ戻す", 14),
            ["それが", "ラグ補償で、", "P2 へ戻す"]
        );
    }
}
