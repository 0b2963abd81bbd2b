//! The keys of a strip game's rule file. `docs/rules.md` is the reference.
//!
//! ```toml
//! name = "Treblecross"
//! moves = [". -> X"]
//! win = ["XXX"]
//! ```

use super::doubts::doubts;
use super::ranges::{MAX_SPELLINGS, RangedRow};
use super::ruleset::StripRuleset;
use super::stated::{OpenRules, StatedRules, TooManySpellings};
use super::syntax::{RESERVED, RuleParser, can_be_symbol};
use crate::base::{Error, Result, excerpt};
use crate::rules::rule_file::{RuleKeys, RuleText, StringFault};

const KEYS: [&str; 9] = [
    "name", "board", "empty", "moves", "forbid", "win", "dead", "mirror", "misere",
];

/// How the empty cell is written, unless the file says otherwise.
const DEFAULT_EMPTY: char = '.';

/// What a rule file states.
pub(crate) struct RuleFile {
    pub name: Option<String>,
    pub is_misere: bool,
    pub ruleset: StripRuleset,
    /// What is probably a slip in it.
    pub warnings: Vec<String>,
}

impl RuleFile {
    pub fn parse(text: &str) -> Result<Self> {
        let text = RuleText::new(text);
        let keys = text.keys(&KEYS)?;
        check_board(&keys)?;
        let name = keys.string("name")?.map(str::to_owned);
        let stated = read_rules(&keys)?;
        let sample = stated.sample().map_err(|TooManySpellings { key }| {
            let message = format!(
                "the ranges in `{key}` can be filled in too many ways; a list may stand for up to \
                 {MAX_SPELLINGS} entries, and fewer if they are wide"
            );
            keys.error_in(key, message)
        })?;
        let doubts = doubts(&sample, keys.has("empty")).into_iter();
        let warnings = doubts.map(|doubt| keys.warning(doubt)).collect();
        let open = stated.is_open().then(|| OpenRules::new(stated));
        Ok(Self {
            name,
            is_misere: keys.flag("misere")?,
            ruleset: StripRuleset::new(sample, open),
            warnings,
        })
    }
}

fn check_board(keys: &RuleKeys) -> Result<()> {
    let board = match keys.string("board")? {
        None | Some("strip") => return Ok(()),
        Some(board) => board,
    };
    let mut message = format!(
        "`board` must be \"strip\" or \"grid\", not \"{}\"",
        excerpt(board)
    );
    if board == "ring" {
        message += "; any strip game can also be played on rings";
    }
    Err(keys.error_in("board", message))
}

fn read_rules(keys: &RuleKeys) -> Result<StatedRules> {
    let reads_both_ways = keys.flag("mirror")?;
    // Symbols are numbered as they are met, so the order of these lines is part of what is derived
    // for a game, and of its key in a store.
    let mut parser = RuleParser::new(read_empty(keys)?);
    let moves = read_moves(keys, |entry| parser.rewrite(entry))?;
    let mut patterns = |key| keys.list(key, |entry| parser.pattern(entry).map(RangedRow::trimmed));
    Ok(StatedRules {
        moves,
        forbid: patterns("forbid")?,
        win: patterns("win")?,
        dead: patterns("dead")?,
        symbols: parser.into_symbols(),
        reads_both_ways,
    })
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

/// What `read` makes of each of the moves, of which there must be one.
pub(in crate::rules) fn read_moves<T>(
    keys: &RuleKeys,
    read: impl FnMut(&str) -> Result<T, StringFault>,
) -> Result<Vec<T>> {
    if !keys.has("moves") {
        let message = "the key `moves` is missing; add a line such as moves = [\". -> X\"]";
        return Err(Error::input(message));
    }
    let moves = keys.list("moves", read)?;
    if moves.is_empty() {
        let message = "`moves` needs at least one move, such as \". -> X\"";
        return Err(keys.error_in("moves", message));
    }
    Ok(moves)
}
