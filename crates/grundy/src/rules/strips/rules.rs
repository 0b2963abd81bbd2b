//! A strip game's rules, and what they say of one move on plain cells.

use std::ops::Range;

use super::board::{OUTSIDE, Symbol};
use super::threats::{Quiet, quiet_rules};

/// A set of symbols, as bits.
pub(crate) type Set = u64;

/// Every symbol that a cell of the strip can hold.
pub(crate) const ANY: Set = !(1 << OUTSIDE);

/// Matches consecutive cells that are in its sets.
pub(crate) type Pattern = Vec<Set>;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Rewrite {
    pub old: Pattern,
    /// What each cell becomes, if it changes. At least one does.
    pub new: Vec<Option<Symbol>>,
    /// From the first cell that changes to the last.
    pub changed: Extent,
}

/// A range of cells that can be copied and sorted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Extent {
    pub start: usize,
    pub end: usize,
}

impl Rewrite {
    /// `None` if no cell changes.
    pub fn new(old: Pattern, new: Vec<Option<Symbol>>) -> Option<Self> {
        let changed = Extent {
            start: new.iter().position(Option::is_some)?,
            end: new.iter().rposition(Option::is_some)? + 1,
        };
        Some(Self { old, new, changed })
    }

    pub fn mirrored(&self) -> Self {
        let (len, changed) = (self.old.len(), self.changed);
        let changed = Extent {
            start: len - changed.end,
            end: len - changed.start,
        };
        Self {
            old: mirrored(&self.old),
            new: mirrored(&self.new),
            changed,
        }
    }

    /// The move's cells, without the strip's ends.
    pub fn window(&self) -> Range<usize> {
        let is_end = |set: Option<&Set>| usize::from(set == Some(&(1 << OUTSIDE)));
        is_end(self.old.first())..self.old.len() - is_end(self.old.last())
    }

    /// The places, relative to the move's, at which a pattern of `len` cells meets the changed cells.
    pub fn overlaps(&self, len: usize) -> Range<i64> {
        self.changed.start as i64 + 1 - len as i64..self.changed.end as i64
    }
}

pub(crate) fn mirrored<T: Clone>(items: &[T]) -> Vec<T> {
    items.iter().rev().cloned().collect()
}

/// The rules of a strip game, with mirror images spelt out.
#[derive(Debug)]
pub(crate) struct StripRules {
    /// The empty cell first.
    pub symbols: Vec<char>,
    pub rewrites: Vec<Rewrite>,
    pub forbid: Vec<Pattern>,
    pub win: Vec<Pattern>,
    /// Whether the rules read the same from right to left.
    pub symmetric: bool,
    /// The rules once winning patterns have become forbidden ones. `None` if there would be too many; then strips are
    /// searched whole.
    pub quiet: Option<Quiet>,
    /// The most cells on which one move's legality can depend.
    pub span: usize,
}

impl StripRules {
    pub fn new(
        symbols: Vec<char>,
        rewrites: Vec<Rewrite>,
        forbid: Vec<Pattern>,
        win: Vec<Pattern>,
    ) -> Self {
        let closed = |patterns: &[Pattern]| {
            patterns
                .iter()
                .all(|pattern| patterns.contains(&mirrored(pattern)))
        };
        let symmetric = closed(&forbid)
            && closed(&win)
            && rewrites
                .iter()
                .all(|rewrite| rewrites.contains(&rewrite.mirrored()));
        let quiet = quiet_rules(symbols.len(), &rewrites, &forbid, &win);
        let patterns = forbid
            .iter()
            .chain(&win)
            .chain(quiet.iter().flat_map(|quiet| &quiet.bad));
        let widest_move = rewrites
            .iter()
            .map(|rewrite| rewrite.old.len())
            .max()
            .unwrap_or(1);
        let span = widest_move + 2 * patterns.map(|pattern| pattern.len() - 1).max().unwrap_or(0);
        Self {
            symbols,
            rewrites,
            forbid,
            win,
            symmetric,
            quiet,
            span,
        }
    }

    /// The cells at each end of a long run that may fare differently from its middle.
    pub fn margin(&self) -> usize {
        let widest_move = self
            .rewrites
            .iter()
            .map(|rewrite| rewrite.old.len())
            .max()
            .unwrap_or(1);
        if self.span > widest_move {
            (self.span - widest_move) / 2 + widest_move - 1
        } else {
            0
        }
    }

    /// A run this long behaves like any longer one: it has both margins, and a middle that holds any move's span.
    pub fn long(&self) -> usize {
        2 * self.margin() + self.span
    }

    pub fn spell(&self, cells: impl IntoIterator<Item = Symbol>) -> String {
        cells
            .into_iter()
            .map(|cell| self.symbols.get(usize::from(cell)).copied().unwrap_or('|'))
            .collect()
    }

    /// A pattern as a rule file has it.
    pub fn spell_pattern(&self, pattern: &[Set]) -> String {
        pattern
            .iter()
            .map(|&set| {
                if set == ANY {
                    "?".into()
                } else {
                    self.spell([set.trailing_zeros() as Symbol])
                }
            })
            .collect()
    }

    /// The first of `patterns` on `row`, and its place.
    pub fn find<'a>(&self, patterns: &'a [Pattern], row: Row) -> Option<(&'a Pattern, i64)> {
        row.places().find_map(|at| {
            patterns
                .iter()
                .find(|pattern| row.matches(pattern, at))
                .map(|pattern| (pattern, at))
        })
    }

    /// What `rewrite` at place `at` does to a row that holds no forbidden or winning pattern.
    pub fn effect(&self, rewrite: &Rewrite, row: Row, at: i64) -> Effect<'_> {
        if !row.matches(&rewrite.old, at) {
            return Effect::Mismatch;
        }
        let after = |place: i64| {
            let index = if row.ring {
                (place - at).rem_euclid(row.cells.len() as i64)
            } else {
                place - at
            };
            rewrite
                .new
                .get(index as usize)
                .copied()
                .flatten()
                .unwrap_or_else(|| row.get(place))
        };
        let makes = |pattern: &&Pattern| {
            let at_offset = |offset| {
                (at + offset..)
                    .zip(*pattern)
                    .all(|(place, set)| set >> after(place) & 1 == 1)
            };
            row.fits(pattern) && rewrite.overlaps(pattern.len()).any(at_offset)
        };
        match self.forbid.iter().find(makes) {
            Some(pattern) => Effect::Forbidden(pattern),
            None if self.win.iter().any(|pattern| makes(&pattern)) => Effect::Wins,
            None => Effect::Legal,
        }
    }

    /// The moves that win at once, by place.
    pub fn wins<'a>(&'a self, row: Row<'a>) -> impl Iterator<Item = (i64, &'a Rewrite)> {
        let places = if self.win.is_empty() {
            0..0
        } else {
            row.places()
        };
        let moves = places.flat_map(|at| self.rewrites.iter().map(move |rewrite| (at, rewrite)));
        moves.filter(move |&(at, rewrite)| self.effect(rewrite, row, at) == Effect::Wins)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Effect<'a> {
    Mismatch,
    Forbidden(&'a Pattern),
    Legal,
    Wins,
}

/// A whole strip or ring, one symbol a cell. Place -1 is the strip's left end.
#[derive(Clone, Copy)]
pub(crate) struct Row<'a> {
    pub cells: &'a [Symbol],
    pub ring: bool,
}

impl Row<'_> {
    #[inline]
    pub fn get(self, place: i64) -> Symbol {
        match self.cells.get(place as usize) {
            Some(&symbol) => symbol,
            None if self.ring && !self.cells.is_empty() => {
                self.cells[place.rem_euclid(self.cells.len() as i64) as usize]
            }
            None => OUTSIDE,
        }
    }

    /// Where a move or a pattern may start.
    pub fn places(self) -> Range<i64> {
        i64::from(self.ring) - 1..self.cells.len() as i64
    }

    fn fits(self, pattern: &[Set]) -> bool {
        !self.ring || pattern.len() <= self.cells.len()
    }

    #[inline]
    pub fn matches(self, pattern: &[Set], at: i64) -> bool {
        self.fits(pattern)
            && (at..)
                .zip(pattern)
                .all(|(place, set)| set >> self.get(place) & 1 == 1)
    }
}
