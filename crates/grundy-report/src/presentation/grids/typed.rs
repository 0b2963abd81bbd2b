//! Reads a move that a user typed in a game on grids.
//!
//! A move is some of the cells that it changes, each as a row and a column: `2,3`, `2 3 2 4` or
//! `(2,3) (2,4)`. A symbol may come before its cells or after them. The words `at`, `and` and `to`
//! may stand between, so a move can be typed as it is worded.

use std::collections::HashSet;

use grundy::{CellChange, Error, Move, Position, Result, printable};

use super::words::{cell_text, changes_of, word_changes};
use crate::presentation::interface::{TypedMove, slip};
use crate::text::joined;

/// The most moves that a message offers as choices.
const MOST_CHOICES: usize = 4;

/// A cell that was typed, with the symbol that it is to hold if one was.
#[derive(Clone, Copy)]
struct Clue {
    cell: [usize; 2],
    symbol: Option<char>,
}

/// The move that the user means. Of those that fit, it is the one that changes only cells that the
/// others change too, or else the one that carries the first cell's symbol to the last.
pub(super) fn read(position: &Position, typed: &TypedMove) -> Result<Move> {
    if let Some(worded) = as_worded(position, typed) {
        return Ok(worded);
    }
    let Some(mut clues) = read_clues(typed.rest).filter(|clues| !clues.is_empty()) else {
        return Err(slip(
            "expected a row and a column, as in `2,3`, or moves, hint, undo or quit",
        ));
    };
    let [row, column] = clues[0].cell;
    let mut fitting = position.moves_changing(typed.part, row, column)?;
    mend_letter_case(&mut clues, &fitting);
    fitting.retain(|played| clues.iter().all(|clue| clue.fits(played)));
    if fitting.is_empty() {
        return as_typed(typed.part, &clues);
    }
    keep_narrowest(&mut fitting);
    let rows = position.rows(typed.part).unwrap_or_default();
    let carried = Clue {
        cell: clues[clues.len() - 1].cell,
        symbol: rows[row - 1].chars().nth(column - 1),
    };
    if fitting.iter().any(|played| carried.fits(played)) {
        fitting.retain(|played| carried.fits(played));
    }
    match &fitting[..] {
        [only] => Ok(only.clone()),
        _ => Err(choice(position, &fitting)),
    }
}

/// The legal move whose words are exactly what was typed. They may name only the corners of its
/// cells, and its symbols may be digits, so clues would not always tell it from another.
fn as_worded(position: &Position, typed: &TypedMove) -> Option<Move> {
    let (_, from_row) = typed.rest.split_once('(')?;
    let (row, column) = from_row.split_once(')')?.0.split_once(',')?;
    let moves = position.moves_changing(typed.part, row.parse().ok()?, column.parse().ok()?);
    let wanted = printable(typed.rest.trim());
    let mut moves = moves.ok()?.into_iter();
    moves.find(|played| printable(&word_changes(played)) == wanted)
}

impl Clue {
    fn fits(&self, played: &Move) -> bool {
        changes_of(played).iter().any(|change| {
            cell_of(change) == self.cell && self.symbol.is_none_or(|symbol| symbol == change.symbol)
        })
    }
}

fn cell_of(change: &CellChange) -> [usize; 2] {
    [change.row, change.column]
}

/// Gives each clue the other letter case, if only that is written by one of `moves`.
fn mend_letter_case(clues: &mut [Clue], moves: &[Move]) {
    let changes = moves.iter().flat_map(changes_of);
    let written: HashSet<char> = changes.map(|change| change.symbol).collect();
    for typed in clues.iter_mut().flat_map(|clue| &mut clue.symbol) {
        let mut spellings = [*typed]
            .into_iter()
            .chain(typed.to_uppercase())
            .chain(typed.to_lowercase());
        *typed = spellings
            .find(|each| written.contains(each))
            .unwrap_or(*typed);
    }
}

/// Keeps only the shortest of `moves`, if every other changes all of their cells too.
fn keep_narrowest(moves: &mut Vec<Move>) {
    let Some(shortest) = moves
        .iter()
        .map(changes_of)
        .min_by_key(|changes| changes.len())
    else {
        return;
    };
    let cells: HashSet<[usize; 2]> = shortest.iter().map(cell_of).collect();
    let covers_them = |played: &Move| {
        let changed = changes_of(played).iter().map(cell_of);
        changed.filter(|cell| cells.contains(cell)).count() == cells.len()
    };
    if moves.iter().all(covers_them) {
        moves.retain(|played| changes_of(played).len() == cells.len());
    }
}

/// The move that `clues` spell in full, for the rules to say what is wrong with it.
fn as_typed(part: usize, clues: &[Clue]) -> Result<Move> {
    let change = |clue: &Clue| Some((clue.cell[0], clue.cell[1], clue.symbol?));
    if let Some(changes) = clues.iter().map(change).collect::<Option<Vec<_>>>() {
        return Ok(Move::grid(part, changes));
    }
    let cells = joined(clues.iter().map(|clue| cell_text(clue.cell)), " and ");
    Err(slip(format!("no one move changes {cells}")))
}

fn choice(position: &Position, fitting: &[Move]) -> Error {
    let is_sum = position.sizes().len() > 1;
    let line_for = |played: &Move| {
        if is_sum {
            format!("`{}: {}`", played.part(), word_changes(played))
        } else {
            format!("`{}`", word_changes(played))
        }
    };
    let mut choices = joined(fitting.iter().take(MOST_CHOICES).map(line_for), " or ");
    if fitting.len() > MOST_CHOICES {
        choices += &format!(", or one of {} more", fitting.len() - MOST_CHOICES);
    }
    slip(format!("there is a choice; type {choices}"))
}

/// The cells in `text`. `None` if it holds anything that is not part of a move.
fn read_clues(text: &str) -> Option<Vec<Clue>> {
    let words = split(text);
    let mut clues: Vec<Clue> = Vec::new();
    let mut symbol_ahead = None;
    let mut rest = &words[..];
    loop {
        let is_symbol_first = symbol_ahead.is_some() || clues.is_empty();
        rest = match *rest {
            [] => return Some(clues),
            ["and" | "to", ..] => &rest[1..],
            [symbol, "at", ..] => {
                symbol_ahead = Some(symbol.parse().ok()?);
                &rest[2..]
            }
            [row, column, ..] if row.starts_with(is_digit) => {
                let cell = [row.parse().ok()?, column.parse().ok()?];
                let symbol = symbol_ahead;
                clues.push(Clue { cell, symbol });
                &rest[2..]
            }
            [symbol, ..] if is_symbol_first => {
                symbol_ahead = Some(symbol.parse().ok()?);
                &rest[1..]
            }
            [symbol, ..] => {
                let symbol = symbol.parse().ok()?;
                for clue in &mut clues {
                    clue.symbol.get_or_insert(symbol);
                }
                &rest[1..]
            }
        };
    }
}

/// The numbers and the other words in `text`, without brackets and commas.
fn split(text: &str) -> Vec<&str> {
    let mut words = Vec::new();
    for mut rest in text.split(|gap: char| gap.is_whitespace() || "(),[]".contains(gap)) {
        while let Some(first) = rest.chars().next() {
            let end = rest.find(|next| is_digit(next) != is_digit(first));
            let (word, later) = rest.split_at(end.unwrap_or(rest.len()));
            words.push(word);
            rest = later;
        }
    }
    words
}

fn is_digit(character: char) -> bool {
    character.is_ascii_digit()
}
