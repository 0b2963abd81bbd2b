//! The values of single heaps, of a family, or of a square of two numbers.

use std::ops::{Range, RangeInclusive};

use super::dense::Effort;
use super::engine::NumberEngine;
use super::system::HeapLine;
use crate::base::{Error, NO_VALUE, Pace, Result, ToUsize, excerpt};
use crate::engines::engine::{LAST_CHEAP_MEMBER, SearchedTable, Tabling, table_value};
use crate::proof::view_xor;
use crate::rules::arithmetic::{NumberRuleset, Point, Summand};
use crate::rules::{Family, HOLE};

/// Without a limit, a search for a pattern ends by this size. That is long enough for any law that
/// is short enough to state.
const LAST_FOR_A_PATTERN: u64 = 1 << 22;

/// And it ends before its table takes this many steps, a second or two.
const STEPS_FOR_A_PATTERN: f64 = 1e9;

/// A table whose positions are valued by the rules.
struct NumberTable<'a> {
    engine: &'a mut NumberEngine,
    /// `None` for single heaps.
    family: Option<Family>,
    /// The engine's steps before this table, and before its last doubling.
    steps_at_start: u64,
    steps_at_half: u64,
    /// The size from which the doubling at hand goes on.
    half: u64,
}

impl NumberEngine {
    pub(super) fn table_of(&mut self, family: Option<&Family>) -> Result<Tabling<'_>> {
        let line = match family {
            Some(family) => self.line_of(family)?,
            None if self.rules.names.len() == 1 => Some(HeapLine {
                state: Point::from_slice(&[0]),
                axis: 0,
                xor: 0,
                name: None,
            }),
            None => return Err(self.needs_a_family()),
        };
        if let Some(line) = line
            && let Some(views) = self.systems.views(line, &mut self.valuer)?
        {
            let sequences = &mut self.sequences;
            return Ok(Tabling::System { views, sequences });
        }
        let steps = self.valuer.steps();
        Ok(Tabling::Search(Box::new(NumberTable {
            engine: self,
            family: family.cloned(),
            steps_at_start: steps,
            steps_at_half: steps,
            half: 1,
        })))
    }

    /// `None` unless n is one number of `family`, and the positions beside it have a small value.
    fn line_of(&mut self, family: &Family) -> Result<Option<HeapLine>> {
        if !family.has_one_hole() {
            return Ok(None);
        }
        let members = [0, 1, 2].map(|n| self.members(family, n));
        let [Ok(mut points), Ok(at_one), Ok(at_two)] = members else {
            return Ok(None);
        };
        // A number that holds n may be a power or a multiple, as `{n}^2` and `{n}e3` are. Only n
        // itself starts 0, 1, 2.
        let is_n = |&(part, axis): &(usize, usize)| {
            [&points, &at_one, &at_two].map(|member| member[part][axis]) == [0, 1, 2]
        };
        let width = self.rules.names.len();
        let mut places =
            (0..points.len()).flat_map(|part| (0..width).map(move |axis| (part, axis)));
        let Some((part, axis)) = places.find(is_n) else {
            return Ok(None);
        };
        let state = points.remove(part);
        let mut sum = Some(0);
        for point in &points {
            sum = sum.zip(self.value(point)?).map(|(sum, value)| sum ^ value);
        }
        let Some(xor) = sum.and_then(view_xor) else {
            return Ok(None);
        };
        Ok(Some(HeapLine {
            state,
            axis,
            xor,
            name: Some(family.text().to_owned()),
        }))
    }

    /// The positions in the member of `family` for `n`.
    pub(super) fn members(&self, family: &Family, n: u64) -> Result<Vec<Point>> {
        let rules = self.rules.clone();
        let parts = family.parts_at(&NumberRuleset { rules }, n, &self.options.budget);
        let parts = parts.map_err(|error| error.at_member(n))?;
        Ok(parts.iter().filter_map(Summand::point).cloned().collect())
    }

    pub(super) fn needs_a_family(&self) -> Error {
        let names = &self.rules.names;
        let problem = format!(
            "a position has the {} numbers {}, so there is no one sequence of values",
            names.len(),
            excerpt(&names.join(", "))
        );
        let zeros = ",0".repeat(names.len() - 1);
        Error::input(problem).with_mend(format_args!("name a family, as in --of '{HOLE}{zeros}'"))
    }

    /// The game must have two numbers.
    pub(super) fn square_to(&mut self, last: u64) -> Result<Vec<u32>> {
        // If a number is fixed, there is a table for each of its values.
        for number in (0..=last).rev() {
            for corner in [[number, last], [last, number]] {
                self.valuer.dense.reach(&corner, Effort::WholeTable)?;
            }
        }
        let mut values = Vec::with_capacity((last + 1).saturating_pow(2).to_usize());
        for a in 0..=last {
            for b in 0..=last {
                self.options.budget.work(1)?;
                values.push(in_table(self.valuer.value(&[a, b], Effort::Table)?)?);
            }
        }
        Ok(values)
    }
}

/// A value as a table holds it, or else the mark of a position that can be won at once.
fn in_table(value: Option<u64>) -> Result<u32> {
    value.map_or(Ok(NO_VALUE), table_value)
}

impl NumberTable<'_> {
    fn append_heaps(&mut self, sizes: Range<u64>, values: &mut Vec<u32>) -> Result<()> {
        let valuer = &mut self.engine.valuer;
        let continues_table = sizes.start <= valuer.dense.values().len() as u64;
        let effort = if continues_table {
            Effort::WholeTable
        } else {
            Effort::Table
        };
        let reached = valuer.dense.reach(&[sizes.end - 1], effort);
        let tabled = valuer.dense.values();
        let end = sizes.end.min(tabled.len() as u64).max(sizes.start);
        values.extend(
            tabled
                .get(sizes.start.to_usize()..end.to_usize())
                .unwrap_or_default(),
        );
        reached?;
        for heap in end..sizes.end {
            values.push(in_table(self.engine.value(&[heap])?)?);
        }
        Ok(())
    }

    fn append_members(
        &mut self,
        family: &Family,
        sizes: Range<u64>,
        values: &mut Vec<u32>,
    ) -> Result<()> {
        let engine = &mut *self.engine;
        // Members grow with n, so one box round the last is likely to hold them all.
        let last = engine.members(family, sizes.end - 1).unwrap_or_default();
        let widest = |a: Point, b: Point| a.iter().zip(b).map(|(&a, b)| a.max(b)).collect();
        if let Some(corner) = last.into_iter().reduce(widest) {
            engine.valuer.dense.reach(&corner, Effort::Aside)?;
        }
        for n in sizes {
            engine.options.budget.work(1)?;
            let mut sum = Some(0);
            for point in engine.members(family, n)? {
                let value = engine.valuer.value(&point, Effort::Table);
                let value = value.map_err(|error| error.at_member(n))?;
                sum = sum.zip(value).map(|(sum, value)| sum ^ value);
            }
            values.push(in_table(sum)?);
        }
        Ok(())
    }
}

impl SearchedTable for NumberTable<'_> {
    fn name(&self) -> Option<String> {
        self.family.as_ref().map(|family| family.text().to_owned())
    }

    fn append(&mut self, sizes: Range<u64>, values: &mut Vec<u32>) -> Result<()> {
        if sizes.is_empty() {
            return Ok(());
        }
        if sizes.start >= 2 * self.half {
            self.half = sizes.start - 1;
            self.steps_at_half = self.engine.valuer.steps();
        }
        match self.family.clone() {
            Some(family) => self.append_members(&family, sizes, values),
            None => self.append_heaps(sizes, values),
        }
    }

    /// Every heap of a table is held, whether in a dense table or in the memo.
    fn allow(&self, sizes: RangeInclusive<u64>) -> Result<()> {
        let count = sizes.end() - sizes.start() + 1;
        let bytes = count.saturating_mul(size_of::<u32>() as u64);
        let what = || format!("the values of {count} positions");
        self.engine.options.budget.afford(bytes, what)
    }

    fn largest_constant(&self) -> u128 {
        let moves = self.engine.rules.moves.iter();
        let in_rules = moves.map(|rule| rule.largest_constant);
        let first_member = |family| self.engine.members(family, 0).unwrap_or_default();
        let in_family = self.family.iter().flat_map(first_member).flatten();
        in_rules.chain(in_family.map(u128::from)).max().unwrap_or(0)
    }

    /// It expects the next doubling to multiply the steps as the last one did.
    fn is_worth_doubling(&self, last: u64) -> bool {
        let since_start = |steps: u64| (steps - self.steps_at_start) as f64;
        let steps = since_start(self.engine.valuer.steps());
        let at_half = since_start(self.steps_at_half);
        let growth = if at_half > 0.0 { steps / at_half } else { 2.0 };
        let longest = if self.family.is_some() {
            LAST_CHEAP_MEMBER
        } else {
            LAST_FOR_A_PATTERN
        };
        last < longest && steps * growth <= STEPS_FOR_A_PATTERN
    }
}
