//! Moves as users see them. Each kind of game has a variant, which only its own files look inside.

use serde::{Serialize, Serializer};

use super::share::ALLOCATION_OVERHEAD;
use super::vertex::Vertex;

/// A move in one part of a position. Parts and cells count from 1. Moves sort in the order in which
/// they are listed.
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
    /// A move in a game that is stated by arithmetic.
    #[non_exhaustive]
    Numbers {
        /// The part that is played in.
        part: usize,
        /// The positions that replace it, ascending, each as its numbers. 0 is a position too.
        #[serde(serialize_with = "serialize_positions")]
        leaves: Vec<Vec<u64>>,
        /// Whether it is the move `WIN`, which ends the whole game. Then it has no leaves.
        #[serde(skip_serializing_if = "std::ops::Not::not")]
        wins: bool,
    },
    /// A move in a game on grids.
    #[non_exhaustive]
    Grid {
        /// The grid that is played in.
        part: usize,
        /// The cells that change, row by row.
        changes: Vec<CellChange>,
    },
    /// A move in a game on graphs.
    #[non_exhaustive]
    Graph {
        /// The graph that is played in.
        part: usize,
        /// The chosen vertex, or the two ends of the chosen edge, ascending.
        takes: Vec<Vertex>,
    },
}

/// A cell that a move on a grid changes. It serialises as `[row, column, symbol]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct CellChange {
    /// From 1, at the top.
    pub row: usize,
    /// From 1, at the left.
    pub column: usize,
    /// What the cell holds after the move.
    pub symbol: char,
}

impl Serialize for CellChange {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (self.row, self.column, self.symbol).serialize(serializer)
    }
}

impl Move {
    /// The move that replaces heap number `part` with `leaves`, in any order. Empty heaps are
    /// dropped.
    pub fn heap(part: usize, leaves: impl IntoIterator<Item = u64>) -> Self {
        let mut leaves: Vec<u64> = leaves.into_iter().filter(|&heap| heap > 0).collect();
        leaves.sort_unstable();
        Self::Heap { part, leaves }
    }

    /// The move after which strip number `part` reads `writes` from `cell` on.
    pub fn strip(part: usize, cell: u64, writes: impl Into<String>) -> Self {
        let writes = writes.into();
        Self::Strip { part, cell, writes }
    }

    /// The move that replaces part number `part` of an arithmetic game with `leaves`, in any order.
    ///
    /// ```
    /// use grundy::{Game, Move};
    ///
    /// let position = Game::new("wythoff")?.position(["3,4"])?;
    /// assert_eq!(position.play(&Move::numbers(1, [[1, 2]]))?.to_string(), "1,2");
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn numbers(part: usize, leaves: impl IntoIterator<Item = impl Into<Vec<u64>>>) -> Self {
        let mut leaves: Vec<Vec<u64>> = leaves.into_iter().map(Into::into).collect();
        leaves.sort_unstable();
        let wins = false;
        Self::Numbers { part, leaves, wins }
    }

    /// The move `WIN` of an arithmetic game, in part number `part`.
    pub fn win(part: usize) -> Self {
        Self::Numbers {
            part,
            leaves: Vec::new(),
            wins: true,
        }
    }

    /// The move that makes `changes` to grid number `part`, in any order. Each is a row, a column
    /// and the new symbol.
    ///
    /// ```
    /// use grundy::{Game, Move};
    ///
    /// let position = Game::new("cram")?.position(["2x3"])?;
    /// let domino = Move::grid(1, [(1, 2, 'X'), (2, 2, 'X')]);
    /// assert_eq!(position.play(&domino)?.to_string(), ".X./.X.");
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn grid(part: usize, changes: impl IntoIterator<Item = (usize, usize, char)>) -> Self {
        let change = |(row, column, symbol)| CellChange {
            row,
            column,
            symbol,
        };
        let mut changes: Vec<CellChange> = changes.into_iter().map(change).collect();
        changes.sort_unstable();
        Self::Grid { part, changes }
    }

    /// The move in graph number `part` that chooses a vertex, or the edge between two, by name.
    ///
    /// ```
    /// use grundy::{Game, Move};
    ///
    /// let position = Game::new("node-kayles")?.position(["path:5"])?;
    /// assert_eq!(position.play(&Move::graph(1, ["1"]))?.to_string(), "edges:3-4,4-5");
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn graph(part: usize, names: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let vertices = names.into_iter().map(|name| Vertex::new(name.as_ref()));
        let mut takes: Vec<Vertex> = vertices.collect();
        takes.sort_unstable();
        Self::Graph { part, takes }
    }

    /// The part that is played in.
    pub fn part(&self) -> usize {
        match self {
            Self::Heap { part, .. }
            | Self::Strip { part, .. }
            | Self::Numbers { part, .. }
            | Self::Grid { part, .. }
            | Self::Graph { part, .. } => *part,
        }
    }

    /// The bytes that it has outside itself.
    pub(crate) fn allocated_bytes(&self) -> u64 {
        match self {
            Self::Heap { leaves, .. } => size_of_val(&leaves[..]) as u64,
            Self::Strip { writes, .. } => writes.len() as u64,
            Self::Numbers { leaves, .. } => {
                let bytes = |leaf: &Vec<u64>| (size_of_val(leaf) + size_of_val(&leaf[..])) as u64;
                leaves
                    .iter()
                    .map(|leaf| bytes(leaf) + ALLOCATION_OVERHEAD)
                    .sum()
            }
            Self::Grid { changes, .. } => size_of_val(&changes[..]) as u64,
            Self::Graph { takes, .. } => takes.iter().map(Vertex::bytes).sum(),
        }
    }
}

/// Writes a position of one number as that number, and one of several as a list.
fn serialize_positions<S: Serializer>(
    leaves: &[Vec<u64>],
    serializer: S,
) -> Result<S::Ok, S::Error> {
    if leaves.iter().all(|leaf| leaf.len() == 1) {
        return serializer.collect_seq(leaves.iter().flatten());
    }
    serializer.collect_seq(leaves)
}
