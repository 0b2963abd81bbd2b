//! The memoised search, for any game that can list a position's options.
//!
//! A game's [`Rules`] tell [`Moves`] the options of a position, which become a [`listing`]. The
//! [`Memo`] walks the listings to find values, and keeps them in a [`register`] of the positions
//! met. A [`meter`] holds all that to the budget. [`Search`] offers it to users, and the engine for
//! strips uses the memo directly.

mod listing;
mod memo;
mod meter;
mod moves;
mod register;
mod solver;

pub(crate) use self::memo::Memo;
pub use self::moves::{Moves, Rules};
pub use self::solver::{Search, SearchMove};
