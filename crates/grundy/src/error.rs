//! The library's error type.

use std::fmt::Display;

/// A result whose error is an [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why there is no answer. The message names the place, the cause and, where there is one, the mend.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    kind: ErrorKind,
    message: String,
}

/// The broad cause of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A game, position or file is malformed, or the rules let play go on for ever.
    Input,
    /// A stated limit was reached. See [`Options`](crate::Options).
    Limit,
    /// A file could not be read or written, or a store is in use.
    Io,
    /// A certificate's claim is false, or could not be established.
    Check,
    /// The run was cancelled.
    Interrupted,
}

impl Error {
    /// An error with the given cause and message.
    pub fn new(kind: ErrorKind, message: impl Display) -> Self {
        Self {
            kind,
            message: message.to_string(),
        }
    }

    /// The broad cause.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    pub(crate) fn input(message: impl Display) -> Self {
        Self::new(ErrorKind::Input, message)
    }

    pub(crate) fn limit(message: impl Display) -> Self {
        Self::new(ErrorKind::Limit, message)
    }

    pub(crate) fn io(place: impl Display, cause: impl Display) -> Self {
        Self::new(ErrorKind::Io, format!("{place}: {cause}"))
    }

    /// The same error, with `place` in front of its message.
    pub fn at(self, place: impl Display) -> Self {
        Self::new(self.kind, format!("{place}: {}", self.message))
    }

    /// Bad input, shown as `line` with a caret under character `column` (counted from 0).
    pub(crate) fn pointing(message: impl Display, line: &str, column: usize) -> Self {
        const CONTEXT: usize = 50;
        let skipped = column.saturating_sub(CONTEXT);
        let visible = |c: char| if c.is_control() { ' ' } else { c };
        let shown: String = line
            .chars()
            .skip(skipped)
            .take(2 * CONTEXT)
            .map(visible)
            .collect();
        Self::input(format!(
            "{message}\n    {shown}\n    {}^",
            " ".repeat(column - skipped)
        ))
    }
}

/// Users' text, cut to a length that suits a message.
pub(crate) fn excerpt(text: &str) -> String {
    match text.char_indices().nth(60) {
        Some((end, _)) => format!("{} ...", &text[..end]),
        None => text.to_owned(),
    }
}

/// The word among `known` that `typed` is most likely a slip for.
pub(crate) fn closest<'a>(
    typed: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    let typed = excerpt(typed).to_lowercase();
    let scored = known
        .into_iter()
        .map(|word| (strsim::jaro_winkler(&typed, word), word));
    scored
        .filter(|&(score, _)| score > 0.8)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, word)| word)
}
