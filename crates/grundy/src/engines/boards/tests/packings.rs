//! Every packing against a plain search of the whole board, under every setting.

use std::collections::HashMap;
use std::sync::Arc;

use fastrand::Rng;

use super::random::{padded, random_grid, random_holes, random_rules, random_tiling};
use super::reference::{Plain, has_liberties, holds};
use crate::base::{Options, SearchSettings};
use crate::engines::boards::{BoardGame, BoardSearch, is_sure_to_end};
use crate::engines::rounds::rounds;
use crate::rules::shapes::Grid;
use crate::rules::strips::SymbolSet;

/// The random games that are tried, unless `GRUNDY_ROUNDS` asks for more.
const ROUNDS: u64 = 150;

/// Checks `grids` under every setting and vector level, and counts those that have a value.
fn assert_like_plain(game: &BoardGame, grids: &[Grid]) -> usize {
    let values = HashMap::new();
    let mut plain = Plain { game, values };
    let quiet: Vec<&Grid> = grids.iter().filter(|grid| plain.is_quiet(grid)).collect();
    let settings = SearchSettings::variations()
        .into_iter()
        .map(Options::searching);
    let levels = [0, 128, 256];
    for options in settings.chain(levels.map(|bits| Options::new().vector_bits(bits))) {
        let mut search = BoardSearch::new(&options);
        for &grid in &quiet {
            let value = plain.value(grid);
            let case = format!("{game:?} {grid:?} {:?}", options.search);
            assert_eq!(
                search.has_value(game, grid, &[], 1),
                Ok(value == 1),
                "{case}"
            );
            assert_eq!(search.value(game, grid, &[]), Ok(value), "{case}");
            let parts = search.parts(game, grid, &[]).unwrap();
            assert_eq!(
                parts.iter().fold(0, |sum, part| sum ^ part.value),
                value,
                "{case}"
            );
        }
    }
    quiet.len()
}

#[test]
fn random_rules_on_small_boards() {
    let mut checked = 0;
    for seed in 0..rounds(ROUNDS) {
        let rng = &mut Rng::with_seed(seed);
        let rules = random_rules(rng);
        let is_tiling = rules
            .moves
            .iter()
            .flatten()
            .all(|cell| cell.matches == SymbolSet::only(0));
        let most = if is_tiling && rules.moves.iter().all(|shape| shape.len() > 1) {
            12
        } else {
            9
        };
        let mut grids: Vec<Grid> = (0..6).map(|_| random_grid(rng, most)).collect();
        grids.retain(|grid| !holds(grid, &rules.forbid));
        if is_sure_to_end(&rules) {
            checked += assert_like_plain(&BoardGame::Shapes(Arc::new(rules)), &grids);
        }
    }
    assert!(checked as u64 > rounds(ROUNDS));
}

#[test]
fn random_rules_in_a_corner_of_a_large_board() {
    let mut checked = 0;
    for seed in 0..rounds(ROUNDS) / 3 {
        let rng = &mut Rng::with_seed(seed);
        let mut rules = random_rules(rng);
        rules.symbols.push('#');
        let small = random_grid(rng, 6);
        let grid = padded(rng, &small, 3);
        if is_sure_to_end(&rules) && !holds(&grid, &rules.forbid) {
            checked += assert_like_plain(&BoardGame::Shapes(Arc::new(rules)), &[grid]);
        }
    }
    assert!(checked > 0);
}

#[test]
fn nogo_on_small_boards_and_long_rows() {
    let rng = &mut Rng::with_seed(1);
    let mut grids: Vec<Grid> = (0..60).map(|_| random_grid(rng, 9)).collect();
    for _ in 0..20 {
        let mut cells = Vec::new();
        for _ in 0..6 {
            cells.extend(vec![rng.u8(1..3); rng.usize(..30)]);
            cells.push(0);
        }
        let columns = cells.len();
        grids.push(Grid {
            rows: 1,
            columns,
            cells,
        });
    }
    grids.retain(has_liberties);
    assert!(assert_like_plain(&BoardGame::NoGo, &grids) > 40);
}

#[test]
fn chomp_on_bars_and_staircases() {
    let rng = &mut Rng::with_seed(1);
    let sizes = [(1, 1), (1, 12), (2, 9), (5, 3), (4, 4), (3, 7), (5, 5)];
    let grids = sizes.repeat(3).into_iter().map(|(rows, columns)| {
        let mut len = columns;
        let mut cells = Vec::new();
        for _ in 0..rows {
            cells.extend((0..columns).map(|column| u8::from(column >= len)));
            len -= rng.usize(..=len.min(1));
        }
        Grid {
            rows,
            columns,
            cells,
        }
    });
    assert!(assert_like_plain(&BoardGame::Chomp, &grids.collect::<Vec<_>>()) > 0);
}

/// Shapes that only fill cells, on boards that are large enough for every stage of the tiles.
#[test]
fn random_tilings_with_holes_on_boards_of_every_width() {
    for seed in 0..rounds(ROUNDS) / 3 {
        let rng = &mut Rng::with_seed(seed);
        let rules = random_tiling(rng);
        let small = random_holes(rng);
        let grids = [padded(rng, &small, 1), small];
        assert_eq!(
            assert_like_plain(&BoardGame::Shapes(Arc::new(rules)), &grids),
            2
        );
    }
}
