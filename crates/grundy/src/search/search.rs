//! Any impartial game, stated by its moves.

use std::fmt::Debug;
use std::hash::Hash;

use rustc_hash::FxHashSet;

use super::memo::{Memo, Moves};
use crate::base::Outcome;
use crate::base::{Answer, Error, Nimber, Options, Result};
use crate::pattern::Pattern;
use crate::pattern::conjecture;

/// The rules of an impartial game whose positions are of type `P`. A player with no move loses.
///
/// A closure `|position: &P, moves: &mut Moves<P>| { ... }` will do.
pub trait Rules<P> {
    /// Tells `moves` every move from `position`. An error ends the search and is passed on.
    fn moves(&mut self, position: &P, moves: &mut Moves<'_, P>) -> Result<()>;

    /// How a message shows `position`.
    fn describe(&self, position: &P) -> String;
}

impl<P: Debug, F: FnMut(&P, &mut Moves<'_, P>)> Rules<P> for F {
    fn moves(&mut self, position: &P, moves: &mut Moves<'_, P>) -> Result<()> {
        self(position, moves);
        Ok(())
    }

    fn describe(&self, position: &P) -> String {
        format!("{position:?}")
    }
}

/// A winning move that a [`Search`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SearchMove<P> {
    /// The part that is played in, from 1.
    pub part: usize,
    /// The positions that replace it, or `None` for a move that wins at once.
    pub leaves: Option<Vec<P>>,
}

/// Solves any game by a memoised search of its positions.
///
/// It costs one call of the rules for each position that play can reach, and remembers them all. It does not recurse,
/// so play may be millions of moves deep. Rules under which play can go on for ever give an error that shows the loop.
/// Each call may meet [`Options::max_positions`] new positions.
///
/// ```
/// use grundy::{Moves, Nimber, Search};
///
/// // Grundy's game: split a heap into two unequal heaps.
/// let mut game = Search::new(|&n: &u64, moves: &mut Moves<u64>| {
///     for a in 1..n.div_ceil(2) {
///         moves.sum([a, n - a]);
///     }
/// });
/// assert_eq!(game.value(18)?, Some(Nimber(4)));
/// assert_eq!(game.solve([8], 10)?.winning_moves[0].leaves, Some(vec![1, 7]));
/// # Ok::<(), grundy::Error>(())
/// ```
pub struct Search<P, R> {
    memo: Memo<P>,
    rules: R,
}

impl<P: Hash + Eq + Clone, R: Rules<P>> Search<P, R> {
    /// A search with the default limits.
    pub fn new(rules: R) -> Self {
        Self::with_options(rules, &Options::new())
    }

    /// A search with the given limits on positions and memory, progress and cancellation.
    pub fn with_options(rules: R, options: &Options) -> Self {
        Self {
            memo: Memo::new(options, |_| 0),
            rules,
        }
    }

    /// The value of `position`, or `None` if it can be won at once.
    pub fn value(&mut self, position: P) -> Result<Option<Nimber>> {
        self.memo.renew();
        Ok(self.memo.value(&mut self.rules, position)?.map(Nimber))
    }

    /// Solves the sum of `parts`. Winning moves are listed part by part, an immediate win first and the others as the
    /// rules give them, up to `max_moves`.
    pub fn solve(
        &mut self,
        parts: impl IntoIterator<Item = P>,
        max_moves: usize,
    ) -> Result<Answer<SearchMove<P>>> {
        self.memo.renew();
        let parts: Vec<P> = parts.into_iter().collect();
        let values = parts
            .iter()
            .map(|part| self.memo.value(&mut self.rules, part.clone()))
            .collect::<Result<Vec<_>>>()?;
        let (hot, sum) = (
            values.iter().filter(|value| value.is_none()).count(),
            values.iter().flatten().fold(0, |a, b| a ^ b),
        );
        let mut moves = Vec::new();
        for (part, (position, value)) in (1..).zip(parts.into_iter().zip(values)) {
            // Any move but an immediate win loses if it leaves the opponent one in another part.
            let target = (hot == usize::from(value.is_none())).then(|| sum ^ value.unwrap_or(0));
            let (wins, options) = self
                .memo
                .options(&mut self.rules, position, target.is_some())?;
            moves.extend(wins.then_some(SearchMove { part, leaves: None }));
            let mut listed = FxHashSet::default();
            let winning = options
                .into_iter()
                .filter(|(leaves, value)| *value == target && listed.insert(leaves.clone()));
            moves.extend(winning.map(|(leaves, _)| SearchMove {
                part,
                leaves: Some(leaves),
            }));
        }
        let answer = if hot == 0 {
            Answer::of_value(sum, moves)
        } else {
            Answer::without_value(Outcome::Win, moves)
        };
        Ok(answer.cut_to(max_moves))
    }

    /// The values of `positions`, none of which may be won at once.
    pub fn table(&mut self, positions: impl IntoIterator<Item = P>) -> Result<Vec<u32>> {
        self.memo.renew();
        let mut values = Vec::new();
        for position in positions {
            let value = self.memo.value(&mut self.rules, position.clone())?;
            let no_value = || {
                Error::input(format!(
                    "{} can be won at once, so it has no value",
                    self.rules.describe(&position)
                ))
            };
            values.push(value.ok_or_else(no_value)? as u32);
        }
        Ok(values)
    }

    /// The pattern in the values of `positions`, numbered from 0. A search sees finitely many, so it is never proved.
    pub fn pattern(&mut self, positions: impl IntoIterator<Item = P>) -> Result<Pattern> {
        Ok(conjecture(&self.table(positions)?))
    }
}
