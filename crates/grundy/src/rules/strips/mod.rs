//! Games on a strip or a ring of cells, stated by a rule file.
//!
//! A move is a [`Rewrite`] of adjacent cells. It may not leave a forbidden [`CellPattern`], and it
//! wins at once if it leaves a winning one. A board that holds a *dead* pattern has no moves.
//!
//! | Job | Files |
//! | --- | --- |
//! | the rules | `symbols`, `rewrite`, `stated`, `rules`, `threats`, `gap_rules` |
//! | cells, and what the rules say of them | `row`, `board`, `outline`, `strip` |
//! | reading rule files and boards | `file`, `syntax`, `ranges`, `sides`, `reader`, `repetition` |
//! | warnings of likely mistakes | `doubts`, `symbol_doubts`, `idle` |
//! | the game as the rest of the library sees it | `ruleset` |
//!
//! A *place* is where a move or a pattern starts, counted from 0. It is signed, since a pattern
//! that begins with the strip's left end starts at place -1.

mod board;
mod doubts;
mod file;
mod gap_rules;
mod idle;
mod outline;
mod ranges;
mod reader;
mod repetition;
mod rewrite;
mod row;
mod rules;
mod ruleset;
mod sides;
mod stated;
mod strip;
mod symbol_doubts;
mod symbols;
mod syntax;
mod threats;

pub(crate) use self::board::{Board, Run};
pub(crate) use self::file::RuleFile;
pub(super) use self::file::{read_empty, read_moves};
pub(crate) use self::gap_rules::GapRules;
pub(crate) use self::ranges::{RangedMove, RangedRow};
pub(super) use self::reader::BoardReader;
pub(super) use self::repetition::{ExpansionFault, expand};
pub(crate) use self::rewrite::Rewrite;
pub(crate) use self::row::{Row, Topology};
pub(crate) use self::rules::{Effect, StripRules};
pub(crate) use self::ruleset::StripRuleset;
pub(crate) use self::sides::{CHANGES_NOTHING, MISPLACED_END, MISPLACED_WILDCARD};
pub(crate) use self::strip::Strip;
pub(super) use self::symbol_doubts::SymbolUsage;
pub(crate) use self::symbols::{
    CellPattern, EMPTY, OUTSIDE, Symbol, SymbolSet, begins_with, holds_any, mirrored,
};
pub(super) use self::syntax::{ARROWS, MAX_WIDTH, RuleParser};
pub(crate) use self::threats::{CellGuard, QuietRules};
pub(crate) use super::rule_file::MAX_RULE_FILE_BYTES;
