//! Any code or set: its shortest form reads back as itself, and its small heaps can be solved.
#![no_main]

use grundy::{Game, Nimber, Options, Solver};

/// Small enough to be quick even if a move may leave any number of heaps.
const HEAPS: [&str; 2] = ["13", "6"];

/// How many winning moves are played, and as many legal ones.
const MOVES_CHECKED: usize = 5;

libfuzzer_sys::fuzz_target!(|text: &str| {
    // A path would be opened as a rule file.
    if text.contains(['/', '\\']) {
        return;
    }
    let Ok(game) = Game::new(text) else {
        return;
    };
    let Some(code) = game.code() else {
        return;
    };
    assert_eq!(Game::new(code).unwrap().code(), Some(code));
    check_small_heaps(&game);
});

/// There is a winning move exactly if the value is not 0, and every move that is listed is legal.
fn check_small_heaps(game: &Game) {
    let position = game.position(HEAPS).unwrap();
    let mut solver = Solver::with_options(game, &Options::new().threads(1));
    let answer = solver.solve(&position, MOVES_CHECKED).unwrap();
    let is_lost = answer.value.unwrap() == Nimber(0);
    assert_eq!(answer.winning_moves.is_empty(), is_lost);

    let legal_moves = position.some_moves(MOVES_CHECKED);
    for listed in answer.winning_moves.iter().chain(&legal_moves) {
        position.play(listed).unwrap();
    }
}
