//! Draws graphs. One whose vertices are the cells of a board is drawn as that board.
//!
//! ```text
//!      1  2  3
//!   1  o [o] o       edges a-b, b-c
//!   2  o  o  .       alone d
//! ```

use std::collections::HashSet;

use grundy::{Component, Move, Position, Vertex};

use super::names::{shown, taken_by};
use crate::presentation::grids::{Glyph, GridPicture, laid_out};
use crate::presentation::letters::{letter, style};
use crate::screen::Screen;

/// The most edges, or vertices on none, that are listed: about a screenful.
const MOST_LISTED: usize = 200;

/// The most graphs that are drawn without being asked for.
const MOST_UNASKED_GRAPHS: usize = 3;

/// Each graph of `position`. `mark` puts glyphs on the board of the graph with the given number.
fn draw_marked(
    position: &Position,
    screen: Screen,
    mark: impl Fn(usize, &mut GridPicture),
) -> String {
    let part_count = position.sizes().len();
    let mut text = String::new();
    for part in 1..=part_count {
        if part_count > 1 {
            text += &format!("graph {part}\n");
        }
        if position.rows(part).is_none() {
            text += &list_edges(position, part, screen);
            continue;
        }
        let mut picture = GridPicture::of(position, part);
        mark(part, &mut picture);
        text += &laid_out(&[picture], screen);
    }
    text
}

/// The graphs, with the vertices that `moves` choose in brackets. Edges are not marked.
pub(super) fn draw(position: &Position, moves: &[Move], screen: Screen) -> String {
    draw_marked(position, screen, |part, picture| {
        for played in moves.iter().filter(|played| played.part() == part) {
            if let [vertex] = taken_by(played)
                && let Some(cell) = cell_of(vertex)
            {
                picture.put(cell, Glyph::Marked('o'));
            }
        }
    })
}

/// The graphs, with each cell of a board named by the letter of its component.
pub(super) fn draw_components(
    position: &Position,
    components: &[Component],
    screen: Screen,
) -> String {
    let picture = draw_marked(position, screen, |part, picture| {
        let numbered = components.iter().enumerate();
        for (index, component) in numbered.filter(|(_, component)| component.part == part) {
            for cell in component.vertices.iter().filter_map(cell_of) {
                picture.put(cell, Glyph::Painted(letter(index), style(index)));
            }
        }
    });
    picture + "\n"
}

/// Whether `position` is a few boards, each of which fits across the screen.
pub(super) fn has_small_boards(position: &Position, screen: Screen) -> bool {
    let part_count = position.sizes().len();
    let is_small =
        |part| position.rows(part).is_some() && GridPicture::of(position, part).fits(screen);
    part_count <= MOST_UNASKED_GRAPHS && (1..=part_count).all(is_small)
}

/// The row and the column in a name such as `r2c3`.
fn cell_of(vertex: &Vertex) -> Option<[usize; 2]> {
    let (row, column) = vertex.name().strip_prefix('r')?.split_once('c')?;
    Some([row.parse().ok()?, column.parse().ok()?])
}

/// The edges of graph number `part`, and then the vertices that are on none.
fn list_edges(position: &Position, part: usize, screen: Screen) -> String {
    let is_directed = position.game().built_in_name() == Some("poset");
    let joint = if is_directed { "->" } else { "-" };
    let edges = position
        .edges(part)
        .map(|edge| edge.each_ref().map(shown).join(joint));
    let mut text = list_some("  edges", edges, screen);
    if position.edges(part).nth(MOST_LISTED).is_none() {
        let ends: HashSet<Vertex> = position.edges(part).flatten().collect();
        let lone = position
            .vertices(part)
            .filter(|vertex| !ends.contains(vertex));
        text += &list_some("  alone", lone.map(|vertex| shown(&vertex)), screen);
    }
    if text.is_empty() {
        return "  (no vertices)\n".to_owned();
    }
    text
}

/// The first `items` after `label`. It is empty if there are none.
fn list_some(label: &str, mut items: impl Iterator<Item = String>, screen: Screen) -> String {
    let mut listed: Vec<String> = items.by_ref().take(MOST_LISTED).collect();
    if listed.is_empty() {
        return String::new();
    }
    listed.extend(items.next().map(|_| "...".to_owned()));
    screen.list(label, listed)
}
