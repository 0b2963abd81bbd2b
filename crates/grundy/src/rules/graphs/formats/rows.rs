//! Cuts a file into lines, and a line of an edge list into fields.
//!
//! Nothing within quotes or brackets is a separator, so `"New York"`, `(0, 1)` and `{'weight': 3}`
//! are each one field.

use std::borrow::Cow;

use smallvec::SmallVec;

/// A line is cut at the first of these that parts two fields, and otherwise at spaces. Semicolons
/// come before commas, since they go with decimal commas.
const DELIMITERS: [char; 3] = ['\t', ';', ','];

/// What opens a quotation, and what closes it.
const QUOTES: [(char, char); 4] = [('"', '"'), ('\'', '\''), ('“', '”'), ('‘', '’')];

const BRACKETS: [(char, char); 3] = [('(', ')'), ('[', ']'), ('{', '}')];

/// The most bytes in quotes or brackets. The bound keeps a line of unclosed ones quick to read.
const MOST_GROUP_BYTES: usize = 1 << 12;

/// Characters of no width, which come with pasted text and joined files.
const INVISIBLE: [char; 3] = ['\u{feff}', '\u{200b}', '\u{1a}'];

/// The longest line that is taken for a fence of Markdown. Graph6 that starts alike has 89 bytes.
const MOST_FENCE_BYTES: usize = 16;

/// The lines that are not blank, trimmed, with their numbers from 1.
pub(in crate::rules::graphs) fn numbered_lines(text: &str) -> impl Iterator<Item = (u64, &str)> {
    let lines = untrimmed_lines(text).map(|(number, line)| (number, line.trim_matches(is_blank)));
    lines.filter(|(_, line)| !line.is_empty())
}

fn untrimmed_lines(text: &str) -> impl Iterator<Item = (u64, &str)> {
    let lines = text.lines().map(|line| line.trim_end_matches('\r'));
    let lines = lines.flat_map(|line| line.split(['\r', '\u{85}', '\u{2028}']));
    let is_fence = |line: &str| line.starts_with("```") && line.len() <= MOST_FENCE_BYTES;
    (1..).zip(lines).filter(move |(_, line)| !is_fence(line))
}

fn is_blank(character: char) -> bool {
    character.is_whitespace() || INVISIBLE.contains(&character)
}

fn is_separator(character: char) -> bool {
    is_blank(character) || DELIMITERS.contains(&character)
}

/// A line of an edge list that says something.
pub(super) struct ListRow<'a> {
    pub number: u64,
    /// The line without its comment.
    pub text: &'a str,
    /// Between two delimiters a field may be empty.
    pub fields: SmallVec<[Cow<'a, str>; 3]>,
    /// Whether it was cut at one of the [`DELIMITERS`], and not at spaces.
    pub is_delimited: bool,
}

/// The rows of an edge list.
pub(super) fn rows(text: &str) -> impl Iterator<Item = ListRow<'_>> {
    untrimmed_lines(text).filter_map(|(number, line)| ListRow::new(number, line))
}

impl<'a> ListRow<'a> {
    fn new(number: u64, line: &'a str) -> Option<Self> {
        let comment = outside_groups(line).find(|&(_, character)| character == '#');
        let text = &line[..comment.map_or(line.len(), |(start, _)| start)];
        let bare = text.trim_matches(is_separator);
        // Network archives mark comments with `%`, and spreadsheets name their delimiter.
        if bare.is_empty() || bare.starts_with("% ") || bare == "%" || bare == "sep=" {
            return None;
        }
        let parts_fields =
            |&delimiter: &char| outside_groups(bare).any(|(_, found)| found == delimiter);
        let delimiter = DELIMITERS.into_iter().find(parts_fields);
        let mut fields = match delimiter {
            Some(delimiter) => cut(text, |character| character == delimiter),
            None => cut(bare, is_blank),
        };
        if delimiter.is_none() {
            fields.retain(|field| !field.is_empty());
        }
        let is_delimited = delimiter.is_some();
        Some(Self {
            number,
            text,
            fields,
            is_delimited,
        })
    }

    /// The fields that are not empty.
    pub fn words(&self) -> impl Iterator<Item = &Cow<'a, str>> {
        self.fields.iter().filter(|field| !field.is_empty())
    }

    /// The whole row as one field.
    pub fn whole(&self) -> Cow<'a, str> {
        field(self.text)
    }

    /// Whether a delimiter starts or ends it, as one does beside a spreadsheet's empty cell.
    pub fn has_empty_cell(&self) -> bool {
        self.text.trim_matches(' ').len() != self.text.trim_matches(is_separator).len()
    }
}

fn cut(text: &str, is_cut: impl Fn(char) -> bool) -> SmallVec<[Cow<'_, str>; 3]> {
    let mut fields = SmallVec::new();
    let mut start = 0;
    for (end, character) in outside_groups(text).filter(|&(_, character)| is_cut(character)) {
        fields.push(field(&text[start..end]));
        start = end + character.len_utf8();
    }
    fields.push(field(&text[start..]));
    fields
}

/// `text` without the separators and quotes round it. A doubled quote within them stands for one.
fn field(text: &str) -> Cow<'_, str> {
    let text = text.trim_matches(is_separator);
    for (open, close) in QUOTES {
        let Some(inside) = text
            .strip_prefix(open)
            .and_then(|rest| rest.strip_suffix(close))
        else {
            continue;
        };
        if inside.contains("\"\"") {
            return inside.replace("\"\"", "\"").into();
        }
        return inside.trim_matches(is_blank).into();
    }
    text.into()
}

/// The characters of `text` that are not in quotes or brackets, with their places.
fn outside_groups(text: &str) -> impl Iterator<Item = (usize, char)> {
    let mut place = 0;
    let mut starts_field = true;
    std::iter::from_fn(move || {
        loop {
            let start = place;
            let rest = &text[start..];
            let character = rest.chars().next()?;
            let quoted = if starts_field { quoted_len(rest) } else { None };
            let group_len = quoted.or_else(|| bracketed_len(rest));
            starts_field = is_separator(character);
            place += group_len.unwrap_or(character.len_utf8());
            if group_len.is_none() {
                return Some((start, character));
            }
        }
    })
}

/// The bytes of the quotation that starts `text`, if one does.
fn quoted_len(text: &str) -> Option<usize> {
    let (open, close) = QUOTES
        .into_iter()
        .find(|&(open, _)| text.starts_with(open))?;
    let mut characters = text[..text.floor_char_boundary(MOST_GROUP_BYTES)]
        .char_indices()
        .skip(1);
    while let Some((place, character)) = characters.next() {
        if character != close {
            continue;
        }
        let end = place + close.len_utf8();
        if text[end..].chars().next().is_none_or(is_separator) {
            return Some(end);
        }
        if text[end..].starts_with(open) {
            characters.next();
        }
    }
    None
}

/// The bytes of the brackets that start `text`, if some do and are closed.
fn bracketed_len(text: &str) -> Option<usize> {
    let (open, close) = BRACKETS
        .into_iter()
        .find(|&(open, _)| text.starts_with(open))?;
    let mut depth = 0;
    for (place, character) in text[..text.floor_char_boundary(MOST_GROUP_BYTES)].char_indices() {
        depth += i32::from(character == open) - i32::from(character == close);
        if depth == 0 {
            return Some(place + close.len_utf8());
        }
    }
    None
}
