//! Some options of a position, in the form of a generator: loops and conditions, and then a value.

use super::phrases::INDENT;

/// The values that go into `seen`. All its expressions are already in the language's syntax.
pub(super) struct OptionSet {
    pub clauses: Vec<OptionClause>,
    pub value: String,
    /// Whether its variables may be negative. Otherwise they are sizes.
    pub is_signed: bool,
}

#[derive(Clone)]
pub(super) enum OptionClause {
    If(String),
    Range {
        name: String,
        first: String,
        end: RangeEnd,
        step: u64,
    },
    /// Over an ascending list of sizes that has a name, and only while they are `below` something.
    Sizes {
        name: String,
        list: String,
        below: Option<String>,
    },
    /// Over the result of a call.
    Each {
        name: String,
        list: String,
    },
    Items {
        name: String,
        items: Vec<String>,
    },
}

#[derive(Clone)]
pub(super) enum RangeEnd {
    Below(String),
    UpTo(String),
}

impl RangeEnd {
    /// The first number past the range.
    pub fn stop(&self) -> String {
        match self {
            Self::Below(stop) => stop.clone(),
            Self::UpTo(last) => format!("{last} + 1"),
        }
    }
}

/// `lines`, one block deeper.
pub(super) fn indented(lines: Vec<String>) -> Vec<String> {
    let deeper = |line: String| format!("{INDENT}{line}");
    lines.into_iter().map(deeper).collect()
}

/// `body` between braces, after `head`.
pub(super) fn block(head: &str, body: Vec<String>) -> Vec<String> {
    [
        vec![format!("{head} {{")],
        indented(body),
        vec!["}".to_owned()],
    ]
    .concat()
}
