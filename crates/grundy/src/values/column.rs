//! Values of consecutive heaps, in whichever width the table holds them.

use std::ops::Range;

/// The values of consecutive heaps of one kind.
#[derive(Clone, Copy)]
pub(crate) enum Column<'a> {
    Narrow(&'a [u16]),
    Wide(&'a [u32]),
}

/// Evaluates `$body` with `$values` bound to a column's slice, whichever its width. A loop in the
/// body is then compiled once for each width, and does not ask again for every value.
macro_rules! with_column {
    ($column:expr, $values:ident => $body:expr) => {
        match $column {
            $crate::values::Column::Narrow($values) => $body,
            #[allow(clippy::useless_conversion)]
            $crate::values::Column::Wide($values) => $body,
        }
    };
}
pub(crate) use with_column;

impl Column<'_> {
    pub fn len(self) -> usize {
        with_column!(self, values => values.len())
    }

    #[inline]
    pub fn get(self, index: usize) -> u32 {
        with_column!(self, values => u32::from(values[index]))
    }

    #[inline]
    pub fn slice(self, range: Range<usize>) -> Self {
        match self {
            Self::Narrow(values) => Self::Narrow(&values[range]),
            Self::Wide(values) => Self::Wide(&values[range]),
        }
    }

    /// The largest value, or 0 if there is none.
    pub fn max(self) -> u32 {
        with_column!(self, values => u32::from(values.iter().copied().fold(0, Ord::max)))
    }

    pub fn append_to(self, out: &mut Vec<u32>) {
        with_column!(self, values => out.extend(values.iter().map(|&value| u32::from(value))));
    }

    pub fn to_vec(self) -> Vec<u32> {
        let mut values = Vec::new();
        self.append_to(&mut values);
        values
    }
}
