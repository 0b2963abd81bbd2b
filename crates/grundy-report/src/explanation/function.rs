//! The explanation for a game that a move function states. Only the front end can call that
//! function, so it gathers the facts.

use grundy::Outcome;

use super::components::table_with_xor;
use super::mex::{self, DEFINITION, MISERE_DEFINITION, Mex};
use super::normal::{XOR_IS_NOT_ZERO, XOR_IS_ZERO};
use crate::screen::Screen;
use crate::text::{counted, shortened};

/// The most characters that are shown of a position in a table.
const POSITION_CHARS: usize = 60;

/// The same for a move in a list: a few rows of a terminal.
const MOVE_CHARS: usize = 300;

/// What is known of a sum of a move function's positions.
pub struct FunctionFacts {
    /// For the player to move.
    pub outcome: Outcome,
    /// What decides it.
    pub grounds: FunctionGrounds,
    /// Why the first parts have their values or, in misère play, the whole sum.
    pub mexes: Vec<Mex>,
    /// The first winning moves, in words.
    pub winning_moves: Vec<String>,
    /// Whether there are more.
    pub more_moves: bool,
}

/// What decides a sum of a move function's positions.
pub enum FunctionGrounds {
    /// The xor of the parts' values.
    Values {
        /// The text and the value of each part.
        before: Vec<(String, u64)>,
        /// A winning move if there is one, and the same after it.
        after: Option<(String, Vec<(String, u64)>)>,
    },
    /// The move `WIN`, in the part with this number.
    WinAtOnce(usize),
    /// A search of the whole sum, in misère play.
    Misere,
}

/// The verdict, the reason and the winning moves, laid out as for any other game.
pub fn of_move_function(facts: &FunctionFacts, screen: Screen) -> String {
    let (brief, reason) = match &facts.grounds {
        FunctionGrounds::Values { before, after } => {
            let value = before.iter().fold(0, |sum, (_, value)| sum ^ value);
            let mexes = mex::section(DEFINITION, "value", &facts.mexes, screen);
            let conclusion = match after {
                Some((played, parts)) => {
                    let played = shortened(played, MOVE_CHARS);
                    format!(
                        "{XOR_IS_NOT_ZERO} After the move {played}:\n\n{}",
                        table(parts)
                    )
                }
                None => XOR_IS_ZERO.to_owned(),
            };
            (
                format!("value {value}"),
                format!("{}\n{mexes}{conclusion}\n", table(before)),
            )
        }
        FunctionGrounds::WinAtOnce(part) => (
            "a move wins at once".to_owned(),
            format!(
                "A win is one move away: part {part} has the move WIN, so no values are needed.\n"
            ),
        ),
        FunctionGrounds::Misere => {
            let mexes = mex::section(MISERE_DEFINITION, "misère value", &facts.mexes, screen);
            let has_move = facts.more_moves || !facts.winning_moves.is_empty();
            let conclusion = match facts.outcome {
                Outcome::Loss => "Every move leaves the opponent a win.",
                Outcome::Win if has_move => "Some move wins.",
                Outcome::Win => "No move is left, and whoever moved last has lost.",
            };
            let premise = "Misère values do not add, so the position was searched whole.";
            (
                "misère play".to_owned(),
                format!("{mexes}{premise}\n{conclusion}\n"),
            )
        }
    };
    let outcome = facts.outcome;
    format!(
        "{outcome} for the player to move ({brief})\n\n{reason}{}",
        winning_moves(facts)
    )
}

/// A move from `part` in words, as in `8 -> 1 + 7`. The move `WIN` has no `leaves`.
pub fn word_function_move(part: &str, leaves: Option<Vec<String>>) -> String {
    match leaves {
        None => format!("{part} -> WIN"),
        Some(leaves) if leaves.is_empty() => format!("{part} -> nothing"),
        Some(leaves) => format!("{part} -> {}", leaves.join(" + ")),
    }
}

fn table(parts: &[(String, u64)]) -> String {
    let values = parts.iter().map(|&(_, value)| value);
    let label = |index: usize| {
        [
            (index + 1).to_string(),
            shortened(&parts[index].0, POSITION_CHARS),
        ]
    };
    table_with_xor(["part", "position"], values, label)
}

fn winning_moves(facts: &FunctionFacts) -> String {
    let mut text = match (facts.winning_moves.len() as u64, facts.more_moves) {
        (0, _) => return String::new(),
        (count, false) => format!("{}:\n", counted(count, "winning move")),
        (1, true) => "the first winning move (max_moves= lists more):\n".to_owned(),
        (count, true) => format!("the first {count} winning moves (max_moves= lists more):\n"),
    };
    for played in &facts.winning_moves {
        text += &format!("  {}\n", shortened(played, MOVE_CHARS));
    }
    text
}
