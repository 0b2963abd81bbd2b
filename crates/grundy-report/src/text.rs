//! Small tools for wording and laying out text.

use std::fmt::{Display, Write};

/// Users' text without the control characters that a terminal would obey.
pub(crate) fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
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
