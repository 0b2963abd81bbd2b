//! One move of a rule file: the cells that it must find, and what it writes in them.

use std::ops::Range;

use super::symbols::{CellPattern, Symbol, SymbolSet, mirrored};

/// A move that may be made at any place where its pattern matches.
///
/// `|X.. -> |X.O` has a pattern of four sets. Its window is `1..4`, and `changed` is `3..4`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Rewrite {
    /// What must stand there before the move, with any end of the strip.
    pub pattern: CellPattern,
    /// For each cell of the pattern, what it becomes if it changes. At least one does.
    pub writes: Vec<Option<Symbol>>,
    /// The cells of the pattern from the first that changes to the last.
    pub changed: Range<usize>,
}

impl Rewrite {
    /// `None` if no cell changes.
    pub(super) fn new(pattern: CellPattern, writes: Vec<Option<Symbol>>) -> Option<Self> {
        let first = writes.iter().position(Option::is_some)?;
        let last = writes.iter().rposition(Option::is_some)?;
        Some(Self {
            pattern,
            writes,
            changed: first..last + 1,
        })
    }

    pub(super) fn mirrored(&self) -> Self {
        let len = self.pattern.len();
        Self {
            pattern: mirrored(&self.pattern),
            writes: mirrored(&self.writes),
            changed: len - self.changed.end..len - self.changed.start,
        }
    }

    /// The cells of the pattern without the strip's ends. Users know a move by these.
    pub fn window(&self) -> Range<usize> {
        let mut window = 0..self.pattern.len();
        if self.pattern.first() == Some(&SymbolSet::END) {
            window.start += 1;
        }
        if self.pattern.last() == Some(&SymbolSet::END) {
            window.end -= 1;
        }
        window
    }

    /// The move's place, if the first cell that it changes is `cell`.
    pub fn place_changing(&self, cell: u64) -> i64 {
        cell as i64 - self.changed.start as i64
    }

    /// The symbol that the move writes `offset` cells from its place, if it changes that cell.
    pub(super) fn written_at(&self, offset: i64) -> Option<Symbol> {
        let index = usize::try_from(offset).ok()?;
        *self.writes.get(index)?
    }

    /// The places, relative to the move's own, at which `pattern` overlaps the changed cells. Only
    /// there can the move make that pattern.
    pub(super) fn overlaps(&self, pattern: &[SymbolSet]) -> Range<i64> {
        let first = self.changed.start as i64 + 1 - pattern.len() as i64;
        first..self.changed.end as i64
    }
}
