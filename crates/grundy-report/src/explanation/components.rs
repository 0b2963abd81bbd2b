//! The independent components of a position, as a picture and a table.

use grundy::{Component, Position};

use crate::number::to_usize;
use crate::presentation::presentation_of;
use crate::screen::Screen;
use crate::text::columns;

/// The most components that get a row of their own: one for each letter that can name them.
pub const MOST_ROWS: usize = 26;

/// The position with its components marked, and a table with one `entry` for each, by its index. A
/// last row has the name and the entry of their `total`, if there is one.
pub(super) fn with_column(
    position: &Position,
    components: &[Component],
    heading: &str,
    entry: impl Fn(usize) -> String,
    total: Option<[&str; 2]>,
    screen: Screen,
) -> String {
    let presentation = presentation_of(position.game());
    let words = presentation.words();
    let headings = [words.component_name, words.component_extent, heading];
    let mut rows = vec![headings.map(String::from)];
    let (shown, others) = components.split_at(components.len().min(MOST_ROWS));
    for (index, component) in shown.iter().enumerate() {
        let label = presentation.label_component(position, index, component);
        rows.push([label.name, label.extent, entry(index)]);
    }
    if !others.is_empty() {
        rows.push([&format!("{} more", others.len()), "", ""].map(String::from));
    }
    rows.extend(total.map(|[name, entry]| [name, "", entry].map(String::from)));
    presentation.draw_components(position, components, screen) + &columns(&rows, "  ")
}

/// The position with its components marked, and a table of their values and the xor.
pub(super) fn with_xor(position: &Position, components: &[Component], screen: Screen) -> String {
    let presentation = presentation_of(position.game());
    let words = presentation.words();
    let label = |index: usize| {
        let label = presentation.label_component(position, index, &components[index]);
        [label.name, label.extent]
    };
    let headings = [words.component_name, words.component_extent];
    let values = components.iter().map(|component| component.value.0);
    presentation.draw_components(position, components, screen)
        + &table_with_xor(headings, values, label)
}

/// A table of `values` and their xor. `label` gives the name and the extent of each, by its index.
pub(super) fn table_with_xor(
    [name_heading, extent_heading]: [&str; 2],
    values: impl ExactSizeIterator<Item = u64> + Clone,
    label: impl Fn(usize) -> [String; 2],
) -> String {
    let largest = values.clone().max().unwrap_or(0);
    let bits = to_usize(largest.max(1).ilog2()) + 1;
    let row = |[name, extent]: [String; 2], value: u64| {
        [name, extent, value.to_string(), format!("{value:0bits$b}")]
    };
    let xor_from = |first| values.clone().skip(first).fold(0, |sum, value| sum ^ value);

    let mut rows = vec![[name_heading, extent_heading, "value", "binary"].map(String::from)];
    for (index, value) in values.clone().enumerate().take(MOST_ROWS) {
        rows.push(row(label(index), value));
    }
    if values.len() > MOST_ROWS {
        let name = format!("{} more", values.len() - MOST_ROWS);
        rows.push(row([name, String::new()], xor_from(MOST_ROWS)));
    }
    rows.push(row(["xor".to_owned(), String::new()], xor_from(0)));
    columns(&rows, "  ")
}
