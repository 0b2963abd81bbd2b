//! What a cell holds, and the sets of symbols from which moves and patterns are made.

use std::ops::{BitAndAssign, BitOr, BitOrAssign};

/// A symbol's number, in the order in which the rule file first mentions them.
pub(crate) type Symbol = u8;

pub(crate) const EMPTY: Symbol = 0;

/// What lies past the ends of a strip. A rule file writes it as `|`. It takes the last bit of a
/// [`SymbolSet`].
pub(crate) const OUTSIDE: Symbol = 63;

/// The most symbols in a game, the empty cell among them. A set of them fits a word.
pub(super) const MAX_SYMBOLS: usize = 62;

/// Matches consecutive cells, each of which is in its set.
pub(crate) type CellPattern = Vec<SymbolSet>;

/// A set of symbols, one bit for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct SymbolSet {
    bits: u64,
}

impl SymbolSet {
    pub const NONE: Self = Self { bits: 0 };

    /// Every symbol, and [`OUTSIDE`] too.
    pub const ALL: Self = Self { bits: u64::MAX };

    /// What `|` matches.
    pub const END: Self = Self::only(OUTSIDE);

    /// What `?` matches: whatever a cell of the strip holds.
    pub const ANY_CELL: Self = Self::ALL.without(Self::END);

    pub const fn only(symbol: Symbol) -> Self {
        Self { bits: 1 << symbol }
    }

    /// The symbols of a game that has `count` of them.
    pub fn first(count: usize) -> Self {
        Self {
            bits: (1 << count) - 1,
        }
    }

    pub const fn without(self, other: Self) -> Self {
        Self {
            bits: self.bits & !other.bits,
        }
    }

    pub fn contains(self, symbol: Symbol) -> bool {
        (self.bits >> symbol) & 1 == 1
    }

    /// Whether the two sets have a symbol in common.
    pub fn meets(self, other: Self) -> bool {
        self.bits & other.bits != 0
    }

    pub fn is_within(self, other: Self) -> bool {
        self.without(other) == Self::NONE
    }

    /// Whether the set has exactly one symbol.
    pub fn is_single(self) -> bool {
        self.bits.is_power_of_two()
    }

    /// The first symbol of a set that is not empty.
    pub fn lowest(self) -> Symbol {
        self.bits.trailing_zeros() as Symbol
    }
}

impl BitOr for SymbolSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self {
            bits: self.bits | other.bits,
        }
    }
}

impl BitOrAssign for SymbolSet {
    fn bitor_assign(&mut self, other: Self) {
        self.bits |= other.bits;
    }
}

impl BitAndAssign for SymbolSet {
    fn bitand_assign(&mut self, other: Self) {
        self.bits &= other.bits;
    }
}

/// Whether `pattern` matches the first of `cells`, which must be at least as long.
pub(crate) fn begins_with(cells: &[Symbol], pattern: &[SymbolSet]) -> bool {
    let mut pairs = pattern.iter().zip(cells);
    pairs.all(|(set, &cell)| set.contains(cell))
}

/// Whether one of `patterns` matches somewhere within `cells`.
pub(crate) fn holds_any(cells: &[Symbol], patterns: &[CellPattern]) -> bool {
    patterns.iter().any(|pattern| {
        let mut windows = cells.windows(pattern.len());
        windows.any(|window| begins_with(window, pattern))
    })
}

/// Cells, or a pattern of them, read from right to left.
pub(crate) fn mirrored<T: Clone>(cells: &[T]) -> Vec<T> {
    cells.iter().rev().cloned().collect()
}
