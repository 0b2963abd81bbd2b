//! Solves sums of heaps.

use std::sync::Arc;

use super::moves::options_with_value;
use crate::base::{Answer, Component, Move, Nimber, Options, Result};
use crate::engines::engine::{Engine, Tabling};
use crate::pattern::{Sequences, Values};
use crate::proof::Views;
use crate::rules::heaps::HeapRuleset;

/// A code or a set has one kind of heap.
pub(super) const ONLY_KIND: usize = 0;

pub(crate) struct HeapEngine {
    views: Arc<Views>,
    sequences: Sequences,
}

impl HeapEngine {
    /// The values of `heaps` and of all smaller ones.
    fn values_for(&mut self, heaps: &[u64]) -> Result<Values<'_>> {
        let largest = heaps.iter().copied().max().unwrap_or(0);
        self.sequences.of(&self.views.system)?.up_to(largest)
    }
}

impl Engine for HeapEngine {
    type Rules = HeapRuleset;

    fn new(rules: &HeapRuleset, options: &Options) -> Self {
        Self {
            views: Arc::new(Views::of_heaps(rules.system.clone())),
            sequences: Sequences::new(options),
        }
    }

    fn solve(&mut self, heaps: &[u64], wanted: usize) -> Result<Answer> {
        let values = self.values_for(heaps)?;
        let total = heaps
            .iter()
            .fold(0, |sum, &heap| sum ^ values.get(ONLY_KIND, heap));
        let mut moves = Vec::new();
        for (part, &heap) in (1..).zip(heaps) {
            if total == 0 || moves.len() >= wanted {
                break;
            }
            // A move wins if it gives this heap the value of all the others together.
            let target = total ^ values.get(ONLY_KIND, heap);
            for leaves in options_with_value(values, heap, target, wanted - moves.len())? {
                moves.push(Move::Heap { part, leaves });
            }
        }
        Ok(Answer::of_value(total, moves))
    }

    fn components(&mut self, heaps: &[u64]) -> Result<Vec<Component>> {
        let values = self.values_for(heaps)?;
        let component = |(part, &heap)| Component {
            part,
            cell: 1,
            len: heap,
            value: Nimber(values.get(ONLY_KIND, heap)),
        };
        Ok((1..).zip(heaps).map(component).collect())
    }

    fn tabling(&mut self) -> Result<Tabling<'_>> {
        Ok(Tabling::System {
            views: self.views.clone(),
            sequences: &mut self.sequences,
        })
    }
}
