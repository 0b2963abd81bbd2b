//! The public methods that only strip games have: rings, and single cells.
//!
//! Each looks behind [`super::erased`] for the strip rules, and has a plain refusal for any other
//! kind of game.

use super::game::{Game, Statement};
use super::position::Position;
use crate::base::{Error, Move, Result};
use crate::engines::strips::StripEngine;
use crate::rules::heaps::as_rule_file;
use crate::rules::strips::StripRuleset;

impl Game {
    /// The same strip game, with the two ends of each strip joined.
    pub fn ring(self) -> Result<Self> {
        let (Some(rules), Some(text)) = (self.strip_ruleset(), self.rules()) else {
            return Err(self.not_for_rings());
        };
        let statement = Statement::RuleFile {
            text: text.into(),
            ring: true,
        };
        let name = self.name.clone();
        let rules = rules.on_rings();
        let mut on_rings = Self::solved_by::<StripEngine>(name, statement, rules);
        on_rings.warnings = self.warnings;
        on_rings.family = self.family;
        on_rings.is_misere = self.is_misere;
        Ok(on_rings)
    }

    /// The refusal of any other kind of game, with the rule file that would do, if one is known.
    fn not_for_rings(&self) -> Error {
        let problem = format!(
            "{} is a {} game, and only a strip game can be played on a ring",
            self.label(),
            self.played_on().noun()
        );
        Error::input(match self.code().and_then(as_rule_file) {
            Some(lines) => format!(
                "{problem}; this rule file, saved as ring.toml, states it as one:\n    {}",
                lines.join("\n    ")
            ),
            None => format!("{problem}; state one in a rule file, such as moves = [\". -> X\"]"),
        })
    }

    pub(super) fn strip_ruleset(&self) -> Option<&StripRuleset> {
        self.rules.of::<StripEngine>()
    }
}

impl Position {
    /// The symbol in a cell of a strip. Both count from 1.
    pub fn symbol(&self, part: usize, cell: u64) -> Option<char> {
        let strips = self.sum.of::<StripRuleset>()?;
        strips.rules.symbol(&strips.parts, part, cell)
    }

    /// The legal moves of a strip whose window starts at `cell`. If there is none, the error says
    /// why.
    pub fn moves_at(&self, part: usize, cell: u64) -> Result<Vec<Move>> {
        let Some(strips) = self.sum.of::<StripRuleset>() else {
            return Err(Error::input(format!("there is no strip {part}")));
        };
        strips.rules.moves_at(&strips.parts, part, cell)
    }
}
