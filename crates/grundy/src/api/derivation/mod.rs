//! What follows from a game's rules, for people to read.
//!
//! [`wording`] puts a strip game's heap system and its views into words. [`octal`] finds the octal
//! codes that have the same values, under which the game may be known in the literature.
//!
//! The other files hold hidden methods, which serve `grundy-report` and are not a stable interface:
//! the [`rulebook`], a position's [`options`], and the kinds of segment that are [`copies`].

mod copies;
mod octal;
mod options;
mod rulebook;
mod wording;

pub use self::copies::KindCopy;
pub use self::wording::Derivation;
