//! The words of a match, for a front end that takes the turns and draws the board itself.

use grundy::{Game, Move, Position};

use crate::presentation::presentation_of;

/// What one summand of a position is called, as in `heap`.
pub fn part_noun(game: &Game) -> &'static str {
    presentation_of(game).words().part
}

/// Each of `moves` in a few words, such as `X at cell 3`.
pub fn word_moves(position: &Position, moves: &[Move]) -> Vec<String> {
    presentation_of(position.game()).word_moves(position, moves)
}

/// How to type a move in `position`: a sentence with no full stop.
pub fn how_to_move(position: &Position) -> &'static str {
    presentation_of(position.game()).how_to_move(position)
}

/// Why play has ended in `position`, which has no moves: a sentence with no full stop.
pub fn why_ended(position: &Position) -> &'static str {
    let words = presentation_of(position.game()).words();
    match (position.is_won(), position.game().is_misere()) {
        (true, false) => words.has_won,
        (true, true) => words.has_lost,
        (false, false) => "No move is left",
        (false, true) => "No move is left, and the last to move loses",
    }
}
