//! Infinite sets of numbers that users name, such as the primes.
//!
//! A [`basic`] set has a name, and a [`set`] joins several or takes their complement. Members are
//! tested and listed one by one, so a heap of 10^18 needs no list of those below it.

mod basic;
mod set;

pub(super) use self::basic::BasicSet;
pub use self::set::NamedSet;
