//! The fast search as users of the library see it.

use std::fmt;

use super::games::GameId;
use super::list::PackedSum;
use super::rules::PackedRules;
use super::searcher::Searcher;
use crate::base::{Nimber, Options, Result};

/// Finds values in a game whose positions are packed into words, on all cores. It is the search
/// that solves grids and graphs.
///
/// It takes more care to use than [`Search`](crate::Search), and is many times faster. Most
/// positions are never met, and when the memory limit is reached it forgets some and goes on.
///
/// ```
/// use grundy::{Nimber, OptionList, PackedRules, PackedSearch, Result};
///
/// /// Kayles: knock down one pin, or two that stand side by side. A position is a row's length.
/// #[derive(Clone)]
/// struct Kayles;
///
/// impl PackedRules for Kayles {
///     fn options(&mut self, position: &[u64], list: &mut OptionList) -> Result<()> {
///         let pins = position[0];
///         for knocked in 1..=pins.min(2) {
///             for left in 0..=pins - knocked {
///                 for row in [left, pins - knocked - left] {
///                     list.part(&[row], 2 * row as u32);
///                 }
///                 list.end(0);
///             }
///         }
///         Ok(())
///     }
/// }
///
/// let mut search = PackedSearch::new(Kayles);
/// assert_eq!(search.value(&[27])?, Nimber(8));
/// assert!(!search.has_value(&[100], Nimber(0))?);
/// # Ok::<(), grundy::Error>(())
/// ```
pub struct PackedSearch<R> {
    rules: R,
    searcher: Searcher,
    game: GameId,
}

impl<R: PackedRules + Clone> PackedSearch<R> {
    /// A search with the default [`Options`].
    pub fn new(rules: R) -> Self {
        Self::with_options(rules, &Options::new())
    }

    /// A search with these threads, limits, observer and cancellation.
    pub fn with_options(rules: R, options: &Options) -> Self {
        let mut searcher = Searcher::new(&options.for_one_solver());
        let game = searcher.new_game();
        Self {
            rules,
            searcher,
            game,
        }
    }

    /// The value of `position`.
    pub fn value(&mut self, position: &[u64]) -> Result<Nimber> {
        self.searcher.begin_question();
        let sum = alone(position);
        let value = self.searcher.value(self.game, &mut self.rules, &sum)?;
        Ok(Nimber(value.into()))
    }

    /// Whether `position` has this value, which is often far quicker to learn than its value. The
    /// player to move loses exactly if the value is 0.
    pub fn has_value(&mut self, position: &[u64], value: Nimber) -> Result<bool> {
        // A value is at most the number of options, and a list has no room for 2^32 of them.
        let Ok(value) = u32::try_from(value.0) else {
            return Ok(false);
        };
        self.searcher.begin_question();
        let sum = alone(position);
        self.searcher
            .has_value(self.game, &mut self.rules, &sum, value)
    }
}

fn alone(position: &[u64]) -> PackedSum {
    PackedSum::of(|list| list.part(position, u32::MAX))
}

impl<R> fmt::Debug for PackedSearch<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PackedSearch").finish_non_exhaustive()
    }
}
