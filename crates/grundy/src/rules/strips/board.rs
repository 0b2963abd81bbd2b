//! The cells of one strip or ring, held so that a long run takes no room.
//!
//! One entry of [`Board::cells`] may stand for many equal cells. `X.{1000}O` is the three entries
//! `X.O`, with a note that the second stands for 999 cells more than itself. An *index* counts
//! entries, and an *offset* counts cells.

use std::ops::Range;

use super::symbols::Symbol;
use crate::base::ToUsize;

/// Equal cells side by side. In a pattern, each cell is a set of symbols.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Run<Cell = Symbol> {
    pub cell: Cell,
    pub len: u64,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Board {
    /// One entry for each cell, but for those in `folds`.
    cells: Vec<Symbol>,
    /// Ascending.
    folds: Vec<Fold>,
}

/// An entry that stands for several cells.
#[derive(Clone, Copy, Debug)]
struct Fold {
    index: usize,
    /// The cells with no entry of their own, in this fold and all those before it.
    hidden: u64,
}

impl Board {
    /// The board with one entry for each of `cells`.
    pub(super) fn written_out(cells: Vec<Symbol>) -> Self {
        let folds = Vec::new();
        Self { cells, folds }
    }

    /// The board of `len` cells that all hold `symbol`.
    pub fn filled(symbol: Symbol, len: u64) -> Self {
        let mut board = Self::default();
        board.push_run(Run { cell: symbol, len });
        board
    }

    /// Appends a run as one entry, or as none if it is empty.
    pub fn push_run(&mut self, run: Run) {
        if run.len > 1 {
            self.folds.push(Fold {
                index: self.cells.len(),
                hidden: self.hidden_in(self.folds.len()) + run.len - 1,
            });
        }
        if run.len > 0 {
            self.cells.push(run.cell);
        }
    }

    /// Appends one entry for each of `cells`.
    pub fn push_cells(&mut self, cells: impl IntoIterator<Item = Symbol>) {
        self.cells.extend(cells);
    }

    /// Appends the cells that `source` has at `offsets`.
    fn push_from(&mut self, source: &Self, offsets: Range<u64>) {
        let mut run_start = 0;
        for run in source.runs() {
            if run_start >= offsets.end {
                break;
            }
            let run_end = run_start + run.len;
            let first = run_start.max(offsets.start);
            let len = run_end.min(offsets.end).saturating_sub(first);
            self.push_run(Run { len, ..run });
            run_start = run_end;
        }
    }

    /// The entries. They are the board's cells if it [`is_written_out`](Self::is_written_out).
    pub fn cells(&self) -> &[Symbol] {
        &self.cells
    }

    /// Whether each entry stands for one cell.
    pub fn is_written_out(&self) -> bool {
        self.folds.is_empty()
    }

    /// The number of cells.
    pub fn len(&self) -> u64 {
        self.cells.len() as u64 + self.hidden_in(self.folds.len())
    }

    /// How many cells come before the entry at `index`.
    pub fn offset(&self, index: usize) -> u64 {
        let folds_before = self.folds.partition_point(|fold| fold.index < index);
        index as u64 + self.hidden_in(folds_before)
    }

    /// The symbol that has `offset` cells before it.
    pub fn at(&self, offset: u64) -> Symbol {
        let ends_before = |fold: &Fold| fold.index as u64 + fold.hidden < offset;
        let folds_before = self.folds.partition_point(ends_before);
        let mut index = (offset - self.hidden_in(folds_before)).to_usize();
        // The cell may be one of those that the next fold hides.
        if let Some(next) = self.folds.get(folds_before) {
            index = index.min(next.index);
        }
        self.cells[index]
    }

    /// The cells with no entry of their own in the first `fold_count` folds.
    fn hidden_in(&self, fold_count: usize) -> u64 {
        let last = self.folds[..fold_count].last();
        last.map_or(0, |fold| fold.hidden)
    }

    /// The runs, from left to right, each as long as it can be.
    pub fn runs(&self) -> impl Iterator<Item = Run> + '_ {
        let mut index = 0;
        let mut offset = 0;
        self.cells.chunk_by(|a, b| a == b).map(move |entries| {
            let start = offset;
            index += entries.len();
            offset = self.offset(index);
            Run {
                cell: entries[0],
                len: offset - start,
            }
        })
    }

    /// This board with `symbols` written from offset `start` on, wrapping round at the end.
    pub(super) fn overwritten(&self, start: u64, symbols: &[Symbol]) -> Self {
        let end = self.len().min(start + symbols.len() as u64);
        let (in_place, wrapped) = symbols.split_at((end - start).to_usize());
        let mut board = Self::written_out(wrapped.to_vec());
        board.push_from(self, wrapped.len() as u64..start);
        board.push_cells(in_place.iter().copied());
        board.push_from(self, end..self.len());
        board
    }

    /// The same ring, read from offset `start` on.
    pub fn rotated(&self, start: u64) -> Self {
        let mut board = Self::default();
        board.push_from(self, start..self.len());
        board.push_from(self, 0..start);
        board
    }
}

#[cfg(test)]
mod tests {
    use super::{Board, Run};

    #[test]
    fn an_offset_past_32_bits_is_not_taken_for_a_small_one() {
        let mut board = Board::written_out(vec![1]);
        board.push_run(Run {
            cell: 0,
            len: 1 << 33,
        });
        board.push_cells([2]);
        let offsets = [0, 1, 1 << 32, 1 << 33, (1 << 33) + 1];
        assert_eq!(offsets.map(|offset| board.at(offset)), [1, 0, 0, 0, 2]);
    }

    #[test]
    fn writing_wraps_round() {
        let board = Board::filled(0, 5).overwritten(3, &[1, 2, 3]);
        assert_eq!([0, 1, 2, 3, 4].map(|cell| board.at(cell)), [3, 0, 0, 1, 2]);
    }
}
