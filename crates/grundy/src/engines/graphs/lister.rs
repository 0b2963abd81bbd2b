//! Lists the options of a set of vertices for the search, each as a sum of reduced components.

use fearless_simd::{Level, dispatch};

use super::automorphisms::Automorphism;
use super::cluster::Cluster;
use super::flood::Flooder;
use super::numbering::NumberingPeriod;
use super::plain::PlainValues;
use super::set::{VertexSet, WideSet, narrowed};
use super::slide::Slide;
use super::symmetry::GraphSymmetries;
use super::twins::{TwinEraser, TwinPacker};
use crate::base::{Reductions, Result};
use crate::rules::graphs::GraphRuleset;
use crate::search::{OptionList, PackedRules};

/// The steps, each on one word of one vertex's row or of one image, that take about a microsecond.
const STEPS_PER_POSITION: u64 = 256;

/// What has been found of a cluster, in the numbering that the search uses.
pub(super) struct ClusterFindings {
    pub cluster: Cluster,
    pub period: Option<NumberingPeriod>,
    pub twin_classes: Vec<WideSet>,
    pub automorphisms: Vec<Automorphism>,
    pub reductions: Reductions,
    pub level: Level,
}

/// A cluster's moves and reductions, on sets of so many words.
pub(super) struct SetRules<const WORDS: usize> {
    rules: GraphRuleset,
    reductions: Reductions,
    level: Level,
    links: Vec<VertexSet<WORDS>>,
    /// For each vertex, those that are tied to any that it links to. Choosing the vertex can change
    /// the neighbours of no others but its own.
    fringes: Vec<VertexSet<WORDS>>,
    looped: VertexSet<WORDS>,
    flooder: Flooder<WORDS>,
    eraser: Option<TwinEraser<WORDS>>,
    plain: Option<PlainValues<WORDS>>,
    packer: TwinPacker<WORDS>,
    symmetries: GraphSymmetries<WORDS>,
}

impl<const WORDS: usize> SetRules<WORDS> {
    pub fn new(findings: ClusterFindings) -> Self {
        let ClusterFindings {
            cluster,
            reductions,
            ..
        } = &findings;
        let fringe = |vertex: usize| {
            let linked = cluster.links[vertex].iter();
            linked.fold(cluster.ties[vertex], |all, other| all | cluster.ties[other])
        };
        let slide = Slide::new(cluster.len(), findings.period);
        let values_plain = reductions.components && reductions.erasing;
        Self {
            rules: cluster.rules,
            reductions: *reductions,
            level: findings.level,
            links: narrowed(&cluster.links),
            fringes: narrowed(&(0..cluster.len()).map(fringe).collect::<Vec<_>>()),
            looped: VertexSet::of_words(&cluster.looped().0),
            flooder: Flooder::new(cluster),
            eraser: TwinEraser::new(cluster).filter(|_| reductions.erasing),
            plain: values_plain.then(|| PlainValues::new(cluster)),
            packer: TwinPacker::new(&findings.twin_classes),
            symmetries: GraphSymmetries::new(cluster.len(), findings.automorphisms, slide),
        }
    }

    pub fn lister(&self) -> SetLister<'_, WORDS> {
        SetLister {
            rules: self,
            images: self.symmetries.scratch(),
        }
    }

    #[inline(always)]
    fn move_count(&self, set: VertexSet<WORDS>) -> u32 {
        match self.rules {
            GraphRuleset::NodeKayles | GraphRuleset::Poset => set.len(),
            GraphRuleset::ArcKayles => self.flooder.tie_count(set) + (set & self.looped).len(),
        }
    }

    /// The positions that listing the options of `set` is worth, beside those that the list counts.
    /// Without them a dense or very symmetric graph would take minutes to reach a limit.
    #[inline(always)]
    fn surcharge(&self, set: VertexSet<WORDS>) -> u64 {
        let visits_vertices = self.eraser.is_some() || !self.flooder.has_strides();
        let visited = if visits_vertices { set.len() } else { 0 };
        let rows = u64::from(visited) + self.symmetries.steps();
        u64::from(self.move_count(set)) * rows * WORDS as u64 / STEPS_PER_POSITION
    }
}

/// One thread's use of the rules.
#[derive(Clone)]
pub(super) struct SetLister<'a, const WORDS: usize> {
    rules: &'a SetRules<WORDS>,
    images: Vec<VertexSet<WORDS>>,
}

impl<const WORDS: usize> SetLister<'_, WORDS> {
    /// Lists any `set` as one option.
    pub fn list_whole(&mut self, set: VertexSet<WORDS>, list: &mut OptionList) {
        self.list_option(set, set, list);
    }

    #[inline(always)]
    fn list_options(&mut self, set: VertexSet<WORDS>, list: &mut OptionList) {
        let SetRules {
            links,
            fringes,
            flooder,
            ..
        } = self.rules;
        let takes_edges = self.rules.rules == GraphRuleset::ArcKayles;
        let mut untried = set;
        for from in set.iter() {
            let own = VertexSet::single(from);
            let (ends, also_taken) = if takes_edges {
                (links[from] & untried, own)
            } else {
                (own, links[from])
            };
            for to in ends.iter() {
                let changed = if takes_edges {
                    flooder.ties[from] | flooder.ties[to]
                } else {
                    fringes[from]
                };
                self.list_option(set - also_taken - VertexSet::single(to), changed, list);
            }
            untried -= own;
        }
        list.charge(self.rules.surcharge(set));
    }

    /// Lists the `rest` of a component after a move that `changed` the neighbours of some vertices.
    /// Each new component has one of those.
    #[inline(always)]
    fn list_option(
        &mut self,
        mut rest: VertexSet<WORDS>,
        changed: VertexSet<WORDS>,
        list: &mut OptionList,
    ) {
        let mut known = 0;
        while !rest.is_empty() {
            let component = if self.rules.reductions.components {
                self.rules.flooder.component(rest, changed & rest)
            } else {
                rest
            };
            rest -= component;
            known ^= self.list_component(component, changed, list);
        }
        list.end(known);
    }

    /// Lists a component and returns 0, or else returns its value.
    #[inline(always)]
    fn list_component(
        &mut self,
        mut set: VertexSet<WORDS>,
        changed: VertexSet<WORDS>,
        list: &mut OptionList,
    ) -> u32 {
        let rules = self.rules;
        let ties = &rules.flooder.ties[..];
        if let Some(eraser) = &rules.eraser {
            set = eraser.erased(set, changed);
        }
        if let Some(plain) = &rules.plain
            && let Some(value) = plain.value(set, ties)
        {
            return value;
        }
        let packed = rules.packer.packed(set);
        let pairing_ties = rules.reductions.pairing.then_some(ties);
        if let Some(canonical) = rules
            .symmetries
            .canonical(packed, pairing_ties, &mut self.images)
        {
            list.part(&canonical.0, rules.move_count(canonical));
        }
        0
    }
}

impl<const WORDS: usize> PackedRules for SetLister<'_, WORDS> {
    fn options(&mut self, position: &[u64], list: &mut OptionList) -> Result<()> {
        let set = VertexSet::of_words(position);
        dispatch!(self.rules.level, _simd => self.list_options(set, list));
        Ok(())
    }
}
