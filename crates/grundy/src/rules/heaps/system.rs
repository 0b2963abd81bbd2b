//! Heap systems: the form to which codes, sets and regular strip games all compile.

use super::leaves::Leaves;
use super::takes::Takes;

/// A few kinds of heap, and moves that turn a heap of one kind into smaller heaps.
///
/// A code has one kind of heap. A strip game has one for each pair of ends that a segment can have.
/// A kind is known by its index in `kinds`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct HeapSystem {
    pub kinds: Vec<HeapKind>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct HeapKind {
    /// The values of the first heaps, where the moves below do not tell the whole story.
    pub opening: Vec<u32>,
    pub moves: Vec<HeapMove>,
}

/// Takes tokens from a heap and arranges the rest in non-empty heaps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[doc(hidden)]
pub struct HeapMove {
    pub takes: Takes,
    pub leaves: Leaves,
    /// The value of whatever else the move leaves, such as a short piece of a strip.
    pub xor: u32,
}

impl HeapSystem {
    /// A system with one kind of heap and no opening.
    pub fn of(moves: Vec<HeapMove>) -> Self {
        let opening = Vec::new();
        Self {
            kinds: vec![HeapKind { opening, moves }],
        }
    }

    /// The moves of every kind of heap.
    pub fn moves(&self) -> impl Iterator<Item = &HeapMove> {
        self.kinds.iter().flat_map(|kind| &kind.moves)
    }

    /// The most tokens that a move takes, if there is a bound.
    pub fn max_take(&self) -> Option<u64> {
        let mut most = 0;
        for heap_move in self.moves() {
            match heap_move.takes {
                Takes::Between { last, .. } => most = last.max(most),
                Takes::Every { .. } | Takes::Named(_) => return None,
            }
        }
        Some(most)
    }

    /// The first heap from which every kind follows its moves.
    pub fn opening(&self) -> u64 {
        let lengths = self.kinds.iter().map(|kind| kind.opening.len() as u64);
        lengths.max().unwrap_or(0)
    }
}

impl HeapMove {
    /// The move that takes exactly this many tokens.
    pub fn taking(tokens: u64, leaves: Leaves, xor: u32) -> Self {
        let takes = Takes::exactly(tokens);
        Self { takes, leaves, xor }
    }
}
