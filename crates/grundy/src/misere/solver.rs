//! The public misère solver for any impartial game that is stated by its moves.

use std::fmt;
use std::hash::Hash;

use rustc_hash::FxHashSet;

use super::analyst::Analyst;
use super::effort::{PURPOSE, STEPS_PER_PROBE};
use super::genus::Genus;
use super::patterns::TableMembers;
use super::pieces::{MoveChoice, OptionSink, Pieces};
use crate::base::{Answer, Error, Limit, Nimber, Options, Outcome, Result, ToUsize};
use crate::pattern::Pattern;
use crate::search::{OptionReader, Rules, SearchMove};

/// A list that doubles holds up to this many times its contents, and starts with room for as many.
const GROWTH_PEAK: usize = 4;

/// Solves any game in misère play, where whoever moves last loses. So does whoever makes a move
/// that would [win](crate::Moves::win) at once.
///
/// It takes the same [`Rules`] as a [`Search`](crate::Search), and calls them once for each
/// position that play can reach. Sums are searched whole, or answered by a quotient where one is
/// found.
///
/// ```
/// use grundy::{MisereSearch, Moves, Outcome};
///
/// let mut nim = MisereSearch::new(|&n: &u64, moves: &mut Moves<u64>| {
///     (0..n).for_each(|smaller| moves.to(smaller));
/// });
/// assert_eq!(nim.solve([1, 1], 10)?.outcome, Outcome::Win);
/// assert_eq!(nim.table(0..4)?, [1, 0, 2, 3]);
/// # Ok::<(), grundy::Error>(())
/// ```
pub struct MisereSearch<P: Hash + Eq + Clone, R: Rules<P>> {
    analyst: Analyst<StatedPieces<P, R>>,
    options: Options,
}

/// The positions of some [`Rules`], as pieces.
struct StatedPieces<P, R> {
    rules: R,
    reader: OptionReader<P>,
    weigh: fn(&P) -> usize,
}

impl<P: Hash + Eq + Clone, R: Rules<P>> Pieces for StatedPieces<P, R> {
    type Piece = P;
    type Kind = ();

    fn options(&mut self, position: &P, sink: &mut OptionSink<P>) -> Result<()> {
        sink.charge(1)?;
        let add = |parts: &[P]| sink.add(MoveChoice::default(), parts);
        if self.reader.read(&mut self.rules, position, add)? {
            sink.add_fatal();
        }
        Ok(())
    }

    fn bytes(&self, position: &P) -> usize {
        (self.weigh)(position)
    }

    fn describe(&self, position: &P) -> String {
        self.rules.describe(position)
    }
}

impl<P: Hash + Eq + Clone, R: Rules<P>> MisereSearch<P, R> {
    /// A search with the default limits.
    pub fn new(rules: R) -> Self {
        Self::with_options(rules, &Options::new())
    }

    /// A search with the given limits on positions and memory, progress and cancellation.
    pub fn with_options(rules: R, options: &Options) -> Self {
        let options = options.for_one_solver();
        let pieces = StatedPieces {
            rules,
            reader: OptionReader::new(&options.budget, |_| 0),
            weigh: |_| 0,
        };
        let analyst = Analyst::new(pieces, &options);
        Self { analyst, options }
    }

    /// The same search, with the memory of positions counted as by
    /// [`Search::weighing`](crate::Search::weighing).
    pub fn weighing(mut self, weigh: fn(&P) -> usize) -> Self {
        self.analyst.game.weigh = weigh;
        self.analyst.game.reader = OptionReader::new(&self.options.budget, weigh);
        self
    }

    /// Solves the sum of `parts`. Winning moves are listed part by part, as the rules give them, up
    /// to `max_moves`.
    pub fn solve(
        &mut self,
        parts: impl IntoIterator<Item = P>,
        max_moves: usize,
    ) -> Result<Answer<SearchMove<P>>> {
        let parts = self.hold(parts)?;
        self.ask(|analyst| {
            if analyst.is_loss(&parts)? {
                return Ok(Answer::without_value(Outcome::Loss, Vec::new()));
            }
            // One move beyond those asked for shows whether there are more.
            let moves = winning_moves(analyst, &parts, max_moves.saturating_add(1))?;
            Ok(Answer::without_value(Outcome::Win, moves).cut_to(max_moves))
        })
    }

    /// The misère value of the sum of `parts`, which is 0 for a loss. It does not follow from their
    /// own values.
    pub fn value(&mut self, parts: impl IntoIterator<Item = P>) -> Result<Nimber> {
        let parts = self.hold(parts)?;
        self.ask(|analyst| Ok(Nimber(analyst.value(&parts)?.into())))
    }

    /// The misère value of each of `positions`.
    pub fn table(&mut self, positions: impl IntoIterator<Item = P>) -> Result<Vec<u32>> {
        let positions = self.hold(positions)?;
        self.ask(|analyst| {
            positions
                .chunks(1)
                .map(|each| analyst.value(each))
                .collect()
        })
    }

    /// The genus of each of `positions`. It is an error if play can lead to a move that wins at
    /// once.
    pub fn genus(&mut self, positions: impl IntoIterator<Item = P>) -> Result<Vec<Genus>> {
        self.genus_of_sums(positions.into_iter().map(|position| [position]))
    }

    /// [`Self::genus`] for `sums` of positions.
    #[doc(hidden)]
    pub fn genus_of_sums(
        &mut self,
        sums: impl IntoIterator<Item = impl IntoIterator<Item = P>>,
    ) -> Result<Vec<Genus>> {
        let sums = self.hold_sums(sums)?;
        self.ask(|analyst| {
            let genus = |sum: &Vec<P>| {
                let exponents = analyst.exponents(sum)?;
                let value = analyst.normal_value(sum)?;
                Ok(Genus { value, exponents })
            };
            sums.iter().map(genus).collect()
        })
    }

    /// The quotient of all sums of `positions`, numbered from 0, or of as many of the first as the
    /// limits allow. A search sees finitely many, so it is never proved.
    pub fn pattern(&mut self, positions: impl IntoIterator<Item = P>) -> Result<Pattern> {
        self.pattern_of_sums(positions.into_iter().map(|position| [position]))
    }

    /// [`Self::pattern`] for a table whose members are `sums` of positions.
    #[doc(hidden)]
    pub fn pattern_of_sums(
        &mut self,
        sums: impl IntoIterator<Item = impl IntoIterator<Item = P>>,
    ) -> Result<Pattern> {
        let sums = self.hold_sums(sums)?;
        let Some(last) = sums.len().checked_sub(1) else {
            return Err(Error::input("a pattern needs at least one position"));
        };
        self.ask(|analyst| {
            let mut members = TableMembers {
                read: &mut |_, n| Ok(sums[n.to_usize()].clone()),
                last: Some(last as u64),
                steady_from: None,
            };
            Ok(analyst.pattern(&mut members)?.0)
        })
    }

    /// Starts a question about `positions`, and collects them.
    fn hold(&mut self, positions: impl IntoIterator<Item = P>) -> Result<Vec<P>> {
        Ok(self.hold_sums([positions])?.swap_remove(0))
    }

    /// Starts a question about `sums`, and collects them within the limits. There may be no end of
    /// them, or of the parts of one.
    fn hold_sums(
        &mut self,
        sums: impl IntoIterator<Item = impl IntoIterator<Item = P>>,
    ) -> Result<Vec<Vec<P>>> {
        self.analyst.begin_question();
        let mut share = self.options.budget.share(PURPOSE);
        let mut held = Vec::new();
        for sum in sums {
            share.grow((GROWTH_PEAK * size_of::<Vec<P>>()) as u64)?;
            self.analyst.effort.spend(STEPS_PER_PROBE)?;
            let mut parts = Vec::new();
            for part in sum {
                share
                    .grow((GROWTH_PEAK * size_of::<P>() + self.analyst.game.bytes(&part)) as u64)?;
                self.analyst.effort.spend(STEPS_PER_PROBE)?;
                parts.push(part);
            }
            held.push(parts);
        }
        Ok(held)
    }

    /// Asks `question`. If it lacks memory, all is forgotten and it is asked once more, so that no
    /// question is refused because of another.
    fn ask<T>(
        &mut self,
        question: impl Fn(&mut Analyst<StatedPieces<P, R>>) -> Result<T>,
    ) -> Result<T> {
        let was_in_use = self.options.budget.in_use() > 0;
        match question(&mut self.analyst) {
            Err(error) if error.limit() == Some(Limit::Memory) && was_in_use => {
                self.analyst.forget();
                self.analyst.game.reader =
                    OptionReader::new(&self.options.budget, self.analyst.game.weigh);
                question(&mut self.analyst)
            }
            result => result,
        }
    }
}

impl<P: Hash + Eq + Clone, R: Rules<P>> fmt::Debug for MisereSearch<P, R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("MisereSearch").finish_non_exhaustive()
    }
}

fn winning_moves<G: Pieces>(
    analyst: &mut Analyst<G>,
    parts: &[G::Piece],
    wanted: usize,
) -> Result<Vec<SearchMove<G::Piece>>> {
    let mut moves = Vec::new();
    for (index, position) in parts.iter().enumerate() {
        let options = analyst.options(position)?;
        let mut seen = FxHashSet::default();
        for leaves in options.iter().map(|option| &option.pieces) {
            if seen.insert(leaves) && analyst.wins(parts, index, leaves)? {
                moves.push(SearchMove {
                    part: index + 1,
                    leaves: Some(leaves.clone()),
                });
            }
            if moves.len() == wanted {
                return Ok(moves);
            }
        }
    }
    Ok(moves)
}
