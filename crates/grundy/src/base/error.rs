//! The library's error type.

use std::fmt::{self, Display};

use serde::Serialize;

use super::quote::{printable, printable_message, with_caret};

/// A result whose error is an [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why there is no answer. The message names the place, the cause and, where there is one, the
/// mend.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    limit: Option<Limit>,
    problem: String,
    mend: Option<Box<str>>,
}

/// The broad cause of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A game, position or file is malformed, or the rules let play go on for ever.
    Input,
    /// A stated limit was reached. See [`Error::limit`].
    Limit,
    /// A file could not be read or written, or a store is in use.
    Io,
    /// A certificate's claim is false, or could not be established.
    Check,
    /// The run was cancelled.
    Interrupted,
}

/// A limit that the caller sets, and may raise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Limit {
    /// [`Options::limit`](crate::Options::limit), the last size that is computed.
    Size,
    /// [`Options::max_memory`](crate::Options::max_memory).
    Memory,
    /// [`Options::max_positions`](crate::Options::max_positions).
    Positions,
}

impl Limit {
    /// The flag of the `grundy` command that sets it.
    #[doc(hidden)]
    pub fn flag(self) -> &'static str {
        match self {
            Self::Size => "--limit",
            Self::Memory => "--max-memory",
            Self::Positions => "--max-positions",
        }
    }
}

impl Error {
    /// An error with the given cause and message. Control characters in the message are shown as
    /// escapes, and a very long line loses its middle.
    pub fn new(kind: ErrorKind, message: impl Display) -> Self {
        Self {
            kind,
            limit: None,
            problem: printable_message(&message.to_string()),
            mend: None,
        }
    }

    /// The broad cause.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The limit that was reached, if it is one that the caller may raise.
    ///
    /// ```
    /// use grundy::{Game, Limit, Options, Solver};
    ///
    /// let mut solver = Solver::with_options(&Game::new("0.007")?, &Options::new().limit(100));
    /// assert_eq!(solver.table(1000).unwrap_err().limit(), Some(Limit::Size));
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn limit(&self) -> Option<Limit> {
        self.limit
    }

    /// The message without its [mend](Self::mend).
    pub fn problem(&self) -> &str {
        &self.problem
    }

    /// The end of the message, if it advises a change of settings. It names them as flags of the
    /// `grundy` command and holds none of the user's text, so a program can put its own names in.
    ///
    /// ```
    /// use grundy::{Game, Options, Solver};
    ///
    /// let mut solver = Solver::with_options(&Game::new("0.007")?, &Options::new().limit(100));
    /// let error = solver.table(1000).unwrap_err();
    /// assert_eq!(error.mend(), Some("raise the limit with --limit"));
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn mend(&self) -> Option<&str> {
        self.mend.as_deref()
    }

    /// The same error, with `place` in front of its message.
    pub fn at(self, place: impl Display) -> Self {
        let place = place.to_string();
        let problem = printable_message(&format!("{}: {}", printable(&place), self.problem));
        Self { problem, ..self }
    }

    /// The same error, as that of size `n` of a table or member `n` of a family.
    pub(crate) fn at_member(self, n: u64) -> Self {
        self.at(format_args!("at n = {n}"))
    }

    /// The same error, with this as its [mend](Self::mend).
    pub(crate) fn with_mend(self, mend: impl Display) -> Self {
        let mend = Some(mend.to_string().into());
        Self { mend, ..self }
    }

    /// The same error of a table, with the advice to begin that at size `start`.
    pub(crate) fn with_later_start(self, start: u64) -> Self {
        self.with_mend(format_args!("a table can start later with --from {start}"))
    }

    pub(crate) fn input(message: impl Display) -> Self {
        Self::new(ErrorKind::Input, message)
    }

    /// Bad input, shown as `line` with a caret under character `column` (counted from 0).
    pub(crate) fn pointing(message: impl Display, line: &str, column: usize) -> Self {
        Self::input(format!("{message}\n{}", with_caret(line, column)))
    }

    /// The work would go past a limit that the caller may raise. The mend says how.
    pub(crate) fn past(limit: Limit, problem: impl Display) -> Self {
        let error = Self {
            limit: Some(limit),
            ..Self::new(ErrorKind::Limit, problem)
        };
        error.with_mend(format_args!("raise the limit with {}", limit.flag()))
    }

    /// The work would go past a limit that is built in.
    pub(crate) fn too_large(message: impl Display) -> Self {
        Self::new(ErrorKind::Limit, message)
    }

    pub(crate) fn io(place: impl Display, cause: impl Display) -> Self {
        Self::new(ErrorKind::Io, cause).at(place)
    }

    /// A claimed pattern is false, or could not be established.
    pub(crate) fn check(message: impl Display) -> Self {
        Self::new(ErrorKind::Check, message)
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.problem)?;
        match &self.mend {
            Some(mend) => write!(f, "; {mend}"),
            None => Ok(()),
        }
    }
}

impl std::error::Error for Error {}
