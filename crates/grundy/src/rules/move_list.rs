//! The legal moves of a position, as far as a bound lets them be listed.

use crate::base::Move;

#[doc(hidden)]
pub struct MoveList {
    /// In order, each once.
    pub moves: Vec<Move>,
    /// Whether it is certain that there is no other.
    pub is_whole: bool,
}

impl MoveList {
    /// The first `most` of `found`. `is_whole` says whether every move was found.
    pub(crate) fn cut_to(
        found: impl IntoIterator<Item = Move>,
        most: usize,
        is_whole: bool,
    ) -> Self {
        let mut found = found.into_iter();
        let moves = found.by_ref().take(most).collect();
        let is_whole = is_whole && found.next().is_none();
        Self { moves, is_whole }
    }
}
