//! Marks winning moves and independent regions on pictures of grids.

use grundy::{Component, Move, Position};
use indexmap::IndexMap;

use super::picture::{self, Glyph, GridPicture};
use super::words::{cell_text, changes_of};
use crate::presentation::interface::ComponentLabel;
use crate::presentation::letters::{letter, style};
use crate::screen::{Screen, Style};
use crate::text::counted;

/// The rows of cells that the pictures of one grid's winning moves take at most, unless one picture
/// is taller: with the verdict and a few moves, that fills a small terminal.
const MOST_ROWS: usize = 16;

/// More grids than this would push an answer's moves off the screen.
const MOST_GRIDS: usize = 8;

/// So would a grid with more rows than this.
const TALLEST_GRID: usize = 32;

/// What the moves in one picture have in common.
#[derive(PartialEq, Eq, Hash)]
enum Sheet<'a> {
    /// Each writes this symbol in a single cell, so they cannot be confused.
    OneCell(char),
    /// A move that changes several cells has a picture to itself.
    Own(&'a Move),
}

/// Whether the grids are few, and each fits the screen.
pub(super) fn is_small(position: &Position, screen: Screen) -> bool {
    let part_count = position.sizes().len();
    let mut pictures = (1..=part_count).map(|part| GridPicture::of(position, part));
    part_count <= MOST_GRIDS
        && pictures.all(|picture| picture.fits(screen) && picture.row_count() <= TALLEST_GRID)
}

/// The grids, with what each of `moves` writes in brackets.
pub(super) fn draw_moves(position: &Position, moves: &[Move], screen: Screen) -> String {
    let mut left_out = 0;
    let mut text = picture::draw(position, screen, |part| {
        let plain = GridPicture::of(position, part);
        let sheets = sheets(moves.iter().filter(|played| played.part() == part));
        if sheets.is_empty() {
            return vec![plain];
        }
        let room = plain.count_across(screen) * (MOST_ROWS / (plain.row_count() + 1)).max(1);
        left_out += sheets.values().skip(room).map(Vec::len).sum::<usize>();
        let shown = sheets.values().take(room);
        shown.map(|moves| marked(plain.clone(), moves)).collect()
    });
    if left_out > 0 {
        let more = counted(left_out as u64, "more winning move");
        text += &format!("  (and {more})\n");
    }
    text
}

fn sheets<'a>(moves: impl Iterator<Item = &'a Move>) -> IndexMap<Sheet<'a>, Vec<&'a Move>> {
    let mut sheets: IndexMap<Sheet, Vec<&Move>> = IndexMap::new();
    for played in moves {
        let sheet = match changes_of(played) {
            [only] => Sheet::OneCell(only.symbol),
            _ => Sheet::Own(played),
        };
        sheets.entry(sheet).or_default().push(played);
    }
    sheets
}

fn marked(mut picture: GridPicture, moves: &[&Move]) -> GridPicture {
    for change in moves.iter().copied().flat_map(changes_of) {
        picture.put([change.row, change.column], Glyph::Marked(change.symbol));
    }
    picture
}

/// Each grid, and beside it the letter of each cell's component. Then a blank line.
pub(super) fn draw_components(
    position: &Position,
    components: &[Component],
    screen: Screen,
) -> String {
    let mut text = picture::draw(position, screen, |part| {
        let plain = GridPicture::of(position, part);
        let mut lettered = plain.clone();
        lettered.fill(Glyph::Painted('-', Style::Faint));
        let first = components.partition_point(|component| component.part < part);
        let end = components.partition_point(|component| component.part <= part);
        for (index, component) in (first..).zip(&components[first..end]) {
            for &cell in &component.cells {
                lettered.put(cell, Glyph::Painted(letter(index), style(index)));
            }
        }
        vec![plain, lettered]
    });
    let lettered_count: u64 = components.iter().map(|component| component.len).sum();
    if lettered_count < position.sizes().iter().sum() {
        text += "  (- is dead: taken, or never worth playing)\n";
    }
    text + "\n"
}

/// A component's letter and its cells, as in `grid 2, 6 from (1,3)`.
pub(super) fn label(position: &Position, index: usize, component: &Component) -> ComponentLabel {
    let mut extent = String::new();
    if position.sizes().len() > 1 {
        extent += &format!("grid {}, ", component.part);
    }
    if component.len > 1 {
        extent += &format!("{} from ", component.len);
    }
    extent.extend(component.cells.first().copied().map(cell_text));
    ComponentLabel {
        name: letter(index).to_string(),
        extent,
    }
}
