//! Positions and moves of a game on grids.

use std::borrow::Cow;
use std::ops::ControlFlow;
use std::sync::Arc;

use super::attempt::{Attempt, CellWrite, Ruling, cell_name};
use super::reader::{GridReader, Notation};
use super::saved::is_file_name;
use super::syntax::ROW_BREAK;
use super::written::WrittenRules;
use super::{chomp, nogo};
use crate::base::{Budget, CellChange, Error, Move, Result, Unpaced};
use crate::rules::family::HOLE;
use crate::rules::file_names::rejoined;
use crate::rules::ruleset::{PlayedOn, Ruleset, State, foreign_move};
use crate::rules::shapes::Grid;
use crate::rules::strips::{EMPTY, Symbol};

/// The sorts of rules that are played on grids.
#[derive(Clone)]
pub(crate) enum GridRules {
    /// Those of a rule file.
    Written(Arc<WrittenRules>),
    NoGo,
    Chomp,
}

/// A game on grids. A part of a position is a grid, which it or a clone of it has read.
#[derive(Clone)]
pub(crate) struct GridRuleset {
    pub rules: GridRules,
    reader: Arc<GridReader>,
}

impl GridRuleset {
    pub fn new(rules: GridRules) -> Self {
        let reader = Arc::new(match &rules {
            GridRules::Written(written) => GridReader::new(&written.symbols, None),
            GridRules::NoGo => GridReader::new(&nogo::SYMBOLS, None),
            GridRules::Chomp => GridReader::new(&chomp::SYMBOLS, Some(chomp::EATEN)),
        });
        Self { rules, reader }
    }

    /// How users write one symbol.
    pub fn letter(&self, symbol: Symbol) -> char {
        self.reader.symbols[usize::from(symbol)]
    }

    /// How users write each symbol, the empty cell first.
    pub fn letters(&self) -> &[char] {
        &self.reader.symbols
    }

    /// The rows of `grid`, as users write them.
    pub fn rows(&self, grid: &Grid) -> Vec<String> {
        let spell = |row: &[Symbol]| row.iter().map(|&cell| self.letter(cell)).collect();
        grid.cells.chunks(grid.columns.max(1)).map(spell).collect()
    }

    /// Reads a grid as [`Ruleset::parse`] does, but lets one with a [flaw](Self::flaw) stand.
    pub fn read_grid(&self, text: &str, budget: &Budget) -> Result<Grid> {
        let grid = self.reader.read(text, budget)?;
        self.admit(&grid)?;
        Ok(grid)
    }

    /// Readies the rules for `grid`. It is an error if they stand for too many shapes there.
    pub fn admit(&self, grid: &Grid) -> Result<()> {
        match &self.rules {
            GridRules::Written(written) => written.widen_to(grid.rows.max(grid.columns)),
            GridRules::NoGo | GridRules::Chomp => Ok(()),
        }
    }

    /// The legal moves that change a cell, in order. If there is none, the error says why. The
    /// part, the row and the column count from 1.
    pub fn moves_changing(
        &self,
        grids: &[Grid],
        part: usize,
        [row, column]: [usize; 2],
    ) -> Result<Vec<Move>> {
        let grid = self.playable(grids, part)?;
        let index = index_of(grid, row, column)?;
        let mut attempts = Vec::new();
        for first in 0..=index {
            let Ok(mut from_there) = self.attempts(grid, first, &Unpaced);
            from_there.retain(|attempt| attempt.writes.iter().any(|write| write.index == index));
            attempts.extend(from_there);
        }
        let Some(last) = attempts.last() else {
            let place = cell_name(grid, index);
            let held = self.letter(grid.cells[index]);
            let message = format!("no move changes {place}, which holds `{held}`");
            return Err(Error::input(message));
        };
        if !attempts.iter().any(Attempt::is_allowed) {
            require_allowed(last)?;
        }
        let legal = attempts.iter().filter(|attempt| attempt.is_allowed());
        Ok(legal.map(|each| self.to_move(part, grid, each)).collect())
    }

    /// Grid number `part`, from 1, provided that the game goes on and the grid is not dead.
    fn playable<'a>(&self, grids: &'a [Grid], part: usize) -> Result<&'a Grid> {
        let Some(grid) = part.checked_sub(1).and_then(|index| grids.get(index)) else {
            return Err(Error::input(format!("there is no grid {part}")));
        };
        if self.is_over(grids) {
            return Err(Error::input("the game is over"));
        }
        if self.is_dead(grid, &Unpaced) == Ok(true) {
            return Err(Error::input("that grid is dead, and has no moves"));
        }
        Ok(grid)
    }

    fn is_over(&self, grids: &[Grid]) -> bool {
        let is_won = |grid| self.is_won(grid, &Unpaced) == Ok(true);
        grids.iter().any(is_won)
    }

    /// The first moves that `is_wanted`, at most `most`.
    fn moves_where(
        &self,
        grids: &[Grid],
        most: usize,
        is_wanted: impl Fn(&Attempt) -> bool,
    ) -> Vec<Move> {
        let mut moves = Vec::new();
        if self.is_over(grids) {
            return moves;
        }
        for (part, grid) in (1..).zip(grids) {
            let Ok(flow) = self.each_move(grid, &Unpaced, |attempt| {
                if moves.len() == most {
                    return Ok(ControlFlow::Break(()));
                }
                if is_wanted(&attempt) {
                    moves.push(self.to_move(part, grid, &attempt));
                }
                Ok(ControlFlow::Continue(()))
            });
            if flow.is_break() {
                break;
            }
        }
        moves
    }

    fn read_change(&self, grid: &Grid, change: &CellChange) -> Result<CellWrite> {
        let index = index_of(grid, change.row, change.column)?;
        let Some(symbol) = self.reader.symbol(change.symbol) else {
            let shown = change.symbol.escape_debug();
            let message = format!("`{shown}` is not a symbol of this game");
            return Err(Error::input(message));
        };
        Ok(CellWrite { index, symbol })
    }
}

impl Ruleset for GridRuleset {
    type Part = Grid;

    const PLAYED_ON: PlayedOn = PlayedOn::Grids;

    fn part_texts<'a>(&self, texts: &[&'a str]) -> Result<Vec<Cow<'a, str>>> {
        Ok(rejoined(texts, is_file_name))
    }

    fn parse(&self, text: &str, budget: &Budget) -> Result<Grid> {
        let grid = self.read_grid(text, budget)?;
        match self.flaw(&grid, budget)? {
            Some(flaw) => Err(Error::input(flaw)),
            None => Ok(grid),
        }
    }

    /// No file is opened, and rows may differ in length.
    fn check_spelling(&self, text: &str, budget: &Budget) -> Result<()> {
        match self.reader.notation(text) {
            Notation::Rows => self.reader.rows(text, budget).map(drop),
            Notation::Numbers => self.reader.read_numbers(text).map(drop),
            Notation::File => Ok(()),
        }
    }

    fn as_repetition<'a>(&self, word: &'a str) -> Option<Cow<'a, str>> {
        let notation = self.reader.notation(&word.replace(HOLE, "2"));
        (notation == Notation::Rows).then_some(word.into())
    }

    fn bytes(&self, grid: &Grid) -> u64 {
        (size_of::<Grid>() + grid.cells.len()) as u64
    }

    fn show(&self, grid: &Grid) -> String {
        if grid.cells.is_empty() {
            return format!("{}{{0}}", self.letter(EMPTY));
        }
        self.rows(grid).join(&ROW_BREAK.to_string())
    }

    fn size(&self, grid: &Grid) -> u64 {
        grid.cells.len() as u64
    }

    fn some_moves(&self, grids: &[Grid], most: usize) -> Vec<Move> {
        self.moves_where(grids, most, |_| true)
    }

    #[cfg(test)]
    fn every_move(&self, grids: &[Grid]) -> Vec<Move> {
        self.some_moves(grids, usize::MAX)
    }

    fn play(&self, grids: &[Grid], chosen: &Move) -> Result<Vec<Grid>> {
        let Move::Grid { part, changes } = chosen else {
            return Err(foreign_move());
        };
        let grid = self.playable(grids, *part)?;
        let writes = changes.iter().map(|change| self.read_change(grid, change));
        let writes = writes.collect::<Result<Vec<_>>>()?;
        let Some(first) = writes.first() else {
            return Err(Error::input("a move changes at least one cell"));
        };
        let Ok(attempts) = self.attempts(grid, first.index, &Unpaced);
        let Some(attempt) = attempts.iter().find(|attempt| attempt.writes == writes) else {
            return Err(Error::input("no move makes just those changes"));
        };
        require_allowed(attempt)?;
        let mut after = grids.to_vec();
        after[part - 1] = attempt.played_on(grid);
        Ok(after)
    }

    fn state(&self, grids: &[Grid]) -> State {
        let states = grids
            .iter()
            .flat_map(|grid| self.grid_state(grid, &Unpaced));
        states.max().unwrap_or(State::Quiet)
    }

    fn immediate_wins(&self, grids: &[Grid], most: usize) -> Vec<Move> {
        if !self.has_winning_patterns() {
            return Vec::new();
        }
        self.moves_where(grids, most, |attempt| attempt.ruling == Ruling::Wins)
    }
}

fn require_allowed(attempt: &Attempt) -> Result<()> {
    match &attempt.ruling {
        Ruling::Barred(left) => Err(Error::input(format!("that would leave {left}"))),
        Ruling::Legal | Ruling::Wins => Ok(()),
    }
}

/// The index of a cell whose `row` and `column` count from 1.
fn index_of(grid: &Grid, row: usize, column: usize) -> Result<usize> {
    if !(1..=grid.rows).contains(&row) || !(1..=grid.columns).contains(&column) {
        return Err(Error::input(format!(
            "there is no row {row}, column {column}: the grid is {}x{}",
            grid.rows, grid.columns
        )));
    }
    Ok((row - 1) * grid.columns + column - 1)
}
