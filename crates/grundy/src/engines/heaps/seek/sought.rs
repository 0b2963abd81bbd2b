//! The question that every way of seeking answers.

use crate::proof::{Formula, Proof};

/// Non-empty heaps of `kinds` that add up to `total`, and whose values xor to `target`.
pub(crate) struct Sought<'a> {
    pub kinds: &'a [usize],
    pub total: u64,
    /// If set, the heaps may also add up to any multiple of this less than `total`.
    pub slack: Option<u64>,
    pub target: u64,
}

impl Sought<'_> {
    /// The formula of each heap, in order.
    pub(super) fn formulas<'p>(&self, proof: &'p Proof) -> Vec<&'p Formula> {
        let formulas = proof.formulas();
        self.kinds.iter().map(|&kind| &formulas[kind]).collect()
    }
}
