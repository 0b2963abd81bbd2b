//! Goes through the moves of the rules, so that each option is counted once.
//!
//! Options that take different numbers of tokens, or leave different numbers of heaps, differ.
//! Moves that leave several heaps have either the same takes or none in common, but their shapes
//! may overlap, as `{2+,3!}` does. Of those that leave one heap, only a named set overlaps the
//! others.

use std::collections::BTreeMap;

use num_bigint::{BigInt, BigUint};

use super::arrangements::arrangements;
use super::carries::{Addend, count_by_carries};
use super::partitions::PartitionCounter;
use crate::base::{Limit, Pace, Result};
use crate::counting::CountEffort;
use crate::engines::heaps::engine::ONLY_KIND;
use crate::engines::heaps::moves::{HeapAim, moves_to};
use crate::engines::heaps::seek::Sought;
use crate::pattern::{Basis, Values};
use crate::rules::heaps::{Leaves, Shape, SizeRule, Takes};

/// Where counting is too much work, moves are listed instead if there are at most this many, which
/// an answer lists by default anyway.
const MOST_LISTED_INSTEAD: usize = 1000;

/// How many moves meet `aim`, in a system of one kind of heap.
pub(crate) fn count_moves_to(aim: HeapAim, values: Values) -> Result<BigUint> {
    let mut counter = OptionCounter {
        values,
        aim,
        effort: CountEffort::new(values.budget()),
    };
    let refusal = match counter.count() {
        Ok(count) => return Ok(count.into_parts().1),
        Err(error) if error.limit() == Some(Limit::Positions) => error,
        Err(error) => return Err(error),
    };
    let listed = moves_to(aim, values, MOST_LISTED_INSTEAD + 1)?.len();
    if listed > MOST_LISTED_INSTEAD {
        return Err(refusal);
    }
    Ok(listed.into())
}

struct OptionCounter<'a> {
    values: Values<'a>,
    aim: HeapAim,
    effort: CountEffort<'a>,
}

impl OptionCounter<'_> {
    fn count(&mut self) -> Result<BigInt> {
        let mut may_take_all = false;
        let mut takes_leaving_one = Vec::new();
        let mut shapes_by_takes: BTreeMap<Takes, Vec<Shape>> = BTreeMap::new();
        for heap_move in self.values.system().moves() {
            self.values.budget().work(1)?;
            match heap_move.leaves {
                Leaves::Nothing => may_take_all |= heap_move.takes.contains(self.aim.heap),
                Leaves::One(_) => takes_leaving_one.push(heap_move.takes),
                Leaves::Two { .. } | Leaves::Many(_) => {
                    let shapes = shapes_by_takes.entry(heap_move.takes).or_default();
                    shapes.push(heap_move.leaves.shape());
                }
            }
        }
        let mut count = BigInt::from(u8::from(may_take_all && self.aim.target == 0));
        for &takes in &takes_leaving_one {
            count += self.leaving_one(takes, &takes_leaving_one)?;
        }
        for (&takes, shapes) in &shapes_by_takes {
            count += self.leaving_several(takes, shapes)?;
        }
        Ok(count)
    }

    /// What the heaps of `kinds` must come to after each of `takes`. With a proof the heap may be
    /// huge, so a repeating digit is one question with slack.
    fn questions<'k>(
        &self,
        takes: Takes,
        kinds: &'k [usize],
    ) -> impl Iterator<Item = Sought<'k>> + use<'k> {
        let HeapAim { heap, target, .. } = self.aim;
        let (takes, slack) = match (takes, self.values.basis()) {
            (Takes::Every { first, step }, Basis::Proof(_)) => (Takes::exactly(first), Some(step)),
            (Takes::Every { .. }, Basis::Table(_))
            | (Takes::Between { .. } | Takes::Named(_), _) => (takes, None),
        };
        takes.up_to(heap).map(move |take| Sought {
            kinds,
            total: heap - take,
            slack,
            target,
        })
    }

    /// A named set leaves to the others among `all_takes` the takes that it shares with them.
    fn leaving_one(&mut self, takes: Takes, all_takes: &[Takes]) -> Result<BigInt> {
        let is_counted_elsewhere = |take: u64| {
            let has_it = |&other: &Takes| other != takes && other.contains(take);
            matches!(takes, Takes::Named(_)) && all_takes.iter().any(has_it)
        };
        let mut count = BigInt::ZERO;
        for sought in self.questions(takes, &[ONLY_KIND]) {
            self.values.budget().work(1)?;
            if let (Some(_), Basis::Proof(proof)) = (sought.slack, self.values.basis()) {
                let addends = [Addend::single(ONLY_KIND)];
                count += BigInt::from(count_by_carries(
                    proof,
                    &addends,
                    &sought,
                    &mut self.effort,
                )?);
            } else if sought.total > 0
                && self.values.get(ONLY_KIND, sought.total) == sought.target
                && !is_counted_elsewhere(self.aim.heap - sought.total)
            {
                count += 1;
            }
        }
        Ok(count)
    }

    fn leaving_several(&mut self, takes: Takes, shapes: &[Shape]) -> Result<BigInt> {
        // Past the largest number of heaps that a shape names, all numbers have the same rules.
        let first_unnamed = |shape: &Shape| shape.count + usize::from(!shape.or_more);
        let last = shapes.iter().map(first_unnamed).max().unwrap_or(0);
        let mut count = BigInt::ZERO;
        for heap_count in 2..=last {
            let allows = |shape: &&Shape| {
                shape.count == heap_count || (shape.or_more && shape.count < heap_count)
            };
            let rules: Vec<SizeRule> = shapes.iter().filter(allows).map(|it| it.sizes).collect();
            if !rules.is_empty() {
                count += self.leaving(takes, heap_count, heap_count == last, &rules)?;
            }
        }
        Ok(count)
    }

    /// The options of so many heaps, or with `or_more` of any more too, that one of `rules` allows.
    fn leaving(
        &mut self,
        takes: Takes,
        heap_count: usize,
        or_more: bool,
        rules: &[SizeRule],
    ) -> Result<BigInt> {
        let kinds = vec![ONLY_KIND; heap_count];
        let questions = self.questions(takes, &kinds);
        // No game is proved whose moves leave a varying number of heaps.
        let is_proved = matches!(self.values.basis(), Basis::Proof(_));
        if is_proved || (heap_count == 2 && !or_more) {
            let mut count = BigInt::ZERO;
            for sought in questions {
                count += arrangements(self.values, &sought, &mut self.effort)?.allowed_by(rules);
            }
            return Ok(count);
        }
        let totals: Vec<u64> = questions.map(|sought| sought.total).collect();
        let partitions = PartitionCounter {
            values: self.values,
            totals: &totals,
            count: heap_count,
            or_more,
            target: self.aim.target,
        };
        partitions.allowed_by(rules, &mut self.effort)
    }
}
