//! Solves sums of strips.

use std::sync::Arc;

use super::solver::StripSolver;
use crate::base::{Answer, Budget, Component, Event, Options, Result};
use crate::engines::engine::{Engine, SearchedTable, Tabling};
use crate::proof::Views;
use crate::rules::strips::{Board, StripRuleset};

pub(crate) struct StripEngine {
    solver: StripSolver,
    budget: Budget,
    /// Once derived; inside, `None` for strips that do not fall into segments.
    views: Option<Option<Arc<Views>>>,
}

impl Engine for StripEngine {
    type Rules = StripRuleset;

    fn new(rules: &StripRuleset, options: &Options) -> Self {
        let solver = StripSolver::new(rules.rules.clone(), rules.ring, options);
        Self {
            solver,
            budget: options.budget.clone(),
            views: None,
        }
    }

    fn solve(&mut self, boards: &[Board], wanted: usize) -> Result<Answer> {
        self.solver.renew();
        self.solver.solve(boards, wanted)
    }

    fn components(&mut self, boards: &[Board]) -> Result<Vec<Component>> {
        self.solver.renew();
        self.solver.components(boards)
    }

    fn tabling(&mut self) -> Result<Tabling<'_>> {
        if self.views.is_none() {
            self.solver.renew();
            self.views = Some(self.solver.views()?.map(Arc::new));
        }
        if let Some(views) = self.views.clone().flatten() {
            return Ok(Tabling::System {
                views,
                sequences: &mut self.solver.valuer.segments.sequences,
            });
        }
        Ok(Tabling::Search(SearchedTable {
            name: self.solver.empty_name(),
            append: Box::new(|sizes, values| {
                self.solver.renew();
                self.budget.report(Event::Positions { done: sizes.start })?;
                for size in sizes {
                    let value = self.solver.table_value(size);
                    values.push(value.map_err(|error| error.at(format_args!("at {size} cells")))?);
                }
                Ok(())
            }),
        }))
    }
}
