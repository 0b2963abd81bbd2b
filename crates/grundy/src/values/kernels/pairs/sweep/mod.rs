//! The kernel for games with many rare heaps, or several kinds of heap.
//!
//! Each heap has a set of values that are still [`missing`]. Its pairs are swept round and round
//! through a [`sieve`] that watches the lowest of those. Once the least missing value has been
//! watched for a whole [`round`], it is no option, and everything below it is. So every value is
//! established as it is made.
//!
//! - [`kernel`] bids and sets a stint up, from a [`plan`] and the byte [`planes`] of the values.
//! - [`team`] is the loop that each thread runs, with a [`task`] for each heap of its batch.
//! - [`rare_pairs`] lists the pairs that matter where most are skipped.
//! - [`encoding`] cuts values into digits for the sieve, and [`hits`] collects what it lets
//!   through.

mod encoding;
mod hits;
mod kernel;
mod missing;
mod plan;
mod planes;
mod rare_pairs;
mod round;
mod sieve;
mod task;
mod team;

pub(super) use self::kernel::SweepKernel;
