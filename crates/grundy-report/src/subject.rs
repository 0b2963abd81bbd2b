//! What a report is about, in words: a game or a family of its positions, and how it is played.

use grundy::Game;

use crate::text::shortened;

/// The most characters that are shown of a family or of a move function's name: as many as of a
/// game's name.
pub(crate) const NAME_CHARS: usize = 60;

/// The sentence that tells a reader that play is misère.
pub(crate) const MISERE_RULE: &str = "Play is misère: whoever moves last loses.";

/// The game's family as text shows it, if it has one.
pub(crate) fn family(game: &Game) -> Option<String> {
    Some(shortened(game.family()?, NAME_CHARS))
}

/// The game's label, with any family before it, as in "`X{n}` in Bowling".
pub(crate) fn subject(game: &Game) -> String {
    match family(game) {
        Some(family) => format!("`{family}` in {}", game.label()),
        None => game.label(),
    }
}
