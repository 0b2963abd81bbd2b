//! Tables a family of sums of heaps, such as `{n} 5`.

use std::ops::Range;
use std::sync::Arc;

use super::engine::{HeapEngine, ONLY_KIND};
use crate::base::{Error, Event, Pace, Result};
use crate::engines::engine::{LAST_CHEAP_MEMBER, SearchedTable, Tabling, table_value};
use crate::proof::{View, Views, view_xor};
use crate::rules::{Family, HOLE};

impl HeapEngine {
    /// A family with one heap of n is a view of the game's own values, and so can be proved.
    pub(super) fn family_tabling(&mut self, family: &Family) -> Result<Tabling<'_>> {
        let Some(view) = self.family_view(family)? else {
            return Ok(Tabling::Search(Box::new(SumTable {
                engine: self,
                family: family.clone(),
            })));
        };
        let views = Views {
            system: self.views.system.clone(),
            views: vec![view],
        };
        Ok(Tabling::System {
            views: Arc::new(views),
            sequences: &mut self.sequences,
        })
    }

    fn family_view(&mut self, family: &Family) -> Result<Option<View>> {
        if family.text() == HOLE {
            return Ok(Some(View::default()));
        }
        let Some(fixed_heaps) = self.heaps_beside_n(family) else {
            return Ok(None);
        };
        let xor = view_xor(self.sum_value(&fixed_heaps)?);
        Ok(xor.map(|xor| View {
            name: Some(family.text().into()),
            kind: ONLY_KIND,
            xor,
            ..View::default()
        }))
    }

    /// The other heaps of a family in which one heap is n and no other varies.
    fn heaps_beside_n(&self, family: &Family) -> Option<Vec<u64>> {
        if !family.has_one_hole() {
            return None;
        }
        // A number that holds n may be a power or a multiple, as `{n}^2` and `{n}e3` are. Only n
        // itself starts 0, 1, 2.
        let member = |n| family.parts_at(&self.rules, n, &self.budget).ok();
        let (mut heaps, at_one, at_two) = (member(0)?, member(1)?, member(2)?);
        let is_n = |&index: &usize| {
            heaps[index] == 0 && at_one.get(index) == Some(&1) && at_two.get(index) == Some(&2)
        };
        heaps.remove((0..heaps.len()).find(is_n)?);
        Some(heaps)
    }

    fn sum_value(&mut self, heaps: &[u64]) -> Result<u64> {
        let values = self.values_for(heaps)?;
        let add = |sum, &heap| sum ^ values.get(ONLY_KIND, heap);
        Ok(heaps.iter().fold(0, add))
    }
}

/// A family that is valued member by member.
struct SumTable<'a> {
    engine: &'a mut HeapEngine,
    family: Family,
}

impl SumTable<'_> {
    fn value(&mut self, n: u64) -> Result<u32> {
        let engine = &mut *self.engine;
        engine.budget.work(self.family.text().len() as u64)?;
        // The family's spelling has been checked, so a heap that cannot be read is too large.
        let heaps = self.family.parts_at(&engine.rules, n, &engine.budget);
        let value = engine.sum_value(&heaps.map_err(Error::too_large)?)?;
        table_value(value)
    }
}

impl SearchedTable for SumTable<'_> {
    fn name(&self) -> Option<String> {
        Some(self.family.text().into())
    }

    fn append(&mut self, sizes: Range<u64>, values: &mut Vec<u32>) -> Result<()> {
        let done = sizes.start;
        self.engine.budget.report(Event::Positions { done })?;
        for n in sizes {
            let value = self.value(n);
            values.push(value.map_err(|error| error.at_member(n))?);
        }
        Ok(())
    }

    fn is_worth_doubling(&self, last: u64) -> bool {
        last < LAST_CHEAP_MEMBER
    }
}
