//! Positions and moves of a game on numbers.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::sync::Arc;

use super::evaluator::{Evaluator, Reached, break_if};
use super::point::{Point, joined_points, parse_point, show_point};
use super::syntax::NumberRules;
use crate::base::{Budget, Error, Least, Move, Result};
use crate::rules::family::{Family, HOLE, TablePlace};
use crate::rules::heaps::heap_texts;
use crate::rules::move_list::MoveList;
use crate::rules::ruleset::{PlayedOn, Ruleset, State, foreign_move};

/// How a part is written once a move in it has won the game.
const WON: &str = "WIN";

/// A family with a larger number beside n is not worth a conjecture. Its table, at the default
/// length, is too short to show what that number does.
const LARGEST_BESIDE_N: u64 = 1 << 12;

/// The rounds of loops that a list of moves may take: about a twentieth of a second.
const STEPS_FOR_A_LIST: u64 = 1 << 20;

/// The numbers that the moves of such a list may hold together, so that it takes a few MiB.
const NUMBERS_IN_A_LIST: usize = 1 << 16;

/// One part of a position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Summand {
    Numbers(Point),
    /// A move in it has won at once.
    Won,
}

impl Summand {
    pub fn point(&self) -> Option<&Point> {
        match self {
            Self::Numbers(point) => Some(point),
            Self::Won => None,
        }
    }
}

#[derive(Clone)]
pub(crate) struct NumberRuleset {
    pub rules: Arc<NumberRules>,
}

/// The move in part number `part` to what was `reached`, where a position has `width` numbers.
pub(crate) fn move_to(part: usize, reached: Reached, width: usize) -> Move {
    match reached {
        Reached::Win => Move::win(part),
        Reached::Sum(numbers) => Move::numbers(part, numbers.chunks(width).map(<[u64]>::to_vec)),
    }
}

/// An evaluator for questions that come with no budget. They stop at the first moves that answer
/// them, so a long loop is no reason to refuse one.
fn impatient_evaluator() -> Evaluator {
    let mut evaluator = Evaluator::new(&Budget::default());
    evaluator.allowance.longest_loop = u64::MAX;
    evaluator
}

impl NumberRuleset {
    /// The first `most_each` options that each rule gives each part. A fault in a rule ends its
    /// options; a solver reports it.
    fn first_moves(&self, parts: &[Summand], most_each: usize, most: usize) -> Vec<Move> {
        if parts.contains(&Summand::Won) {
            return Vec::new();
        }
        let mut evaluator = impatient_evaluator();
        let mut moves = Least::new(most);
        for (part, point) in (1..).zip(parts.iter().filter_map(Summand::point)) {
            for rule in &self.rules.moves {
                let mut count = 0;
                let _ = evaluator.each_option([rule], point, |reached| {
                    moves.push(move_to(part, reached, point.len()));
                    count += 1;
                    Ok(break_if(count >= most_each))
                });
            }
        }
        moves.into_sorted()
    }

    /// Up to `most` of the legal moves, as far as a little work finds them.
    pub fn listed_moves(&self, parts: &[Summand], most: usize) -> MoveList {
        let mut evaluator = impatient_evaluator();
        evaluator.allowance.steps = STEPS_FOR_A_LIST;
        let mut moves = BTreeSet::new();
        let mut number_count = 0;
        for (part, point) in (1..).zip(parts.iter().filter_map(Summand::point)) {
            let broke_off = evaluator.each_option(&self.rules.moves, point, |reached| {
                if let Reached::Sum(numbers) = reached {
                    number_count += numbers.len();
                }
                moves.insert(move_to(part, reached, point.len()));
                let is_full = moves.len() > most || number_count > NUMBERS_IN_A_LIST;
                Ok(break_if(is_full))
            });
            if broke_off != Ok(false) {
                return MoveList::cut_to(moves, most, false);
            }
        }
        MoveList::cut_to(moves, most, true)
    }

    /// Whether some rule gives `chosen` to `point`.
    fn allows(&self, point: &Point, chosen: &Move, leaves: &[Vec<u64>]) -> Result<bool> {
        let mut evaluator = Evaluator::new(&Budget::default());
        let sought = leaves.concat();
        let count = sought.len();
        evaluator.sought = Some(sought);
        evaluator.each_option(&self.rules.moves, point, |reached| {
            let may_match = !matches!(reached, Reached::Sum(numbers) if numbers.len() != count);
            let is_chosen = may_match && move_to(chosen.part(), reached, point.len()) == *chosen;
            Ok(break_if(is_chosen))
        })
    }
}

impl Ruleset for NumberRuleset {
    type Part = Summand;

    const PLAYED_ON: PlayedOn = PlayedOn::Numbers;

    fn part_texts<'a>(&self, texts: &[&'a str]) -> Result<Vec<Cow<'a, str>>> {
        if self.rules.names.len() == 1 {
            return heap_texts(texts);
        }
        Ok(joined_points(texts))
    }

    fn parse(&self, text: &str, _: &Budget) -> Result<Summand> {
        if text == WON && self.rules.has_wins() {
            return Ok(Summand::Won);
        }
        parse_point(text, &self.rules.names).map(Summand::Numbers)
    }

    fn number_names(&self) -> &[String] {
        &self.rules.names
    }

    fn bytes(&self, _: &Summand) -> u64 {
        (size_of::<Summand>() + self.rules.names.len() * size_of::<u64>()) as u64
    }

    fn show(&self, part: &Summand) -> String {
        part.point().map_or(WON.into(), |point| show_point(point))
    }

    /// The first of its numbers.
    fn size(&self, part: &Summand) -> u64 {
        part.point().map_or(0, |point| point[0])
    }

    /// Of several numbers, the largest that a move can change is n. A table has no value for a
    /// position that can be won at once.
    fn place_in_table(&self, part: &Summand) -> Option<TablePlace> {
        let point = part.point()?;
        let is_hot = Evaluator::new(&Budget::default()).wins_at_once(&self.rules.moves, point);
        if is_hot != Ok(false) {
            return None;
        }
        if let [heap] = point[..] {
            return Some(TablePlace::of_size(heap));
        }
        let changing = (0..point.len()).filter(|&axis| !self.rules.keeps(axis));
        let axis = changing.max_by_key(|&axis| point[axis])?;
        let mut words = Vec::new();
        for (other, number) in point.iter().enumerate() {
            words.push(match number {
                _ if other == axis => HOLE.to_owned(),
                ..=LARGEST_BESIDE_N => number.to_string(),
                _ => return None,
            });
        }
        Some(TablePlace {
            family: Some(Family::read(&words.join(",")).ok()?),
            size: point[axis],
        })
    }

    fn some_moves(&self, parts: &[Summand], most: usize) -> Vec<Move> {
        self.first_moves(parts, most, most)
    }

    #[cfg(test)]
    fn every_move(&self, parts: &[Summand]) -> Vec<Move> {
        self.first_moves(parts, usize::MAX, usize::MAX)
    }

    fn play(&self, parts: &[Summand], chosen: &Move) -> Result<Vec<Summand>> {
        let Move::Numbers { part, leaves, wins } = chosen else {
            return Err(foreign_move());
        };
        if parts.contains(&Summand::Won) {
            return Err(Error::input("the game is over"));
        }
        let index = part.wrapping_sub(1);
        let Some(Summand::Numbers(point)) = parts.get(index) else {
            return Err(Error::input(format!("there is no part {part}")));
        };
        if !self.allows(point, chosen, leaves)? {
            return Err(illegal(point, leaves, *wins));
        }
        let numbers = |leaf: &Vec<u64>| Summand::Numbers(Point::from_slice(leaf));
        let mut left: Vec<Summand> = leaves.iter().map(numbers).collect();
        if *wins {
            left.push(Summand::Won);
        }
        Ok([&parts[..index], &left, &parts[index + 1..]].concat())
    }

    fn state(&self, parts: &[Summand]) -> State {
        if parts.contains(&Summand::Won) {
            State::Over
        } else if self.immediate_wins(parts, 1).is_empty() {
            State::Quiet
        } else {
            State::Hot
        }
    }

    fn immediate_wins(&self, parts: &[Summand], most: usize) -> Vec<Move> {
        if parts.contains(&Summand::Won) {
            return Vec::new();
        }
        let mut evaluator = impatient_evaluator();
        let mut is_hot = |point| evaluator.wins_at_once(&self.rules.moves, point) == Ok(true);
        let points = (1..).zip(parts.iter().filter_map(Summand::point));
        let hot = points.filter(|&(_, point)| is_hot(point));
        hot.map(|(part, _)| Move::win(part)).take(most).collect()
    }
}

fn illegal(point: &Point, leaves: &[Vec<u64>], wins: bool) -> Error {
    let from = show_point(point);
    if wins {
        return Error::input(format!("no move wins at once from {from}"));
    }
    let shown: Vec<String> = leaves.iter().map(|leaf| show_point(leaf)).collect();
    let to = if shown.is_empty() {
        "nothing".into()
    } else {
        shown.join(" + ")
    };
    Error::input(format!("the rules have no move from {from} to {to}"))
}
