//! Small tools for wording and laying out text.

use std::fmt::{Display, Write};

use grundy::printable;

/// A longer run of consecutive numbers is easier to read as a range.
const LONGEST_RUN_SPELT: usize = 6;

/// Users' text, [`printable`], and cut short after `most_chars`.
pub(crate) fn shortened(text: &str, most_chars: usize) -> String {
    match text.char_indices().nth(most_chars) {
        Some((end, _)) => format!("{} ...", printable(&text[..end])),
        None => printable(text).into_owned(),
    }
}

/// A count and its noun, as in `1 line` or `2 lines`.
pub(crate) fn counted(count: u64, noun: &str) -> String {
    let ending = if count == 1 { "" } else { "s" };
    format!("{count} {noun}{ending}")
}

/// `items` with `separator` between them.
pub(crate) fn joined(items: impl IntoIterator<Item = impl Display>, separator: &str) -> String {
    let mut text = String::new();
    for (index, item) in items.into_iter().enumerate() {
        if index > 0 {
            text += separator;
        }
        let _ = write!(text, "{item}");
    }
    text
}

/// A last term of a sum: ` + 3`, ` - 3`, or nothing for 0.
pub(crate) fn added(term: i128) -> String {
    if term == 0 {
        return String::new();
    }
    let sign = if term < 0 { '-' } else { '+' };
    format!(" {sign} {}", term.abs())
}

/// `items` as prose lists them, as in `1, 3 or 4`, with this `conjunction` before the last.
pub(crate) fn listed(items: &[String], conjunction: &str) -> String {
    match items {
        [others @ .., last] if !others.is_empty() => {
            format!("{} {conjunction} {last}", others.join(", "))
        }
        _ => items.concat(),
    }
}

/// Ascending `numbers`, with each long run of consecutive ones as its ends and `dash` between them.
pub(crate) fn in_ranges<'a>(numbers: &'a [u64], dash: &'a str) -> impl Iterator<Item = String> {
    let runs = numbers.chunk_by(|one, next| one + 1 == *next);
    runs.flat_map(move |run| {
        if run.len() > LONGEST_RUN_SPELT {
            return vec![format!("{}{dash}{}", run[0], run[run.len() - 1])];
        }
        run.iter().map(u64::to_string).collect()
    })
}

/// How many entries of `entry_width` characters go in a row that has `room` for so many characters.
/// It divides ten, so that an entry's number is easily read off.
pub(crate) fn round_row_len(room: usize, entry_width: usize) -> usize {
    let fits = |len: &usize| len * entry_width <= room;
    [10, 5, 2].into_iter().find(fits).unwrap_or(1)
}

/// `rows` in aligned columns, each line after `indent`.
pub(crate) fn columns<const N: usize>(rows: &[[String; N]], indent: &str) -> String {
    let mut widths = [0; N];
    for row in rows {
        for (width, entry) in widths.iter_mut().zip(row) {
            *width = entry.chars().count().max(*width);
        }
    }
    let mut text = String::new();
    for row in rows {
        let padded = row
            .iter()
            .zip(widths)
            .map(|(entry, width)| format!("{entry:width$}"));
        text += indent;
        text += joined(padded, "  ").trim_end();
        text += "\n";
    }
    text
}
