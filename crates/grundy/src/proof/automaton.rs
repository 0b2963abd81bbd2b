//! Decides whether formulas with any saltus satisfy the rules at every heap.
//!
//! The subset construction of the [`super::carries`] automaton runs beside a comparison of the value read with the claimed
//! one. Every smaller value must be an option, and the claimed one must not.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::carries::{Automaton, Carries, each_tuple};
use super::{Formula, Verdict};
use crate::base::{Event, Options, Result};
use crate::rules::heaps::{HeapSystem, Leaves, SizeRule, Takes};

/// The most heaps that a move may leave here.
const MAX_PARTS: usize = 6;

/// Whether the automaton models every move of `system`.
pub(crate) fn covers(system: &HeapSystem) -> bool {
    system.moves().all(|m| {
        let shape = m.leaves.shape();
        !matches!(m.takes, Takes::Named(_))
            && !shape.or_more
            && shape.sizes == SizeRule::Any
            && shape.count <= MAX_PARTS
    })
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct State {
    options: Box<[u32]>,
    /// The saltus and the carry of the claimed value.
    claimed: (u64, u64),
    /// The bits of the value so far, against those claimed.
    order: Ordering,
}

/// `formulas` share a preperiod, which is at least 1 and past every opening, and a period, which every repeating block
/// divides. Their values below the preperiod must be true. `effort` bounds the steps taken.
pub(super) fn decide(
    system: &HeapSystem,
    formulas: &[Formula],
    effort: u64,
    options: &Options,
) -> Result<Verdict<()>> {
    let (start, period) = (formulas[0].preperiod, formulas[0].period);
    let saltuses = formulas
        .iter()
        .flat_map(|formula| &formula.saltus)
        .fold(0, |all, saltus| all | saltus);
    // Reading first the low bits that no saltus touches keeps the carries short: a saltus of 16 costs what one of 1 does.
    let low_bits = if saltuses == 0 {
        0
    } else {
        saltuses.trailing_zeros()
    };
    let takes = |takes: Takes| match takes {
        Takes::Every { first, step } => (first..first + period).step_by(step as usize),
        Takes::Between { first, last } => (first..last + 1).step_by(1),
        Takes::Named(_) => (0..0).step_by(1),
    };
    let tuples = |leaves: Leaves| ((start + period) as f64).powi(leaves.shape().count as i32);
    let starts = system
        .moves()
        .map(|m| takes(m.takes).count() as f64 * tuples(m.leaves))
        .sum::<f64>();
    let mut spent = (20.0 * (starts + (period << low_bits.min(32)) as f64)) as u64;
    if spent > effort {
        return Ok(Verdict::Unknown);
    }

    let mut automaton = Automaton::default();
    // Each state with the least heap that is known to reach it, and what the next bit of `Q` adds to that.
    let mut states: IndexMap<State, (u64, u64), FxBuildHasher> = IndexMap::default();
    for (kind, formula) in system.kinds.iter().zip(formulas) {
        let mut first: BTreeMap<(u64, u64), Vec<u32>> = BTreeMap::new();
        for (m, take) in kind
            .moves
            .iter()
            .flat_map(|m| takes(m.takes).map(move |take| (m, take)))
        {
            let (kinds, repeats) = (m.leaves.kinds(), matches!(m.takes, Takes::Every { .. }));
            each_tuple(kinds.len(), start + period, |heaps| {
                let total = take + heaps.iter().sum::<u64>();
                if total < start && !repeats {
                    return;
                }
                let heap = start + (total + period - start % period) % period;
                let mut carries = Carries {
                    heap: total.saturating_sub(heap) / period,
                    fixed: m.xor.into(),
                    slack: repeats,
                    rising: Vec::new(),
                };
                kinds
                    .iter()
                    .zip(heaps)
                    .for_each(|(&kind, &part)| carries.add(&formulas[kind], part));
                let low = carries.value() & ((1 << low_bits) - 1);
                carries.drop_bits(low_bits);
                first
                    .entry((heap, low))
                    .or_default()
                    .push(automaton.intern(carries));
            });
        }
        for (heap, low) in
            (start..start + period).flat_map(|heap| (0..1 << low_bits).map(move |low| (heap, low)))
        {
            let (value, mut options) = (
                formula.get(heap),
                first.remove(&(heap, low)).unwrap_or_default(),
            );
            options.sort_unstable();
            options.dedup();
            let claimed = (formula.saltus_at(heap) >> low_bits, value >> low_bits);
            states
                .entry(State {
                    options: options.into(),
                    claimed,
                    order: low.cmp(&(value & ((1 << low_bits) - 1))),
                })
                .or_insert((heap, period));
        }
    }

    let mut index = 0;
    while let Some((state, &(heap, step))) = states.get_index(index) {
        let State {
            options: from,
            claimed: (saltus, carry),
            order,
        } = state.clone();
        let is_option = from.iter().any(|&state| automaton.accepts[state as usize]);
        match if carry > 0 { Ordering::Less } else { order } {
            Ordering::Less if !is_option => return Ok(Verdict::Refuted(heap)),
            Ordering::Equal if is_option => return Ok(Verdict::Refuted(heap)),
            _ => {}
        }
        let mut next: [Vec<u32>; 4] = Default::default();
        for &state in &from {
            next.iter_mut()
                .zip(automaton.steps(state))
                .for_each(|(next, steps)| next.extend(steps));
        }
        for (bits, mut options) in (0u64..).zip(next) {
            spent += 10 + options.len() as u64;
            options.sort_unstable();
            options.dedup();
            let (heap_bit, value_bit) = (bits >> 1, bits & 1);
            let sum = carry + saltus * heap_bit;
            let state = State {
                options: options.into(),
                claimed: (saltus, sum >> 1),
                order: value_bit.cmp(&(sum & 1)).then(order),
            };
            states
                .entry(state)
                .or_insert((heap.saturating_add(step * heap_bit), step.saturating_mul(2)));
        }
        if spent > effort {
            return Ok(Verdict::Unknown);
        }
        index += 1;
        if index % 4096 == 0 {
            options
                .budget
                .report(Event::Positions { done: index as u64 })?;
        }
    }
    Ok(Verdict::Proved(()))
}
