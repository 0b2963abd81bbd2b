//! Tables a family of graphs, such as `cycle:{n}`, member by member.

use std::ops::{Range, RangeInclusive};

use super::engine::GraphEngine;
use crate::base::{Event, Result};
use crate::engines::engine::{SearchedTable, allow_member};
use crate::rules::Family;

pub(super) struct GraphMembers<'a> {
    pub engine: &'a mut GraphEngine,
    pub family: Family,
}

impl SearchedTable for GraphMembers<'_> {
    fn name(&self) -> Option<String> {
        Some(self.family.text().into())
    }

    fn append(&mut self, sizes: Range<u64>, values: &mut Vec<u32>) -> Result<()> {
        let engine = &mut *self.engine;
        engine.searcher.begin_question();
        for n in sizes {
            let budget = &engine.options.budget;
            let done = engine.searcher.spent();
            budget.report(Event::Positions { done })?;
            let graphs = self.family.parts_at(&engine.rules, n, budget);
            let value = graphs.and_then(|graphs| engine.total(&graphs));
            values.push(value.map_err(|error| error.at_member(n))?);
        }
        Ok(())
    }

    fn allow(&self, sizes: RangeInclusive<u64>) -> Result<()> {
        let last = *sizes.end();
        let GraphEngine { rules, options, .. } = &*self.engine;
        let reading = self.family.parts_at(rules, last, &options.budget);
        allow_member(reading, last)
    }
}
