//! Reads a move that a user typed in a strip game.
//!
//! A move is a cell's number, and the mark to write there if there is a choice. The mark may come
//! before the cell or after it, with or without a space: `3`, `3 X`, `x 3`, `3x`. A move may also
//! be typed as it is worded: `X at cell 3`.

use grundy::{Move, Position, Result, parse_number, printable};

use super::moves::{AT_CELL, StripMove};
use crate::presentation::interface::{TypedMove, slip};
use crate::text::joined;

/// The two words of a typed move. Either is empty if it was not found.
#[derive(Default)]
struct CellAndMark<'a> {
    cell: &'a str,
    mark: &'a str,
}

/// The move that the user means.
pub(super) fn read(position: &Position, typed: &TypedMove) -> Result<Move> {
    let CellAndMark { cell, mark } = split(typed.rest);
    let Ok(cell) = parse_number(cell) else {
        let message = "expected a cell's number, or moves, hint, undo or quit";
        return Err(slip(message));
    };
    let legal = position.moves_at(typed.part, cell)?;
    let is_shown_so = |played: &&Move| printable(StripMove::of(played).writes) == mark;
    if let Some(shown) = legal.iter().find(is_shown_so) {
        return Ok(shown.clone());
    }
    if !mark.is_empty() {
        return in_the_games_symbols(position, Move::strip(typed.part, cell, mark), legal);
    }
    if let [only] = legal.as_slice() {
        return Ok(only.clone());
    }
    let line_for = |choice| format!("`{} {}`", typed.line, StripMove::of(choice).writes);
    let choices = joined(legal.iter().map(line_for), " or ");
    let message = format!("there is a choice at cell {cell}; type {choices}");
    Err(slip(message))
}

fn split(text: &str) -> CellAndMark<'_> {
    if let Some((mark, cell)) = text.trim().split_once(AT_CELL) {
        return CellAndMark { cell, mark };
    }
    let words: Vec<&str> = text.split_whitespace().collect();
    match words[..] {
        [word] => split_word(word),
        [cell, mark] if parse_number(cell).is_ok() => CellAndMark { cell, mark },
        [mark, cell] => CellAndMark { cell, mark },
        _ => CellAndMark::default(),
    }
}

/// Splits a lone word, such as `3`, `3x` or `x3`.
fn split_word(word: &str) -> CellAndMark<'_> {
    // This comes first because a number, such as `1e3`, may hold more than digits.
    if parse_number(word).is_ok() {
        return CellAndMark {
            cell: word,
            mark: "",
        };
    }
    CellAndMark {
        cell: word.trim_matches(|character: char| !character.is_ascii_digit()),
        mark: word.trim_matches(|character: char| character.is_ascii_digit()),
    }
}

/// The one of the `legal` moves that does what `typed` does. They differ if the mark was typed in
/// the other letter case.
fn in_the_games_symbols(position: &Position, typed: Move, legal: Vec<Move>) -> Result<Move> {
    let wanted = position.play(&typed)?.to_string();
    if legal.contains(&typed) {
        return Ok(typed);
    }
    let does_the_same = |candidate: &Move| {
        position
            .play(candidate)
            .is_ok_and(|after| after.to_string() == wanted)
    };
    Ok(legal.into_iter().find(does_the_same).unwrap_or(typed))
}
