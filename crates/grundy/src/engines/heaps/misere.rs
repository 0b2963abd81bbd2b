//! Heaps in misère play. A piece is a heap, and a code is its own heap system.

use std::collections::BTreeSet;

use num_bigint::BigUint;

use super::count::count_moves_to;
use super::engine::{HeapEngine, ONLY_KIND};
use super::moves::{HeapAim, moves_to};
use crate::base::{Move, Options, Result};
use crate::engines::engine::Engine;
use crate::engines::misere::{HasMisere, PieceSplitting, SplitSum, growing_number};
use crate::misere::{
    MoveChoice, OptionSink, OwnedOption, PieceSystem, Pieces, SystemKind, SystemMove,
};
use crate::rules::Family;
use crate::rules::heaps::{HeapRuleset, HeapSystem, Leaves, Takes};

impl HasMisere for HeapEngine {
    type Pieces = HeapPieces;
}

pub(crate) struct HeapPieces {
    moves: Vec<SystemMove<u64>>,
    /// Gives the values of normal play, which are all that a subtraction game needs.
    normal: HeapEngine,
    is_subtraction: bool,
}

/// Whether every move takes a number from one set, and never splits a heap. By Ferguson's pairing
/// property, each heap then plays as the Nim heap of its normal value.
fn is_subtraction(system: &HeapSystem) -> bool {
    let takes_leaving = |leaves: Leaves| -> BTreeSet<Takes> {
        let moves = system.moves().filter(|each| each.leaves == leaves);
        moves.map(|each| each.takes).collect()
    };
    system.moves().all(|each| each.leaves.shape().count < 2)
        && takes_leaving(Leaves::Nothing) == takes_leaving(Leaves::One(ONLY_KIND))
}

impl Pieces for HeapPieces {
    type Piece = u64;
    type Kind = ();

    fn options(&mut self, &heap: &u64, sink: &mut OptionSink<u64>) -> Result<()> {
        sink.spend(self.moves.len() as u64)?;
        for heap_move in &self.moves {
            heap_move.each_way(heap, |leaves| sink.add(MoveChoice::default(), leaves))?;
        }
        Ok(())
    }

    fn describe(&self, heap: &u64) -> String {
        heap.to_string()
    }

    fn as_heap(&self, &heap: &u64) -> Option<((), u64)> {
        Some(((), heap))
    }

    fn heap(&self, (): &(), size: u64) -> Option<u64> {
        Some(size)
    }

    fn system(&mut self, _: &[()]) -> Result<Option<PieceSystem<(), u64>>> {
        let kind = SystemKind {
            name: (),
            moves: self.moves.clone(),
            has_fatal: false,
        };
        Ok(Some(PieceSystem {
            kinds: vec![kind],
            opening: 1,
        }))
    }
}

impl PieceSplitting for HeapPieces {
    type Rules = HeapRuleset;
    type Origin = ();

    fn new(rules: &HeapRuleset, options: &Options) -> Self {
        let moves = rules.system.moves();
        Self {
            moves: moves
                .map(|each| SystemMove::plain(each.takes, each.leaves))
                .collect(),
            normal: HeapEngine::new(rules, options),
            is_subtraction: is_subtraction(&rules.system),
        }
    }

    fn split(&mut self, heaps: &[u64], split: &mut SplitSum<Self>) -> Result<()> {
        for (part, &heap) in (1..).zip(heaps) {
            split.push(self, heap, (part, 1, heap), ())?;
        }
        Ok(())
    }

    fn to_move(
        &self,
        _: &[u64],
        split: &SplitSum<Self>,
        index: usize,
        option: &OwnedOption<u64>,
    ) -> Move {
        Move::heap(split.components[index].part, option.pieces.iter().copied())
    }

    fn of_size(&self, n: u64) -> Result<u64> {
        Ok(n)
    }

    fn steady_from(&self, family: Option<&Family>) -> Option<u64> {
        let HeapEngine { rules, budget, .. } = &self.normal;
        if let Some(family) = family {
            growing_number(family, |n| family.parts_at(rules, n, budget).ok())?;
        }
        Some(0)
    }

    fn nim_heaps(&mut self, heaps: &[u64]) -> Result<Option<Vec<u64>>> {
        if !self.is_subtraction {
            return Ok(None);
        }
        let values = self.normal.values_for(heaps)?;
        Ok(Some(
            heaps
                .iter()
                .map(|&heap| values.get(ONLY_KIND, heap))
                .collect(),
        ))
    }

    fn moves_to_nim_heap(
        &mut self,
        heaps: &[u64],
        part: usize,
        target: u64,
        wanted: usize,
    ) -> Result<Vec<Move>> {
        let heap = heaps[part - 1];
        moves_to(
            HeapAim { part, heap, target },
            self.normal.values_for(&[heap])?,
            wanted,
        )
    }

    fn count_to_nim_heap(&mut self, heaps: &[u64], part: usize, target: u64) -> Result<BigUint> {
        let heap = heaps[part - 1];
        let aim = HeapAim { part, heap, target };
        count_moves_to(aim, self.normal.values_for(&[heap])?)
    }
}
