//! Misère play for every kind of game.
//!
//! A kind says how its positions fall into pieces, by implementing [`PieceSplitting`] in a module
//! `misere` of its own folder. The one [`engine`] then answers for positions, and [`tables`] for
//! families.

mod counting;
mod engine;
mod splitting;
mod tables;
#[cfg(test)]
mod tests;

pub(crate) use self::engine::MisereEngine;
pub(crate) use self::splitting::{HasMisere, PieceSplitting};
pub(super) use self::splitting::{SplitSum, growing_number};
