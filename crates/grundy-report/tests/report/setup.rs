//! Games and positions for the tests.

use grundy::{Game, Position};

/// Paint three cells side by side. On a ring, what is left may run past the last cell.
const PAINT_CHAIN: &str = "name = 'Paint chain'\nmoves = ['... -> XXX']";

pub fn game(spec: &str) -> Game {
    Game::new(spec).unwrap()
}

pub fn ring_game() -> Game {
    Game::from_rules(PAINT_CHAIN).unwrap().ring().unwrap()
}

/// The position whose parts are the words of `parts`.
pub fn position(game: &Game, parts: &str) -> Position {
    game.position(parts.split(' ')).unwrap()
}
