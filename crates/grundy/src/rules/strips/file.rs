//! The keys of a strip game's rule file. `docs/rules.md` is the reference.
//!
//! ```toml
//! name = "Treblecross"
//! moves = [". -> X"]
//! win = ["XXX"]
//! ```

use std::hash::Hash;

use indexmap::IndexSet;

use super::doubts::doubts;
use super::ranges::{MAX_SPELLINGS, RangedRow};
use super::rewrite::Rewrite;
use super::rules::StripRules;
use super::symbols::{CellPattern, mirrored};
use super::syntax::{MAX_WIDTH, RESERVED, RuleParser, can_be_symbol};
use crate::base::{Error, Result};
use crate::rules::rule_file::{RuleKeys, RuleText, StringFault};

const KEYS: [&str; 6] = ["name", "empty", "moves", "forbid", "win", "mirror"];

/// How the empty cell is written, unless the file says otherwise.
const DEFAULT_EMPTY: char = '.';

/// What a rule file states.
pub(crate) struct RuleFile {
    pub name: Option<String>,
    pub rules: StripRules,
    /// What is probably a slip in it.
    pub warnings: Vec<String>,
}

impl RuleFile {
    pub fn parse(text: &str) -> Result<Self> {
        let text = RuleText::new(text);
        let keys = text.keys(&KEYS)?;
        let name = keys.string("name")?.map(str::to_owned);
        let reads_both_ways = keys.flag("mirror")?;

        // Symbols are numbered as they are met, so the order of these lines is part of what is
        // derived for a game, and of its key in a store.
        let mut parser = RuleParser::new(read_empty(&keys)?);
        let mut rewrites = read_moves(&keys, &mut parser)?;
        let mut forbid = read_patterns(&keys, "forbid", &mut parser)?;
        let mut win = read_patterns(&keys, "win", &mut parser)?;

        if reads_both_ways {
            add_mirror_images(&mut rewrites, Rewrite::mirrored);
            add_mirror_images(&mut forbid, |pattern| mirrored(pattern));
            add_mirror_images(&mut win, |pattern| mirrored(pattern));
        }
        let symbols = parser.into_symbols();
        let rules = StripRules::new(symbols, distinct(rewrites), distinct(forbid), distinct(win));
        let warnings = doubts(&rules, keys.has("empty"));
        Ok(Self {
            name,
            rules,
            warnings,
        })
    }
}

pub(in crate::rules) fn read_empty(keys: &RuleKeys) -> Result<char> {
    let Some(text) = keys.string("empty")? else {
        return Ok(DEFAULT_EMPTY);
    };
    if let Ok(empty) = text.parse::<char>()
        && can_be_symbol(empty)
    {
        return Ok(empty);
    }
    let message =
        format!("`empty` must be one character, and neither white space nor one of {RESERVED}");
    Err(keys.error_in("empty", message))
}

fn read_moves(keys: &RuleKeys, parser: &mut RuleParser) -> Result<Vec<Rewrite>> {
    if !keys.has("moves") {
        let message = "the key `moves` is missing; add a line such as moves = [\". -> X\"]";
        return Err(Error::input(message));
    }
    let rewrites = keys.list("moves", |entry| {
        let ranged = parser.rewrite(entry)?;
        spelt(ranged.before(), ranged.spellings(MAX_WIDTH))
    })?;
    let rewrites = rewrites.concat();
    if rewrites.is_empty() {
        let message = "`moves` needs at least one move, such as \". -> X\"";
        return Err(keys.error_in("moves", message));
    }
    Ok(rewrites)
}

fn read_patterns(keys: &RuleKeys, key: &str, parser: &mut RuleParser) -> Result<Vec<CellPattern>> {
    let patterns = keys.list(key, |entry| {
        let row = parser.pattern(entry)?;
        spelt(&row, row.spellings(MAX_WIDTH))
    })?;
    Ok(patterns.concat())
}

fn spelt<T>(row: &RangedRow, spellings: Option<Vec<T>>) -> Result<Vec<T>, StringFault> {
    let bounded = spellings.filter(|_| !row.is_open());
    let message = format!("the ranges may be filled in at most {MAX_SPELLINGS} ways");
    bounded.ok_or_else(|| StringFault::new(0, message))
}

fn add_mirror_images<T>(items: &mut Vec<T>, mirror: impl Fn(&T) -> T) {
    let images: Vec<T> = items.iter().map(mirror).collect();
    items.extend(images);
}

/// Each of `items` once, where it first comes.
fn distinct<T: Hash + Eq>(items: Vec<T>) -> Vec<T> {
    IndexSet::<T>::from_iter(items).into_iter().collect()
}
