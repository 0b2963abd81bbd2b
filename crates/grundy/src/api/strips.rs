//! The public methods that only strip games have: rings, and single cells.
//!
//! Each looks behind [`super::erased`] for the strip rules, and has a plain refusal for any other
//! kind of game.

use std::any::Any;

use super::erased::{RulesFor, Sum};
use super::game::{Game, Statement};
use super::position::Position;
use crate::base::{Error, Move, Result};
use crate::engines::strips::StripEngine;
use crate::rules::strips::StripRuleset;

impl Game {
    /// The same strip game, with the two ends of each strip joined.
    pub fn ring(self) -> Result<Self> {
        let (Some(rules), Some(text)) = (self.strip_ruleset(), self.rules()) else {
            return Err(Error::input(format!(
                "{} is a {} game; only a strip game can be played on a ring",
                self.name,
                self.played_on().noun()
            )));
        };
        let statement = Statement::RuleFile {
            text: text.into(),
            ring: true,
        };
        let name = self.name.clone();
        let rules = rules.on_rings();
        Ok(Self::solved_by::<StripEngine>(name, statement, rules))
    }

    pub(super) fn strip_ruleset(&self) -> Option<&StripRuleset> {
        let rules: &dyn Any = &*self.rules;
        let rules: &RulesFor<StripEngine> = rules.downcast_ref()?;
        Some(&rules.rules)
    }
}

impl Position {
    /// The symbol in a cell of a strip. Both count from 1.
    pub fn symbol(&self, part: usize, cell: u64) -> Option<char> {
        let strips = self.strips()?;
        strips.rules.symbol(&strips.parts, part, cell)
    }

    /// The legal moves of a strip whose window starts at `cell`. If there is none, the error says
    /// why.
    pub fn moves_at(&self, part: usize, cell: u64) -> Result<Vec<Move>> {
        let Some(strips) = self.strips() else {
            return Err(Error::input(format!("there is no strip {part}")));
        };
        strips.rules.moves_at(&strips.parts, part, cell)
    }

    fn strips(&self) -> Option<&Sum<StripRuleset>> {
        let sum: &dyn Any = &*self.sum;
        sum.downcast_ref()
    }
}
