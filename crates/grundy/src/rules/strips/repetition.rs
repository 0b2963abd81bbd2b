//! Text that spells cells with repetition: `X..X`, `.{1000}`, `(XO){20}`.
//!
//! Boards, moves and patterns all use it. They differ only in what one character stands for.

use super::board::{Board, Run};
use crate::base::{Budget, Error, MAX_SIZE, Pace, Share, ToUsize, parse_number};
use crate::rules::rule_file::StringFault;

/// What word processors put for three dots.
pub(super) const ELLIPSIS: char = '…';

/// What the memory of the cells is called in messages.
pub(super) const PURPOSE: &str = "the board";

/// Why a text gives no cells.
pub(in crate::rules) enum ExpansionFault {
    Malformed(StringFault),
    /// It spells more runs than the caller allows.
    TooManyRuns,
    /// The cells do not fit in memory, or the run was cancelled.
    Stopped(Error),
}

impl From<Error> for ExpansionFault {
    fn from(error: Error) -> Self {
        Self::Stopped(error)
    }
}

fn malformed(at: usize, message: impl std::fmt::Display) -> ExpansionFault {
    ExpansionFault::Malformed(StringFault::new(at, message))
}

/// The cells that `text` spells, in at most `max_runs` runs. Each cell that is typed is a run, and
/// so is each copy of it in a group of several.
///
/// `read_cell` is given a character and the number of cells before it. It says what the character
/// stands for, or why it stands for nothing.
pub(in crate::rules) fn expand<Cell: Copy + Eq>(
    text: &str,
    max_runs: usize,
    budget: &Budget,
    mut read_cell: impl FnMut(char, u64) -> Result<Cell, String>,
) -> Result<Board<Cell>, ExpansionFault> {
    let mut expansion = Expansion::new(max_runs, budget);
    let mut chars = text.chars().enumerate();
    while let Some((at, character)) = chars.next() {
        match character {
            '(' => expansion.open_group(at),
            ')' => expansion.close_group(at)?,
            '{' => {
                let start = expansion.take_repeatable(at)?;
                let rest = chars.by_ref().map(|(_, character)| character);
                let count = read_count(rest).map_err(|message| malformed(at, message))?;
                expansion.repeat(start, count)?;
            }
            _ => expansion.push(at, character, &mut read_cell)?,
        }
        if expansion.cell_count > MAX_SIZE {
            return Err(malformed(at, "it is too long: strips go up to 10^18 cells"));
        }
        expansion.make_room(0)?;
        budget.work(1)?;
    }
    if let Some(group) = expansion.open_groups.last() {
        return Err(malformed(group.at, "this `(` is never closed with `)`"));
    }
    Ok(expansion.board)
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
struct Expansion<'a, Cell> {
    board: Board<Cell>,
    run_count: usize,
    max_runs: usize,
    cell_count: u64,
    /// The innermost comes last.
    open_groups: Vec<OpenGroup>,
    /// The start of the cell or group that has just ended, which a count would repeat.
    repeatable: Option<Start>,
    budget: &'a Budget,
    /// The memory of `board` and `open_groups`.
    share: Share,
}

/// Where a cell or a group starts, as what comes before it.
#[derive(Clone, Copy)]
struct Start {
    entries: usize,
    runs: usize,
    cells: u64,
}

struct OpenGroup {
    start: Start,
    /// Where its `(` stands.
    at: usize,
}

impl<'a, Cell: Copy + Eq> Expansion<'a, Cell> {
    fn new(max_runs: usize, budget: &'a Budget) -> Self {
        Self {
            board: Board::default(),
            run_count: 0,
            max_runs,
            cell_count: 0,
            open_groups: Vec::new(),
            repeatable: None,
            budget,
            share: budget.share(PURPOSE),
        }
    }

    /// The start of whatever comes next.
    fn here(&self) -> Start {
        Start {
            entries: self.board.cells().len(),
            runs: self.run_count,
            cells: self.cell_count,
        }
    }

    /// Fails unless there is memory for what has been read, and for `more` bytes.
    fn make_room(&mut self, more: u64) -> Result<(), Error> {
        let held = self.board.bytes() + size_of_val(&self.open_groups[..]) as u64;
        self.share.resize(held + more)
    }

    fn push(
        &mut self,
        at: usize,
        character: char,
        read_cell: impl FnOnce(char, u64) -> Result<Cell, String>,
    ) -> Result<(), ExpansionFault> {
        if self.run_count >= self.max_runs {
            return Err(ExpansionFault::TooManyRuns);
        }
        let typed = match character {
            ELLIPSIS => Run { cell: '.', len: 3 },
            cell => Run { cell, len: 1 },
        };
        let cell = read_cell(typed.cell, self.cell_count).map_err(|why| malformed(at, why))?;
        let len = typed.len;
        self.repeatable = Some(self.here());
        self.board.push_compactly(Run { cell, len });
        self.run_count += 1;
        self.cell_count += len;
        Ok(())
    }

    fn open_group(&mut self, at: usize) {
        let start = self.here();
        self.open_groups.push(OpenGroup { start, at });
        self.repeatable = None;
    }

    fn close_group(&mut self, at: usize) -> Result<(), ExpansionFault> {
        let Some(group) = self.open_groups.pop() else {
            return Err(malformed(at, "this `)` closes no `(`"));
        };
        self.repeatable = Some(group.start);
        Ok(())
    }

    /// The start of what a count at `at` repeats. A second count may not follow it.
    fn take_repeatable(&mut self, at: usize) -> Result<Start, ExpansionFault> {
        let message = "a count must follow a cell or a group, as in `.{5}` or `(XO){5}`";
        self.repeatable.take().ok_or_else(|| malformed(at, message))
    }

    /// Makes the cells from `start` on stand `count` times in all. If that gives more than
    /// [`MAX_SIZE`] cells, it only counts them, for the caller to refuse.
    fn repeat(&mut self, start: Start, count: u64) -> Result<(), ExpansionFault> {
        let cells = (self.cell_count - start.cells).saturating_mul(count);
        self.cell_count = start.cells.saturating_add(cells);
        let runs_once = self.run_count - start.runs;
        if runs_once == 0 || self.cell_count > MAX_SIZE {
            return Ok(());
        }
        if runs_once == 1 {
            self.resize_last_run(start, cells);
            return Ok(());
        }
        let runs = count.saturating_mul(runs_once as u64).to_usize();
        if runs > self.max_runs - start.runs {
            return Err(ExpansionFault::TooManyRuns);
        }
        self.run_count = start.runs + runs;
        if count == 0 {
            self.board.truncate(start.entries);
            return Ok(());
        }
        self.make_room((count - 1) * self.board.bytes_from(start.entries))?;
        let group = start.entries..self.board.cells().len();
        for _ in 1..count {
            self.board.push_again(group.clone());
            self.budget.work(runs_once as u64)?;
        }
        Ok(())
    }

    /// Gives `len` cells to the one run from `start` on. If that is empty, it stays so.
    fn resize_last_run(&mut self, start: Start, len: u64) {
        if let Some(&cell) = self.board.cells().get(start.entries) {
            self.board.truncate(start.entries);
            self.board.push_compactly(Run { cell, len });
        }
    }
}
