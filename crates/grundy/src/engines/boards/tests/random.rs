//! Random rules and boards.

use fastrand::Rng;

use crate::engines::boards::geometry::Turn;
use crate::rules::shapes::{Grid, Shape, ShapeCell, ShapeRules};
use crate::rules::strips::{Symbol, SymbolSet};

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

pub(super) fn random_rules(rng: &mut Rng) -> ShapeRules {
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
pub(super) fn random_grid(rng: &mut Rng, most: usize) -> Grid {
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
pub(super) fn padded(rng: &mut Rng, grid: &Grid, filler: Symbol) -> Grid {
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

/// Dominoes or other tiles of two or three cells, in some or all of their turns.
pub(super) fn random_tiling(rng: &mut Rng) -> ShapeRules {
    let tile = |rng: &mut Rng| loop {
        let shape = random_shape(rng, 3, |_, _| (SymbolSet::only(0), Some(1)));
        if shape.len() > 1 {
            return shape;
        }
    };
    let mut moves = Vec::new();
    for _ in 0..rng.u8(1..3) {
        let tile = tile(rng);
        let turn_count = rng.choice([4, 5, 8, 8]).unwrap();
        moves.extend(Turn::all().take(turn_count).map(|turn| turn.of(&tile)));
    }
    ShapeRules {
        symbols: vec!['.', 'X'],
        moves,
        ..ShapeRules::default()
    }
}

/// A board of up to 64 cells, of which 14 at most are empty. They lie along a random walk.
pub(super) fn random_holes(rng: &mut Rng) -> Grid {
    let rows = rng.usize(2..=8);
    let columns = rng.usize(2..=64 / rows);
    let mut cells = vec![1; rows * columns];
    let (mut row, mut column) = (rng.usize(..rows), rng.usize(..columns));
    for _ in 0..60 {
        if cells.iter().filter(|&&cell| cell == 0).count() < 14 {
            cells[row * columns + column] = 0;
        }
        row = row.saturating_add_signed(rng.isize(-1..=1)).min(rows - 1);
        column = column
            .saturating_add_signed(rng.isize(-1..=1))
            .min(columns - 1);
    }
    Grid {
        rows,
        columns,
        cells,
    }
}
