//! The moves among which a user picks, by a click or by typing.

use grundy::{Move, PlayedOn, Position};
use grundy_report::play::{read_move, word_moves};
use serde::Serialize;

use super::figure::is_drawn;
use super::key;
use super::record::Replay;
use super::spots::{Locator, Spot};
use crate::failure::{Failure, Result};

/// The moves of a heap or a graph that are looked through. A drawn heap that splits in three has
/// some thousands.
const MOST_TRIED: usize = 20_000;

/// A legal move.
#[derive(Serialize)]
pub(crate) struct Choice {
    key: String,
    words: String,
    spots: Vec<Spot>,
}

/// `moves`, which are legal where `replay` ends.
pub(super) fn as_choices(replay: &Replay, moves: &[Move]) -> Vec<Choice> {
    let locator = Locator::new(replay);
    let choice = |(played, words)| Choice {
        key: key::write(played),
        words,
        spots: locator.of_move(played),
    };
    let worded = word_moves(&replay.current, moves);
    moves.iter().zip(worded).map(choice).collect()
}

/// The move that a user means by `text`, as `grundy play` reads it.
pub(crate) fn typed_move(replay: &Replay, text: &str) -> Result<Choice> {
    let meant = read_move(&replay.current, text.trim())?;
    Ok(as_choices(replay, &[meant]).swap_remove(0))
}

/// The moves that a click may mean.
#[derive(Serialize)]
pub(crate) struct Choices {
    moves: Vec<Choice>,
    /// Whether they all have the spot. If not, it is a token that stands for no move, and they are
    /// the moves of its heap.
    is_at_spot: bool,
}

/// The moves that have `spot`. If there are none to offer, the failure says why.
pub(crate) fn choices_at(replay: &Replay, spot: Spot) -> Result<Choices> {
    if !is_drawn(replay, spot.part) {
        return Err(Failure::new("there is nothing to click there"));
    }
    let position = &replay.current;
    let near = moves_near(position, spot)?;
    let locator = Locator::new(replay);
    let has_spot = |played: &Move| locator.of_move(played).contains(&spot);
    let (at_spot, others): (Vec<Move>, Vec<Move>) = near.into_iter().partition(has_spot);
    let is_at_spot = !at_spot.is_empty();
    let played_on = position.game().played_on();
    let has_tokens = matches!(played_on, PlayedOn::Heaps | PlayedOn::Numbers);
    if is_at_spot || (has_tokens && !others.is_empty()) {
        let moves = as_choices(replay, if is_at_spot { &at_spot } else { &others });
        return Ok(Choices { moves, is_at_spot });
    }
    if played_on == PlayedOn::Strips {
        // The library's refusal names any pattern that forbids the move.
        position.moves_at(spot.part, spot.column)?;
    }
    Err(Failure::new("no move can be made there"))
}

/// Some legal moves, among them all that have `spot`.
fn moves_near(position: &Position, spot: Spot) -> Result<Vec<Move>> {
    let Spot { part, row, column } = spot;
    let index = |number: u64| usize::try_from(number).unwrap_or(usize::MAX);
    let Some(alone) = position.part_alone(part, u64::MAX) else {
        return Ok(Vec::new());
    };
    Ok(match position.game().played_on() {
        PlayedOn::Grids => position.moves_changing(part, index(row), index(column))?,
        PlayedOn::Strips => {
            // A move's window may start at any earlier cell, and on a ring at any cell.
            let starts = 1..=alone.sizes()[0];
            let from_each = starts.filter_map(|cell| position.moves_at(part, cell).ok());
            from_each.flatten().collect()
        }
        _ if position.is_won() => Vec::new(),
        _ => {
            let moves = alone.first_moves(MOST_TRIED).moves.into_iter();
            moves.map(|played| in_part(played, part)).collect()
        }
    })
}

/// `played`, which is a move of a lone heap, part or graph, as a move in part number `number`.
fn in_part(mut played: Move, number: usize) -> Move {
    if let Move::Heap { part, .. } | Move::Numbers { part, .. } | Move::Graph { part, .. } =
        &mut played
    {
        *part = number;
    }
    played
}
