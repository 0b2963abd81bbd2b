//! Any rule file: if it parses, it can be compiled and solved, on a strip and on a ring.
//!
//! Random rules may loop or reach a limit, so an error is no failure. A panic is, and so is a
//! winning move that cannot be played or leaves no loss. The input is also tried as one line of a
//! file with ranges and dead patterns, which a fuzzer is slow to reach by itself.
#![no_main]

use grundy::{Game, Options, Outcome, Solver};

/// Limits that keep one input quick, whether its strips are searched or fall into segments. The
/// memo hands over to the fast search after about half of these positions.
const MAX_POSITIONS: u64 = 8000;
const LIMIT: u64 = 100;

/// Empty boards, from a single cell to one that only a proof can answer.
const SIZES: [&str; 5] = ["1", "5", "14", "60", "1e12"];

/// The winning moves that are played from each position.
const MOVES_CHECKED: usize = 2;

/// The lines of a sound file, each of which the input takes the place of in turn.
const RANGED: [(&str, &str); 4] = [
    ("moves", ".{1,2} -> X{1,2}"),
    ("forbid", "X.{2,}X|"),
    ("win", "|X?{0,3}X"),
    ("dead", "XXX"),
];

libfuzzer_sys::fuzz_target!(|text: &str| {
    check_file(text);
    for (replaced, _) in RANGED {
        let line = |(key, sound)| {
            let entry = if key == replaced { text } else { sound };
            format!("{key} = '{entry}'\n")
        };
        check_file(&RANGED.map(line).concat());
    }
});

fn check_file(text: &str) {
    let Ok(game) = Game::from_rules(text) else {
        return;
    };
    check_game(&game);
    check_game(&game.ring().unwrap());
}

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
            let after = position.play(winning).unwrap();
            if let Ok(reply) = solver.solve(&after, 0) {
                assert_eq!(reply.outcome, Outcome::Loss);
            }
        }
    }
}
