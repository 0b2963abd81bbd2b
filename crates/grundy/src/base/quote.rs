//! Users' text, as messages quote it: short, and with nothing in it that a terminal would obey.

use std::borrow::Cow;
use std::fmt::Write;

/// The most characters in an excerpt. With a message round it, that fills a line or two.
const EXCERPT_CHARS: usize = 60;

/// The characters shown on each side of a caret, so that the line fits a wide terminal.
const CARET_CONTEXT: usize = 50;

/// The Jaro-Winkler similarity above which one word is taken for a slip for another. It lets
/// `forbit` and `treblecros` through, and keeps unrelated words out.
const SLIP_SIMILARITY: f64 = 0.8;

/// The characters kept at each end of a line of a message. No line that grundy words itself is
/// twice as long, so only one that quotes a user at length loses its middle.
const LINE_END_CHARS: usize = 400;

/// `text` on one line, with nothing in it that a terminal would obey.
///
/// A tab or a line end becomes a space. Any other control character, and any that changes the
/// direction of writing, becomes an escape that JSON and TOML read back. The library's own errors
/// and warnings are in this form already.
///
/// ```
/// assert_eq!(grundy::printable("red\t\x1b[31m"), r"red \u001b[31m");
/// ```
pub fn printable(text: &str) -> Cow<'_, str> {
    // With no early exit, this test is a few vector instructions.
    let is_plain = |all: bool, byte: u8| all & matches!(byte, b' '..=b'~');
    if text.bytes().fold(true, is_plain) || !text.contains(is_unprintable) {
        return Cow::Borrowed(text);
    }
    let mut shown = String::new();
    for character in text.chars() {
        if character.is_ascii_whitespace() {
            shown.push(' ');
        } else if is_unprintable(character) {
            let _ = write!(shown, "\\u{:04x}", u32::from(character));
        } else {
            shown.push(character);
        }
    }
    Cow::Owned(shown)
}

fn is_unprintable(character: char) -> bool {
    let is_direction_mark = matches!(character, '\u{61c}' | '\u{200e}' | '\u{200f}');
    let is_override = matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let is_separator = matches!(character, '\u{2028}' | '\u{2029}');
    character.is_control() || is_direction_mark || is_override || is_separator
}

/// A whole message, with each of its lines [`printable`] and none of them very long.
pub(crate) fn printable_message(message: &str) -> String {
    let show = |line| printable(&without_middle(line)).into_owned();
    let lines: Vec<String> = message.split('\n').map(show).collect();
    lines.join("\n")
}

fn without_middle(line: &str) -> Cow<'_, str> {
    let mut starts = line.char_indices().map(|(start, _)| start);
    match (starts.nth(LINE_END_CHARS), starts.nth_back(LINE_END_CHARS)) {
        (Some(cut), Some(rest)) => format!("{} ... {}", &line[..cut], &line[rest..]).into(),
        (None, _) | (_, None) => line.into(),
    }
}

/// `text`, [`printable`] and cut to a length that suits a message.
pub(crate) fn excerpt(text: &str) -> String {
    match text.char_indices().nth(EXCERPT_CHARS) {
        Some((end, _)) => format!("{} ...", printable(&text[..end])),
        None => printable(text).into_owned(),
    }
}

/// Two indented lines: `line`, and a caret under its character number `column`, counted from 0.
pub(crate) fn with_caret(line: &str, column: usize) -> String {
    let skipped = column.saturating_sub(CARET_CONTEXT);
    let shown: String = line
        .chars()
        .skip(skipped)
        .take(2 * CARET_CONTEXT)
        .map(one_column)
        .collect();
    let indent = " ".repeat(column - skipped);
    format!("    {shown}\n    {indent}^")
}

/// What shows `character` in one column, so that a caret below it stays in line.
fn one_column(character: char) -> char {
    if character.is_ascii_whitespace() {
        ' '
    } else if is_unprintable(character) {
        char::REPLACEMENT_CHARACTER
    } else {
        character
    }
}

/// The word among `known` that `typed` is most likely a slip for.
pub(crate) fn closest<'a>(
    typed: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    let typed = excerpt(typed).to_lowercase();
    let similarity = |word: &str| strsim::jaro_winkler(&typed, word);
    known
        .into_iter()
        .filter(|word| similarity(word) > SLIP_SIMILARITY)
        .max_by(|a, b| similarity(a).total_cmp(&similarity(b)))
}

/// A number of cells in a message, as in `1 cell` or `2 cells`.
pub(crate) fn cell_count(count: u64) -> String {
    match count {
        1 => "1 cell".to_owned(),
        _ => format!("{count} cells"),
    }
}
