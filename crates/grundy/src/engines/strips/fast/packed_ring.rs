//! Rings that are never cut, packed into one number for the fast search.

use std::sync::Arc;

use crate::base::Result;
use crate::rules::strips::{CellPattern, Rewrite, StripRules, Symbol, SymbolSet};
use crate::search::{OptionList, PackedRules, PackedSum};

/// A ring's cells, the first in the lowest bits. A *mask* has the lowest bit of some cells set.
type RingCells = u128;

/// About this many cells are tested, or turns of a ring compared, in the time of one position.
const TESTS_PER_POSITION: u64 = 256;

/// The rules of the rings of one length.
#[derive(Clone)]
pub(super) struct PackedRing {
    rules: Arc<StripRules>,
    len: u32,
    cell_bits: u32,
    /// The mask of every cell.
    every_cell: RingCells,
    /// The tests that have not been counted against the budget yet.
    tests: u64,
}

impl PackedRing {
    /// Whether a ring of `len` cells can be packed.
    pub fn fits(rules: &StripRules, len: usize) -> bool {
        let most = RingCells::BITS / cell_bits(rules);
        (1..=u64::from(most)).contains(&(len as u64))
    }

    /// For a length that [`fits`](Self::fits), in a game whose play is known to end.
    pub fn new(rules: Arc<StripRules>, len: usize) -> Self {
        let len = len as u32;
        let cell_bits = cell_bits(&rules);
        Self {
            rules,
            len,
            cell_bits,
            every_cell: (0..len).map(|cell| 1 << (cell * cell_bits)).sum(),
            tests: 0,
        }
    }

    /// A quiet ring, as the search takes it.
    pub fn sum(&mut self, symbols: &[Symbol]) -> PackedSum {
        let append =
            |ring: RingCells, &symbol: &Symbol| ring << self.cell_bits | RingCells::from(symbol);
        let ring = symbols.iter().rev().fold(0, append);
        let rules = self.rules.clone();
        PackedSum::of(|list| {
            if !self.holds(ring, &rules.dead) {
                self.list_part(&rules, ring, list);
            }
            list.end(0);
        })
    }

    fn list_part(&mut self, rules: &StripRules, ring: RingCells, list: &mut OptionList) {
        let mut most_moves = 0;
        for rewrite in &rules.rewrites {
            most_moves += self.starts(ring, &rewrite.pattern).count_ones();
        }
        if most_moves == 0 {
            return;
        }
        let mut least = self.least_turn(ring);
        if rules.symmetric {
            least = least.min(self.least_turn(self.mirrored(ring)));
        }
        list.part(&[least as u64, (least >> u64::BITS) as u64], most_moves);
    }

    /// Whether `is_wanted` accepts the ring after some legal move. It is asked about each in turn.
    fn any_option(
        &mut self,
        rules: &StripRules,
        ring: RingCells,
        mut is_wanted: impl FnMut(&mut Self, RingCells) -> bool,
    ) -> bool {
        for rewrite in &rules.rewrites {
            let mut starts = self.starts(ring, &rewrite.pattern);
            if starts == 0 {
                continue;
            }
            let flips = self.flips(rewrite);
            while starts != 0 {
                let bits_before = starts.trailing_zeros();
                starts &= starts - 1;
                let after = ring ^ self.turned(flips, (self.bits() - bits_before) % self.bits());
                if !self.holds(after, &rules.forbid) && is_wanted(self, after) {
                    return true;
                }
            }
        }
        false
    }

    fn can_win_at_once(&mut self, rules: &StripRules, ring: RingCells) -> bool {
        let is_won = |this: &mut Self, after| this.holds(after, &rules.win);
        !rules.win.is_empty() && self.any_option(rules, ring, is_won)
    }

    /// The bits that `rewrite` changes if it starts at the first cell.
    fn flips(&self, rewrite: &Rewrite) -> RingCells {
        let mut flips = 0;
        for (cell, (old, new)) in (0..).zip(rewrite.pattern.iter().zip(&rewrite.writes)) {
            if let Some(new) = new {
                flips |= RingCells::from(old.lowest() ^ new) << (cell * self.cell_bits);
            }
        }
        flips
    }

    fn holds(&mut self, ring: RingCells, patterns: &[CellPattern]) -> bool {
        patterns
            .iter()
            .any(|pattern| self.starts(ring, pattern) != 0)
    }

    /// The mask of the cells at which `pattern` starts.
    fn starts(&mut self, ring: RingCells, pattern: &[SymbolSet]) -> RingCells {
        if pattern.len() as u64 > u64::from(self.len) {
            return 0;
        }
        let mut starts = self.every_cell;
        for (cell, &set) in (0..).zip(pattern) {
            self.tests += 1;
            if set == SymbolSet::END {
                return 0;
            }
            if set != SymbolSet::ANY_CELL {
                starts &= self.turned(self.holding(ring, set.lowest()), cell * self.cell_bits);
            }
            if starts == 0 {
                break;
            }
        }
        starts
    }

    /// The mask of the cells that hold `symbol`.
    fn holding(&self, ring: RingCells, symbol: Symbol) -> RingCells {
        let differences = ring ^ (self.every_cell * RingCells::from(symbol));
        let differs = (0..self.cell_bits).fold(0, |any, bit| any | differences >> bit);
        self.every_cell & !differs
    }

    fn bits(&self) -> u32 {
        self.len * self.cell_bits
    }

    /// `ring`, read from `bits` bits on. Those are fewer than it has.
    fn turned(&self, ring: RingCells, bits: u32) -> RingCells {
        let wrapped = ring.unbounded_shl(self.bits() - bits);
        (ring >> bits | wrapped) & RingCells::MAX >> (RingCells::BITS - self.bits())
    }

    fn least_turn(&mut self, ring: RingCells) -> RingCells {
        self.tests += u64::from(self.len);
        let turns = (1..self.len).map(|cell| self.turned(ring, cell * self.cell_bits));
        turns.fold(ring, RingCells::min)
    }

    /// Reversing all the bits also reverses those of each cell, so they are put back one by one.
    fn mirrored(&self, ring: RingCells) -> RingCells {
        let reversed = ring.reverse_bits() >> (RingCells::BITS - self.bits());
        let top = self.cell_bits - 1;
        let put_back = |bit| (reversed >> (top - bit) & self.every_cell) << bit;
        (0..self.cell_bits).map(put_back).sum()
    }
}

impl PackedRules for PackedRing {
    fn options(&mut self, position: &[u64], list: &mut OptionList) -> Result<()> {
        let append = |ring: RingCells, &word: &u64| ring << u64::BITS | RingCells::from(word);
        let ring = position.iter().rev().fold(0, append);
        let rules = self.rules.clone();
        self.any_option(&rules, ring, |this, after| {
            if this.holds(after, &rules.dead) {
                list.end(0);
            } else if !this.can_win_at_once(&rules, after) {
                this.list_part(&rules, after, list);
                list.end(0);
            }
            list.is_stopped()
        });
        list.charge(std::mem::take(&mut self.tests) / TESTS_PER_POSITION);
        Ok(())
    }
}

/// The bits that one cell takes.
fn cell_bits(rules: &StripRules) -> u32 {
    rules.symbols.len().next_power_of_two().ilog2().max(1)
}
