//! Finds the components of a set of vertices.

use super::cluster::Cluster;
use super::set::{VertexSet, WideSet, narrowed};

/// With more distances than this between tied vertices, it is quicker to go vertex by vertex.
const MOST_STRIDES: usize = 6;

/// The ties between vertices whose numbers are `steps` apart.
struct TieStride<const WORDS: usize> {
    steps: usize,
    /// The lower end of each.
    lower: VertexSet<WORDS>,
}

pub(super) struct Flooder<const WORDS: usize> {
    pub ties: Vec<VertexSet<WORDS>>,
    /// All the ties, or else empty.
    strides: Vec<TieStride<WORDS>>,
}

impl<const WORDS: usize> Flooder<WORDS> {
    pub fn new(cluster: &Cluster) -> Self {
        let rows = cluster.ties.iter().enumerate();
        let distances = rows.fold(WideSet::EMPTY, |all, (vertex, &ties)| all | ties >> vertex);
        let stride = |steps| {
            let lower = 0..cluster.len() - steps;
            let lower = lower.filter(|&vertex| cluster.ties[vertex].has(vertex + steps));
            TieStride {
                steps,
                lower: lower.collect(),
            }
        };
        let are_few = distances.iter().count() <= MOST_STRIDES;
        Self {
            ties: narrowed(&cluster.ties),
            strides: distances.iter().filter(|_| are_few).map(stride).collect(),
        }
    }

    /// Whether it floods by a few shifts of the whole set, and not vertex by vertex.
    pub fn has_strides(&self) -> bool {
        !self.strides.is_empty()
    }

    /// One component of `set`, given `seeds` among which each component has a vertex. Once the
    /// flood has met them all, there is no other component and it need go no further.
    #[inline(always)]
    pub fn component(&self, set: VertexSet<WORDS>, seeds: VertexSet<WORDS>) -> VertexSet<WORDS> {
        let mut found = seeds - seeds.without_first();
        let mut newest = found;
        while !(seeds - found).is_empty() {
            newest = (self.around(newest) & set) - found;
            if newest.is_empty() {
                return found;
            }
            found |= newest;
        }
        set
    }

    /// The vertices that are tied to some of `set`.
    #[inline(always)]
    fn around(&self, set: VertexSet<WORDS>) -> VertexSet<WORDS> {
        let mut around = VertexSet::EMPTY;
        if self.strides.is_empty() {
            for vertex in set.iter() {
                around |= self.ties[vertex];
            }
        }
        for &TieStride { steps, lower } in &self.strides {
            around |= (set & lower) << steps | (set >> steps & lower);
        }
        around
    }

    /// The number of ties within `set`.
    #[inline(always)]
    pub fn tie_count(&self, set: VertexSet<WORDS>) -> u32 {
        let mut count = 0;
        if self.strides.is_empty() {
            for vertex in set.iter() {
                count += (self.ties[vertex] & set).len();
            }
            return count / 2;
        }
        for &TieStride { steps, lower } in &self.strides {
            count += (set & lower & set >> steps).len();
        }
        count
    }
}
