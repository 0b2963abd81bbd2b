//! The solver, and what it says about single positions. Its tables are in [`super::tables`], and
//! its patterns in [`super::patterns`].

use super::conjectures::Conjectures;
use super::erased::{AnyEngine, foreign_position};
use super::game::Game;
use super::position::Position;
use crate::base::{
    Answer, Component, Count, Error, Limit, MOVE_BYTES, Move, Options, Result, WINNING_MOVES,
    ask_for_fewer, most_moves_held,
};

/// A move that leaves many heaps takes this many times their own bytes, with their text.
const LONG_MOVE_FACTOR: u64 = 4;

/// The moves among which a player who has lost looks for one that does not lose at once. Any move
/// is as good against perfect play, so a long board is not worth trying in full.
const STALLING_MOVES_TRIED: usize = 1000;

/// Answers questions about one game. It keeps its tables and proofs, so later questions cost
/// little.
///
/// ```
/// use grundy::{Game, Move, Outcome, Solver};
///
/// let game = Game::new("kayles")?;
/// let answer = Solver::new(&game).solve(&game.position(["3"])?, 10)?;
/// assert_eq!(answer.outcome, Outcome::Win);
/// assert_eq!(answer.winning_moves, [Move::heap(1, [1, 1])]);
/// # Ok::<(), grundy::Error>(())
/// ```
pub struct Solver {
    pub(super) game: Game,
    pub(super) options: Options,
    pub(super) engine: Box<dyn AnyEngine>,
    /// Whether a table or a pattern has been asked for, and so any warning about those given.
    pub(super) has_tabled: bool,
    pub(super) conjectures: Conjectures,
}

impl Solver {
    /// A solver with the default [`Options`].
    pub fn new(game: &Game) -> Self {
        Self::with_options(game, &Options::new())
    }

    /// A solver that works as `options` say.
    pub fn with_options(game: &Game, options: &Options) -> Self {
        Self::within(game, options.for_one_solver())
    }

    /// A solver that shares its memory limit with any other that has these very `options`.
    pub(super) fn within(game: &Game, options: Options) -> Self {
        Self {
            game: game.clone(),
            engine: game.rules.engine(game.is_misere, &options),
            options,
            has_tabled: false,
            conjectures: Conjectures::default(),
        }
    }

    /// The game.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Reads a position as [`Game::position`] does, but within this solver's memory limit, and
    /// open to its cancellation. A short text such as `(XO){1e7}` may spell a large board.
    pub fn position(
        &mut self,
        parts: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<Position> {
        let parts: Vec<_> = parts.into_iter().collect();
        self.with_room(|solver| solver.game.position_within(&parts, &solver.options.budget))
    }

    /// Who wins `position`, its value, and its first `max_moves` winning moves.
    ///
    /// Values are computed up to the largest heap or segment, or until a pattern is proved; past
    /// [`Options::limit`] only a proof answers, or a [conjecture](Options::conjecture). Given the
    /// values, listing the moves takes time linear in the position.
    pub fn solve(&mut self, position: &Position, max_moves: usize) -> Result<Answer> {
        self.solve_or_conjecture(position, max_moves)
    }

    /// [`Self::solve`], with the [`winning_move_count`](Answer::winning_move_count) too. It never
    /// rests on a conjecture.
    ///
    /// In heaps and in segments of strips the moves are counted without being listed, and under a
    /// proved pattern at any size. Where a position has to be searched, each move is tried.
    ///
    /// ```
    /// use grundy::{Count, Game, Solver};
    ///
    /// let game = Game::new("kayles")?;
    /// let answer = Solver::new(&game).solve_and_count(&game.position(["1e18"])?, 0)?;
    /// assert!(answer.winning_move_count > Some(Count::from(10u64.pow(16))));
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn solve_and_count(&mut self, position: &Position, max_moves: usize) -> Result<Answer> {
        let mut answer = self.solve_exactly(position, max_moves)?;
        let mut count = answer.winning_moves.len().into();
        if answer.more_moves {
            count = self.with_room(|solver| {
                let budget = &solver.options.budget;
                let _position = position.share_of(budget)?;
                solver.engine.count_winning_moves(&*position.sum, budget)
            })?;
        }
        answer.winning_move_count = Some(Count(count));
        Ok(answer)
    }

    pub(super) fn solve_exactly(
        &mut self,
        position: &Position,
        max_moves: usize,
    ) -> Result<Answer> {
        self.check_game(position)?;
        self.with_room(|solver| solver.answer(position, max_moves))
    }

    fn answer(&mut self, position: &Position, max_moves: usize) -> Result<Answer> {
        let _position = position.share_of(&self.options.budget)?;
        let room = most_moves_held(&self.options.budget);
        // One move beyond those asked for shows whether there are more.
        let wanted = max_moves.min(room).saturating_add(1);
        let answer = self.engine.solve(&*position.sum, wanted)?;
        if answer.winning_moves.len() > room && max_moves > room {
            let problem = format!("there are more than {room} winning moves, too many to hold");
            return Err(ask_for_fewer(Error::past(Limit::Memory, problem)));
        }
        let answer = answer.cut_to(max_moves);
        let bytes_of = |listed: &Move| MOVE_BYTES.max(LONG_MOVE_FACTOR * listed.allocated_bytes());
        let bytes = answer.winning_moves.iter().map(bytes_of).sum();
        let fits = self.options.budget.check_room(bytes, WINNING_MOVES);
        fits.map_err(ask_for_fewer)?;
        Ok(answer)
    }

    /// The independent games that `position` falls into, with their values. Cells in none of them
    /// can never be played. `None` if the game is over or can be won at once, or if only its
    /// outcome is conjectured. It is `None` in misère play too, which has a [`Self::reason`].
    pub fn components(&mut self, position: &Position) -> Result<Option<Vec<Component>>> {
        self.components_or_conjecture(position)
    }

    /// [`Self::components`], but never from a conjecture.
    #[doc(hidden)]
    pub fn exact_components(&mut self, position: &Position) -> Result<Option<Vec<Component>>> {
        self.check_game(position)?;
        self.with_room(|solver| {
            let _position = position.share_of(&solver.options.budget)?;
            solver.engine.components(&*position.sum)
        })
    }

    /// The move that a perfect player makes: an immediate win, else a winning move, else, if it
    /// can, one that does not lose at once. `None` if the game has ended. It never rests on a
    /// conjecture.
    pub fn best_move(&mut self, position: &Position) -> Result<Option<Move>> {
        let is_misere = self.game.is_misere;
        if !is_misere && let Some(immediate) = position.immediate_wins(1).pop() {
            return Ok(Some(immediate));
        }
        if let Some(winning) = self.solve_exactly(position, 1)?.winning_moves.pop() {
            return Ok(Some(winning));
        }
        let moves = position.some_moves(STALLING_MOVES_TRIED);
        let goes_on = |after: Position| {
            if is_misere {
                !after.some_moves(1).is_empty()
            } else {
                after.is_quiet()
            }
        };
        let is_safe = |chosen: &&Move| position.play(chosen).is_ok_and(goes_on);
        Ok(moves.iter().find(is_safe).or(moves.first()).cloned())
    }

    /// Asks `question`. If it lacks memory that earlier questions have left in use, the solver
    /// forgets what it knows and asks again. So no question is refused because of another.
    pub(super) fn with_room<T>(&mut self, question: impl Fn(&mut Self) -> Result<T>) -> Result<T> {
        let left_in_use = self.options.budget.in_use();
        // This clears the record of a refusal after which an earlier question made do with less.
        self.options.budget.take_shortfall();
        let result = question(self);
        let lacked_memory = matches!(&result, Err(error) if error.limit() == Some(Limit::Memory));
        if !lacked_memory {
            return result;
        }
        let shortfall = self.options.budget.take_shortfall();
        if shortfall.is_none_or(|shortfall| shortfall > left_in_use) {
            return result;
        }
        self.engine = self.game.rules.engine(self.game.is_misere, &self.options);
        question(self)
    }

    /// Fails unless `position` is of the same rules, stated the same way.
    pub(super) fn check_game(&self, position: &Position) -> Result<()> {
        if self.game.statement != position.game().statement {
            return Err(foreign_position());
        }
        Ok(())
    }
}
