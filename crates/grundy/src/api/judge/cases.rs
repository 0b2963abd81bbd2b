//! Splits a judge's input into cases, each of which is one board.
//!
//! The numbers that the judges put before the boards may be left out. Those that are there must be
//! right.

use std::str::Split;

use crate::base::{Budget, Error, Pace, Result, cell_count, looks_numeric, parse_number};

const BYTE_ORDER_MARK: char = '\u{feff}';

/// Ctrl-Z, with which old editors end a file.
const END_OF_FILE: char = '\x1a';

/// What the numbers in an input mean.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum InputLayout {
    /// The number of cases comes first.
    Counted,
    /// Each board has its length before it, and a 0 ends the input.
    Lengths,
}

pub(super) struct Case<'a> {
    /// The line that the board is on, from 1.
    pub line: usize,
    pub board: &'a str,
    /// The length that the input gives for the board.
    pub len: Option<u64>,
}

/// The same error, with the number of its line in front.
pub(super) fn on_line(line: usize, error: Error) -> Error {
    error.at(format_args!("line {line}"))
}

/// A count or a length, and where the input gives it.
#[derive(Clone, Copy)]
struct StatedNumber {
    line: usize,
    number: u64,
}

/// Reads the cases of an input one by one. A copy reads on from the same place.
#[derive(Clone)]
pub(super) struct CaseReader<'a> {
    lines: Split<'a, char>,
    /// The number of the line that was read last.
    line: usize,
    layout: InputLayout,
    /// How many cases have been read.
    found: u64,
    count: Option<StatedNumber>,
    /// A length whose board has not come yet.
    pending_len: Option<StatedNumber>,
    /// The line of the 0 that ended the input.
    end_line: Option<usize>,
}

impl<'a> CaseReader<'a> {
    pub fn new(input: &'a str, layout: InputLayout) -> Self {
        let input = input
            .trim_start_matches(BYTE_ORDER_MARK)
            .trim_end_matches(END_OF_FILE);
        // Old editors end lines with a bare carriage return.
        let line_break = if input.contains('\n') { '\n' } else { '\r' };
        Self {
            lines: input.split(line_break),
            line: 0,
            layout,
            found: 0,
            count: None,
            pending_len: None,
            end_line: None,
        }
    }

    /// The next case. `None` at the end of the input, provided that it was whole.
    pub fn next_case(&mut self, budget: &Budget) -> Result<Option<Case<'a>>> {
        while let Some(text) = self.lines.next() {
            self.line += 1;
            budget.work(1)?;
            let read = self.read_line(self.line, text.trim());
            if let Some(case) = read.map_err(|error| on_line(self.line, error))? {
                self.found += 1;
                return Ok(Some(case));
            }
        }
        self.check_whole()?;
        Ok(None)
    }

    /// Reads a trimmed line, which has a number, a board, both or neither.
    fn read_line(&mut self, line: usize, text: &'a str) -> Result<Option<Case<'a>>> {
        if text.is_empty() {
            return Ok(None);
        }
        if let Some(end) = self.end_line {
            let message = format!("the 0 on line {end} ended the input, but more follows");
            return Err(Error::input(message));
        }
        let mut board = text;
        if looks_numeric(text) {
            let (digits, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
            let number = parse_number(digits)?;
            board = rest.trim_start();
            self.take_number(StatedNumber { line, number }, board)?;
        }
        if board.is_empty() {
            return Ok(None);
        }
        let len = self.pending_len.take().map(|stated| stated.number);
        Ok(Some(Case { line, board, len }))
    }

    /// Gives a meaning to a number that has `rest` after it on its line.
    fn take_number(&mut self, stated: StatedNumber, rest: &str) -> Result<()> {
        let number = stated.number;
        if let Some(StatedNumber { number: len, .. }) = self.pending_len {
            let cells = cell_count(len);
            let message = format!("expected a board of {cells}, but found the number {number}");
            return Err(Error::input(message));
        }
        match self.layout {
            InputLayout::Lengths if number == 0 && rest.is_empty() => {
                self.end_line = Some(stated.line);
            }
            InputLayout::Lengths => self.pending_len = Some(stated),
            InputLayout::Counted => {
                let comes_first = self.count.is_none() && self.found == 0;
                if !comes_first {
                    let message = format!("expected a board, but found the number {number}");
                    return Err(Error::input(message));
                }
                self.count = Some(stated);
            }
        }
        Ok(())
    }

    /// Fails if the input, which has ended, lacks anything.
    fn check_whole(&self) -> Result<()> {
        let found = self.found;
        if let Some(StatedNumber { line, number }) = self.count
            && number != found
        {
            let message =
                format!("the count is {number}, but the number of boards that follow is {found}");
            return Err(on_line(line, Error::input(message)));
        }
        if let Some(StatedNumber { line, number }) = self.pending_len {
            let message = format!("the length {number} has no board after it");
            return Err(on_line(line, Error::input(message)));
        }
        if self.found == 0 && self.count.is_none() && self.end_line.is_none() {
            let message = "the input is empty; expected boards such as ..X.., one a line";
            return Err(Error::input(message));
        }
        Ok(())
    }
}
