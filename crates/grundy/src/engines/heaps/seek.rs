//! Finds the sizes that the first of several heaps can have, given their total and the xor of their values.

use std::ops::Range;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use crate::pattern::Sequence;
use crate::proof::Formula;
use crate::proof::carries::{Carries, each_tuple};
use crate::values::with_column;

/// Yields the first heaps that can be completed. From a table it does so exactly for two heaps; for more, or with slack,
/// it may also yield some that cannot.
pub(crate) enum Seeker<'a> {
    Table {
        sequence: &'a Sequence,
        kinds: Vec<usize>,
        total: u64,
        target: u64,
        exact: bool,
    },
    Periodic {
        formulas: Vec<&'a Formula>,
        total: u64,
        target: u64,
    },
    Digits(Vec<Class>, u64),
}

use crate::pattern::Values;
/// Non-empty heaps of `kinds` that add up to `total`, and whose values xor to `target`.
pub(crate) struct Sought<'a> {
    pub kinds: &'a [usize],
    pub total: u64,
    /// If set, the heaps may also add up to any multiple of this less than `total`.
    pub slack: Option<u64>,
    pub target: u64,
}

impl<'a> Seeker<'a> {
    pub fn new(values: Values<'a>, sought: &Sought) -> Self {
        values
            .0
            .seeker(sought.kinds, sought.slack, sought.total, sought.target)
    }
}

impl Sequence {
    /// Seeks among non-empty heaps of `kinds` whose values xor to `target`, and that add up to `total` or, with
    /// `slack`, to any multiple of that less.
    pub fn seeker(
        &self,
        kinds: &[usize],
        slack: Option<u64>,
        total: u64,
        target: u64,
    ) -> Seeker<'_> {
        match self.proof() {
            None => Seeker::Table {
                sequence: self,
                kinds: kinds.to_vec(),
                total,
                target,
                exact: kinds.len() == 2 && slack.is_none(),
            },
            Some(proof) => {
                let formulas: Vec<&Formula> =
                    kinds.iter().map(|&kind| &proof.formulas()[kind]).collect();
                if proof.by_automaton() {
                    Seeker::Digits(
                        classes(&formulas, slack, total, target),
                        formulas[0].period(),
                    )
                } else {
                    Seeker::Periodic {
                        formulas,
                        total,
                        target,
                    }
                }
            }
        }
    }
}

impl Seeker<'_> {
    /// The first heaps within `range`, ascending. The range must leave a token for each other heap.
    pub fn all(&self, mut range: Range<u64>) -> impl Iterator<Item = u64> {
        std::iter::from_fn(move || {
            let found = (!range.is_empty()).then(|| self.first(range.clone()))??;
            range.start = found + 1;
            Some(found)
        })
    }

    fn first(&self, range: Range<u64>) -> Option<u64> {
        match *self {
            Self::Table { exact: false, .. } => Some(range.start),
            Self::Table {
                sequence,
                ref kinds,
                total,
                target,
                ..
            } => {
                let others = sequence
                    .table
                    .column(kinds[1], total + 1 - range.end..total + 1 - range.start);
                with_column!(sequence.table.column(kinds[0], range.clone()), firsts => with_column!(others, others => {
                    firsts.iter().zip(others.iter().rev()).position(|(&a, &b)| u64::from(a) ^ u64::from(b) == target)
                }))
                .map(|index| range.start + index as u64)
            }
            Self::Periodic {
                ref formulas,
                total,
                target,
            } => first_periodic(formulas, total, target, range),
            Self::Digits(ref classes, period) => classes
                .iter()
                .filter_map(|class| class.first(range.start, period))
                .min()
                .filter(|heap| range.contains(heap)),
        }
    }
}

/// With no saltus, a period can be moved from one large heap to another. So if a first heap past one whole period of the
/// range works, then an earlier one does, unless all the other heaps are within their preperiods.
fn first_periodic(
    formulas: &[&Formula],
    total: u64,
    target: u64,
    range: Range<u64>,
) -> Option<u64> {
    let (formula, others) = formulas.split_first()?;
    let works = |&heap: &u64| {
        let (rest, target) = (total - heap, target ^ formula.get(heap));
        match others {
            [last] => last.get(rest) == target,
            _ => first_periodic(
                others,
                rest,
                target,
                1..(rest + 2).saturating_sub(others.len() as u64),
            )
            .is_some(),
        }
    };
    let window_end = range
        .end
        .min(range.start.max(formula.preperiod().max(1)) + formula.period());
    let late = total
        .saturating_sub(others.len() as u64 * formula.preperiod().max(1))
        .max(window_end);
    (range.start..window_end).chain(late..range.end).find(works)
}

/// The first heaps `base + period * q` that work, as the paths through a layered automaton that spell `q`.
pub(crate) struct Class {
    base: u64,
    /// For each bit of `q`, from the lowest, and each state after it: the states before it, with the bit.
    layers: Vec<Vec<Vec<(u32, bool)>>>,
    accepting: Vec<u32>,
}

/// Runs the carry automaton forwards over the bits of the total and the target, once for each class of first heap.
fn classes(formulas: &[&Formula], slack: Option<u64>, total: u64, target: u64) -> Vec<Class> {
    let (start, period) = (formulas[0].preperiod(), formulas[0].period());
    let periods = total / period;
    let bits = 64 - (periods | target).leading_zeros();
    let mut classes = Vec::new();
    for base in 1..(start + period).min(total + 1) {
        let mut states: IndexSet<Carries, FxBuildHasher> = IndexSet::default();
        let spare = slack.map_or((0..1).step_by(1), |step| (0..period).step_by(step as usize));
        each_tuple(formulas.len() - 1, start + period, |heaps| {
            for sum in spare
                .clone()
                .map(|spare| spare + base + heaps.iter().sum::<u64>())
                .filter(|sum| sum % period == total % period)
            {
                let mut carries = Carries {
                    heap: sum / period,
                    slack: slack.is_some(),
                    ..Carries::default()
                };
                // The first heap's guess is bit 0 of each step's, whether or not it rises.
                match base >= start {
                    true => carries
                        .rising
                        .push((formulas[0].saltus_at(base), formulas[0].get(base))),
                    false => carries.fixed = formulas[0].get(base),
                }
                formulas[1..]
                    .iter()
                    .zip(heaps)
                    .for_each(|(formula, &heap)| carries.add(formula, heap));
                states.insert(carries);
            }
        });
        let mut layers = Vec::new();
        for bit in 0..bits {
            let (mut after, mut layer) = (IndexSet::default(), Vec::new());
            for (before, state) in (0..).zip(&states) {
                for (guess, _, _, next) in state
                    .steps()
                    .filter(|step| (step.1, step.2) == (periods >> bit & 1, target >> bit & 1))
                {
                    let index = after.insert_full(next).0;
                    layer.resize(after.len(), Vec::new());
                    layer[index].push((before, base >= start && guess & 1 == 1));
                }
            }
            layers.push(layer);
            states = after;
        }
        let accepting: Vec<u32> = (0..)
            .zip(&states)
            .filter(|(_, state)| state.accepts())
            .map(|(index, _)| index)
            .collect();
        classes.extend((!accepting.is_empty()).then_some(Class {
            base,
            layers,
            accepting,
        }));
    }
    classes
}

impl Class {
    fn first(&self, from: u64, period: u64) -> Option<u64> {
        let least = from.saturating_sub(self.base).div_ceil(period);
        let fits = least.checked_shr(self.layers.len() as u32).unwrap_or(0) == 0;
        Some(
            self.base
                + period
                    * fits.then(|| self.least(self.layers.len(), &self.accepting, least))??,
        )
    }

    /// The least number, from `bound` on, that the low `bits` of a path to one of `states` spell.
    fn least(&self, bits: usize, states: &[u32], bound: u64) -> Option<u64> {
        let Some(bit) = bits.checked_sub(1) else {
            return Some(0);
        };
        [false, true]
            .into_iter()
            .skip((bound >> bit) as usize)
            .find_map(|set| {
                let edges = states
                    .iter()
                    .flat_map(|&state| &self.layers[bit][state as usize]);
                let mut before: Vec<u32> = edges
                    .filter(|edge| edge.1 == set)
                    .map(|edge| edge.0)
                    .collect();
                before.sort_unstable();
                before.dedup();
                let high = u64::from(set) << bit;
                Some(
                    high + (!before.is_empty())
                        .then(|| self.least(bit, &before, bound.saturating_sub(high)))??,
                )
            })
    }
}
