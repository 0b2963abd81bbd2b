//! Twins: vertices that have the same neighbours, apart from each other.
//!
//! Twins of the whole cluster can be swapped, so a set may as well hold the first few of them.
//! Vertices also become twins as others are taken, and then some can be left out:
//!
//! - In Node Kayles, joined twins are always taken together, and are the same move. One will do.
//! - There, twins that are not joined are all taken at once or all left isolated. So two can go,
//!   provided that one stays.
//! - In Arc Kayles, each move on such twins takes one of their neighbours. No more of them can be
//!   used than they have neighbours.

use super::cluster::Cluster;
use super::set::{VertexSet, WideSet, narrowed};
use crate::base::ToUsize;
use crate::rules::graphs::GraphRuleset;

/// Three twins that are not joined seldom arise where no vertex has more neighbours than this.
const MOST_SPARSE_DEGREE: u32 = 4;

/// The sets of two or more twins in `cluster`.
pub(super) fn twin_classes(cluster: &Cluster) -> Vec<WideSet> {
    let Cluster { links, ties, .. } = cluster;
    let are_twins = |one: usize, other: usize| {
        let both = WideSet::single(one) | WideSet::single(other);
        ties[one] - both == ties[other] - both
            && links[one] - both == links[other] - both
            && links[one].has(other) == links[other].has(one)
            && links[one].has(one) == links[other].has(other)
    };
    let mut classes = Vec::new();
    let mut waiting = cluster.all();
    while !waiting.is_empty() {
        let first = waiting.first();
        let class: WideSet = waiting
            .iter()
            .filter(|&other| are_twins(first, other))
            .collect();
        waiting -= class;
        classes.extend((class.len() > 1).then_some(class));
    }
    classes
}

/// For each of `count` vertices, the number of twins before it.
pub(super) fn twin_ranks(count: usize, classes: &[WideSet]) -> Vec<u32> {
    let mut ranks = vec![0; count];
    for (rank, vertex) in classes.iter().flat_map(|class| (0..).zip(class.iter())) {
        ranks[vertex] = rank;
    }
    ranks
}

/// Replaces the twins in a set with as many of the first of their class.
pub(super) struct TwinPacker<const WORDS: usize> {
    /// For each class, its first 0, 1, 2 ... vertices, up to all of them.
    prefixes: Vec<Vec<VertexSet<WORDS>>>,
}

impl<const WORDS: usize> TwinPacker<WORDS> {
    pub fn new(classes: &[WideSet]) -> Self {
        let prefixes = |class: VertexSet<WORDS>| {
            (0..=class.len())
                .map(|count| class.first_few(count))
                .collect()
        };
        Self {
            prefixes: narrowed(classes).into_iter().map(prefixes).collect(),
        }
    }

    #[inline(always)]
    pub fn packed(&self, mut set: VertexSet<WORDS>) -> VertexSet<WORDS> {
        for prefixes in &self.prefixes {
            let class = prefixes[prefixes.len() - 1];
            set = (set - class) | prefixes[(set & class).len().to_usize()];
        }
        set
    }
}

/// Leaves out the twins that cannot matter.
pub(super) struct TwinEraser<const WORDS: usize> {
    rules: GraphRuleset,
    ties: Vec<VertexSet<WORDS>>,
    looped: VertexSet<WORDS>,
    seeks_joined: bool,
    seeks_unjoined: bool,
}

impl<const WORDS: usize> TwinEraser<WORDS> {
    /// `None` if it would hardly ever find any.
    pub fn new(cluster: &Cluster) -> Option<Self> {
        let ties = &cluster.ties;
        let is_in_triangle = |own: &WideSet| own.iter().any(|other| ties[other].meets(*own));
        let (seeks_joined, seeks_unjoined) = match cluster.rules {
            GraphRuleset::NodeKayles => (
                ties.iter().any(is_in_triangle),
                ties.iter().any(|own| own.len() > MOST_SPARSE_DEGREE),
            ),
            GraphRuleset::ArcKayles => (false, true),
            GraphRuleset::Poset => (false, false),
        };
        (seeks_joined || seeks_unjoined).then(|| Self {
            rules: cluster.rules,
            ties: narrowed(ties),
            looped: VertexSet::of_words(&cluster.looped().0),
            seeks_joined,
            seeks_unjoined,
        })
    }

    /// `set` without the spare twins of the vertices whose neighbours have `changed`. That never
    /// splits a component.
    #[inline(always)]
    pub fn erased(&self, mut set: VertexSet<WORDS>, changed: VertexSet<WORDS>) -> VertexSet<WORDS> {
        for vertex in ((changed & set) - self.looped).iter() {
            let neighbours = self.ties[vertex] & set;
            if !set.has(vertex) || neighbours.is_empty() {
                continue;
            }
            let covering = self.covering(vertex, neighbours, set);
            if !covering.is_empty() {
                set -= self.spare(vertex, covering, set);
            }
        }
        set
    }

    /// The others in `set` that are tied to each of the `neighbours` of `vertex`, or are it.
    #[inline(always)]
    fn covering(
        &self,
        vertex: usize,
        neighbours: VertexSet<WORDS>,
        set: VertexSet<WORDS>,
    ) -> VertexSet<WORDS> {
        let mut covering = set - VertexSet::single(vertex) - self.looped;
        if !self.seeks_joined {
            covering -= neighbours;
        }
        if !self.seeks_unjoined {
            covering &= neighbours;
        }
        for neighbour in neighbours.iter() {
            covering &= self.ties[neighbour] | VertexSet::single(neighbour);
            if covering.is_empty() {
                break;
            }
        }
        covering
    }

    /// Those that can go, of `vertex` and its twins among the `covering` vertices.
    #[inline(always)]
    fn spare(
        &self,
        vertex: usize,
        covering: VertexSet<WORDS>,
        set: VertexSet<WORDS>,
    ) -> VertexSet<WORDS> {
        let neighbours = self.ties[vertex] & set;
        let mut twins = VertexSet::single(vertex);
        for other in covering.iter() {
            // It has all the neighbours of `vertex`, so it is a twin if it has no more.
            if (self.ties[other] & set).len() == neighbours.len() {
                twins |= VertexSet::single(other);
            }
        }
        // No vertex has twins of both kinds.
        let kept = match self.rules {
            GraphRuleset::NodeKayles if twins.meets(neighbours) => 1,
            GraphRuleset::NodeKayles => 2 - twins.len() % 2,
            GraphRuleset::ArcKayles => neighbours.len().min(twins.len()),
            GraphRuleset::Poset => twins.len(),
        };
        twins - twins.first_few(kept)
    }
}
