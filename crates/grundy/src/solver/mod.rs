//! The solver: one game, and everything computed for it so far.

mod patterns;
mod tables;

use std::sync::Arc;

use crate::game::Form;
use crate::heaps::{HeapSystem, Sequence, View, Views};
use crate::strip::{State, StripSolver};
use crate::{Answer, Component, Derivation, Error, Game, Move, Nimber, Options, Position, Result};

/// Answers questions about one game. It keeps its tables and proofs, so later questions cost little.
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
    game: Game,
    options: Options,
    engine: Engine,
    /// Once derived; inside, `None` for strips that do not fall into segments.
    views: Option<Option<Views>>,
}

enum Engine {
    /// The values are opened at first use, since that can fail.
    Heaps(Arc<HeapSystem>, Option<Box<Sequence>>),
    Strips(Box<StripSolver>),
}

impl Engine {
    fn sequence(&mut self, system: &Arc<HeapSystem>, options: &Options) -> Result<&mut Sequence> {
        match self {
            Self::Heaps(_, Some(sequence)) => Ok(sequence),
            Self::Heaps(_, slot) => {
                Ok(slot.insert(Box::new(Sequence::open(system.clone(), options)?)))
            }
            Self::Strips(solver) => solver.sequence(system),
        }
    }
}

impl Solver {
    /// A solver with the default [`Options`].
    pub fn new(game: &Game) -> Self {
        Self::with_options(game, &Options::new())
    }

    /// A solver that works as `options` say.
    pub fn with_options(game: &Game, options: &Options) -> Self {
        let engine = match &game.form {
            Form::Heaps(system) => Engine::Heaps(system.clone(), None),
            Form::Strips { rules, ring, .. } => {
                Engine::Strips(Box::new(StripSolver::new(rules.clone(), *ring, options)))
            }
        };
        Self {
            game: game.clone(),
            options: options.clone(),
            engine,
            views: None,
        }
    }

    /// The game.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Who wins `position`, its value, and its first `max_moves` winning moves.
    ///
    /// Values are computed up to the largest heap or segment, or until a pattern is proved; past [`Options::limit`] only
    /// a proof answers. Given the values, listing the moves takes time linear in the position.
    pub fn solve(&mut self, position: &Position, max_moves: usize) -> Result<Answer> {
        /// What a listed move takes, with its copy on the way out.
        const MOVE_BYTES: u64 = 400;
        self.begin(position)?;
        let room = (self.options.max_memory / MOVE_BYTES).max(1 << 16) as usize;
        let want = max_moves.min(room) + 1;
        let (value, moves) = match &mut self.engine {
            Engine::Strips(solver) => solver.solve(&position.boards, want)?,
            Engine::Heaps(system, _) => {
                let system = system.clone();
                solve_heaps(
                    self.engine.sequence(&system, &self.options)?,
                    &position.heaps,
                    want,
                )?
            }
        };
        if moves.len() > room && max_moves > room {
            let mend = "ask for fewer with --max-moves, or raise --max-memory";
            return Err(Error::limit(format!(
                "there are more than {room} winning moves, too many to hold; {mend}"
            )));
        }
        Ok(Answer::new(value, moves, max_moves))
    }

    /// The independent games that `position` falls into, with their values. Cells in none of them can never be played.
    /// `None` if the game is over or can be won at once.
    pub fn components(&mut self, position: &Position) -> Result<Option<Vec<Component>>> {
        self.begin(position)?;
        match &mut self.engine {
            Engine::Strips(_) if position.state() != State::Quiet => Ok(None),
            Engine::Strips(solver) => solver.components(&position.boards).map(Some),
            Engine::Heaps(system, _) => {
                let system = system.clone();
                let sequence = self.engine.sequence(&system, &self.options)?;
                sequence.prepare(position.heaps.iter().copied().max().unwrap_or(0))?;
                let component = |(part, &len)| Component {
                    part,
                    cell: 1,
                    len,
                    value: Nimber(sequence.value(0, len)),
                };
                Ok(Some((1..).zip(&position.heaps).map(component).collect()))
            }
        }
    }

    /// The move that a perfect player makes: an immediate win, else a winning move, else, if it can, one that does not
    /// lose at once. `None` if the game has ended.
    pub fn best_move(&mut self, position: &Position) -> Result<Option<Move>> {
        if let Some(m) = position.immediate_wins(1).pop() {
            return Ok(Some(m));
        } else if let Some(m) = self.solve(position, 1)?.winning_moves.pop() {
            return Ok(Some(m));
        }
        let moves = position.some_moves(1000);
        let safe = moves.iter().find(|m| {
            position
                .play(m)
                .is_ok_and(|after| after.state() == State::Quiet)
        });
        Ok(safe.or(moves.first()).cloned())
    }

    /// How a strip game falls into segments. `None` for a heap game, and for strips that are searched.
    pub fn derivation(&mut self) -> Result<Option<Derivation>> {
        Ok(self
            .views()?
            .filter(|_| self.game.rules().is_some())
            .map(|views| Derivation::new(&views)))
    }

    /// Starts on a question about `position`.
    fn begin(&mut self, position: &Position) -> Result<()> {
        if let Engine::Strips(solver) = &mut self.engine {
            solver.renew();
        }
        if self.game.same_as(&position.game) {
            Ok(())
        } else {
            Err(Error::input("the position belongs to another game"))
        }
    }

    pub(crate) fn views(&mut self) -> Result<Option<Views>> {
        if self.views.is_none() {
            self.views = Some(match &mut self.engine {
                Engine::Heaps(system, _) => Some(Views {
                    system: system.clone(),
                    views: vec![View::default()],
                }),
                Engine::Strips(solver) => {
                    solver.renew();
                    solver.views()?
                }
            });
        }
        Ok(self.views.clone().flatten())
    }
}

fn solve_heaps(
    sequence: &mut Sequence,
    heaps: &[u64],
    want: usize,
) -> Result<(Option<u64>, Vec<Move>)> {
    sequence.prepare(heaps.iter().copied().max().unwrap_or(0))?;
    let (total, mut moves) = (
        heaps
            .iter()
            .fold(0, |sum, &heap| sum ^ sequence.value(0, heap)),
        Vec::new(),
    );
    for (part, &heap) in (1..).zip(heaps) {
        if total != 0 && moves.len() < want {
            let options =
                sequence.options_to(heap, total ^ sequence.value(0, heap), want - moves.len())?;
            moves.extend(
                options
                    .into_iter()
                    .map(|leaves| Move::Heap { part, leaves }),
            );
        }
    }
    Ok((Some(total), moves))
}
