//! Any rule file: if it parses, it can be compiled and solved, on a strip and on a ring.
//!
//! Random rules may loop or reach a limit, so an error is no failure. A panic is, and so is a
//! winning move that cannot be played.
#![no_main]

use grundy::{Game, Options, Solver};

/// Limits that keep one input quick, whether its strips are searched or fall into segments.
const MAX_POSITIONS: u64 = 2000;
const LIMIT: u64 = 100;

/// Empty boards, from a single cell to one that only a proof can answer.
const SIZES: [&str; 4] = ["1", "5", "60", "1e12"];

/// The winning moves that are played from each position.
const MOVES_CHECKED: usize = 2;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(game) = Game::from_rules(text) else {
        return;
    };
    check_game(&game);
    check_game(&game.ring().unwrap());
});

fn check_game(game: &Game) {
    let options = Options::new()
        .max_positions(MAX_POSITIONS)
        .limit(LIMIT)
        .threads(1);
    let mut solver = Solver::with_options(game, &options);
    let _ = solver.derivation();
    for size in SIZES {
        let Ok(position) = game.position([size]) else {
            continue;
        };
        let Ok(answer) = solver.solve(&position, MOVES_CHECKED) else {
            continue;
        };
        for winning in &answer.winning_moves {
            position.play(winning).unwrap();
        }
    }
}
