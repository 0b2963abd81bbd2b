//! Counts the options of a heap that have a given value, without listing them.
//!
//! [`options`] goes through the moves of the rules. Two heaps are counted as [`pairs`], which
//! segments of strips use too. More are [`arrangements`]: from a proof, those come from the
//! automaton of [`carries`], and from a table they are counted as [`partitions`].

mod arrangements;
mod carries;
mod options;
mod pairs;
mod partitions;

pub(super) use self::options::count_moves_to;
pub(crate) use self::pairs::count_pairs;
