//! How games on numbers are shown and typed.
//!
//! A position is a row of numbered parts. A move reads `part 2: 3,5 -> 1,2`, and may be typed as
//! `2: 1,2`.

use grundy::{Component, Move, Position, Result, Solver};

use super::interface::{ComponentLabel, Presentation, TypedMove, Words};
use super::row_of_parts::{after_arrow, parts_in_a_row};
use super::rule_file::rule_file;
use crate::screen::Screen;

pub(super) struct Numbers;

const WORDS: Words = Words {
    game: "a number game",
    played_on: "on numbers",
    part: "part",
    emptied: Some(NOTHING),
    tabled: "heap",
    size_axis: "heap size, n",
    before_move: "the move",
    component_name: "part",
    component_extent: "position",
    has_segments: false,
    may_be_pruned: false,
    wins_at_once: "wins at once",
    has_won: "That wins at once",
    has_lost: "In misère play that loses at once",
};

/// How the move that wins at once is shown and typed.
const WIN: &str = "WIN";

/// The same for the sum of no positions.
const NOTHING: &str = "nothing";

impl Presentation for Numbers {
    fn words(&self) -> &'static Words {
        &WORDS
    }

    fn draw(&self, position: &Position, screen: Screen) -> String {
        let parts = position.numbers();
        if parts.is_empty() {
            return format!(" {NOTHING}\n");
        }
        parts_in_a_row(WORDS.part, parts.into_iter().map(shown), screen)
    }

    fn label_component(
        &self,
        position: &Position,
        _: usize,
        component: &Component,
    ) -> ComponentLabel {
        ComponentLabel {
            name: component.part.to_string(),
            extent: shown(position.numbers()[component.part - 1]),
        }
    }

    fn word_moves(&self, position: &Position, moves: &[Move]) -> Vec<String> {
        let parts = position.numbers();
        moves.iter().map(|played| worded(&parts, played)).collect()
    }

    fn word_choice(&self, position: &Position, played: &Move) -> String {
        choice(&position.numbers(), played)
    }

    fn list_moves(&self, position: &Position, moves: &[Move], _: Screen) -> String {
        let parts = position.numbers();
        let mut list = String::new();
        for played in moves {
            list.extend(["  ", &worded(&parts, played), "\n"]);
        }
        list
    }

    fn how_to_move(&self, position: &Position) -> &'static str {
        if position.game().numbers().len() == 1 {
            "Type a part's number and what you leave of it, as in `1: 2`, `1: 2 + 3`, `1: nothing` \
             or `1: WIN`"
        } else {
            "Type a part's number and what you leave of it, as in `1: 2,4`, `1: 2,4 + 3,4` or \
             `1: WIN`"
        }
    }

    fn read_move(&self, position: &Position, typed: &TypedMove) -> Result<Move> {
        let rest = after_arrow(position, typed)?.trim();
        if rest.eq_ignore_ascii_case(WIN) {
            return Ok(Move::win(typed.part));
        }
        let to_nothing = Move::numbers(typed.part, Vec::<Vec<u64>>::new());
        // As in a heap game, 0 may stand for nothing.
        let means_nothing = rest == "0"
            && position.play(&Move::numbers(typed.part, [[0]])).is_err()
            && position.play(&to_nothing).is_ok();
        if means_nothing || rest.eq_ignore_ascii_case(NOTHING) {
            return Ok(to_nothing);
        }
        let words = rest.split([' ', '+']).filter(|word| !word.is_empty());
        let leaves = position.game().position(words)?;
        Ok(Move::numbers(typed.part, leaves.numbers()))
    }

    fn describe(&self, solver: &mut Solver) -> Result<String> {
        Ok(rule_file(solver.game()))
    }
}

/// One part, as in `3,5`.
fn shown(numbers: &[u64]) -> String {
    if numbers.is_empty() {
        return WIN.to_owned();
    }
    let numbers: Vec<String> = numbers.iter().map(u64::to_string).collect();
    numbers.join(",")
}

/// A move among these `parts`, as in `part 2: 5 -> 1 + 3`.
fn worded(parts: &[&[u64]], played: &Move) -> String {
    format!("part {}: {}", played.part(), choice(parts, played))
}

/// The same without the part's number.
fn choice(parts: &[&[u64]], played: &Move) -> String {
    let Move::Numbers {
        part, leaves, wins, ..
    } = played
    else {
        unreachable!("{played:?} is not a move of a game on numbers");
    };
    let left = if *wins {
        WIN.to_owned()
    } else if leaves.is_empty() {
        NOTHING.to_owned()
    } else {
        let leaves: Vec<String> = leaves.iter().map(|leaf| shown(leaf)).collect();
        leaves.join(" + ")
    };
    format!("{} -> {left}", shown(parts[part - 1]))
}
