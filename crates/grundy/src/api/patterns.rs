//! The search for a game's pattern.

use super::Solver;
use super::certificate::write_certificate;
use super::tables::STRETCH;
use super::tables::sequence;
use crate::base::{ErrorKind, Result};
use crate::pattern::DEFAULT_LIMIT;
use crate::pattern::{Pattern, Status};
use crate::pattern::{conjecture, guess, long};
use crate::proof::GuySmith;
use crate::proof::Views;
use crate::values::{Column, Tally};

/// Without a limit, empty strips that must be searched are tabled up to this length, or until the budget is spent.
const SEARCHED_LIMIT: u64 = 256;

impl Solver {
    /// Finds the pattern in the values, and proves it if it can.
    ///
    /// It doubles the table until there is a proof or the [limit](crate::Options::limit) is reached, and each search
    /// takes time close to linear in the table. Past 2^25 heaps, a game whose rare values have died out is searched in
    /// bounded memory.
    pub fn pattern(&mut self) -> Result<Pattern> {
        let Some(all) = self.views()? else {
            return self.searched_pattern();
        };
        let Views { system, views } = &*all;
        let sequence = sequence(&mut *self.engine, system)?;
        sequence.search(DEFAULT_LIMIT)?;
        let rare_within = |sequence: &mut crate::pattern::Sequence| {
            let len = sequence.checked() + 1;
            sequence.table.ensure(len).map(|()| {
                sequence
                    .table
                    .rare_within(len)
                    .filter(|&(count, _)| 4 * count < len)
            })
        };
        while sequence.proof().is_none() && !sequence.at_limit() {
            let rare = rare_within(sequence)?;
            let died_out = rare.is_some_and(|(_, last)| last < sequence.checked() / 4);
            if let Some(limit) = self.options.limit.filter(|_| {
                died_out && self.game.code().is_some() && GuySmith::of(system).is_some()
            }) {
                let (tally, proved) = long::search(&mut sequence.table, limit)?;
                let certificate = proved
                    .as_ref()
                    .map(|proved| write_certificate(&self.game, proved, &[], None));
                return Ok(Pattern {
                    rare,
                    certificate,
                    ..Pattern::new(proved.map_or(Status::None, Status::Proved), tally)
                });
            }
            sequence.search(2 * sequence.checked())?;
        }

        let rare = rare_within(sequence)?.map(|(count, last)| (count, last + views[0].shift));
        let (mut tally, mut statuses, mut column) = (Tally::default(), Vec::new(), [Vec::new()]);
        let len = sequence.checked() + 1;
        for start in (0..len).step_by(STRETCH as usize) {
            sequence.fill(&views[..1], start..len.min(start + STRETCH), &mut column)?;
            tally.add(&column[0]);
        }
        for view in views {
            statuses.push(match sequence.proof() {
                Some(proof) => Status::Proved(proof.of_view(view)),
                None if sequence.refuted() => Status::None,
                None if view.opening.is_empty() => guess(sequence.table.column(view.kind, 0..len)),
                None => sequence
                    .fill(std::slice::from_ref(view), 0..len, &mut column)
                    .map(|()| guess(Column::Wide(&column[0])))?,
            });
        }
        let kinds: Vec<(String, Status)> = views
            .iter()
            .zip(&statuses)
            .filter_map(|(view, status)| Some((view.name.clone()?, status.clone())))
            .collect();
        let status = statuses.swap_remove(0);
        let certificate = proved(&status).map(|top| {
            let kinds: Vec<_> = kinds
                .iter()
                .filter_map(|(name, status)| Some((name.as_str(), proved(status)?)))
                .collect();
            write_certificate(&self.game, top, &kinds, sequence.proof())
        });
        Ok(Pattern {
            kinds,
            rare,
            certificate,
            ..Pattern::new(status, tally)
        })
    }

    fn searched_pattern(&mut self) -> Result<Pattern> {
        let mut values = Vec::new();
        match self.search_table(
            0..self.options.limit.unwrap_or(SEARCHED_LIMIT) + 1,
            &mut values,
        ) {
            Err(error) if error.kind() != ErrorKind::Limit || values.is_empty() => {
                return Err(error);
            }
            _ => {}
        }
        let pattern = conjecture(&values);
        Ok(Pattern {
            kinds: self
                .kinds()?
                .into_iter()
                .map(|name| (name, pattern.status.clone()))
                .collect(),
            ..pattern
        })
    }
}

fn proved(status: &Status) -> Option<&crate::proof::Proved> {
    if let Status::Proved(proved) = status {
        Some(proved)
    } else {
        None
    }
}
