//! How games on grids are shown and typed.
//!
//! A cell is written `(2,3)`: its row, then its column, from 1. [`picture`] draws grids, [`marks`]
//! puts winning moves and components on them, [`words`] words a move and [`typed`] reads one.

mod marks;
mod picture;
mod presentation;
mod rules;
mod typed;
mod words;

pub(super) use self::picture::{Glyph, GridPicture, laid_out};
pub(super) use self::presentation::Grids;
