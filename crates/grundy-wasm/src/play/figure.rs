//! What the page draws for each part of a position.

use std::collections::HashSet;

use grundy::blueprint::Rulebook;
use grundy::{PlayedOn, Position, Vertex};
use serde::Serialize;

use super::record::{Replay, part_texts};

/// The most parts that are drawn. More would fill many screens.
pub(super) const MOST_PARTS: usize = 26;

/// The most cells of one strip or grid that are drawn, each as a button: 30 by 30.
const MOST_CELLS: u64 = 900;

/// The most tokens of one heap that are drawn. Nobody counts more by eye.
pub(super) const MOST_TOKENS: u64 = 60;

// The largest graph that is drawn. Its layout takes time quadratic in the vertices.
const MOST_VERTICES: u64 = 100;
const MOST_EDGES: usize = 1000;

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub(super) enum Figure {
    Strip {
        cells: Vec<char>,
        empty: char,
        is_ring: bool,
    },
    Grid {
        rows: Vec<Vec<char>>,
        empty: char,
    },
    /// A heap, or the several numbers of one part.
    Tokens {
        rows: Vec<TokenRow>,
    },
    Graph {
        /// All that the graph had at the start, so that the picture stays still.
        vertices: Vec<DrawnVertex>,
        /// Their ends are places in `vertices`, from 0.
        edges: Vec<[usize; 2]>,
        is_directed: bool,
        /// Whether a move is an edge, which can then be clicked too.
        takes_edges: bool,
    },
    /// A part that is too large to draw.
    Text {
        text: String,
    },
}

#[derive(Serialize)]
pub(super) struct TokenRow {
    /// The number's name, if the part has several.
    name: Option<String>,
    size: String,
    /// The same size, if its tokens are drawn.
    tokens: Option<u64>,
}

#[derive(Serialize)]
pub(super) struct DrawnVertex {
    name: Vertex,
    is_taken: bool,
}

/// The figures of the first [`MOST_PARTS`] parts.
pub(super) fn figures(replay: &Replay) -> Vec<Figure> {
    let position = &replay.current;
    let figure = |(part, text)| {
        if is_drawn(replay, part) {
            draw(replay, part)
        } else {
            Figure::Text { text }
        }
    };
    (1..=MOST_PARTS)
        .zip(part_texts(position))
        .map(figure)
        .collect()
}

/// Whether part number `part`, from 1, has a figure with spots to click.
pub(super) fn is_drawn(replay: &Replay, part: usize) -> bool {
    let Replay { start, current, .. } = replay;
    if !(1..=current.sizes().len().min(MOST_PARTS)).contains(&part) {
        return false;
    }
    match current.game().played_on() {
        PlayedOn::Strips | PlayedOn::Grids => current.sizes()[part - 1] <= MOST_CELLS,
        PlayedOn::Graphs => {
            start.sizes()[part - 1] <= MOST_VERTICES && start.edges(part).nth(MOST_EDGES).is_none()
        }
        _ => !numbers_of(current, part).is_empty(),
    }
}

/// The size of a heap, or the numbers of a part. One in which `WIN` has been played has none.
pub(super) fn numbers_of(position: &Position, part: usize) -> Vec<u64> {
    match position.game().played_on() {
        PlayedOn::Numbers => position.numbers()[part - 1].to_vec(),
        _ => vec![position.sizes()[part - 1]],
    }
}

/// The cells of a grid, or of a strip as a grid of one row.
pub(super) fn cells_of(position: &Position, part: usize) -> Vec<Vec<char>> {
    if let Some(rows) = position.rows(part) {
        return rows.iter().map(|row| row.chars().collect()).collect();
    }
    vec![
        (1..)
            .map_while(|cell| position.symbol(part, cell))
            .collect(),
    ]
}

fn draw(replay: &Replay, part: usize) -> Figure {
    let position = &replay.current;
    let game = position.game();
    match game.played_on() {
        PlayedOn::Strips => Figure::Strip {
            cells: cells_of(position, part).concat(),
            empty: game.symbols()[0],
            is_ring: game.is_ring(),
        },
        PlayedOn::Grids => Figure::Grid {
            rows: cells_of(position, part),
            empty: game.symbols()[0],
        },
        PlayedOn::Graphs => draw_graph(replay, part),
        _ => {
            let names = game.numbers();
            let row = |(index, size): (usize, u64)| TokenRow {
                name: (names.len() > 1).then(|| names[index].clone()),
                size: size.to_string(),
                tokens: (size <= MOST_TOKENS).then_some(size),
            };
            let numbers = numbers_of(position, part).into_iter();
            Figure::Tokens {
                rows: numbers.enumerate().map(row).collect(),
            }
        }
    }
}

fn draw_graph(replay: &Replay, part: usize) -> Figure {
    let Replay { start, current, .. } = replay;
    let all: Vec<Vertex> = start.vertices(part).collect();
    let left: HashSet<Vertex> = current.vertices(part).collect();
    let place = |end: Vertex| all.partition_point(|vertex| *vertex < end);
    let edges = start.edges(part).map(|ends| ends.map(place)).collect();
    let vertex = |name: Vertex| DrawnVertex {
        is_taken: !left.contains(&name),
        name,
    };
    let rulebook = start.game().rulebook();
    Figure::Graph {
        vertices: all.into_iter().map(vertex).collect(),
        edges,
        is_directed: matches!(rulebook, Ok(Rulebook::Poset)),
        takes_edges: matches!(rulebook, Ok(Rulebook::ArcKayles)),
    }
}
