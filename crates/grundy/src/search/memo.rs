//! Finds values by a depth-first search that remembers every position.
//!
//! The search keeps its own stack, the path, so play may be millions of moves deep.
//!
//! A position is handled in two stages. First its options are listed, which shows whether it can be
//! won at once. Only later, if no other part of the same sum can be won at once either, are those
//! options searched. So play that nobody would choose is never followed, and may even loop.

use std::hash::Hash;

use super::blocks::Blocks;
use super::lister::Lister;
use super::listing::Listing;
use super::meter::Meter;
use super::moves::Rules;
use super::refusals::endless_play;
use super::register::{Knowledge, Mark, PositionId, Register, Standing};
use crate::base::{Budget, Error, Result};

const PATH_ENTRY_BYTES: u64 = size_of::<PathEntry>() as u64;

/// A search's memory. Every call must be given the same rules, within [`ask`](super::ask).
pub(crate) struct Memo<P> {
    pub(super) lister: Lister<P>,
    /// The line of play that is being searched. An error leaves it as it is, to be quick.
    path: Blocks<PathEntry>,
    /// What the register held when the question at hand began.
    question_start: Mark,
    /// How far back the memo is to be forgotten, until that has been done.
    forgetting: Option<Mark>,
}

/// A position on the line of play that is being searched.
struct PathEntry {
    id: PositionId,
    listing: Listing,
    /// The first option that is neither settled nor ruled out.
    next_option: usize,
}

impl<P: Hash + Eq> Memo<P> {
    /// An empty memo. `weigh` gives the bytes that a position holds outside itself.
    pub fn new(budget: &Budget, weigh: fn(&P) -> usize) -> Self {
        Self::of(Register::new(Meter::new(budget), weigh))
    }

    /// Another empty memo, which shares the memory limit with this one.
    pub fn companion(&self) -> Self {
        let register = &self.lister.register;
        Self::of(Register::new(register.meter.companion(), register.weigh))
    }

    fn of(register: Register<P>) -> Self {
        Self {
            lister: Lister::new(register),
            path: Blocks::default(),
            question_start: Mark::EMPTY,
            forgetting: None,
        }
    }

    /// Fails as the search would, if this many positions are more than a whole budget.
    pub fn allow(&self, positions: u64) -> Result<()> {
        self.lister.register.meter.allow(positions)
    }

    /// The number of positions in memory.
    pub fn len(&self) -> usize {
        self.lister.register.entries.len()
    }

    /// Hands over the positions, for a caller that drops them apart from the memo. The memo is of
    /// no use afterwards.
    pub fn take_positions(&mut self) -> impl Send + use<P>
    where
        P: Send,
    {
        std::mem::take(&mut self.lister.register.entries)
    }

    pub(super) fn register(&mut self) -> &mut Register<P> {
        &mut self.lister.register
    }

    /// Whether it holds no memory.
    pub(super) fn is_empty(&self) -> bool {
        self.lister.register.meter.is_clear()
    }

    /// Starts a new budget of positions.
    pub(super) fn begin_question(&mut self) -> Result<()> {
        if let Some(mark) = self.forgetting {
            self.forget_since(mark)?;
        }
        if self.register().is_short_of_numbers() {
            self.forget_all()?;
        }
        self.register().meter.renew();
        self.question_start = self.register().mark();
        Ok(())
    }

    /// Forgets the positions that the question at hand has met.
    pub(super) fn take_back_question(&mut self) -> Result<()> {
        if self.register().mark() == self.question_start {
            return Ok(());
        }
        self.forget_since(self.question_start)
    }

    pub(super) fn forget_all(&mut self) -> Result<()> {
        self.forget_since(Mark::EMPTY)
    }

    /// This may take seconds, so it can be cancelled. The next question then finishes it.
    fn forget_since(&mut self, mark: Mark) -> Result<()> {
        self.forgetting = Some(mark);
        self.abandon_path()?;
        self.lister.forget_since(mark)?;
        self.forgetting = None;
        Ok(())
    }

    /// Clears a path that an error has left. Its positions will be listed afresh.
    fn abandon_path(&mut self) -> Result<()> {
        while self.path.len() > 0 {
            self.register().meter.step(1)?;
            self.leave(Knowledge::Named);
        }
        Ok(())
    }

    /// Puts a position at the end of the path, if it is waiting.
    fn enter(&mut self, id: PositionId) {
        if let Some(listing) = self.lister.take_waiting(id) {
            // The memory is tested when the next position is listed.
            self.register().meter.hold_anyway(PATH_ENTRY_BYTES);
            self.register().entries.record(id, Knowledge::OnPath);
            self.path.push(PathEntry {
                id,
                listing,
                next_option: 0,
            });
        }
    }

    /// Takes the last position off the path, and records what has been learnt of it.
    fn leave(&mut self, knowledge: Knowledge) {
        if let Some(entry) = self.path.pop() {
            let bytes = PATH_ENTRY_BYTES + entry.listing.bytes();
            self.register().entries.record(entry.id, knowledge);
            self.register().meter.release(bytes);
        }
    }
}

impl<P: Hash + Eq + Clone> Memo<P> {
    /// The value of `position`, or `None` if it can be won at once.
    pub fn value(&mut self, rules: &mut impl Rules<P>, position: P) -> Result<Option<u64>> {
        let id = self.register().intern(position)?;
        self.sum_value(rules, &[id])
    }

    /// The value of a sum, or `None` if it can be won at once.
    pub(super) fn sum_value(
        &mut self,
        rules: &mut impl Rules<P>,
        parts: &[PositionId],
    ) -> Result<Option<u64>> {
        self.abandon_path()?;
        let mut standing = self.lister.assess(rules, parts)?;
        if let Standing::WaitsFor(_) = standing {
            for &id in parts {
                self.enter(id);
                self.walk(rules)?;
            }
            standing = self.register().standing(parts);
        }
        Ok(standing.value())
    }

    /// Works on the last position of the path until all of them have their values.
    fn walk(&mut self, rules: &mut impl Rules<P>) -> Result<()> {
        while let Some(entry) = self.path.last_mut() {
            let option = entry.next_option;
            if option == entry.listing.option_count() {
                let value = entry.listing.position_value(&self.lister.register.meter)?;
                self.leave(Knowledge::Valued(value));
                continue;
            }
            match self.lister.assess(rules, entry.listing.parts_of(option))? {
                Standing::Valued(value) => {
                    entry.listing.settle(option, value);
                    entry.next_option += 1;
                }
                Standing::Hot => {
                    entry.listing.rule_out(option);
                    entry.next_option += 1;
                }
                Standing::WaitsFor(id) => {
                    if self.register().knowledge(id) == Knowledge::OnPath {
                        return Err(self.loop_error(rules, id));
                    }
                    self.enter(id);
                }
            }
        }
        Ok(())
    }

    /// The error for a move from the end of the path back to the position `repeated` on it.
    fn loop_error(&self, rules: &impl Rules<P>, repeated: PositionId) -> Error {
        let end = self.path.len();
        let start = (0..end).rfind(|&depth| self.path[depth].id == repeated);
        let start = start.unwrap_or(0);
        let position = |step: usize| self.lister.register.position(self.path[start + step].id);
        endless_play(end - start, |step| rules.describe(position(step)))
    }
}
