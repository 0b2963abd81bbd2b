//! Gives each size a *label*, so that the outcome of a sum follows from the labels of its parts.
//!
//! In normal play a label is a value. A size that can be won at once has [`NO_VALUE`], and so can
//! any sum that holds it.

use std::ops::RangeInclusive;

use super::cycle::LabelCycle;
use crate::api::Game;
use crate::api::solver::Solver;
use crate::api::tables::allow_searched;
use crate::base::{Budget, Error, ErrorKind, Limit, NO_VALUE, Pace, Result, ToUsize};
use crate::engines::{SearchedTable, Tabling};
use crate::pattern::{Basis, DEFAULT_LAST_HEAP, Quotient, Values, chunks_of};
use crate::proof::View;
use crate::rules::{Family, HOLE, State};

/// How the labels of a sum's parts decide it.
pub(crate) enum LabelRule {
    /// It is lost if they xor to 0.
    Xor,
    /// They are the heaps of misère Nim.
    MisereNim,
    /// They are elements, and it is lost if their product is a losing one.
    Product(Box<Quotient>),
}

/// What is known of some sizes, beside the labels that were read one by one.
pub(crate) struct Labelling {
    pub rule: LabelRule,
    /// The sizes after those.
    pub cycle: Option<LabelCycle>,
}

/// Takes the labels of consecutive sizes, from the first.
type LabelSink<'a> = &'a mut dyn FnMut(&[u32]) -> Result<()>;

impl Solver {
    /// Labels `sizes`, for sums of so many `parts`. `sink` gets those that are not in a cycle.
    pub(crate) fn label_sizes(
        &mut self,
        sizes: RangeInclusive<u64>,
        parts: u64,
        sink: LabelSink,
    ) -> Result<Labelling> {
        self.warn_of_table()?;
        let family = self.game.family.as_ref();
        let Some(engine) = self.engine.misere() else {
            return self.label_by_value(sizes, LabelRule::Xor, sink);
        };
        if family.is_none() && engine.plays_as_nim()? {
            let normal = Game {
                is_misere: false,
                ..self.game.clone()
            };
            let mut normal = Self::within(&normal, self.options.clone());
            return normal.label_by_value(sizes, LabelRule::MisereNim, sink);
        }
        let (first, last) = sizes.clone().into_inner();
        let pattern = engine.pattern_to(family, last)?;
        let proved = pattern.status.proved();
        let is_covered = proved.is_some() || pattern.computed_to >= last;
        let Some(quotient) = pattern.quotient.filter(|_| is_covered) else {
            // A part that stands alone needs only its own misère value, which a search may find.
            if parts == 1 && last - first < DEFAULT_LAST_HEAP {
                return self.label_by_value(sizes, LabelRule::Xor, sink);
            }
            let problem = format!(
                "in misère play this needs a quotient for the sizes up to {last}, and one was \
                 found only up to {}",
                pattern.computed_to
            );
            return Err(Error::past(Limit::Size, problem));
        };
        let end = (quotient.heaps().len() as u64).clamp(first, last + 1);
        let held = quotient.heaps().get(first.to_usize()..end.to_usize());
        sink(held.unwrap_or_default())?;
        Ok(Labelling {
            rule: LabelRule::Product(Box::new(quotient)),
            cycle: proved.map(|proved| LabelCycle {
                formula: proved.formula().clone(),
                first: end,
                last,
            }),
        })
    }

    /// Labels `sizes` with their values in the game's table.
    fn label_by_value(
        &mut self,
        sizes: RangeInclusive<u64>,
        rule: LabelRule,
        sink: LabelSink,
    ) -> Result<Labelling> {
        let (first, last) = sizes.into_inner();
        let mut reader = ValueReader {
            game: &self.game,
            budget: &self.options.budget,
            first,
            last,
            sink,
        };
        let cycle = match self.engine.tabling(self.game.family.as_ref())? {
            Tabling::System { views, sequences } => {
                let view = views.main();
                reader.read_view(view, sequences.of(&views.system)?.up_to(view.heap(last))?)?
            }
            Tabling::Search(mut table) => {
                if self.options.limit.is_none() && last - first > DEFAULT_LAST_HEAP {
                    let problem = format!(
                        "size {last} is past the limit: these positions are valued one by one, \
                         {DEFAULT_LAST_HEAP} of them at most"
                    );
                    return Err(Error::past(Limit::Size, problem));
                }
                allow_searched(&self.game, &self.options, first, last)?;
                reader.read_searched(&mut *table)?;
                None
            }
        };
        Ok(Labelling { rule, cycle })
    }
}

impl Game {
    /// The words of the position of size `n`: a heap, an empty strip or a member of the family.
    pub(crate) fn member(&self, n: u64) -> Result<Vec<String>> {
        Ok(match &self.family {
            Some(family) => self.rules.member(family, n),
            None => self.rules.member(&Family::read(HOLE)?, n),
        })
    }
}

/// Hands the values of the sizes `first` to `last` to a sink.
struct ValueReader<'a> {
    game: &'a Game,
    budget: &'a Budget,
    first: u64,
    last: u64,
    sink: LabelSink<'a>,
}

impl ValueReader<'_> {
    /// Returns the sizes that it has left out, since they follow a proved pattern.
    fn read_view(&mut self, view: &View, values: Values) -> Result<Option<LabelCycle>> {
        let mut opening = view.opening.clone();
        for refusal in &view.refusals {
            if (self.first..=self.last).contains(&refusal.size) {
                opening[refusal.size.to_usize()] = self.excuse(refusal.size, &refusal.error)?;
            }
        }
        let cycle = match values.basis() {
            Basis::Table(_) => None,
            Basis::Proof(proof) => {
                let formula = proof.of_view(view).formula().clone();
                let first = formula.preperiod().max(opening.len() as u64);
                Some(LabelCycle {
                    first: first.clamp(self.first, self.last + 1),
                    last: self.last,
                    formula,
                })
            }
        };
        let end = cycle.as_ref().map_or(self.last + 1, |cycle| cycle.first);
        let value = |size: u64| match opening.get(size.to_usize()) {
            Some(&value) => value,
            None => values.get(view.kind, view.heap(size)) as u32 ^ view.xor,
        };
        if self.first < end {
            for sizes in chunks_of(self.first, end - 1) {
                self.budget.work(sizes.end - sizes.start)?;
                (self.sink)(&sizes.map(value).collect::<Vec<_>>())?;
            }
        }
        Ok(cycle)
    }

    fn read_searched(&mut self, table: &mut dyn SearchedTable) -> Result<()> {
        table.allow(self.first..=self.last)?;
        for sizes in chunks_of(self.first, self.last) {
            let mut values = Vec::new();
            let mut next = sizes.start;
            while next < sizes.end {
                if let Err(error) = table.append(next..sizes.end, &mut values) {
                    values.push(self.excuse(sizes.start + values.len() as u64, &error)?);
                }
                next = sizes.start + values.len() as u64;
            }
            (self.sink)(&values)?;
        }
        Ok(())
    }

    /// The label of a `size` that a table has refused with `error`. It has one only if the cause is
    /// that it can be won at once.
    fn excuse(&self, size: u64, error: &Error) -> Result<u32> {
        if error.kind() != ErrorKind::Input {
            return Err(error.clone());
        }
        let position = self
            .game
            .position_within(&self.game.member(size)?, self.budget);
        let is_hot = position.is_ok_and(|position| position.sum.state() == State::Hot);
        if is_hot && !self.game.is_misere {
            return Ok(NO_VALUE);
        }
        // Its mend is about tables.
        Err(Error::input(error.problem()))
    }
}
