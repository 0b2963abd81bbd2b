//! The strings in a strip game's rule file: patterns such as `|X?X`, and moves such as `XO -> .X`.
//!
//! `?` is any cell, `|` is the end of the strip, and cells repeat as they do in a board. A cell
//! may also have a range, as in `X{2,5}`. Any other character becomes a symbol when first met.

use std::iter::repeat_n;

use super::ranges::{CellCounts, RangedCell, RangedMove, RangedRow};
use super::repetition::{ELLIPSIS, ExpansionFault, expand};
use super::sides::join;
use super::symbols::{MAX_SYMBOLS, Symbol, SymbolSet};
use crate::base::{Budget, ToUsize, parse_number};
use crate::rules::rule_file::StringFault;

/// Characters that are never symbols, beside white space.
pub(crate) const RESERVED: &str = "?|>/,[](){}";

/// The most cells in a move or a pattern, with each open range at its least.
pub(crate) const MAX_WIDTH: usize = 256;

/// The most runs that are expanded, and the most cells of each. Anything that is cut off at this is
/// far too wide already.
const MAX_EXPANDED: usize = 2 * MAX_WIDTH;

/// What may stand between the two sides of a move, in the order in which they are looked for.
pub(crate) const ARROWS: [&str; 2] = ["->", "→"];

pub(crate) fn can_be_symbol(character: char) -> bool {
    !character.is_whitespace()
        && !character.is_control()
        && !RESERVED.contains(character)
        && character != ELLIPSIS
}

/// Reads the moves and patterns of one file, and numbers their symbols.
pub(in crate::rules) struct RuleParser {
    symbols: Vec<char>,
}

impl RuleParser {
    pub fn new(empty: char) -> Self {
        let symbols = vec![empty];
        Self { symbols }
    }

    /// The symbols that were met, in order.
    pub fn into_symbols(self) -> Vec<char> {
        self.symbols
    }

    /// Reads a pattern of one row, in which `|` may only come first or last.
    pub fn pattern(&mut self, text: &str) -> Result<RangedRow, StringFault> {
        let row = self.side(text, 0)?;
        if row.least_width() == 0 {
            let message = "with each range at its least this has no cell; start a range from 1";
            return Err(StringFault::new(indent(text), message));
        }
        Ok(row)
    }

    /// Reads a move on one row.
    pub fn rewrite(&mut self, text: &str) -> Result<RangedMove, StringFault> {
        let Some((left, right)) = ARROWS.iter().find_map(|arrow| text.split_once(arrow)) else {
            let message = "a move needs an arrow, as in \". -> X\"";
            return Err(StringFault::new(0, message));
        };
        let right_start = text.chars().count() - right.chars().count();
        let before = self.side(left, 0)?;
        let after = self.side(right, right_start)?;
        join(before, after, right_start)
    }

    /// Reads a row that has `chars_before` characters before it in its string. It may be empty, and
    /// have `|` anywhere.
    pub fn row(&mut self, text: &str, chars_before: usize) -> Result<RangedRow, StringFault> {
        let start = chars_before + indent(text);
        let mut row = RangedRow::default();
        let mut rest = text.trim();
        let mut at = start;
        while let Some(range) = RangeText::first_in(rest) {
            let brace = at + range.before.chars().count();
            let fault = |message| StringFault::new(brace, message);
            let (plain, typed) = range.ranged_cell().map_err(fault)?;
            self.push_plain(&mut row, plain, at)?;
            let set = self.cell(typed);
            row.cells.push(RangedCell {
                set: set.map_err(|message| StringFault::new(brace - 1, message))?,
                range: Some(range.counts().map_err(fault)?),
            });
            at += rest.chars().count() - range.after.chars().count();
            rest = range.after;
            if row.cells.len() > MAX_EXPANDED {
                return Err(too_wide(start));
            }
        }
        self.push_plain(&mut row, rest, at)?;
        if row.bounded_width() > MAX_WIDTH {
            return Err(too_wide(start));
        }
        Ok(row)
    }

    /// As [`Self::row`], for a row with a cell, in which `|` may only come first or last.
    fn side(&mut self, text: &str, chars_before: usize) -> Result<RangedRow, StringFault> {
        let row = self.row(text, chars_before)?;
        let start = chars_before + indent(text);
        let cells = without_ends(&row.cells);
        if cells.is_empty() {
            return Err(StringFault::new(start, "expected at least one cell"));
        }
        if cells.iter().any(is_end) {
            let message = "`|` is the end of the strip, so it can only come first or last";
            return Err(StringFault::new(start, message));
        }
        Ok(row)
    }

    /// Appends the cells of `text`, which has no range and starts at character `start`.
    fn push_plain(
        &mut self,
        row: &mut RangedRow,
        text: &str,
        start: usize,
    ) -> Result<(), StringFault> {
        // Nothing cancels this budget, and only a string that is far too wide could spend it.
        let budget = Budget::default();
        let spelt = expand(text, MAX_EXPANDED, &budget, |typed, _| self.cell(typed));
        let spelt = spelt.map_err(|fault| match fault {
            ExpansionFault::Malformed(fault) => StringFault::new(start + fault.at, fault.message),
            ExpansionFault::TooManyRuns | ExpansionFault::Stopped(_) => too_wide(start),
        })?;
        for run in spelt.runs() {
            let cell = RangedCell {
                set: run.cell,
                range: None,
            };
            let len = run.len.to_usize().min(MAX_EXPANDED);
            row.cells.extend(repeat_n(cell, len));
        }
        Ok(())
    }

    /// What one character of a pattern matches.
    fn cell(&mut self, typed: char) -> Result<SymbolSet, String> {
        match typed {
            '?' => Ok(SymbolSet::ANY_CELL),
            '|' => Ok(SymbolSet::END),
            _ => self.symbol(typed).map(SymbolSet::only),
        }
    }

    /// The number of a symbol, which may be a new one.
    fn symbol(&mut self, typed: char) -> Result<Symbol, String> {
        if let Some(index) = self.symbols.iter().position(|&known| known == typed) {
            return Ok(index as Symbol);
        }
        if typed.is_whitespace() {
            return Err(
                "white space is not a symbol; each move or pattern is a string of its own".into(),
            );
        }
        if typed == '/' {
            return Err("`/` cannot be a symbol; rows need the line board = \"grid\"".into());
        }
        if !can_be_symbol(typed) {
            return Err(format!("`{}` cannot be a symbol", typed.escape_debug()));
        }
        let index = self.symbols.len();
        if index == MAX_SYMBOLS {
            return Err(format!("a game may have at most {MAX_SYMBOLS} symbols"));
        }
        self.symbols.push(typed);
        Ok(index as Symbol)
    }
}

fn too_wide(at: usize) -> StringFault {
    let message = format!("a move or a pattern may be at most {MAX_WIDTH} cells wide");
    StringFault::new(at, message)
}

/// The characters of white space with which `text` starts.
fn indent(text: &str) -> usize {
    text.chars().take_while(|lead| lead.is_whitespace()).count()
}

fn is_end(cell: &RangedCell) -> bool {
    cell.set == SymbolSet::END
}

fn without_ends(mut cells: &[RangedCell]) -> &[RangedCell] {
    if cells.first().is_some_and(is_end) {
        cells = &cells[1..];
    }
    if cells.last().is_some_and(is_end) {
        cells = &cells[..cells.len() - 1];
    }
    cells
}

/// A text, cut at the braces and the comma of a range.
struct RangeText<'a> {
    before: &'a str,
    least: &'a str,
    most: &'a str,
    after: &'a str,
}

impl<'a> RangeText<'a> {
    fn first_in(text: &'a str) -> Option<Self> {
        text.match_indices('{').find_map(|(brace, _)| {
            let inside = &text[brace + 1..];
            let (counts, after) = inside.split_at(inside.find(['{', '}'])?);
            let (least, most) = counts.split_once(',')?;
            Some(Self {
                before: &text[..brace],
                least: least.trim(),
                most: most.trim(),
                after: after.strip_prefix('}')?,
            })
        })
    }

    /// What comes before the cell that has the range, and that cell.
    fn ranged_cell(&self) -> Result<(&'a str, char), String> {
        let mut chars = self.before.chars();
        let typed = chars.next_back();
        let Some(typed) = typed.filter(|&typed| typed == '?' || can_be_symbol(typed)) else {
            return Err("a range must follow one cell, as in `X{2,5}` or `?{0,}`".into());
        };
        if self.before.matches('(').count() > self.before.matches(')').count() {
            return Err("a range cannot stand inside a group; write the group out".into());
        }
        Ok((chars.as_str(), typed))
    }

    fn counts(&self) -> Result<CellCounts, String> {
        if self.least.is_empty() {
            return Err("a range needs its least count, as in `X{0,5}` or `X{1,}`".into());
        }
        let read = |text| parse_number(text).map_err(|error| error.to_string());
        let least = read(self.least)?.to_usize();
        if self.most.is_empty() {
            return Ok(CellCounts { least, most: None });
        }
        let most = read(self.most)?.to_usize();
        if most < least {
            return Err(format!("a range goes upwards, as in `{{{most},{least}}}`"));
        }
        let most = Some(most);
        Ok(CellCounts { least, most })
    }
}
