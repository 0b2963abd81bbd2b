//! The pairs past the border that hold a rare value. No other pair there can give a common one.
//!
//! A heap's sweep reads its pairs in order only while the small heap is up to the plan's *border*.
//! These pairs lie scattered beyond that. So their values are worked out here, for a whole batch of
//! consecutive heaps at once, and added to each heap's inner round as a plain list.

use fearless_simd::{Simd, prelude::*, u16x16, u16x32};

use super::encoding::BLOCK;
use super::plan::BATCH;
use super::task::{Context, Task};
use crate::values::kernels::log::Log;
use crate::values::kernels::pairs::mask::Mask;
use crate::values::kernels::pairs::moves::Split;

/// The heaps with rare values, during a stint.
pub(super) struct RareHeaps<'a> {
    pub mask: Mask,
    /// Ascending.
    pub heaps: Log<'a, usize>,
}

impl RareHeaps<'_> {
    /// Adds to the inner rounds of a whole batch of `tasks` the pairs of `split` that hold a rare
    /// heap, and have both heaps past the border. `listed` is room to work in.
    #[inline(always)]
    pub fn list_pairs<S: Simd>(
        &self,
        simd: S,
        context: &Context,
        split: &Split,
        tasks: &mut [Task],
        listed: &mut Vec<usize>,
    ) {
        let values = context.published[0].values;
        let border = context.plan.border;
        let first_total = tasks[0].heap - split.take;
        let totals_end = first_total + BATCH;
        let rare = self.heaps.read();
        let rare = &rare[rare.partition_point(|&heap| heap <= border)..];
        let rare = &rare[..rare.partition_point(|&heap| heap < totals_end.saturating_sub(border))];

        // A heap that is half of one of the totals may be barred from pairing with itself, so those
        // few are marked one by one.
        let (below_half, rest) =
            rare.split_at(rare.partition_point(|&heap| 2 * heap < first_total));
        let (halves, above_half) =
            rest.split_at(rest.partition_point(|&heap| 2 * heap < totals_end));
        for &heap in halves {
            for (task, total) in tasks.iter_mut().zip(first_total..) {
                if !split.unequal || 2 * heap != total {
                    task.missing.mark(values[heap] ^ values[total - heap]);
                }
            }
        }

        listed.clear();
        listed.extend(below_half);
        listed.extend(above_half);
        // The last block is filled up with repeats, which do no harm.
        let repeated = listed.first().copied().unwrap_or(0);
        listed.resize(listed.len().next_multiple_of(BLOCK), repeated);
        for block in listed.as_chunks::<BLOCK>().0 {
            let (first_half, second_half) = block.split_at(BLOCK / 2);
            let first_half = options_by_total(simd, first_half, values, first_total);
            let second_half = options_by_total(simd, second_half, values, first_total);
            for (offset, task) in tasks[..BATCH].iter_mut().enumerate() {
                let encoding = context.plan.encoding;
                let options = encoding.split_block(first_half[offset], second_half[offset]);
                task.inner.add_listed(options);
            }
        }
    }
}

/// For each of a batch's totals, the options that 32 `rare` heaps give.
///
/// One rare heap's partners for the whole batch are consecutive, so they load as a row. Four rounds
/// of deinterleaving then turn the rows into columns.
#[inline(always)]
fn options_by_total<S: Simd>(
    simd: S,
    rare: &[usize],
    values: &[u16],
    first_total: usize,
) -> [u16x32<S>; BATCH] {
    // A vector holds two rows.
    let mut vectors = [u16x32::splat(simd, 0); BATCH];
    for (vector, &[a, b]) in vectors.iter_mut().zip(rare.as_chunks::<2>().0) {
        let row_a = u16x16::from_slice(simd, &values[first_total - a..][..BATCH]) ^ values[a];
        let row_b = u16x16::from_slice(simd, &values[first_total - b..][..BATCH]) ^ values[b];
        *vector = row_a.combine(row_b);
    }
    for _ in 0..BATCH.ilog2() {
        let before = vectors;
        for place in 0..BATCH / 2 {
            let (evens, odds) = before[2 * place].deinterleave(before[2 * place + 1]);
            vectors[place] = evens;
            vectors[BATCH / 2 + place] = odds;
        }
    }
    vectors
}
