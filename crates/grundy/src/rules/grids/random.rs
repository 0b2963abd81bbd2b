//! Random rules and positions on grids, for tests.

use std::sync::Arc;

use fastrand::Rng;

use super::file::GridFile;
use super::ruleset::{GridRules, GridRuleset};
use crate::base::Budget;
use crate::rules::Ruleset;
use crate::rules::strips::{EMPTY, Symbol};

/// The letters of random rules. Every move raises a cell along this order, or else captures.
const LETTERS: [char; 3] = ['.', 'X', 'O'];

/// Moves with ranges, each of which raises cells and lowers none.
const RANGED_MOVES: [&str; 6] = [
    ".{1,} -> X{1,}",
    ".{2,3} -> X{2,3}",
    ".?{0,}. -> X?{0,}O",
    "X.{0,}. -> X.{0,}O",
    "|.{1,2} -> |O{1,2}",
    ".X{1,}. -> XO{1,}X",
];

/// Moves that take one stone off the board. Play ends if there are no others.
const CAPTURES: [&str; 6] = [
    "XO -> .X",
    "OX -> .O",
    "XX. -> ..X",
    "X?/?O -> .?/?X",
    "X.{0,}O -> ..{0,}X",
    "O| -> .|",
];

const RANGED_PATTERNS: [&str; 6] = [
    "X?{0,}X", "X.{1,}O", "|X{1,}|", "OX{1,2}O", "X{2,}", "|?{0,1}O",
];

/// The game that the text of a sound rule file states.
pub(crate) fn ruleset_of(text: &str) -> GridRuleset {
    let file = GridFile::parse(text).unwrap_or_else(|error| panic!("{text}\n{error}"));
    GridRuleset::new(GridRules::Written(Arc::new(file.rules)))
}

/// The text of a rule file with any of the keys, in which play always ends.
pub(crate) fn random_rule_file(rng: &mut Rng) -> String {
    let is_of_captures = rng.u32(..6) == 0;
    let mut moves = Vec::new();
    for _ in 0..rng.usize(1..=3) {
        moves.push(match rng.u32(..8) {
            _ if is_of_captures => rng.choice(CAPTURES).unwrap().into(),
            0 => rng.choice(RANGED_MOVES).unwrap().into(),
            1..=3 => format!(". -> {}", rng.choice(['X', 'X', 'O']).unwrap()),
            _ => random_move(rng),
        });
    }
    let mut text = format!("board = 'grid'\nmoves = {moves:?}\n");
    for key in ["forbid", "win", "dead"] {
        let count = rng.choice([0, 0, 0, 1, 1, 2]).unwrap();
        let patterns: Vec<String> = (0..count).map(|_| random_pattern(rng)).collect();
        text += &format!("{key} = {patterns:?}\n");
    }
    for key in ["turn", "mirror", "diagonal"] {
        text += &format!("{key} = {}\n", rng.bool());
    }
    text
}

/// A legal grid of at most `most_cells` cells, as users type it. `None` if none was met.
pub(crate) fn random_grid(rng: &mut Rng, rules: &GridRuleset, most_cells: usize) -> Option<String> {
    const TRIES: usize = 30;
    let mut tries = (0..TRIES).map(|_| any_grid(rng, rules, most_cells));
    tries.find(|text| rules.parse(text, &Budget::default()).is_ok())
}

fn any_grid(rng: &mut Rng, rules: &GridRuleset, most_cells: usize) -> String {
    let short_side = rng.usize(1..=most_cells.isqrt());
    let long_side = rng.usize(short_side..=most_cells / short_side);
    let mut sides = [short_side, long_side];
    rng.shuffle(&mut sides);
    let [rows, columns] = sides;
    let marked_share = rng.choice([0.0, 0.2, 0.5, 1.0]).unwrap();
    let mut letter = |_| {
        let symbol = rng.usize(..rules.letters().len()) as Symbol;
        let is_marked = rng.f64() < marked_share;
        rules.letter(if is_marked { symbol } else { EMPTY })
    };
    let row = |_| (0..columns).map(&mut letter).collect();
    (0..rows).map(row).collect::<Vec<String>>().join("/")
}

/// A few cells from `choices` in one row or two, which may differ in length, perhaps at an edge.
fn random_cells(rng: &mut Rng, choices: &[char]) -> String {
    let lengths: &[usize] = rng
        .choice([&[2][..], &[2], &[3], &[1, 1], &[2, 2], &[2, 1], &[1, 2]])
        .unwrap();
    let mut row = |&len: &usize| (0..len).map(|_| rng.choice(choices).unwrap()).collect();
    let rows: Vec<String> = lengths.iter().map(&mut row).collect();
    match rng.u32(..10) {
        0 => format!("|{}", rows.join("/|")),
        1 => format!("|/{}", rows.join("/")),
        2 if rows.len() == 1 => format!("{}|", rows[0]),
        _ => rows.join("/"),
    }
}

fn random_pattern(rng: &mut Rng) -> String {
    if rng.u32(..5) == 0 {
        return rng.choice(RANGED_PATTERNS).unwrap().into();
    }
    random_cells(rng, &['X', 'X', 'X', 'X', 'O', 'O', '.', '?'])
}

fn random_move(rng: &mut Rng) -> String {
    loop {
        let before = random_cells(rng, &['.', '.', '.', '.', '.', 'X', 'O', '?']);
        let raise = |cell: char| match LETTERS.iter().position(|&letter| letter == cell) {
            Some(rank) => LETTERS[rng.usize(rank..LETTERS.len())],
            None => cell,
        };
        let after: String = before.chars().map(raise).collect();
        if after != before {
            return format!("{before} -> {after}");
        }
    }
}
