//! From a heap system to its values.
//!
//! A [`Table`] grows on demand, from the [`store`] where it can and by the [`kernels`] where it
//! must. Its values are read through a type that says which of them are there:
//!
//! - a [`Prefix`] has every heap below some length;
//! - a [`Pass`] goes over the heaps once, and lets the table drop those behind it.
//!
//! [`mod@reference`] computes values straight from the definition, and every kernel is tested
//! against it.

mod column;
mod comparison;
mod cost;
mod held;
mod kernels;
mod pass;
mod prefix;
pub(crate) mod reference;
mod spill;
mod store;
mod summary;
mod table;
#[cfg(test)]
mod tests;

pub(crate) use self::column::{Column, with_column};
pub(crate) use self::comparison::Comparison;
pub(crate) use self::cost::least_cycles_for;
pub(crate) use self::kernels::{Partitions, Tuning};
pub(crate) use self::pass::Pass;
pub(crate) use self::prefix::{Prefix, Rarity};
pub use self::summary::Summary;
pub(crate) use self::summary::Tally;
pub(crate) use self::table::Table;
