//! A game so far, as a link holds it, and the positions that it stands for.

use grundy::{Game, Move, Position};
use grundy_report::play::word_moves;
use serde::Deserialize;

use super::key;
use super::opening::opening;
use crate::failure::{Culprit, Failure, Result};

#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct Record {
    /// The start, with spaces between its parts. Without one, play starts from the game's opening.
    position: Option<String>,
    /// The key of each move since.
    moves: Vec<String>,
}

/// A [`Record`] that has been played through.
pub(crate) struct Replay {
    pub start: Position,
    pub current: Position,
    /// Each move in words.
    pub worded: Vec<String>,
    /// The position before the last move, and that move.
    pub last: Option<(Position, Move)>,
}

impl Record {
    pub fn replay(&self, game: &Game) -> Result<Replay> {
        let start = match &self.position {
            Some(text) => read_position(game, text),
            None => opening(game),
        };
        let start = start.map_err(Failure::blaming(Culprit::Position))?;
        let mut replay = Replay::starting_at(start);
        for key in &self.moves {
            replay.play(key).map_err(Failure::blaming(Culprit::Moves))?;
        }
        Ok(replay)
    }
}

impl Replay {
    pub fn starting_at(start: Position) -> Self {
        Self {
            current: start.clone(),
            start,
            worded: Vec::new(),
            last: None,
        }
    }

    fn play(&mut self, key: &str) -> Result<()> {
        let place = format!("move {}", self.worded.len() + 1);
        let Some(played) = key::read(self.current.game(), key) else {
            return Err(Failure::new(format!("{place} is not a move of this game")));
        };
        let after = self
            .current
            .play(&played)
            .map_err(|error| error.at(place))?;
        let before = std::mem::replace(&mut self.current, after);
        self.worded
            .extend(word_moves(&before, std::slice::from_ref(&played)));
        self.last = Some((before, played));
        Ok(())
    }
}

pub(super) fn read_position(game: &Game, text: &str) -> Result<Position> {
    Ok(game.position(text.split_whitespace())?)
}

/// The text of each part of `position`.
pub(super) fn part_texts(position: &Position) -> Vec<String> {
    let text = position.to_string();
    text.split_whitespace().map(String::from).collect()
}
