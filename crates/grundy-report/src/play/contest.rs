//! The turns of a match, and what comes of each line that the user types.

use grundy::{Move, Position, Result, Solver};

use super::numbered::Numbered;
use super::words::why_ended;
use super::{legal, typed};
use crate::games::in_words;
use crate::orders::Order;
use crate::screen::Screen;

/// What is shown when a typed line is wanted.
pub const PROMPT: &str = "your move> ";

/// One of the two players.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Player {
    /// The person who types.
    User,
    /// The perfect opponent.
    Grundy,
}

impl Player {
    fn opponent(self) -> Self {
        match self {
            Self::User => Self::Grundy,
            Self::Grundy => Self::User,
        }
    }
}

/// What comes of a typed line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reply {
    /// Show this text, and go on.
    Say(String),
    /// The user wants to stop.
    Quit,
}

/// A match in progress.
pub struct Match {
    solver: Solver,
    screen: Screen,
    state: Numbered,
    turn: Player,
    /// The position before each of the user's moves, for `undo`.
    history: Vec<Numbered>,
    /// The rules in words.
    rules: String,
    /// The lines that say what to type.
    help: String,
}

impl Match {
    /// A match from `position`, in which `first` moves first.
    ///
    /// A position that cannot be solved is refused here, and not in the middle of the match.
    pub fn new(
        mut solver: Solver,
        position: Position,
        first: Player,
        screen: Screen,
    ) -> Result<Self> {
        // `solve` would advise a conjecture, which is no basis for perfect play.
        solver.best_move(&position)?;
        solver.solve(&position, 0)?;
        let rules = in_words(position.game(), screen)?;
        let state = Numbered::new(position);
        let how_to_move = state.presentation().how_to_move(&state.position);
        let help = format!("{how_to_move}. Or type moves, rules, hint, undo or quit.");
        Ok(Self {
            solver,
            screen,
            state,
            turn: first,
            history: Vec::new(),
            rules,
            help: screen.paragraph("", &help),
        })
    }

    /// The game's name, its rules, what to type, and the position.
    pub fn opening(&self) -> String {
        let name = self.position().game().label();
        let picture = self.state.draw(self.screen);
        format!("{name}\n{}\n{}\n{picture}", self.rules, self.help)
    }

    /// Whose turn it is. `None` once the match has ended.
    pub fn player_to_move(&self) -> Option<Player> {
        if self.position().some_moves(1).is_empty() {
            None
        } else {
            Some(self.turn)
        }
    }

    /// Acts on a trimmed line that the user typed in their turn: a move, or a word such as `hint`.
    pub fn reply_to(&mut self, line: &str) -> Result<Reply> {
        let text = match Order::read(line) {
            Some(Order::Quit) => return Ok(Reply::Quit),
            Some(Order::Help) => self.help.clone(),
            Some(Order::Hint) => self.hint()?,
            Some(Order::Undo) => self.undo(),
            // The other orders give way to a move, such as one that takes a vertex of that name.
            order => match (typed::read(&self.state, line), order) {
                (Ok(typed), _) => self.make(&typed)?,
                (Err(_), Some(Order::Moves)) => legal::list(&self.state, self.screen),
                (Err(_), Some(Order::Rules)) => self.rules.clone(),
                (Err(error), _) => format!("Try again: {error}.\n"),
            },
        };
        Ok(Reply::Say(text))
    }

    /// Makes the opponent's move, and says what it was. `None` if there is no move.
    pub fn move_perfectly(&mut self) -> Result<Option<String>> {
        match self.solver.best_move(&self.state.position)? {
            Some(best) => Ok(Some(self.make(&best)?)),
            None => Ok(None),
        }
    }

    /// Why the match has ended, and who has won it.
    pub fn ending(&self) -> String {
        let reason = why_ended(self.position());
        let winner = if self.is_misere() {
            self.turn
        } else {
            self.turn.opponent()
        };
        let winner = match winner {
            Player::User => "you win",
            Player::Grundy => "grundy wins",
        };
        format!("{reason}: {winner}.\n")
    }

    /// Makes a move for the player whose turn it is, and says so.
    fn make(&mut self, played: &Move) -> Result<String> {
        let after = self.state.after(played)?;
        let worded = self.state.word(played);
        let before = std::mem::replace(&mut self.state, after);
        if self.turn == Player::User {
            self.history.push(before);
        }
        let who_plays = match self.turn {
            Player::User => "You play",
            Player::Grundy => "grundy plays",
        };
        self.turn = self.turn.opponent();
        Ok(format!(
            "{who_plays} {worded}.\n{}",
            self.state.draw(self.screen)
        ))
    }

    /// Names a winning move, and prefers one that wins at once.
    fn hint(&mut self) -> Result<String> {
        let immediate_win = if self.is_misere() {
            None
        } else {
            self.position().immediate_wins(1).pop()
        };
        let any_win = self
            .solver
            .solve(&self.state.position, 1)?
            .winning_moves
            .pop();
        let Some(winning_move) = immediate_win.or(any_win) else {
            return Ok("Every move loses against perfect play.\n".to_owned());
        };
        let worded = self.state.word(&winning_move);
        Ok(format!("{worded} wins.\n"))
    }

    /// Takes back the user's last move and the reply to it.
    fn undo(&mut self) -> String {
        let Some(before) = self.history.pop() else {
            return "There is nothing to undo.\n".to_owned();
        };
        self.state = before;
        self.turn = Player::User;
        self.state.draw(self.screen)
    }

    fn is_misere(&self) -> bool {
        self.position().game().is_misere()
    }

    fn position(&self) -> &Position {
        &self.state.position
    }
}
