//! A match between a user and a perfect opponent, as lines of text in and out.
//!
//! The front end shows the [`Match::opening`]. Then, while there is a [`Match::player_to_move`], it
//! passes a typed line to [`Match::reply_to`] or calls [`Match::move_perfectly`], and shows what
//! comes back. Last it shows the [`Match::ending`].
//!
//! `contest` takes the turns. The players see a `numbered` position, whose parts keep their
//! numbers. `typed` reads a move in it, and `legal` lists them. The web page needs only
//! `typed` and some `words`.

mod contest;
mod legal;
mod numbered;
mod typed;
mod words;

pub use self::contest::{Match, PROMPT, Player, Reply};
pub use self::typed::read_move;
pub use self::words::{how_to_move, part_noun, why_ended, word_moves};
