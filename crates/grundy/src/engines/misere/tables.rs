//! Misère values, genera and quotients of the members of a table.

use std::ops::{Range, RangeInclusive};

use super::engine::MisereEngine;
use super::splitting::{PieceSplitting, SplitSum, Summands};
use crate::base::{Budget, Pace, Result};
use crate::engines::engine::{SearchedTable, Tabling, allow_member, table_value};
use crate::misere::{Analyst, NimSum, QuotientEvidence, TableMembers};
use crate::pattern::Pattern;
use crate::proof::Proved;
use crate::rules::{Family, Ruleset};

type Parts<G> = Vec<<<G as PieceSplitting>::Rules as Ruleset>::Part>;

/// The member of `family` for `n`, or else the part of that size.
fn member<G: PieceSplitting>(
    game: &G,
    rules: &G::Rules,
    family: Option<&Family>,
    n: u64,
    budget: &Budget,
) -> Result<Parts<G>> {
    let Some(family) = family else {
        budget.work(1)?;
        return Ok(vec![game.of_size(n)?]);
    };
    budget.work(family.text().len() as u64)?;
    family.parts_at(rules, n, budget)
}

impl<G: PieceSplitting> MisereEngine<G> {
    pub fn tabling(&mut self, family: Option<&Family>) -> Result<Tabling<'_>> {
        self.require_members(family)?;
        let family = family.cloned();
        Ok(Tabling::Search(Box::new(MisereTable {
            engine: self,
            family,
        })))
    }

    /// Fails if there is no family, in a game that needs one.
    fn require_members(&self, family: Option<&Family>) -> Result<()> {
        match family {
            Some(_) => Ok(()),
            None => self.analyst.game.of_size(0).map(drop),
        }
    }

    /// The values of all positions (a, b) up to (`last`, `last`), row by row.
    pub fn square(&mut self, last: u64) -> Result<Vec<u32>> {
        let mut values = Vec::new();
        self.analyst.begin_question();
        for a in 0..=last {
            for b in 0..=last {
                let part = self
                    .rules
                    .parse(&format!("{a},{b}"), &self.options.budget)?;
                values.push(self.table_value(&[part])?);
            }
        }
        Ok(values)
    }

    fn table_value(&mut self, parts: &Summands<G>) -> Result<u32> {
        table_value(self.value_within_budget(parts)?)
    }

    /// The exponents of the genus of each member with these `sizes`.
    pub fn exponents(
        &mut self,
        family: Option<&Family>,
        sizes: Range<u64>,
    ) -> Result<Vec<Vec<u32>>> {
        self.require_members(family)?;
        self.analyst.begin_question();
        let exponents_of = |n| {
            self.with_member(family, n, |engine, parts| {
                if let Some(heaps) = engine.analyst.game.nim_heaps(parts)? {
                    return NimSum::of(heaps)
                        .exponents()
                        .into_iter()
                        .map(table_value)
                        .collect();
                }
                let pieces = engine.split(parts)?.into_summands()?;
                engine.analyst.exponents(&pieces)
            })
        };
        sizes.map(exponents_of).collect()
    }

    /// Puts a `question` about member `n`. An error names n.
    fn with_member<T>(
        &mut self,
        family: Option<&Family>,
        n: u64,
        question: impl FnOnce(&mut Self, &Summands<G>) -> Result<T>,
    ) -> Result<T> {
        let parts = member(
            &self.analyst.game,
            &self.rules,
            family,
            n,
            &self.options.budget,
        );
        let reply = parts.and_then(|parts| question(self, &parts));
        reply.map_err(|error| error.at_member(n))
    }

    pub fn pattern(&self, family: Option<&Family>) -> Result<(Pattern, Option<QuotientEvidence>)> {
        self.afresh(family, Analyst::pattern)
    }

    /// The same, with a quotient that need not hold past member `last`.
    pub fn pattern_to(&self, family: Option<&Family>, last: u64) -> Result<Pattern> {
        self.afresh(family, |analyst, members| {
            members.last = Some(last.min(self.options.limit.unwrap_or(last)));
            Ok(analyst.pattern(members)?.0)
        })
    }

    /// Whether the part of each size plays as the Nim heap of its value in normal play.
    pub fn plays_as_nim(&mut self) -> Result<bool> {
        let part = self.analyst.game.of_size(0)?;
        Ok(self.analyst.game.nim_heaps(&[part])?.is_some())
    }

    pub fn check(&self, family: Option<&Family>, evidence: &QuotientEvidence) -> Result<Proved> {
        self.afresh(family, |analyst, members| analyst.check(members, evidence))
    }

    /// Puts a `question` about all the members to a new analyst. The numbers in a certificate then
    /// do not depend on what was asked before.
    fn afresh<T>(
        &self,
        family: Option<&Family>,
        question: impl FnOnce(&mut Analyst<G>, &mut TableMembers<G>) -> Result<T>,
    ) -> Result<T> {
        self.require_members(family)?;
        let budget = &self.options.budget;
        let mut analyst = Analyst::new(G::new(&self.rules, &self.options), &self.options);
        let mut read = |game: &mut G, n| {
            let parts = member(game, &self.rules, family, n, budget);
            let split = parts.and_then(|parts| SplitSum::of(game, &parts, budget));
            let pieces = split.and_then(SplitSum::into_summands);
            pieces.map_err(|error| error.at_member(n))
        };
        let mut members = TableMembers {
            read: &mut read,
            last: None,
            steady_from: analyst.game.steady_from(family),
        };
        question(&mut analyst, &mut members)
    }
}

struct MisereTable<'a, G: PieceSplitting> {
    engine: &'a mut MisereEngine<G>,
    family: Option<Family>,
}

impl<G: PieceSplitting> SearchedTable for MisereTable<'_, G> {
    fn name(&self) -> Option<String> {
        self.family.as_ref().map(|family| family.text().into())
    }

    fn append(&mut self, sizes: Range<u64>, values: &mut Vec<u32>) -> Result<()> {
        self.engine.analyst.begin_question();
        for n in sizes {
            values.push(self.engine.with_member(
                self.family.as_ref(),
                n,
                MisereEngine::table_value,
            )?);
        }
        Ok(())
    }

    fn allow(&self, sizes: RangeInclusive<u64>) -> Result<()> {
        let MisereEngine {
            rules,
            analyst,
            options,
        } = &*self.engine;
        let last = *sizes.end();
        let reading = member(
            &analyst.game,
            rules,
            self.family.as_ref(),
            last,
            &options.budget,
        );
        allow_member(reading, last)
    }
}
