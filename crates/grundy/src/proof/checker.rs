//! Establishes a candidate from a table that is held whole.

use super::automaton;
use super::candidate::Candidate;
use super::finding::Finding;
use super::formula::Formula;
use super::guy_smith::GuySmith;
use super::view::View;
use crate::base::{Result, ToUsize};
use crate::rules::heaps::{HeapSystem, Takes};
use crate::values::{Prefix, with_column};

/// The steps that the carry automaton may take on one candidate: a few seconds, and about half a
/// GiB.
pub(crate) const FULL_EFFORT: u64 = 300_000_000;

/// Values that rise by more than this for each heap would not fit 64 bits at heap 10^18.
const STEEPEST_RISE: u64 = 8;

/// A [`Formula`] that has been proved for every heap. Only the checker makes one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Proved(pub(super) Formula);

impl Proved {
    /// The formula.
    pub fn formula(&self) -> &Formula {
        let Self(formula) = self;
        formula
    }
}

/// Formulas that give every value of a heap system, one for each kind of heap. They share a
/// preperiod and a period, which need not be the least.
pub(crate) struct Proof {
    formulas: Vec<Formula>,
    by_automaton: bool,
}

impl Proof {
    /// Tries to establish that every kind of heap in `prefix` follows `candidate`, with some
    /// saltus. Where Guy-Smith does not settle it, the automaton may take `effort` steps.
    pub fn establish(prefix: Prefix, candidate: Candidate, effort: u64) -> Result<Finding<Self>> {
        let first_period_end = candidate.preperiod.saturating_add(candidate.period);
        if first_period_end >= prefix.len() {
            return Ok(Finding::Unknown);
        }
        if let Some(proof) = Self::by_guy_smith(prefix, candidate) {
            return Ok(Finding::Proved(proof));
        }
        // It takes two periods to see the saltus.
        if first_period_end + candidate.period > prefix.len() || effort == 0 {
            return Ok(Finding::Unknown);
        }
        Self::by_carries(prefix, candidate, effort)
    }

    fn by_guy_smith(prefix: Prefix, candidate: Candidate) -> Option<Self> {
        let theorem = GuySmith::of(prefix.system())?;
        if theorem.heaps_needed(candidate) > prefix.len() {
            return None;
        }
        let Candidate { preperiod, period } = candidate;
        let shift = period.to_usize();
        let mut formulas = Vec::new();
        for kind in 0..prefix.system().kinds.len() {
            let repeating = prefix.column(kind, preperiod..prefix.len());
            if with_column!(repeating, values => values[shift..] != values[..values.len() - shift])
            {
                return None;
            }
            let values = prefix.column(kind, 0..preperiod + period).to_vec();
            formulas.push(Formula::plain(candidate, values));
        }
        Some(Self {
            formulas,
            by_automaton: false,
        })
    }

    fn by_carries(prefix: Prefix, candidate: Candidate, effort: u64) -> Result<Finding<Self>> {
        let system = prefix.system();
        let aligned = aligned_with_rules(candidate, system);
        let is_in_reach = automaton::covers(system)
            && aligned.preperiod <= prefix.len()
            && aligned.period < effort;
        // Every kind is compared with the table even if the automaton cannot run, since that may
        // refute the candidate.
        let mut formulas = Vec::new();
        for kind in 0..system.kinds.len() {
            let value = |n: u64| u64::from(prefix.get(kind, n));
            let Some(formula) = Formula::fit(candidate, value) else {
                return Ok(Finding::Refuted { by_heap: None });
            };
            let by_heap = (candidate.preperiod..prefix.len()).find(|&n| formula.get(n) != value(n));
            if by_heap.is_some() {
                return Ok(Finding::Refuted { by_heap });
            }
            let steepest = STEEPEST_RISE * candidate.period;
            if is_in_reach && (0..candidate.period).all(|n| formula.saltus_at(n) <= steepest) {
                formulas.extend(Formula::fit(aligned, |n| formula.get(n)));
            }
        }
        if formulas.len() < system.kinds.len() {
            return Ok(Finding::Unknown);
        }
        let finding = automaton::decide(system, &formulas, effort, prefix.budget())?;
        Ok(match finding {
            Finding::Proved(()) => Finding::Proved(Self {
                formulas,
                by_automaton: true,
            }),
            Finding::Refuted { by_heap } => Finding::Refuted { by_heap },
            Finding::Unknown => Finding::Unknown,
        })
    }

    pub fn formulas(&self) -> &[Formula] {
        &self.formulas
    }

    /// The preperiod and the period that the formulas share.
    pub fn candidate(&self) -> Candidate {
        self.formulas[0].candidate()
    }

    /// Whether the automaton made this proof. Then the formulas are short; otherwise they have no
    /// saltus.
    pub fn by_automaton(&self) -> bool {
        self.by_automaton
    }

    /// The least formula of a view of the system.
    pub fn of_view(&self, view: &View) -> Proved {
        let formula = &self.formulas[view.kind];
        if view.opening.is_empty() && view.shift == 0 {
            return Proved(formula.least());
        }
        let value = |n: u64| match view.opening.get(n.to_usize()) {
            Some(&value) => value.into(),
            None => formula.get(n - view.shift),
        };
        let candidate = Candidate {
            preperiod: (formula.preperiod() + view.shift).max(view.opening.len() as u64),
            period: formula.period(),
        };
        let shifted = Formula::fit(candidate, value);
        let shifted = shifted.expect("past its opening, a view rises as its kind does");
        Proved(shifted.least())
    }
}

/// `candidate` as the automaton needs it: starting past heap 0 and past every opening, with a
/// period that every repeating block of digits divides.
fn aligned_with_rules(candidate: Candidate, system: &HeapSystem) -> Candidate {
    let mut aligned = candidate.shared_with(Candidate {
        preperiod: system.opening().max(1),
        period: 1,
    });
    for heap_move in system.moves() {
        let period = match heap_move.takes {
            Takes::Every { step, .. } => step,
            Takes::Between { .. } | Takes::Named(_) => 1,
        };
        aligned = aligned.shared_with(Candidate {
            preperiod: 0,
            period,
        });
    }
    aligned
}
