//! A shortcut for games in which moves only fill empty cells, and patterns are at most two cells
//! wide.
//!
//! There a mark is never played again and nothing is tied across it. So a board is the sum of its
//! gaps, and a gap is known by its length and the marks beside it. A board then costs one look-up
//! in a table for each cell, and no branch.

use std::hint::select_unpredictable;

use super::pieces::{Piece, Sides};
use super::valuer::PieceValuer;
use crate::base::Result;
use crate::rules::strips::{
    Board, CellPattern, EMPTY, OUTSIDE, Rewrite, StripRules, Symbol, SymbolSet, holds_any,
};

/// The most cells in a board that takes the shortcut. The table has room for every gap of such a
/// board, between every two marks.
const MAX_CELLS: usize = 255;

/// The lengths that a gap can have, from 0.
const LENGTHS: usize = MAX_CELLS + 1;

/// A wider pattern could tie cells across a mark.
const MAX_PATTERN_WIDTH: usize = 2;

/// An entry that has not been worked out. No gap this short has such a value.
const UNKNOWN: u32 = 1 << 31;

/// Set in the entry of a gap that, with its marks, holds a forbidden pattern.
const FORBIDDEN: u32 = 1 << 30;

/// A board's value, and what was learnt of the board on the way to it.
pub(crate) struct Appraisal {
    pub value: u64,
    /// False only if the board is known to hold no forbidden pattern.
    pub may_be_forbidden: bool,
}

/// The values of the gaps that have been met.
pub(super) struct Gaps {
    symbol_count: usize,
    /// One block for each symbol that may be on a gap's right, and a last for the strip's end. A
    /// block has [`LENGTHS`] entries for each mark on the left, where 0 is the strip's end.
    ///
    /// An empty cell ends no gap, so its block holds zeros. The table is built at its first use.
    entries: Vec<u32>,
}

impl Gaps {
    /// `None` if the shortcut does not hold for these rules.
    pub fn new(rules: &StripRules) -> Option<Self> {
        let is_empty = |&set: &SymbolSet| set == SymbolSet::only(EMPTY);
        let only_fills = |rewrite: &Rewrite| rewrite.pattern.iter().all(is_empty);
        let is_narrow = |pattern: &CellPattern| pattern.len() <= MAX_PATTERN_WIDTH;
        let holds = rules.rewrites.iter().all(only_fills)
            && rules.forbid.iter().all(is_narrow)
            && rules.win.is_empty()
            && rules.quiet.is_some();
        if !holds {
            return None;
        }
        Some(Self {
            symbol_count: rules.symbols.len(),
            entries: Vec::new(),
        })
    }

    /// `None` unless `board` is short and written out.
    pub fn appraise(
        &mut self,
        board: &Board,
        valuer: &mut PieceValuer,
    ) -> Result<Option<Appraisal>> {
        let cells = board.cells();
        if cells.len() > MAX_CELLS || !board.is_written_out() {
            return Ok(None);
        }
        if self.entries.is_empty() {
            let table_len = (self.symbol_count + 1) * self.block_len();
            self.entries = vec![0; self.block_len()];
            self.entries.resize(table_len, UNKNOWN);
        }
        if let Some(appraisal) = self.add_up(cells) {
            return Ok(Some(appraisal));
        }
        self.learn(cells, valuer)?;
        Ok(self.add_up(cells))
    }

    fn block_len(&self) -> usize {
        self.symbol_count * LENGTHS
    }

    /// The sum of the gaps in `cells`. `None` if one of them is not in the table yet.
    fn add_up(&self, cells: &[Symbol]) -> Option<Appraisal> {
        let block_len = self.block_len();
        // The entry, within any block, of the gap that has been read so far.
        let mut gap = 0;
        let mut sum = 0;
        let mut flags = 0;
        for &cell in cells {
            let entry = self.entries[usize::from(cell) * block_len + gap];
            sum ^= entry;
            flags |= entry;
            // Marks follow no pattern that a processor could predict.
            gap = select_unpredictable(cell == EMPTY, gap + 1, usize::from(cell) * LENGTHS);
        }
        let last = self.entries[self.symbol_count * block_len + gap];
        sum ^= last;
        flags |= last;
        if flags & UNKNOWN != 0 {
            return None;
        }
        Some(Appraisal {
            value: u64::from(sum & !FORBIDDEN),
            may_be_forbidden: flags & FORBIDDEN != 0,
        })
    }

    /// Fills in the entry of every gap in `cells`.
    fn learn(&mut self, cells: &[Symbol], valuer: &mut PieceValuer) -> Result<()> {
        let mut left = OUTSIDE;
        let mut len = 0;
        for &right in cells.iter().chain(&[OUTSIDE]) {
            if right == EMPTY {
                len += 1;
                continue;
            }
            let marks = Sides { left, right };
            let index = self.index_of(marks, len);
            if self.entries[index] == UNKNOWN {
                self.entries[index] = work_out(marks, len, valuer)?;
            }
            left = right;
            len = 0;
        }
        Ok(())
    }

    fn index_of(&self, marks: Sides<Symbol>, len: usize) -> usize {
        let block = match marks.right {
            OUTSIDE => self.symbol_count,
            mark => usize::from(mark),
        };
        let row = match marks.left {
            OUTSIDE => 0,
            mark => usize::from(mark),
        };
        block * self.block_len() + row * LENGTHS + len
    }
}

/// The entry for a gap of `len` cells between `marks`.
fn work_out(marks: Sides<Symbol>, len: usize, valuer: &mut PieceValuer) -> Result<u32> {
    let gap = vec![EMPTY; len];
    let with_marks = [&[marks.left], gap.as_slice(), &[marks.right]].concat();
    let mut entry = 0;
    if let Some(around) = valuer.cutter.between(marks) {
        let cells = gap.into();
        entry = valuer.value(Piece { around, cells })? as u32;
    }
    if holds_any(&with_marks, &valuer.cutter.rules.forbid) {
        entry |= FORBIDDEN;
    }
    Ok(entry)
}
