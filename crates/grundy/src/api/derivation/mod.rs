//! How a strip game falls into segments, for people to read.
//!
//! [`wording`] puts the game's heap system and its views into words. [`octal`] finds the octal
//! codes that have the same values, under which the game may be known in the literature.

mod octal;
mod wording;

pub use self::wording::Derivation;
