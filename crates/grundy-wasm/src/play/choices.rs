//! The moves among which a user picks, by a click or by typing.

use grundy::blueprint::MoveList;
use grundy::{Move, PlayedOn, Position};
use grundy_report::play::{read_move, word_moves};
use serde::Serialize;

use super::figure::is_drawn;
use super::key;
use super::record::Replay;
use super::spots::{Locator, SIZE_COLUMN, Spot};
use crate::failure::{Failure, Result};

/// The moves of a heap or a graph that are looked through. A drawn heap that splits in three has
/// fewer.
const MOST_TRIED: usize = 5000;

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
    /// Whether they are those of the spot. If not, it is a heap's size or a token that stands for
    /// no move, and they are those of the whole heap.
    is_at_spot: bool,
    /// Whether it is certain that none is missing.
    is_whole: bool,
}

/// The moves that have `spot`. If there are none to offer, the failure says why.
pub(crate) fn choices_at(replay: &Replay, spot: Spot) -> Result<Choices> {
    if !is_drawn(replay, spot.part) {
        return Err(Failure::new("there is nothing to click there"));
    }
    let position = &replay.current;
    let played_on = position.game().played_on();
    let MoveList { moves, is_whole } = moves_near(position, spot)?;
    let locator = Locator::new(replay);
    let has_spot = |played: &&Move| locator.of_move(played).contains(&spot);
    let at_spot: Vec<Move> = moves.iter().filter(has_spot).cloned().collect();
    let is_at_spot = !at_spot.is_empty() && spot.column != SIZE_COLUMN;
    let has_tokens = matches!(played_on, PlayedOn::Heaps | PlayedOn::Numbers);
    if is_at_spot || (has_tokens && !moves.is_empty()) {
        return Ok(Choices {
            moves: as_choices(replay, if is_at_spot { &at_spot } else { &moves }),
            is_at_spot,
            is_whole,
        });
    }
    if played_on == PlayedOn::Strips {
        // The library's refusal names any pattern that forbids the move.
        position.moves_at(spot.part, spot.column)?;
    }
    Err(Failure::new(if is_whole {
        "no move can be made there"
    } else {
        "the moves there are too slow to list; type one"
    }))
}

/// Some legal moves. The list is whole if all that have `spot` are certain to be among them.
fn moves_near(position: &Position, spot: Spot) -> Result<MoveList> {
    let Spot { part, row, column } = spot;
    let index = |number: u64| usize::try_from(number).unwrap_or(usize::MAX);
    let alone = position.part_alone(part, u64::MAX);
    let moves = match (position.game().played_on(), alone) {
        (PlayedOn::Grids, _) => position.moves_changing(part, index(row), index(column))?,
        (PlayedOn::Strips, Some(alone)) => {
            // A move's window may start at any earlier cell, and on a ring at any cell.
            let starts = 1..=alone.sizes()[0];
            let from_each = starts.filter_map(|cell| position.moves_at(part, cell).ok());
            from_each.flatten().collect()
        }
        (_, Some(alone)) if !position.is_won() => {
            let MoveList { moves, is_whole } = alone.first_moves(MOST_TRIED);
            let moves = moves.into_iter().map(|each| in_part(each, part)).collect();
            return Ok(MoveList { moves, is_whole });
        }
        _ => Vec::new(),
    };
    let is_whole = true;
    Ok(MoveList { moves, is_whole })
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
