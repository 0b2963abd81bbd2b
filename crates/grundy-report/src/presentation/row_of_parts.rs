//! What heaps and numbers share: a position is a row of numbered parts, and a move replaces one.

use std::fmt::Display;

use grundy::{Error, ErrorKind, Position, Result};

use super::interface::TypedMove;
use crate::screen::Screen;

/// What stands between a part and what a move leaves of it.
pub(crate) const ARROW: &str = "->";

/// `parts`, each after `noun` and its number, as in `heap 1: 5   heap 2: 0`.
pub(crate) fn parts_in_a_row(
    noun: &str,
    parts: impl IntoIterator<Item = impl Display>,
    screen: Screen,
) -> String {
    // The list puts a comma and a space between parts, and a part has no space.
    let label = |(number, part)| format!("{noun} {number}: {part}");
    let listed = screen.list(" ", (1_usize..).zip(parts).map(label));
    let spaced = listed.replace(", ", "   ").replace(",\n  ", "\n");
    format!("{}\n", spaced.trim_end())
}

/// What a typed move leaves: `2` in both `5 -> 2` and `2`. It is an error if the part is not what
/// stands before the arrow.
pub(super) fn after_arrow<'a>(position: &Position, typed: &TypedMove<'a>) -> Result<&'a str> {
    let Some((before, after)) = typed.rest.split_once(ARROW) else {
        return Ok(typed.rest);
    };
    let Some(part) = position.part_alone(typed.part, u64::MAX) else {
        return Ok(after);
    };
    if before.trim().is_empty() {
        return Ok(after);
    }
    let stated = position.game().position([before.trim()])?.to_string();
    if stated != part.to_string() {
        let message = format!("the move starts from {stated}, but that is {part} now");
        return Err(Error::new(ErrorKind::Input, message));
    }
    Ok(after)
}
