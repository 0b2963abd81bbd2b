//! How many tokens a move may take.

use super::named::NamedSet;
use crate::base::ToUsize;

/// A set of numbers of tokens.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[doc(hidden)]
pub enum Takes {
    /// From `first` to `last`, inclusive.
    Between { first: u64, last: u64 },
    /// `first`, `first + step`, and so on for ever. A code's repeating digits give these.
    Every { first: u64, step: u64 },
    /// The members of an infinite set that follows no such rule.
    Named(NamedSet),
}

impl Takes {
    pub fn exactly(tokens: u64) -> Self {
        Self::Between {
            first: tokens,
            last: tokens,
        }
    }

    /// The numbers up to `most`, ascending.
    pub fn up_to(self, most: u64) -> Box<dyn Iterator<Item = u64>> {
        match self {
            Self::Between { first, last } => Box::new(first..=last.min(most)),
            Self::Every { first, step } => Box::new((first..=most).step_by(step.to_usize())),
            Self::Named(set) => set.up_to(most),
        }
    }

    pub fn contains(self, tokens: u64) -> bool {
        match self {
            Self::Between { first, last } => (first..=last).contains(&tokens),
            Self::Every { first, step } => tokens >= first && (tokens - first).is_multiple_of(step),
            Self::Named(set) => set.contains(tokens),
        }
    }
}
