//! Finds the winning moves in a piece for which a quotient holds, though it has 10^18 options.

use std::ops::Range;

use num_integer::Integer;
use smallvec::{SmallVec, smallvec};

use super::description::{Placing, SystemMove};
use super::quotient::{Spot, SystemQuotient};
use super::ways::{Catch, each_arrangement};
use crate::base::{Result, WINNING_MOVES};
use crate::counting::PolynomialCounts;
use crate::misere::effort::{MisereEffort, STEPS_PER_PROBE};
use crate::misere::forms::FormId;
use crate::misere::pieces::{MoveChoice, OwnedOption, Pieces, options_of};
use crate::misere::quotient::Element;
use crate::rules::heaps::Leaves;

/// The steps that it takes to find a heap's element through the period, and to test a product.
const STEPS_PER_TEST: u64 = 16;

/// The sizes of the heaps that a move leaves.
type Sizes = SmallVec<[u64; 2]>;

impl<G: Pieces> SystemQuotient<G> {
    /// The moves in `piece` that win beside the element `rest`. Of each move of the rules it may
    /// keep only the `wanted` from each end, and from the place that `restart` gives.
    pub fn wins_in(
        &mut self,
        game: &mut G,
        (piece, rest): (&G::Piece, Element),
        wanted: usize,
        restart: impl Fn(&G, MoveChoice) -> Option<u64>,
        effort: &mut MisereEffort,
    ) -> Result<Vec<OwnedOption<G::Piece>>> {
        let mut wins = Vec::new();
        let Some(Spot::Heap { kind, size }) = self.spot(game, piece, effort)? else {
            for option in options_of(game, piece, effort)? {
                let left = self.element_of_short(game, &option.pieces, effort)?;
                let monoid = &self.labels().monoid;
                if monoid.is_losing(monoid.product(rest, left)) {
                    wins.push(option);
                }
            }
            return Ok(wins);
        };
        let mut share = effort.budget.share(WINNING_MOVES);
        let moves = self.layout.kinds[kind].moves.iter();
        for (system_move, stated) in moves.zip(&self.system.kinds[kind].moves) {
            let beside = self.element_of_forms(&system_move.beside);
            let mut seeker = WaySeeker {
                quotient: self,
                system_move,
                rest: self.labels().monoid.product(rest, beside),
                wanted,
                found: Vec::new(),
                effort,
            };
            let choice = system_move.choice;
            let restart = restart(game, choice).map(|place| place.saturating_sub(choice.place));
            seeker.seek(size, restart)?;
            for sizes in seeker.found {
                let heap = |(index, &size)| {
                    game.heap(&self.system.kinds[system_move.kind_left(index)].name, size)
                };
                let heaps = sizes.iter().enumerate().filter_map(heap);
                let pieces: Vec<G::Piece> = heaps.chain(stated.beside.iter().cloned()).collect();
                let offsets = match system_move.placing {
                    Placing::Fixed => 0..1,
                    Placing::AfterFirstHeap => sizes[0]..sizes[0] + 1,
                    Placing::Anywhere => 0..size.min(wanted as u64),
                };
                for offset in offsets {
                    let option = OwnedOption {
                        choice: MoveChoice {
                            place: choice.place + offset,
                            ..choice
                        },
                        pieces: pieces.clone(),
                    };
                    share.grow(option.bytes(game))?;
                    wins.push(option);
                }
            }
        }
        Ok(wins)
    }

    /// How the number of those moves grows with the size of `piece`, beside any one element.
    ///
    /// Take a heap as *large* if it is past the preperiod and every size that the moves name. The
    /// ways to leave k large heaps with given residues, beside given small ones, are partitions
    /// into k parts. So their number is a polynomial of degree k - 1 on each residue of the total.
    pub fn growth_of_wins(&self, game: &G, piece: &G::Piece) -> Option<PolynomialCounts> {
        let repeat = self.period?;
        let (name, _) = game.as_heap(piece)?;
        let kind = self.system.kinds.iter().find(|kind| kind.name == name)?;
        let mut largest_small = repeat.preperiod.max(self.system.opening);
        let mut largest_take = 0;
        // A move that may be made anywhere on a ring grows as a split into two does.
        let mut most_heaps = 2;
        for system_move in &kind.moves {
            let beside = system_move.beside.iter();
            let beside = beside.filter_map(|piece| Some(game.as_heap(piece)?.1));
            largest_small = beside
                .chain(system_move.least)
                .fold(largest_small, u64::max);
            largest_take = system_move.max_take()?.max(largest_take);
            most_heaps = most_heaps.max(system_move.leaves.shape().count as u64);
        }
        let in_heaps = (largest_small + repeat.period + 1).checked_mul(most_heaps)?;
        let cycle = (1..=most_heaps).fold(1, |cycle: u64, heaps| cycle.lcm(&heaps));
        Some(PolynomialCounts {
            from: in_heaps.checked_add(largest_take)?,
            stride: repeat.period.checked_mul(cycle)?,
            degree: most_heaps - 1,
        })
    }
}

/// Finds the ways in which one move wins.
struct WaySeeker<'a, G: Pieces> {
    quotient: &'a SystemQuotient<G>,
    system_move: &'a SystemMove<FormId>,
    /// The product of all but the heaps that the move leaves.
    rest: Element,
    wanted: usize,
    found: Vec<Sizes>,
    effort: &'a mut MisereEffort,
}

impl<G: Pieces> WaySeeker<'_, G> {
    /// Whether it wins to leave heaps of these `sizes`.
    fn wins(&mut self, sizes: &[u64]) -> Result<bool> {
        self.effort.spend(STEPS_PER_TEST * sizes.len() as u64)?;
        let monoid = &self.quotient.labels().monoid;
        let element = |(index, &size)| {
            self.quotient
                .element(self.system_move.kind_left(index), size)
        };
        let left = monoid.product_of(sizes.iter().enumerate().map(element));
        Ok(monoid.is_losing(monoid.product(self.rest, left)))
    }

    fn keep(&mut self, sizes: &[u64]) -> Result<()> {
        self.effort
            .spend(STEPS_PER_PROBE * (1 + sizes.len() as u64))?;
        self.found.push(sizes.into());
        let bytes = self.found.len() * (2 * size_of::<Sizes>() + size_of_val(sizes));
        self.effort.budget.check_room(bytes as u64, WINNING_MOVES)
    }

    fn seek(&mut self, size: u64, restart: Option<u64>) -> Result<()> {
        let system_move = self.system_move;
        let totals = system_move.takes.up_to(size).map(|take| size - take);
        match system_move.leaves {
            Leaves::Nothing | Leaves::One(_) => system_move.each_way(size, |sizes| {
                if self.wins(sizes)? {
                    self.keep(sizes)
                } else {
                    Ok(())
                }
            }),
            Leaves::Two { .. } => totals.into_iter().try_for_each(|total| {
                let sizes_of = |side: usize| {
                    system_move.least[side]..(total + 1).saturating_sub(system_move.least[1 - side])
                };
                self.scan(total, 0, sizes_of(0))?;
                self.scan(total, 1, sizes_of(1))?;
                match restart {
                    Some(start) => {
                        self.scan(total, 0, start.max(sizes_of(0).start)..sizes_of(0).end)
                    }
                    None => Ok(()),
                }
            }),
            Leaves::Many(shape) => totals.into_iter().try_for_each(|total| {
                let enough = self.found.len().saturating_add(self.wanted);
                let period = self.quotient.period;
                let mut visit = |sizes: &[u64]| {
                    if !self.wins(sizes)? {
                        return Ok(Catch::Unwanted);
                    }
                    self.keep(sizes)?;
                    Ok(if self.found.len() < enough {
                        Catch::Wanted
                    } else {
                        Catch::Enough
                    })
                };
                each_arrangement(shape, total, period, &mut visit).map(drop)
            }),
        }
    }

    /// Keeps the first winning splits of `total` in which the heap on one `side` has these `sizes`.
    ///
    /// While both heaps are past the preperiod, the splits repeat. So after a whole period of those
    /// with no win, it goes on where the other heap is within the preperiod.
    fn scan(&mut self, total: u64, side: usize, sizes: Range<u64>) -> Result<()> {
        let enough = self.found.len().saturating_add(self.wanted);
        let mut barren_from = sizes.start;
        let mut size = sizes.start;
        while size < sizes.end && self.found.len() < enough {
            let mut split: Sizes = smallvec![size, total - size];
            split.rotate_left(side);
            if self.wins(&split)? {
                barren_from = size + 1;
                if self.system_move.allows(size, total) {
                    self.keep(&split)?;
                }
            }
            size += 1;
            if let Some(repeat) = self.quotient.period
                && size >= barren_from.max(repeat.preperiod) + repeat.period
            {
                size = size.max(total.saturating_sub(repeat.preperiod));
            }
        }
        Ok(())
    }
}
