//! Looks through one heap's pairs for one value. This is for the few heaps that no probe has hit.
//!
//! A guessed value is true only if every smaller rare value is an option. *Probes* show that in
//! bulk, through the first few small heaps. A scan tries every pair.

use fearless_simd::{Simd, prelude::*, u16x32};

use crate::values::kernels::pairs::moves::PairMoves;

/// The pairs that are tested between two branches: eight of the widest vectors.
const PAIRS_PER_TEST: usize = 256;

/// What starting a scan counts for, in pairs.
const START_PAIRS: usize = 4 * PAIRS_PER_TEST;

/// The most that one range of pairs counts for. Probes never go through more small heaps than this,
/// so a longer scan is no argument for more probes.
const MOST_PAIRS_COUNTED: usize = 1 << 14;

pub(super) struct Scanner<'a> {
    pub moves: &'a PairMoves,
    /// How many small heaps the probes went through.
    pub probed: usize,
    /// The largest small heap that may be used.
    pub depth: usize,
}

impl Scanner<'_> {
    /// Whether any move within the depth takes `heap` to `target`. Adds its work to `scanned`.
    #[inline(always)]
    pub fn finds<S: Simd>(
        &self,
        simd: S,
        values: &[u16],
        heap: usize,
        target: u16,
        scanned: &mut usize,
    ) -> bool {
        *scanned += START_PAIRS;
        for single in &self.moves.singles {
            if values[heap - single.take] ^ single.xor == target {
                return true;
            }
        }
        // The probes have tried the likeliest of the first small heaps. So those come second, after
        // twice as many that are untried and still in the cache.
        let cached = 3 * self.probed;
        for after in [self.probed..cached, 0..self.probed, cached..usize::MAX] {
            for split in &self.moves.splits {
                let first = after.start + 1;
                let last = split.last_small(heap).min(self.depth).min(after.end);
                if first > last {
                    continue;
                }
                let total = heap - split.take;
                let smalls = &values[first..=last];
                let larges = &values[total - last..][..smalls.len()];
                let found_after = find_pair(simd, smalls, larges, target);
                *scanned += found_after.unwrap_or(smalls.len()).min(MOST_PAIRS_COUNTED);
                if found_after.is_some() {
                    return true;
                }
            }
        }
        false
    }
}

/// If some pair of `smalls`, read forwards, and `larges`, read backwards, xors to `target`: about
/// how many pairs come before it.
#[inline(always)]
fn find_pair<S: Simd>(simd: S, smalls: &[u16], larges: &[u16], target: u16) -> Option<usize> {
    let (small_blocks, small_rest) = smalls.as_chunks::<PAIRS_PER_TEST>();
    let (large_rest, large_blocks) = larges.as_rchunks::<PAIRS_PER_TEST>();
    let targets = u16x32::splat(simd, target);
    let blocks = small_blocks.iter().zip(large_blocks.iter().rev());
    for (block, (smalls, larges)) in blocks.enumerate() {
        // A pair that gives the target makes its lane 0, and the minimum keeps that.
        let mut least = u16x32::splat(simd, 1);
        let larges = larges.as_chunks().0.iter().rev();
        for (small, large) in smalls.as_chunks().0.iter().zip(larges) {
            let small = u16x32::load_array_ref(simd, small);
            let large = u16x32::load_array_ref(simd, large).reverse();
            least = least.min(small ^ large ^ targets);
        }
        if least.simd_eq(0).any_true() {
            return Some(block * PAIRS_PER_TEST);
        }
    }
    let mut rest = small_rest.iter().zip(large_rest.iter().rev());
    let is_in_rest = rest.any(|(small, large)| small ^ large == target);
    is_in_rest.then_some(small_blocks.len() * PAIRS_PER_TEST)
}
