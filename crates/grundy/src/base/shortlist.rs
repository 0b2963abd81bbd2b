//! The first few winning moves, held within the memory limit.

use num_bigint::BigUint;

use super::budget::Budget;
use super::error::{Error, Limit, Result};
use super::least::Least;
use super::moves::Move;
use super::share::{ALLOCATION_OVERHEAD, Share};
use super::size::ToUsize;

/// What lists of winning moves are called in messages.
pub(crate) const WINNING_MOVES: &str = "the winning moves";

/// The bytes that a listed move takes, with its copy as text on the way out.
pub(crate) const MOVE_BYTES: u64 = 400;

/// This many moves may be listed under any memory limit. They take some 25 MiB.
const MOVES_ALWAYS_HELD: u64 = 1 << 16;

/// Keeps the least distinct moves of those pushed. A move may leave thousands of heaps, so it is
/// their bytes that are counted.
pub(crate) struct Shortlist {
    moves: Least<Move>,
    share: Share,
}

impl Shortlist {
    pub fn new(wanted: usize, budget: &Budget) -> Self {
        Self {
            moves: Least::new(wanted),
            share: budget.share(WINNING_MOVES),
        }
    }

    /// How many moves are kept.
    pub fn wanted(&self) -> usize {
        self.moves.wanted()
    }

    pub fn push(&mut self, winning: Move) -> Result<()> {
        self.share.grow(bytes_of(&winning)).map_err(ask_for_fewer)?;
        let count_before = self.moves.items().len();
        self.moves.push(winning);
        let were_pruned = self.moves.items().len() <= count_before;
        if were_pruned {
            let kept = self.moves.items().iter();
            self.share.record(kept.map(bytes_of).sum());
        }
        Ok(())
    }

    /// The moves that were kept, ascending.
    pub fn into_sorted(self) -> Vec<Move> {
        self.moves.into_sorted()
    }
}

/// The memory that a move takes in a list. Sorting the list takes room for half a copy of it.
pub(crate) fn bytes_of(listed: &Move) -> u64 {
    let in_list = size_of::<Move>() as u64 * 3 / 2;
    in_list + ALLOCATION_OVERHEAD + listed.allocated_bytes()
}

/// Adds the mend for a list of moves that does not fit in memory.
pub(crate) fn ask_for_fewer(error: Error) -> Error {
    error.with_mend("ask for fewer with --max-moves, or raise --max-memory")
}

/// The most moves that an answer may list.
pub(crate) fn most_moves_held(budget: &Budget) -> usize {
    let affordable = budget.max_memory / MOVE_BYTES;
    affordable.max(MOVES_ALWAYS_HELD).to_usize()
}

/// Counts moves where nothing better is known than to `list` the first so many.
pub(crate) fn count_by_listing(
    budget: &Budget,
    list: impl FnOnce(usize) -> Result<Vec<Move>>,
) -> Result<BigUint> {
    let room = most_moves_held(budget);
    let too_many = |problem: &str| {
        let problem = format!("these winning moves must be listed to be counted, and {problem}");
        Error::past(Limit::Memory, problem)
    };
    match list(room.saturating_add(1)) {
        Ok(moves) if moves.len() <= room => Ok(moves.len().into()),
        Ok(_) => Err(too_many(&format!("there are more than {room}"))),
        Err(error) if error.limit() == Some(Limit::Memory) => Err(too_many(error.problem())),
        Err(error) => Err(error),
    }
}
