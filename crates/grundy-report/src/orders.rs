//! The words that a user may type in a match, beside moves.

/// What such a word asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Order {
    Quit,
    Help,
    Hint,
    Undo,
    Moves,
    Rules,
}

impl Order {
    /// The order that a trimmed `line` gives, in any letter case.
    pub fn read(line: &str) -> Option<Self> {
        Some(match line.to_lowercase().as_str() {
            "quit" | "q" | "exit" => Self::Quit,
            "" | "help" | "?" => Self::Help,
            "hint" | "h" => Self::Hint,
            "undo" | "u" => Self::Undo,
            "moves" => Self::Moves,
            "rules" => Self::Rules,
            _ => return None,
        })
    }
}
