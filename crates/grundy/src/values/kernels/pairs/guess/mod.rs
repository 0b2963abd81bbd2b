//! The kernel for games with few rare heaps: guess each value from those alone, then prove it.
//!
//! A *guess* is the least common value that no pair with a rare value gives. That value is
//! certainly no option, and every smaller common value is one. It is the heap's true value if every
//! smaller rare value is an option too, and a move that shows this for one of them is a *witness*.
//!
//! Common values are held as [indices](super::mask::Mask::index), so a heap's options fit a few
//! 32-bit words, and 16 consecutive heaps are worked on at once.
//!
//! - [`kernel`] bids and sets a stint up, from a [`plan`] and the [`indices`] of recent values.
//! - [`team`] is the loop that each thread runs. It guesses a [`batch`], for which [`lanes`]
//!   gathers options and [`settle`] takes the least absent one.
//! - [`prover`] finds the witnesses: in bulk, by [`probes`] into [`bitsets`], and for the few heaps
//!   left over by a [`scan`].

mod batch;
mod bitsets;
mod indices;
mod kernel;
mod lanes;
mod plan;
mod probes;
mod prover;
mod scan;
mod settle;
mod team;

pub(super) use self::kernel::GuessKernel;
