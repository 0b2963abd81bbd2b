//! Random codes and rule files.

use std::sync::Arc;

use fastrand::Rng;

use crate::base::{Budget, Options};
use crate::engines::misere::{HasMisere, MisereEngine};
use crate::rules::Ruleset;
use crate::rules::arithmetic::{NumberFile, NumberRuleset};
use crate::rules::heaps::HeapRuleset;
use crate::rules::strips::{RuleFile, StripRuleset};

pub(super) type EngineOf<E> = MisereEngine<<E as HasMisere>::Pieces>;

/// An engine with a budget of so many `positions`.
pub(super) fn engine<E: HasMisere<Rules: Clone>>(rules: &E::Rules, positions: u64) -> EngineOf<E> {
    MisereEngine::new(
        &Arc::new(rules.clone()),
        &Options::new().max_positions(positions),
    )
}

fn pick<'a>(rng: &mut Rng, words: &[&'a str]) -> &'a str {
    words[rng.usize(..words.len())]
}

/// A code, mostly octal, and sometimes with three heaps or with unequal ones.
pub(super) fn code(rng: &mut Rng) -> (String, HeapRuleset) {
    let digits = [
        "0", "1", "1", "2", "3", "3", "4", "5", "5", "6", "7", "7", "F", "9", "7!", "5!",
    ];
    let tail: String = (0..rng.usize(1..=3)).map(|_| pick(rng, &digits)).collect();
    let code = format!("{}.{tail}", pick(rng, &["0", "0", "0", "4"]));
    let rules = HeapRuleset::read(&code).unwrap().unwrap();
    (code, rules)
}

/// A strip game in which play ends, since every move fills a cell.
pub(super) fn strip_game(rng: &mut Rng) -> (String, StripRuleset) {
    let moves = [
        ". -> X",
        ". -> X",
        ". -> O",
        ".. -> XX",
        ".. -> XO",
        "... -> XXX",
        ".?. -> X?X",
        "X. -> XX",
        "|. -> |O",
        ".. -> .X",
        ".O -> XO",
        ".{1,2} -> X{1,2}",
    ];
    let patterns = [
        "XX", "XX", "OO", "XO", "OX", "X.X", "X?O", "|X", "O|", "XXX", "X.", "XOX",
    ];
    let list = |rng: &mut Rng, words: &[&str], counts: &[usize]| {
        let count = counts[rng.usize(..counts.len())];
        format!(
            "{:?}",
            (0..count).map(|_| pick(rng, words)).collect::<Vec<_>>()
        )
    };
    let text = format!(
        "moves = {}\nforbid = {}\nwin = {}\nmirror = {}",
        list(rng, &moves, &[1, 1, 2, 3]),
        list(rng, &patterns, &[0, 1, 1, 2]),
        list(rng, &patterns, &[0, 0, 1]),
        rng.bool()
    );
    let rules = RuleFile::parse(&text).unwrap().ruleset;
    match rng.usize(..4) {
        0 => (text + "\non rings", rules.on_rings()),
        _ => (text, rules),
    }
}

/// A legal board of `len` cells, about one in `sparsity` of which is marked.
pub(super) fn board(
    rng: &mut Rng,
    rules: &StripRuleset,
    len: usize,
    sparsity: usize,
) -> Option<String> {
    let symbols = &rules.rules.symbols;
    let mut cell = || {
        symbols[if rng.usize(..sparsity) == 0 {
            rng.usize(1..symbols.len())
        } else {
            0
        }]
    };
    let board: String = (0..len).map(|_| cell()).collect();
    rules
        .parse(&board, &Budget::default())
        .is_ok()
        .then_some(board)
}

/// Arithmetic that is a heap system, on one number or with a state beside it.
pub(super) fn number_game(rng: &mut Rng) -> (String, NumberRuleset) {
    let single = [
        "n - 1",
        "n - 2",
        "n - 3 if n > 4",
        "n - k for k in range(2, 5)",
        "Sum(1, n - 3)",
        "Sum() if n == 5",
        "Sum(a, n - a - 1) for a in range(n)",
        "Sum(a, n - a - 2) for a in range(2, n - 3)",
        "Sum(a, n - a) for a in range(1, n) if a != n - a",
        "WIN if n == 2",
        "2 if n > 6",
    ];
    let with_state = [
        "(n - 1, s)",
        "(n - 2, 1 - s)",
        "(n, 0) if s == 1",
        "(n - 3, 1) if s == 0",
        "Sum((a, 0), (n - a - 2, s)) for a in range(1, n - 2)",
        "Sum((n - 2, s), (1, 1)) if n > 2",
    ];
    let (heap, moves) = if rng.usize(..3) == 0 {
        ("n, s", &with_state[..])
    } else {
        ("n", &single[..])
    };
    let moves: Vec<&str> = (0..rng.usize(1..=3)).map(|_| pick(rng, moves)).collect();
    let text = format!("heap = '{heap}'\nmoves = {moves:?}");
    let rules = Arc::new(NumberFile::parse(&text).unwrap().rules);
    (text, NumberRuleset { rules })
}

/// A position of such a game whose heap is `n`.
pub(super) fn point(rng: &mut Rng, rules: &NumberRuleset, n: u64) -> String {
    match rules.number_names().len() {
        1 => n.to_string(),
        _ => format!("{n},{}", rng.u8(..2)),
    }
}
