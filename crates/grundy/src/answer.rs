//! What a solver says about a position.

use std::fmt;
use std::ops::BitXor;

use serde::Serialize;

/// A Sprague-Grundy value. The value of a sum is the xor of its parts' values, and 0 means that the mover loses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct Nimber(pub u64);

impl BitXor for Nimber {
    type Output = Self;

    fn bitxor(self, other: Self) -> Self {
        Self(self.0 ^ other.0)
    }
}

impl fmt::Display for Nimber {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// The result of perfect play, for the player to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    /// Some move wins.
    Win,
    /// Every move loses, or there is none.
    Loss,
}

impl Outcome {
    pub(crate) fn of(wins: bool) -> Self {
        if wins { Self::Win } else { Self::Loss }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(if *self == Self::Win { "win" } else { "loss" })
    }
}

/// A move in one part of a position. Parts and cells count from 1. Moves sort in the order in which they are listed.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Move {
    /// A move in a heap game.
    #[non_exhaustive]
    Heap {
        /// The heap that is played in.
        part: usize,
        /// The non-empty heaps that replace it, ascending.
        leaves: Vec<u64>,
    },
    /// A move in a strip game.
    #[non_exhaustive]
    Strip {
        /// The strip that is played in.
        part: usize,
        /// The first cell of the move's window.
        cell: u64,
        /// The whole window after the move.
        writes: String,
    },
}

impl Move {
    /// The move that replaces heap number `part` with `leaves`, in any order. Empty heaps are dropped.
    pub fn heap(part: usize, leaves: impl IntoIterator<Item = u64>) -> Self {
        let mut leaves: Vec<u64> = leaves.into_iter().filter(|&heap| heap > 0).collect();
        leaves.sort_unstable();
        Self::Heap { part, leaves }
    }

    /// The move after which strip number `part` reads `writes` from `cell` on.
    pub fn strip(part: usize, cell: u64, writes: impl Into<String>) -> Self {
        Self::Strip {
            part,
            cell,
            writes: writes.into(),
        }
    }

    /// The part that is played in.
    pub fn part(&self) -> usize {
        let (Self::Heap { part, .. } | Self::Strip { part, .. }) = self;
        *part
    }
}

/// Who wins a position, its value, and how to win it. It serialises as `grundy solve --json` prints it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Answer<M = Move> {
    /// For the player to move.
    pub outcome: Outcome,
    /// The Grundy value, once every move that hands the opponent an immediate win is left out. `None` if the game is
    /// over or can be won at once.
    pub value: Option<Nimber>,
    /// The first winning moves, each once.
    pub winning_moves: Vec<M>,
    /// Whether there are more winning moves than were asked for.
    pub more_moves: bool,
}

impl<M> Answer<M> {
    /// `moves` holds the first `max_moves` winning moves, and one more if there is one.
    pub(crate) fn new(value: Option<u64>, mut moves: Vec<M>, max_moves: usize) -> Self {
        let (outcome, more_moves) = (Outcome::of(!moves.is_empty()), moves.len() > max_moves);
        moves.truncate(max_moves);
        Self {
            outcome,
            value: value.map(Nimber),
            winning_moves: moves,
            more_moves,
        }
    }
}

/// One of the independent games that a position falls into: a heap, or a stretch of a strip.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Component {
    /// The heap or strip that it is in, from 1.
    pub part: usize,
    /// Its first cell, from 1. For a heap, 1.
    pub cell: u64,
    /// Its number of cells or tokens. On a ring it may wrap round.
    pub len: u64,
    /// Its value.
    pub value: Nimber,
}

/// Keeps the least `want` distinct items of those pushed.
pub(crate) struct Least<T> {
    items: Vec<T>,
    pub want: usize,
}

impl<T: Ord> Least<T> {
    pub fn new(want: usize) -> Self {
        Self {
            items: Vec::new(),
            want,
        }
    }

    pub fn push(&mut self, item: T) {
        self.items.push(item);
        if self.items.len() / 2 > self.want {
            self.prune();
        }
    }

    fn prune(&mut self) {
        self.items.sort();
        self.items.dedup();
        self.items.truncate(self.want);
    }

    pub fn into_sorted(mut self) -> Vec<T> {
        self.prune();
        self.items
    }
}
