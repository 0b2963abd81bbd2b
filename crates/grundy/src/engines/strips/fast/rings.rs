//! Values rings that are never cut, such as those of a game with dead patterns.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::packed_ring::PackedRing;
use crate::base::{Options, Result};
use crate::rules::strips::{StripRules, Symbol};
use crate::search::{GameId, Searcher};

pub(super) struct RingSearch {
    rules: Arc<StripRules>,
    searcher: Searcher,
    /// The rings of each length are a game of their own.
    games: FxHashMap<usize, GameId>,
}

impl RingSearch {
    pub fn new(rules: &Arc<StripRules>, options: &Options) -> Self {
        Self {
            rules: rules.clone(),
            searcher: Searcher::new(options),
            games: FxHashMap::default(),
        }
    }

    pub fn begin_question(&mut self) {
        self.searcher.begin_question();
    }

    /// The positions looked at since [`Self::begin_question`].
    pub fn spent(&self) -> u64 {
        self.searcher.spent()
    }

    pub fn value(&mut self, cells: &[Symbol]) -> Result<u32> {
        let game = self.game(cells.len());
        let mut ring = PackedRing::new(self.rules.clone(), cells.len());
        let sum = ring.sum(cells);
        self.searcher.value(game, &mut ring, &sum)
    }

    pub fn has_value(&mut self, cells: &[Symbol], value: u64) -> Result<bool> {
        let Ok(value) = u32::try_from(value) else {
            return Ok(false);
        };
        let game = self.game(cells.len());
        let mut ring = PackedRing::new(self.rules.clone(), cells.len());
        let sum = ring.sum(cells);
        self.searcher.has_value(game, &mut ring, &sum, value)
    }

    fn game(&mut self, len: usize) -> GameId {
        let new_game = || self.searcher.new_game();
        *self.games.entry(len).or_insert_with(new_game)
    }
}
