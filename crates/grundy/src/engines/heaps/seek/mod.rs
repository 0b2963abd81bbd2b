//! Finds the sizes that the first of several heaps can have, given their total and the xor of their
//! values. That is how a winning split is found, in a heap or in a segment of a strip.
//!
//! [`seeker`] picks the way by what is known of the values: a scan of their [`table`], a look at
//! one [`period`] where they repeat exactly, or the automaton of [`carries`] where they may rise.
//! The last two reach a total of 10^18.

mod carries;
mod period;
mod seeker;
mod sought;
mod table;

pub(crate) use self::seeker::Seeker;
pub(crate) use self::sought::Sought;
