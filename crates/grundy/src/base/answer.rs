//! What a solver says about a position.

use std::fmt;

use serde::Serialize;

use super::count::Count;
use super::moves::Move;
use super::nimber::Nimber;
use super::vertex::Vertex;

/// The result of perfect play, for the player to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    /// Some move wins.
    Win,
    /// Every move loses, or there is none.
    Loss,
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Win => "win",
            Self::Loss => "loss",
        })
    }
}

/// Who wins a position, its value, and how to win it. It serialises as `grundy solve --json` prints
/// it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Answer<M = Move> {
    /// For the player to move.
    pub outcome: Outcome,
    /// The Grundy value, once every move that hands the opponent an immediate win is left out.
    /// `None` if the game is over or can be won at once, if only the outcome is conjectured, and in
    /// misère play.
    pub value: Option<Nimber>,
    /// The first winning moves, each once.
    pub winning_moves: Vec<M>,
    /// Whether there are more winning moves than are listed.
    pub more_moves: bool,
    /// How many winning moves there are in all, if they have been
    /// [counted](crate::Solver::solve_and_count).
    #[serde(skip_serializing_if = "Option::is_none")]
    pub winning_move_count: Option<Count>,
    /// Whether it rests on a [conjecture](crate::Options::conjecture). Then no move is listed.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub conjectured: bool,
}

// The outcome never follows from the list of moves. That list may be cut short, and under other
// conventions a player with no move wins.
impl<M> Answer<M> {
    /// The answer for a position with a Grundy value, which is lost exactly if that is 0.
    pub(crate) fn of_value(value: u64, winning_moves: Vec<M>) -> Self {
        let outcome = if value == 0 {
            Outcome::Loss
        } else {
            Outcome::Win
        };
        Self {
            value: Some(Nimber(value)),
            ..Self::without_value(outcome, winning_moves)
        }
    }

    /// The answer for a position that has no value, such as one that can be won at once.
    pub(crate) fn without_value(outcome: Outcome, winning_moves: Vec<M>) -> Self {
        Self {
            outcome,
            value: None,
            winning_moves,
            more_moves: false,
            winning_move_count: None,
            conjectured: false,
        }
    }

    /// Keeps the first `max_moves` winning moves, and notes whether there were more.
    pub(crate) fn cut_to(mut self, max_moves: usize) -> Self {
        self.more_moves |= self.winning_moves.len() > max_moves;
        self.winning_moves.truncate(max_moves);
        self
    }
}

/// One of the independent games that a position falls into: a heap, a stretch of a strip, some
/// cells of a grid, or a component of a graph.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Component {
    /// The part that it is in, from 1.
    pub part: usize,
    /// Its first cell, from 1. For a heap, 1. A grid's cells are counted row by row, and a
    /// graph's vertices in the order of their names.
    pub cell: u64,
    /// Its number of cells, tokens or vertices. On a ring it may wrap round.
    pub len: u64,
    /// Its value.
    pub value: Nimber,
    /// On a grid, the row and the column of each of its cells, from 1. Otherwise empty.
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    pub cells: Box<[[usize; 2]]>,
    /// In a graph, its vertices, ascending. Otherwise empty.
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    pub vertices: Box<[Vertex]>,
}

#[cfg(test)]
mod tests {
    use super::{Answer, Outcome};

    #[test]
    fn the_outcome_does_not_depend_on_the_moves_listed() {
        assert_eq!(Answer::<()>::of_value(3, Vec::new()).outcome, Outcome::Win);
        let finished = Answer::<()>::without_value(Outcome::Win, Vec::new());
        assert_eq!(finished.cut_to(0).outcome, Outcome::Win);
    }
}
