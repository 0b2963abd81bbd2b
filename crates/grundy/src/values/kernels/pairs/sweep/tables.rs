//! The values that the sieve watches, as tables for byte lookups.
//!
//! With the narrow encoding, a table has one missing rank for each class, so a few tables watch the
//! lowest few values of each. With the wide one, each bit of a byte watches every missing value of
//! one rank: two tables have that bit at the missing classes, and a third has it at the rank.

use std::ops::Range;

use fearless_simd::{Simd, prelude::*, u8x32, u8x64};

use super::encoding::Encoding;
use super::missing::Missing;
use super::planes::LINE;

/// With more tables each pair costs more, and with fewer it takes longer to get to a value.
pub(super) const MOST_TABLES: usize = 3;

/// The narrow sieve is compiled for this many tables too.
pub(super) const FEWER_TABLES: usize = 2;

/// Ranks are compared as bytes that count from the lowest. This one stands for none.
const NO_RANK: u8 = u8::MAX;

/// The flags between two checks of whether the tables are full.
const FLAGS_PER_CHECK: usize = 4 * LINE;

/// The most ranks that are looked at, which leaves room for a last check's worth below [`NO_RANK`].
const MOST_RANKS: usize = 224;

/// The ranks that the wide encoding watches: one for each bit of a byte.
const WIDE_RANKS: usize = 8;

/// A narrow table is repeated to fill the widest vector.
pub(super) type SieveTable = [u8; LINE];

#[derive(Clone)]
pub(super) struct SieveTables {
    pub tables: [SieveTable; MOST_TABLES],
    /// How many of them the narrow sieve uses.
    pub count: usize,
}

/// Which missing values some tables hold: in each class, those up to some rank.
#[derive(Clone, Copy)]
pub(super) struct Frontier {
    base_rank: usize,
    /// Counted from the base, by a value's lowest four bits.
    last_ranks: [u8; 16],
}

impl Frontier {
    /// Whether the tables held `value`, if it was missing.
    #[inline(always)]
    pub fn covers(&self, value: usize, encoding: Encoding) -> bool {
        let last_rank = self.last_ranks[value % self.last_ranks.len()];
        value >> encoding.class_bits() <= self.base_rank + usize::from(last_rank)
    }
}

impl SieveTables {
    pub const EMPTY: Self = Self {
        tables: [[0; _]; _],
        count: MOST_TABLES,
    };

    /// Fills the tables with the lowest of the `missing` values, which start where `wanted` does.
    /// They may hold a few past its end.
    #[inline(always)]
    pub fn fill<S: Simd>(
        &mut self,
        simd: S,
        encoding: Encoding,
        missing: &Missing,
        wanted: Range<usize>,
    ) -> Frontier {
        match encoding {
            Encoding::Narrow => self.fill_narrow(simd, missing, wanted),
            Encoding::Wide => self.fill_wide(simd, missing, wanted),
        }
    }

    /// The flags of one rank of every class lie side by side, so a few vector minimums over the
    /// flags make all the tables at once.
    #[inline(always)]
    fn fill_narrow<S: Simd>(
        &mut self,
        simd: S,
        missing: &Missing,
        wanted: Range<usize>,
    ) -> Frontier {
        let classes = Encoding::Narrow.classes();
        let base_rank = wanted.start / classes;
        let end = wanted.end.min((base_rank + MOST_RANKS) * classes);
        let none = u8x32::splat(simd, NO_RANK);
        // A vector has two ranks.
        let mut ranks = u8x32::from_fn(simd, |lane| (lane / classes) as u8);
        let mut ranks_seen = 0;
        let mut lowest = [none; MOST_TABLES];
        let mut merged = lowest;
        for first in (base_rank * classes..end).step_by(FLAGS_PER_CHECK) {
            for flags in missing.flags()[first..][..FLAGS_PER_CHECK].as_chunks().0 {
                insert(&mut lowest, ranks | u8x32::load_array_ref(simd, flags));
                ranks += 2;
                ranks_seen += 2;
            }
            merged = merge_halves(lowest);
            if !merged[self.count - 1].simd_eq(NO_RANK).any_true() {
                break;
            }
        }
        for (table, ranks) in self.tables.iter_mut().zip(merged) {
            // A class with no value to watch gets the last rank byte, which few values have.
            let ranks = ranks.simd_eq(NO_RANK).select(none, ranks + base_rank as u8);
            ranks.combine(ranks).store_array(table);
        }
        Frontier {
            base_rank,
            last_ranks: merged[self.count - 1]
                .min(ranks_seen - 1)
                .split()
                .0
                .to_array(),
        }
    }

    #[inline(always)]
    fn fill_wide<S: Simd>(&mut self, simd: S, missing: &Missing, wanted: Range<usize>) -> Frontier {
        let classes = Encoding::Wide.classes();
        let none = u8x64::splat(simd, 0);
        let places = u8x64::from_fn(simd, |place| place as u8);
        let mut tables = [none; MOST_TABLES];
        let mut rank = wanted.start / classes;
        let mut last_rank = rank;
        for bit in 0..WIDE_RANKS {
            let bit = u8x64::splat(simd, 1 << bit);
            let flags = missing.flags()[rank * classes..][..classes].as_chunks().0;
            tables[0] |= !u8x64::load_array_ref(simd, &flags[0]) & bit;
            tables[1] |= !u8x64::load_array_ref(simd, &flags[1]) & bit;
            tables[2] |= places.simd_eq((rank % LINE) as u8).select(bit, none);
            last_rank = rank;
            let next = missing.next(simd, (rank + 1) * classes);
            if next >= wanted.end {
                break;
            }
            rank = next / classes;
        }
        for (table, vector) in self.tables.iter_mut().zip(tables) {
            vector.store_array(table);
        }
        Frontier {
            base_rank: last_rank,
            last_ranks: [0; _],
        }
    }
}

/// Puts `ranks` in their places among the `lowest` so far, lane by lane.
#[inline(always)]
fn insert<S: Simd>(lowest: &mut [u8x32<S>; MOST_TABLES], mut ranks: u8x32<S>) {
    for kept in lowest {
        (*kept, ranks) = (kept.min(ranks), kept.max(ranks));
    }
}

/// The lowest of both halves of three ascending vectors, in each half.
#[inline(always)]
fn merge_halves<S: Simd>([a0, a1, a2]: [u8x32<S>; MOST_TABLES]) -> [u8x32<S>; MOST_TABLES] {
    let (b0, b1, b2) = (a0.slide::<16>(a0), a1.slide::<16>(a1), a2.slide::<16>(a2));
    [
        a0.min(b0),
        a1.min(b1).min(a0.max(b0)),
        a2.min(b2).min(a0.max(b1)).min(a1.max(b0)),
    ]
}
