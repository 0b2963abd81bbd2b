//! Finds a cluster's automorphisms from its links alone, in bounded work.
//!
//! Vertices are coloured by what their surroundings look like, and then matched one at a time to
//! vertices of the same colour. Each match is checked against all before it, so the colours, which
//! are hashes, only save time.

use std::cmp::Reverse;
use std::hash::BuildHasher;
use std::ops::ControlFlow;

use rustc_hash::FxBuildHasher;

use super::cluster::{Cluster, mapped};
use super::set::WideSet;

/// The steps that a search may take for each pair of vertices.
const STEPS_PER_PAIR: usize = 64;

/// The colours say enough once they see this far.
const MOST_COLOURING_ROUNDS: usize = 32;

/// The image of each vertex.
pub(super) type Automorphism = Vec<usize>;

/// Which automorphisms are wanted.
pub(super) struct WantedAutomorphisms<'a> {
    pub most: usize,
    /// A number for each vertex, which its image must share.
    pub ranks: &'a [u32],
    /// The vertices that vertex 0 may go to.
    pub first_images: WideSet,
}

/// The automorphisms other than the identity. If there are too many, or they are hard to find,
/// they are those that fix some vertices.
pub(super) fn automorphisms(cluster: &Cluster, wanted: &WantedAutomorphisms) -> Vec<Automorphism> {
    let Some(mut matcher) = VertexMatcher::new(cluster, wanted.ranks) else {
        return Vec::new();
    };
    matcher.alike[0] &= wanted.first_images;
    let mut found = Vec::new();
    for &vertex in &matcher.order.clone() {
        matcher.assign(vertex, vertex);
    }
    // Each round frees one vertex more, and finds all that move it and fix those before it.
    for depth in (0..cluster.len()).rev() {
        let vertex = matcher.order[depth];
        matcher.release(vertex);
        let complete = found.len();
        let others = matcher.candidates(vertex) - WideSet::single(vertex);
        if matcher
            .extend(depth, others, &mut found, wanted.most)
            .is_break()
        {
            found.truncate(complete);
            break;
        }
    }
    found
}

/// Whether an automorphism is found that swaps the vertices in pairs, none of them tied.
pub(super) fn has_pairing(cluster: &Cluster) -> bool {
    if !cluster.len().is_multiple_of(2) {
        return false;
    }
    let Some(mut matcher) = VertexMatcher::new(cluster, &vec![0; cluster.len()]) else {
        return false;
    };
    let are_even = matcher
        .alike
        .iter()
        .all(|class| class.len().is_multiple_of(2));
    are_even && matcher.pair_from(0)
}

/// A map of some vertices that keeps their links.
struct VertexMatcher<'a> {
    cluster: &'a Cluster,
    /// For each vertex, those of its colour.
    alike: Vec<WideSet>,
    /// The order in which vertices get their images. It starts with vertex 0.
    order: Vec<usize>,
    images: Vec<usize>,
    matched: WideSet,
    used: WideSet,
    steps_left: usize,
}

impl<'a> VertexMatcher<'a> {
    /// `None` if no two vertices are alike.
    fn new(cluster: &'a Cluster, ranks: &[u32]) -> Option<Self> {
        let count = cluster.len();
        let colours = colours(cluster, ranks)?;
        let class = |colour: &u64| {
            (0..count)
                .filter(|&other| colours[other] == *colour)
                .collect()
        };
        Some(Self {
            cluster,
            alike: colours.iter().map(class).collect(),
            order: tightest_order(cluster),
            images: vec![0; count],
            matched: WideSet::EMPTY,
            used: WideSet::EMPTY,
            steps_left: STEPS_PER_PAIR * count * count,
        })
    }

    fn assign(&mut self, vertex: usize, image: usize) {
        self.images[vertex] = image;
        self.matched |= WideSet::single(vertex);
        self.used |= WideSet::single(image);
    }

    fn release(&mut self, vertex: usize) {
        self.matched -= WideSet::single(vertex);
        self.used -= WideSet::single(self.images[vertex]);
    }

    /// The images that `vertex` may have, given those of the vertices matched so far.
    fn candidates(&mut self, vertex: usize) -> WideSet {
        let Cluster { links, ties, .. } = self.cluster;
        let linked = mapped(links[vertex] & self.matched, &self.images);
        let tied = mapped(ties[vertex] & self.matched, &self.images);
        let mut free = self.alike[vertex] - self.used;
        if !tied.is_empty() {
            free &= ties[tied.first()];
        }
        let steps = 1 + (tied.iter().count() + free.iter().count());
        self.steps_left = self.steps_left.saturating_sub(steps);
        let fits = |&image: &usize| {
            ties[image] & self.used == tied
                && links[image] & self.used == linked
                && links[image].has(image) == links[vertex].has(vertex)
        };
        free.iter().filter(fits).collect()
    }

    /// Gives each of `images` to the vertex at `depth`, and adds every way to go on to `found`. It
    /// breaks off past the `most` that are wanted, or when the steps are spent.
    fn extend(
        &mut self,
        depth: usize,
        images: WideSet,
        found: &mut Vec<Automorphism>,
        most: usize,
    ) -> ControlFlow<()> {
        let vertex = self.order[depth];
        for image in images.iter() {
            self.assign(vertex, image);
            if let Some(&next) = self.order.get(depth + 1) {
                let candidates = self.candidates(next);
                self.extend(depth + 1, candidates, found, most)?;
            } else {
                found.push(self.images.clone());
            }
            if found.len() > most || self.steps_left == 0 {
                return ControlFlow::Break(());
            }
            self.release(vertex);
        }
        ControlFlow::Continue(())
    }

    /// Whether the vertices from `depth` on can be paired too.
    fn pair_from(&mut self, depth: usize) -> bool {
        let is_single = |&later: &usize| !self.matched.has(self.order[later]);
        let Some(depth) = (depth..self.order.len()).find(is_single) else {
            return true;
        };
        let vertex = self.order[depth];
        let too_near = self.cluster.ties[vertex] | WideSet::single(vertex);
        // The map so far is its own inverse, so a partner that fits one way fits the other.
        for partner in (self.candidates(vertex) - too_near).iter() {
            self.assign(vertex, partner);
            self.assign(partner, vertex);
            if self.steps_left > 0 && self.pair_from(depth + 1) {
                return true;
            }
            self.release(vertex);
            self.release(partner);
        }
        false
    }
}

/// A colour for each vertex that no automorphism changes, if it keeps the `ranks`. `None` if they
/// are all different.
fn colours(cluster: &Cluster, ranks: &[u32]) -> Option<Vec<u64>> {
    let mut colours: Vec<u64> = ranks
        .iter()
        .map(|&rank| scrambled((rank.into(), 0, 0)))
        .collect();
    let mut colour_count = 0;
    for _ in 0..MOST_COLOURING_ROUNDS {
        let sum = |set: WideSet| {
            set.iter()
                .map(|other| colours[other])
                .fold(0, u64::wrapping_add)
        };
        let refined = |vertex: usize| {
            scrambled((
                colours[vertex],
                sum(cluster.links[vertex]),
                sum(cluster.ties[vertex]),
            ))
        };
        colours = (0..cluster.len()).map(refined).collect();
        let mut distinct = colours.clone();
        distinct.sort_unstable();
        distinct.dedup();
        if distinct.len() == cluster.len() {
            return None;
        }
        if std::mem::replace(&mut colour_count, distinct.len()) == distinct.len() {
            break;
        }
    }
    Some(colours)
}

/// A hash that is not linear, since colours are summed.
fn scrambled(parts: (u64, u64, u64)) -> u64 {
    let hash = FxBuildHasher.hash_one((parts, 1));
    FxBuildHasher.hash_one(hash ^ hash >> (u64::BITS / 2))
}

/// The vertices from 0 on, each with as many ties as can be to those before it. So a wrong match
/// soon shows.
fn tightest_order(cluster: &Cluster) -> Vec<usize> {
    let mut order = Vec::new();
    // For each vertex, its ties to those in the order, and how early the first of them came.
    let mut pulls = vec![(0, Reverse(0)); cluster.len()];
    let mut waiting = cluster.all();
    while let Some(next) = waiting.iter().min_by_key(|&vertex| Reverse(pulls[vertex])) {
        waiting -= WideSet::single(next);
        for tied in (cluster.ties[next] & waiting).iter() {
            let (ties, first) = &mut pulls[tied];
            if *ties == 0 {
                *first = Reverse(order.len());
            }
            *ties += 1;
        }
        order.push(next);
    }
    order
}
