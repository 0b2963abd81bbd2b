//! Any rule file: if it parses, it can be compiled and solved, on a line and on a ring.
#![no_main]

use grundy::{Game, Options, Solver};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(game) = Game::from_rules(text) else {
        return;
    };
    for game in [game.clone(), game.ring().unwrap()] {
        let mut solver = Solver::with_options(
            &game,
            &Options::new().max_positions(2000).limit(100).threads(1),
        );
        let _ = solver.derivation();
        for position in ["1", "5", "60", "1e12"]
            .into_iter()
            .filter_map(|size| game.position([size]).ok())
        {
            for m in solver
                .solve(&position, 2)
                .map(|answer| answer.winning_moves)
                .unwrap_or_default()
            {
                position.play(&m).unwrap();
            }
        }
    }
});
