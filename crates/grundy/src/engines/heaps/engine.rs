//! Solves sums of heaps.

use std::sync::Arc;

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::count::count_moves_to;
use super::moves::{HeapAim, moves_to};
use crate::base::{
    Answer, Budget, Component, Nimber, Options, Result, WINNING_MOVES, ask_for_fewer, bytes_of,
};
use crate::engines::engine::{COMPONENT_BYTES, COMPONENTS, Engine, Tabling};
use crate::pattern::{Sequences, Values};
use crate::proof::Views;
use crate::rules::Family;
use crate::rules::heaps::HeapRuleset;

/// A code or a set has one kind of heap.
pub(super) const ONLY_KIND: usize = 0;

pub(crate) struct HeapEngine {
    pub(super) rules: HeapRuleset,
    pub(super) views: Arc<Views>,
    pub(super) sequences: Sequences,
    pub(super) budget: Budget,
}

impl HeapEngine {
    /// The values of `heaps` and of all smaller ones.
    pub(super) fn values_for(&mut self, heaps: &[u64]) -> Result<Values<'_>> {
        let largest = heaps.iter().copied().max().unwrap_or(0);
        self.sequences.of(&self.views.system)?.up_to(largest)
    }
}

impl Engine for HeapEngine {
    type Rules = HeapRuleset;

    fn new(rules: &HeapRuleset, options: &Options) -> Self {
        Self {
            rules: rules.clone(),
            budget: options.budget.clone(),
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
        let mut share = values.budget().share(WINNING_MOVES);
        for (part, &heap) in (1..).zip(heaps) {
            if total == 0 || moves.len() >= wanted {
                break;
            }
            // A move wins if it gives this heap the value of all the others together.
            let target = total ^ values.get(ONLY_KIND, heap);
            let aim = HeapAim { part, heap, target };
            for winning in moves_to(aim, values, wanted - moves.len())? {
                share.grow(bytes_of(&winning)).map_err(ask_for_fewer)?;
                moves.push(winning);
            }
        }
        Ok(Answer::of_value(total, moves))
    }

    fn count_winning_moves(&mut self, heaps: &[u64], budget: &Budget) -> Result<BigUint> {
        let values = self.values_for(heaps)?;
        let _share = budget.share_of(heaps.len() as u64 * COMPONENT_BYTES, COMPONENTS)?;
        let mut total = 0;
        let mut copies_by_heap: FxHashMap<u64, u64> = FxHashMap::default();
        for &heap in heaps {
            total ^= values.get(ONLY_KIND, heap);
            *copies_by_heap.entry(heap).or_default() += 1;
        }
        let mut count = BigUint::ZERO;
        for (heap, copies) in copies_by_heap {
            let target = total ^ values.get(ONLY_KIND, heap);
            let aim = HeapAim {
                part: 1,
                heap,
                target,
            };
            count += count_moves_to(aim, values)? * copies;
        }
        Ok(count)
    }

    fn components(&mut self, heaps: &[u64]) -> Result<Option<Vec<Component>>> {
        let values = self.values_for(heaps)?;
        let bytes = heaps.len() as u64 * COMPONENT_BYTES;
        values.budget().check_room(bytes, COMPONENTS)?;
        let component = |(part, &heap)| Component {
            part,
            cell: 1,
            len: heap,
            value: Nimber(values.get(ONLY_KIND, heap)),
            cells: Box::default(),
            vertices: Box::default(),
        };
        Ok(Some((1..).zip(heaps).map(component).collect()))
    }

    fn tabling(&mut self, family: Option<&Family>) -> Result<Tabling<'_>> {
        if let Some(family) = family {
            return self.family_tabling(family);
        }
        Ok(Tabling::System {
            views: self.views.clone(),
            sequences: &mut self.sequences,
        })
    }
}
