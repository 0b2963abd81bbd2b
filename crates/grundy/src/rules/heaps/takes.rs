//! How many tokens a move may take.

use crate::base::ToUsize;

/// A set of numbers of tokens.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Takes {
    /// From `first` to `last`, inclusive.
    Between { first: u64, last: u64 },
    /// `first`, `first + step`, and so on for ever. A code's repeating digits give these.
    Every { first: u64, step: u64 },
    /// The members of an infinite set that follows no such rule.
    Named(NamedSet),
}

/// An infinite subtraction set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum NamedSet {
    Squares,
    Primes,
    Fibonacci,
    Factorials,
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
            Self::Named(set) => Box::new(set.up_to(most).into_iter()),
        }
    }

    pub fn contains(self, tokens: u64) -> bool {
        match self {
            Self::Between { first, last } => (first..=last).contains(&tokens),
            Self::Every { first, step } => tokens >= first && (tokens - first).is_multiple_of(step),
            Self::Named(set) => set.up_to(tokens).last() == Some(&tokens),
        }
    }
}

impl NamedSet {
    pub const ALL: [Self; 4] = [
        Self::Squares,
        Self::Primes,
        Self::Fibonacci,
        Self::Factorials,
    ];

    /// What follows `sub:`.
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
        match self {
            Self::Squares => (1..=most.isqrt()).map(|root| root * root).collect(),
            Self::Primes => primes(most),
            Self::Fibonacci => fibonacci_numbers(most),
            Self::Factorials => factorials(most),
        }
    }
}

/// The sieve of Eratosthenes.
fn primes(most: u64) -> Vec<u64> {
    let mut composite = vec![false; most.saturating_add(1).to_usize()];
    for prime in 2..=most.isqrt().to_usize() {
        if composite[prime] {
            continue;
        }
        for flag in composite[prime * prime..].iter_mut().step_by(prime) {
            *flag = true;
        }
    }
    (2..=most).filter(|n| !composite[n.to_usize()]).collect()
}

fn fibonacci_numbers(most: u64) -> Vec<u64> {
    let mut members = Vec::new();
    let mut previous = 1;
    let mut current = 1;
    while current <= most {
        members.push(current);
        let next = previous + current;
        previous = current;
        current = next;
    }
    members
}

fn factorials(most: u64) -> Vec<u64> {
    let mut members = Vec::new();
    let mut factorial = 1u64;
    for factor in 1.. {
        match factorial.checked_mul(factor) {
            Some(next) if next <= most => factorial = next,
            _ => break,
        }
        members.push(factorial);
    }
    members
}
