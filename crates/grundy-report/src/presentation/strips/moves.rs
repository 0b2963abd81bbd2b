//! Words, lists and marks the moves of strip games, such as `strip 2: X at cell 3`.

use std::collections::HashSet;

use grundy::{Move, Position};
use indexmap::IndexMap;

use super::boards::{self, Place};
use crate::presentation::interface::part_prefix;
use crate::screen::{Screen, Style};

/// What stands between a move's symbols and its cell.
pub(super) const AT_CELL: &str = " at cell ";

/// The fields of a strip game's move.
pub(super) struct StripMove<'a> {
    /// The first cell of the move's window.
    pub place: Place,
    /// The whole window after the move.
    pub writes: &'a str,
}

impl<'a> StripMove<'a> {
    pub fn of(played: &'a Move) -> Self {
        let Move::Strip {
            part, cell, writes, ..
        } = played
        else {
            unreachable!("{played:?} is not a move of a strip game");
        };
        Self {
            place: Place {
                part: *part,
                cell: *cell,
            },
            writes,
        }
    }
}

/// What a move writes where, as in `X at cell 3`.
pub(super) fn choice(played: &Move) -> String {
    let StripMove { place, writes } = StripMove::of(played);
    format!("{writes}{AT_CELL}{}", place.cell)
}

/// `moves`, with those that write the same on one strip in one entry: `X at cells 3, 5`. The
/// entries come in the order of their first moves.
pub(super) fn list(position: &Position, moves: &[Move], screen: Screen) -> String {
    #[derive(PartialEq, Eq, Hash)]
    struct Entry<'a> {
        part: usize,
        writes: &'a str,
    }

    let mut cells_of: IndexMap<Entry, Vec<u64>> = IndexMap::new();
    for StripMove { place, writes } in moves.iter().map(StripMove::of) {
        let entry = Entry {
            part: place.part,
            writes,
        };
        cells_of.entry(entry).or_default().push(place.cell);
    }
    let part_count = position.sizes().len();
    let mut text = String::new();
    for (Entry { part, writes }, cells) in cells_of {
        let strip = part_prefix("strip", part, part_count);
        let noun = if cells.len() > 1 { "cells" } else { "cell" };
        text += &screen.list(&format!("  {strip}{writes} at {noun}"), cells);
    }
    text
}

/// The boards, with a caret under the first cell of each of `moves`.
pub(super) fn draw(position: &Position, moves: &[Move], screen: Screen) -> String {
    let places: HashSet<Place> = moves
        .iter()
        .map(|played| StripMove::of(played).place)
        .collect();
    boards::draw(position, screen, |place| {
        if places.contains(&place) {
            Some(screen.paint(Style::Winning, "^"))
        } else {
            None
        }
    })
}
