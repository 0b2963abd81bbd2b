//! The names of a graph's vertices, and their order.

use std::cmp::Ordering;
use std::fmt;

use serde::Serialize;

use super::share::ALLOCATION_OVERHEAD;

/// A vertex of a graph, by name. Names sort as people expect, with `v2` before `v10`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Vertex(Box<str>);

impl Vertex {
    pub(crate) fn new(name: impl Into<Box<str>>) -> Self {
        Self(name.into())
    }

    /// Its name.
    pub fn name(&self) -> &str {
        &self.0
    }

    /// The memory that it takes in a list.
    pub(crate) fn bytes(&self) -> u64 {
        (size_of::<Self>() + self.0.len()) as u64 + ALLOCATION_OVERHEAD
    }
}

impl AsRef<str> for Vertex {
    fn as_ref(&self) -> &str {
        self.name()
    }
}

impl fmt::Display for Vertex {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

impl Ord for Vertex {
    fn cmp(&self, other: &Self) -> Ordering {
        let by_pieces = pieces(&self.0).cmp(pieces(&other.0));
        by_pieces.then_with(|| self.0.cmp(&other.0))
    }
}

impl PartialOrd for Vertex {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// What names are compared by.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum NamePiece<'a> {
    /// A run of digits, without its leading zeros.
    Number {
        len: usize,
        digits: &'a [u8],
    },
    Byte(u8),
}

fn pieces(name: &str) -> impl Iterator<Item = NamePiece<'_>> {
    let are_digits = |left: &u8, right: &u8| left.is_ascii_digit() && right.is_ascii_digit();
    name.as_bytes().chunk_by(are_digits).map(|run| {
        if !run[0].is_ascii_digit() {
            return NamePiece::Byte(run[0]);
        }
        let zeros = run.iter().take_while(|&&digit| digit == b'0').count();
        NamePiece::Number {
            len: run.len() - zeros,
            digits: &run[zeros..],
        }
    })
}

#[cfg(test)]
mod tests {
    use super::Vertex;

    #[test]
    fn numbers_in_names_sort_by_value() {
        let names = ["", "0", "02", "2", "10", "a", "r2c9", "r2c10", "r10c1"];
        assert!(names.map(Vertex::new).is_sorted_by(|low, high| low < high));
    }
}
