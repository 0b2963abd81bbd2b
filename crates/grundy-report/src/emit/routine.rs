//! A function with loops, written once in a few lines of a plain notation and then in any language.
//!
//! The notation is Python's with three changes: a variable is declared by `let`, `/` divides whole
//! numbers, and the logic is C's (`&&`, `||`, `true`). `zeros(len)` makes an array. Every number
//! has the same type, and nothing but `n` is a parameter.

use super::phrases::INDENT;
use super::syntax::Array;

/// A function of `n`.
pub(super) struct Routine {
    pub name: String,
    pub returns: Returns,
    /// Whether its numbers may be negative on the way to the result.
    pub is_signed: bool,
    pub arrays: Vec<Array>,
    /// In the plain notation.
    pub body: String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Returns {
    Number,
    Truth,
}

/// What one line of a body does.
#[derive(Clone, Copy)]
pub(super) enum Step<'a> {
    Let {
        name: &'a str,
        value: &'a str,
    },
    Zeros {
        name: &'a str,
        len: &'a str,
    },
    /// An assignment or `continue`, which is the same in every language.
    Change(&'a str),
    Return(&'a str),
    /// `if` or `while`, which opens a block.
    Open {
        keyword: &'a str,
        condition: &'a str,
    },
    Else,
}

impl Routine {
    /// One that returns a number, and has no arrays and no negative numbers.
    pub fn plain(name: &str, body: &str) -> Self {
        Self {
            name: name.to_owned(),
            returns: Returns::Number,
            is_signed: false,
            arrays: Vec::new(),
            body: body.to_owned(),
        }
    }

    /// Whether the body assigns to the variable `name`, or to one of its elements.
    pub fn changes(&self, name: &str) -> bool {
        self.steps().any(|(_, step)| {
            matches!(step, Step::Change(line) if line.split([' ', '[']).next() == Some(name))
        })
    }

    /// The body, with each step as `spell` writes it.
    pub fn indented(&self, spell: impl Fn(Step) -> String) -> String {
        let lines = self.steps().map(|(depth, step)| line(depth, &spell(step)));
        lines.collect()
    }

    /// The same, with a brace to close each block. `spell` writes the one that opens it.
    pub fn braced(&self, spell: impl Fn(Step) -> String) -> String {
        let mut text = String::new();
        let mut open_blocks = 0;
        for (depth, step) in self.steps() {
            // An `else` closes the last block on its own line.
            let kept = depth + usize::from(matches!(step, Step::Else));
            text.extend((kept..open_blocks).rev().map(|outer| line(outer, "}")));
            text += &line(depth, &spell(step));
            open_blocks = depth + usize::from(matches!(step, Step::Open { .. } | Step::Else));
        }
        text.extend((0..open_blocks).rev().map(|outer| line(outer, "}")));
        text
    }

    /// Each step, after the number of blocks that it is in.
    fn steps(&self) -> impl Iterator<Item = (usize, Step<'_>)> {
        let lines = self.body.lines().filter(|line| !line.is_empty());
        lines.map(|line| {
            let bare = line.trim_start();
            ((line.len() - bare.len()) / INDENT.len(), step_of(bare))
        })
    }
}

fn line(depth: usize, text: &str) -> String {
    format!("{}{text}\n", INDENT.repeat(depth + 1))
}

fn step_of(line: &str) -> Step<'_> {
    if let Some(opening) = line.strip_suffix(':') {
        return match opening.split_once(' ') {
            Some((keyword, condition)) => Step::Open { keyword, condition },
            None => Step::Else,
        };
    }
    if let Some(value) = line.strip_prefix("return ") {
        return Step::Return(value);
    }
    let declared = line
        .strip_prefix("let ")
        .and_then(|rest| rest.split_once(" = "));
    let Some((name, value)) = declared else {
        return Step::Change(line);
    };
    match value
        .strip_prefix("zeros(")
        .and_then(|rest| rest.strip_suffix(')'))
    {
        Some(len) => Step::Zeros { name, len },
        None => Step::Let { name, value },
    }
}
