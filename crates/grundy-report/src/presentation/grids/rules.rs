//! Describes a game on grids: its rule file, and how a position is written.

use grundy::Game;

use crate::presentation::rule_file::rule_file;

const POSITIONS: &str = "
A position is a size such as 4x5, rows such as X../..., or a .txt file with a row on each line.
";

const ROW_LENGTHS: &str = "It may also be the lengths of its rows, as in 4,2,1.\n";

pub(super) fn describe(game: &Game) -> String {
    let reads_lengths = game.position(["4,2,1"]).is_ok();
    rule_file(game) + POSITIONS + if reads_lengths { ROW_LENGTHS } else { "" }
}
