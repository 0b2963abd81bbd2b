//! The heaps that a move leaves: how many, of which kinds, and under what rule on their sizes.

/// How a move arranges the tokens that it does not take. Every heap that it leaves is non-empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[doc(hidden)]
pub enum Leaves {
    /// The move must take the whole heap.
    Nothing,
    /// One heap, of this kind. A move that takes nothing must leave an earlier kind than its own.
    One(usize),
    /// A split into two heaps of these kinds, which with `unequal` must differ in size.
    Two { kinds: [usize; 2], unequal: bool },
    /// Any other arrangement. Its heaps are of kind 0.
    Many(Shape),
}

/// `count` heaps or, with `or_more`, any larger number too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[doc(hidden)]
pub struct Shape {
    pub count: usize,
    pub or_more: bool,
    pub sizes: SizeRule,
}

/// A condition on the sizes of the heaps left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[doc(hidden)]
pub enum SizeRule {
    Any,
    Distinct,
    NotAllEqual,
    Equal,
}

impl Leaves {
    /// Two or more heaps of kind 0 in the given shape, in the simplest form that says so.
    pub fn of(shape: Shape) -> Self {
        if shape.count != 2 || shape.or_more {
            return Self::Many(shape);
        }
        let unequal = match shape.sizes {
            SizeRule::Any => false,
            SizeRule::Distinct | SizeRule::NotAllEqual => true,
            SizeRule::Equal => return Self::Many(shape),
        };
        Self::Two {
            kinds: [0, 0],
            unequal,
        }
    }

    /// How many heaps are left, and under what condition.
    pub fn shape(self) -> Shape {
        match self {
            Self::Nothing => Shape::exactly(0, SizeRule::Any),
            Self::One(_) => Shape::exactly(1, SizeRule::Any),
            Self::Two { unequal: false, .. } => Shape::exactly(2, SizeRule::Any),
            Self::Two { unequal: true, .. } => Shape::exactly(2, SizeRule::Distinct),
            Self::Many(shape) => shape,
        }
    }

    /// The kind of each heap left (of the fewest, where their number varies).
    pub fn kinds(self) -> Vec<usize> {
        match self {
            Self::Nothing => Vec::new(),
            Self::One(kind) => vec![kind],
            Self::Two { kinds, .. } => kinds.to_vec(),
            Self::Many(shape) => vec![0; shape.count],
        }
    }
}

impl Shape {
    pub fn exactly(count: usize, sizes: SizeRule) -> Self {
        Self {
            count,
            or_more: false,
            sizes,
        }
    }

    /// Whether these heaps, ascending, have this shape.
    pub fn allows(self, heaps: &[u64]) -> bool {
        let right_count = heaps.len() == self.count || (self.or_more && heaps.len() > self.count);
        let right_sizes = match self.sizes {
            SizeRule::Any => true,
            SizeRule::Distinct => heaps.is_sorted_by(|a, b| a < b),
            SizeRule::NotAllEqual => heaps.first() != heaps.last(),
            SizeRule::Equal => heaps.first() == heaps.last(),
        };
        right_count && right_sizes
    }
}

impl SizeRule {
    /// The mark that follows a digit in a code.
    pub fn suffix(self) -> &'static str {
        match self {
            Self::Any => "",
            Self::Distinct => "!",
            Self::NotAllEqual => "?",
            Self::Equal => "=",
        }
    }
}

/// Visits every way to arrange `total` tokens in heaps of this shape, each ascending. This is the
/// definition, and takes exponential time.
pub(crate) fn each_partition(shape: Shape, total: u64, mut visit: impl FnMut(&[u64])) {
    let most_heaps = if shape.or_more {
        usize::MAX
    } else {
        shape.count
    };
    continue_partition(&mut Vec::new(), total, most_heaps, &mut |heaps| {
        if shape.allows(heaps) {
            visit(heaps);
        }
    });
}

/// Visits each way to continue `heaps`, ascending, with heaps that total `rest`.
fn continue_partition(
    heaps: &mut Vec<u64>,
    rest: u64,
    most_heaps: usize,
    visit: &mut impl FnMut(&[u64]),
) {
    if rest == 0 {
        return visit(heaps);
    }
    if heaps.len() >= most_heaps {
        return;
    }
    // The next heap is the last, or leaves room for one at least as large.
    let smallest = heaps.last().copied().unwrap_or(1);
    let another_fits = heaps.len() + 1 < most_heaps;
    let largest_but_last = if another_fits { rest / 2 } else { 0 };
    for heap in (smallest..=largest_but_last).chain([rest]) {
        heaps.push(heap);
        continue_partition(heaps, rest - heap, most_heaps, visit);
        heaps.pop();
    }
}
