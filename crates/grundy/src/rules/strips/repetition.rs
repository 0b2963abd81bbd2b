//! Text that spells cells with repetition: `X..X`, `.{1000}`, `(XO){20}`.
//!
//! Boards, moves and patterns all use it. They differ only in what one character stands for.

use super::board::Run;
use crate::base::{MAX_SIZE, parse_number};
use crate::rules::rule_file::StringFault;

/// What word processors put for three dots.
pub(super) const ELLIPSIS: char = '…';

/// Why a text gives no cells.
pub(super) enum ExpansionFault {
    Malformed(StringFault),
    /// It spells more runs than the caller allows.
    TooManyRuns,
}

fn malformed(at: usize, message: impl std::fmt::Display) -> ExpansionFault {
    ExpansionFault::Malformed(StringFault::new(at, message))
}

/// The runs that `text` spells, at most `max_runs` of them. Neighbours may be equal, and a run may
/// be empty.
///
/// `read_cell` is given a character and the number of cells before it. It says what the character
/// stands for, or why it stands for nothing.
pub(super) fn expand<Cell: Copy>(
    text: &str,
    max_runs: usize,
    mut read_cell: impl FnMut(char, u64) -> Result<Cell, String>,
) -> Result<Vec<Run<Cell>>, ExpansionFault> {
    let mut expansion = Expansion::new(max_runs);
    let mut chars = text.chars().enumerate();
    while let Some((at, character)) = chars.next() {
        match character {
            '(' => expansion.open_group(at),
            ')' => expansion.close_group(at)?,
            '{' => {
                let first_run = expansion.take_repeatable(at)?;
                let rest = chars.by_ref().map(|(_, character)| character);
                let count = read_count(rest).map_err(|message| malformed(at, message))?;
                expansion.repeat(first_run, count)?;
            }
            _ => expansion.push(at, character, &mut read_cell)?,
        }
        if expansion.cell_count > MAX_SIZE {
            return Err(malformed(at, "it is too long: strips go up to 10^18 cells"));
        }
    }
    if let Some(group) = expansion.open_groups.last() {
        return Err(malformed(group.at, "this `(` is never closed with `)`"));
    }
    Ok(expansion.runs)
}

/// Reads the number that follows a `{`, and the `}` after it.
fn read_count(chars: impl Iterator<Item = char>) -> Result<u64, String> {
    let mut number = String::new();
    for character in chars {
        if character == '}' {
            return parse_number(&number).map_err(|error| error.to_string());
        }
        number.push(character);
    }
    Err("this `{` is never closed with `}`".into())
}

/// What has been read of a text so far. Each `at` counts the text's characters, from 0.
struct Expansion<Cell> {
    runs: Vec<Run<Cell>>,
    max_runs: usize,
    cell_count: u64,
    /// The innermost comes last.
    open_groups: Vec<OpenGroup>,
    /// The first run of the cell or group that has just ended, which a count would repeat.
    repeatable: Option<usize>,
}

struct OpenGroup {
    first_run: usize,
    /// Where its `(` stands.
    at: usize,
}

impl<Cell: Copy> Expansion<Cell> {
    fn new(max_runs: usize) -> Self {
        Self {
            runs: Vec::new(),
            max_runs,
            cell_count: 0,
            open_groups: Vec::new(),
            repeatable: None,
        }
    }

    fn push(
        &mut self,
        at: usize,
        character: char,
        read_cell: impl FnOnce(char, u64) -> Result<Cell, String>,
    ) -> Result<(), ExpansionFault> {
        if self.runs.len() >= self.max_runs {
            return Err(ExpansionFault::TooManyRuns);
        }
        let typed = match character {
            ELLIPSIS => Run { cell: '.', len: 3 },
            cell => Run { cell, len: 1 },
        };
        let cell = read_cell(typed.cell, self.cell_count).map_err(|why| malformed(at, why))?;
        let len = typed.len;
        self.repeatable = Some(self.runs.len());
        self.runs.push(Run { cell, len });
        self.cell_count += len;
        Ok(())
    }

    fn open_group(&mut self, at: usize) {
        let first_run = self.runs.len();
        self.open_groups.push(OpenGroup { first_run, at });
        self.repeatable = None;
    }

    fn close_group(&mut self, at: usize) -> Result<(), ExpansionFault> {
        let Some(group) = self.open_groups.pop() else {
            return Err(malformed(at, "this `)` closes no `(`"));
        };
        self.repeatable = Some(group.first_run);
        Ok(())
    }

    /// The first run of what a count at `at` repeats. A second count may not follow it.
    fn take_repeatable(&mut self, at: usize) -> Result<usize, ExpansionFault> {
        let message = "a count must follow a cell or a group, as in `.{5}` or `(XO){5}`";
        self.repeatable.take().ok_or_else(|| malformed(at, message))
    }

    /// Makes the runs from `first_run` on stand `count` times in all. If that gives more than
    /// [`MAX_SIZE`] cells, it only counts them, for the caller to refuse.
    fn repeat(&mut self, first_run: usize, count: u64) -> Result<(), ExpansionFault> {
        let group = first_run..self.runs.len();
        let cells_once: u64 = self.runs[group.clone()].iter().map(|run| run.len).sum();
        let cells_before = self.cell_count - cells_once;
        self.cell_count = cells_before.saturating_add(cells_once.saturating_mul(count));
        if group.is_empty() || self.cell_count > MAX_SIZE {
            return Ok(());
        }
        if group.len() == 1 {
            self.runs[first_run].len *= count;
            return Ok(());
        }
        let room = (self.max_runs - first_run) as u64;
        if count.saturating_mul(group.len() as u64) > room {
            return Err(ExpansionFault::TooManyRuns);
        }
        if count == 0 {
            self.runs.truncate(first_run);
        }
        for _ in 1..count {
            self.runs.extend_from_within(group.clone());
        }
        Ok(())
    }
}
