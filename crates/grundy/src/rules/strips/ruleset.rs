//! Positions and moves of a strip game.

use std::borrow::Cow;
use std::ops::ControlFlow;
use std::sync::Arc;

use super::board::Board;
use super::reader::BoardReader;
use super::repetition::PURPOSE;
use super::row::Topology;
use super::rules::{Effect, StripRules};
use super::stated::OpenRules;
use super::strip::Strip;
use super::symbols::{EMPTY, Symbol};
use crate::base::{Budget, Error, Least, Move, Result, ToUsize, Unpaced, excerpt};
use crate::rules::family::HOLE;
use crate::rules::family::TablePlace;
use crate::rules::ruleset::{PlayedOn, Ruleset, State, foreign_move};

/// The longest run that is shown cell by cell. A longer one is written with its count.
const LONGEST_RUN_SPELT: u64 = 60;

/// A strip game, on strips or on rings. A part of a position is a board.
#[derive(Clone)]
pub(crate) struct StripRuleset {
    /// With an open range, they hold only for boards of up to `longest` cells.
    pub rules: Arc<StripRules>,
    longest: u64,
    open: Option<Arc<OpenRules>>,
    pub topology: Topology,
    reader: Arc<BoardReader>,
}

impl StripRuleset {
    /// With `open` rules, `rules` are only a sample of them.
    pub(super) fn new(rules: StripRules, open: Option<OpenRules>) -> Self {
        Self {
            reader: Arc::new(BoardReader::new(&rules.symbols)),
            rules: Arc::new(rules),
            longest: if open.is_some() { 0 } else { u64::MAX },
            open: open.map(Arc::new),
            topology: Topology::Line,
        }
    }

    /// The same game, with the two ends of each strip joined.
    pub fn on_rings(&self) -> Self {
        Self {
            topology: Topology::Ring,
            ..self.clone()
        }
    }

    /// Whether some range has no upper end, so that no plain rules hold for every board.
    pub fn is_open(&self) -> bool {
        self.open.is_some()
    }

    /// The same game, with `rules` that hold for boards of up to `len` cells.
    pub fn spelt_for(&self, len: u64) -> Result<Self> {
        let Some(open) = &self.open else {
            return Ok(self.clone());
        };
        Ok(Self {
            rules: open.spelt_for(len)?.clone(),
            longest: len,
            ..self.clone()
        })
    }

    /// `board`, as a strip or a ring of this game. It is no longer than one that has been read, or
    /// that the rules have been spelt for.
    pub fn strip<'a>(&'a self, board: &'a Board) -> Strip<'a> {
        let rules = match &self.open {
            Some(open) if board.len() > self.longest => {
                let spelt = open.spelt_for(board.len());
                spelt.expect("a board that is too long is refused when it is read")
            }
            Some(_) | None => &self.rules,
        };
        Strip {
            rules,
            board,
            topology: self.topology,
        }
    }

    /// Reads a board as [`Ruleset::parse`] does, but lets forbidden patterns stand.
    pub fn read_board(&self, text: &str, budget: &Budget) -> Result<Board> {
        let board = self.reader.read(text, budget)?;
        if let Some(open) = &self.open {
            open.spelt_for(board.len())?;
        }
        budget.check_room(self.bytes(&board), PURPOSE)?;
        Ok(board)
    }

    /// The symbol in a cell of a strip. Both count from 1.
    pub fn symbol(&self, boards: &[Board], part: usize, cell: u64) -> Option<char> {
        let board = board_with_cell(boards, part, cell).ok()?;
        Some(self.rules.letter(board.at(cell - 1)))
    }

    /// The legal moves whose window starts at `cell`. If there is none, the error says why.
    pub fn moves_at(&self, boards: &[Board], part: usize, cell: u64) -> Result<Vec<Move>> {
        let moves = self.try_at(boards, part, cell, |_| true)?;
        if moves.is_empty() {
            let held = self.rules.letter(boards[part - 1].at(cell - 1));
            let message = format!("no move starts at cell {cell}, which holds `{held}`");
            return Err(Error::input(message));
        }
        Ok(moves)
    }

    /// The legal moves that start at `cell` and that `is_meant` accepts, in order. It is an error
    /// if the game is over or the strip is dead, or if such moves match the board but the rules
    /// forbid them all.
    fn try_at(
        &self,
        boards: &[Board],
        part: usize,
        cell: u64,
        is_meant: impl Fn(&Move) -> bool,
    ) -> Result<Vec<Move>> {
        let strip = self.strip(board_with_cell(boards, part, cell)?);
        if self.state(boards) == State::Over {
            return Err(Error::input("the game is over"));
        }
        if let Ok(Some(dead)) = strip.first_dead(&Unpaced) {
            return Err(Error::input(format!(
                "that strip has no moves left: it holds `{}` at cell {}",
                excerpt(&dead.pattern),
                dead.cell
            )));
        }
        let mut moves = Vec::new();
        let mut barred_by = Vec::new();
        for rewrite in &strip.rules.rewrites {
            let place = cell as i64 - 1 - rewrite.window().start as i64;
            let attempt = strip.to_move(part, rewrite, place);
            if !is_meant(&attempt) {
                continue;
            }
            match strip.effect(rewrite, place) {
                Effect::Mismatch => {}
                Effect::Forbidden(pattern) => {
                    barred_by.push(format!("`{}`", self.rules.spell_pattern(pattern)));
                }
                Effect::Legal | Effect::Wins => moves.push(attempt),
            }
        }
        if moves.is_empty() && !barred_by.is_empty() {
            barred_by.dedup();
            let patterns = barred_by.join(" or ");
            let message = format!("that would leave {patterns}, which the rules forbid");
            return Err(Error::input(message));
        }
        moves.sort();
        moves.dedup();
        Ok(moves)
    }

    /// The first moves whose effect `is_wanted`, at most `most`.
    fn moves_where(
        &self,
        boards: &[Board],
        most: usize,
        is_wanted: impl Fn(Effect) -> bool,
    ) -> Vec<Move> {
        if self.state(boards) == State::Over {
            return Vec::new();
        }
        let mut moves = Least::new(most);
        for (part, board) in (1..).zip(boards) {
            let strip = self.strip(board);
            // The moves at one place come in the order of the rules, not in that of the result, so
            // there is room to finish the last place.
            let mut room = most.saturating_add(strip.rules.rewrites.len());
            let Ok(()) = strip.each_move(&Unpaced, &is_wanted, |rewrite, place| {
                moves.push(strip.to_move(part, rewrite, place));
                room -= 1;
                if room == 0 {
                    return Ok(ControlFlow::Break(()));
                }
                Ok(ControlFlow::Continue(()))
            });
        }
        moves.into_sorted()
    }

    /// The symbols that a move's text writes.
    fn read_symbols(&self, writes: &str) -> Result<Vec<Symbol>> {
        let symbols = writes.chars().map(|typed| self.reader.symbol(typed));
        symbols.collect::<Option<_>>().ok_or_else(|| {
            let shown = excerpt(writes);
            Error::input(format!("`{shown}` is not made of this game's symbols"))
        })
    }
}

impl Ruleset for StripRuleset {
    type Part = Board;

    const PLAYED_ON: PlayedOn = PlayedOn::Strips;

    fn table_warning(&self) -> Option<String> {
        self.idle_warning()
    }

    fn check_spelling(&self, text: &str, budget: &Budget) -> Result<()> {
        self.read_board(text, budget).map(drop)
    }

    fn as_repetition<'a>(&self, word: &'a str) -> Option<Cow<'a, str>> {
        if word == HOLE {
            return Some(format!("{}{HOLE}", self.rules.letter(EMPTY)).into());
        }
        (!self.reader.is_length(word)).then_some(word.into())
    }

    fn parse(&self, text: &str, budget: &Budget) -> Result<Board> {
        let board = self.read_board(text, budget)?;
        if let Some(breach) = self.strip(&board).first_breach(budget)? {
            return Err(Error::input(format!(
                "cell {}: the board holds `{}`, which the rules forbid",
                breach.cell,
                excerpt(&breach.pattern)
            )));
        }
        Ok(board)
    }

    fn bytes(&self, board: &Board) -> u64 {
        self.strip(board).bytes()
    }

    fn show(&self, board: &Board) -> String {
        if board.len() == 0 {
            return format!("{}{{0}}", self.rules.letter(EMPTY));
        }
        let mut text = String::new();
        for run in board.runs() {
            let letter = self.rules.letter(run.cell);
            if run.len > LONGEST_RUN_SPELT {
                text.push_str(&format!("{letter}{{{}}}", run.len));
            } else {
                text.extend(std::iter::repeat_n(letter, run.len.to_usize()));
            }
        }
        text
    }

    fn size(&self, board: &Board) -> u64 {
        board.len()
    }

    fn place_in_table(&self, board: &Board) -> Option<TablePlace> {
        let is_empty = board.runs().all(|run| run.cell == EMPTY);
        is_empty.then(|| TablePlace::of_size(board.len()))
    }

    fn some_moves(&self, boards: &[Board], most: usize) -> Vec<Move> {
        self.moves_where(boards, most, |effect| effect.is_allowed())
    }

    #[cfg(test)]
    fn every_move(&self, boards: &[Board]) -> Vec<Move> {
        self.some_moves(boards, usize::MAX)
    }

    fn play(&self, boards: &[Board], chosen: &Move) -> Result<Vec<Board>> {
        let Move::Strip { part, cell, writes } = chosen else {
            return Err(foreign_move());
        };
        let symbols = self.read_symbols(writes)?;
        // The move may have been typed in the other letter case.
        let writes = self.rules.spell(&symbols);
        let meant = Move::strip(*part, *cell, &writes);
        let legal = self.try_at(boards, *part, *cell, |attempt| *attempt == meant)?;
        if legal.is_empty() {
            let message = format!("no move writes `{}` at cell {cell}", excerpt(&writes));
            return Err(Error::input(message));
        }
        let mut after = boards.to_vec();
        after[part - 1] = boards[part - 1].overwritten(cell - 1, &symbols);
        Ok(after)
    }

    fn state(&self, boards: &[Board]) -> State {
        let states = boards.iter().map(|board| self.strip(board).state());
        states.max().unwrap_or(State::Quiet)
    }

    fn immediate_wins(&self, boards: &[Board], most: usize) -> Vec<Move> {
        self.moves_where(boards, most, |effect| effect == Effect::Wins)
    }
}

/// Board number `part`, provided that it has a cell number `cell`. Both count from 1.
fn board_with_cell(boards: &[Board], part: usize, cell: u64) -> Result<&Board> {
    if !(1..=boards.len()).contains(&part) {
        return Err(Error::input(format!("there is no strip {part}")));
    }
    let board = &boards[part - 1];
    let len = board.len();
    if !(1..=len).contains(&cell) {
        let message = match len {
            0 => format!("there is no cell {cell}: the strip has none"),
            _ => format!("there is no cell {cell}: the cells are 1 to {len}"),
        };
        return Err(Error::input(message));
    }
    Ok(board)
}
