//! Who wins a position in misère play, how, and why.

use std::sync::Arc;

use super::splitting::{PieceSplitting, SplitSum, Summands};
use crate::base::{
    Answer, Move, Options, Outcome, Pace, Result, Shortlist, WINNING_MOVES, ask_for_fewer, bytes_of,
};
use crate::misere::{Analyst, Grounds, NimSum, OwnedOption, Reason};
use crate::rules::Ruleset;

/// Answers questions about one game, and keeps what it learns for the next. Each call is one
/// question, and has a whole budget of positions to itself.
pub(crate) struct MisereEngine<G: PieceSplitting> {
    pub(super) rules: Arc<G::Rules>,
    pub(super) analyst: Analyst<G>,
    pub(super) options: Options,
}

impl<G: PieceSplitting> MisereEngine<G> {
    pub fn new(rules: &Arc<G::Rules>, options: &Options) -> Self {
        Self {
            rules: rules.clone(),
            analyst: Analyst::new(G::new(rules, options), options),
            options: options.clone(),
        }
    }

    pub(super) fn split(&mut self, parts: &Summands<G>) -> Result<SplitSum<G>> {
        SplitSum::of(&mut self.analyst.game, parts, &self.options.budget)
    }

    /// Who wins the sum of `parts`, and its first `wanted` winning moves.
    pub fn solve(&mut self, parts: &Summands<G>, wanted: usize) -> Result<Answer> {
        self.analyst.begin_question();
        if let Some(heaps) = self.analyst.game.nim_heaps(parts)? {
            return self.solve_as_nim(parts, &heaps, wanted);
        }
        let split = self.split(parts)?;
        if self.analyst.is_loss(&split.pieces)? {
            return Ok(Answer::without_value(Outcome::Loss, Vec::new()));
        }
        // A solver wants one more than it lists, to learn whether there are more. If it lists none,
        // it is enough that the game has not ended.
        if wanted <= 1 {
            let mut answer = Answer::without_value(Outcome::Win, Vec::new());
            answer.more_moves = !self.has_ended(parts);
            return Ok(answer);
        }
        if let [piece] = &split.pieces[..]
            && let Some(ring) = self.analyst.game.as_ring(piece)?
        {
            let moves = self.wins_on_ring(parts, &split, ring.options, wanted)?;
            return Ok(Answer::without_value(Outcome::Win, moves));
        }
        let moves = match self.analyst.rests(&split.pieces)? {
            Some(rests) => self.wins_by_quotient(parts, &split, &rests, wanted)?,
            None => self.wins_by_search(parts, &split, wanted)?,
        };
        Ok(Answer::without_value(Outcome::Win, moves))
    }

    /// The misère value of the sum of `parts`.
    pub fn value(&mut self, parts: &Summands<G>) -> Result<u64> {
        self.analyst.begin_question();
        self.value_within_budget(parts)
    }

    /// The same, as a step in the question at hand.
    pub(super) fn value_within_budget(&mut self, parts: &Summands<G>) -> Result<u64> {
        if let Some(heaps) = self.analyst.game.nim_heaps(parts)? {
            return Ok(NimSum::of(heaps).value());
        }
        let split = self.split(parts)?;
        self.analyst.value(&split.pieces).map(u64::from)
    }

    fn has_ended(&self, parts: &Summands<G>) -> bool {
        self.rules.some_moves(parts, 1).is_empty()
    }

    fn solve_as_nim(
        &mut self,
        parts: &Summands<G>,
        heaps: &[u64],
        wanted: usize,
    ) -> Result<Answer> {
        let sum = NimSum::of(heaps.iter().copied());
        if sum.value() == 0 {
            return Ok(Answer::without_value(Outcome::Loss, Vec::new()));
        }
        let mut moves = Vec::new();
        let mut share = self.options.budget.share(WINNING_MOVES);
        for (part, &heap) in (1..).zip(heaps) {
            if moves.len() >= wanted {
                break;
            }
            // A move wins if it makes this heap the misère value of all the others together.
            let target = sum.without(heap).value();
            let game = &mut self.analyst.game;
            for winning in game.moves_to_nim_heap(parts, part, target, wanted - moves.len())? {
                share.grow(bytes_of(&winning)).map_err(ask_for_fewer)?;
                moves.push(winning);
            }
        }
        Ok(Answer::without_value(Outcome::Win, moves))
    }

    /// The only piece is a ring, so each of these `options` that wins does so at every place.
    fn wins_on_ring(
        &mut self,
        parts: &Summands<G>,
        split: &SplitSum<G>,
        options: Vec<OwnedOption<G::Piece>>,
        wanted: usize,
    ) -> Result<Vec<Move>> {
        let mut moves = Shortlist::new(wanted, &self.options.budget);
        for mut option in options {
            if !self.analyst.is_loss(&option.pieces)? {
                continue;
            }
            for _ in 0..split.components[0].len.min(wanted as u64) {
                self.options.budget.work(1)?;
                moves.push(self.analyst.game.to_move(parts, split, 0, &option))?;
                option.choice.place += 1;
            }
        }
        Ok(moves.into_sorted())
    }

    /// `rests` has for each piece the element of all the others.
    fn wins_by_quotient(
        &mut self,
        parts: &Summands<G>,
        split: &SplitSum<G>,
        rests: &[u16],
        wanted: usize,
    ) -> Result<Vec<Move>> {
        let mut moves = Vec::new();
        for indices in pieces_by_part(split) {
            if moves.len() >= wanted {
                break;
            }
            let mut in_part = Shortlist::new(wanted - moves.len(), &self.options.budget);
            for index in indices {
                let restart =
                    |game: &G, choice| game.restart(parts, &split.components[index], choice);
                let (piece, rest) = (&split.pieces[index], rests[index]);
                for option in self
                    .analyst
                    .wins_beside(piece, rest, in_part.wanted(), restart)?
                {
                    in_part.push(self.analyst.game.to_move(parts, split, index, &option))?;
                }
            }
            moves.extend(in_part.into_sorted());
        }
        Ok(moves)
    }

    /// Each move may cost a search, so they are tried in the order in which they are listed.
    pub(super) fn wins_by_search(
        &mut self,
        parts: &Summands<G>,
        split: &SplitSum<G>,
        wanted: usize,
    ) -> Result<Vec<Move>> {
        let mut moves = Vec::new();
        for indices in pieces_by_part(split) {
            let mut share = self.options.budget.share("the moves of the position");
            let mut candidates = Vec::new();
            for index in indices {
                for option in self.analyst.options(&split.pieces[index])? {
                    share.grow(option.bytes(&self.analyst.game))?;
                    let chosen = self.analyst.game.to_move(parts, split, index, &option);
                    candidates.push((chosen, index, option.pieces));
                }
            }
            candidates.sort_by(|first, second| first.0.cmp(&second.0));
            candidates.dedup_by(|later, earlier| later.0 == earlier.0);
            for (chosen, index, leaves) in candidates {
                if self.analyst.wins(&split.pieces, index, &leaves)? {
                    moves.push(chosen);
                }
                if moves.len() == wanted {
                    return Ok(moves);
                }
            }
        }
        Ok(moves)
    }

    pub fn reason(&mut self, parts: &Summands<G>) -> Result<Reason> {
        self.analyst.begin_question();
        let heaps = self.analyst.game.nim_heaps(parts)?;
        let SplitSum {
            pieces, components, ..
        } = self.split(parts)?;
        if self.has_ended(parts) {
            return Ok(Reason::new(Grounds::Ended, Vec::new(), [0u64; 0]));
        }
        let Some(heaps) = heaps else {
            return self.analyst.reason(&pieces, components);
        };
        let values: Vec<u64> = components.iter().map(|each| heaps[each.part - 1]).collect();
        Ok(Reason::new(Grounds::Nim, components, values))
    }
}

/// The indices of the pieces of each part that has any.
fn pieces_by_part<G: PieceSplitting>(
    split: &SplitSum<G>,
) -> impl Iterator<Item = std::ops::Range<usize>> {
    let runs = split
        .components
        .chunk_by(|first, second| first.part == second.part);
    runs.scan(0, |end, run| {
        *end += run.len();
        Some(*end - run.len()..*end)
    })
}
