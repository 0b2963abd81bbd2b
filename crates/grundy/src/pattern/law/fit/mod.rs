//! Fits each form of law to a [`sample`], the start of a table, and offers what fits for trial.
//!
//! - [`choices`](mod@choices) reads laws off the digits or the prime factors, with a [`term`]
//!   for each branch.
//! - [`recurrences`](mod@recurrences) splits the sizes by residue, and fits each [`class`].
//! - [`losing`] looks at the losing sizes alone.
//!
//! Each gives up after a number of steps that is linear in the sample.

mod choices;
mod class;
mod losing;
mod recurrences;
mod sample;
mod term;

pub(super) use self::choices::choices;
pub(super) use self::losing::losing_sizes;
pub(super) use self::recurrences::recurrences;
pub(super) use self::sample::FittedValues;
