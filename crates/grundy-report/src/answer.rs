//! Who wins a position, and with which moves.

use grundy::{Answer, Outcome, Position};

use crate::presentation::presentation_of;
use crate::screen::{Screen, Style};
use crate::text::counted;

const GAME_OVER: &str = "the game is over";

/// The verdict, a picture of the winning moves if it is small, and their list.
pub fn in_full(position: &Position, answer: &Answer, screen: Screen) -> String {
    let presentation = presentation_of(position.game());
    let moves = &answer.winning_moves;
    let mut text = verdict(position, answer, screen);
    if !moves.is_empty() && presentation.is_worth_drawing(position, screen) {
        text += &presentation.draw_winning_moves(position, moves, screen);
    }
    text + &winning_moves(position, answer, screen)
}

/// The whole answer on one line, as in `win   value 2  X at cell 3`. In misère play the word
/// `misère` stands in place of the value.
pub fn one_line(position: &Position, answer: &Answer) -> String {
    let mut moves = presentation_of(position.game()).word_moves(position, &answer.winning_moves);
    if answer.conjectured {
        moves.push("conjectured".to_owned());
    } else if let Some(count) = count_of_moves(answer) {
        moves.insert(0, count);
    } else if answer.more_moves && !moves.is_empty() {
        moves.push("and more".to_owned());
    } else if is_finished_misere_game(position, answer) {
        moves.push(GAME_OVER.to_owned());
    }
    let value = match answer.value {
        _ if position.game().is_misere() => "misère".to_owned(),
        Some(value) => format!("value {value}"),
        None => "value -".to_owned(),
    };
    let mut line = format!("{:4}  {value}  {}", answer.outcome, moves.join("; "));
    line.truncate(line.trim_end().len());
    line + "\n"
}

/// How many winning moves there are, if they have been counted and there are any.
fn count_of_moves(answer: &Answer) -> Option<String> {
    let count = answer.winning_move_count.as_ref()?;
    match count.to_u64() {
        Some(0) => None,
        Some(count) => Some(counted(count, "winning move")),
        None => Some(format!("{count} winning moves")),
    }
}

/// Whether the player to move has won without a move, as only misère play allows.
fn is_finished_misere_game(position: &Position, answer: &Answer) -> bool {
    let has_winning_move = answer.more_moves || !answer.winning_moves.is_empty();
    position.game().is_misere() && answer.outcome == Outcome::Win && !has_winning_move
}

/// A line with the outcome, and the value or why there is none.
pub(crate) fn verdict(position: &Position, answer: &Answer, screen: Screen) -> String {
    let style = match answer.outcome {
        Outcome::Win => Style::Winning,
        Outcome::Loss => Style::Losing,
    };
    let outcome = screen.paint(style, &answer.outcome.to_string());
    let reason = match (answer.value, answer.outcome) {
        _ if is_finished_misere_game(position, answer) => format!("misère play; {GAME_OVER}"),
        _ if position.game().is_misere() => "misère play".to_owned(),
        (Some(value), _) => format!("value {value}"),
        (None, _) if answer.conjectured => "its value is not known".to_owned(),
        (None, Outcome::Win) => "a move wins at once".to_owned(),
        (None, Outcome::Loss) => GAME_OVER.to_owned(),
    };
    let doubt = if answer.conjectured {
        "conjectured, not proved: "
    } else {
        ""
    };
    format!("{doubt}{outcome} for the player to move ({reason})\n")
}

/// What stands in place of the moves, in an answer from a conjecture.
fn conjecture_note(answer: &Answer) -> &'static str {
    match answer.outcome {
        Outcome::Win => {
            "it rests on the law or period that `pattern` shows; the winning moves are not sought\n"
        }
        Outcome::Loss => "it rests on the law or period that `pattern` shows\n",
    }
}

/// The winning moves under a heading that counts them. Empty if none is listed or counted.
pub(crate) fn winning_moves(position: &Position, answer: &Answer, screen: Screen) -> String {
    let moves = &answer.winning_moves;
    if answer.conjectured {
        return conjecture_note(answer).to_owned();
    }
    if moves.is_empty() {
        return match count_of_moves(answer) {
            Some(count) => count + "\n",
            None if answer.winning_move_count.is_some() => "0 winning moves\n".to_owned(),
            None => String::new(),
        };
    }
    let listed = counted(moves.len() as u64, "winning move");
    let heading = match (answer.more_moves, count_of_moves(answer), moves.len()) {
        (false, _, _) => listed,
        (true, Some(count), 1) => format!("{count}, the first of them"),
        (true, Some(count), len) => format!("{count}, the first {len} of them"),
        (true, None, 1) => "the first winning move (--max-moves lists more)".to_owned(),
        (true, None, _) => format!("the first {listed} (--max-moves lists more)"),
    };
    let list = presentation_of(position.game()).list_moves(position, moves, screen);
    heading + ":\n" + &list
}
