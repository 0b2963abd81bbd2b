//! What a position and a move are, for each kind of game, and how users write them.
//!
//! Each kind has a folder, and implements [`Ruleset`] there. Nothing here computes a value.

pub(crate) mod arithmetic;
mod doubt;
mod family;
mod file_names;
pub(crate) mod graphs;
pub(crate) mod grids;
pub(crate) mod heaps;
mod move_list;
mod rule_file;
mod rulebook;
mod ruleset;
pub(crate) mod shapes;
pub(crate) mod strips;

pub(crate) use self::family::{Family, HOLE, TablePlace};
pub use self::move_list::MoveList;
pub use self::rulebook::{CellRules, HeapEntry, Rulebook};
pub use self::ruleset::PlayedOn;
pub(crate) use self::ruleset::{Ruleset, State};
