//! Gives one form to a set of vertices and its images, and sees where they pair its moves.

use super::automorphisms::Automorphism;
use super::set::{VertexSet, WORD_BITS};
use super::slide::{Slid, Slide};

const BYTE_BITS: usize = 8;
const BYTE_VALUES: usize = 1 << BYTE_BITS;

/// A cluster's automorphisms, and the slide that follows each.
pub(super) struct GraphSymmetries<const WORDS: usize> {
    vertex_count: usize,
    automorphisms: Vec<Automorphism>,
    /// For each byte of a set and each value of it, a row of its images.
    images: Vec<VertexSet<WORDS>>,
    /// A smaller set is searched sooner than all its images are made.
    least_len: u32,
    slide: Slide<WORDS>,
}

/// The bytes that each automorphism of a cluster takes.
pub(super) fn bytes_per_automorphism(vertex_count: usize) -> u64 {
    let words = vertex_count.div_ceil(WORD_BITS).next_power_of_two();
    (vertex_count.div_ceil(BYTE_BITS) * BYTE_VALUES * words * size_of::<u64>()) as u64
}

impl<const WORDS: usize> GraphSymmetries<WORDS> {
    pub fn new(vertex_count: usize, automorphisms: Vec<Automorphism>, slide: Slide<WORDS>) -> Self {
        let row_len = automorphisms.len();
        let rows = vertex_count.div_ceil(BYTE_BITS) * BYTE_VALUES;
        let mut images = vec![VertexSet::EMPTY; rows * row_len];
        for (column, automorphism) in automorphisms.iter().enumerate() {
            for row in (0..rows).filter(|row| row % BYTE_VALUES > 0) {
                let vertex = row / BYTE_VALUES * BYTE_BITS + VertexSet([row as u64]).first();
                let Some(&image) = automorphism.get(vertex) else {
                    continue;
                };
                let of_others = images[(row & (row - 1)) * row_len + column];
                images[row * row_len + column] = of_others | VertexSet::single(image);
            }
        }
        Self {
            vertex_count,
            automorphisms,
            images,
            least_len: (row_len + 1).ilog2(),
            slide,
        }
    }

    /// About the steps that [`Self::canonical`] takes for each word of a set.
    pub fn steps(&self) -> u64 {
        let mapped = self.automorphisms.len() as u64;
        mapped + (mapped + 1) * self.slide.steps()
    }

    /// Room for [`Self::canonical`] to work in.
    pub fn scratch(&self) -> Vec<VertexSet<WORDS>> {
        vec![VertexSet::EMPTY; self.automorphisms.len()]
    }

    /// The least image of a `set` that is not empty. Given the cluster's `ties`, it is `None` if
    /// the set is found to pair off, so that the second player can copy every move.
    #[inline(always)]
    pub fn canonical(
        &self,
        set: VertexSet<WORDS>,
        ties: Option<&[VertexSet<WORDS>]>,
        scratch: &mut [VertexSet<WORDS>],
    ) -> Option<VertexSet<WORDS>> {
        let set = self.slide.home(set).set;
        if let Some(ties) = ties
            && let Some(steps) = self.slide.half_turn(set)
            && pairs_off(set, ties, |vertex| (vertex + steps) % self.vertex_count)
        {
            return None;
        }
        if scratch.is_empty() || set.len() < self.least_len {
            return Some(set);
        }
        self.map(set, scratch);
        let mut least = set;
        for (index, &image) in scratch.iter().enumerate() {
            let slid = self.slide.home(image);
            if slid.set == set && ties.is_some_and(|ties| self.is_pairing(index, slid, ties)) {
                return None;
            }
            least = if slid.set.is_less(least) {
                slid.set
            } else {
                least
            };
        }
        Some(least)
    }

    /// Puts the image of `set` under each automorphism in `images`.
    #[inline(always)]
    fn map(&self, set: VertexSet<WORDS>, images: &mut [VertexSet<WORDS>]) {
        let row_len = images.len();
        images.fill(VertexSet::EMPTY);
        for (index, mut word) in set.0.into_iter().enumerate() {
            let mut first_row = index * size_of::<u64>() * BYTE_VALUES;
            while word != 0 {
                let row = first_row + usize::from(word as u8);
                let of_byte = &self.images[row * row_len..][..row_len];
                for (image, &more) in images.iter_mut().zip(of_byte) {
                    *image |= more;
                }
                word >>= BYTE_BITS;
                first_row += BYTE_VALUES;
            }
        }
    }

    /// Whether automorphism number `index`, and the slide that brings a set back to itself, pair
    /// it.
    #[cold]
    fn is_pairing(&self, index: usize, slid: Slid<WORDS>, ties: &[VertexSet<WORDS>]) -> bool {
        let images = &self.automorphisms[index];
        let count = self.vertex_count;
        pairs_off(slid.set, ties, |vertex| {
            (images[vertex] + count - slid.steps) % count
        })
    }
}

/// Whether an automorphism of `set` swaps each vertex with a `partner` that is not tied to it. Then
/// no move spoils its own image.
fn pairs_off<const WORDS: usize>(
    set: VertexSet<WORDS>,
    ties: &[VertexSet<WORDS>],
    partner: impl Fn(usize) -> usize,
) -> bool {
    set.iter().all(|vertex| {
        let other = partner(vertex);
        other != vertex && partner(other) == vertex && !ties[vertex].has(other)
    })
}
