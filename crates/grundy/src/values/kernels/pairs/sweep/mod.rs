//! The kernel for games with many rare heaps, or several kinds of heap.
//!
//! The [`sampler`] marks some of each heap's pairs, and leaves a set of values that are still
//! [`missing`]. Then the pairs are swept round and round through a [`sieve`], which has a [`watch`]
//! on the lowest of those. Once the least missing value has been watched for a whole [`round`], it
//! is no option, and everything below it is. So every value is established as it is made.
//!
//! - [`kernel`] bids and sets a stint up, from a [`plan`] and the byte [`planes`] of the values.
//! - [`team`] is the loop that each thread runs, and [`batch`] its work on 16 heaps.
//! - [`encoding`] cuts values into bytes for the sieve, [`tables`] hold those that it watches, and
//!   [`hits`] collects what it lets through.
//! - [`rare_pairs`] lists the pairs that can give a common value, where those are few.

mod batch;
mod encoding;
mod hits;
mod kernel;
mod missing;
mod plan;
mod planes;
mod rare_pairs;
mod round;
mod sampler;
mod sieve;
mod tables;
mod team;
mod watch;

pub(super) use self::kernel::SweepKernel;
