//! Proves guesses: every rare value below a heap's guess needs a witness, a move that reaches it.
//!
//! A unit of heaps is proved one rare value at a time, ascending. Probes settle nearly all of its
//! heaps in bulk, and the few that are left *open* are scanned one by one. While many are left, the
//! best witness of one of them becomes a new probe. So the probes come to cover the heaps that the
//! others miss.
//!
//! A *guess* is a common value, and a *probe* is a bitset of heaps that one small heap takes to the
//! rare value in hand. Common values, and likewise rare ones, are numbered in order by their
//! *index*.

use std::ops::Range;

use fearless_simd::Simd;

use super::bitsets::{Bitsets, LINE_HEAPS};
use super::candidates::{Candidates, by_frequency};
use super::depth::{ProbeDepth, SHALLOW, deep};
use super::plan::LONGEST_UNIT;
use super::probes::{PROBE_BYTES, Probe, Probes, STRIPE, StripeBits, count_open};
use super::scan::{Witness, find_witness};
use crate::base::ToUsize;
use crate::values::kernels::pairs::columns::NarrowColumns;
use crate::values::kernels::pairs::mask::Mask;
use crate::values::kernels::pairs::moves::PairMoves;

/// The last heaps that show which values are frequent: some tens for each.
const FREQUENCY_SAMPLE: usize = 1 << 13;

/// The bits of every other heap, starting with the first.
const ALTERNATE_HEAPS: u8 = 0b0101_0101;

/// A bit for each heap of a unit, and room for the last stripe to be read.
type UnitBits = [u8; LONGEST_UNIT / 8 + 8];

/// A heap whose guess is not its value, as far as the pairs that are held can tell.
#[derive(Clone, Copy)]
pub(super) struct Failure {
    pub heap: usize,
    /// The least value that no move was found to give.
    pub unwitnessed: u16,
}

/// What a worker keeps from unit to unit.
#[derive(Clone, Default)]
pub(super) struct ProverMemory {
    /// For each rare index.
    probes: Vec<Probes>,
    /// The [`Prover::fixed`] settings with which they were learnt.
    learnt_with: Option<Fixed>,
    bitsets: Bitsets,
    candidates: Candidates,
    /// The pairs that have been scanned for witnesses which only deep probes would reach.
    pub deep_pairs: usize,
}

/// The settings that a probe depends on.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Fixed {
    mask: Mask,
    /// No probe goes through a larger small heap.
    most_probed: usize,
}

/// The settings for proving one stint.
pub(super) struct Prover {
    fixed: Fixed,
    index_count: usize,
    /// New probes go through the small heaps below this.
    probed: usize,
    /// The small heaps that only deep probes go through.
    deep_smalls: Range<usize>,
    /// The largest small heap that may be used.
    depth: usize,
    /// How far before a heap its probes may look. A heap's position in the bitsets is this much
    /// more than the heap.
    reach: usize,
}

impl ProverMemory {
    /// Notes that the guesses from `heap` on were thrown away.
    pub fn forget_from(&mut self, heap: usize, prover: &Prover) {
        self.bitsets.forget_from(heap + prover.reach);
    }

    /// Forgets every heap, since their places have changed. The probes stay.
    pub fn forget_heaps(&mut self) {
        self.bitsets.forget_from(0);
    }
}

impl Prover {
    /// A prover for the heaps after `storage`.
    pub fn new(storage: &NarrowColumns, mask: Mask, probe_depth: ProbeDepth) -> Self {
        let max_take = storage.moves[0].max_take;
        // A small heap below half of every total is never one of the equal halves that a split may
        // rule out. The total only grows, so that holds for as long as the probe is kept.
        let below_half = (storage.held() - max_take) / 2;
        let most_probed = probe_depth
            .small_heaps(storage.top())
            .min(storage.depth())
            .min(storage.held().next_power_of_two());
        Self {
            fixed: Fixed { mask, most_probed },
            index_count: storage.range() / 2,
            deep_smalls: SHALLOW..deep(storage.top()),
            probed: most_probed.min(below_half),
            depth: storage.depth(),
            reach: (most_probed + max_take).next_multiple_of(LINE_HEAPS),
        }
    }

    /// How many indices before a unit that starts at `heap` its proof reads.
    pub fn history(&self, heap: usize) -> usize {
        self.reach + heap % LINE_HEAPS
    }

    /// The most that [`Self::history`] can be.
    pub fn most_history(&self) -> usize {
        self.reach + LINE_HEAPS
    }

    /// The first heap of `unit` that lacks a witness. `pages` have its history and its own indices.
    #[inline(always)]
    pub fn first_failure<S: Simd>(
        &self,
        simd: S,
        memory: &mut ProverMemory,
        moves: &PairMoves,
        values: &[u16],
        pages: &[&[u8]],
        unit: Range<usize>,
    ) -> Option<Failure> {
        if memory.learnt_with.replace(self.fixed) != Some(self.fixed) {
            memory.probes.clear();
            memory.candidates = Candidates::default();
            memory.bitsets = Bitsets::new(2 * (self.most_history() + LONGEST_UNIT));
        }
        memory.probes.resize_with(self.index_count, Probes::default);
        let positions = unit.start + self.reach - self.history(unit.start)..unit.end + self.reach;
        let first_offset =
            (memory.bitsets.cover(simd, pages, positions) + unit.start % LINE_HEAPS) / 8;
        let bitsets = &memory.bitsets;
        let mask = self.fixed.mask;
        let candidates = &mut memory.candidates;
        let mut partners = Vec::new();
        let mut above = HeapsAbove::new(&unit);
        let mut failure = None;
        let mut end = unit.end;
        for (rare, probes) in (0..).zip(&mut memory.probes) {
            if !above.rise_to(rare, mask, bitsets, first_offset + self.reach / 8) {
                break;
            }
            for stripe_start in (above.first_heap..end).step_by(STRIPE) {
                let in_unit = (stripe_start - above.first_heap) / 8;
                let mut open = above.stripe(in_unit);
                probes.strike(simd, bitsets, first_offset + in_unit, &mut open);
                while let Some(bit) = take_first(&mut open)
                    && stripe_start + bit < end
                {
                    let heap = stripe_start + bit;
                    let offset = first_offset + in_unit;
                    let learns = count_open(&open) >= probes.few_open();
                    if learns {
                        if partners.is_empty() {
                            partners = by_frequency(&bitsets.frequencies(FREQUENCY_SAMPLE));
                            let smalls = &values[..self.probed];
                            candidates.extend(smalls, mask, moves, self.index_count);
                        }
                        let slot = pages[0].len() - (unit.end - heap);
                        if let Some((index, back)) =
                            candidates.best_witness(rare, &partners, pages, slot)
                        {
                            probes.learn(simd, self.probe(index, back), bitsets, offset, &mut open);
                            continue;
                        }
                    }
                    let target = mask.rare_value(rare, heap);
                    let Some(witness) = find_witness(simd, moves, values, heap, target, self.depth)
                    else {
                        end = heap;
                        failure = Some(Failure {
                            heap,
                            unwitnessed: target,
                        });
                        break;
                    };
                    let Witness::Pair { small, large } = witness else {
                        continue;
                    };
                    let pairs = small * moves.splits.len();
                    probes.note_scan(pairs);
                    if self.deep_smalls.contains(&small) {
                        memory.deep_pairs += pairs;
                    }
                    if learns && small < self.probed && mask.is_common(values[large], large) {
                        let probe = self.probe(mask.index(values[large]).into(), heap - large);
                        probes.learn(simd, probe, bitsets, offset, &mut open);
                    }
                }
            }
        }
        failure
    }

    /// The probe for a partner with this `index`, that lies `back` heaps earlier.
    #[inline(always)]
    fn probe(&self, index: usize, back: usize) -> Probe {
        Probe {
            index,
            bit: self.reach - back,
        }
    }
}

/// Clears the first bit that is set, and returns its number.
#[inline(always)]
fn take_first(open: &mut StripeBits) -> Option<usize> {
    let (number, word) = open.iter_mut().enumerate().find(|(_, word)| **word != 0)?;
    let bit = word.trailing_zeros().to_usize();
    *word &= *word - 1;
    Some(64 * number + bit)
}

/// The heaps of a unit whose guess is above the rare value in hand. Only they need a witness.
struct HeapsAbove {
    heaps: UnitBits,
    /// The heap of the first bit: the last multiple of 8 up to the unit's start.
    first_heap: usize,
    /// The bytes of `heaps` that the unit reaches into.
    len: usize,
    /// The least common index that is still in `heaps`. A mask may depend on the heap's parity, so
    /// there is one for the even heaps, and one for the odd.
    least_index: [usize; 2],
}

impl HeapsAbove {
    /// Every heap of `unit`.
    #[inline(always)]
    fn new(unit: &Range<usize>) -> Self {
        let mut heaps: UnitBits = [0; _];
        let first_heap = unit.start / 8 * 8;
        let bits = unit.end - first_heap;
        heaps[..bits / 8].fill(u8::MAX);
        heaps[bits / 8] = (1 << (bits % 8)) - 1;
        heaps[0] &= u8::MAX << (unit.start % 8);
        Self {
            heaps,
            first_heap,
            len: bits.div_ceil(8),
            least_index: [0; 2],
        }
    }

    /// Takes out the heaps whose guess is below the rare value with index `rare`, and says whether
    /// any is left. The unit starts in byte `first_byte` of the bitsets.
    #[inline(always)]
    fn rise_to(&mut self, rare: u16, mask: Mask, bitsets: &Bitsets, first_byte: usize) -> bool {
        let heaps = &mut self.heaps[..self.len];
        for (offset, index) in self.least_index.iter_mut().enumerate() {
            let heap = self.first_heap + offset;
            let rare_value = mask.rare_value(rare, heap);
            while *index < bitsets.count() && mask.common_value(*index as u16, heap) < rare_value {
                for (above, below) in heaps.iter_mut().zip(&bitsets.of(*index)[first_byte..]) {
                    *above &= !(below & (ALTERNATE_HEAPS << offset));
                }
                *index += 1;
            }
        }
        // With no early exit, this is a few vector instructions.
        heaps.iter().fold(0, |any, byte| any | byte) != 0
    }

    /// Those in the stripe whose bits start at byte `offset`.
    #[inline(always)]
    fn stripe(&self, offset: usize) -> StripeBits {
        let mut stripe: StripeBits = [0; _];
        let words = self.heaps[offset..][..PROBE_BYTES].as_chunks().0;
        for (word, &bytes) in stripe.iter_mut().zip(words) {
            *word = u64::from_le_bytes(bytes);
        }
        // The last byte belongs to the next stripe.
        stripe[stripe.len() - 1] &= u64::MAX >> 8;
        stripe
    }
}
