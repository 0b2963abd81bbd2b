//! Games on numbers, whose moves are written as Python's generators are.
//! `docs/arithmetic.md` is the reference.
//!
//! A rule [`mod@file`] or an [`mod@inline`] rule is put through [`reading`], which gives the
//! [`syntax`] of its moves. The [`evaluator`] is their definition: it lists the options of one
//! [`point`], from the exact values of [`expressions`], [`operators`] and [`lists`], or reports a
//! [`fault`]. Its one shortcut is the [`narrowing`] of long loops. The engine has quicker ways,
//! which are tested against it. [`fixing`] restates the rules without the numbers that no move
//! changes. An [`outline`] is what a move is put into words from.

mod evaluator;
mod expressions;
mod fault;
mod file;
mod fixing;
mod inline;
mod lists;
mod narrowing;
mod operators;
mod outline;
mod point;
mod reading;
mod ruleset;
mod syntax;

pub(crate) use self::evaluator::{Allowance, Evaluator, Reached, break_if};
pub(crate) use self::file::{NumberFile, is_meant_for_numbers, with_parameter};
pub(crate) use self::inline::{inline_as_file, is_inline};
pub(crate) use self::lists::{Steps, digits_of};
pub(crate) use self::operators::{Binary, Unary};
pub use self::outline::{
    ArgumentOutline, ClauseOutline, ListOutline, MoveOutline, ResultOutline, TermOutline,
};
pub(crate) use self::point::{Point, show_point};
pub(super) use self::reading::read_outline;
pub(crate) use self::ruleset::{NumberRuleset, Summand, move_to};
pub use self::syntax::ListFunction;
pub(crate) use self::syntax::{Clause, Expr, List, MoveRule, NumberRules, SumTerm, Yield};
