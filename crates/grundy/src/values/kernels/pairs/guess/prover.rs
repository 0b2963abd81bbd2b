//! Proves guesses: every rare value below a heap's guess needs a witness, a move that reaches it.
//!
//! A unit of heaps is proved one rare value at a time, ascending. Probes settle nearly all of its
//! heaps in bulk, and the few that are left over are scanned one by one.
//!
//! A *guess* is a common value, and a *probe* is a bitset of heaps that one small heap takes to the
//! rare value in hand. Common values, and likewise rare ones, are numbered in order by their
//! *index*.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use fearless_simd::Simd;

use super::bitsets::{Bitsets, Bundle, LINE_HEAPS, STRIPE_BYTES, UNIT};
use super::plan::GuessPlan;
use super::probes::choose_probes;
use super::scan::Scanner;
use crate::base::ToUsize;
use crate::values::kernels::pairs::mask::Mask;
use crate::values::kernels::pairs::moves::PairMoves;

/// The fewest small heaps that probes go through. The rows are made a cache line at a time.
const FEWEST_PROBED: usize = LINE_HEAPS;

/// The most. With more, the rows would outgrow the second-level cache.
const MOST_PROBED: usize = 1 << 14;

/// A witness is about one pair in as many as there are indices. So this many small heaps for each
/// index should give every heap several.
const PROBED_PER_INDEX: usize = 16;

/// The pairs that a long scan tests in a cycle.
const SCANNED_PER_CYCLE: usize = 16;

/// The bits of every other heap, starting with the first.
const ALTERNATE_HEAPS: u8 = 0b0101_0101;

/// A bit for each heap of a unit.
type UnitBits = [u8; UNIT / 8];

/// What one stint's prover leaves for the next.
#[derive(Clone, Default)]
pub(super) struct ProverMemory {
    /// For each rare index, the probes that are likeliest to hit, best first.
    probes: Arc<Vec<Vec<Bundle>>>,
    made_for: Option<Mask>,
    /// How many small heaps they go through.
    probed: usize,
    /// Whether so much was left to scan that they should go through twice as many.
    too_few_probed: bool,
    /// The heaps to prove before they are chosen afresh, as the frequent values drift.
    heaps_left: usize,
}

pub(super) struct Prover<'a> {
    scanner: Scanner<'a>,
    mask: Mask,
    memory: ProverMemory,
    /// The work of all scans so far, in pairs.
    scanned: AtomicUsize,
}

impl<'a> Prover<'a> {
    /// A prover for the heaps after `values`, which may use small heaps up to `depth`.
    pub fn new(
        plan: &GuessPlan,
        moves: &'a PairMoves,
        values: &[u16],
        depth: usize,
        last: &ProverMemory,
    ) -> Self {
        let growth = if last.too_few_probed { 2 } else { 1 };
        let probed = (growth * last.probed).max(PROBED_PER_INDEX * plan.index_count());
        let probed = probed.clamp(FEWEST_PROBED, MOST_PROBED);
        let last_serves = last.made_for == Some(plan.mask)
            && last.probes.len() == plan.index_count()
            && last.probed == probed
            && last.heaps_left > 0;
        let memory = if last_serves {
            last.clone()
        } else {
            // A small heap below half of every total is never one of the equal halves that a split
            // may rule out.
            let below_half = (values.len() - moves.max_take) / 2;
            let small = &values[..probed.min(depth).min(below_half)];
            ProverMemory {
                probes: Arc::new(choose_probes(plan, moves, small, reach(probed, moves))),
                made_for: Some(plan.mask),
                probed,
                too_few_probed: false,
                heaps_left: values.len(),
            }
        };
        Self {
            scanner: Scanner {
                moves,
                probed,
                depth,
            },
            mask: plan.mask,
            memory,
            scanned: AtomicUsize::new(0),
        }
    }

    /// How many indices before a unit its proof reads.
    pub fn reach(&self) -> usize {
        reach(self.memory.probed, self.scanner.moves)
    }

    /// What to remember, after proving this many `heaps`.
    pub fn finish(self, heaps: usize) -> ProverMemory {
        // Rows that reach twice as far cost about a cycle for each heap of them, in each unit.
        let doubled_cycles = 2 * self.memory.probed * heaps.div_ceil(UNIT);
        let scan_cycles = self.scanned.into_inner() / SCANNED_PER_CYCLE;
        ProverMemory {
            too_few_probed: scan_cycles > doubled_cycles,
            heaps_left: self.memory.heaps_left.saturating_sub(heaps),
            ..self.memory
        }
    }

    /// The first heap of `unit` that lacks a witness. `indices` must end with those of `unit`.
    #[inline(always)]
    pub fn first_unproved<S: Simd>(
        &self,
        simd: S,
        bitsets: &mut Bitsets,
        values: &[u16],
        indices: &[u16],
        unit: Range<usize>,
    ) -> Option<usize> {
        let index_count = self.memory.probes.len();
        let in_reach = &indices[indices.len() - unit.len() - self.reach()..];
        bitsets.fill(simd, in_reach, index_count, self.reach());

        let mut above = HeapsAbove::new(&unit, index_count);
        let mut first_unproved = unit.end;
        let mut scanned = 0;
        for (rare, bundles) in (0..).zip(self.memory.probes.iter()) {
            above.rise_to(rare, self.mask, bitsets);
            if above.is_empty() {
                break;
            }
            let stripes = above.heaps.as_chunks::<STRIPE_BYTES>().0;
            for (stripe, mut open) in stripes.iter().copied().enumerate() {
                bitsets.strike(simd, bundles, stripe, &mut open);
                let stripe_start = unit.start + 8 * STRIPE_BYTES * stripe;
                for (word, &bytes) in open.as_chunks().0.iter().enumerate() {
                    let mut left_over = u64::from_le_bytes(bytes);
                    while left_over != 0 {
                        let heap = stripe_start + 64 * word + left_over.trailing_zeros().to_usize();
                        left_over &= left_over - 1;
                        let target = self.mask.rare_value(rare, heap);
                        if heap < first_unproved
                            && !self.scanner.finds(simd, values, heap, target, &mut scanned)
                        {
                            first_unproved = heap;
                        }
                    }
                }
            }
        }
        self.scanned.fetch_add(scanned, Ordering::Relaxed);
        (first_unproved < unit.end).then_some(first_unproved)
    }
}

/// How far back probes through `probed` small heaps look, in whole cache lines of bits.
fn reach(probed: usize, moves: &PairMoves) -> usize {
    (probed + moves.max_take).next_multiple_of(LINE_HEAPS)
}

/// The heaps of a unit whose guess is above the rare value in hand. Only they need a witness.
struct HeapsAbove {
    heaps: UnitBits,
    unit_start: usize,
    index_count: usize,
    /// The least common index that is still in `heaps`. A mask may depend on the heap's parity, so
    /// there is one for the unit's first heap, and one for its second.
    least_index: [usize; 2],
}

impl HeapsAbove {
    /// Every heap of `unit`.
    #[inline(always)]
    fn new(unit: &Range<usize>, index_count: usize) -> Self {
        let mut heaps = [0; UNIT / 8];
        heaps[..unit.len() / 8].fill(u8::MAX);
        if let Some(last) = heaps.get_mut(unit.len() / 8) {
            *last = (1 << (unit.len() % 8)) - 1;
        }
        Self {
            heaps,
            unit_start: unit.start,
            index_count,
            least_index: [0; 2],
        }
    }

    /// Takes out the heaps whose guess is below the rare value with index `rare`.
    #[inline(always)]
    fn rise_to(&mut self, rare: u16, mask: Mask, bitsets: &Bitsets) {
        for (offset, index) in self.least_index.iter_mut().enumerate() {
            let heap = self.unit_start + offset;
            let rare_value = mask.rare_value(rare, heap);
            while *index < self.index_count && mask.common_value(*index as u16, heap) < rare_value {
                for (above, below) in self.heaps.iter_mut().zip(bitsets.row(*index)) {
                    *above &= !(below & (ALTERNATE_HEAPS << offset));
                }
                *index += 1;
            }
        }
    }

    #[inline(always)]
    fn is_empty(&self) -> bool {
        // With no early exit, this is a few vector instructions.
        self.heaps.iter().fold(0, |any, byte| any | byte) == 0
    }
}
