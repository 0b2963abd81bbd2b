//! The list of the built-in games, and the `description` of any one game.
//!
//! A description starts with the `rules` in words. Those are derived from the game's rulebook, in
//! one way for `heaps`, one for rule files about `cells`, and one for `numbers`.

mod cells;
mod description;
mod heaps;
mod numbers;
mod rules;

pub use self::description::{description, in_brief, listing};
pub use self::rules::in_words;
