//! Breaking text into lines, in English and Japanese.

use super::font::is_wide;

/// Japanese may break between any two letters, but no line begins or ends with these.
const NEVER_FIRST: &str = "、。，．・：；？！）」』】ーっゃゅょッャュョァィゥェォ%";
const NEVER_LAST: &str = "（「『【";

/// `fits` says whether a line is narrow enough.
pub fn wrap(text: &str, fits: impl Fn(&str) -> bool) -> Vec<&str> {
    let mut lines = Vec::new();
    for mut rest in text.lines().map(str::trim) {
        while !fits(rest) {
            let pairs = || {
                rest.char_indices()
                    .skip(1)
                    .zip(rest.chars())
                    .take_while(|&((at, _), _)| fits(rest[..at].trim_end()))
            };
            let may_break = |&((_, next), last): &((usize, char), char)| {
                (last == ' ' || is_wide(last) || is_wide(next))
                    && !NEVER_FIRST.contains(next)
                    && !NEVER_LAST.contains(last)
            };
            // A word that is longer than a line breaks anywhere.
            let Some(((at, _), _)) = pairs().filter(may_break).last().or_else(|| pairs().last())
            else {
                break;
            };
            lines.push(rest[..at].trim_end());
            rest = rest[at..].trim_start();
        }
        lines.push(rest);
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_break_at_spaces_or_between_japanese_letters_but_not_before_a_full_stop() {
        let in_lines_of = |text, most| wrap(text, |line| line.chars().count() <= most);
        assert_eq!(
            in_lines_of("one two three\nextrapolate", 7),
            ["one two", "three", "extrapo", "late"]
        );
        assert_eq!(in_lines_of("青は遅れる。lerpも", 5), ["青は遅れ", "る。", "lerpも"]);
    }
}
