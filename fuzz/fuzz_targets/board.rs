//! Any board or heap: it reads back as it is displayed, and its winning moves leave a loss.
#![no_main]

use std::cell::RefCell;

use grundy::{Game, Options, Outcome, Solver};

fn solvers() -> Vec<Solver> {
    let games = ["nmttt", "treblecross", "kayles"].map(|name| Game::new(name).unwrap());
    let rings = games.iter().filter_map(|game| game.clone().ring().ok());
    games
        .iter()
        .cloned()
        .chain(rings)
        .map(|game| Solver::with_options(&game, &Options::new().limit(500)))
        .collect()
}

thread_local!(static SOLVERS: RefCell<Vec<Solver>> = solvers().into());

libfuzzer_sys::fuzz_target!(|text: &str| {
    // A repeated group is laid out in full, which is slow rather than wrong.
    if text.contains('(') && text.matches(char::is_numeric).count() > 2 {
        return;
    }
    SOLVERS.with_borrow_mut(|solvers| {
        for solver in solvers {
            let Ok(position) = solver.game().position(text.split(' ')) else {
                continue;
            };
            if position.sizes().iter().any(|&size| size > 5000) && text.contains('(') {
                continue;
            }
            let shown = position.to_string();
            assert_eq!(
                solver
                    .game()
                    .position(shown.split(' '))
                    .unwrap()
                    .to_string(),
                shown
            );
            for m in solver
                .solve(&position, 2)
                .map(|answer| answer.winning_moves)
                .unwrap_or_default()
            {
                assert_eq!(
                    solver
                        .solve(&position.play(&m).unwrap(), 0)
                        .unwrap()
                        .outcome,
                    Outcome::Loss
                );
            }
        }
    });
});
