//! From users' text to rules and positions.

pub(crate) mod board;
mod cells;
pub(crate) mod code;
pub(crate) mod number;
pub(crate) mod rule_file;
pub(crate) mod sets;
pub(crate) mod text;

/// The heap system of a code or a set.
#[cfg(test)]
pub(crate) fn heap_system(text: &str) -> crate::heaps::HeapSystem {
    sets::parse_set(text).map_or_else(
        || code::Code::parse(text).unwrap().system(),
        |set| set.unwrap().1,
    )
}
