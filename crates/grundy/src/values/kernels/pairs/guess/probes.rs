//! Chooses the probes that are likeliest to witness each rare value.
//!
//! Suppose that a small heap `i` has the index `a`. Pairing it with a heap of index `a ^ e` gives
//! the rare value with index `e`. So the bitset of the heaps with index `a ^ e`, shifted by `i` and
//! the tokens taken, marks heaps that have `e` as an option. Such a shifted bitset is a *probe*.
//! The more frequent its index, the more heaps it marks.

use std::cmp::Reverse;

use super::bitsets::{BUNDLE_PROBES, Bundle, row_bytes};
use super::plan::GuessPlan;
use crate::values::kernels::pairs::moves::PairMoves;

/// Probes are chosen until a heap can expect this many hits. Half as many are used, unless the
/// values are correlated.
const EXPECTED_HITS: f64 = 16.0;

// These costs only decide when probing gives way to scanning.

/// Applying one bundle to one stripe.
const BUNDLE_CYCLES: f64 = 80.0;

/// Starting a scan of one heap.
const SCAN_START_CYCLES: f64 = 100.0;

/// The pairs that a scan tests in a cycle, where it soon finds its witness.
const SCANNED_PER_CYCLE: f64 = 8.0;

/// A floor on the witnesses expected among the small heaps, which keeps a scan's cost finite.
const FEWEST_WITNESSES: f64 = 0.1;

/// For each rare index, its bundles of probes, best first. They go through the heaps whose values
/// are `small`, into rows that start `reach` heaps before a unit.
pub(super) fn choose_probes(
    plan: &GuessPlan,
    moves: &PairMoves,
    small: &[u16],
    reach: usize,
) -> Vec<Vec<Bundle>> {
    let mut shifts = vec![Vec::new(); plan.index_count()];
    for (heap, &value) in small.iter().enumerate().skip(1) {
        if plan.mask.is_common(value, heap) {
            let by_split = moves.splits.iter().map(|split| heap + split.take);
            shifts[usize::from(plan.mask.index(value))].extend(by_split);
        }
    }
    let chooser = Chooser {
        shifts,
        rows: rows_by_frequency(&plan.frequency),
        small_pairs: small.len() * moves.splits.len(),
        reach,
    };
    let rare_indices = 0..plan.index_count();
    rare_indices.map(|rare| chooser.bundles(rare)).collect()
}

/// A bitset that some heaps are in.
struct FrequentRow {
    index: usize,
    /// The share of heaps that have that index.
    share: f64,
}

/// The indices that occur, most frequent first.
fn rows_by_frequency(frequency: &[u32]) -> Vec<FrequentRow> {
    let total: f64 = frequency.iter().copied().map(f64::from).sum();
    let mut indices: Vec<usize> = (0..frequency.len()).collect();
    indices.retain(|&index| frequency[index] > 0);
    indices.sort_by_key(|&index| Reverse(frequency[index]));
    let row = |index: usize| FrequentRow {
        index,
        share: f64::from(frequency[index]) / total,
    };
    indices.into_iter().map(row).collect()
}

struct Chooser {
    /// For each index, how far back the partner of each small heap with that index lies.
    shifts: Vec<Vec<usize>>,
    rows: Vec<FrequentRow>,
    /// How many pairs of one heap have their small heap among those.
    small_pairs: usize,
    reach: usize,
}

/// A bundle that is being filled.
#[derive(Clone, Copy, Default)]
struct OpenBundle {
    bytes: [u32; BUNDLE_PROBES],
    len: usize,
    /// How many of its probes a heap can expect to be hit by.
    hits: f64,
}

impl Chooser {
    fn bundles(&self, rare: usize) -> Vec<Bundle> {
        let scan_cycles = self.scan_cycles(rare);
        let mut bundles = Vec::new();
        let mut hits = 0.0;
        // One for each position within a byte.
        let mut open_bundles = [OpenBundle::default(); 8];
        'rows: for row in &self.rows {
            for shift in &self.shifts[row.index ^ rare] {
                let bit = 8 * row.index * row_bytes(self.reach) + self.reach - shift;
                let open = &mut open_bundles[bit % 8];
                open.bytes[open.len] = (bit / 8) as u32;
                open.len += 1;
                open.hits += row.share;
                if open.len < BUNDLE_PROBES {
                    continue;
                }
                hits += open.hits;
                bundles.push(std::mem::take(open).close(bit % 8, scan_cycles));
                if hits > EXPECTED_HITS {
                    break 'rows;
                }
            }
        }
        for (bit, open) in open_bundles.into_iter().enumerate() {
            if open.len > 0 {
                bundles.push(open.close(bit, scan_cycles));
            }
        }
        bundles
    }

    /// What it costs to scan one heap until a witness for `rare` turns up.
    fn scan_cycles(&self, rare: usize) -> f64 {
        let witnesses_in =
            |row: &FrequentRow| row.share * self.shifts[row.index ^ rare].len() as f64;
        let witnesses: f64 = self.rows.iter().map(witnesses_in).sum();
        let pairs_scanned = self.small_pairs as f64 / witnesses.max(FEWEST_WITNESSES);
        SCAN_START_CYCLES + pairs_scanned / SCANNED_PER_CYCLE
    }
}

impl OpenBundle {
    /// The bundle, whose probes all start at this `bit` of their bytes. Spare places repeat the
    /// first probe, which does no harm.
    fn close(mut self, bit: usize, scan_cycles: f64) -> Bundle {
        let first = self.bytes[0];
        self.bytes[self.len..].fill(first);
        let saved_for_each_heap = self.hits.min(1.0) * scan_cycles;
        Bundle {
            bytes: self.bytes,
            bit: bit as u32,
            break_even: (BUNDLE_CYCLES / saved_for_each_heap) as u32,
        }
    }
}
