//! Random searched strips: short ones against the oracle, and long ones against the memo alone.

use std::ops::RangeInclusive;

use fastrand::Rng;

use super::random::{Features, RandomGame};
use super::shapes::stated_shapes;
use crate::base::{Answer, Budget, ErrorKind, Nimber, Options, Reductions, Result, SearchSettings};
use crate::engines::Engine;
use crate::engines::boards::{is_sure_to_end, is_sure_to_end_on_rings};
use crate::engines::oracle::assert_like_oracle_however_searched;
use crate::engines::rounds::seeds;
use crate::engines::strips::StripEngine;
use crate::rules::Ruleset;
use crate::rules::strips::{Board, RuleFile};

/// The most cells in a position that the oracle is asked about.
const ORACLE_CELLS: usize = 9;

/// A board that costs the memo more than this is left out, to keep the tests quick.
const MEMO_POSITIONS: u64 = 20_000;

/// Each combination of features in turn.
fn features_of(seed: u64) -> Features {
    Features {
        ranges: seed & 1 != 0,
        dead: seed & 2 != 0,
        rings: seed & 4 != 0,
    }
}

fn solve(engine: &mut StripEngine, board: &Board) -> Result<Answer> {
    engine.solve(std::slice::from_ref(board), usize::MAX)
}

/// The oracle cannot play a game that may loop.
fn is_sure_to_end_on_short_boards(game: &RandomGame) -> bool {
    let spelt = game.ruleset.spelt_for(ORACLE_CELLS as u64).unwrap();
    let shapes = stated_shapes(&spelt.rules);
    if spelt.topology.is_ring() {
        is_sure_to_end_on_rings(&shapes)
    } else {
        is_sure_to_end(&shapes)
    }
}

fn short_position(rng: &mut Rng, game: &RandomGame) -> Option<String> {
    let count = rng.choice([1, 1, 2]).unwrap();
    let may_be_hot = rng.u8(..4) == 0;
    let part = |_| {
        let len = rng.usize(2..=ORACLE_CELLS / count);
        let board = game.board(rng, len, may_be_hot)?;
        Some(game.ruleset.show(&board))
    };
    let parts: Vec<String> = (0..count).map(part).collect::<Option<_>>()?;
    Some(parts.join(" "))
}

#[test]
fn random_rules_agree_with_the_oracle_under_every_setting() {
    let mut compared = 0;
    for seed in seeds(400) {
        let mut rng = Rng::with_seed(seed);
        let features = features_of(seed);
        let game = RandomGame::new(&mut rng, features);
        let Some(game) = game.filter(is_sure_to_end_on_short_boards) else {
            continue;
        };
        let positions = (0..4).filter_map(|_| short_position(&mut rng, &game));
        let positions: Vec<String> = positions.collect();
        if !positions.is_empty() {
            let case = format!("{}\n{features:?}", game.text);
            assert_like_oracle_however_searched::<StripEngine>(&game.ruleset, &positions, &case);
            compared += positions.len();
        }
    }
    assert!(compared > 600, "{compared}");
}

/// Compares the two searches on boards of these lengths, and counts those that the fast one had.
fn compare_with_memo(features: Features, lens: RangeInclusive<usize>) -> usize {
    let variations = SearchSettings::variations();
    let mut taken = 0;
    for (seed, &settings) in seeds(150).zip(variations.iter().cycle()) {
        let mut rng = Rng::with_seed(seed);
        let Some(game) = RandomGame::new(&mut rng, features) else {
            continue;
        };
        let handing_over_after = |memo_positions| {
            Options::searching(SearchSettings {
                memo_positions,
                ..settings
            })
        };
        let memo_only = handing_over_after(u64::MAX).max_positions(MEMO_POSITIONS);
        let mut memo = StripEngine::new(&game.ruleset, &memo_only);
        let both = handing_over_after(rng.choice([0, 50]).unwrap());
        let mut fast = StripEngine::new(&game.ruleset, &both.max_positions(10 * MEMO_POSITIONS));
        // Without its reductions or its table, the fast search may be hopeless.
        let may_run_out = settings.reductions != SearchSettings::default().reductions
            || settings.most_table_bytes < u64::MAX;
        for _ in 0..3 {
            let len = rng.usize(lens.clone());
            let Some(board) = game.board(&mut rng, len, false) else {
                continue;
            };
            let expected = solve(&mut memo, &board).map_err(|error| error.kind());
            if expected == Err(ErrorKind::Limit) {
                continue;
            }
            let found = solve(&mut fast, &board).map_err(|error| error.kind());
            if may_run_out && found == Err(ErrorKind::Limit) {
                continue;
            }
            let shown = game.ruleset.show(&board);
            assert_eq!(found, expected, "{}\n{shown} {settings:?}", game.text);
            let searches = fast.valuer.fast_searches();
            taken += usize::from(searches.iter().any(|search| search.spent_in_all() > 0));
        }
    }
    taken
}

#[test]
fn longer_boards_get_the_values_and_moves_that_the_memo_gives() {
    for features in (0..8).map(features_of) {
        let is_cut = !features.dead && !features.ranges;
        let lens = if is_cut { 20..=200 } else { 8..=24 };
        let taken = compare_with_memo(features, lens);
        assert!(taken > 40, "{taken} with {features:?}");
    }
}

/// The value of `board`, and the positions that the fast search has spent on it.
fn search(rules: &str, board: &str, options: &Options) -> Result<(Option<Nimber>, u64)> {
    let ruleset = RuleFile::parse(rules).unwrap().ruleset;
    let board = ruleset.parse(board, &Budget::default()).unwrap();
    let mut engine = StripEngine::new(&ruleset, options);
    let value = engine.solve(&[board], 0)?.value;
    let searches = engine.valuer.fast_searches();
    Ok((value, searches.iter().map(|each| each.spent_in_all()).sum()))
}

fn memo_alone() -> Options {
    Options::searching(SearchSettings {
        memo_positions: u64::MAX,
        ..SearchSettings::default()
    })
}

#[test]
fn the_fast_search_answers_clobber_within_a_budget_that_the_memo_spends() {
    let clobber = "moves = ['XO -> .X', 'OX -> .O']\nmirror = true";
    let positions = 500_000;
    let by_memo = search(clobber, "(XO){100}", &memo_alone().max_positions(positions));
    assert_eq!(by_memo.unwrap_err().kind(), ErrorKind::Limit);
    let options = Options::new().threads(1).max_positions(positions);
    let (value, _) = search(clobber, "(XO){100}", &options).unwrap();
    assert_eq!(value, Some(Nimber(3)));
}

#[test]
fn a_rival_memo_answers_long_before_a_search_that_finds_no_cuts_has_spent_the_budget() {
    let rules = "moves = ['. -> X', 'O. -> OO']\nforbid = ['XX']";
    let board = "O.{60}";
    let uncut = Options::searching(SearchSettings {
        reductions: Reductions::all(false),
        memo_positions: 0,
        ..SearchSettings::default()
    });
    let (expected, _) = search(rules, board, &memo_alone()).unwrap();
    let (value, spent) = search(rules, board, &uncut).unwrap();
    assert_eq!(value, expected);
    assert!((1..2_000_000).contains(&spent), "{spent}");
}

#[test]
fn games_that_may_loop_stay_with_the_memo() {
    let rules = "moves = ['X. -> .X']\nmirror = true";
    let at_once = Options::searching(SearchSettings::variations()[0]);
    let error = search(rules, "X...X...", &at_once).unwrap_err();
    assert_eq!(error, search(rules, "X...X...", &memo_alone()).unwrap_err());
    assert!(error.to_string().contains("in the loop"), "{error}");
}
