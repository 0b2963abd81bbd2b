//! Marks and names the independent stretches of boards, for an explanation.
//!
//! Each stretch gets a letter, which stands under its cells and beside its value. On a ring a
//! stretch may run past the last cell and go on from the first.

use grundy::blueprint::MoveList;
use grundy::{Component, Move, Position};

use super::boards::{self, Place};
use super::moves::StripMove;
use crate::presentation::interface::ComponentLabel;
use crate::presentation::letters::{letter, style};
use crate::screen::{Screen, Style};

/// The boards with each cell's letter under it, then a blank line.
pub(super) fn draw(position: &Position, components: &[Component], screen: Screen) -> String {
    let sizes = position.sizes();
    let mut shows_dead_cell = false;
    let mut text = boards::draw(position, screen, |place| {
        let board_len = sizes[place.part - 1];
        let first_on_board = components.partition_point(|component| component.part < place.part);
        let holder = (first_on_board..components.len())
            .take_while(|&index| components[index].part == place.part)
            .find(|&index| holds(&components[index], place, board_len));
        let Some(index) = holder else {
            shows_dead_cell = true;
            return Some(screen.paint(Style::Faint, "-"));
        };
        Some(screen.paint(style(index), &letter(index).to_string()))
    });
    if shows_dead_cell {
        text += "  (- is dead: taken, or never worth playing)\n";
    }
    text + "\n"
}

/// A component's letter and its cells, as in `strip 2, 4-7`.
pub(super) fn label(position: &Position, index: usize, component: &Component) -> ComponentLabel {
    let sizes = position.sizes();
    let mut extent = String::new();
    if sizes.len() > 1 {
        extent += &format!("strip {}, ", component.part);
    }
    extent += &component.cell.to_string();
    if component.len > 1 {
        let last_offset = (component.cell - 1) + (component.len - 1);
        let last_cell = last_offset % sizes[component.part - 1] + 1;
        extent += &format!("-{last_cell}");
    }
    ComponentLabel {
        name: letter(index).to_string(),
        extent,
    }
}

/// Whether `played` changes a cell of `component`. Its window may start outside.
pub(super) fn is_played_in(position: &Position, played: &Move, component: &Component) -> bool {
    let StripMove { place, writes } = StripMove::of(played);
    let board_len = position.sizes()[place.part - 1];
    (place.cell - 1..)
        .zip(writes.chars())
        .any(|(offset, symbol)| {
            let cell = offset % board_len + 1;
            let changes = position.symbol(place.part, cell) != Some(symbol);
            changes && holds(component, Place { cell, ..place }, board_len)
        })
}

/// Every move of a lone board, if they are at most `most`. Otherwise some that start in the first
/// cells of `component`, which may lie far along it.
pub(super) fn moves_near(position: &Position, component: &Component, most: usize) -> MoveList {
    let first = position.first_moves(most);
    if first.is_whole || component.cell == 1 {
        return first;
    }
    let board_len = position.sizes()[0];
    // A move's window may start at the cell before.
    let offsets = (component.cell - 2..component.cell - 1 + component.len).take(most);
    let at_each = offsets.filter_map(|offset| position.moves_at(1, offset % board_len + 1).ok());
    MoveList {
        moves: at_each.flatten().take(most).collect(),
        is_whole: false,
    }
}

/// Whether `place`, on the component's board of `board_len` cells, is one of its cells.
fn holds(component: &Component, place: Place, board_len: u64) -> bool {
    let cells_before = (place.cell + board_len - component.cell) % board_len;
    cells_before < component.len
}
