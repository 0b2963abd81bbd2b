//! Counts the sums that lose in a misère quotient, by counting those that have each element.

use num_bigint::BigInt;

use super::census::ValueCounts;
use super::effort::CountEffort;
use super::sums::Sums;
use crate::base::{Result, ToUsize};
use crate::pattern::Quotient;

/// The cycles to multiply two elements, and two short counts.
const CYCLES_PER_TERM: f64 = 200.0;

/// Counts of w words take this many cycles more, times w^1.5.
const CYCLES_PER_PRODUCT_UNIT: f64 = 10.0;

/// For each element, how many sums have it.
type CountsByElement = Vec<BigInt>;

/// How many `sums` lose, where the values in `census` are elements of `quotient`.
pub(crate) fn losing_in_quotient(
    quotient: &Quotient,
    census: &ValueCounts,
    sums: &Sums,
    effort: &mut CountEffort,
) -> Result<BigInt> {
    let words = match sums.modulus {
        Some(_) => 2.0,
        None => 1.0 + sums.bits(sums.size_count()) / 64.0,
    };
    let mut counter = ElementCounter {
        quotient,
        sums,
        words,
        effort,
    };
    let elements = 0..quotient.order() as u64;
    let sizes: Vec<u64> = elements.map(|element| census.count_of(element)).collect();
    let counts = if sums.is_unordered {
        counter.in_any_order(&sizes)?
    } else {
        counter.in_order(&sizes)?
    };
    let losing = (0..)
        .zip(counts)
        .filter(|(element, _)| quotient.is_losing(*element));
    Ok(losing.map(|(_, count)| count).sum())
}

struct ElementCounter<'a, 'b> {
    quotient: &'a Quotient,
    sums: &'a Sums,
    /// The words in the longest count.
    words: f64,
    effort: &'a mut CountEffort<'b>,
}

impl ElementCounter<'_, '_> {
    /// `sizes` says how many sizes have each element. Their K-th power is found by squaring.
    fn in_order(&mut self, sizes: &[u64]) -> Result<CountsByElement> {
        let parts = self.sums.parts;
        let order = sizes.len() as f64;
        self.effort.allow(order * order * self.cycles(self.words))?;
        self.check_room(2.0 * order)?;
        let single: CountsByElement = sizes.iter().map(|&count| count.into()).collect();
        let mut counts = self.empty_sum();
        for bit in (0..u64::BITS - parts.leading_zeros()).rev() {
            counts = self.product(&counts, &counts)?;
            if (parts >> bit) & 1 == 1 {
                counts = self.product(&counts, &single)?;
            }
        }
        Ok(counts)
    }

    /// The elements are let in one at a time. Of c sizes with one element, j parts can be chosen in
    /// C(c + j - 1, j) ways.
    fn in_any_order(&mut self, sizes: &[u64]) -> Result<CountsByElement> {
        let parts = self.sums.parts as f64;
        let present = sizes.iter().filter(|&&count| count > 0).count() as f64;
        let terms = present * sizes.len() as f64 * parts * parts / 2.0;
        self.effort.allow(terms * self.cycles(self.words / 2.0))?;
        self.check_room((parts + 1.0) * (sizes.len() + 1) as f64)?;

        let mut by_parts = vec![vec![BigInt::ZERO; sizes.len()]; self.sums.parts.to_usize() + 1];
        by_parts[0] = self.empty_sum();
        for (element, &count) in (0..).zip(sizes).filter(|(_, count)| **count > 0) {
            let choices = self.choices(element, count)?;
            for total in (1..by_parts.len()).rev() {
                let (fewer, rest) = by_parts.split_at_mut(total);
                for (before, (power, ways)) in fewer.iter().rev().zip(&choices) {
                    self.add_multiple(&mut rest[0], before, *power, ways)?;
                }
                self.reduce(&mut rest[0]);
            }
        }
        Ok(by_parts.pop().unwrap_or_default())
    }

    /// For 1 part, 2 parts and so on, all from `count` sizes that have `element`: the element of
    /// their sum, and the ways to choose them.
    fn choices(&mut self, element: u32, count: u64) -> Result<Vec<(u32, BigInt)>> {
        let mut choices = Vec::new();
        let mut power = 0;
        let mut ways = BigInt::from(1);
        for chosen in 1..=self.sums.parts {
            self.effort.spend(CYCLES_PER_TERM + ways.bits() as f64)?;
            power = self.times(power, element);
            ways = ways * (count + chosen - 1) / chosen;
            choices.push((power, self.sums.reduce(ways.clone())));
        }
        Ok(choices)
    }

    /// The counts for no parts: one sum, whose element is the identity.
    fn empty_sum(&self) -> CountsByElement {
        let mut counts = vec![BigInt::ZERO; self.quotient.order()];
        counts[0] = 1.into();
        counts
    }

    /// The counts for a sum from `first` beside one from `second`.
    fn product(&mut self, first: &[BigInt], second: &[BigInt]) -> Result<CountsByElement> {
        let mut counts = vec![BigInt::ZERO; first.len()];
        for (element, ways) in (0..).zip(second).filter(|(_, ways)| ways.bits() > 0) {
            self.add_multiple(&mut counts, first, element, ways)?;
        }
        self.reduce(&mut counts);
        Ok(counts)
    }

    /// Adds to `counts` the sums of `before`, each beside so many `ways` to have `element`.
    fn add_multiple(
        &mut self,
        counts: &mut [BigInt],
        before: &[BigInt],
        element: u32,
        ways: &BigInt,
    ) -> Result<()> {
        for (other, count) in (0..).zip(before).filter(|(_, count)| count.bits() > 0) {
            let words = (count.bits() + ways.bits()) as f64 / 128.0;
            self.effort.spend(self.cycles(words))?;
            counts[self.times(other, element).to_usize()] += count * ways;
        }
        Ok(())
    }

    fn times(&self, first: u32, second: u32) -> u32 {
        let product = self.quotient.product(first, second);
        product.expect("both are elements of the quotient")
    }

    fn reduce(&self, counts: &mut [BigInt]) {
        for count in counts {
            *count = self.sums.reduce(std::mem::take(count));
        }
    }

    /// The cycles for a term whose two counts have so many `words` each.
    fn cycles(&self, words: f64) -> f64 {
        CYCLES_PER_TERM + CYCLES_PER_PRODUCT_UNIT * words * words.sqrt()
    }

    /// Fails unless there is room for so many of the longest counts.
    fn check_room(&self, counts: f64) -> Result<()> {
        let bytes = counts * (2.0 * size_of::<BigInt>() as f64 + 16.0 * self.words);
        self.effort.budget.check_room(bytes as u64, "the counts")
    }
}
