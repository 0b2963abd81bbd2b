//! A likely slip in a rule file that can be played all the same.

use std::fmt::Display;

/// A warning, with what it takes to find its place in the file.
pub(super) struct Doubt {
    /// The key whose value holds the slip.
    pub key: &'static str,
    /// The symbol or the entry to point at, in that value.
    pub culprit: String,
    pub message: String,
}

impl Doubt {
    pub fn new(key: &'static str, culprit: impl Display, message: String) -> Self {
        let culprit = culprit.to_string();
        Self {
            key,
            culprit,
            message,
        }
    }

    /// The doubt about a winning pattern, `win`, that holds a `forbidden` one.
    pub fn of_forbidden_win(win: &str, forbidden: &str) -> Self {
        let message = format!(
            "the winning pattern \"{win}\" holds the forbidden \"{forbidden}\", so no move can \
             make it"
        );
        Self::new(PatternList::WIN.key, win, message)
    }
}

/// One of a file's lists of patterns.
#[derive(Clone, Copy)]
pub(super) struct PatternList {
    pub key: &'static str,
    /// What a message calls its patterns.
    pub adjective: &'static str,
}

impl PatternList {
    pub const FORBID: Self = Self {
        key: "forbid",
        adjective: "forbidden",
    };
    pub const WIN: Self = Self {
        key: "win",
        adjective: "winning",
    };
    pub const DEAD: Self = Self {
        key: "dead",
        adjective: "dead",
    };
}
