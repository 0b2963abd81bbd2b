//! What a searcher has learnt of each of its games, which share the memory limit.

use super::choice::Evidence;
use super::tables::Tables;
use crate::base::{Budget, Options, Result};

/// The tables of this many games are kept. Those of the game that was used longest ago go first.
const GAMES_KEPT: usize = 32;

/// Other games give up their tables unless this many times a new table's size is free. With less,
/// that table would soon be the last that could be had.
const FREE_PER_WANTED: u64 = 8;

/// Names one meaning of packed positions, such as the subsets of one graph. Each has its own
/// tables.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct GameId(u64);

#[derive(Default)]
pub(super) struct KnownGames {
    /// The game at hand is last, and the others are in the order of their use.
    games: Vec<KnownGame>,
    named: u64,
}

pub(super) struct KnownGame {
    id: GameId,
    pub tables: Tables,
    pub evidence: Evidence,
}

impl KnownGames {
    pub fn new_id(&mut self) -> GameId {
        self.named += 1;
        GameId(self.named)
    }

    /// Lets every table try to grow again.
    pub fn reopen(&mut self) {
        for game in &mut self.games {
            game.tables.reopen();
        }
    }

    /// Makes `id` the game at hand.
    pub fn turn_to(&mut self, id: GameId, budget: &Budget) {
        if let Some(index) = self.games.iter().rposition(|game| game.id == id) {
            return self.games[index..].rotate_left(1);
        }
        if self.games.len() == GAMES_KEPT {
            self.games.remove(0);
        }
        self.games.push(KnownGame {
            id,
            tables: Tables::new(budget),
            evidence: Evidence::default(),
        });
    }

    pub fn current(&self) -> &KnownGame {
        &self.games[self.games.len() - 1]
    }

    pub fn current_mut(&mut self) -> &mut KnownGame {
        let last = self.games.len() - 1;
        &mut self.games[last]
    }

    /// Grows a table of the game at hand if it is crowded. Other games give up their memory for it.
    pub fn make_room(&mut self, class: usize, options: &Options) -> Result<()> {
        let tables = &mut self.current_mut().tables;
        if !tables.is_crowded(class) {
            return Ok(());
        }
        let wanted = tables.wanted_bytes(class);
        while self.games.len() > 1 && self.free_bytes(options) / FREE_PER_WANTED < wanted {
            self.games.remove(0);
        }
        let free = self.free_bytes(options);
        self.current_mut().tables.grow(class, free, options)
    }

    /// The memory that tables may still take.
    fn free_bytes(&self, options: &Options) -> u64 {
        let budget = &options.budget;
        let held: u64 = self.games.iter().map(|game| game.tables.bytes()).sum();
        let within_settings = options.search.most_table_bytes.saturating_sub(held);
        let taken = budget
            .in_use()
            .max(held)
            .saturating_add(budget.outside().bytes);
        budget.max_memory.saturating_sub(taken).min(within_settings)
    }
}
