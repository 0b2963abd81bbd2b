//! A union of basic sets, or the numbers outside one.

use std::iter::from_fn;

use super::basic::BasicSet;

/// Numbers in ascending order, each once.
type Ascending = Box<dyn Iterator<Item = u64>>;

/// An infinite subtraction set that follows no period.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[doc(hidden)]
pub struct NamedSet {
    /// A bit for each basic set in the union. At least one is set.
    basic_bits: u8,
    /// If set, the members are the numbers from this on that are in none of the basic sets.
    outside_from: Option<u64>,
}

impl NamedSet {
    /// The sets from which tests choose.
    #[cfg(test)]
    pub const ALL: [Self; 8] = [
        Self::of(BasicSet::Squares),
        Self::of(BasicSet::Cubes),
        Self::of(BasicSet::Primes),
        Self::of(BasicSet::PrimePowers),
        Self::of(BasicSet::Fibonacci),
        Self::of(BasicSet::Factorials),
        Self::of(BasicSet::Squares).with(BasicSet::Fibonacci),
        Self::of(BasicSet::Primes)
            .with(BasicSet::Cubes)
            .complement_from(5),
    ];

    pub(crate) const fn of(basic: BasicSet) -> Self {
        Self {
            basic_bits: bit(basic),
            outside_from: None,
        }
    }

    /// A union with one more basic set.
    pub(crate) const fn with(self, basic: BasicSet) -> Self {
        Self {
            basic_bits: self.basic_bits | bit(basic),
            ..self
        }
    }

    /// The numbers from `first` on that are outside a union.
    pub const fn complement_from(self, first: u64) -> Self {
        Self {
            outside_from: Some(first),
            ..self
        }
    }

    /// How a store's key writes it. For a union, that is also what follows `sub:`.
    pub fn name(self) -> String {
        let names = self.basic_names();
        match self.outside_from {
            Some(first) => format!("{first}-but-{}", names.join(",")),
            None => names.join(","),
        }
    }

    /// The names of the basic sets in the union.
    pub fn basic_names(self) -> Vec<&'static str> {
        self.basic_sets().map(BasicSet::name).collect()
    }

    /// If its members are the numbers outside the union, the number from which they are.
    pub fn outside_from(self) -> Option<u64> {
        self.outside_from
    }

    /// The members up to `most`, ascending. Each is found only when it is asked for.
    pub fn up_to(self, most: u64) -> Ascending {
        let each_basic = self.basic_sets().map(|basic| basic.up_to(most));
        let union = each_basic.reduce(merged).expect("a union has a basic set");
        let Some(first) = self.outside_from else {
            return union;
        };
        let mut barred = union.skip_while(move |&number| number < first).peekable();
        Box::new((first..=most).filter(move |number| barred.next_if_eq(number).is_none()))
    }

    pub fn contains(self, number: u64) -> bool {
        let is_in_union = self.basic_sets().any(|basic| basic.contains(number));
        match self.outside_from {
            Some(first) => number >= first && !is_in_union,
            None => is_in_union,
        }
    }

    fn basic_sets(self) -> impl Iterator<Item = BasicSet> {
        let is_in_union = move |&basic: &BasicSet| self.basic_bits & bit(basic) != 0;
        BasicSet::ALL.into_iter().filter(is_in_union)
    }
}

const fn bit(basic: BasicSet) -> u8 {
    1 << basic as u8
}

/// The numbers that are in either sequence.
fn merged(a: Ascending, b: Ascending) -> Ascending {
    let mut a = a.peekable();
    let mut b = b.peekable();
    Box::new(from_fn(move || {
        let least = *a.peek().into_iter().chain(b.peek()).min()?;
        a.next_if_eq(&least);
        b.next_if_eq(&least);
        Some(least)
    }))
}

#[cfg(test)]
mod tests {
    use super::{BasicSet, NamedSet};

    #[test]
    fn the_list_and_the_test_of_members_agree() {
        for set in NamedSet::ALL {
            // The last spans several blocks of the sieve, and is itself the square of a prime.
            for most in [0, 1, 2, 4, 257, 258, 317 * 317] {
                let tested = (0..=most).filter(|&number| set.contains(number));
                assert!(set.up_to(most).eq(tested), "{} to {most}", set.name());
            }
        }
    }

    #[test]
    fn basic_sets_start_as_they_should_under_any_bound() {
        let start = |basic| NamedSet::of(basic).up_to(u64::MAX).take(7).collect();
        let starts: [Vec<u64>; 6] = BasicSet::ALL.map(start);
        let expected = [
            [1, 4, 9, 16, 25, 36, 49],
            [1, 8, 27, 64, 125, 216, 343],
            [2, 3, 5, 7, 11, 13, 17],
            [2, 3, 4, 5, 7, 8, 9],
            [1, 2, 3, 5, 8, 13, 21],
            [1, 2, 6, 24, 120, 720, 5040],
        ];
        assert_eq!(starts, expected);
        assert!(!NamedSet::of(BasicSet::Fibonacci).contains(u64::MAX));
        assert!(!NamedSet::of(BasicSet::Factorials).contains(u64::MAX));
    }
}
