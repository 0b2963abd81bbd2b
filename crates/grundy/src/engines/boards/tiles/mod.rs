//! The packing for games in which a move only fills a shape of free cells, a *tile*, as in Cram.
//!
//! A cell that only one move covers cannot make two moves conflict. So a tile with just one cell
//! that other moves cover plays as that cell alone, a *single*, whichever way it pointed. A
//! position is two bitboards: its cells, and those of them that are singles.
//!
//! | File | Job |
//! | --- | --- |
//! | `tiling` | recognises such rules, and finds their symmetries |
//! | `patches` | reduces and splits positions, several at once |
//! | `difficulty` | estimates how long each takes to search |
//! | `least` | the least image of each of several positions |
//! | `stages` | takes options through those steps, to make keys of them |
//! | `tiler` | plays the moves, the most promising first |

mod difficulty;
mod least;
mod patches;
mod stages;
mod tiler;
mod tiling;

pub(super) use self::tiling::Tiling;
