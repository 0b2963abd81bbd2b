//! The keys of a grid's rule file. `docs/grids.md` is the reference.
//!
//! ```toml
//! name = "Cram"
//! board = "grid"
//! moves = [".. -> XX"]
//! turn = true
//! ```

use std::sync::Mutex;

use super::doubts::doubts;
use super::images::StatedTurns;
use super::syntax::{read_move, read_pattern};
use super::written::WrittenRules;
use crate::base::{Error, Result};
use crate::rules::rule_file::{RuleKeys, RuleText};
use crate::rules::strips::{RuleParser, read_empty, read_moves};

const KEYS: [&str; 11] = [
    "name", "board", "empty", "moves", "forbid", "win", "dead", "turn", "mirror", "diagonal",
    "misere",
];

/// The keys that only a grid's rule file has.
const OWN_KEYS: [&str; 2] = ["turn", "diagonal"];

/// What a grid's rule file states.
pub(crate) struct GridFile {
    pub name: Option<String>,
    pub is_misere: bool,
    pub rules: WrittenRules,
    /// What is probably a slip in it.
    pub warnings: Vec<String>,
}

/// Whether `text`, which is no rule file for strips, is one for grids or was meant to be.
pub(crate) fn is_meant_for_grids(text: &str) -> bool {
    let file = RuleText::new(text);
    file.says("board", "grid") || OWN_KEYS.iter().any(|key| file.has(key))
}

impl GridFile {
    pub fn parse(text: &str) -> Result<Self> {
        let text = RuleText::new(text);
        let keys = text.keys(&KEYS)?;
        check_board(&keys)?;
        let name = keys.string("name")?.map(str::to_owned);
        let orientations = StatedTurns {
            turn: keys.flag("turn")?,
            mirror: keys.flag("mirror")?,
            diagonal: keys.flag("diagonal")?,
        };
        let mut parser = RuleParser::new(read_empty(&keys)?);
        let moves = read_moves(&keys, |entry| read_move(&mut parser, entry))?;
        let mut patterns = |key| keys.list(key, |entry| read_pattern(&mut parser, entry));
        let rules = WrittenRules {
            moves,
            forbid: patterns("forbid")?,
            win: patterns("win")?,
            dead: patterns("dead")?,
            symbols: parser.into_symbols(),
            orientations,
            widest: Mutex::default(),
        };
        let doubts = doubts(&rules, keys.has("empty")).into_iter();
        let warnings = doubts.map(|doubt| keys.warning(doubt)).collect();
        Ok(Self {
            name,
            is_misere: keys.flag("misere")?,
            rules,
            warnings,
        })
    }
}

/// Fails unless the file says that its board is a grid.
fn check_board(keys: &RuleKeys) -> Result<()> {
    let board = keys.string("board")?;
    if board == Some("grid") {
        return Ok(());
    }
    if board.is_some_and(|board| board != "strip") {
        let message = "`board` must be \"grid\" or \"strip\"; a grid's size is part of a position";
        return Err(keys.error_in("board", message));
    }
    Err(match OWN_KEYS.iter().find(|key| keys.has(key)) {
        Some(key) => keys.error_in(key, format!("`{key}` needs the line board = \"grid\"")),
        None => Error::input("a game on grids needs the line board = \"grid\""),
    })
}
