//! Positions and moves of a strip game.

use std::sync::Arc;

use super::reader::BoardReader;
use super::{Board, Effect, Outline, Strip, StripRules};
use crate::base::{Error, Least, Move, Result, excerpt};
use crate::rules::ruleset::{PlayedOn, Ruleset, State, foreign_move};

/// A strip game, on strips or on rings. A part of a position is a board.
#[derive(Clone)]
pub(crate) struct StripRuleset {
    pub rules: Arc<StripRules>,
    pub reader: Arc<BoardReader>,
    pub ring: bool,
}

/// The first forbidden pattern on `board`, and its cell, from 1.
pub(crate) fn forbidden(rules: &StripRules, board: &Board, ring: bool) -> Option<(String, u64)> {
    let outline = (!rules.forbid.is_empty()).then(|| Outline::new(rules, board, ring))?;
    let (pattern, at) = rules.find(&rules.forbid, outline.row())?;
    Some((
        rules.spell_pattern(pattern),
        outline.board.offset(at.max(0) as usize) + 1,
    ))
}

impl StripRuleset {
    pub fn new(rules: StripRules) -> Self {
        Self {
            reader: Arc::new(BoardReader::new(&rules.symbols)),
            rules: Arc::new(rules),
            ring: false,
        }
    }

    /// The same game, with the two ends of each strip joined.
    pub fn on_rings(&self) -> Self {
        Self {
            ring: true,
            ..self.clone()
        }
    }

    fn strip<'a>(&'a self, board: &'a Board) -> Strip<'a> {
        Strip {
            rules: &self.rules,
            board,
            ring: self.ring,
        }
    }

    /// The symbol in a cell of a strip. Both count from 1.
    pub fn symbol(&self, boards: &[Board], part: usize, cell: u64) -> Option<char> {
        let board = boards
            .get(part.checked_sub(1)?)
            .filter(|board| (1..=board.len()).contains(&cell))?;
        Some(self.rules.symbols[usize::from(board.at(cell - 1))])
    }

    /// The legal moves whose window starts at `cell`. If there is none, the error says why.
    pub fn moves_at(&self, boards: &[Board], part: usize, cell: u64) -> Result<Vec<Move>> {
        self.attempts(boards, part, cell, None)
    }

    fn moves_where(
        &self,
        boards: &[Board],
        most: usize,
        test: impl Fn(Effect) -> bool,
    ) -> Vec<Move> {
        let mut moves = Least::new(most);
        for (index, board) in boards
            .iter()
            .enumerate()
            .filter(|_| self.state(boards) != State::Over)
        {
            let strip = self.strip(board);
            let mut room = most.saturating_add(strip.rules.rewrites.len());
            strip.each_move(&test, |rewrite, at| {
                moves.push(strip.move_at(index, rewrite, at));
                room -= 1;
                room > 0
            });
        }
        moves.into_sorted()
    }

    /// The legal moves at a cell, or those that write `writes`.
    fn attempts(
        &self,
        boards: &[Board],
        part: usize,
        cell: u64,
        writes: Option<&str>,
    ) -> Result<Vec<Move>> {
        let board = part.checked_sub(1).and_then(|index| boards.get(index));
        let strip =
            self.strip(board.ok_or_else(|| Error::input(format!("there is no strip {part}")))?);
        let Some(symbol) = self.symbol(boards, part, cell) else {
            return Err(Error::input(format!(
                "there is no cell {cell}: the cells are 1 to {}",
                strip.board.len()
            )));
        };
        let (mut moves, mut barred) = (Least::new(usize::MAX), Vec::new());
        for rewrite in &strip.rules.rewrites {
            let at = cell as i64 - 1 - rewrite.window().start as i64;
            let (effect, attempt) = (
                strip.effect(rewrite, at),
                strip.move_at(part - 1, rewrite, at),
            );
            match effect {
                _ if writes.is_some_and(|writes| attempt != Move::strip(part, cell, writes)) => {}
                Effect::Mismatch => {}
                Effect::Forbidden(pattern) => {
                    barred.push(format!("`{}`", strip.rules.spell_pattern(pattern)))
                }
                Effect::Legal | Effect::Wins => moves.push(attempt),
            }
        }
        barred.dedup();
        match (moves.into_sorted(), writes) {
            _ if self.state(boards) == State::Over => Err(Error::input("the game is over")),
            (moves, _) if !moves.is_empty() => Ok(moves),
            _ if !barred.is_empty() => Err(Error::input(format!(
                "that would leave {}, which the rules forbid",
                barred.join(" or ")
            ))),
            (_, Some(writes)) => Err(Error::input(format!(
                "no move writes `{}` at cell {cell}",
                excerpt(writes)
            ))),
            (_, None) => Err(Error::input(format!(
                "no move starts at cell {cell}, which holds `{symbol}`"
            ))),
        }
    }
}

impl Ruleset for StripRuleset {
    type Part = Board;

    const PLAYED_ON: PlayedOn = PlayedOn::Strips;

    fn parse(&self, text: &str) -> Result<Board> {
        let board = self.reader.read(text)?;
        if let Some((pattern, cell)) = forbidden(&self.rules, &board, self.ring) {
            let pattern = excerpt(&pattern);
            return Err(Error::input(format!(
                "cell {cell}: the board holds `{pattern}`, which the rules forbid"
            )));
        }
        Ok(board)
    }

    fn show(&self, board: &Board) -> String {
        /// A longer run is written with its count.
        const SPELT_OUT: u64 = 60;
        match board.len() {
            0 => format!("{}{{0}}", self.rules.symbols[0]),
            _ => board
                .runs()
                .map(|(symbol, count)| match self.rules.spell([symbol]) {
                    symbol if count > SPELT_OUT => format!("{symbol}{{{count}}}"),
                    symbol => symbol.repeat(count as usize),
                })
                .collect(),
        }
    }

    fn size(&self, board: &Board) -> u64 {
        board.len()
    }

    fn some_moves(&self, boards: &[Board], most: usize) -> Vec<Move> {
        self.moves_where(boards, most, |effect| {
            matches!(effect, Effect::Legal | Effect::Wins)
        })
    }

    #[cfg(test)]
    fn every_move(&self, boards: &[Board]) -> Vec<Move> {
        self.some_moves(boards, usize::MAX)
    }

    fn play(&self, boards: &[Board], chosen: &Move) -> Result<Vec<Board>> {
        let &Move::Strip {
            part,
            cell,
            ref writes,
        } = chosen
        else {
            return Err(foreign_move());
        };
        let symbols: Option<Vec<_>> = writes.chars().map(|c| self.reader.symbol(c)).collect();
        let symbols = symbols.ok_or_else(|| {
            Error::input(format!(
                "`{}` is not made of this game's symbols",
                excerpt(writes)
            ))
        })?;
        self.attempts(
            boards,
            part,
            cell,
            Some(&self.rules.spell(symbols.iter().copied())),
        )?;
        let mut after = boards.to_vec();
        after[part - 1] = boards[part - 1].with(cell - 1, &symbols);
        Ok(after)
    }

    fn state(&self, boards: &[Board]) -> State {
        let states = boards
            .iter()
            .map(|board| Outline::new(&self.rules, board, self.ring).state(&self.rules));
        states.max().unwrap_or(State::Quiet)
    }

    fn immediate_wins(&self, boards: &[Board], most: usize) -> Vec<Move> {
        self.moves_where(boards, most, |effect| effect == Effect::Wins)
    }
}
