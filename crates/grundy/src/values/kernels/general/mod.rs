//! The kernel for every heap system, with 32-bit values.
//!
//! [`methods`] sorts a kind's moves by how their options are best found, and [`kernel`] takes the
//! mex of them all, heap by heap. Moves that leave three heaps or more get their options from
//! [`partitions`].

mod arrangement;
mod columns;
mod distinct;
mod kernel;
mod marks;
mod methods;
mod partitions;
mod pool;
mod subtraction;
mod value_set;

pub(crate) use self::columns::WideColumns;
pub(crate) use self::partitions::Partitions;
