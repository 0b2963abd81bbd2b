//! Games and positions for the tests.

use grundy::{Game, Position, Solver};
use grundy_report::explanation;
use grundy_report::screen::Screen;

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

/// The text of `solve --explain` for that position.
pub fn explained(game: &Game, parts: &str) -> String {
    let position = position(game, parts);
    let mut solver = Solver::new(game);
    let solved = solver.solve(&position, 1000).unwrap();
    explanation::text(&mut solver, &position, &solved, Screen::PLAIN).unwrap()
}

/// Small positions of every kind of game, some with symbols and names that are awkward to read.
pub fn samples() -> Vec<(Game, &'static str)> {
    let named = [
        ("nim", "3 0 5"),
        ("kayles", "9 4"),
        ("0.3F", "12"),
        ("{2+}=.3", "12 6"),
        ("wythoff", "4,7 3,3"),
        (
            "rule:Sum(); Sum(a, n - a) for a in range(1, n); n - 2; WIN if n == 1",
            "7 6",
        ),
        ("treblecross", "X.........X......."),
        ("nmttt", "X....O.. 5"),
        ("cram", "..X../..X../..X.. 2x2"),
        ("clobber", "XOX/OXO"),
        ("chomp", "3x4"),
        ("nogo", "2x3"),
        ("notakto", "3x3"),
        ("node-kayles", "edges:h-q,q-hint,hint-U,U-5,take-graph"),
        ("arc-kayles", "cycle:5 grid:2x3"),
        ("poset", "edges:a-b,b-c,a-d path:3"),
    ];
    let files = [
        ("moves = ['.. -> 1:', '. -> 2', ':. -> :-']", "......"),
        (
            "moves = ['X. -> XX', '?. -> ?X', '. -> \u{202e}']",
            "X... ...",
        ),
        (
            "board = 'grid'\nmoves = ['.{1,} -> 1{1,}', '.?. -> 1?1']\nturn = true",
            "../../../..",
        ),
    ];
    let mut samples = Vec::from(named.map(|(spec, parts)| (game(spec), parts)));
    samples.extend(files.map(|(text, parts)| (Game::from_rules(text).unwrap(), parts)));
    samples.push((ring_game(), "....XXX....."));
    samples
}
