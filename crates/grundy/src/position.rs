//! Positions, and the moves that can be made in them.

use std::fmt;

use crate::answer::Least;
use crate::error::excerpt;
use crate::game::Form;
use crate::heaps::{HeapMove, HeapSystem, Sizes};
use crate::parse::number::parse_heap;
use crate::strip::{Board, Effect, Outline, State, Strip, StripRules};
use crate::{Error, Game, Move, Result};

/// A sum of heaps or strips in one game. It displays as [`Game::position`] reads it, with spaces between the parts.
#[derive(Clone, Debug)]
pub struct Position {
    pub(crate) game: Game,
    /// One of these is empty.
    pub(crate) heaps: Vec<u64>,
    pub(crate) boards: Vec<Board>,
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

impl Position {
    pub(crate) fn parse(
        game: &Game,
        parts: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<Self> {
        let mut position = Self {
            game: game.clone(),
            heaps: Vec::new(),
            boards: Vec::new(),
        };
        for (number, part) in (1..).zip(parts) {
            let place = |error: Error| error.at(format_args!("part {number}"));
            let Form::Strips {
                rules,
                reader,
                ring,
            } = &game.form
            else {
                position
                    .heaps
                    .push(parse_heap(part.as_ref().trim()).map_err(place)?);
                continue;
            };
            let board = reader.read(part.as_ref()).map_err(place)?;
            if let Some((pattern, cell)) = forbidden(rules, &board, *ring) {
                return Err(place(Error::input(format!(
                    "cell {cell}: the board holds `{}`, which the rules forbid",
                    excerpt(&pattern)
                ))));
            }
            position.boards.push(board);
        }
        Ok(position)
    }

    /// The game that it is a position of.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The tokens in each heap, or the cells in each strip.
    pub fn sizes(&self) -> Vec<u64> {
        self.heaps
            .iter()
            .copied()
            .chain(self.boards.iter().map(Board::len))
            .collect()
    }

    /// The symbol in a cell of a strip. Both count from 1.
    pub fn symbol(&self, part: usize, cell: u64) -> Option<char> {
        let strip = self
            .strip(part.checked_sub(1)?)
            .filter(|strip| (1..=strip.board.len()).contains(&cell))?;
        Some(strip.rules.symbols[usize::from(strip.board.at(cell - 1))])
    }

    /// Whether a winning pattern is on the board, so that the last player to move has won.
    pub fn is_won(&self) -> bool {
        self.state() == State::Over
    }

    pub(crate) fn state(&self) -> State {
        let states = self
            .strips()
            .map(|strip| Outline::new(strip.rules, strip.board, strip.ring).state(strip.rules));
        states.max().unwrap_or(State::Quiet)
    }

    fn strip(&self, index: usize) -> Option<Strip<'_>> {
        let Form::Strips { rules, ring, .. } = &self.game.form else {
            return None;
        };
        Some(Strip {
            rules,
            board: self.boards.get(index)?,
            ring: *ring,
        })
    }

    fn strips(&self) -> impl Iterator<Item = Strip<'_>> {
        (0..self.boards.len()).filter_map(|index| self.strip(index))
    }

    /// Some of the legal moves, at most `most`, in order. It is empty only if the game has ended.
    pub fn some_moves(&self, most: usize) -> Vec<Move> {
        self.moves_where(most, |effect| {
            matches!(effect, Effect::Legal | Effect::Wins)
        })
    }

    /// The first moves that win at once, at most `most`.
    pub fn immediate_wins(&self, most: usize) -> Vec<Move> {
        if self.boards.is_empty() {
            Vec::new()
        } else {
            self.moves_where(most, |effect| effect == Effect::Wins)
        }
    }

    fn moves_where(&self, most: usize, test: impl Fn(Effect) -> bool) -> Vec<Move> {
        let mut moves = Least::new(most);
        if let Form::Heaps(system) = &self.game.form {
            for (part, &heap) in (1..).zip(&self.heaps) {
                system
                    .moves()
                    .filter_map(|m| simplest(m, heap))
                    .for_each(|leaves| moves.push(Move::Heap { part, leaves }));
            }
        }
        for (index, strip) in self.strips().enumerate().filter(|_| !self.is_won()) {
            let mut room = most.saturating_add(strip.rules.rewrites.len());
            strip.each_move(&test, |rewrite, at| {
                moves.push(strip.move_at(index, rewrite, at));
                room -= 1;
                room > 0
            });
        }
        moves.into_sorted()
    }

    /// The legal moves of a strip whose window starts at `cell`. If there is none, the error says why.
    pub fn moves_at(&self, part: usize, cell: u64) -> Result<Vec<Move>> {
        self.attempts(part, cell, None)
    }

    /// The legal moves at a cell, or those that write `writes`.
    fn attempts(&self, part: usize, cell: u64, writes: Option<&str>) -> Result<Vec<Move>> {
        let strip = part.checked_sub(1).and_then(|index| self.strip(index));
        let strip = strip.ok_or_else(|| Error::input(format!("there is no strip {part}")))?;
        let Some(symbol) = self.symbol(part, cell) else {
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
            _ if self.is_won() => Err(Error::input("the game is over")),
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

    /// The position after `m`. If the move is not legal, the error says why.
    pub fn play(&self, m: &Move) -> Result<Self> {
        let mut after = self.clone();
        match (m, &self.game.form) {
            (Move::Heap { part, leaves }, Form::Heaps(system)) => {
                let heap = part.checked_sub(1).and_then(|index| self.heaps.get(index));
                check_heap_move(
                    system,
                    *heap.ok_or_else(|| Error::input(format!("there is no heap {part}")))?,
                    leaves,
                )?;
                after.heaps.splice(part - 1..*part, leaves.iter().copied());
            }
            (
                &Move::Strip {
                    part,
                    cell,
                    ref writes,
                },
                Form::Strips { rules, reader, .. },
            ) => {
                let symbols: Option<Vec<_>> = writes.chars().map(|c| reader.symbol(c)).collect();
                let symbols = symbols.ok_or_else(|| {
                    Error::input(format!(
                        "`{}` is not made of this game's symbols",
                        excerpt(writes)
                    ))
                })?;
                self.attempts(part, cell, Some(&rules.spell(symbols.iter().copied())))?;
                after.boards[part - 1] = self.boards[part - 1].with(cell - 1, &symbols);
            }
            _ => return Err(Error::input("that move belongs to another kind of game")),
        }
        Ok(after)
    }
}

fn check_heap_move(system: &HeapSystem, heap: u64, leaves: &[u64]) -> Result<()> {
    let left = leaves
        .iter()
        .fold(0u64, |sum, &part| sum.saturating_add(part));
    let take = heap
        .checked_sub(left)
        .ok_or_else(|| Error::input(format!("a heap of {heap} cannot leave {left} tokens")))?;
    let mut taking = system.moves().filter(|m| m.takes.contains(take)).peekable();
    match taking.peek().copied() {
        None => Err(Error::input(format!(
            "the rules do not allow taking {take} from a heap"
        ))),
        Some(_) if taking.any(|m| m.leaves.shape().allows(leaves)) => Ok(()),
        Some(_) => Err(Error::input(format!(
            "a move that takes {take} may not leave the heaps {leaves:?}"
        ))),
    }
}

/// One option that `m` gives to `heap`, if it gives any.
fn simplest(m: &HeapMove, heap: u64) -> Option<Vec<u64>> {
    let shape = m.leaves.shape();
    if shape.count == 0 {
        return m.takes.contains(heap).then(Vec::new);
    }
    let arrange = |total: u64| {
        let count = if shape.or_more && shape.sizes == Sizes::Equal {
            (shape.count as u64..=total).find(|&k| total.is_multiple_of(k))?
        } else {
            shape.count as u64
        };
        let size = |k: u64| match shape.sizes {
            Sizes::Distinct => k,
            Sizes::Equal => total / count,
            Sizes::Any | Sizes::NotAllEqual => 1,
        };
        let mut heaps: Vec<u64> = (1..count).map(size).collect();
        heaps.push(total.checked_sub(heaps.iter().sum())?);
        (heaps[0] > 0 && heaps.is_sorted() && shape.allows(&heaps)).then_some(heaps)
    };
    // The smallest take leaves the most. Only equal heaps may need a larger one, to make the total divide.
    m.takes
        .up_to(if matches!(m.takes, crate::heaps::Takes::Family(_)) {
            heap.min(2)
        } else {
            heap
        })
        .take(64)
        .find_map(|take| arrange(heap - take))
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        /// A longer run is written with its count.
        const SPELT_OUT: u64 = 60;
        let board = |strip: Strip| match strip.board.len() {
            0 => format!("{}{{0}}", strip.rules.symbols[0]),
            _ => strip
                .board
                .runs()
                .map(|(symbol, count)| match strip.rules.spell([symbol]) {
                    symbol if count > SPELT_OUT => format!("{symbol}{{{count}}}"),
                    symbol => symbol.repeat(count as usize),
                })
                .collect(),
        };
        f.pad(
            &self
                .heaps
                .iter()
                .map(u64::to_string)
                .chain(self.strips().map(board))
                .collect::<Vec<_>>()
                .join(" "),
        )
    }
}
