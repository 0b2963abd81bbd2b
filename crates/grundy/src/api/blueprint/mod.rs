//! What `grundy-report` writes source from, and words rules from. It is not a stable interface.
//!
//! A [`SystemPlan`] names the sequences that a program needs, as heaps of one heap system. It has
//! their formulas, if any. Without those, a [`TablePlan`] says how to compute the heaps, with
//! a [`RareShortcut`] where it can. For a strip game, [`GapBoards`] or else [`PieceBoards`] say how
//! a board falls into members of those sequences. A game of one number that is no heap system may
//! have [`NumberMoves`] instead. A [`Rulebook`] is any game's rules as they were stated. A
//! [`MoveList`] and a [`KindCopy`] are what the hidden methods for explanations and plots return.

#![allow(missing_docs, reason = "the module is hidden")]

mod arithmetic;
mod gap_boards;
mod piece_boards;
mod plan;
mod rare;
mod reading;
mod recurrence;
mod terms;

pub use self::arithmetic::{NumberClause, NumberList, NumberMove, NumberMoves};
pub use self::gap_boards::{GapBoards, GapKind};
pub use self::piece_boards::{CellSets, FrameKind, PieceBoards, PieceMove};
pub use self::plan::{Boards, SystemPlan};
pub use self::rare::RareShortcut;
pub use self::reading::HeapReading;
pub use self::recurrence::{SharedPeriod, TablePlan};
pub use self::terms::PlainTerm;
pub use crate::api::derivation::KindCopy;
pub use crate::rules::arithmetic::{
    ArgumentOutline, ClauseOutline, ListFunction, ListOutline, MoveOutline, ResultOutline,
    TermOutline,
};
pub use crate::rules::heaps::{HeapMove, Leaves, NamedSet, Shape, SizeRule, Takes};
pub use crate::rules::{CellRules, HeapEntry, MoveList, Rulebook};
