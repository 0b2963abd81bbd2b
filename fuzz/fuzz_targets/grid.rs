//! Any text, as a grid's rule file, as one entry of such a file, as a position and as a saved grid.
//!
//! Random rules may loop or reach a limit, so an error is no failure. A panic is, and so is a grid
//! that does not read back as it is displayed, or a winning move that does not leave a loss.
#![no_main]

use std::{env, fs, process};

use grundy::{Game, Options, Outcome, Position, Solver};

/// Limits that keep one input quick.
const MAX_POSITIONS: u64 = 300;
const MOST_CELLS_SOLVED: u64 = 24;

/// The winning moves that are played from each position.
const MOVES_CHECKED: usize = 2;

/// Each reads positions in its own way.
const BUILT_IN: [&str; 3] = ["cram", "nogo", "chomp"];

/// The grids on which rules are tried.
const GRIDS: [&str; 4] = ["1x1", "1x5", "3x2", "X../..X"];

const SOUND_START: &str = "board = 'grid'\nturn = true\nmirror = true\ndiagonal = true\n";

/// The lines of a sound file, each of which the input takes the place of in turn.
const SOUND_ENTRIES: [(&str, &str); 4] = [
    ("moves", ". -> X"),
    ("forbid", "XX/X?"),
    ("win", "|X?{1,}X"),
    ("dead", "XXX"),
];

libfuzzer_sys::fuzz_target!(|text: &str| {
    check_rule_file(&format!("board = 'grid'\n{text}"));
    for (replaced, _) in SOUND_ENTRIES {
        let line = |(key, sound)| {
            let entry = if key == replaced { text } else { sound };
            format!("{key} = '{entry}'\n")
        };
        check_rule_file(&(SOUND_START.to_owned() + &SOUND_ENTRIES.map(line).concat()));
    }
    check_as_position(text);
});

fn check_rule_file(text: &str) {
    let Ok(game) = Game::from_rules(text) else {
        return;
    };
    for grid in GRIDS {
        if let Ok(position) = game.position([grid]) {
            check_winning_moves(&position);
        }
    }
}

fn check_as_position(text: &str) {
    let path = env::temp_dir().join(format!("grundy-fuzz-{}.txt", process::id()));
    fs::write(&path, text).unwrap();
    // The input itself must not choose a file to read.
    let names_a_file = text.to_lowercase().contains(".txt");
    for name in BUILT_IN {
        let game = Game::new(name).unwrap();
        let mut readings = vec![game.position([path.to_string_lossy()])];
        if !names_a_file {
            readings.push(game.position(text.split(' ')));
        }
        for position in readings.iter().flatten() {
            check_reads_back(position);
            check_winning_moves(position);
        }
    }
    fs::remove_file(path).unwrap();
}

fn check_reads_back(position: &Position) {
    let shown = position.to_string();
    let read_back = position.game().position(shown.split(' ')).unwrap();
    assert_eq!(read_back.to_string(), shown);
}

fn check_winning_moves(position: &Position) {
    if position.sizes().iter().sum::<u64>() > MOST_CELLS_SOLVED {
        return;
    }
    let options = Options::new().max_positions(MAX_POSITIONS).threads(1);
    let mut solver = Solver::with_options(position.game(), &options);
    let Ok(answer) = solver.solve(position, MOVES_CHECKED) else {
        return;
    };
    for winning in &answer.winning_moves {
        let after = position.play(winning).unwrap();
        if let Ok(reply) = solver.solve(&after, 0) {
            assert_eq!(reply.outcome, Outcome::Loss);
        }
    }
}
