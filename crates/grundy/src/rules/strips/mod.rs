//! Games on a strip or a ring of cells, stated by a rule file.

pub(crate) mod board;
mod cells;
pub(crate) mod outline;
mod reader;
mod rule_file;
pub(crate) mod rules;
mod ruleset;
pub(crate) mod threats;

pub(crate) use self::board::{Board, EMPTY, OUTSIDE, Symbol};
pub(crate) use self::outline::{Outline, Strip};
pub(crate) use self::rule_file::{MAX_RULE_FILE_BYTES, RuleFile};
pub(crate) use self::rules::{ANY, Effect, Pattern, Rewrite, Set, StripRules, mirrored};
pub(crate) use self::ruleset::{StripRuleset, forbidden};
