//! The kernels, which compute the next values of a heap system from those before.
//!
//! Each implements [`kernel::Kernel`] for one form of storage, and a [`Scheduler`] gives every
//! stint of work to the one that expects to be cheapest. `docs/algorithms.md` explains the methods.
//!
//! - [`general`] takes any system, with 32-bit values.
//! - [`pairs`] holds the two vectorised kernels, for 16-bit values and splits into two heaps. Their
//!   threads share a table through [`log`] and [`relay`], and [`crew`] says how many may run.

mod crew;
mod general;
mod kernel;
mod log;
mod pairs;
mod relay;
mod scheduler;
mod tuning;

pub(crate) use self::general::Partitions;
pub(super) use self::general::WideColumns;
pub(super) use self::kernel::{NeedsHistory, Storage};
pub(crate) use self::pairs::Recurrence;
pub(super) use self::pairs::{NARROW_VALUES, NarrowColumns, first_narrow_heap};
pub(super) use self::scheduler::Scheduler;
pub(crate) use self::tuning::Tuning;
#[cfg(test)]
pub(super) use self::tuning::vector_levels;
