//! The kernel for games with few rare heaps: guess each value from those alone, then prove it.
//!
//! A *guess* is the least common value that no pair with a rare value gives. That value is
//! certainly no option, and every smaller common value is one. It is the heap's true value if every
//! smaller rare value is an option too, and a move that shows this for one of them is a *witness*.
//!
//! Common values are held as [indices](super::mask::Mask::index) of a byte each, so that a vector
//! works on 32 or 64 consecutive heaps at once.
//!
//! - [`kernel`] bids and sets a stint up, from a [`plan`] and the [`pages`] of recent indices.
//! - [`team`] is the loop that each thread runs. It guesses a [`batch`], for which [`sources`]
//!   gathers options by a byte [`lookup`], and [`settle`] takes the least absent one.
//! - [`prover`] finds the witnesses: in bulk, by [`probes`] into [`bitsets`], and for the few heaps
//!   left over by a [`scan`]. New probes come from [`candidates`], up to some [`depth`].

mod batch;
mod bitsets;
mod candidates;
mod depth;
mod kernel;
mod lookup;
mod pages;
mod plan;
mod probes;
mod prover;
mod scan;
mod settle;
mod sources;
mod team;

pub(super) use self::kernel::GuessKernel;
