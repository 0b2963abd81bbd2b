//! Tables a family of grids, such as `3x{n}`, by valuing its members one by one.

use std::ops::{Range, RangeInclusive};

use super::engine::GridEngine;
use crate::base::{Error, Result, excerpt};
use crate::engines::engine::{SearchedTable, allow_member, table_value};
use crate::rules::shapes::Grid;
use crate::rules::{Family, State};

/// The members after one with no value, among which a later start is sought.
const MEMBERS_LOOKED_AHEAD: u64 = 16;

pub(super) struct GridMembers<'a> {
    engine: &'a mut GridEngine,
    family: Family,
}

impl SearchedTable for GridMembers<'_> {
    fn name(&self) -> Option<String> {
        Some(self.family.text().into())
    }

    fn append(&mut self, sizes: Range<u64>, values: &mut Vec<u32>) -> Result<()> {
        self.engine.valuer.begin_question();
        for n in sizes {
            let value = self.value(n);
            values.push(value.map_err(|error| error.at_member(n))?);
        }
        Ok(())
    }

    fn allow(&self, sizes: RangeInclusive<u64>) -> Result<()> {
        let last = *sizes.end();
        let reading = self.sound_member(last);
        allow_member(reading, last)
    }
}

impl<'a> GridMembers<'a> {
    pub fn new(engine: &'a mut GridEngine, family: &Family) -> Self {
        let family = family.clone();
        Self { engine, family }
    }

    fn value(&mut self, n: u64) -> Result<u32> {
        let grids = self
            .sound_member(n)
            .map_err(|error| self.mended(error, n))?;
        self.engine.warn_if_bare(&grids)?;
        let mut sum = 0;
        for grid in &grids {
            sum ^= self.engine.valuer.value(grid)?;
        }
        table_value(sum)
    }

    /// The grids of the member for `n`. It is bad input if they have no value.
    fn sound_member(&self, n: u64) -> Result<Vec<Grid>> {
        let GridEngine {
            ruleset, budget, ..
        } = &*self.engine;
        let grids = self.family.parts_at(ruleset, n, budget)?;
        for grid in &grids {
            let flaw = match ruleset.grid_state(grid, budget)? {
                State::Quiet => continue,
                State::Hot => "can be won at once",
                State::Over => "has been won already",
            };
            let member = excerpt(&self.family.texts_at(ruleset, n).join(" "));
            return Err(Error::input(format!(
                "`{member}` {flaw}, so it has no value"
            )));
        }
        Ok(grids)
    }

    /// The `error` of the member for `flawed`. It says how to start later, if the members a little
    /// further on all have values.
    fn mended(&self, error: Error, flawed: u64) -> Error {
        let end = flawed + MEMBERS_LOOKED_AHEAD;
        let last_flawed = (flawed..end).rfind(|&n| self.sound_member(n).is_err());
        match last_flawed.filter(|&last| last < flawed.midpoint(end)) {
            Some(last) => {
                let start = last + 1;
                error.with_later_start(start)
            }
            None => error,
        }
    }
}
