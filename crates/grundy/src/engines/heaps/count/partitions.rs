//! Counts the arrangements of tokens in three heaps or more, from a table.
//!
//! A few heaps are tried one by one, down to the last two. For more, a knapsack counts the
//! partitions by their total, their number of heaps and their value, one size of heap at a time.

use num_bigint::{BigInt, BigUint};

use super::arrangements::Arrangements;
use super::pairs::count_pairs;
use crate::base::{Pace, Result, ToUsize};
use crate::counting::CountEffort;
use crate::engines::heaps::engine::ONLY_KIND;
use crate::engines::heaps::seek::Sought;
use crate::pattern::Values;
use crate::rules::heaps::SizeRule;

/// The cycles to try one arrangement, in the vector loop over the last two heaps.
const CYCLES_PER_ARRANGEMENT: f64 = 1.0;

/// The cycles to add one count of a knapsack to another.
const CYCLES_PER_ADDITION: f64 = 15.0;

/// The bytes for a count in a knapsack, with its digits.
const COUNT_BYTES: f64 = 64.0;

/// The arrangements of any of `totals`, in `count` heaps or with `or_more` in any more too, whose
/// values xor to `target`.
pub(super) struct PartitionCounter<'a> {
    pub values: Values<'a>,
    pub totals: &'a [u64],
    pub count: usize,
    pub or_more: bool,
    pub target: u64,
}

impl PartitionCounter<'_> {
    /// Those that one of `rules` or more allows.
    pub fn allowed_by(&self, rules: &[SizeRule], effort: &mut CountEffort) -> Result<BigInt> {
        let mut found = Arrangements {
            equal: self.equal_heaps()?.into(),
            ..Arrangements::default()
        };
        if rules.contains(&SizeRule::Any) || rules.contains(&SizeRule::NotAllEqual) {
            found.any = self.ascending(0, effort)?.into();
        } else if rules.contains(&SizeRule::Distinct) {
            found.distinct = self.ascending(1, effort)?.into();
        }
        Ok(found.allowed_by(rules))
    }

    fn value(&self, heap: u64) -> u64 {
        self.values.get(ONLY_KIND, heap)
    }

    fn equal_heaps(&self) -> Result<u64> {
        let mut found = 0;
        for &total in self.totals {
            let fewest = self.count as u64;
            let most = if self.or_more { total } else { fewest };
            for copies in fewest..=most.min(total) {
                self.values.budget().work(1)?;
                let divides = total.is_multiple_of(copies);
                let has_target = || self.value(total / copies) * (copies % 2) == self.target;
                found += u64::from(divides && has_target());
            }
        }
        Ok(found)
    }

    /// Those in which each heap is at least `gap` larger than the one before.
    fn ascending(&self, gap: u64, effort: &mut CountEffort) -> Result<BigUint> {
        let largest = self.totals.iter().copied().max().unwrap_or(0);
        self.values.budget().work(largest)?;
        let any_bits = (1..largest).fold(0, |bits, heap| bits | self.value(heap));
        let width = (any_bits + 1).next_power_of_two();
        if self.target >= width {
            return Ok(BigUint::ZERO);
        }
        let counts = largest as f64 * self.count as f64 * width as f64;
        let knapsack_cycles = counts * largest as f64 / 2.0 * CYCLES_PER_ADDITION;
        let trial_cycles = self.estimate() * CYCLES_PER_ARRANGEMENT;
        if self.or_more || knapsack_cycles < trial_cycles {
            effort.spend(knapsack_cycles)?;
            let bytes = (counts * COUNT_BYTES) as u64;
            let _share = effort.budget.share_of(bytes, "the count of partitions")?;
            return self.by_knapsack(gap, largest.to_usize(), width.to_usize());
        }
        effort.spend(trial_cycles)?;
        let mut found = 0;
        for &total in self.totals {
            found += self.try_each(self.count as u64, total, 1, gap, self.target)?;
        }
        Ok(found.into())
    }

    /// About the arrangements of any value: a total n has n^(k - 1) / (k! (k - 1)!) in k heaps.
    fn estimate(&self) -> f64 {
        let count = self.count as f64;
        let of_total = |&total: &u64| {
            // Small totals have more, since equal heaps are common there.
            let tokens = total as f64 + count * count / 4.0;
            let factors = (1..self.count).map(|k| tokens / (k * (k + 1)) as f64);
            factors.product::<f64>()
        };
        self.totals.iter().map(of_total).sum()
    }

    /// The ways to put `total` tokens in `count` heaps, of which the first has at least `smallest`.
    fn try_each(
        &self,
        count: u64,
        total: u64,
        smallest: u64,
        gap: u64,
        target: u64,
    ) -> Result<u64> {
        self.values.budget().work(1)?;
        if count == 2 {
            let sought = Sought {
                kinds: &[ONLY_KIND; 2],
                total,
                slack: None,
                target,
            };
            let end = total.saturating_sub(gap) / 2 + 1;
            return count_pairs(self.values, &sought, smallest..end);
        }
        let mut found = 0;
        for heap in smallest..=total / count {
            let rest = target ^ self.value(heap);
            found += self.try_each(count - 1, total - heap, heap + gap, gap, rest)?;
        }
        Ok(found)
    }

    /// `width` is a power of two past every value, and no total is past `largest`.
    fn by_knapsack(&self, gap: u64, largest: usize, width: usize) -> Result<BigUint> {
        // A row has the counts for one total: a layer for each number of heaps, by value. With
        // `or_more`, the last layer is for any more heaps too.
        let row_len = (self.count + 1) * width;
        let mut counts = vec![BigUint::ZERO; (largest + 1) * row_len];
        counts[0] = 1u8.into();
        let layers_extended = self.count + usize::from(self.or_more);
        for heap in 1..largest {
            let value = self.value(heap as u64).to_usize();
            for step in 0..=largest - heap {
                self.values.budget().work(row_len as u64)?;
                // Going upwards lets a heap be used again, and going downwards does not.
                let total = if gap == 0 {
                    heap + step
                } else {
                    largest - step
                };
                let (earlier, row) = counts.split_at_mut(total * row_len);
                let layers = earlier[(total - heap) * row_len..].chunks(width);
                for (heaps, layer) in layers.take(layers_extended).enumerate() {
                    let extended = &mut row[(heaps + 1).min(self.count) * width..];
                    for (xor, ways) in layer.iter().enumerate() {
                        extended[xor ^ value] += ways;
                    }
                }
            }
        }
        let in_row = self.count * width + self.target.to_usize();
        let of_total = |total: &u64| &counts[total.to_usize() * row_len + in_row];
        Ok(self.totals.iter().map(of_total).sum())
    }
}
