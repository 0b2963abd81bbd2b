//! Which sums are to be counted, and how many of them lose and win.

use std::ops::RangeInclusive;

use num_bigint::BigInt;
use num_integer::Integer;
use serde::{Serialize, Serializer};

use crate::base::{Count, Error, MAX_SIZE, Result};

/// The most bits in an exact count: 1.26 million digits. Multiplying or printing such numbers
/// cannot be cancelled, and takes up to a second.
const MOST_BITS: f64 = (1 << 22) as f64;

/// The sums that [`Solver::count`](crate::Solver::count) is to count.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sums {
    pub(crate) parts: u64,
    pub(crate) sizes: RangeInclusive<u64>,
    pub(crate) is_unordered: bool,
    pub(crate) modulus: Option<u64>,
}

impl Sums {
    /// All the sums of so many `parts`, each of which has one of these `sizes`. Sums that differ in
    /// the order of their parts are counted apart.
    pub fn new(parts: u64, sizes: RangeInclusive<u64>) -> Self {
        Self {
            parts,
            sizes,
            is_unordered: false,
            modulus: None,
        }
    }

    /// Whether sums that differ only in the order of their parts count as one.
    pub fn unordered(mut self, unordered: bool) -> Self {
        self.is_unordered = unordered;
        self
    }

    /// Asks only for the counts' remainders by `modulus`, which need not be prime.
    pub fn modulo(mut self, modulus: u64) -> Self {
        self.modulus = Some(modulus);
        self
    }

    /// Fails if the question makes no sense, or if its answer would be too long.
    pub(crate) fn check(&self) -> Result<()> {
        let (first, last) = self.sizes.clone().into_inner();
        if first > last {
            let message = format!("the least size, {first}, is past the largest, {last}");
            return Err(Error::input(message));
        }
        if last.max(self.parts) > MAX_SIZE {
            let message = "a size, and the number of parts, may be 10^18 at most";
            return Err(Error::input(message));
        }
        if self.modulus == Some(0) {
            return Err(Error::input("the modulus must be at least 1"));
        }
        let bits = self.bits(self.size_count());
        if self.modulus.is_none() && bits > MOST_BITS {
            let [digits, most] = [bits, MOST_BITS].map(|bits| bits * 2f64.log10());
            let problem = format!(
                "the counts have about {digits:.1e} digits, and an exact one may have {most:.1e}"
            );
            return Err(Error::too_large(problem).with_mend("ask for their remainders with --mod"));
        }
        Ok(())
    }

    /// How many sizes a part may have.
    pub(crate) fn size_count(&self) -> u64 {
        self.sizes.end() - self.sizes.start() + 1
    }

    /// About the bits in the number of these sums, if a part may have `size_count` sizes.
    pub(super) fn bits(&self, size_count: u64) -> f64 {
        let (sizes, parts) = (size_count.max(1) as f64, self.parts as f64);
        let in_order = parts * sizes.log2();
        if !self.is_unordered {
            return in_order;
        }
        // A binomial coefficient C(n, k) is at most (e n / k)^k.
        let chosen = parts.min(sizes);
        let in_any_order = chosen * (std::f64::consts::E * (sizes + parts) / chosen).log2();
        in_order.min(in_any_order)
    }

    /// `count`, or its remainder if there is a modulus.
    pub(super) fn reduce(&self, count: BigInt) -> BigInt {
        match self.modulus {
            Some(modulus) => count.mod_floor(&modulus.into()),
            None => count,
        }
    }

    /// The answer, where so many of `all` the sums are `losing`.
    pub(crate) fn counts(&self, losing: BigInt, all: BigInt) -> Counts {
        let count = |number| Count(self.reduce(number).into_parts().1);
        Counts {
            winning: count(all - &losing),
            losing: count(losing),
        }
    }
}

/// How many sums the player to move loses and wins. It serialises as `grundy count --json` prints
/// it, with the counts as decimal strings.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Counts {
    /// The sums that are lost.
    #[serde(serialize_with = "as_text")]
    pub losing: Count,
    /// The others, among them those that can be won at once.
    #[serde(serialize_with = "as_text")]
    pub winning: Count,
}

fn as_text<S: Serializer>(count: &Count, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(count)
}
