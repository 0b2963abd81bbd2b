//! Makes a cluster ready for the search, and puts questions about it.

use fearless_simd::Level;

use super::automorphisms::{WantedAutomorphisms, automorphisms, has_pairing};
use super::cluster::{Cluster, mapped};
use super::lister::{ClusterFindings, SetRules};
use super::numbering::Numbering;
use super::set::{VertexSet, WORD_BITS, WideSet};
use super::symmetry::bytes_per_automorphism;
use super::twins::{twin_classes, twin_ranks};
use crate::base::{Options, Pace, Result, Share, ToUsize};
use crate::rules::graphs::GraphRuleset;
use crate::search::{GameId, PackedSum, Searcher};

/// The most automorphisms that are tried on each component of each option.
const MOST_AUTOMORPHISMS: u64 = 400;

/// The most that their tables may take, so that they stay in a cache.
const MOST_TABLE_BYTES: u64 = 4 << 20;

/// Nor may they take more than one part in this many of the memory limit.
const TABLE_PART: u64 = 64;

pub(super) struct PreparedCluster {
    /// As it was given.
    pub cluster: Cluster,
    /// The search's number for each of its vertices.
    places: Vec<usize>,
    /// Whether the whole of it is known to pair off.
    is_paired: bool,
    game: GameId,
    rules: AnySetRules,
    _tables: Share,
}

/// The rules, on the fewest words that hold a set.
enum AnySetRules {
    One(SetRules<1>),
    Two(SetRules<2>),
    Four(SetRules<4>),
}

/// What is asked about a set.
#[derive(Clone, Copy)]
enum SetQuestion {
    Value,
    /// Whether it has this value. The reply is 1 or 0.
    Has(u32),
}

impl PreparedCluster {
    pub fn new(
        cluster: &Cluster,
        searcher: &mut Searcher,
        options: &Options,
        level: Level,
    ) -> Result<Self> {
        let count = cluster.len();
        options.budget.work((count * count) as u64)?;
        let reductions = options.search.reductions;
        // A position of a poset holds all that reaches it, and would not after a slide.
        let may_slide = reductions.symmetries && cluster.rules != GraphRuleset::Poset;
        let Numbering { places, period } = if may_slide {
            Numbering::most_periodic(cluster)
        } else {
            Numbering::unchanged(cluster)
        };
        let mut findings = ClusterFindings {
            cluster: cluster.renumbered(&places),
            period,
            twin_classes: Vec::new(),
            automorphisms: Vec::new(),
            reductions,
            level,
        };
        if reductions.symmetries {
            find_symmetries(&mut findings, options.budget.max_memory);
        }
        let bytes = findings.automorphisms.len() as u64 * bytes_per_automorphism(count);
        Ok(Self {
            cluster: cluster.clone(),
            places,
            is_paired: reductions.pairing && has_pairing(cluster),
            game: searcher.new_game(),
            _tables: options.budget.share_of(bytes, "the graph's symmetries")?,
            rules: match count.div_ceil(WORD_BITS) {
                0 | 1 => AnySetRules::One(SetRules::new(findings)),
                2 => AnySetRules::Two(SetRules::new(findings)),
                _ => AnySetRules::Four(SetRules::new(findings)),
            },
        })
    }

    pub fn value(&self, left: WideSet, searcher: &mut Searcher) -> Result<u32> {
        if self.is_paired && left == self.cluster.all() {
            return Ok(0);
        }
        self.ask(left, SetQuestion::Value, searcher)
    }

    pub fn has_value(&self, left: WideSet, value: u32, searcher: &mut Searcher) -> Result<bool> {
        Ok(self.ask(left, SetQuestion::Has(value), searcher)? == 1)
    }

    fn ask(&self, left: WideSet, question: SetQuestion, searcher: &mut Searcher) -> Result<u32> {
        let left = mapped(left, &self.places);
        match &self.rules {
            AnySetRules::One(rules) => self.search(rules, left, question, searcher),
            AnySetRules::Two(rules) => self.search(rules, left, question, searcher),
            AnySetRules::Four(rules) => self.search(rules, left, question, searcher),
        }
    }

    fn search<const WORDS: usize>(
        &self,
        rules: &SetRules<WORDS>,
        left: WideSet,
        question: SetQuestion,
        searcher: &mut Searcher,
    ) -> Result<u32> {
        let mut lister = rules.lister();
        let sum = PackedSum::of(|list| lister.list_whole(VertexSet::of_words(&left.0), list));
        match question {
            SetQuestion::Value => searcher.value(self.game, &mut lister, &sum),
            SetQuestion::Has(value) => searcher
                .has_value(self.game, &mut lister, &sum, value)
                .map(u32::from),
        }
    }
}

/// Finds the twins, and the automorphisms that neither packing them nor a slide stands for.
fn find_symmetries(findings: &mut ClusterFindings, max_memory: u64) {
    let cluster = &findings.cluster;
    findings.twin_classes = twin_classes(cluster);
    let table_bytes = MOST_TABLE_BYTES.min(max_memory / TABLE_PART);
    let affordable = table_bytes / bytes_per_automorphism(cluster.len());
    let turn = findings.period.filter(|period| period.wraps);
    let wanted = WantedAutomorphisms {
        most: affordable.min(MOST_AUTOMORPHISMS).to_usize(),
        ranks: &twin_ranks(cluster.len(), &findings.twin_classes),
        first_images: WideSet::below(turn.map_or(cluster.len(), |period| period.steps)),
    };
    findings.automorphisms = automorphisms(cluster, &wanted);
}
