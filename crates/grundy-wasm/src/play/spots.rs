//! The places in a figure that stand for a move or for a component.

use grundy::blueprint::Rulebook;
use grundy::{Component, Move, PlayedOn, Position, Vertex};
use serde::{Deserialize, Serialize};

use super::figure::{MOST_PARTS, MOST_TOKENS, is_drawn, numbers_of};
use super::record::Replay;

/// A cell, a token or a vertex. All three numbers count from 1. A strip is one row, and so are the
/// vertices of a graph. Each number of a part is a row of tokens, after the number
/// itself in the [`SIZE_COLUMN`].
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Spot {
    pub part: usize,
    pub row: u64,
    pub column: u64,
}

/// The column of a heap's size. It stands for the moves that no token does, such as those in which
/// the heap grows.
pub(super) const SIZE_COLUMN: u64 = 0;

/// Finds spots in the figures of one position.
pub(super) struct Locator<'a> {
    start: &'a Position,
    position: &'a Position,
    sizes: Vec<u64>,
    /// For each of the first parts, whether it is drawn.
    is_drawn: Vec<bool>,
    /// Whether the first cell that a move changes settles all the others, as in a bite.
    is_first_cell_enough: bool,
}

impl<'a> Locator<'a> {
    pub fn new(replay: &'a Replay) -> Self {
        let position = &replay.current;
        Self {
            start: &replay.start,
            position,
            sizes: position.sizes(),
            is_drawn: (1..=MOST_PARTS)
                .map(|part| is_drawn(replay, part))
                .collect(),
            is_first_cell_enough: matches!(position.game().rulebook(), Ok(Rulebook::Chomp)),
        }
    }

    /// The spots by which `played` is picked: what it changes or, among tokens, the first one after
    /// each heap that it leaves. There are none in a part that is not drawn.
    pub fn of_move(&self, played: &Move) -> Vec<Spot> {
        let part = played.part();
        if self.is_drawn.get(part - 1) != Some(&true) {
            return Vec::new();
        }
        let mut spots = match played {
            Move::Strip { cell, writes, .. } => {
                let cells = self.cells_from(part, *cell).zip(writes.chars());
                let changes = |(cell, symbol): &(u64, char)| {
                    self.position.symbol(part, *cell) != Some(*symbol)
                };
                in_a_row(part, cells.filter(changes).map(|(cell, _)| cell))
            }
            Move::Grid { changes, .. } => {
                let count = if self.is_first_cell_enough {
                    1
                } else {
                    changes.len()
                };
                let cells = changes.iter().take(count);
                in_a_grid(part, cells.map(|change| [change.row, change.column]))
            }
            Move::Graph { takes, .. } => self.of_vertices(part, takes),
            Move::Heap { leaves, .. } => self.of_tokens(part, leaves.chunks(1).collect()),
            Move::Numbers { leaves, .. } => {
                self.of_tokens(part, leaves.iter().map(Vec::as_slice).collect())
            }
            unknown => unreachable!("the page cannot play {unknown:?}"),
        };
        spots.sort_unstable();
        spots.dedup();
        spots
    }

    /// The cells or the vertices of `component`. A heap is a component whole, and has none.
    pub fn of_component(&self, component: &Component) -> Vec<Spot> {
        let part = component.part;
        if self.is_drawn.get(part - 1) != Some(&true) {
            return Vec::new();
        }
        match self.position.game().played_on() {
            PlayedOn::Strips => {
                let cells = self.cells_from(part, component.cell).zip(0..component.len);
                in_a_row(part, cells.map(|(cell, _)| cell))
            }
            PlayedOn::Grids => in_a_grid(part, component.cells.iter().copied()),
            _ => self.of_vertices(part, &component.vertices),
        }
    }

    /// The cells of a strip from `first` on, and round again as on a ring.
    fn cells_from(&self, part: usize, first: u64) -> impl Iterator<Item = u64> {
        let len = self.sizes[part - 1];
        (first..=len).chain(1..first)
    }

    fn of_vertices(&self, part: usize, wanted: &[Vertex]) -> Vec<Spot> {
        let all = (1..).zip(self.start.vertices(part));
        let found = all.filter(|(_, vertex)| wanted.contains(vertex));
        in_a_row(part, found.map(|(column, _)| column))
    }

    fn of_tokens(&self, part: usize, leaves: Vec<&[u64]>) -> Vec<Spot> {
        let before = numbers_of(self.position, part);
        let nothing = vec![0; before.len()];
        let leaves = if leaves.is_empty() {
            vec![&nothing[..]]
        } else {
            leaves
        };
        let mut spots = Vec::new();
        for leaf in leaves {
            for (row, (&size, &left)) in (1..).zip(before.iter().zip(leaf)) {
                if left < size && size <= MOST_TOKENS {
                    let column = left + 1;
                    spots.push(Spot { part, row, column });
                }
            }
        }
        if spots.is_empty() {
            return in_a_row(part, std::iter::once(SIZE_COLUMN));
        }
        spots
    }
}

fn in_a_row(part: usize, columns: impl Iterator<Item = u64>) -> Vec<Spot> {
    columns
        .map(|column| Spot {
            part,
            row: 1,
            column,
        })
        .collect()
}

fn in_a_grid(part: usize, cells: impl Iterator<Item = [usize; 2]>) -> Vec<Spot> {
    let spot = |[row, column]: [usize; 2]| Spot {
        part,
        row: row as u64,
        column: column as u64,
    };
    cells.map(spot).collect()
}
