//! Answers the cases of an online judge's problem, such as UVa 10561, in exactly the words that the
//! judge expects.

use std::fmt::{self, Write};

use super::cases::{Case, CaseReader, on_line};
use super::format::Judge;
use crate::api::Game;
use crate::base::{
    Error, Limit, Move, Options, Outcome, Pace, Result, Share, WINNING_MOVES, cell_count,
};
use crate::engines::Engine;
use crate::engines::strips::StripEngine;
use crate::rules::strips::{Board, EMPTY, StripRuleset};
use crate::rules::{Ruleset, State};

const GAME_IS_OVER: &str = "the game is already over, so the player to move has lost";

/// The whole input is checked before any case is answered. This many cases are kept from that
/// reading, which is all that a judge sets. Any others are read a second time.
const CASES_KEPT: usize = 1 << 16;

/// What a winning move takes while it is turned into text: its place in a list, and two copies of
/// its cell's number.
const MOVE_BYTES: u64 = 128;

/// What a warning takes beside its text: its place in a list that grows, and its allocation.
const WARNING_BYTES: usize = 3 * size_of::<String>();

/// What [`Judge::answer`] returns.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verdicts {
    /// Exactly what the judge expects.
    pub output: String,
    /// One for each board on which the game is over, or that play could not have reached.
    pub warnings: Vec<String>,
}

impl Judge {
    /// Answers every case of `input`, or none. The judge's limits on size do not apply, and all
    /// cases share their tables. The input, the tables and the verdicts share the memory limit.
    ///
    /// ```
    /// use grundy::{Judge, Options};
    ///
    /// let verdicts = Judge::Uva10561.answer("2\n.....\nX..\n", &Options::new())?;
    /// assert_eq!(verdicts.output, "WINNING\n3\nLOSING\n\n");
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn answer(self, input: &str, options: &Options) -> Result<Verdicts> {
        let game = Game::new(self.game())?;
        let ruleset = game.strip_ruleset().expect("the judges set strip games");
        let options = &options.for_one_solver();
        let budget = &options.budget;
        let mut reader = CaseReader::new(input, self.layout());
        let mut kept = Vec::new();
        while kept.len() < CASES_KEPT
            && let Some(case) = reader.next_case(budget)?
        {
            kept.push(case);
        }
        let mut checker = reader.clone();
        while checker.next_case(budget)?.is_some() {}

        let mut sheet = AnswerSheet {
            judge: self,
            ruleset,
            engine: StripEngine::new(ruleset, options),
            options,
            verdicts: Verdicts::default(),
            text_share: budget.share("the input and its answers"),
            lasting_bytes: input.len() as u64,
            line: 0,
            answered: 0,
        };
        for case in &kept {
            sheet.add(case)?;
        }
        while let Some(case) = reader.next_case(budget)? {
            sheet.add(&case)?;
        }
        Ok(sheet.verdicts)
    }
}

/// The answers to one input, as they are written.
struct AnswerSheet<'a> {
    judge: Judge,
    ruleset: &'a StripRuleset,
    engine: StripEngine,
    options: &'a Options,
    verdicts: Verdicts,
    /// The memory that the input and the verdicts take.
    text_share: Share,
    /// What the input and the warnings take of that.
    lasting_bytes: u64,
    /// The line of the case at hand, for warnings.
    line: usize,
    /// How many cases have their answers.
    answered: u64,
}

impl AnswerSheet<'_> {
    /// Adds the answer to the next case.
    fn add(&mut self, case: &Case) -> Result<()> {
        self.line = case.line;
        self.answered += 1;
        let mut answered = self.answer(self.answered, case);
        if answered.as_ref().is_err_and(is_lack_of_memory) && self.answered > 1 {
            // The tables of earlier cases must not cost this one its answer.
            self.engine = StripEngine::new(self.ruleset, self.options);
            answered = self.answer(self.answered, case);
        }
        answered.map_err(|error| on_line(case.line, without_advice_on_moves(error)))
    }

    /// Writes the answer to the case with this `number`, from 1. If it fails, it writes nothing.
    fn answer(&mut self, number: u64, case: &Case) -> Result<()> {
        let budget = &self.options.budget;
        budget.work(case.board.len() as u64)?;
        let output_bytes = self.verdicts.output.len() as u64;
        self.text_share.resize(self.lasting_bytes + output_bytes)?;
        let board = &self.read_board(case)?;
        let _board_share = budget.share_of(self.ruleset.bytes(board), "the board")?;
        match self.judge {
            Judge::Uva10561 => match self.winning_cells(board)? {
                Some(cells) => self.print(format_args!("WINNING\n{cells}")),
                None => self.print(format_args!("LOSING\n")),
            },
            Judge::LightOj1229 => match self.winning_cells(board)? {
                Some(cells) => self.print(format_args!("Case {number}: {cells}")),
                None => self.print(format_args!("Case {number}: 0")),
            },
            Judge::Uva11840 => {
                let verdict = if self.mover_wins(board)? { "S" } else { "N" };
                self.print(format_args!("{verdict}"));
            }
            Judge::LightOj1401 => {
                let verdict = if self.alice_wins(board)? { "Yes" } else { "No" };
                self.print(format_args!("Case {number}: {verdict}"));
            }
            Judge::Uva11534 => {
                if self.alice_wins(board)? {
                    self.print(format_args!("Possible."));
                } else {
                    self.print(format_args!("Impossible."));
                }
            }
        }
        Ok(())
    }

    fn read_board(&self, case: &Case) -> Result<Board> {
        let board = self.ruleset.read_board(case.board, &self.options.budget)?;
        if let Some(len) = case.len
            && len != board.len()
        {
            return Err(Error::input(format!(
                "the length given is {len}, but the board has {}",
                cell_count(board.len())
            )));
        }
        Ok(board)
    }

    /// Treblecross: the cells at which a move wins, with spaces between. `None` if there is none.
    fn winning_cells(&mut self, board: &Board) -> Result<Option<String>> {
        let all_moves = usize::MAX;
        let answer = self.engine.solve(std::slice::from_ref(board), all_moves)?;
        if answer.outcome == Outcome::Loss {
            // A lost position has a value, unless the game is over.
            if answer.value.is_none() {
                self.warn(GAME_IS_OVER);
            }
            return Ok(None);
        }
        let bytes = MOVE_BYTES * answer.winning_moves.len() as u64;
        self.options.budget.check_room(bytes, WINNING_MOVES)?;
        let mut cells = String::new();
        for winning in answer.winning_moves {
            if let Move::Strip { cell, .. } = winning {
                // Writing to a string cannot fail.
                let _ = write!(cells, "{cell} ");
            }
        }
        cells.pop();
        Ok(Some(cells))
    }

    /// Treblecross: whether the player to move wins.
    fn mover_wins(&mut self, board: &Board) -> Result<bool> {
        match self.ruleset.strip(board).state() {
            State::Quiet => Ok(self.engine.appraise(board)?.value != 0),
            State::Hot => Ok(true),
            State::Over => {
                self.warn(GAME_IS_OVER);
                Ok(false)
            }
        }
    }

    /// No More Tic-tac-toe: whether Alice wins. She moved first, and each move made one mark.
    fn alice_wins(&mut self, board: &Board) -> Result<bool> {
        let appraisal = self.engine.appraise(board)?;
        // The quick way to the value also shows that most boards hold no `XX` or `OO`.
        if appraisal.may_be_forbidden
            && let Some(breach) = self
                .ruleset
                .strip(board)
                .first_breach(&self.options.budget)?
        {
            self.warn(&format!(
                "play cannot reach `{}` at cell {}; the marks stand, and bar only new ones",
                breach.pattern, breach.cell
            ));
        }
        let mover_wins = appraisal.value != 0;
        let is_alices_turn = has_even_marks(board);
        Ok(mover_wins == is_alices_turn)
    }

    /// Adds `text` and a line break to the output.
    fn print(&mut self, text: fmt::Arguments) {
        // Writing to a string cannot fail.
        let _ = self.verdicts.output.write_fmt(text);
        self.verdicts.output.push('\n');
    }

    fn warn(&mut self, warning: &str) {
        let warning = format!("line {}: {warning}", self.line);
        self.lasting_bytes += (warning.capacity() + WARNING_BYTES) as u64;
        self.verdicts.warnings.push(warning);
    }
}

fn is_lack_of_memory(error: &Error) -> bool {
    error.limit() == Some(Limit::Memory)
}

/// A judge wants every winning move, so the only mend for a lack of memory is more.
fn without_advice_on_moves(error: Error) -> Error {
    if !is_lack_of_memory(&error) {
        return error;
    }
    Error::past(Limit::Memory, error.problem())
}

/// Whether an even number of cells is not empty.
fn has_even_marks(board: &Board) -> bool {
    if board.is_written_out() {
        // No run is abbreviated, as is usual for a judge, so this sees every cell of a large input.
        // Only the parity matters, so it counts in a byte and without a branch, which lets the
        // compiler take a whole vector of cells at once.
        let add = |count: u8, &cell| count.wrapping_add(u8::from(cell != EMPTY));
        return board.cells().iter().fold(0, add).is_multiple_of(2);
    }
    let marked = board.runs().filter(|run| run.cell != EMPTY);
    marked.map(|run| run.len).sum::<u64>().is_multiple_of(2)
}
