//! How each kind of game is shown and typed.
//!
//! Each kind of game implements [`Presentation`] in a file or folder of its own, and
//! [`presentation_of`] is the only function that asks which kind a game is. To add a kind of game,
//! write its file and give it a line there.

mod choice;
mod graphs;
mod grids;
mod heaps;
mod interface;
mod letters;
mod numbers;
mod row_of_parts;
mod rule_file;
mod strips;

pub(crate) use self::choice::presentation_of;
pub(crate) use self::interface::{Presentation, TypedMove, slip};
pub(crate) use self::row_of_parts::{ARROW, parts_in_a_row};
