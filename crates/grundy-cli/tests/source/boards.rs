//! `wins(board)` and `winning_cells(board)`, for strip games that fall into segments.

use fastrand::Rng;
use grundy::{Game, Move, Options, Outcome, Solver};

use crate::programs::{Call, Trial, check};
use crate::rounds;

/// The most cells in a board.
const LONGEST: u64 = 70;

/// Boards up to this length hold any symbols. Longer ones come from play, and so are never searched
/// for long.
const LONGEST_ARBITRARY: usize = 9;

/// The random games in one round that have each of the two forms of source.
const GAMES_OF_EACH_FORM: usize = 12;

/// Only the source for pieces has this function.
const SIGN_OF_PIECES: &str = "piece_value";

/// A game whose name and symbols would break out of a comment or a string.
const AWKWARD: &str = r#"name = "*/ ??/ \\\ncoding: x ${name}"
empty = '"'
moves = ['" -> \', '" -> MARK']
forbid = ['\MARK', 'MARK\']"#;

fn word(rng: &mut Rng, symbols: &str, len: usize) -> String {
    (0..len)
        .map(|_| char::from(rng.choice(symbols.bytes()).unwrap()))
        .collect()
}

/// `text`, now and then tied to an end of the strip on the sides that `ends` say.
fn tied(text: &str, ends: u8) -> String {
    match ends {
        0 => format!("|{text}"),
        1 => format!("{text}|"),
        _ => text.to_owned(),
    }
}

fn random_rules(rng: &mut Rng) -> String {
    let only_fills = rng.bool();
    let mut moves = Vec::new();
    for _ in 0..rng.usize(1..=3) {
        let (len, ends) = (rng.usize(1..=3), rng.u8(..20));
        let old = word(rng, if only_fills { "." } else { "......X?" }, len);
        let written = |cell| match cell {
            '.' => word(rng, if only_fills { "XXO" } else { "XXXO." }, 1),
            'X' => word(rng, "XXO", 1),
            kept => kept.to_string(),
        };
        let new: String = old.chars().map(written).collect();
        moves.push(format!("{} -> {}", tied(&old, ends), tied(&new, ends)));
    }
    let mut patterns = || {
        let pattern = |rng: &mut Rng| {
            let len = rng.usize(1..=2);
            tied(
                &(word(rng, "XO", 1) + &word(rng, "XXXOO?.", len)),
                rng.u8(..12),
            )
        };
        Vec::from_iter((0..rng.usize(..=2)).map(|_| pattern(rng)))
    };
    let (forbid, win, mirror) = (patterns(), patterns(), rng.bool());
    format!("moves = {moves:?}\nforbid = {forbid:?}\nwin = {win:?}\nmirror = {mirror}")
}

/// A board that up to `most_moves` random moves make of `len` empty cells.
fn played_board(rng: &mut Rng, game: &Game, len: u64, most_moves: usize) -> Option<String> {
    let mut position = game.position([len.to_string()]).ok()?;
    for _ in 0..most_moves {
        let moves = position.moves_at(1, rng.u64(1..=len)).unwrap_or_default();
        if let Some(chosen) = rng.choice(&moves) {
            position = position.play(chosen).unwrap();
        }
    }
    (1..=len).map(|cell| position.symbol(1, cell)).collect()
}

/// The trial of `game` on every board of up to two `symbols`, and on random ones.
fn trial(rng: &mut Rng, game: &Game, symbols: &str) -> Trial {
    let symbols: Vec<char> = symbols.chars().collect();
    let mut boards = Vec::from_iter(symbols.iter().map(char::to_string));
    for a in &symbols {
        boards.extend(symbols.iter().map(|b| format!("{a}{b}")));
    }
    for _ in 0..30 {
        let (len, empty_odds) = (rng.usize(3..=LONGEST_ARBITRARY), rng.usize(1..=4));
        let cell = |_| match rng.usize(..empty_odds) {
            0 => symbols[rng.usize(..symbols.len())],
            _ => symbols[0],
        };
        boards.push((0..len).map(cell).collect());
    }
    for most_moves in [0, 1, 2, 3, 4, 6, 10, 30] {
        let len = rng.u64(LONGEST / 3..=LONGEST);
        boards.extend(played_board(rng, game, len, most_moves));
    }

    let mut trial = Trial::new(game, Some(LONGEST));
    let mut solver = Solver::new(game);
    for board in boards {
        // A board may be forbidden, or let play go on for ever.
        let position = game.position([&board]);
        let Ok(answer) = position.and_then(|position| solver.solve(&position, usize::MAX)) else {
            continue;
        };
        let mut cells = Vec::new();
        for chosen in answer.winning_moves {
            let Move::Strip { cell, .. } = chosen else {
                unreachable!()
            };
            cells.push(format!(" {cell}"));
        }
        cells.dedup();
        let wins = u8::from(answer.outcome == Outcome::Win);
        trial
            .calls
            .push((Call::Board(board), format!("{wins}{}", cells.concat())));
    }
    trial
}

#[test]
fn the_founding_games_and_awkward_ones() {
    let rng = &mut Rng::with_seed(1);
    let mut trials = Vec::new();
    for (name, symbols) in [("treblecross", ".X"), ("nmttt", ".XO")] {
        trials.push(trial(rng, &Game::new(name).unwrap(), symbols));
    }
    for mark in ["$", "é"] {
        let game = Game::from_rules(&AWKWARD.replace("MARK", mark)).unwrap();
        trials.push(trial(rng, &game, &format!("\"\\{mark}")));
    }
    let forms = trials
        .iter()
        .map(|trial| trial.cpp().contains(SIGN_OF_PIECES));
    assert_eq!(Vec::from_iter(forms), [false, false, false, true]);
    trials[0]
        .calls
        .push((Call::Board("X.X".to_owned()), "1 2".to_owned()));
    trials[0]
        .calls
        .push((Call::Board(String::new()), "0".to_owned()));
    check(&trials);
}

#[test]
fn random_rule_files() {
    for seed in 0..rounds() {
        let rng = &mut Rng::with_seed(seed);
        let mut by_form = [Vec::new(), Vec::new()];
        while by_form
            .iter()
            .any(|trials| trials.len() < GAMES_OF_EACH_FORM)
        {
            let Ok(game) = Game::from_rules(&random_rules(rng)) else {
                continue;
            };
            let mut solver = Solver::with_options(&game, &Options::new().max_positions(100_000));
            if !matches!(solver.is_searched(), Ok(false)) {
                continue;
            }
            let trial = trial(rng, &game, ".XO");
            let trials = &mut by_form[usize::from(trial.cpp().contains(SIGN_OF_PIECES))];
            if trials.len() < GAMES_OF_EACH_FORM {
                trials.push(trial);
            }
        }
        check(&Vec::from_iter(by_form.into_iter().flatten()));
    }
}
