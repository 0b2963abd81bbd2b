//! A position to start from, for a user who has chosen only a game.

use grundy::{Game, PlayedOn, Position};

use super::key::with_commas;
use crate::failure::Result;

// These fit a phone, and are solved at once under either convention.
const STRIP_CELLS: usize = 11;
const GRID_ROWS: usize = 3;
const GRID_COLUMNS: usize = 4;
const HEAPS: [&str; 2] = ["5 7 10", "12 18 30"];
const GRAPHS: [&str; 2] = ["petersen:5,2", "hypercube:3"];

/// The first of several numbers is this large, and each of the others smaller by a third.
const FIRST_NUMBER: u64 = 12;

/// The first of a few small positions that has a move or, failing that, that is legal.
pub(super) fn opening(game: &Game) -> Result<Position> {
    let texts = candidates(game);
    let read = |text: &String| game.position(text.split(' '));
    let mut legal = texts.iter().filter_map(|text| read(text).ok());
    let playable = legal.clone().find(|each| !each.some_moves(1).is_empty());
    match playable.or_else(|| legal.next()) {
        Some(position) => Ok(position),
        None => Ok(read(&texts[0])?),
    }
}

fn candidates(game: &Game) -> Vec<String> {
    match game.played_on() {
        PlayedOn::Strips => boards(game, 1, STRIP_CELLS),
        PlayedOn::Grids => boards(game, GRID_ROWS, GRID_COLUMNS),
        PlayedOn::Graphs => GRAPHS.map(String::from).into(),
        PlayedOn::Numbers if game.numbers().len() > 1 => {
            let falling = std::iter::successors(Some(FIRST_NUMBER), |last| Some(last * 2 / 3));
            let numbers: Vec<u64> = falling.take(game.numbers().len()).collect();
            let mut with_small_rest = vec![1; numbers.len()];
            with_small_rest[0] = FIRST_NUMBER;
            vec![with_commas(&numbers), with_commas(&with_small_rest)]
        }
        _ => HEAPS.map(String::from).into(),
    }
}

/// The empty board, and then each that is chequered with one or two of the first symbols.
fn boards(game: &Game, rows: usize, columns: usize) -> Vec<String> {
    let chequered = |pair: [char; 2]| {
        let cells = |row: usize| (0..columns).map(move |column| pair[(row + column) % 2]);
        let rows: Vec<String> = (0..rows).map(|row| cells(row).collect()).collect();
        rows.join("/")
    };
    symbol_pairs(game).into_iter().map(chequered).collect()
}

/// Ways to fill a board with two symbols by turns, the likeliest first.
pub(crate) fn symbol_pairs(game: &Game) -> Vec<[char; 2]> {
    match *game.symbols() {
        [empty, first, second, ..] => {
            vec![[empty; 2], [first, second], [first; 2], [first, empty]]
        }
        [empty, first] => vec![[empty; 2], [first; 2], [first, empty]],
        [empty] => vec![[empty; 2]],
        [] => Vec::new(),
    }
}
