//! Values components of a few vertices, with next to nothing to set up. A batch may have millions.

use super::cluster::Cluster;
use super::set::WideSet;
use crate::rules::graphs::GraphRuleset;

/// The most vertices. A set of them is an index into 64 KiB.
pub(super) const MAX_TINY: usize = 16;

const UNKNOWN: u8 = u8::MAX;

/// A plain memo, for one cluster at a time.
pub(super) struct TinyMemo {
    rules: GraphRuleset,
    links: [u16; MAX_TINY],
    ties: [u16; MAX_TINY],
    /// By the set of vertices left.
    values: Vec<u8>,
    /// The sets whose values are known.
    known: Vec<u16>,
}

impl TinyMemo {
    pub fn new(rules: GraphRuleset) -> Self {
        Self {
            rules,
            links: [0; MAX_TINY],
            ties: [0; MAX_TINY],
            values: vec![UNKNOWN; 1 << MAX_TINY],
            known: Vec::new(),
        }
    }

    /// Turns to a cluster of at most [`MAX_TINY`] vertices. What is known stays if it is the same.
    pub fn turn_to(&mut self, cluster: &Cluster) {
        let narrow = |rows: &[WideSet]| {
            std::array::from_fn(|vertex| rows.get(vertex).map_or(0, |row| row.0[0] as u16))
        };
        let links = narrow(&cluster.links);
        if links == self.links {
            return;
        }
        self.links = links;
        self.ties = narrow(&cluster.ties);
        for set in self.known.drain(..) {
            self.values[usize::from(set)] = UNKNOWN;
        }
    }

    /// The number of values that it has computed for this cluster.
    pub fn known_count(&self) -> u64 {
        self.known.len() as u64
    }

    pub fn value(&mut self, left: WideSet) -> u32 {
        self.recall(left.0[0] as u16).into()
    }

    #[inline]
    fn recall(&mut self, left: u16) -> u8 {
        match self.values[usize::from(left)] {
            UNKNOWN => self.compute(left),
            value => value,
        }
    }

    fn compute(&mut self, left: u16) -> u8 {
        let component = self.first_component(left);
        let value = if component == left {
            self.mex(left)
        } else {
            self.recall(component) ^ self.recall(left & !component)
        };
        self.values[usize::from(left)] = value;
        self.known.push(left);
        value
    }

    fn first_component(&self, left: u16) -> u16 {
        let mut found = left & left.wrapping_neg();
        let mut waiting = found;
        while waiting != 0 && found != left {
            let new = self.ties[first(waiting)] & left & !found;
            waiting = (waiting & (waiting - 1)) | new;
            found |= new;
        }
        found
    }

    /// No value is above the number of vertices, since each move takes one.
    fn mex(&mut self, left: u16) -> u8 {
        let mut seen = 0u32;
        let mut untried = left;
        while untried != 0 {
            let own = untried & untried.wrapping_neg();
            let links = self.links[first(untried)];
            match self.rules {
                GraphRuleset::NodeKayles | GraphRuleset::Poset => {
                    seen |= 1 << self.recall(left & !links & !own);
                }
                GraphRuleset::ArcKayles => {
                    let mut ends = links & untried;
                    while ends != 0 {
                        let end = ends & ends.wrapping_neg();
                        seen |= 1 << self.recall(left & !own & !end);
                        ends ^= end;
                    }
                }
            }
            untried ^= own;
        }
        seen.trailing_ones() as u8
    }
}

fn first(set: u16) -> usize {
    usize::from(set.trailing_zeros() as u8) % MAX_TINY
}
