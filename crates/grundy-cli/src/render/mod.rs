//! Results as text for people.

mod answers;
mod boards;
mod explain;
mod patterns;

use std::io::IsTerminal;

pub use self::answers::{answer, answer_line, one_move};
pub(crate) use self::boards::board;
pub use self::explain::explanation;
pub use self::patterns::pattern;
pub(crate) use self::patterns::{shape, summary};

/// What the text is shown on.
#[derive(Clone, Copy)]
pub struct Screen {
    width: usize,
    colour: bool,
}

impl Screen {
    /// A file or a pipe.
    pub const PLAIN: Self = Self {
        width: 100,
        colour: false,
    };

    /// Standard output. It has colour only if it is a terminal and `NO_COLOR` is not set.
    pub(crate) fn detect() -> Self {
        if !std::io::stdout().is_terminal() {
            return Self::PLAIN;
        }
        let colour = std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
            && std::env::var_os("TERM").is_none_or(|term| term != "dumb");
        Self {
            width: usize::from(console::Term::stdout().size().1).max(30),
            colour,
        }
    }

    /// `text` in an ANSI style, such as `1` for bold.
    fn paint(self, style: &str, text: &str) -> String {
        if self.colour {
            format!("\x1b[{style}m{text}\x1b[0m")
        } else {
            text.into()
        }
    }

    /// `items` after `label`, separated by commas, on as many lines as they need.
    fn wrap(self, label: &str, items: impl IntoIterator<Item = String>) -> String {
        let (mut text, mut column) = (label.to_owned(), label.chars().count());
        for (index, item) in items.into_iter().enumerate() {
            let fits = column + item.len() + 3 <= self.width;
            text += if index == 0 {
                " "
            } else if fits {
                ", "
            } else {
                ",\n    "
            };
            column = if index == 0 || fits { column + 2 } else { 4 } + item.len();
            text += &item;
        }
        text + "\n"
    }
}

/// Users' text without the control characters that a terminal would obey.
pub(crate) fn plain(text: &str) -> String {
    text.replace(char::is_control, " ")
}

/// `1 line`, `2 lines`.
pub(crate) fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Rows in aligned columns, each line after `indent`.
pub(crate) fn columns(rows: &[Vec<String>], indent: &str) -> String {
    let width = |column: usize| {
        rows.iter()
            .filter_map(|row| row.get(column))
            .map(|cell| cell.chars().count())
            .max()
            .unwrap_or(0)
    };
    let widths: Vec<usize> = (0..rows.iter().map(Vec::len).max().unwrap_or(0))
        .map(width)
        .collect();
    let line = |row: &Vec<String>| {
        row.iter()
            .zip(&widths)
            .map(|(cell, width)| format!("{cell:width$}  "))
            .collect::<String>()
    };
    rows.iter()
        .map(|row| format!("{indent}{}\n", line(row).trim_end()))
        .collect()
}
