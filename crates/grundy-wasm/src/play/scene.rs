//! All that the page shows of a game in progress, short of solving it.

use grundy::Move;
use grundy_report::play::{how_to_move, why_ended};
use serde::Serialize;

use super::figure::{Figure, figures};
use super::record::Replay;
use super::spots::{Locator, Spot};

#[derive(Serialize)]
pub(crate) struct Scene {
    /// The position before the first move, as it can be typed.
    start: String,
    /// The position now, likewise.
    position: String,
    figures: Vec<Figure>,
    /// How many parts there are beyond the figures.
    parts_not_drawn: usize,
    /// Each move so far in words.
    played: Vec<String>,
    /// The cells or the vertices of the last move.
    last_spots: Vec<Spot>,
    how_to_move: &'static str,
    ending: Option<Ending>,
}

#[derive(Serialize)]
struct Ending {
    reason: &'static str,
    has_last_mover_won: bool,
}

impl Scene {
    pub fn of(replay: Replay) -> Self {
        let position = &replay.current;
        let figures = figures(&replay);
        let ending = position.some_moves(1).is_empty().then(|| Ending {
            reason: why_ended(position),
            has_last_mover_won: !position.game().is_misere(),
        });
        Self {
            start: replay.start.to_string(),
            position: position.to_string(),
            parts_not_drawn: position.sizes().len() - figures.len(),
            figures,
            last_spots: last_spots(&replay),
            how_to_move: how_to_move(position),
            ending,
            played: replay.worded,
        }
    }
}

fn last_spots(replay: &Replay) -> Vec<Spot> {
    match &replay.last {
        // The tokens that were taken are no longer drawn.
        None | Some((_, Move::Heap { .. } | Move::Numbers { .. })) => Vec::new(),
        Some((before, played)) => {
            let earlier = Replay {
                current: before.clone(),
                ..Replay::starting_at(replay.start.clone())
            };
            Locator::new(&earlier).of_move(played)
        }
    }
}
