//! Counts one sequence's values in a grid of bins: sizes across, and values up.
//!
//! The largest value is not known until the end, so a row starts with one value, and neighbouring
//! rows are merged whenever a value comes that is past the top.

use crate::number::to_usize;

/// The most bins across: about one for each pixel of a frame.
const COLUMNS: u64 = 840;

/// The bins in a column: about one for every two pixels of the tallest frame.
const ROWS: usize = 256;

/// The values that fall in one place. Those that are 0 are noted in their [`Column`] instead.
#[derive(Clone, Copy, Default)]
pub(super) struct Bin {
    pub count: u32,
    /// Whether any of them is a rare value.
    pub has_rare: bool,
}

/// The bins of some consecutive sizes.
#[derive(Clone)]
pub(super) struct Column {
    /// From the lowest values up.
    pub bins: [Bin; ROWS],
    /// Whether any of the sizes has the value 0.
    pub has_losing: bool,
}

/// The bins of sizes 0 to `last`.
#[derive(Clone)]
pub(in crate::plot) struct Bins {
    pub(super) last: u64,
    pub(super) columns: Vec<Column>,
    pub(super) sizes_a_column: u64,
    /// A value's row is the value without this many low bits.
    dropped_bits: u32,
    /// The largest value so far.
    pub(super) max: u32,
    /// The sizes whose values are rare, ascending.
    rare_sizes: Vec<u64>,
}

impl Bin {
    fn absorb(&mut self, other: Self) {
        self.count = self.count.saturating_add(other.count);
        self.has_rare |= other.has_rare;
    }
}

impl Column {
    fn empty() -> Self {
        Self {
            bins: [Bin::default(); ROWS],
            has_losing: false,
        }
    }

    /// Merges each pair of rows, which frees the upper half.
    fn merge_rows(&mut self) {
        let mut merged = [Bin::default(); ROWS];
        for (row, &bin) in self.bins.iter().enumerate() {
            merged[row / 2].absorb(bin);
        }
        self.bins = merged;
    }

    fn absorb(&mut self, other: &Self) {
        for (bin, &other_bin) in self.bins.iter_mut().zip(&other.bins) {
            bin.absorb(other_bin);
        }
        self.has_losing |= other.has_losing;
    }
}

impl Bins {
    pub fn new(last: u64) -> Self {
        let sizes_a_column = (last + 1).div_ceil(COLUMNS);
        let column_count = to_usize(last / sizes_a_column + 1);
        Self {
            last,
            columns: vec![Column::empty(); column_count],
            sizes_a_column,
            dropped_bits: 0,
            max: 0,
            rare_sizes: Vec::new(),
        }
    }

    /// Says which `sizes`, ascending, have rare values. It must come before they are added.
    pub fn mark_as_rare(&mut self, sizes: Vec<u64>) {
        self.rare_sizes = sizes;
    }

    pub(super) fn has_rare(&self) -> bool {
        !self.rare_sizes.is_empty()
    }

    pub(super) fn values_a_row(&self) -> u64 {
        1 << self.dropped_bits
    }

    /// Counts the `values` of the sizes from `first` on.
    pub fn add(&mut self, first: u64, values: &[u32]) {
        self.make_room(values.iter().copied().max().unwrap_or(0));
        for (size, &value) in (first..).zip(values) {
            let column = &mut self.columns[to_usize(size / self.sizes_a_column)];
            if value == 0 {
                column.has_losing = true;
            } else {
                let bin = &mut column.bins[to_usize(value >> self.dropped_bits)];
                bin.count = bin.count.saturating_add(1);
            }
        }
        let earlier = self.rare_sizes.partition_point(|&size| size < first);
        for &size in &self.rare_sizes[earlier..] {
            let Some(value) = values.get(to_usize(size - first)) else {
                break;
            };
            let column = &mut self.columns[to_usize(size / self.sizes_a_column)];
            column.bins[to_usize(value >> self.dropped_bits)].has_rare = true;
        }
    }

    /// Merges rows until there is one for `value`.
    fn make_room(&mut self, value: u32) {
        self.max = self.max.max(value);
        while to_usize(self.max >> self.dropped_bits) >= ROWS {
            self.dropped_bits += 1;
            for column in &mut self.columns {
                column.merge_rows();
            }
        }
    }

    /// Whether [`Self::coarsen`] would leave more than one column.
    pub fn can_coarsen(&self) -> bool {
        self.columns.len() > 2
    }

    /// Merges each pair of columns, for a smaller file.
    pub fn coarsen(&mut self) {
        let mut merged = vec![Column::empty(); self.columns.len().div_ceil(2)];
        for (index, column) in self.columns.iter().enumerate() {
            merged[index / 2].absorb(column);
        }
        self.columns = merged;
        self.sizes_a_column *= 2;
    }
}
