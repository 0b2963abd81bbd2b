//! The vectorised kernels, for systems whose moves take a bounded number of tokens and leave at
//! most two heaps. Nearly all of a heap's options are then *pairs*: a small heap and a large one.
//!
//! - [`moves`] and [`columns`] are the system and its values, in the form that these kernels read.
//! - [`mask`] tells rare values from common ones, and [`census`] lists the heaps with rare values.
//! - [`guess`] is the kernel for few rare heaps, and [`sweep`] the one for many. [`roster`] lists
//!   them.
//!
//! `docs/algorithms.md` says why all of it is exact.

mod census;
mod columns;
mod guess;
mod mask;
mod moves;
mod roster;
mod sweep;

pub(crate) use self::columns::{NARROW_VALUES, NarrowColumns, Recurrence};
pub(crate) use self::moves::first_narrow_heap;
