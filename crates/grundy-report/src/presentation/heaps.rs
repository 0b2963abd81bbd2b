//! How heap games are shown and typed.
//!
//! A position is a row of numbered heaps. A move reads `heap 2: 5 -> 1 + 3`, and may be typed as
//! `2: 1 3`.

use grundy::{Component, Move, Position, Result, Solver, parse_number};

use super::interface::{ComponentLabel, Presentation, TypedMove, Words};
use super::row_of_parts::{after_arrow, parts_in_a_row};
use crate::screen::Screen;

pub(super) struct Heaps;

const WORDS: Words = Words {
    game: "a heap game",
    played_on: "on heaps",
    part: "heap",
    emptied: Some("0"),
    tabled: "heap",
    size_axis: "heap size, n",
    before_move: "the move",
    component_name: "heap",
    component_extent: "size",
    has_segments: false,
    may_be_pruned: false,
    wins_at_once: "wins at once",
    has_won: "That wins at once",
    has_lost: "In misère play that loses at once",
};

impl Presentation for Heaps {
    fn words(&self) -> &'static Words {
        &WORDS
    }

    fn draw(&self, position: &Position, screen: Screen) -> String {
        parts_in_a_row(WORDS.part, position.sizes(), screen)
    }

    fn label_component(&self, _: &Position, _: usize, component: &Component) -> ComponentLabel {
        ComponentLabel {
            name: component.part.to_string(),
            extent: component.len.to_string(),
        }
    }

    fn word_moves(&self, position: &Position, moves: &[Move]) -> Vec<String> {
        let sizes = position.sizes();
        let mut worded = vec![String::new(); moves.len()];
        for (words, played) in worded.iter_mut().zip(moves) {
            append_words(words, &sizes, played);
        }
        worded
    }

    fn word_choice(&self, position: &Position, played: &Move) -> String {
        let mut words = String::new();
        append_choice(&mut words, &position.sizes(), played);
        words
    }

    fn list_moves(&self, position: &Position, moves: &[Move], _: Screen) -> String {
        let sizes = position.sizes();
        let mut list = String::new();
        for played in moves {
            list += "  ";
            append_words(&mut list, &sizes, played);
            list += "\n";
        }
        list
    }

    fn how_to_move(&self, _: &Position) -> &'static str {
        "Type `take 2 from 1`, or a heap's number and what you leave of it, as in `1: 0` or \
         `1: 2 + 3`"
    }

    fn read_move(&self, position: &Position, typed: &TypedMove) -> Result<Move> {
        let left = after_arrow(position, typed)?;
        let words = left.split([' ', '+']).filter(|word| !word.is_empty());
        let leaves: Vec<u64> = words.map(parse_number).collect::<Result<_>>()?;
        Ok(Move::heap(typed.part, leaves))
    }

    fn describe(&self, _: &mut Solver) -> Result<String> {
        Ok(String::new())
    }
}

/// Appends a move among heaps of these `sizes`, as in `heap 2: 5 -> 1 + 3`. There may be millions.
fn append_words(text: &mut String, sizes: &[u64], played: &Move) {
    text.extend(["heap ", itoa::Buffer::new().format(played.part()), ": "]);
    append_choice(text, sizes, played);
}

/// The same without the heap's number.
fn append_choice(text: &mut String, sizes: &[u64], played: &Move) {
    let Move::Heap { part, leaves, .. } = played else {
        unreachable!("{played:?} is not a move of a heap game");
    };
    let mut digits = itoa::Buffer::new();
    text.extend([digits.format(sizes[part - 1]), " -> "]);
    let (first, others) = leaves.split_first().unwrap_or((&0, &[]));
    text.push_str(digits.format(*first));
    for heap in others {
        text.extend([" + ", digits.format(*heap)]);
    }
}
