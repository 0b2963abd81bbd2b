//! Spells a packed part, for the message about a loop.

use super::compiled::PlanePacking;
use crate::engines::boards::bits::Bits;
use crate::engines::boards::keys::unpack;
use crate::engines::boards::packing::MAX_WORDS;

/// The symbols of the part `key`, in rows as users see them. `?` is a cell that it does not need.
pub(super) fn spelt(packing: &PlanePacking, key: &[u64]) -> String {
    let mut planes = vec![Bits::<MAX_WORDS>::NONE; packing.plane_count];
    unpack(key, &mut planes);
    planes.truncate(packing.symbols.len());
    let cells: Vec<u32> = planes.iter().flat_map(|plane| plane.cells()).collect();
    let span = |place: &dyn Fn(&u32) -> u32| {
        let places = cells.iter().map(place);
        places.clone().min().unwrap_or(0)..=places.max().unwrap_or(0)
    };
    let rows = span(&|cell| cell / packing.width);
    let columns = span(&|cell| cell % packing.width);
    let letter = |row: u32, column: u32| {
        let cell = row * packing.width + column;
        let plane = planes.iter().position(|plane| plane.has(cell));
        plane.map_or('?', |plane| {
            packing.letters[usize::from(packing.symbols[plane])]
        })
    };
    let lines: Vec<String> = if packing.is_transposed {
        let line = |column| rows.clone().map(|row| letter(row, column)).collect();
        columns.map(line).collect()
    } else {
        let line = |row| columns.clone().map(|column| letter(row, column)).collect();
        rows.map(line).collect()
    };
    lines.join("/")
}
