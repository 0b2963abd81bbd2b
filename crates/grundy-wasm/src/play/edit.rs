//! Setting up a position by hand, without regard to whose turn it is.

use grundy::{PlayedOn, Position};
use serde::Deserialize;

use super::figure::{cells_of, is_drawn, numbers_of};
use super::key::with_commas;
use super::opening::opening;
use super::record::{Replay, part_texts, read_position};
use super::spots::{SIZE_COLUMN, Spot};
use crate::failure::{Failure, Result};

/// A change to a position. Parts count from 1.
#[derive(Clone, Copy, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub(crate) enum Edit {
    /// Gives a cell the next symbol that the rules allow there, or makes a token the last.
    Touch {
        spot: Spot,
    },
    /// Makes a part one larger or smaller. The `dimension`, from 0, is one of its numbers or, in a
    /// grid, its columns and then its rows.
    Resize {
        part: usize,
        dimension: usize,
        grows: bool,
    },
    /// Adds a copy of the last part.
    Add,
    Remove {
        part: usize,
    },
}

/// The text of the position that `edits` make of the current one.
pub(crate) fn edited(mut replay: Replay, edits: &[Edit]) -> Result<String> {
    for edit in edits {
        replay = Replay::starting_at(edit.apply(&replay)?);
    }
    Ok(replay.current.to_string())
}

impl Edit {
    fn apply(self, replay: &Replay) -> Result<Position> {
        let position = &replay.current;
        let mut parts = part_texts(position);
        match self {
            Self::Add => match parts.last() {
                Some(last) => parts.push(last.clone()),
                None => parts = part_texts(&opening(position.game())?),
            },
            Self::Remove { part } if (1..=parts.len()).contains(&part) => {
                parts.remove(part - 1);
            }
            Self::Touch { spot } if is_drawn(replay, spot.part) && spot.column != SIZE_COLUMN => {
                parts[spot.part - 1] = touched(position, spot)?;
            }
            Self::Resize {
                part,
                dimension,
                grows,
            } if is_drawn(replay, part) => {
                parts[part - 1] = resized(position, part, dimension, grows)?;
            }
            Self::Remove { .. } | Self::Touch { .. } | Self::Resize { .. } => {
                return Err(only_by_typing());
            }
        }
        read_position(position.game(), &parts.join(" "))
    }
}

fn touched(position: &Position, spot: Spot) -> Result<String> {
    let game = position.game();
    let index = |number: u64| usize::try_from(number.wrapping_sub(1)).unwrap_or(usize::MAX);
    let (row, column) = (index(spot.row), index(spot.column));
    match game.played_on() {
        PlayedOn::Heaps | PlayedOn::Numbers => {
            with_number(position, spot.part, row, |_| spot.column)
        }
        PlayedOn::Strips | PlayedOn::Grids => {
            let mut cells = cells_of(position, spot.part);
            let held = cells.get(row).and_then(|cells| cells.get(column));
            let held = *held.ok_or_else(only_by_typing)?;
            let from_held = game
                .symbols()
                .iter()
                .cycle()
                .skip_while(|&&each| each != held);
            let mut refusal = Failure::new("the game has no other symbol");
            for &symbol in from_held.take(game.symbols().len()).skip(1) {
                cells[row][column] = symbol;
                match read_position(game, &spelt(&cells)) {
                    Ok(_) => return Ok(spelt(&cells)),
                    Err(failure) => refusal = failure,
                }
            }
            Err(refusal)
        }
        _ => Err(only_by_typing()),
    }
}

fn resized(position: &Position, part: usize, dimension: usize, grows: bool) -> Result<String> {
    let game = position.game();
    let step = |size: u64| size.saturating_add_signed(if grows { 1 } else { -1 });
    match game.played_on() {
        PlayedOn::Heaps | PlayedOn::Numbers => with_number(position, part, dimension, step),
        PlayedOn::Strips | PlayedOn::Grids => {
            let mut cells = cells_of(position, part);
            let mut lengths = [cells.first().map_or(0, Vec::len), cells.len()];
            let length = lengths.get_mut(dimension).ok_or_else(only_by_typing)?;
            *length = if grows {
                *length + 1
            } else {
                length.saturating_sub(1)
            };
            let [columns, rows] = lengths.map(|length| length.max(1));
            cells.resize(rows, Vec::new());
            for row in &mut cells {
                row.resize(columns, game.symbols()[0]);
            }
            Ok(spelt(&cells))
        }
        _ => Err(only_by_typing()),
    }
}

/// The text of a part, once `change` has been made to its number at `index`.
fn with_number(
    position: &Position,
    part: usize,
    index: usize,
    change: impl Fn(u64) -> u64,
) -> Result<String> {
    let mut numbers = numbers_of(position, part);
    let number = numbers.get_mut(index).ok_or_else(only_by_typing)?;
    *number = change(*number);
    Ok(with_commas(&numbers))
}

fn spelt(cells: &[Vec<char>]) -> String {
    let rows: Vec<String> = cells.iter().map(String::from_iter).collect();
    rows.join("/")
}

fn only_by_typing() -> Failure {
    Failure::new("that can be changed only by typing the position")
}
