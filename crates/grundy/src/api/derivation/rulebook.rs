//! A game's rules as data, whatever its kind.

use crate::api::Game;
use crate::base::Result;
use crate::engines::Engine;
use crate::engines::graphs::GraphEngine;
use crate::engines::grids::GridEngine;
use crate::engines::heaps::HeapEngine;
use crate::engines::strips::StripEngine;
use crate::rules::graphs::GraphRuleset;
use crate::rules::grids::GridRules;
use crate::rules::{PlayedOn, Rulebook};

impl Game {
    /// What the rules say.
    #[doc(hidden)]
    pub fn rulebook(&self) -> Result<Rulebook> {
        let file = self.rules().unwrap_or_default();
        Ok(match self.played_on() {
            PlayedOn::Heaps => Rulebook::of_heaps(&self.rules_of::<HeapEngine>().system),
            PlayedOn::Strips => Rulebook::of_cells(file)?,
            PlayedOn::Numbers => Rulebook::of_numbers(file, self.numbers())?,
            PlayedOn::Grids => match self.rules_of::<GridEngine>().rules {
                GridRules::Written(_) => Rulebook::of_cells(file)?,
                GridRules::NoGo => Rulebook::NoGo,
                GridRules::Chomp => Rulebook::Chomp,
            },
            PlayedOn::Graphs => match self.rules_of::<GraphEngine>() {
                GraphRuleset::NodeKayles => Rulebook::NodeKayles,
                GraphRuleset::ArcKayles => Rulebook::ArcKayles,
                GraphRuleset::Poset => Rulebook::Poset,
            },
        })
    }

    /// What a cell of a strip or a grid may hold, the empty cell first. Any other game has none.
    #[doc(hidden)]
    pub fn symbols(&self) -> &[char] {
        match self.played_on() {
            PlayedOn::Strips => &self.rules_of::<StripEngine>().rules.symbols,
            PlayedOn::Grids => self.rules_of::<GridEngine>().letters(),
            PlayedOn::Heaps | PlayedOn::Numbers | PlayedOn::Graphs => &[],
        }
    }

    fn rules_of<E: Engine>(&self) -> &E::Rules {
        let rules = self.rules.of::<E>();
        rules.expect("each kind of game has one engine")
    }
}
