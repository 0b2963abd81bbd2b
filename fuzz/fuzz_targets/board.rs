//! Any board or heap: it reads back as it is displayed, and its winning moves leave a loss.
#![no_main]

use std::cell::RefCell;

use grundy::{Game, Options, Outcome, Position, Solver};

/// The last size that is computed. It is enough to prove Kayles, and quick for the others.
const LIMIT: u64 = 500;

/// The winning moves that are played from each position.
const MOVES_CHECKED: usize = 2;

/// A repeated group such as `(XO){20}` is laid out in full, which is slow rather than wrong. Text
/// that has one is skipped if it has more digits than this, or a longer board than the next.
const MAX_DIGITS_WITH_GROUP: usize = 2;
const MAX_SIZE_WITH_GROUP: u64 = 5000;

thread_local! {
    /// Kept from one input to the next, so that their tables are computed once.
    static SOLVERS: RefCell<Vec<Solver>> = RefCell::new(solvers());
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    SOLVERS.with_borrow_mut(|solvers| {
        for solver in solvers {
            if let Some(position) = read_if_quick(solver.game(), text) {
                check_reads_back(&position);
                check_winning_moves(solver, &position);
            }
        }
    });
});

/// A solver for each of a few games, and for those on strips a second one on rings.
fn solvers() -> Vec<Solver> {
    let options = Options::new().limit(LIMIT);
    let mut solvers = Vec::new();
    for name in ["nmttt", "treblecross", "kayles"] {
        let game = Game::new(name).unwrap();
        solvers.push(Solver::with_options(&game, &options));
        if let Ok(on_rings) = game.ring() {
            solvers.push(Solver::with_options(&on_rings, &options));
        }
    }
    solvers
}

/// The position that `text` states, unless it states none or one that would be slow.
fn read_if_quick(game: &Game, text: &str) -> Option<Position> {
    let has_group = text.contains('(');
    if has_group && text.matches(char::is_numeric).count() > MAX_DIGITS_WITH_GROUP {
        return None;
    }
    let position = game.position(text.split(' ')).ok()?;
    let sizes = position.sizes();
    if has_group && sizes.iter().any(|&size| size > MAX_SIZE_WITH_GROUP) {
        return None;
    }
    Some(position)
}

fn check_reads_back(position: &Position) {
    let shown = position.to_string();
    let read_back = position.game().position(shown.split(' ')).unwrap();
    assert_eq!(read_back.to_string(), shown);
}

fn check_winning_moves(solver: &mut Solver, position: &Position) {
    // The position may be past the limit.
    let Ok(answer) = solver.solve(position, MOVES_CHECKED) else {
        return;
    };
    for winning in &answer.winning_moves {
        let after = position.play(winning).unwrap();
        assert_eq!(solver.solve(&after, 0).unwrap().outcome, Outcome::Loss);
    }
}
