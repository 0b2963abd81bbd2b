//! The engine for strip games: from rules on cells to segments, heap systems and, where those fail,
//! a search.

mod closure;
mod ends;
mod engine;
mod gaps;
mod merge;
mod pieces;
mod segments;
mod solver;
mod split;
mod views;

pub(crate) use self::engine::StripEngine;
pub(crate) use self::solver::StripSolver;
