//! Where to look first for a witness that would make a good probe.
//!
//! A *probe* stands for one small heap and one value of its partner. It hits as many heaps as have
//! that value, so the more frequent the partner's value, the better.

use std::cmp::Reverse;

use super::pages::PAGE_INDICES;
use crate::base::ToUsize;
use crate::values::kernels::pairs::mask::Mask;
use crate::values::kernels::pairs::moves::PairMoves;

/// After this many candidates, a vectorised scan is the quicker way to some witness.
const MOST_TRIED: usize = 2048;

/// The small heaps with common values.
#[derive(Clone, Default)]
pub(super) struct Candidates {
    /// For each index, how far back the partners of the first small heaps with that index lie.
    backs: Vec<Vec<u32>>,
    /// The small heaps below this are listed.
    listed: usize,
}

/// The indices that have a `frequency`, the most frequent first.
pub(super) fn by_frequency(frequency: &[u32]) -> Vec<usize> {
    let mut indices: Vec<usize> = (0..frequency.len()).collect();
    indices.retain(|&index| frequency[index] > 0);
    indices.sort_by_key(|&index| Reverse(frequency[index]));
    indices
}

impl Candidates {
    /// Lists the small heaps whose values are `smalls`, unless they are listed already.
    pub fn extend(&mut self, smalls: &[u16], mask: Mask, moves: &PairMoves, index_count: usize) {
        self.backs.resize(index_count, Vec::new());
        for (small, &value) in smalls.iter().enumerate().skip(self.listed.max(1)) {
            if mask.is_common(value, small) {
                let listed = &mut self.backs[usize::from(mask.index(value))];
                let backs = moves.splits.iter().map(|split| (small + split.take) as u32);
                listed.extend(backs.take(MOST_TRIED - listed.len()));
            }
        }
        self.listed = smalls.len();
    }

    /// A pair that takes the heap at `slot` of `pages` to the rare value with index `rare`: the
    /// partner's index, which is as early in `partners` as can be, and how far back it lies.
    #[inline(never)]
    pub fn best_witness(
        &self,
        rare: u16,
        partners: &[usize],
        pages: &[&[u8]],
        slot: usize,
    ) -> Option<(usize, usize)> {
        let mut tries_left = MOST_TRIED;
        for &partner in partners {
            let page = pages[partner / PAGE_INDICES];
            let byte = (partner % PAGE_INDICES) as u8;
            let backs = &self.backs[partner ^ usize::from(rare)];
            let backs = &backs[..backs.len().min(tries_left)];
            let mut backs_here = backs.iter().map(|back| back.to_usize());
            if let Some(back) = backs_here.find(|back| page[slot - back] == byte) {
                return Some((partner, back));
            }
            tries_left -= backs.len();
        }
        None
    }
}
