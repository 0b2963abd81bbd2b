//! Gathers one sequence's values into the cells of a colour map.
//!
//! Size `n` lies in row `n / width`, at residue `n % width`. If there are too many rows or residues
//! to draw, a cell stands for a block of them. It keeps their largest value, so no outlier is lost.

use crate::number::to_usize;

/// The most cells in a picture. Each takes some 14 bytes at worst, so the file stays under 2 MB.
const MOST_CELLS: u64 = 110_000;

/// The most cells across: one for every two pixels of a frame.
const MOST_ACROSS: u64 = 432;

/// The most cells down: one for each pixel of the tallest frame.
const MOST_DOWN: u64 = 600;

/// The cells of sizes 0 to `last`.
#[derive(Clone)]
pub(in crate::plot) struct Cells {
    pub(super) last: u64,
    /// The sizes in a row.
    pub(super) width: u64,
    pub(super) residues_a_cell: u64,
    pub(super) rows_a_cell: u64,
    /// The number of cells across.
    pub(super) across: usize,
    /// The largest value in each cell, line by line. `None` for a cell past the last size.
    largest: Vec<Option<u32>>,
}

impl Cells {
    /// Empty cells for one of a picture's `panel_count` panels.
    pub fn new(last: u64, width: u64, panel_count: usize) -> Self {
        let most_cells = (MOST_CELLS / panel_count as u64).max(1);

        let residues = width.min(last + 1);
        let residues_a_cell = residues.div_ceil(MOST_ACROSS.min(most_cells));
        let across = residues.div_ceil(residues_a_cell);

        let rows = last / width + 1;
        let rows_a_cell = rows.div_ceil((most_cells / across).clamp(1, MOST_DOWN));
        let down = rows.div_ceil(rows_a_cell);

        Self {
            last,
            width,
            residues_a_cell,
            rows_a_cell,
            across: to_usize(across),
            largest: vec![None; to_usize(across * down)],
        }
    }

    /// Takes in the `values` of the sizes from `first` on.
    pub fn add(&mut self, first: u64, values: &[u32]) {
        for (size, &value) in (first..).zip(values) {
            let line = to_usize(size / self.width / self.rows_a_cell);
            let column = to_usize(size % self.width / self.residues_a_cell);
            let cell = &mut self.largest[line * self.across + column];
            *cell = (*cell).max(Some(value));
        }
    }

    /// The lines of cells, from the top.
    pub(super) fn lines(&self) -> impl ExactSizeIterator<Item = &[Option<u32>]> {
        self.largest.chunks(self.across)
    }

    pub(super) fn sizes_a_cell(&self) -> u64 {
        self.residues_a_cell * self.rows_a_cell
    }

    /// The largest value of all.
    pub(super) fn max(&self) -> u32 {
        self.largest.iter().flatten().copied().max().unwrap_or(0)
    }
}
