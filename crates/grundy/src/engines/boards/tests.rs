//! Every packing against a plain search of the whole board, under every setting.

use std::collections::HashMap;
use std::sync::Arc;

use fastrand::Rng;

use super::geometry::Turn;
use super::{BoardGame, BoardSearch, is_sure_to_end};
use crate::base::{Options, SearchSettings, mex};
use crate::rules::shapes::{Grid, Shape, ShapeCell, ShapeRules};
use crate::rules::strips::{OUTSIDE, Symbol, SymbolSet};

/// Plays by the definitions, one cell at a time.
struct Plain<'a> {
    game: &'a BoardGame,
    values: HashMap<Grid, u64>,
}

fn index_of(grid: &Grid, row: i32, column: i32) -> Option<usize> {
    let row = usize::try_from(row).ok().filter(|&row| row < grid.rows)?;
    let column = usize::try_from(column)
        .ok()
        .filter(|&column| column < grid.columns)?;
    Some(row * grid.columns + column)
}

/// The board after `shape` at each place where it matches.
fn afters<'a>(grid: &'a Grid, shape: &'a Shape) -> impl Iterator<Item = Grid> + 'a {
    let on_board = shape
        .iter()
        .find(|cell| !cell.matches.contains(OUTSIDE))
        .unwrap();
    (0..grid.cells.len()).filter_map(move |anchor| {
        let row = (anchor / grid.columns) as i32 - on_board.row;
        let column = (anchor % grid.columns) as i32 - on_board.column;
        let index = |cell: &ShapeCell| index_of(grid, row + cell.row, column + cell.column);
        let held = |cell| index(cell).map_or(OUTSIDE, |index| grid.cells[index]);
        if !shape.iter().all(|cell| cell.matches.contains(held(cell))) {
            return None;
        }
        let mut after = grid.clone();
        for cell in shape.iter().filter(|cell| cell.writes.is_some()) {
            after.cells[index(cell)?] = cell.writes?;
        }
        Some(after)
    })
}

fn holds(grid: &Grid, patterns: &[Shape]) -> bool {
    patterns
        .iter()
        .any(|pattern| afters(grid, pattern).next().is_some())
}

fn has_liberties(grid: &Grid) -> bool {
    let mut breathes: Vec<bool> = grid.cells.iter().map(|&cell| cell == 0).collect();
    loop {
        let is_reached = |&index: &usize| {
            let (row, column) = ((index / grid.columns) as i32, (index % grid.columns) as i32);
            let beside = [(0, 1), (1, 0), (0, -1), (-1, 0)].into_iter();
            let mut beside =
                beside.filter_map(|(down, right)| index_of(grid, row + down, column + right));
            !breathes[index]
                && beside.any(|other| {
                    breathes[other] && [0, grid.cells[index]].contains(&grid.cells[other])
                })
        };
        match (0..grid.cells.len()).find(is_reached) {
            Some(index) => breathes[index] = true,
            None => return !breathes.contains(&false),
        }
    }
}

impl Plain<'_> {
    fn options(&self, grid: &Grid) -> Vec<Grid> {
        let free = (0..grid.cells.len()).filter(|&index| grid.cells[index] == 0);
        match self.game {
            BoardGame::Shapes(rules) if holds(grid, &rules.dead) => Vec::new(),
            BoardGame::Shapes(rules) => {
                let all = rules.moves.iter().flat_map(|shape| afters(grid, shape));
                all.filter(|after| !holds(after, &rules.forbid)).collect()
            }
            BoardGame::NoGo => {
                let placed = |index, colour| {
                    let mut after = grid.clone();
                    after.cells[index] = colour;
                    after
                };
                let all = free.flat_map(|index| [placed(index, 1), placed(index, 2)]);
                all.filter(has_liberties).collect()
            }
            BoardGame::Chomp => {
                let bitten = |index: usize| {
                    let mut after = grid.clone();
                    let is_right = |other: &usize| other % grid.columns >= index % grid.columns;
                    (index..grid.cells.len())
                        .filter(is_right)
                        .for_each(|other| after.cells[other] = 1);
                    after
                };
                free.filter(|&index| index > 0).map(bitten).collect()
            }
        }
    }

    fn is_quiet(&self, grid: &Grid) -> bool {
        let BoardGame::Shapes(rules) = self.game else {
            return true;
        };
        let is_won = |grid: &Grid| holds(grid, &rules.win);
        rules.win.is_empty() || !is_won(grid) && !self.options(grid).iter().any(is_won)
    }

    fn value(&mut self, grid: &Grid) -> u64 {
        if let Some(&value) = self.values.get(grid) {
            return value;
        }
        let mut options = self.options(grid);
        options.retain(|after| self.is_quiet(after));
        let value = mex(options
            .iter()
            .map(|after| self.value(after))
            .collect::<Vec<_>>());
        self.values.insert(grid.clone(), value);
        value
    }
}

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

/// A shape of up to `most` cells. `cell` fills in what each matches and writes.
fn random_shape(
    rng: &mut Rng,
    most: usize,
    mut cell: impl FnMut(&mut Rng, usize) -> (SymbolSet, Option<Symbol>),
) -> Shape {
    let mut places = vec![(0, 1), (1, 0), (0, 1), (1, 1), (0, 2), (1, -1), (0, -1)];
    rng.shuffle(&mut places);
    places.insert(0, (0, 0));
    let mut shape = Shape::new();
    for (row, column) in places.into_iter().take(rng.usize(1..=most)) {
        if shape
            .iter()
            .all(|other| (other.row, other.column) != (row, column))
        {
            let (matches, writes) = cell(rng, shape.len());
            shape.push(ShapeCell {
                row,
                column,
                matches,
                writes,
            });
        }
    }
    shape
}

fn random_rules(rng: &mut Rng) -> ShapeRules {
    let is_tiling = rng.u8(..4) == 0;
    let is_placing = rng.bool();
    let read = |rng: &mut Rng| match rng.u8(..8) {
        0 => SymbolSet::ANY_CELL,
        1 => SymbolSet::END,
        _ => SymbolSet::only(rng.u8(..3)),
    };
    let rewrite = |rng: &mut Rng| {
        random_shape(rng, 4, |rng, index| {
            if !is_tiling && index > 0 && rng.u8(..3) == 0 {
                return (read(rng), None);
            }
            let from = if is_tiling || is_placing {
                0
            } else {
                rng.u8(..3)
            };
            (SymbolSet::only(from), Some((from + rng.u8(1..3)) % 3))
        })
    };
    let pattern = |rng: &mut Rng| {
        random_shape(rng, 4, |rng, index| match index {
            0 | 1 => (SymbolSet::only(rng.u8(1..3)), None),
            _ => (read(rng), None),
        })
    };
    let turns: Vec<Turn> = match rng.u8(..4) {
        0 => vec![
            Turn::NONE,
            rng.choice(Turn::all().collect::<Vec<_>>()).unwrap(),
        ],
        1 => vec![Turn::NONE, Turn::HALF],
        _ => Turn::all().collect(),
    };
    let swaps_colours = rng.bool();
    let closed = |shapes: Vec<Shape>| {
        let mut all: Vec<Shape> = shapes
            .iter()
            .flat_map(|shape| turns.iter().map(|turn| turn.of(shape)))
            .collect();
        if swaps_colours {
            all.extend(
                all.clone()
                    .iter()
                    .map(|shape| shape.iter().map(recoloured).collect::<Shape>()),
            );
        }
        indexmap::IndexSet::<Shape>::from_iter(all)
            .into_iter()
            .collect::<Vec<_>>()
    };
    let moves = closed((0..rng.u8(1..3)).map(|_| rewrite(rng)).collect());
    let mut patterns = |odds: u8| {
        let count = u8::from(!is_tiling && rng.u8(..odds) == 0) * rng.u8(1..3);
        closed(
            (0..count)
                .map(|_| pattern(rng))
                .filter(|shape| shape.len() > 1)
                .collect(),
        )
    };
    ShapeRules {
        symbols: vec!['.', 'X', 'O'],
        moves,
        forbid: patterns(2),
        win: patterns(3),
        dead: patterns(5),
    }
}

fn recoloured(&cell: &ShapeCell) -> ShapeCell {
    let swap = |symbol: Symbol| (3 - symbol) % 3;
    let is_symbol = cell.matches.is_single() && cell.matches != SymbolSet::END;
    ShapeCell {
        matches: if is_symbol {
            SymbolSet::only(swap(cell.matches.lowest()))
        } else {
            cell.matches
        },
        writes: cell.writes.map(swap),
        ..cell
    }
}

/// A board of up to `most` cells, which is often empty or symmetric.
fn random_grid(rng: &mut Rng, most: usize) -> Grid {
    let rows = rng.usize(1..=4);
    let columns = rng.usize((most / rows / 2).max(1)..=most / rows);
    let marks = rng.choice([0.0, 0.3, 0.7]).unwrap();
    let cell = |_| if rng.f64() < marks { rng.u8(1..3) } else { 0 };
    let mut cells: Vec<Symbol> = (0..rows * columns).map(cell).collect();
    if rng.u8(..3) == 0 {
        for index in 0..cells.len() / 2 {
            cells[index] = cells[cells.len() - 1 - index];
        }
    }
    Grid {
        rows,
        columns,
        cells,
    }
}

/// `grid` at a random place in a larger board, whose other cells hold `filler`.
fn padded(rng: &mut Rng, grid: &Grid, filler: Symbol) -> Grid {
    let rows = grid.rows + rng.usize(..=12);
    let columns = rng.usize(grid.columns..=1024 / rows);
    let corner = rng.usize(..=rows - grid.rows) * columns + rng.usize(..=columns - grid.columns);
    let mut cells = vec![filler; rows * columns];
    for (index, &cell) in grid.cells.iter().enumerate() {
        cells[corner + index / grid.columns * columns + index % grid.columns] = cell;
    }
    Grid {
        rows,
        columns,
        cells,
    }
}

fn rounds() -> u64 {
    std::env::var("GRUNDY_ROUNDS").map_or(150, |rounds| rounds.parse().unwrap())
}

#[test]
fn random_rules_on_small_boards() {
    let mut checked = 0;
    for seed in 0..rounds() {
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
    assert!(checked as u64 > rounds());
}

#[test]
fn random_rules_in_a_corner_of_a_large_board() {
    let mut checked = 0;
    for seed in 0..rounds() / 3 {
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
