//! The letters and the styles that tell the components of a board apart.

use crate::screen::Style;

/// The names of the components. After the last they start again.
const LETTERS: &[u8] = b"abcdefghijklmnopqrstuvwxyz";

/// The name of component number `index`, from 0.
pub(super) fn letter(index: usize) -> char {
    char::from(LETTERS[index % LETTERS.len()])
}

/// Index 0 is the first component, so it counts as odd.
pub(super) fn style(index: usize) -> Style {
    if index.is_multiple_of(2) {
        Style::OddComponent
    } else {
        Style::EvenComponent
    }
}
