//! Any code or set: its shortest form reads back as itself, and its small heaps can be solved.
#![no_main]

use grundy::{Game, Options, Solver};

libfuzzer_sys::fuzz_target!(|text: &str| {
    // A path would be opened as a rule file.
    let Some(Ok(game)) = (!text.contains(['/', '\\'])).then(|| Game::new(text)) else {
        return;
    };
    let Some(code) = game.code() else { return };
    assert_eq!(Game::new(code).unwrap().code(), Some(code));
    let position = game.position(["13", "6"]).unwrap();
    let answer = Solver::with_options(&game, &Options::new().threads(1))
        .solve(&position, 5)
        .unwrap();
    assert_eq!(
        answer.winning_moves.is_empty(),
        answer.value.unwrap().0 == 0
    );
    answer
        .winning_moves
        .iter()
        .chain(&position.some_moves(5))
        .for_each(|m| drop(position.play(m).unwrap()));
});
