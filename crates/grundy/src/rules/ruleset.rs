//! The first of the two traits that make a kind of game. The second is its engine.

use std::borrow::Cow;
use std::panic::RefUnwindSafe;

use super::family::TablePlace;
use crate::base::{Budget, Error, Move, Result};

/// What the positions of a game are made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PlayedOn {
    /// Heaps of tokens.
    Heaps,
    /// Strips of cells, or rings of them.
    Strips,
    /// Numbers, with moves that are stated by arithmetic.
    Numbers,
    /// Rectangles of cells.
    Grids,
    /// Vertices and the edges between them.
    Graphs,
}

impl PlayedOn {
    /// The word before "game" in a message.
    pub(crate) fn noun(self) -> &'static str {
        match self {
            Self::Heaps => "heap",
            Self::Strips => "strip",
            Self::Numbers => "number",
            Self::Grids => "grid",
            Self::Graphs => "graph",
        }
    }
}

/// How near a position is to an immediate win. A sum has the greatest state of its parts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum State {
    /// No move wins at once. Only such a position has a value.
    Quiet,
    /// A move wins at once.
    Hot,
    /// The last player to move has won.
    Over,
}

/// The rules of one game: how to read and show its positions, and which moves are legal.
///
/// A position is a sum of parts, and a [`Move`] names its part by number, from 1. The bounds are
/// those that the public `Game` and `Position` promise.
pub(crate) trait Ruleset: Send + Sync + RefUnwindSafe + 'static {
    /// One summand of a position, such as a heap or a board.
    type Part: Clone + Send + Sync + RefUnwindSafe + 'static;

    const PLAYED_ON: PlayedOn;

    /// The text of each part, given the `texts` that a user typed. Only a kind of game that has a
    /// notation for a whole sum needs this.
    fn part_texts<'a>(&self, texts: &[&'a str]) -> Result<Vec<Cow<'a, str>>> {
        Ok(texts.iter().copied().map(Cow::Borrowed).collect())
    }

    /// Reads one part as users type it.
    fn parse(&self, text: &str, budget: &Budget) -> Result<Self::Part>;

    /// Fails unless `text` is spelt as a part is. Only a kind of game in which such a part may
    /// still be illegal needs this.
    fn check_spelling(&self, text: &str, budget: &Budget) -> Result<()> {
        self.parse(text, budget).map(drop)
    }

    /// One word of a family, in a form in which each `{n}` is a repeat count. `None` if it is the
    /// number there.
    fn as_repetition<'a>(&self, _word: &'a str) -> Option<Cow<'a, str>> {
        None
    }

    /// The names of the numbers that make up a part, if the rules give them names.
    fn number_names(&self) -> &[String] {
        &[]
    }

    /// The memory that a part takes, with any working copy that it takes to look at it. Only a kind
    /// whose parts grow needs this.
    fn bytes(&self, _part: &Self::Part) -> u64 {
        size_of::<Self::Part>() as u64
    }

    /// Writes a part so that [`Self::parse`] reads it back. The text has no spaces.
    fn show(&self, part: &Self::Part) -> String;

    /// The number of tokens or cells in a part.
    fn size(&self, part: &Self::Part) -> u64;

    /// Where `part` stands in a table of the game, if one whose pattern might give its value has
    /// it.
    fn place_in_table(&self, _part: &Self::Part) -> Option<TablePlace> {
        None
    }

    /// Some of the legal moves, at most `most`, in order. It is empty only if the game has ended.
    fn some_moves(&self, parts: &[Self::Part], most: usize) -> Vec<Move>;

    /// Every legal move of a small position, in order, for the oracle that tests the engines.
    #[cfg(test)]
    fn every_move(&self, parts: &[Self::Part]) -> Vec<Move>;

    /// The parts after `chosen`. If that move is not legal, the error says why.
    fn play(&self, parts: &[Self::Part], chosen: &Move) -> Result<Vec<Self::Part>>;

    /// Only a kind of game with moves that win at once needs this and [`Self::immediate_wins`].
    fn state(&self, _parts: &[Self::Part]) -> State {
        State::Quiet
    }

    /// The first moves that win at once, at most `most`.
    fn immediate_wins(&self, _parts: &[Self::Part], _most: usize) -> Vec<Move> {
        Vec::new()
    }

    /// A warning for whoever asks for a table or a pattern, if that is probably not what they want.
    fn table_warning(&self) -> Option<String> {
        None
    }
}

/// What [`Ruleset::play`] says of a [`Move`] that is not of its own variant.
pub(crate) fn foreign_move() -> Error {
    Error::input("that move belongs to another kind of game")
}
