//! Reads grids as users type them: `5x7`, or rows joined by `/`, such as `X../.{3}`.

use std::iter::repeat_n;

use super::saved::{is_file_name, read_saved};
use super::syntax::ROW_BREAK;
use crate::base::{Budget, Error, Result, ToUsize, excerpt, looks_numeric, parse_number};
use crate::rules::shapes::Grid;
use crate::rules::strips::{BoardReader, EMPTY, ExpansionFault, Symbol, expand};

/// The most cells in a grid.
pub(super) const MAX_CELLS: usize = 1024;

/// The most runs that are expanded. Each cell may have a `/` after it.
const MAX_RUNS: usize = 2 * MAX_CELLS;

/// What may stand between the rows and the columns of a size.
const TIMES: [char; 4] = ['x', 'X', '×', '*'];

/// A character of a grid's text.
#[derive(Clone, Copy, PartialEq, Eq)]
enum GridToken {
    Cell(Symbol),
    RowBreak,
}

/// The ways to state a grid.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Notation {
    /// `X../...`
    Rows,
    /// `5x7`, or for a staircase `4,2,1`.
    Numbers,
    /// `board.txt`
    File,
}

/// Reads one game's grids.
pub(super) struct GridReader {
    pub symbols: Vec<char>,
    letters: BoardReader,
    /// In a game on staircases, the symbol that fills up a short row.
    padding: Option<Symbol>,
}

impl GridReader {
    pub fn new(symbols: &[char], padding: Option<Symbol>) -> Self {
        Self {
            symbols: symbols.to_vec(),
            letters: BoardReader::new(symbols),
            padding,
        }
    }

    /// The symbol that a typed character stands for.
    pub fn symbol(&self, typed: char) -> Option<Symbol> {
        self.letters.symbol(typed)
    }

    /// How `text` states a grid. Text that is all symbols of the game is rows, whatever else it
    /// looks like.
    pub fn notation(&self, text: &str) -> Notation {
        let is_in_rows = |typed: char| typed == ROW_BREAK || self.symbols.contains(&typed);
        if text.chars().all(is_in_rows) {
            return Notation::Rows;
        }
        if is_file_name(text) {
            return Notation::File;
        }
        let is_in_size = |typed: char| typed.is_ascii_digit() || TIMES.contains(&typed);
        let has_digit_symbol = self.symbols.iter().any(char::is_ascii_digit);
        if looks_numeric(text) && (!has_digit_symbol || text.chars().all(is_in_size)) {
            return Notation::Numbers;
        }
        Notation::Rows
    }

    pub fn read(&self, text: &str, budget: &Budget) -> Result<Grid> {
        let text = text.trim();
        if text.is_empty() {
            let message =
                "the grid is empty; write its size, as in 4x5, or its rows, as in X../...";
            return Err(Error::input(message));
        }
        match self.notation(text) {
            Notation::Rows => self.assemble(&self.rows(text, budget)?),
            Notation::Numbers => self.read_numbers(text),
            Notation::File => read_saved(self, text, budget),
        }
    }

    pub fn read_numbers(&self, text: &str) -> Result<Grid> {
        let sides: Vec<&str> = text.splitn(3, TIMES).collect();
        if let [rows, columns] = sides[..] {
            let rows = read_count(rows).map_err(|error| error.at("the rows"))?;
            let columns = read_count(columns).map_err(|error| error.at("the columns"))?;
            return filled(rows, columns, EMPTY);
        }
        let shown = excerpt(text);
        if text.bytes().all(|byte| byte.is_ascii_digit()) {
            return Err(Error::input(format!(
                "a grid's size is rows by columns: write 1x{shown} for one row, or \
                 {shown}x{shown} for a square"
            )));
        }
        if self.padding.is_none() || !text.contains(',') {
            let message = format!("`{shown}` is not a size; write rows by columns, as in 4x5");
            return Err(Error::input(message));
        }
        let mut rows = Vec::new();
        for length in text.split(',') {
            let length = read_count(length)?;
            allow(rows.len() + 1, length.max(1))?;
            rows.push(vec![EMPTY; length]);
        }
        self.assemble(&rows)
    }

    /// The rows that `text` spells. A last `/` is ignored, so that a group may repeat whole rows.
    pub fn rows(&self, text: &str, budget: &Budget) -> Result<Vec<Vec<Symbol>>> {
        let read_token = |typed, _| match self.symbol(typed) {
            Some(symbol) => Ok(GridToken::Cell(symbol)),
            None if typed == ROW_BREAK => Ok(GridToken::RowBreak),
            None => Err(self.unknown_symbol(typed)),
        };
        let tokens = expand(text, MAX_RUNS, budget, read_token).map_err(|fault| match fault {
            ExpansionFault::Malformed(fault) => Error::pointing(fault.message, text, fault.at),
            ExpansionFault::TooManyRuns => too_large(),
            ExpansionFault::Stopped(error) => error,
        })?;
        if tokens.len().to_usize() > MAX_RUNS {
            return Err(too_large());
        }
        let mut rows = Vec::new();
        let mut row = Vec::new();
        for run in tokens.runs() {
            for token in repeat_n(run.cell, run.len.to_usize()) {
                match token {
                    GridToken::Cell(symbol) => row.push(symbol),
                    GridToken::RowBreak => rows.push(std::mem::take(&mut row)),
                }
            }
        }
        if !row.is_empty() {
            rows.push(row);
        }
        Ok(rows)
    }

    /// The grid with these `rows`.
    pub fn assemble(&self, rows: &[Vec<Symbol>]) -> Result<Grid> {
        let columns = rows.iter().map(Vec::len).max().unwrap_or(0);
        let uneven = rows.iter().position(|row| row.len() != rows[0].len());
        if let (Some(row), None) = (uneven, self.padding) {
            return Err(Error::input(format!(
                "the rows of a grid are equally long, but row 1 has length {} and row {} has \
                 length {}",
                rows[0].len(),
                row + 1,
                rows[row].len()
            )));
        }
        let mut grid = filled(rows.len(), columns, self.padding.unwrap_or(EMPTY))?;
        for (index, row) in rows.iter().enumerate() {
            grid.cells[index * columns..][..row.len()].copy_from_slice(row);
        }
        Ok(grid)
    }

    fn unknown_symbol(&self, typed: char) -> String {
        let quote = |symbol: &char| format!("`{symbol}`");
        let known: Vec<String> = self.symbols.iter().map(quote).collect();
        let mend = match typed {
            ',' | ';' | '|' | '\\' => "; `/` separates rows, and a space the parts of a sum",
            _ if typed.is_alphabetic() => "; if this is a file, its name must end in .txt",
            _ => "",
        };
        format!(
            "`{}` is not a symbol of this game, which has {}{mend}",
            typed.escape_debug(),
            known.join(" ")
        )
    }
}

/// A number of rows or columns. One of very many digits is only too large.
fn read_count(text: &str) -> Result<usize> {
    let is_digits = !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    match parse_number(text) {
        Ok(count) => Ok(count.to_usize()),
        Err(_) if is_digits => Ok(usize::MAX),
        Err(_) if text.is_empty() => Err(Error::input("expected a number")),
        Err(error) => Err(error),
    }
}

/// The grid whose every cell holds `symbol`. One with no cells has no rows and no columns.
fn filled(rows: usize, columns: usize, symbol: Symbol) -> Result<Grid> {
    allow(rows, columns)?;
    let cells = vec![symbol; rows * columns];
    let [rows, columns] = if cells.is_empty() {
        [0, 0]
    } else {
        [rows, columns]
    };
    Ok(Grid {
        rows,
        columns,
        cells,
    })
}

fn allow(rows: usize, columns: usize) -> Result<()> {
    if rows.saturating_mul(columns) > MAX_CELLS {
        return Err(too_large());
    }
    Ok(())
}

pub(super) fn too_large() -> Error {
    Error::too_large(format!(
        "the grid is too large: it has more than the limit of {MAX_CELLS} cells"
    ))
}
