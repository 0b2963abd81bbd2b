//! The list of the built-in games, and the description of any one game.

use grundy::{Game, Result, Solver};

use super::rules::in_words;
use crate::presentation::presentation_of;
use crate::screen::Screen;
use crate::text::columns;

const OTHER_GAMES: &str = "
Any other game is a code (0.007, 0.3F, 4!.0, 0.[3]), a set (sub:1,3,4, allbut:2,3,7, sub:squares),
arithmetic ('rule:n - d for d in divisors(n)') or a rule file (my-game.toml).
`grundy games treblecross`, `grundy games wythoff` and `grundy games cram` each show one.
";

/// A line for each built-in game, and how to state any other.
pub fn listing() -> Result<String> {
    let mut rows = Vec::new();
    for name in Game::built_in() {
        let game = Game::new(name)?;
        let code_or_kind = game
            .notation()
            .unwrap_or(presentation_of(&game).words().game);
        let misere = if game.is_misere() { ", misère" } else { "" };
        rows.push([name, game.name(), &format!("{code_or_kind}{misere}")].map(String::from));
    }
    Ok(columns(&rows, "") + OTHER_GAMES)
}

/// The rules of the solver's game, in words and as they were stated, and what follows from them.
pub fn description(solver: &mut Solver, screen: Screen) -> Result<String> {
    let game = solver.game();
    let presentation = presentation_of(game);
    let mut heading = format!("{}: {}", game.label(), presentation.words().game);
    let has_title = game.code().is_some_and(|code| code != game.name());
    if has_title || game.is_ring() {
        heading += &format!(", {}", in_brief(game));
    }
    let rules = in_words(game, screen)?;
    let details = presentation.describe(solver)?;
    Ok(format!("{heading}\n\nhow to play\n{rules}{details}"))
}

/// A few words to follow a game's name: its code or else where it is played, as in `on a ring`.
pub fn in_brief(game: &Game) -> &str {
    if game.is_ring() {
        return "on a ring";
    }
    game.notation()
        .unwrap_or(presentation_of(game).words().played_on)
}
