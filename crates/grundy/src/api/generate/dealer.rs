//! Deals single parts of positions, whatever their outcome: one at random, or all in turn.

use std::collections::VecDeque;
use std::iter::repeat_n;

use rustc_hash::FxHashSet;

use super::picks::{LINE_BYTES, PURPOSE, Picks, advance};
use super::random::Random;
use super::scatter::Scatterer;
use crate::api::Position;
use crate::base::{Budget, Pace, Result, ToUsize};
use crate::rules::arithmetic::show_point;
use crate::rules::strips::{EMPTY, StripRules, StripRuleset, SymbolSet};

/// A longer strip is written with repeat counts, and has few marks.
pub(super) const LONGEST_WRITTEN_OUT: u64 = 1 << 24;

/// With this many tries at a move for each cell, few moves are left.
const MOST_TRIES_PER_CELL: u64 = 3;

/// Where each move costs a look at the whole strip, no more than this many are tried.
const MOST_SLOW_TRIES: u64 = 256;

/// Random play on a grid ends once this many moves in a row would leave a threat.
const MOST_MOVES_REJECTED: usize = 16;

/// To make, read and show a board takes as long as to search a position, for each so many cells.
const CELLS_PER_POSITION: u64 = 4;

/// Takes a part, and the picks that it may add to.
pub(super) type PartSink<'a> = &'a mut dyn FnMut(&str, &mut Picks) -> Result<()>;

#[derive(Clone)]
pub(super) enum Dealer {
    /// So many numbers, each up to the largest.
    Numbers { width: usize, largest: u64 },
    /// What play can reach from this strip or grid.
    Boards { start: Position },
}

impl Dealer {
    pub fn random_part(&self, random: &mut Random, budget: &Budget) -> Result<String> {
        match self {
            Self::Numbers { width, largest } => {
                let numbers: Vec<u64> = (0..*width).map(|_| random.up_to(*largest)).collect();
                Ok(show_point(&numbers))
            }
            Self::Boards { start } => match start.game().strip_ruleset() {
                Some(ruleset) => random_strip(start, ruleset, random, budget),
                None => random_grid(start, random, budget),
            },
        }
    }

    /// Gives `sink` each part once, until `picks` is full.
    pub fn each_part(&self, picks: &mut Picks, budget: &Budget, sink: PartSink) -> Result<()> {
        match self {
            Self::Numbers { width, largest } => {
                let mut numbers = vec![0; *width];
                loop {
                    sink(&show_point(&numbers), picks)?;
                    if picks.is_full() || !advance(&mut numbers, *largest) {
                        return Ok(());
                    }
                }
            }
            Self::Boards { start } => each_reachable(start, picks, budget, sink),
        }
    }

    /// The positions of a search that take as long as it does to handle one part.
    pub fn positions_per_part(&self) -> u64 {
        match self {
            Self::Numbers { width, .. } => *width as u64,
            Self::Boards { start } => positions_per_board(start),
        }
    }

    /// Whether it could have dealt each part of `position`, which play has reached from dealt ones.
    pub fn could_deal(&self, position: &Position) -> bool {
        let Self::Numbers { largest, .. } = self else {
            return true;
        };
        let numbers = position.numbers().concat();
        let mut all = position.sizes().into_iter().chain(numbers);
        all.all(|number| number <= *largest)
    }
}

/// Whether `position` may be generated: nobody has won it, and in normal play nobody can at once.
pub(super) fn is_fit(position: &Position) -> bool {
    if position.game().is_misere {
        !position.is_won()
    } else {
        position.is_quiet()
    }
}

/// A text for each part. Strips are written cell by cell, as judges have them.
pub(super) fn spell(position: &Position) -> Vec<String> {
    let strips = position.sum.of::<StripRuleset>();
    let Some(strips) = strips.filter(|strips| strips.parts[0].len() <= LONGEST_WRITTEN_OUT) else {
        return position.sum.show();
    };
    let letter = |cell| strips.rules.rules.letter(cell);
    let written_out = strips.parts.iter().map(|board| {
        let runs = board.runs();
        runs.flat_map(|run| repeat_n(letter(run.cell), run.len.to_usize()))
    });
    written_out.map(String::from_iter).collect()
}

fn positions_per_board(board: &Position) -> u64 {
    1 + board.sizes()[0] / CELLS_PER_POSITION
}

/// How many moves to try, so that half of the strips have any density of marks, and half any number
/// of digits in their count.
fn random_tries(most: u64, random: &mut Random) -> u64 {
    if random.coin() {
        return random.of_any_magnitude(most);
    }
    // Later tries mostly fail, so an even choice would give too many strips that are nearly full.
    let bound = random.up_to(most);
    random.up_to(bound)
}

fn random_strip(
    start: &Position,
    ruleset: &StripRuleset,
    random: &mut Random,
    budget: &Budget,
) -> Result<String> {
    let len = start.sizes()[0];
    let ruleset = ruleset.spelt_for(len)?;
    if len <= LONGEST_WRITTEN_OUT
        && !start.is_won()
        && let Some(scatterer) = Scatterer::new(&ruleset, len, start.game().is_misere)
    {
        let tries = random_tries(MOST_TRIES_PER_CELL * len, random);
        return scatterer.play(tries, random, budget);
    }
    let mut position = start.clone();
    for _ in 0..random_tries(MOST_SLOW_TRIES.min(MOST_TRIES_PER_CELL * len), random) {
        budget.work(position.sum.bytes())?;
        let moves = position.moves_at(1, 1 + random.up_to(len - 1));
        if let Some(chosen) = random.choose(&moves.unwrap_or_default()) {
            position = Some(position.play(chosen)?)
                .filter(is_fit)
                .unwrap_or(position);
        }
    }
    Ok(spell(&position).remove(0))
}

/// Any position of one random game.
fn random_grid(start: &Position, random: &mut Random, budget: &Budget) -> Result<String> {
    let mut line_of_play = vec![start.clone()];
    // Rules that let play go on for ever are for the solver to report.
    for _ in 0..MOST_TRIES_PER_CELL * start.sizes()[0] {
        let position = &line_of_play[line_of_play.len() - 1];
        let mut moves = position.some_moves(usize::MAX);
        budget.work(moves.len() as u64 + positions_per_board(start))?;
        random.shuffle(&mut moves);
        let tried = moves.iter().take(MOST_MOVES_REJECTED);
        let Some(next) = tried.flat_map(|chosen| position.play(chosen)).find(is_fit) else {
            break;
        };
        line_of_play.push(next);
    }
    Ok(random.choose(&line_of_play).unwrap_or(start).to_string())
}

/// Play may pass through boards that can be won at once. Those lead to others less often, so they
/// are left until last.
fn each_reachable(
    start: &Position,
    picks: &mut Picks,
    budget: &Budget,
    sink: PartSink,
) -> Result<()> {
    let game = start.game();
    let are_threats_final = game
        .strip_ruleset()
        .is_some_and(|it| threats_last(&it.rules));
    let mut share = budget.share(PURPOSE);
    let first = spell(start).remove(0);
    let mut seen = FxHashSet::from_iter([first.clone()]);
    let mut waiting = VecDeque::from([first]);
    let mut waiting_unfit = Vec::new();
    // The limit is reached before so many moves have been made, so no more need be listed.
    let moves_past_limit = (budget.max_positions / positions_per_board(start)).saturating_add(1);
    while let Some(text) = waiting.pop_front().or_else(|| waiting_unfit.pop()) {
        picks.spend(positions_per_board(start))?;
        sink(&text, picks)?;
        if picks.is_full() {
            break;
        }
        let position = game.position_within(&[text], budget)?;
        for chosen in position.some_moves(moves_past_limit.to_usize()) {
            picks.spend(positions_per_board(start))?;
            let next = position.play(&chosen)?;
            let text = spell(&next).remove(0);
            if seen.contains(&text) {
                continue;
            }
            let is_next_fit = is_fit(&next);
            if !is_next_fit && (are_threats_final || next.is_won()) {
                continue;
            }
            share.grow(2 * (LINE_BYTES + text.len() as u64))?;
            seen.insert(text.clone());
            if is_next_fit {
                waiting.push_back(text);
            } else {
                waiting_unfit.push(text);
            }
        }
    }
    Ok(())
}

/// Whether no move can remove a threat but by winning. That is so if the only move is to put one
/// mark on an empty cell, and only marks make a winning pattern.
fn threats_last(rules: &StripRules) -> bool {
    let [rewrite] = &rules.rewrites[..] else {
        return false;
    };
    let needs_no_empty_cell = |set: &SymbolSet| !set.contains(EMPTY);
    rewrite.pattern == [SymbolSet::only(EMPTY)]
        && rules.forbid.is_empty()
        && rules.dead.is_empty()
        && rules.win.iter().flatten().all(needs_no_empty_cell)
}
