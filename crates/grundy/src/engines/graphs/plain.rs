//! Values the components that need no search: paths and cycles in the two kinds of Kayles, and in a
//! poset the trees that branch away from a root.

use super::cluster::Cluster;
use super::set::{VertexSet, WideSet, narrowed};
use crate::base::ToUsize;
use crate::rules::graphs::GraphRuleset;

pub(super) enum PlainValues<const WORDS: usize> {
    Kayles {
        /// The value of a path, by its number of vertices.
        paths: Vec<u32>,
        /// The vertices that any move takes from a cycle, leaving a path.
        taken_from_cycle: usize,
        looped: VertexSet<WORDS>,
    },
    Poset {
        /// For each vertex, those that it reaches by way of no other.
        children: Vec<VertexSet<WORDS>>,
        /// The vertices that are no one's children.
        roots: VertexSet<WORDS>,
        /// The vertices that are children of several.
        shared: VertexSet<WORDS>,
    },
}

impl<const WORDS: usize> PlainValues<WORDS> {
    pub fn new(cluster: &Cluster) -> Self {
        let taken_from_cycle = match cluster.rules {
            GraphRuleset::NodeKayles => 3,
            GraphRuleset::ArcKayles => 2,
            GraphRuleset::Poset => return Self::of_poset(cluster),
        };
        Self::Kayles {
            paths: path_values(cluster),
            taken_from_cycle,
            looped: VertexSet::of_words(&cluster.looped().0),
        }
    }

    fn of_poset(cluster: &Cluster) -> Self {
        let nearest = |&links: &WideSet| {
            links
                .iter()
                .fold(links, |rest, linked| rest - cluster.links[linked])
        };
        let children = narrowed(&cluster.links.iter().map(nearest).collect::<Vec<_>>());
        let mut roots = VertexSet::below(cluster.len());
        let mut shared = VertexSet::EMPTY;
        for &own in &children {
            shared |= own - roots;
            roots -= own;
        }
        Self::Poset {
            children,
            roots,
            shared,
        }
    }

    /// The value of a `component` of a position, if it is plain.
    #[inline(always)]
    pub fn value(&self, component: VertexSet<WORDS>, ties: &[VertexSet<WORDS>]) -> Option<u32> {
        match self {
            Self::Kayles {
                paths,
                taken_from_cycle,
                looped,
            } => {
                if component.meets(*looped) {
                    return None;
                }
                let mut has_end = false;
                for vertex in component.iter() {
                    let degree = (ties[vertex] & component).len();
                    if degree > 2 {
                        return None;
                    }
                    has_end |= degree < 2;
                }
                let len = component.len().to_usize();
                if has_end {
                    return Some(paths[len]);
                }
                Some((paths[len - taken_from_cycle] == 0).into())
            }
            // A position holds all that reaches any of its vertices, so it has the tree's root.
            Self::Poset {
                children,
                roots,
                shared,
            } => {
                let is_tree = !component.meets(*shared);
                is_tree.then(|| tree_value((component & *roots).first(), component, children))
            }
        }
    }
}

/// The values of the paths that fit in `cluster`, each from those of the two that a move leaves.
fn path_values(cluster: &Cluster) -> Vec<u32> {
    let mut paths: Vec<u32> = Vec::new();
    for len in 0..=cluster.len() {
        let mut seen = WideSet::EMPTY;
        for before in 0..len {
            let sides = match cluster.rules {
                GraphRuleset::ArcKayles if before + 1 == len => continue,
                GraphRuleset::ArcKayles => [before, len - before - 2],
                GraphRuleset::NodeKayles | GraphRuleset::Poset => {
                    [before, len - before - 1].map(|side| side.saturating_sub(1))
                }
            };
            seen |= WideSet::single((paths[sides[0]] ^ paths[sides[1]]).to_usize());
        }
        paths.push((WideSet::below(len + 1) - seen).first() as u32);
    }
    paths
}

/// A move takes the whole tree or plays above the `root`, which so adds 1 to the value of the rest.
fn tree_value<const WORDS: usize>(
    root: usize,
    tree: VertexSet<WORDS>,
    children: &[VertexSet<WORDS>],
) -> u32 {
    let branches = (children[root] & tree).iter();
    1 + branches.fold(0, |sum, child| sum ^ tree_value(child, tree, children))
}
