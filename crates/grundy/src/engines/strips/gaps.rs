//! A shortcut for games in which moves only fill empty cells and patterns are at most two cells wide.
//!
//! There a mark is never played again and nothing is tied across it, so a board is the sum of its gaps, and a gap is
//! known by its length and the marks beside it. A board then costs one table lookup a cell.

use super::pieces::Piece;
use super::segments::Valuer;
use crate::base::Result;
use crate::rules::strips::board::{Board, EMPTY, OUTSIDE, Symbol};
use crate::rules::strips::rules::{Pattern, StripRules};

/// Boards up to this long take the shortcut.
const LONGEST: usize = 255;

/// Marks an entry that has not been worked out. No gap this short has such a value.
const UNKNOWN: u32 = 1 << 31;

/// Marks a gap that, with its marks, holds a forbidden pattern.
const FORBIDDEN: u32 = 1 << 30;

pub(super) struct Gaps {
    symbols: usize,
    /// By the cell on the right, the mark on the left (0 for the strip's end) and the length.
    values: Vec<u32>,
}

impl Gaps {
    pub fn new(rules: &StripRules) -> Option<Self> {
        let fills = rules
            .rewrites
            .iter()
            .all(|rewrite| rewrite.old.iter().all(|&set| set == 1 << EMPTY));
        let narrow = rules.win.is_empty() && rules.forbid.iter().all(|pattern| pattern.len() <= 2);
        (fills && narrow && rules.quiet.is_some()).then(|| Self {
            symbols: rules.symbols.len(),
            values: Vec::new(),
        })
    }

    /// If `board` is short and written out, its value and whether it holds a forbidden pattern.
    pub fn value(&mut self, board: &Board, valuer: &mut Valuer) -> Result<Option<(u64, bool)>> {
        if board.cells.len() > LONGEST || !board.is_dense() {
            return Ok(None);
        }
        let block = self.symbols * (LONGEST + 1);
        if self.values.is_empty() {
            // The block for an empty cell on the right holds zeros; the strip's end has the last block.
            self.values = [vec![0; block], vec![UNKNOWN; block * self.symbols]].concat();
        }
        loop {
            let (mut gap, mut sum, mut flags) = (0, 0, 0);
            for &cell in &board.cells {
                let value = self.values[usize::from(cell) * block + gap];
                (sum, flags) = (sum ^ value, flags | value);
                gap = std::hint::select_unpredictable(
                    cell == EMPTY,
                    gap + 1,
                    usize::from(cell) * (LONGEST + 1),
                );
            }
            let last = self.values[self.symbols * block + gap];
            if (flags | last) & UNKNOWN == 0 {
                return Ok(Some((
                    u64::from((sum ^ last) & !FORBIDDEN),
                    (flags | last) & FORBIDDEN != 0,
                )));
            }
            self.learn(&board.cells, valuer)?;
        }
    }

    fn learn(&mut self, cells: &[Symbol], valuer: &mut Valuer) -> Result<()> {
        let (mut left, mut len) = (OUTSIDE, 0);
        for &right in cells.iter().chain(&[OUTSIDE]) {
            if right == EMPTY {
                len += 1;
                continue;
            }
            let [row, column] = [
                usize::from(right).min(self.symbols),
                usize::from(left % OUTSIDE),
            ];
            let entry = &mut self.values[(row * self.symbols + column) * (LONGEST + 1) + len];
            if *entry == UNKNOWN {
                let piece = valuer.cutter.between([left, right]).map(|around| Piece {
                    around,
                    cells: vec![EMPTY; len].into(),
                });
                *entry = piece.map_or(Ok(0), |piece| valuer.value(piece))? as u32;
                let cells = [&[left], &vec![EMPTY; len][..], &[right]].concat();
                let holds = |pattern: &Pattern| {
                    cells.windows(pattern.len()).any(|cells| {
                        cells
                            .iter()
                            .zip(pattern)
                            .all(|(cell, set)| set >> cell & 1 == 1)
                    })
                };
                *entry |= if valuer.cutter.rules.forbid.iter().any(holds) {
                    FORBIDDEN
                } else {
                    0
                };
            }
            (left, len) = (right, 0);
        }
        Ok(())
    }
}
