//! Describes a game on grids: its rule file, or its rules in words.

use grundy::Game;

use crate::presentation::rule_file::rule_file;

/// The rules of the built-in games that no rule file can state, by name.
const IN_WORDS: [[&str; 2]; 2] = [
    [
        "nogo",
        "  Put an X or an O on an empty cell. Stones of one colour that are joined along rows and
  columns are a group, and every group must keep an empty neighbour.
",
    ],
    [
        "chomp",
        "  Eat a square of chocolate (.), with all that lie below it and to its right; they become X.
  The top left square is poisoned, and may not be eaten. A position may also be the lengths of
  its rows, as in 4,2,1.
",
    ],
];

const POSITIONS: &str = "
A position is a size such as 4x5, rows such as X../..., or a .txt file with a row on each line.
";

/// `kind` says what such a game is.
pub(super) fn describe(game: &Game, kind: &str) -> String {
    let is_its_own = |[name, _]: &&[&str; 2]| game.built_in_name() == Some(name);
    let rules = match IN_WORDS.iter().find(is_its_own) {
        Some([_, words]) => format!("{}: {kind}\n\nrules\n{words}", game.label()),
        None => rule_file(game, kind),
    };
    rules + POSITIONS
}
