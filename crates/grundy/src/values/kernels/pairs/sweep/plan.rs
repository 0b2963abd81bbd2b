//! How a stint of sweeping is laid out, and what it will cost.
//!
//! Where rare heaps thin out, most pairs hold two common values, and so can give only a rare one.
//! Then a heap's first round need only have its *inner* pairs, whose small heap is up to some
//! border, and the pairs past the border that hold a rare value. The *outer* pairs are swept only
//! if a rare value is still missing after that.
//!
//! A *round* is one pass of the vectorised sieve over some of a heap's pairs.

use super::encoding::{BLOCK, Encoding};
use crate::values::kernels::kernel::Terms;
use crate::values::kernels::pairs::census::Census;
use crate::values::kernels::pairs::columns::NarrowColumns;

/// The heaps that a worker claims at a time. One rare heap's partners for them fill a vector.
pub(super) const BATCH: usize = 16;

/// A pair from the list of rare heaps costs this many inner pairs, for it has to be gathered first.
const LISTED_PAIR_COST: f64 = 6.0;

/// The inner pairs for each possible value. With this many, they witness most rare values.
const INNER_PAIRS_PER_VALUE: usize = 8;

/// The cycles that any heap costs, for setting out its pairs and for its share of the turn.
const HEAP_CYCLES: usize = 500;

/// The cycles for each possible value of a heap, which has to be reset and then marked.
const VALUE_CYCLES: usize = 3;

pub(super) struct SweepPlan {
    pub encoding: Encoding,
    /// No option reaches this power of two.
    pub top: usize,
    /// The same, but at least one group of any encoding.
    pub range: usize,
    /// The largest small heap of an inner pair.
    pub border: usize,
    /// The largest small heap of any pair that can be read.
    pub depth: usize,
    pub cycles_per_heap: f64,
}

impl SweepPlan {
    pub fn new(storage: &NarrowColumns, terms: &Terms) -> Self {
        let range = storage.range();
        let mut plan = Self {
            encoding: Encoding::for_range(range, terms.tuning.wide_lookups),
            top: storage.top(),
            range,
            border: storage.depth(),
            depth: storage.depth(),
            cycles_per_heap: 0.0,
        };
        let all_pairs = (storage.held() / 2).min(plan.depth);
        let pairs = match &storage.census {
            Some(census) => plan.choose_border(census, all_pairs, terms.workers),
            None => all_pairs as f64,
        };
        let splits: usize = storage.moves.iter().map(|moves| moves.splits.len()).sum();
        let overhead = storage.moves.len() * (HEAP_CYCLES + VALUE_CYCLES * range);
        plan.cycles_per_heap =
            splits as f64 * pairs * plan.encoding.pair_cycles() + overhead as f64;
        plan
    }

    /// Moves the border to where a split's first round costs least, and returns that cost in pairs.
    fn choose_border(&mut self, census: &Census, all_pairs: usize, workers: usize) -> f64 {
        // The listed pairs are read before the turn, so every pair with a heap that may not have
        // been published by then must be an inner one.
        let unpublished = 2 * BATCH * (workers + 1);
        let mut border = unpublished.max(INNER_PAIRS_PER_VALUE * self.top);
        let mut least_cost = all_pairs as f64;
        while border < all_pairs {
            let cost = border as f64 + census.rare_from(border) as f64 * LISTED_PAIR_COST;
            if cost < least_cost {
                least_cost = cost;
                self.border = border.next_multiple_of(BLOCK).min(self.depth);
            }
            // The cost changes slowly, so steps of an eighth find its floor.
            border += border / 8;
        }
        least_cost
    }
}
