//! The reason for an outcome in normal play.
//!
//! A position falls into independent components, and its value is the xor of theirs. An explanation
//! shows that sum, and the options that give the components their values. If the sum is not 0, it
//! shows it again after a winning move has made it 0.

use grundy::{Answer, Component, Move, Position, Result, Solver};

use super::components::with_xor;
use super::{mex, options};
use crate::presentation::presentation_of;
use crate::screen::Screen;

/// The most immediate wins that are marked in a picture: as many as an answer lists by default.
const MOST_MARKED: usize = 1000;

/// The reason for a win by a law of outcomes.
const BY_OUTCOMES: &str = "A law gives only the outcome of each part. Those that lose have value 0, and change nothing.\n\n";

pub(super) const XOR_IS_ZERO: &str =
    "The xor is 0. Every move changes it, and the opponent can always bring it back to 0.";

pub(super) const XOR_IS_NOT_ZERO: &str = "The xor is not 0, so some move makes it 0.";

/// The reason for `answer`, which the solver gave for `position`.
pub(super) fn reason(
    solver: &mut Solver,
    position: &Position,
    answer: &Answer,
    screen: Screen,
) -> Result<String> {
    Ok(match solver.components(position)? {
        Some(components) if answer.conjectured => with_xor(position, &components, screen) + "\n",
        None if answer.conjectured => BY_OUTCOMES.to_owned(),
        Some(components) => by_values(solver, position, components, screen)?,
        None => by_winning_pattern(position, screen),
    })
}

/// The reason for a position that has no value: it is over, or can be won at once.
fn by_winning_pattern(position: &Position, screen: Screen) -> String {
    let presentation = presentation_of(position.game());
    let wins = position.immediate_wins(MOST_MARKED);
    let picture = presentation.draw_winning_moves(position, &wins, screen);
    let Some(first_win) = wins.first() else {
        return picture + "\nA winning pattern is on the board: the last player to move has won.\n";
    };
    format!("{picture}\n{}\n", one_move_away(position, first_win))
}

/// Why `position` has no value, where `win` wins it at once.
pub(super) fn one_move_away(position: &Position, win: &Move) -> String {
    let presentation = presentation_of(position.game());
    let worded = presentation.word_move(position, win);
    let wins = presentation.words().wins_at_once;
    format!("A win is one move away: {worded} {wins}, so no values are needed.")
}

/// The reason for a position that falls into `components`.
fn by_values(
    solver: &mut Solver,
    position: &Position,
    components: Vec<Component>,
    screen: Screen,
) -> Result<String> {
    let sum_before = with_xor(position, &components, screen);
    let mexes = options::of_components(solver, position, &components)?;
    let mexes = mex::section(mex::DEFINITION, "value", &mexes, screen);
    let why_lost = why_lost(position, &components);
    // There may be millions, and the next list needs their room.
    drop(components);
    let Some(winning_move) = solver.solve(position, 1)?.winning_moves.pop() else {
        return Ok(format!("{sum_before}\n{mexes}{why_lost}\n"));
    };
    let after = position.play(&winning_move)?;
    let components_after = solver.components(&after)?.unwrap_or_default();
    let sum_after = with_xor(&after, &components_after, screen);

    let presentation = presentation_of(position.game());
    let before_move = presentation.words().before_move;
    let worded = presentation.word_move(position, &winning_move);
    Ok(format!(
        "{sum_before}\n{mexes}{XOR_IS_NOT_ZERO} After {before_move} {worded}:\n\n{sum_after}\n"
    ))
}

pub(super) fn why_lost(position: &Position, components: &[Component]) -> &'static str {
    // An empty heap is a component too.
    if components.iter().all(|component| component.len == 0) && position.some_moves(1).is_empty() {
        "No move is left."
    } else if components.is_empty() {
        "No move is left that does not let the opponent win at once."
    } else {
        XOR_IS_ZERO
    }
}
