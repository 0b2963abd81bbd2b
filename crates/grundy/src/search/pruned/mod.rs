//! The fast search, for games whose positions pack into words. `docs/search.md` gives the method.
//!
//! It asks "is the value k?", which one option of value k refutes, so most positions are never
//! met. Where that does not pay it takes the mex of all options instead.
//!
//! | File | Job |
//! | --- | --- |
//! | `rules` | [`PackedRules`], the trait by which a game lists its options |
//! | `list` | the [`OptionList`] that they are written to, and a single [`PackedSum`] |
//! | `knowledge` | what is known of a position's value |
//! | `pages` | memory for tables, with hints to the system and the processor |
//! | `key` | a packed position with its hash |
//! | `bucket` | the entries that one hash leads to, and how threads share them |
//! | `table` | knowledge by exact key, for all threads at once, in a fixed space |
//! | `copying` | moves entries to a larger table, on all threads |
//! | `tables` | a table for each length of key, and their growth within the memory limit |
//! | `excluded`, `open` | the values that a position lacks; its options that have no value yet |
//! | `frame` | the search of one position: which option to look into next |
//! | `choice` | the choice between the two methods |
//! | `games` | the tables of several games, within one memory limit |
//! | `team` | what threads share: the count of positions, and who is working where |
//! | `worker` | one thread's depth-first walk |
//! | `searcher` | [`Searcher`], which engines ask; it starts the threads |
//! | `solver` | [`PackedSearch`], the same for users |

mod bucket;
mod choice;
mod copying;
mod excluded;
mod frame;
mod games;
mod key;
mod knowledge;
mod list;
mod open;
mod pages;
mod rules;
mod searcher;
mod solver;
mod table;
mod tables;
mod team;
#[cfg(test)]
mod tests;
mod worker;

pub(crate) use self::games::GameId;
pub use self::list::OptionList;
pub(crate) use self::list::{PackedSum, Portion};
pub use self::rules::PackedRules;
pub(crate) use self::searcher::Searcher;
pub use self::solver::PackedSearch;
