//! Looks through one heap's pairs for one value. This is for the few heaps that no probe has hit.
//!
//! A guessed value is true only if every smaller rare value is an option. *Probes* show that in
//! bulk, through the first few small heaps. A scan tries every pair.

use fearless_simd::{Simd, prelude::*, u16x32};

use crate::base::ToUsize;
use crate::values::kernels::pairs::moves::PairMoves;

/// The pairs in the widest vector.
const VECTOR_PAIRS: usize = 32;

/// The pairs that are tested between two branches.
const PAIRS_PER_TEST: usize = 4 * VECTOR_PAIRS;

/// Each split is scanned this far before the next has its turn, and twice as far each time after.
const FIRST_STRETCH: usize = 1 << 10;

/// A move that gives the value which was looked for.
#[derive(Clone, Copy)]
pub(super) enum Witness {
    Single,
    Pair { small: usize, large: usize },
}

/// A move that takes `heap` to `target`, and leaves no small heap past `depth`. Early small heaps
/// are tried first.
#[inline(always)]
pub(super) fn find_witness<S: Simd>(
    simd: S,
    moves: &PairMoves,
    values: &[u16],
    heap: usize,
    target: u16,
    depth: usize,
) -> Option<Witness> {
    for single in &moves.singles {
        if values[heap - single.take] ^ single.xor == target {
            return Some(Witness::Single);
        }
    }
    let (mut first, mut stretch) = (1, FIRST_STRETCH);
    while first <= depth.min(heap / 2) {
        for split in &moves.splits {
            let last = split.last_small(heap).min(depth).min(first + stretch - 1);
            if first > last {
                continue;
            }
            let total = heap - split.take;
            let smalls = &values[first..=last];
            let larges = &values[total - last..][..smalls.len()];
            if let Some(pair) = find_pair(simd, smalls, larges, target) {
                let small = first + pair;
                let large = total - small;
                return Some(Witness::Pair { small, large });
            }
        }
        first += stretch;
        stretch *= 2;
    }
    None
}

/// The first pair of `smalls`, read forwards, and `larges`, read backwards, that xors to `target`.
#[inline(always)]
fn find_pair<S: Simd>(simd: S, smalls: &[u16], larges: &[u16], target: u16) -> Option<usize> {
    let targets = u16x32::splat(simd, target);
    let small_blocks = smalls.as_chunks::<PAIRS_PER_TEST>().0.iter();
    let large_blocks = larges.as_rchunks::<PAIRS_PER_TEST>().1.iter().rev();
    let mut passed = 0;
    for (smalls, larges) in small_blocks.zip(large_blocks) {
        // A pair that gives the target makes its lane 0, and the minimum keeps that.
        let mut differences = [targets; PAIRS_PER_TEST / VECTOR_PAIRS];
        let mut least = u16x32::splat(simd, 1);
        let vectors = smalls
            .as_chunks()
            .0
            .iter()
            .zip(larges.as_chunks().0.iter().rev());
        for (difference, (small, large)) in differences.iter_mut().zip(vectors) {
            *difference ^=
                u16x32::load_array_ref(simd, small) ^ u16x32::load_array_ref(simd, large).reverse();
            least = least.min(*difference);
        }
        if least.simd_eq(0).any_true() {
            let mut hits = 0;
            for difference in differences.iter().rev() {
                hits = hits << VECTOR_PAIRS | u128::from(difference.simd_eq(0).to_bitmask());
            }
            return Some(passed + hits.trailing_zeros().to_usize());
        }
        passed += PAIRS_PER_TEST;
    }
    let mut rest = smalls[passed..]
        .iter()
        .zip(larges[..larges.len() - passed].iter().rev());
    Some(passed + rest.position(|(small, large)| small ^ large == target)?)
}
