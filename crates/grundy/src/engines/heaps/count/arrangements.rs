//! Counts the ways to arrange tokens in a known number of heaps, whose order does not matter.
//!
//! By Burnside's lemma, that is the average, over the permutations of the heaps, of the ordered
//! ways that a permutation leaves unchanged. Those are the ways in which each of its cycles has
//! equal heaps. With the permutations' signs, the same average counts distinct heaps.

use num_bigint::BigInt;

use super::carries::{Addend, count_by_carries};
use super::pairs::count_pairs;
use crate::base::Result;
use crate::counting::CountEffort;
use crate::engines::heaps::engine::ONLY_KIND;
use crate::engines::heaps::seek::Sought;
use crate::pattern::{Basis, Values};
use crate::rules::heaps::{Shape, SizeRule, each_partition};

/// How many arrangements there are of some number of heaps, at least 2.
#[derive(Clone, Default)]
pub(super) struct Arrangements {
    pub any: BigInt,
    pub distinct: BigInt,
    pub equal: BigInt,
}

impl Arrangements {
    /// Those that one of `rules` or more allows.
    pub fn allowed_by(&self, rules: &[SizeRule]) -> BigInt {
        let allows = |rule| rules.contains(&rule) || rules.contains(&SizeRule::Any);
        let mut count = BigInt::ZERO;
        if allows(SizeRule::NotAllEqual) {
            count += &self.any - &self.equal;
        } else if allows(SizeRule::Distinct) {
            count += &self.distinct;
        }
        if allows(SizeRule::Equal) {
            count += &self.equal;
        }
        count
    }
}

/// The arrangements that are `sought`. From a table, they must be of two heaps, with no slack.
pub(super) fn arrangements(
    values: Values,
    sought: &Sought,
    effort: &mut CountEffort,
) -> Result<Arrangements> {
    let heap_count = sought.kinds.len() as u64;
    let mut cycle_types = Vec::new();
    let any_cycles = Shape {
        count: 1,
        or_more: true,
        sizes: SizeRule::Any,
    };
    each_partition(any_cycles, heap_count, |cycles| {
        cycle_types.push(cycles.to_vec());
    });

    let permutations: BigInt = (1..=heap_count).product();
    let mut found = Arrangements::default();
    for cycles in cycle_types {
        let unchanged = with_equal_heaps(values, &cycles, sought, effort)?;
        let weighted = &permutations / symmetries(&cycles) * &unchanged;
        let is_odd = (heap_count - cycles.len() as u64) % 2 == 1;
        found.distinct += if is_odd { -&weighted } else { weighted.clone() };
        found.any += weighted;
        if cycles.len() == 1 {
            found.equal = unchanged;
        }
    }
    found.any /= &permutations;
    found.distinct /= &permutations;
    Ok(found)
}

/// How many permutations commute with one that has cycles of these lengths, ascending.
fn symmetries(cycles: &[u64]) -> BigInt {
    let alike = cycles.chunk_by(|a, b| a == b);
    let factors = alike.flat_map(|alike| (1..).zip(alike).map(|(nth, len)| nth * len));
    factors.product()
}

/// The ordered ways in which the heaps of each of `cycles`, which are ascending, are equal.
fn with_equal_heaps(
    values: Values,
    cycles: &[u64],
    sought: &Sought,
    effort: &mut CountEffort,
) -> Result<BigInt> {
    match (cycles, sought.slack, values.basis()) {
        (&[copies], None, _) => {
            let heap = sought.total / copies;
            let value = values.get(ONLY_KIND, heap) * (copies % 2);
            let divides = heap > 0 && heap * copies == sought.total;
            Ok(u8::from(divides && value == sought.target).into())
        }
        (&[1, 1], None, _) | (_, _, Basis::Table(_)) => {
            Ok(count_pairs(values, sought, 1..sought.total)?.into())
        }
        (_, _, Basis::Proof(proof)) => {
            // The last addend is cheapest if it is a single heap.
            let addend = |&copies| Addend {
                kind: ONLY_KIND,
                copies,
            };
            let addends: Vec<Addend> = cycles.iter().rev().map(addend).collect();
            Ok(count_by_carries(proof, &addends, sought, effort)?.into())
        }
    }
}
