//! Picks the presentation that suits a game.

use grundy::{Game, PlayedOn};

use super::graphs::Graphs;
use super::grids::Grids;
use super::heaps::Heaps;
use super::interface::Presentation;
use super::numbers::Numbers;
use super::strips::Strips;

/// How `game` is shown and typed.
pub(crate) fn presentation_of(game: &Game) -> &'static dyn Presentation {
    match game.played_on() {
        PlayedOn::Heaps => &Heaps,
        PlayedOn::Strips => &Strips,
        PlayedOn::Numbers => &Numbers,
        PlayedOn::Grids => &Grids,
        PlayedOn::Graphs => &Graphs,
        // `PlayedOn` is open to other crates, so the compiler demands this arm. The library's
        // version is pinned, and the test below fails if a built-in game reaches it.
        unknown => unreachable!("games that are played on {unknown:?} have no presentation"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_built_in_game_has_a_presentation() {
        for name in Game::built_in() {
            let words = presentation_of(&Game::new(name).unwrap()).words();
            assert!(words.game.ends_with(" game"), "{name}");
        }
    }
}
