//! Numbers in misère play. A piece is one position, and `WIN` is a fatal move.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use num_bigint::BigUint;

use super::engine::NumberEngine;
use super::system::{NumberKind, piece_system};
use crate::base::{Move, Options, Result};
use crate::engines::engine::Engine;
use crate::engines::misere::{HasMisere, PieceSplitting, SplitSum, growing_number};
use crate::misere::{MoveChoice, OptionSink, OwnedOption, PieceSystem, Pieces, SystemMove};
use crate::rules::Family;
use crate::rules::arithmetic::{
    Allowance, Evaluator, NumberRuleset, Point, Reached, Summand, break_if, show_point,
};
use crate::rules::heaps::Leaves;
use crate::search::allocation_bytes;

/// A round of a loop in a move takes about this many steps of the misère search.
const STEPS_PER_ROUND: u64 = 16;

/// Of several numbers, the largest is taken for a heap only from this on. Below, it says little
/// about which number play wears down.
const LEAST_HEAP_AMONG_NUMBERS: u64 = 32;

/// Each heap of the opening is looked at to see whether the rules are a subtraction game, so the
/// opening may be only this long.
const LONGEST_OPENING_COMPARED: u64 = 1 << 11;

impl HasMisere for NumberEngine {
    type Pieces = NumberPieces;
}

pub(crate) struct NumberPieces {
    evaluator: Evaluator,
    /// Gives the values of normal play, which are all that a subtraction game needs.
    normal: NumberEngine,
    is_subtraction: Option<bool>,
}

impl NumberPieces {
    /// Whether every move takes a number from one set, whatever the heap.
    fn find_subtraction(&mut self) -> Result<bool> {
        if self.normal.rules.names.len() > 1 {
            return Ok(false);
        }
        let Some(system) = self.system(&[NumberKind::of(&[0], 0)])? else {
            return Ok(false);
        };
        let moves = &system.kinds[0].moves;
        let subtracts = |each: &SystemMove<Point>| {
            each.leaves == Leaves::One(0) && each.least[0] == 0 && each.beside.is_empty()
        };
        if !moves.iter().all(subtracts) || system.opening > LONGEST_OPENING_COMPARED {
            return Ok(false);
        }
        for heap in 0..system.opening {
            let takes = moves.iter().flat_map(|each| each.takes.up_to(heap));
            let expected: BTreeSet<u64> = takes.map(|take| heap - take).collect();
            let mut left = BTreeSet::new();
            self.evaluator.allowance = Allowance::of(&self.normal.options.budget);
            let has_other =
                self.evaluator
                    .each_option(&self.normal.rules.moves, &[heap], |reached| {
                        let Reached::Sum(&[size]) = reached else {
                            return Ok(ControlFlow::Break(()));
                        };
                        left.insert(size);
                        Ok(break_if(!expected.contains(&size)))
                    });
            // A fault at a small heap is for the search to report, if play reaches it.
            self.normal.options.budget.check_cancellation()?;
            if has_other != Ok(false) || left != expected {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

impl Pieces for NumberPieces {
    type Piece = Point;
    type Kind = NumberKind;

    fn options(&mut self, point: &Point, sink: &mut OptionSink<Point>) -> Result<()> {
        let allowance = Allowance::of(&self.normal.options.budget);
        self.evaluator.allowance = allowance;
        let mut left = Vec::new();
        self.evaluator
            .each_option(&self.normal.rules.moves, point, |reached| {
                match reached {
                    Reached::Win => sink.add_fatal(),
                    Reached::Sum(numbers) => {
                        left.clear();
                        left.extend(numbers.chunks(point.len()).map(Point::from_slice));
                        sink.add(MoveChoice::default(), &left)?;
                    }
                }
                Ok(ControlFlow::Continue(()))
            })?;
        let rounds = allowance.steps - self.evaluator.allowance.steps;
        sink.spend(rounds.saturating_mul(STEPS_PER_ROUND))
    }

    fn bytes(&self, point: &Point) -> usize {
        if point.spilled() {
            allocation_bytes(size_of_val(&point[..]))
        } else {
            0
        }
    }

    fn describe(&self, point: &Point) -> String {
        show_point(point)
    }

    fn as_heap(&self, point: &Point) -> Option<(NumberKind, u64)> {
        let axis = (0..point.len()).rev().max_by_key(|&axis| point[axis])?;
        let is_heap = point.len() == 1 || point[axis] >= LEAST_HEAP_AMONG_NUMBERS;
        is_heap.then(|| (NumberKind::of(point, axis), point[axis]))
    }

    fn heap(&self, kind: &NumberKind, size: u64) -> Option<Point> {
        Some(kind.heap(size))
    }

    fn system(&mut self, kinds: &[NumberKind]) -> Result<Option<PieceSystem<NumberKind, Point>>> {
        let budget = &self.normal.options.budget;
        let system = piece_system(&self.normal.rules, kinds, budget);
        budget.check_cancellation()?;
        Ok(system)
    }
}

impl PieceSplitting for NumberPieces {
    type Rules = NumberRuleset;
    type Origin = ();

    fn new(rules: &NumberRuleset, options: &Options) -> Self {
        Self {
            evaluator: Evaluator::new(&options.budget),
            normal: NumberEngine::new(rules, options),
            is_subtraction: None,
        }
    }

    fn split(&mut self, parts: &[Summand], split: &mut SplitSum<Self>) -> Result<()> {
        if parts.contains(&Summand::Won) {
            split.is_over = true;
            return Ok(());
        }
        for (part, point) in (1..).zip(parts.iter().filter_map(Summand::point)) {
            split.push(self, point.clone(), (part, 1, point[0]), ())?;
        }
        Ok(())
    }

    fn to_move(
        &self,
        _: &[Summand],
        split: &SplitSum<Self>,
        index: usize,
        option: &OwnedOption<Point>,
    ) -> Move {
        let leaves = option.pieces.iter().map(|point| point.to_vec());
        Move::numbers(split.components[index].part, leaves)
    }

    fn of_size(&self, n: u64) -> Result<Summand> {
        if self.normal.rules.names.len() > 1 {
            return Err(self.normal.needs_a_family());
        }
        Ok(Summand::Numbers(Point::from_slice(&[n])))
    }

    fn steady_from(&self, family: Option<&Family>) -> Option<u64> {
        let Some(family) = family else {
            return Some(0);
        };
        let numbers_at = |n| {
            Some(
                self.normal
                    .members(family, n)
                    .ok()?
                    .into_iter()
                    .flatten()
                    .collect(),
            )
        };
        let largest_other = growing_number(family, numbers_at)?;
        Some(match self.normal.rules.names.len() {
            1 => 0,
            _ => LEAST_HEAP_AMONG_NUMBERS.max(largest_other + 1),
        })
    }

    fn nim_heaps(&mut self, parts: &[Summand]) -> Result<Option<Vec<u64>>> {
        if self.is_subtraction.is_none() {
            self.is_subtraction = Some(self.find_subtraction()?);
        }
        let points: Option<Vec<&Point>> = parts.iter().map(Summand::point).collect();
        match points.filter(|_| self.is_subtraction == Some(true)) {
            Some(points) => self.normal.quiet_values(&points).map(Some),
            None => Ok(None),
        }
    }

    fn moves_to_nim_heap(
        &mut self,
        parts: &[Summand],
        part: usize,
        target: u64,
        wanted: usize,
    ) -> Result<Vec<Move>> {
        match parts[part - 1].point() {
            Some(point) => self.normal.moves_to(part, point, target, wanted),
            None => Ok(Vec::new()),
        }
    }

    fn count_to_nim_heap(
        &mut self,
        parts: &[Summand],
        part: usize,
        target: u64,
    ) -> Result<BigUint> {
        match parts[part - 1].point() {
            Some(point) => self.normal.count_moves_to(point, target),
            None => Ok(BigUint::ZERO),
        }
    }
}
