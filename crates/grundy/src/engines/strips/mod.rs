//! The engine for strip games: from rules on cells to segments, heap systems and, where those fail,
//! a search. "From strips to heaps" in `docs/algorithms.md` gives the idea.
//!
//! A board is cut into *stretches* of cells that do not affect each other. A stretch with its
//! surroundings is a *piece*, a game of its own. A piece that is one run is a *segment*.
//!
//! | File | Job |
//! | --- | --- |
//! | `pieces/` | cuts cells into pieces, and plays in them |
//! | `fast/` | hands pieces to the fast search |
//! | `search` | values a piece by that or by the memo |
//! | `segments/` | turns kinds of segment into a heap system |
//! | `valuer` | values any piece, by one of those two |
//! | `gaps` | values a short board of a simple game in one pass |
//! | `engine` | answers the library's questions, with the help of the files below |
//! | `questions` | gives each of them a budget, and puts it again where that may help |
//! | `stretches` | the stretches of a board, and its value |
//! | `rings` | rings that hold one symbol, which cannot be cut |
//! | `winning` | the winning moves of a quiet position |
//! | `segment_moves` | those of them that are in a long segment |
//! | `threats` | the winning moves of a position that can be won at once |
//! | `counting` | how many winning moves there are |
//! | `views` | the sequences that tables and patterns show |
//! | `family_view` | the families that are such sequences |
//! | `members` | tables the other families, and irregular empty boards, board by board |
//! | `misere/` | the pieces and the heap systems of misère play |

mod counting;
mod engine;
mod family_view;
mod fast;
mod gaps;
mod members;
mod misere;
mod pieces;
mod questions;
mod rings;
mod search;
mod segment_moves;
mod segments;
mod stretches;
mod threats;
mod valuer;
mod views;
mod winning;

pub(crate) use self::engine::StripEngine;
