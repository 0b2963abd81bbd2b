//! The form to which codes and regular strip games both compile.

use std::fmt;

/// A few kinds of heap, and moves that turn a heap of one kind into smaller heaps.
///
/// The kernels, the provers and the move finder know nothing else about a game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct HeapSystem {
    pub kinds: Vec<Kind>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Kind {
    /// The values of the first heaps, where the moves below do not tell the whole story.
    pub opening: Vec<u32>,
    pub moves: Vec<HeapMove>,
}

/// Takes tokens from a heap and arranges the rest in non-empty heaps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct HeapMove {
    pub takes: Takes,
    pub leaves: Leaves,
    /// The value of whatever else the move leaves, such as a short piece of a strip.
    pub xor: u32,
}

/// How many tokens a move may take.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Takes {
    /// From the first number to the second, inclusive.
    Between(u64, u64),
    /// `first`, `first + step`, and so on for ever.
    Every {
        first: u64,
        step: u64,
    },
    Family(Family),
}

/// An infinite subtraction set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Family {
    Squares,
    Primes,
    Fibonacci,
    Factorials,
}

/// The heaps that a move leaves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Leaves {
    Nothing,
    One(usize),
    Two {
        kinds: [usize; 2],
        unequal: bool,
    },
    /// Any other arrangement. Its heaps are of kind 0.
    Many(Shape),
}

/// `count` heaps (at least two), or any larger number too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Shape {
    pub count: usize,
    pub or_more: bool,
    pub sizes: Sizes,
}

/// A condition on the sizes of the heaps left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Sizes {
    Any,
    Distinct,
    NotAllEqual,
    Equal,
}

impl HeapSystem {
    /// A system with one kind of heap and no exceptions.
    pub fn of(moves: Vec<HeapMove>) -> Self {
        Self {
            kinds: vec![Kind {
                opening: Vec::new(),
                moves,
            }],
        }
    }

    pub fn moves(&self) -> impl Iterator<Item = &HeapMove> {
        self.kinds.iter().flat_map(|kind| &kind.moves)
    }

    /// The most tokens that a move takes, if there is a bound.
    pub fn max_take(&self) -> Option<u64> {
        self.moves().try_fold(0, |most, m| match m.takes {
            Takes::Between(_, last) => Some(last.max(most)),
            _ => None,
        })
    }

    /// The first heap from which every kind follows its moves.
    pub fn opening(&self) -> u64 {
        self.kinds
            .iter()
            .map(|kind| kind.opening.len() as u64)
            .max()
            .unwrap_or(0)
    }
}

/// The text by which a store knows the rules. It is part of the store's format and must not change.
impl fmt::Display for HeapSystem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "normal play")?;
        for kind in &self.kinds {
            write!(f, "kind")?;
            kind.opening
                .iter()
                .try_for_each(|value| write!(f, " {value}"))?;
            for m in &kind.moves {
                match m.takes {
                    Takes::Between(first, last) => write!(f, "\ntake {first}-{last}")?,
                    Takes::Every { first, step } => write!(f, "\ntake {first}+{step}k")?,
                    Takes::Family(family) => write!(f, "\ntake {}", family.name())?,
                }
                write!(f, " xor {} leave", m.xor)?;
                match m.leaves {
                    Leaves::Nothing => {}
                    Leaves::One(kind) => write!(f, " {kind}")?,
                    Leaves::Two {
                        kinds: [a, b],
                        unequal,
                    } => write!(f, " {a} {b}{}", if unequal { "!" } else { "" })?,
                    Leaves::Many(Shape {
                        count,
                        or_more,
                        sizes,
                    }) => write!(
                        f,
                        " {{{count}{}}}{}",
                        if or_more { "+" } else { "" },
                        sizes.suffix()
                    )?,
                }
            }
            writeln!(f)?;
        }
        Ok(())
    }
}

impl HeapMove {
    pub fn taking(tokens: u64, leaves: Leaves, xor: u32) -> Self {
        Self {
            takes: Takes::Between(tokens, tokens),
            leaves,
            xor,
        }
    }
}

impl Takes {
    /// The numbers up to `most`, ascending.
    pub fn up_to(self, most: u64) -> Box<dyn DoubleEndedIterator<Item = u64>> {
        match self {
            Self::Between(first, last) => Box::new(first..=last.min(most)),
            Self::Every { first, step } => {
                let count = most.checked_sub(first).map_or(0, |room| room / step + 1);
                Box::new((0..count).map(move |k| first + k * step))
            }
            Self::Family(family) => Box::new(family.up_to(most).into_iter()),
        }
    }

    pub fn contains(self, tokens: u64) -> bool {
        match self {
            Self::Between(first, last) => (first..=last).contains(&tokens),
            Self::Every { first, step } => tokens >= first && (tokens - first).is_multiple_of(step),
            Self::Family(family) => family.up_to(tokens).last() == Some(&tokens),
        }
    }
}

impl Family {
    pub const ALL: [Self; 4] = [
        Self::Squares,
        Self::Primes,
        Self::Fibonacci,
        Self::Factorials,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Squares => "squares",
            Self::Primes => "primes",
            Self::Fibonacci => "fibonacci",
            Self::Factorials => "factorials",
        }
    }

    /// The members up to `most`, ascending.
    pub fn up_to(self, most: u64) -> Vec<u64> {
        use std::iter::successors;
        let within = |member: &u64| *member <= most;
        match self {
            Self::Squares => (1..=most.isqrt()).map(|root| root * root).collect(),
            Self::Fibonacci => successors(Some((1, 2)), |&(a, b)| Some((b, a + b)))
                .map(|p| p.0)
                .take_while(within)
                .collect(),
            Self::Factorials => {
                let next = |&(product, k): &(u64, u64)| Some((product.checked_mul(k)?, k + 1));
                successors(Some((1, 2)), next)
                    .map(|p| p.0)
                    .take_while(within)
                    .collect()
            }
            Self::Primes => {
                let mut composite = vec![false; most as usize + 1];
                for p in 2..=most.isqrt() as usize {
                    if !composite[p] {
                        composite[p * p..]
                            .iter_mut()
                            .step_by(p)
                            .for_each(|flag| *flag = true);
                    }
                }
                (2..=most).filter(|&n| !composite[n as usize]).collect()
            }
        }
    }
}

impl Leaves {
    /// Heaps of kind 0 in the given shape, in the simplest form that says so.
    pub fn of(shape: Shape) -> Self {
        match shape {
            Shape {
                count: 2,
                or_more: false,
                sizes,
            } if sizes != Sizes::Equal => Self::Two {
                kinds: [0, 0],
                unequal: sizes != Sizes::Any,
            },
            _ => Self::Many(shape),
        }
    }

    /// How many heaps are left, and under what condition.
    pub fn shape(self) -> Shape {
        let exactly = |count, sizes| Shape {
            count,
            or_more: false,
            sizes,
        };
        match self {
            Self::Nothing => exactly(0, Sizes::Any),
            Self::One(_) => exactly(1, Sizes::Any),
            Self::Two { unequal, .. } => {
                exactly(2, if unequal { Sizes::Distinct } else { Sizes::Any })
            }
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
    /// Whether these heaps, ascending, have this shape.
    pub fn allows(self, heaps: &[u64]) -> bool {
        (heaps.len() == self.count || self.or_more && heaps.len() > self.count)
            && match self.sizes {
                Sizes::Any => true,
                Sizes::Distinct => heaps.is_sorted_by(|a, b| a < b),
                Sizes::NotAllEqual => heaps.first() != heaps.last(),
                Sizes::Equal => heaps.first() == heaps.last(),
            }
    }
}

impl Sizes {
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
