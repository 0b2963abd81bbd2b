//! From the text of a move to its syntax.
//!
//! The text is cut into [`tokens`], which a [`parser`] goes through. [`moves`] reads the result and
//! the clauses, [`expressions`] the arithmetic, and [`calls`] functions and lists. [`words`] has
//! the language's vocabulary, and the mends for what it lacks. [`outlines`] keeps the text of each
//! piece in place of its syntax.

mod calls;
mod expressions;
mod moves;
mod outlines;
mod parser;
mod tokens;
mod words;

pub(super) use self::moves::read_move;
pub(in crate::rules) use self::outlines::read_outline;
pub(super) use self::parser::Scope;
pub(super) use self::words::check_name;
