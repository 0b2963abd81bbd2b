//! Any graph, typed or in a file: it reads back as it is displayed, and its winning moves leave a
//! loss.
#![no_main]

use grundy::{Game, Options, Outcome, Position, Solver};

/// Small limits, so that a large graph is refused and not searched.
const MAX_MEMORY: u64 = 16 << 20;
const MAX_POSITIONS: u64 = 2000;

/// The winning moves that are played from each position.
const MOVES_CHECKED: usize = 2;

const GAMES: [&str; 3] = ["node-kayles", "arc-kayles", "poset"];

/// What the text follows when it is typed. None lets it name a file.
const PREFIXES: [&str; 6] = [
    "edges:",
    "g6:",
    "cycle:",
    "knights:",
    "petersen:",
    "hypercube:",
];

/// The endings that pick each format, and one that leaves it to the contents.
const ENDINGS: [&str; 3] = [".txt", ".col", ".g6"];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let [game, form, contents @ ..] = bytes else {
        return;
    };
    let game = Game::new(GAMES[usize::from(*game) % GAMES.len()]).unwrap();
    let options = Options::new()
        .threads(1)
        .max_memory(MAX_MEMORY)
        .max_positions(MAX_POSITIONS);
    let mut solver = Solver::with_options(&game, &options);
    if let Some(position) = read(&mut solver, usize::from(*form), contents) {
        check_reads_back(&position);
        check_winning_moves(&mut solver, &position);
    }
});

/// The position that `contents` state in the prefix or the ending that `form` picks.
fn read(solver: &mut Solver, form: usize, contents: &[u8]) -> Option<Position> {
    if let Some(prefix) = PREFIXES.get(form) {
        let typed = [prefix, str::from_utf8(contents).ok()?].concat();
        return solver.position([typed]).ok();
    }
    let file = tempfile::NamedTempFile::with_suffix(ENDINGS[form % ENDINGS.len()]).unwrap();
    std::fs::write(&file, contents).unwrap();
    solver.position([file.path().to_str()?]).ok()
}

fn check_reads_back(position: &Position) {
    let shown = position.to_string();
    let read_back = position.game().position(shown.split(' ')).unwrap();
    assert!(read_back.vertices(1).eq(position.vertices(1)));
    assert!(read_back.edges(1).eq(position.edges(1)));
}

fn check_winning_moves(solver: &mut Solver, position: &Position) {
    let Ok(answer) = solver.solve(position, MOVES_CHECKED) else {
        return;
    };
    for winning in &answer.winning_moves {
        if let Ok(reply) = solver.solve(&position.play(winning).unwrap(), 0) {
            assert_eq!(reply.outcome, Outcome::Loss);
        }
    }
}
