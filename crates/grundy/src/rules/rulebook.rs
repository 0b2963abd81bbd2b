//! What a game's rules say, as plain data from which `grundy-report` puts them into words.

use indexmap::IndexMap;
use serde::Serialize;

use super::heaps::{HeapSystem, Shape, SizeRule, Takes};
use super::rule_file::{RuleKeys, RuleText};
use super::strips::{ARROWS, read_empty};
use crate::base::{MAX_SIZE, Result};

/// The members of an endless set that are given as examples.
const EXAMPLE_COUNT: usize = 5;

/// The keys of every sort of rule file.
const KEYS: [&str; 13] = [
    "name",
    "board",
    "empty",
    "moves",
    "forbid",
    "win",
    "dead",
    "turn",
    "mirror",
    "diagonal",
    "misere",
    "heap",
    "parameters",
];

#[derive(Serialize)]
pub(crate) enum Rulebook {
    Heaps(Vec<HeapEntry>),
    /// A rule file for strips or grids. Moves and patterns are as it writes them.
    Cells {
        empty: char,
        moves: Vec<[String; 2]>,
        forbid: Vec<String>,
        win: Vec<String>,
        dead: Vec<String>,
        turn: bool,
        mirror: bool,
        diagonal: bool,
    },
    /// A rule file for numbers. Moves are as it writes them.
    Numbers {
        parameters: Vec<(String, i64)>,
        moves: Vec<String>,
    },
    NoGo,
    Chomp,
    NodeKayles,
    ArcKayles,
    Poset,
}

/// One way to arrange the rest of a heap, and the takes after which it is allowed.
#[derive(Serialize)]
pub(crate) struct HeapEntry {
    count: usize,
    or_more: bool,
    sizes: &'static str,
    takes: Vec<TakesEntry>,
}

#[derive(Serialize)]
enum TakesEntry {
    Between {
        first: u64,
        last: u64,
    },
    Every {
        first: u64,
        step: u64,
    },
    Named {
        sets: Vec<&'static str>,
        outside_from: Option<u64>,
        examples: Vec<u64>,
    },
}

impl Rulebook {
    /// That of a code or a set.
    pub fn of_heaps(system: &HeapSystem) -> Self {
        let mut by_shape: IndexMap<Shape, Vec<TakesEntry>> = IndexMap::new();
        for heap_move in system.moves() {
            let takes = by_shape.entry(heap_move.leaves.shape()).or_default();
            takes.push(TakesEntry::of(heap_move.takes));
        }
        let entry = |(shape, takes): (Shape, _)| HeapEntry {
            count: shape.count,
            or_more: shape.or_more,
            sizes: match shape.sizes {
                SizeRule::Any => "Any",
                SizeRule::Distinct => "Distinct",
                SizeRule::NotAllEqual => "NotAllEqual",
                SizeRule::Equal => "Equal",
            },
            takes,
        };
        Self::Heaps(by_shape.into_iter().map(entry).collect())
    }

    /// That of a sound rule file for strips or grids.
    pub fn of_cells(text: &str) -> Result<Self> {
        let text = RuleText::new(text);
        let keys = text.keys(&KEYS)?;
        let sides = |entry: &String| {
            let (before, after) = ARROWS.iter().find_map(|arrow| entry.split_once(arrow))?;
            Some([before, after].map(|side| side.trim().to_owned()))
        };
        Ok(Self::Cells {
            empty: read_empty(&keys)?,
            moves: entries(&keys, "moves")?.iter().filter_map(sides).collect(),
            forbid: entries(&keys, "forbid")?,
            win: entries(&keys, "win")?,
            dead: entries(&keys, "dead")?,
            turn: keys.flag("turn")?,
            mirror: keys.flag("mirror")?,
            diagonal: keys.flag("diagonal")?,
        })
    }

    /// That of a sound rule file for numbers.
    pub fn of_numbers(text: &str) -> Result<Self> {
        let text = RuleText::new(text);
        let keys = text.keys(&KEYS)?;
        let parameters = keys.integers("parameters")?.into_iter();
        Ok(Self::Numbers {
            parameters: parameters.map(|each| (each.name, each.value)).collect(),
            moves: entries(&keys, "moves")?,
        })
    }
}

impl TakesEntry {
    fn of(takes: Takes) -> Self {
        match takes {
            Takes::Between { first, last } => Self::Between { first, last },
            Takes::Every { first, step } => Self::Every { first, step },
            Takes::Named(set) => Self::Named {
                sets: set.basic_names(),
                outside_from: set.outside_from(),
                examples: set.up_to(MAX_SIZE).take(EXAMPLE_COUNT).collect(),
            },
        }
    }
}

fn entries(keys: &RuleKeys, key: &str) -> Result<Vec<String>> {
    keys.list(key, |entry| Ok(entry.trim().to_owned()))
}
