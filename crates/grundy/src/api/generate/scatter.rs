//! Plays at random on a strip that is written out, looking only at the cells near each move.

use super::random::Random;
use crate::base::{Budget, Pace, Result, ToUsize};
use crate::rules::strips::{
    CellPattern, EMPTY, Effect, Rewrite, Row, StripRules, StripRuleset, Symbol, Topology,
};

pub(super) struct Scatterer<'a> {
    rules: &'a StripRules,
    topology: Topology,
    /// A move that leaves one of these is taken back.
    threats: &'a [CellPattern],
    cells: Vec<Symbol>,
    /// The cells that the last move changed, and what they held.
    undo: Vec<(usize, Symbol)>,
}

impl<'a> Scatterer<'a> {
    /// Starts with the empty strip of `len` cells, for which `ruleset` must be spelt. `None` if a
    /// move's effect may reach all along the strip.
    pub fn new(ruleset: &'a StripRuleset, len: u64, is_misere: bool) -> Option<Self> {
        let quiet = ruleset.rules.quiet.as_ref()?;
        let has_threats = !is_misere && !ruleset.rules.win.is_empty();
        Some(Self {
            rules: &ruleset.rules,
            topology: ruleset.topology,
            threats: if has_threats { &quiet.bad } else { &[] },
            cells: vec![EMPTY; len.to_usize()],
            undo: Vec::new(),
        })
    }

    /// Tries to move at so many random places, and returns the board.
    pub fn play(mut self, tries: u64, random: &mut Random, budget: &Budget) -> Result<String> {
        let rewrites = &self.rules.rewrites;
        for _ in 0..tries {
            budget.work(self.rules.steps_per_place)?;
            let cell = random.up_to(self.cells.len() as u64 - 1).cast_signed();
            let first = random.up_to(rewrites.len().saturating_sub(1) as u64);
            let (earlier, later) = rewrites.split_at(first.to_usize());
            for rewrite in later.iter().chain(earlier) {
                if self.try_move(rewrite, cell - rewrite.window().start as i64) {
                    break;
                }
            }
        }
        Ok(self.rules.spell(&self.cells))
    }

    fn row(&self) -> Row<'_> {
        Row {
            cells: &self.cells,
            topology: self.topology,
        }
    }

    /// Makes a move if it is legal, and neither wins nor leaves a threat.
    fn try_move(&mut self, rewrite: &Rewrite, place: i64) -> bool {
        if self.rules.effect(rewrite, self.row(), place) != Effect::Legal {
            return false;
        }
        self.undo.clear();
        for (cell, &written) in (place..).zip(&rewrite.writes) {
            if let Some(symbol) = written {
                let index = (cell.cast_unsigned() % self.cells.len() as u64).to_usize();
                self.undo.push((index, self.cells[index]));
                self.cells[index] = symbol;
            }
        }
        if !self.has_made_threat(rewrite, place) {
            return true;
        }
        for &(index, symbol) in &self.undo {
            self.cells[index] = symbol;
        }
        false
    }

    fn has_made_threat(&self, rewrite: &Rewrite, place: i64) -> bool {
        let row = self.row();
        let changed = place + rewrite.changed.start as i64..place + rewrite.changed.end as i64;
        self.threats.iter().any(|threat| {
            let stands_at = |start: i64| {
                let mut sets = (start..).zip(threat);
                sets.all(|(cell, set)| set.contains(row.get(cell)))
            };
            (changed.start + 1 - threat.len() as i64..changed.end).any(stands_at)
        })
    }
}
