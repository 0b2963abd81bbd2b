//! The second of the two traits that make a kind of game. The first is its [`Ruleset`].

use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use num_bigint::BigUint;

use crate::base::{
    Answer, Budget, Component, Error, ErrorKind, NO_VALUE, Options, Result, count_by_listing,
};
use crate::pattern::Sequences;
use crate::proof::Views;
use crate::rules::{Family, Ruleset};

/// One summand of a position that the engine `E` solves.
pub(crate) type Part<E> = <<E as Engine>::Rules as Ruleset>::Part;

/// The bytes that a listed component takes, with its copy as text on the way out.
pub(super) const COMPONENT_BYTES: u64 = 160;

/// What a list of components is called in messages.
pub(super) const COMPONENTS: &str = "the independent parts";

/// Without a limit, a family whose members are valued one by one is tabled no further than this
/// for its pattern, however cheap they are.
pub(super) const LAST_CHEAP_MEMBER: u64 = 1 << 16;

/// `value` as a table holds it, if it fits one.
pub(super) fn table_value(value: u64) -> Result<u32> {
    let narrow = u32::try_from(value).ok().filter(|&value| value != NO_VALUE);
    narrow.ok_or_else(|| Error::too_large(format!("the value is {value}, too large for a table")))
}

/// Answers questions about one game, and keeps what it learns for the next.
///
/// Each call is one question, and has a whole budget of positions to itself.
pub(crate) trait Engine: Send + Sync + 'static {
    type Rules: Ruleset;

    /// Does no work yet, and opens no store.
    fn new(rules: &Self::Rules, options: &Options) -> Self;

    /// Who wins the sum of `parts`, its value, and its first `wanted` winning moves.
    fn solve(&mut self, parts: &[Part<Self>], wanted: usize) -> Result<Answer>;

    /// How many moves [`Self::solve`] would list, if it were asked for all. Only a kind of game
    /// that can do better than list them needs this.
    fn count_winning_moves(&mut self, parts: &[Part<Self>], budget: &Budget) -> Result<BigUint> {
        count_by_listing(budget, |wanted| {
            Ok(self.solve(parts, wanted)?.winning_moves)
        })
    }

    /// The independent games in a position, with their values. `None` unless it is quiet.
    fn components(&mut self, parts: &[Part<Self>]) -> Result<Option<Vec<Component>>>;

    /// How to find the value for each n, for tables and patterns: that of the member of `family`,
    /// or else that of the position of size n.
    fn tabling(&mut self, family: Option<&Family>) -> Result<Tabling<'_>>;

    /// The values of all positions (a, b) up to (`last`, `last`), row by row, with
    /// [`NO_VALUE`] for one that can be won at once. Only a game of two
    /// numbers needs this. The caller answers for the memory of the result.
    fn square(&mut self, _last: u64) -> Result<Vec<u32>> {
        Err(Error::input(
            "only a game of two numbers has a square of values",
        ))
    }
}

/// Where a game's table comes from.
pub(crate) enum Tabling<'a> {
    /// The positions are heaps of a heap system, so they get the kernels and the proofs.
    System {
        views: Arc<Views>,
        /// Holds that system's values, or will when asked.
        sequences: &'a mut Sequences,
    },
    /// Each position has to be searched.
    Search(Box<dyn SearchedTable + 'a>),
}

/// A table whose engine values each position itself.
pub(crate) trait SearchedTable {
    /// How users write the position of size n, such as `.{n}`. `None` for plain heaps.
    fn name(&self) -> Option<String>;

    /// Appends the values of some sizes to a table, within one budget of positions. The sizes may
    /// start anywhere. On an error, the values found before it stay.
    ///
    /// A position of numbers that can be won at once gets [`NO_VALUE`].
    fn append(&mut self, sizes: Range<u64>, values: &mut Vec<u32>) -> Result<()>;

    /// Fails if it is plain at once that `sizes` are past a limit.
    fn allow(&self, _sizes: RangeInclusive<u64>) -> Result<()> {
        Ok(())
    }

    /// The largest number that the rules state, where that may be a size at which moves change.
    fn largest_constant(&self) -> u128 {
        0
    }

    /// Whether a table that has reached `last` is cheap enough to double, in a search for a pattern
    /// that has no limit.
    fn is_worth_doubling(&self, _last: u64) -> bool {
        false
    }
}

/// Fails if the `reading` of member `n` met a limit. One that is bad input is reported in its turn.
pub(super) fn allow_member<T>(reading: Result<T>, n: u64) -> Result<()> {
    match reading {
        Err(error) if error.kind() == ErrorKind::Limit => Err(error.at_member(n)),
        Ok(_) | Err(_) => Ok(()),
    }
}
