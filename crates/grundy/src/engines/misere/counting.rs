//! Counts the winning moves of a position in misère play.

use std::collections::BTreeSet;

use num_bigint::BigUint;

use super::engine::MisereEngine;
use super::splitting::{PieceSplitting, SplitSum, Summands};
use crate::base::{Result, Shortlist, count_by_listing};
use crate::misere::NimSum;

impl<G: PieceSplitting> MisereEngine<G> {
    /// How many moves [`Self::solve`] would list, if it were asked for all.
    pub fn count_winning_moves(&mut self, parts: &Summands<G>) -> Result<BigUint> {
        self.analyst.begin_question();
        if let Some(heaps) = self.analyst.game.nim_heaps(parts)? {
            return self.count_as_nim(parts, &heaps);
        }
        let split = self.split(parts)?;
        if self.analyst.is_loss(&split.pieces)? {
            return Ok(BigUint::ZERO);
        }
        if let [piece] = &split.pieces[..]
            && let Some(ring) = self.analyst.game.as_ring(piece)?
        {
            // A move that wins at one place of a ring wins at every place.
            let mut moves = BTreeSet::new();
            for option in ring.options {
                if self.analyst.is_loss(&option.pieces)? {
                    moves.insert(self.analyst.game.to_move(parts, &split, 0, &option));
                }
            }
            return Ok(BigUint::from(moves.len()) * split.components[0].len);
        }
        let Some(rests) = self.analyst.rests(&split.pieces)? else {
            let budget = self.options.budget.clone();
            return count_by_listing(&budget, |wanted| self.wins_by_search(parts, &split, wanted));
        };
        let mut count = BigUint::ZERO;
        for (index, &rest) in rests.iter().enumerate() {
            count += self.count_by_quotient(parts, &split, index, rest)?;
        }
        Ok(count)
    }

    fn count_as_nim(&mut self, parts: &Summands<G>, heaps: &[u64]) -> Result<BigUint> {
        let sum = NimSum::of(heaps.iter().copied());
        let mut count = BigUint::ZERO;
        for (part, &heap) in (1..).zip(heaps) {
            // A move wins if it makes this heap the misère value of all the others together.
            let target = sum.without(heap).value();
            count += self.analyst.game.count_to_nim_heap(parts, part, target)?;
        }
        Ok(count)
    }

    /// The winning moves in the piece at `index`, where all the others have the element `rest`.
    fn count_by_quotient(
        &mut self,
        parts: &Summands<G>,
        split: &SplitSum<G>,
        index: usize,
        rest: u16,
    ) -> Result<BigUint> {
        let own = &split.pieces[index];
        let growth = self.analyst.growth_of_wins(own);
        let heap = self.analyst.game.as_heap(own);
        let (analyst, budget) = (&mut self.analyst, &self.options.budget);
        // A smaller heap of the same kind may stand in the piece's place. Its moves are then not
        // those of the position, but they tell which options are one move.
        let mut count_at = |size: Option<u64>| {
            let smaller = size.zip(heap.as_ref());
            let smaller = smaller.and_then(|(size, (kind, _))| analyst.game.heap(kind, size));
            let piece = smaller.as_ref().unwrap_or(own);
            count_by_listing(budget, |wanted| {
                let mut moves = Shortlist::new(wanted, budget);
                for option in analyst.wins_beside(piece, rest, wanted, |_, _| None)? {
                    moves.push(analyst.game.to_move(parts, split, index, &option))?;
                }
                Ok(moves.into_sorted())
            })
        };
        match (growth, &heap) {
            (Some(growth), &Some((_, size))) => growth.count(size, |size| count_at(Some(size))),
            _ => count_at(None),
        }
    }
}
