//! A move cut into its result, its loops and its conditions, for putting into words.
//!
//! The arithmetic within each stays as it is written, but with single spaces.

use super::syntax::ListFunction;

#[doc(hidden)]
pub struct MoveOutline {
    pub result: ResultOutline,
    pub clauses: Vec<ClauseOutline>,
}

#[doc(hidden)]
pub enum ResultOutline {
    Win,
    Position(String),
    Sum(Vec<TermOutline>),
}

/// One argument of `Sum`.
#[doc(hidden)]
pub enum TermOutline {
    Position(String),
    /// `*list`: a position for each item.
    Each(ListOutline),
}

#[doc(hidden)]
pub enum ClauseOutline {
    For {
        variable: String,
        list: ListOutline,
    },
    /// The whole clause, from its `if` on.
    If(String),
}

#[doc(hidden)]
pub enum ListOutline {
    /// The one, two or three arguments of `range`.
    Range(Vec<ArgumentOutline>),
    Of {
        function: ListFunction,
        argument: String,
    },
    /// The items, with their brackets.
    Items(String),
}

#[doc(hidden)]
pub struct ArgumentOutline {
    pub text: String,
    /// Whether no operator in it binds more loosely than a sum, so that a term can follow it
    /// without brackets.
    pub is_sum: bool,
}
