//! One row of a move or a pattern as a rule file has it, with ranges such as `X{2,5}` and `?{0,}`,
//! and the plain rows that it stands for.

use std::iter::repeat_n;

use super::rewrite::Rewrite;
use super::symbols::{CellPattern, SymbolSet};

/// The most ways to fill in the ranges of one move or pattern. Two open ranges reach it on a board
/// of about 180 cells.
pub(crate) const MAX_SPELLINGS: usize = 1 << 14;

/// The most cells in those spellings together. They take 16 MiB.
const MAX_SPELT_CELLS: usize = 1 << 21;

/// How many times a cell may stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct CellCounts {
    pub least: usize,
    /// `None` if the range is open.
    pub most: Option<usize>,
}

/// A cell of a [`RangedRow`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct RangedCell {
    pub set: SymbolSet,
    /// `None` if it stands once.
    pub range: Option<CellCounts>,
}

/// A row of cells, some of which have a range.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct RangedRow {
    pub(super) cells: Vec<RangedCell>,
}

/// A move on one row. Its sides have the same ranges in the same order, and for any counts they
/// have equally many cells, with each `?` and `|` in the same place.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct RangedMove {
    pub(super) before: RangedRow,
    pub(super) after: RangedRow,
}

impl RangedRow {
    pub fn has_ranges(&self) -> bool {
        self.ranges().next().is_some()
    }

    /// Whether some range has no upper end.
    pub fn is_open(&self) -> bool {
        self.ranges().any(|range| range.most.is_none())
    }

    /// The row with each range at its least. With no ranges, that is the row itself.
    pub fn shortest(&self) -> CellPattern {
        self.filled(&self.least_counts())
    }

    /// Each way to fill in the ranges that has at most `longest` cells, not counting any `|`.
    /// `None` if they are more than [`MAX_SPELLINGS`], or too wide together.
    pub fn spellings(&self, longest: usize) -> Option<Vec<CellPattern>> {
        let choices = self.choices(longest)?;
        Some(choices.iter().map(|counts| self.filled(counts)).collect())
    }

    /// A pattern that stands on just the same boards, with no range at either end. Wherever
    /// `X{3,}` stands, so does `XXX`.
    pub fn trimmed(mut self) -> Self {
        for _ in 0..2 {
            while let Some(RangedCell { set, range }) = self.cells.last().copied()
                && let Some(CellCounts { least, .. }) = range
            {
                self.cells.pop();
                let once = RangedCell { set, range: None };
                self.cells.extend(repeat_n(once, least));
            }
            self.cells.reverse();
        }
        self
    }

    /// The row with each open range cut down to its two least counts.
    pub(super) fn closed(&self) -> Self {
        let mut closed = self.clone();
        for range in closed.cells.iter_mut().flat_map(|cell| &mut cell.range) {
            range.most.get_or_insert(range.least + 1);
        }
        closed
    }

    pub(super) fn ranges(&self) -> impl Iterator<Item = CellCounts> + '_ {
        self.cells.iter().filter_map(|cell| cell.range)
    }

    /// The cells of the shortest spelling, not counting any `|`.
    pub(super) fn least_width(&self) -> usize {
        self.width(|range| range.least)
    }

    /// The cells of the longest spelling, with each open range at its least.
    pub(super) fn bounded_width(&self) -> usize {
        self.width(|range| range.most.unwrap_or(range.least))
    }

    fn width(&self, count: impl Fn(CellCounts) -> usize) -> usize {
        let on_board = self.cells.iter().filter(|cell| cell.set != SymbolSet::END);
        let widths = on_board.map(|cell| cell.range.map_or(1, &count));
        widths.fold(0, usize::saturating_add)
    }

    fn least_counts(&self) -> Vec<usize> {
        self.ranges().map(|range| range.least).collect()
    }

    /// The row with a count for each range.
    fn filled(&self, counts: &[usize]) -> CellPattern {
        let mut counts = counts.iter().copied();
        let mut pattern = CellPattern::new();
        for cell in &self.cells {
            let count = cell.range.and_then(|_| counts.next()).unwrap_or(1);
            pattern.extend(repeat_n(cell.set, count));
        }
        pattern
    }

    /// The counts of each of [`Self::spellings`], with the last range changing fastest.
    fn choices(&self, longest: usize) -> Option<Vec<Vec<usize>>> {
        let ranges: Vec<CellCounts> = self.ranges().collect();
        let mut counts = self.least_counts();
        let mut width = self.least_width();
        let mut choices = Vec::new();
        let mut cells = 0;
        while width <= longest {
            cells += width.max(ranges.len());
            if choices.len() == MAX_SPELLINGS || cells > MAX_SPELT_CELLS {
                return None;
            }
            choices.push(counts.clone());
            let mut has_next = false;
            for (count, range) in counts.iter_mut().zip(&ranges).rev() {
                has_next = width < longest && range.most != Some(*count);
                if has_next {
                    *count += 1;
                    width += 1;
                    break;
                }
                width -= *count - range.least;
                *count = range.least;
            }
            if !has_next {
                break;
            }
        }
        Some(choices)
    }
}

impl RangedMove {
    /// What must stand there before the move.
    pub fn before(&self) -> &RangedRow {
        &self.before
    }

    /// As [`RangedRow::spellings`], without those that change nothing.
    pub fn spellings(&self, longest: usize) -> Option<Vec<Rewrite>> {
        let choices = self.before.choices(longest)?;
        let filled = choices.iter().filter_map(|counts| self.filled(counts));
        Some(filled.collect())
    }

    /// As [`RangedRow::closed`].
    pub(super) fn closed(&self) -> Self {
        Self {
            before: self.before.closed(),
            after: self.after.closed(),
        }
    }

    /// Whether some spelling changes a cell.
    pub(super) fn changes_something(&self) -> bool {
        // Sides that agree with a range at two counts in a row agree at every count.
        let one_more = |range: CellCounts| (range.least + 1).min(range.most.unwrap_or(usize::MAX));
        let longer: Vec<usize> = self.before.ranges().map(one_more).collect();
        let shortest = self.before.least_counts();
        let with_one_longer = (0..longer.len()).map(|index| {
            let mut counts = shortest.clone();
            counts[index] = longer[index];
            counts
        });
        let mut samples = with_one_longer.chain([shortest.clone(), longer.clone()]);
        samples.any(|counts| self.filled(&counts).is_some())
    }

    /// The move with a count for each range. `None` if it changes nothing.
    fn filled(&self, counts: &[usize]) -> Option<Rewrite> {
        let before = self.before.filled(counts);
        let after = self.after.filled(counts);
        let written = |(old, new): (&SymbolSet, SymbolSet)| (*old != new).then(|| new.lowest());
        let writes = before.iter().zip(after).map(written).collect();
        Rewrite::new(before, writes)
    }
}
