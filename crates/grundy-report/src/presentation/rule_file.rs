//! Shows the rule file of a game.

use grundy::Game;

use crate::text::shortened;

/// The most characters that are shown of a line of a rule file: a few rows of a terminal.
const LINE_CHARS: usize = 500;

/// A blank line, a heading, and the game's rule file, indented. Empty if it has none.
pub(super) fn rule_file(game: &Game) -> String {
    let Some(rules) = game.rules() else {
        return String::new();
    };
    let mut text = "\nrule file\n".to_owned();
    let without_byte_order_mark = rules.trim_start_matches('\u{feff}');
    for line in without_byte_order_mark.trim().lines() {
        text += format!("  {}", shortened(line, LINE_CHARS)).trim_end();
        text += "\n";
    }
    text
}
