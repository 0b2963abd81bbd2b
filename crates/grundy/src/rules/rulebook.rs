//! What a game's rules say, as plain data from which `grundy-report` puts them into words.

use indexmap::IndexMap;

use super::arithmetic::{MoveOutline, read_outline};
use super::heaps::{HeapSystem, Shape, Takes};
use super::rule_file::{RuleKeys, RuleText};
use super::strips::{ARROWS, read_empty};
use crate::base::Result;

#[doc(hidden)]
pub enum Rulebook {
    Heaps(Vec<HeapEntry>),
    Cells(CellRules),
    /// A rule file for numbers.
    Numbers {
        parameters: Vec<(String, i64)>,
        moves: Vec<MoveOutline>,
    },
    NoGo,
    Chomp,
    NodeKayles,
    ArcKayles,
    Poset,
}

/// One way to arrange the rest of a heap, and the takes after which it is allowed.
#[doc(hidden)]
pub struct HeapEntry {
    pub shape: Shape,
    pub takes: Vec<Takes>,
}

/// A rule file for strips or grids, with its moves and patterns as it writes them.
#[doc(hidden)]
pub struct CellRules {
    pub empty: char,
    /// The cells before each move, and after it.
    pub moves: Vec<[String; 2]>,
    pub forbid: Vec<String>,
    pub win: Vec<String>,
    pub dead: Vec<String>,
    pub turn: bool,
    pub mirror: bool,
    pub diagonal: bool,
}

impl Rulebook {
    /// That of a code or a set.
    pub(crate) fn of_heaps(system: &HeapSystem) -> Self {
        let mut by_shape: IndexMap<Shape, Vec<Takes>> = IndexMap::new();
        for heap_move in system.moves() {
            let takes = by_shape.entry(heap_move.leaves.shape()).or_default();
            takes.push(heap_move.takes);
        }
        let entry = |(shape, takes)| HeapEntry { shape, takes };
        Self::Heaps(by_shape.into_iter().map(entry).collect())
    }

    /// That of a sound rule file for strips or grids.
    pub(crate) fn of_cells(text: &str) -> Result<Self> {
        let text = RuleText::new(text);
        let keys = text.any_keys()?;
        let sides = |entry: &String| {
            let (before, after) = ARROWS.iter().find_map(|arrow| entry.split_once(arrow))?;
            Some([before, after].map(|side| side.trim().to_owned()))
        };
        Ok(Self::Cells(CellRules {
            empty: read_empty(&keys)?,
            moves: entries(&keys, "moves")?.iter().filter_map(sides).collect(),
            forbid: entries(&keys, "forbid")?,
            win: entries(&keys, "win")?,
            dead: entries(&keys, "dead")?,
            turn: keys.flag("turn")?,
            mirror: keys.flag("mirror")?,
            diagonal: keys.flag("diagonal")?,
        }))
    }

    /// That of a sound rule file for numbers, which names these `numbers`.
    pub(crate) fn of_numbers(text: &str, numbers: &[String]) -> Result<Self> {
        let text = RuleText::new(text);
        let keys = text.any_keys()?;
        let parameters = keys.integers("parameters")?.into_iter();
        let parameters: Vec<_> = parameters.map(|each| (each.name, each.value)).collect();
        let moves = keys.list("moves", |entry| read_outline(entry, numbers, &parameters))?;
        Ok(Self::Numbers { parameters, moves })
    }
}

fn entries(keys: &RuleKeys, key: &str) -> Result<Vec<String>> {
    keys.list(key, |entry| Ok(entry.trim().to_owned()))
}
