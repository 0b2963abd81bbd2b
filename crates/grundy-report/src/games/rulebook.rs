//! What a game's rules say, as the library hands it over. Its `rules/rulebook.rs` writes this form.

use grundy::{Game, Result};
use serde::Deserialize;

#[derive(Deserialize)]
pub(super) enum Rulebook {
    Heaps(Vec<HeapEntry>),
    Cells(CellRules),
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

impl Rulebook {
    pub fn of(game: &Game) -> Result<Self> {
        let json = game.rulebook_json()?;
        Ok(serde_json::from_str(&json).expect("the library's version is pinned"))
    }
}

/// One way to arrange the rest of a heap, and the takes after which it is allowed.
#[derive(Deserialize)]
pub(super) struct HeapEntry {
    #[serde(flatten)]
    pub shape: Shape,
    pub takes: Vec<Takes>,
}

/// `count` heaps that are not empty or, with `or_more`, any larger number too.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize)]
pub(super) struct Shape {
    pub count: usize,
    pub or_more: bool,
    pub sizes: SizeRule,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize)]
pub(super) enum SizeRule {
    Any,
    Distinct,
    NotAllEqual,
    Equal,
}

/// A set of numbers of tokens.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
pub(super) enum Takes {
    Between {
        first: u64,
        last: u64,
    },
    Every {
        first: u64,
        step: u64,
    },
    /// The members of some `sets`, such as `primes`; or else the numbers from `outside_from` on
    /// that are in none of them.
    Named {
        sets: Vec<String>,
        outside_from: Option<u64>,
        examples: Vec<u64>,
    },
}

/// A rule file for strips or grids, with its moves and patterns as it writes them.
#[derive(Deserialize)]
pub(super) struct CellRules {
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
