//! Random searched strips, valued by the fast search and by the memo alone.

use fastrand::Rng;

use crate::base::{Answer, Budget, ErrorKind, Options, Result, SearchSettings};
use crate::engines::Engine;
use crate::engines::strips::StripEngine;
use crate::rules::Ruleset;
use crate::rules::strips::{Board, RuleFile, StripRuleset};

/// A board that costs the memo more than this is left out, to keep the tests quick.
const MEMO_POSITIONS: u64 = 20_000;

/// The cells of which moves and patterns are drawn. One that is written more often is more likely.
const CELLS: &str = "...XXOO?";

fn cells(rng: &mut Rng, len: usize, from: &str) -> String {
    let cell = |_| char::from(rng.choice(from.bytes()).unwrap());
    (0..len).map(cell).collect()
}

/// The start and the end of a move or a pattern, which now and then is that of the strip.
fn ends(rng: &mut Rng) -> [&'static str; 2] {
    [(); 2].map(|()| if rng.u8(..12) == 0 { "|" } else { "" })
}

fn random_move(rng: &mut Rng) -> String {
    let width = rng.usize(1..=3);
    let old = cells(rng, width, CELLS);
    let rewritten = |cell| match cell {
        '.' => cells(rng, 1, "XXO."),
        'X' => cells(rng, 1, "XXXOO."),
        'O' => cells(rng, 1, "OOOOOX."),
        _ => "?".to_owned(),
    };
    let new: String = old.chars().map(rewritten).collect();
    let [left, right] = ends(rng);
    format!("{left}{old}{right} -> {new}")
}

fn random_patterns(rng: &mut Rng, most: usize) -> Vec<String> {
    let count = rng.usize(..=most);
    let pattern = |_| {
        let width = rng.usize(1..=3);
        let [left, right] = ends(rng);
        let mark = cells(rng, 1, "XO");
        format!("{left}{mark}{}{right}", cells(rng, width, CELLS))
    };
    (0..count).map(pattern).collect()
}

/// The text of a rule file, which may be unsound.
fn random_file(rng: &mut Rng, has_dead: bool) -> String {
    let moves: Vec<String> = (0..rng.usize(1..=3)).map(|_| random_move(rng)).collect();
    let forbid = random_patterns(rng, 2);
    let win = random_patterns(rng, 1);
    let dead = random_patterns(rng, if has_dead { 2 } else { 0 });
    let mirror = rng.bool();
    format!("moves={moves:?}\nforbid={forbid:?}\nwin={win:?}\ndead={dead:?}\nmirror={mirror}")
}

/// A legal board, grown a cell at a time. It is shorter than `len` if it comes to a dead end.
fn random_board(rng: &mut Rng, ruleset: &StripRuleset, len: usize) -> Option<Board> {
    let symbols: String = ruleset.rules.symbols.iter().collect();
    let choices = symbols + &".".repeat(rng.usize(..4));
    let mut text = String::new();
    let mut board = None;
    for _ in 0..2 * len {
        let longer = text.clone() + &cells(rng, 1, &choices);
        if text.len() < len
            && let Ok(read) = ruleset.parse(&longer, &Budget::default())
            && ruleset.strip(&read).has_value(&Budget::default()) == Ok(true)
        {
            text = longer;
            board = Some(read);
        }
    }
    board
}

fn solve(engine: &mut StripEngine, board: &Board) -> Result<Answer> {
    engine.solve(std::slice::from_ref(board), usize::MAX)
}

/// Compares the two searches on boards of these lengths, and counts those that the fast one took.
fn compare(has_dead: bool, on_rings: bool, lens: std::ops::RangeInclusive<usize>) -> usize {
    let rounds = std::env::var("GRUNDY_ROUNDS").map_or(300, |rounds| rounds.parse().unwrap());
    let variations = SearchSettings::variations();
    let mut taken = 0;
    for (seed, &settings) in (0..rounds).zip(variations.iter().cycle()) {
        let mut rng = Rng::with_seed(seed);
        let text = random_file(&mut rng, has_dead);
        let Ok(RuleFile { mut ruleset, .. }) = RuleFile::parse(&text) else {
            continue;
        };
        if on_rings {
            ruleset = ruleset.on_rings();
        }
        let with_memo_steps = |memo_steps| Options::searching(SearchSettings { memo_steps, ..settings });
        let memo_only = with_memo_steps(u64::MAX).max_positions(MEMO_POSITIONS);
        let mut memo = StripEngine::new(&ruleset, &memo_only);
        let mut fast = StripEngine::new(&ruleset, &with_memo_steps(rng.choice([0, 500]).unwrap()));
        for _ in 0..3 {
            let len = rng.usize(lens.clone());
            let Some(board) = random_board(&mut rng, &ruleset, len) else {
                continue;
            };
            let expected = solve(&mut memo, &board).map_err(|error| error.kind());
            if expected == Err(ErrorKind::Limit) {
                continue;
            }
            let found = solve(&mut fast, &board).map_err(|error| error.kind());
            assert_eq!(found, expected, "{text}\n{} {settings:?}", ruleset.show(&board));
            let searches = fast.valuer.fast_searches();
            taken += usize::from(searches.iter().any(|search| search.has_taken_over()));
        }
    }
    taken
}

#[test]
fn long_lines_and_rings_get_the_values_and_moves_that_the_memo_gives() {
    assert!(compare(false, false, 20..=200) > 200);
    assert!(compare(false, true, 20..=200) > 200);
}

#[test]
fn boards_that_are_never_cut_do_so_too() {
    assert!(compare(true, false, 1..=24) > 200);
    assert!(compare(true, true, 1..=24) > 200);
}
