//! What `grundy-report` writes source from. It is not a stable interface.
//!
//! An [`Outline`] names the sequences that a program needs, as heaps of one heap system. It has
//! their formulas, if any. Without those, a [`Recurrence`] says how to compute the heaps, with
//! [`RareHeaps`] to shorten the work. For a strip game, [`GapBoards`] or else [`PieceBoards`] say
//! how a board falls into members of those sequences. A game of one number that is no heap system
//! may have [`NumberMoves`] instead.

#![allow(missing_docs, reason = "the module is hidden")]

mod arithmetic;
mod gap_boards;
mod outline;
mod piece_boards;
mod rare;
mod reading;
mod recurrence;
mod terms;

pub use self::arithmetic::{NumberClause, NumberList, NumberMove, NumberMoves};
pub use self::gap_boards::{GapBoards, GapKind};
pub use self::outline::{Boards, Outline};
pub use self::piece_boards::{CellSets, FrameKind, PieceBoards, PieceMove};
pub use self::rare::RareHeaps;
pub use self::reading::Reading;
pub use self::recurrence::{Cycle, NamedTakes, Recurrence, Remainder, TakeRule, TakeSet};
pub use self::terms::Term;
