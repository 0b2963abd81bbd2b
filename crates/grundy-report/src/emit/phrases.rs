//! The templates of one language, and the short expressions and statements that go in them.

use std::fmt::Display;

use super::template::Filling;
use crate::text::joined;

/// The spaces by which each block is indented.
pub(super) const INDENT: &str = "    ";

/// A list that takes more columns than this goes on lines of its own.
const WIDEST_INLINE_LIST: usize = 50;

/// The columns that such lines fill.
const LIST_WIDTH: usize = 110;

/// All are templates, but for the brackets and the words.
pub(super) struct Phrases {
    /// `wins(heaps)`.
    pub sum: &'static str,
    /// A function that fills a table, and what it does for one kind of heap.
    pub recurrence: &'static str,
    pub step: &'static str,
    /// The functions of arithmetic rules that are not among the `built_in` ones.
    pub helpers: &'static str,
    /// `wins(board)` and `winning_cells(board)`, in their two forms.
    pub gaps: &'static str,
    pub pieces: &'static str,

    /// Round a constant list, a list that grows, and a record.
    pub list: [&'static str; 2],
    pub growing_list: [&'static str; 2],
    pub record: [&'static str; 2],
    /// Round a printable ASCII character.
    pub character: [&'static str; 2],
    /// Declares `name` for a `list` of sizes, outside any function.
    pub declaration: &'static str,
    pub and: &'static str,
    pub or: &'static str,
    /// `then` if `condition`, else `otherwise`.
    pub choice: &'static str,
    /// The lesser of the sizes `a` and `b`.
    pub least: &'static str,
    /// A signed `number` as an index, and a `truth` as a signed number.
    pub index: &'static str,
    pub count: &'static str,
    /// The functions of arithmetic rules that the language has, each with its own name for it.
    pub built_in: &'static [(&'static str, &'static str)],
    /// The lines that return `value` if `condition`, and those that end a function with `value`.
    pub return_if: &'static str,
    pub return_last: &'static str,
    /// What a function returns that has a `value`, and that has none.
    pub some: &'static str,
    pub none: &'static str,
}

impl Phrases {
    pub fn choice(&self, condition: &str, then: &str, otherwise: &str) -> String {
        let filling = Filling::default().text("condition", condition);
        let filling = filling.text("then", then).text("otherwise", otherwise);
        filling.phrase(self.choice)
    }

    pub fn character(&self, character: char) -> String {
        let [open, close] = self.character;
        let is_special = character == '\\' || close.contains(character);
        let escape = if is_special { "\\" } else { "" };
        format!("{open}{escape}{character}{close}")
    }

    /// The body of a function that returns the value of the first of `cases` whose condition holds,
    /// or else `last`.
    pub fn branches(&self, cases: &[(String, String)], last: &str) -> String {
        let mut text = String::new();
        for (condition, value) in cases {
            let filling = Filling::default().text("condition", condition);
            text += &filling.text("value", value).lines(self.return_if);
        }
        text + &Filling::default()
            .text("value", last)
            .lines(self.return_last)
    }
}

/// `items` on one line, between `brackets`.
pub(super) fn inline(brackets: [&str; 2], items: impl IntoIterator<Item = impl Display>) -> String {
    format!("{}{}{}", brackets[0], joined(items, ", "), brackets[1])
}

/// The same, but on lines of their own if they are many. The list starts `depth` blocks deep.
pub(super) fn listed(
    brackets: [&str; 2],
    items: impl IntoIterator<Item = impl Display>,
    depth: usize,
) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    let one_line = inline(brackets, &items);
    if one_line.len() <= WIDEST_INLINE_LIST {
        return one_line;
    }
    // Long lists of numbers go without spaces, since judges count bytes.
    let are_numbers = items[0].starts_with(|first: char| first.is_ascii_digit());
    let gap = if are_numbers { "" } else { " " };
    let mut text = brackets[0].to_owned();
    let mut width = LIST_WIDTH;
    for item in items {
        if width + item.len() >= LIST_WIDTH {
            text += &format!("\n{}", INDENT.repeat(depth + 1));
            width = INDENT.len() * (depth + 1);
        } else {
            text += gap;
        }
        text += &format!("{item},");
        width += item.len() + 1 + gap.len();
    }
    text + &format!("\n{}{}", INDENT.repeat(depth), brackets[1])
}
