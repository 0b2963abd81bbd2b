//! Games on a rectangle of cells: those that a rule file states, NoGo and Chomp.
//!
//! Everything here is written for plainness, not speed. It is what the search is tested against.
//!
//! | Job | Files |
//! | --- | --- |
//! | reading rule files | `file`, `syntax`, `doubts` |
//! | from what a file says to shapes of cells | `written`, `images` |
//! | reading and showing positions | `reader`, `saved` |
//! | the moves of each sort of rules | `attempt`, `matching`, `nogo`, `chomp` |
//! | the game as the rest of the library sees it | `moves`, `ruleset` |
//!
//! A cell's *index* counts the cells row by row, from 0.

mod attempt;
mod chomp;
mod doubts;
mod file;
mod images;
mod matching;
mod moves;
mod nogo;
#[cfg(test)]
pub(crate) mod random;
mod reader;
mod ruleset;
mod saved;
mod syntax;
mod written;

pub(crate) use self::attempt::{Attempt, Ruling};
pub(crate) use self::file::{GridFile, is_meant_for_grids};
pub(crate) use self::ruleset::{GridRules, GridRuleset};
