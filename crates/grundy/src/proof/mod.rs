//! The checker: establishes a claimed pattern for every heap, from the rules and a table.
//!
//! It takes a claim as two numbers and uses nothing from [`crate::pattern`], whose search only proposes them. A
//! [`Proof`] can be made nowhere else. `docs/patterns.md` has the theorems.

pub(crate) mod automaton;
mod finding;
mod formula;
mod guy_smith;
mod view;

pub use self::formula::Formula;
pub(crate) use self::formula::{Claim, lcm};
pub(crate) use self::guy_smith::{GuySmith, establish_long, too_far};
pub(crate) use self::view::{View, Views};
use crate::base::Result;
use crate::rules::heaps::Takes;
use crate::values::{Table, with_column};

/// The steps that the carry automaton may take on one claim: a few seconds, and about half a GiB.
pub(crate) const FULL_EFFORT: u64 = 300_000_000;

pub(crate) enum Verdict<T> {
    Proved(T),
    /// The claim fails at this heap or before it.
    Refuted(u64),
    Unknown,
}

/// Formulas that give every value of a heap system. They share a preperiod and a period, which need not be the least.
pub(crate) struct Proof {
    pub formulas: Vec<Formula>,
    by_automaton: bool,
}

/// A [`Formula`] that has been proved for every heap. Only the checker makes one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Proved(pub(crate) Formula);

impl Proved {
    /// The formula.
    pub fn formula(&self) -> &Formula {
        &self.0
    }

    /// Establishes a plain period in bounded memory. See [`establish_long`].
    pub(crate) fn long(table: Table, preperiod: u64, period: u64, limit: u64) -> Result<Self> {
        establish_long(table, preperiod, period, limit)?;
        Ok(Self(Formula {
            preperiod,
            period,
            saltus: vec![0],
            values: Vec::new(),
        }))
    }
}

impl Proof {
    /// Tries to establish that every kind repeats, with some saltus, after `period` heaps from heap `preperiod` on.
    /// It reads the first `len` heaps of `table`. `effort` bounds the automaton, where Guy-Smith does not settle it.
    pub fn establish(
        table: &Table,
        len: u64,
        preperiod: u64,
        period: u64,
        effort: u64,
    ) -> Result<Verdict<Self>> {
        let (system, kinds) = (table.system(), 0..table.system().kinds.len());
        if preperiod.saturating_add(period) >= len {
            return Ok(Verdict::Unknown);
        }
        let repeats = |kind| with_column!(table.column(kind, preperiod..len), values => values[period as usize..] == values[..values.len() - period as usize]);
        if GuySmith::of(system)
            .is_some_and(|theorem| theorem.bound(preperiod, period).saturating_add(period) <= len)
            && kinds.clone().all(repeats)
        {
            let formula = |kind| {
                let mut values = Vec::new();
                table
                    .column(kind, 0..preperiod + period)
                    .append_to(&mut values);
                Formula {
                    preperiod,
                    period,
                    saltus: vec![0],
                    values,
                }
            };
            return Ok(Verdict::Proved(Self {
                formulas: kinds.map(formula).collect(),
                by_automaton: false,
            }));
        }
        if preperiod + 2 * period > len || effort == 0 {
            return Ok(Verdict::Unknown);
        }

        let start = preperiod.max(1).max(system.opening());
        let common = system.moves().fold(period, |common, m| {
            if let Takes::Every { step, .. } = m.takes {
                lcm(common, step)
            } else {
                common
            }
        });
        let mut formulas = Vec::new();
        for kind in kinds {
            let Some(claim) = Formula::fit(preperiod, period, |n| table.get(kind, n).into()) else {
                return Ok(Verdict::Refuted(u64::MAX));
            };
            if let Some(heap) =
                (preperiod..len).find(|&n| claim.get(n) != u64::from(table.get(kind, n)))
            {
                return Ok(Verdict::Refuted(heap));
            }
            // Values that rise faster than this would not fit 64 bits at heap 10^18.
            let modelled = automaton::covers(system)
                && start <= len
                && claim.saltus.iter().all(|&saltus| saltus <= 8 * period);
            formulas.extend(
                (modelled && common < effort)
                    .then(|| Formula::fit(start, common, |n| claim.get(n)))
                    .flatten(),
            );
        }
        if formulas.len() < system.kinds.len() {
            return Ok(Verdict::Unknown);
        }
        Ok(
            match automaton::decide(system, &formulas, effort, &table.options().budget)? {
                finding::Finding::Proved(()) => Verdict::Proved(Self {
                    formulas,
                    by_automaton: true,
                }),
                finding::Finding::Refuted { by_heap } => {
                    Verdict::Refuted(by_heap.unwrap_or(u64::MAX))
                }
                finding::Finding::Unknown => Verdict::Unknown,
            },
        )
    }

    pub fn formulas(&self) -> &[Formula] {
        &self.formulas
    }

    /// Whether the automaton made this proof. Then the formulas are short; otherwise they have no saltus.
    pub fn by_automaton(&self) -> bool {
        self.by_automaton
    }

    /// The least formula of a view of the system.
    pub fn of_view(&self, view: &View) -> Proved {
        let formula = &self.formulas[view.kind];
        let value = |n: u64| {
            view.opening
                .get(n as usize)
                .map_or_else(|| formula.get(n - view.shift), |&value| value.into())
        };
        if view.opening.is_empty() && view.shift == 0 {
            return Proved(formula.least());
        }
        let preperiod = (formula.preperiod + view.shift).max(view.opening.len() as u64);
        Proved(
            Formula::fit(preperiod, formula.period, value)
                .as_ref()
                .unwrap_or(formula)
                .least(),
        )
    }
}
