//! Finds values by a depth-first search that remembers every position.
//!
//! The search keeps its own stack, the path, so play may be millions of moves deep.
//!
//! A position is handled in two stages. First its options are listed, which shows whether it can be
//! won at once. Only later, if no other part of the same sum can be won at once either, are those
//! options searched. So play that nobody would choose is never followed, and may even loop.

use std::hash::Hash;

use rustc_hash::{FxHashMap, FxHashSet};

use super::listing::Listing;
use super::moves::{KeptParts, Rules, list_options};
use super::register::{Knowledge, PositionId, Register, Standing};
use crate::base::{Budget, Error, Result};

/// The positions of a loop that its error shows: enough to recognise it, and few enough to read.
const LOOP_POSITIONS_SHOWN: usize = 8;

/// A search's memory. Every call must be given the same rules.
pub(crate) struct Memo<P> {
    register: Register<P>,
    /// The options of each position that is [`Knowledge::Listed`].
    waiting: FxHashMap<PositionId, Listing>,
}

/// A position on the line of play that is being searched.
struct PathEntry {
    id: PositionId,
    listing: Listing,
    /// The first option that is neither settled nor ruled out.
    next_option: usize,
}

/// The moves that win in one part of a sum.
pub(super) struct WinsInPart<P> {
    /// Whether some move wins at once.
    pub at_once: bool,
    /// The parts that each other winning move leaves, in the rules' order and without repeats.
    pub options: Vec<Vec<P>>,
}

impl<P: Hash + Eq> Memo<P> {
    /// An empty memo. `weigh` gives the bytes that a position holds outside itself.
    pub fn new(budget: &Budget, weigh: fn(&P) -> usize) -> Self {
        Self {
            register: Register::new(budget, weigh),
            waiting: FxHashMap::default(),
        }
    }

    /// Starts a new budget of positions.
    pub fn renew(&mut self) {
        self.register.meter.renew();
    }

    /// Counts `positions` against the budget, and fails if that or the memory is spent.
    pub fn charge(&mut self, positions: u64) -> Result<()> {
        self.register.meter.charge(positions)
    }
}

impl<P: Hash + Eq + Clone> Memo<P> {
    /// The value of `position`, or `None` if it can be won at once.
    pub fn value(&mut self, rules: &mut impl Rules<P>, position: P) -> Result<Option<u64>> {
        let id = self.register.intern(position);
        self.sum_value(rules, &[id])
    }

    /// The moves from `position` that win at once or, if there is a `target`, leave that value.
    pub(super) fn wins(
        &mut self,
        rules: &mut impl Rules<P>,
        position: P,
        target: Option<u64>,
    ) -> Result<WinsInPart<P>> {
        let id = self.register.intern(position);
        let listing = list_options(rules, &mut self.register, id, KeptParts::All)?;
        let options = match target {
            Some(target) => self.options_with_value(rules, &listing, target)?,
            None => Vec::new(),
        };
        Ok(WinsInPart {
            at_once: listing.wins_at_once,
            options,
        })
    }

    fn options_with_value(
        &mut self,
        rules: &mut impl Rules<P>,
        listing: &Listing,
        target: u64,
    ) -> Result<Vec<Vec<P>>> {
        let mut options = Vec::new();
        let mut seen = FxHashSet::default();
        for option in 0..listing.option_count() {
            let parts = listing.parts_of(option);
            let Some(parts_value) = self.sum_value(rules, parts)? else {
                continue;
            };
            if listing.value_given(option, parts_value) == target && seen.insert(parts) {
                let position = |&id| self.register.position(id).clone();
                options.push(parts.iter().map(position).collect());
            }
        }
        Ok(options)
    }

    /// The value of a sum, or `None` if it can be won at once.
    fn sum_value(
        &mut self,
        rules: &mut impl Rules<P>,
        parts: &[PositionId],
    ) -> Result<Option<u64>> {
        let mut standing = self.assess(rules, parts)?;
        if let Standing::WaitsFor(_) = standing {
            for &id in parts {
                self.search_from(rules, id)?;
            }
            standing = self.register.standing(parts);
        }
        Ok(standing.value())
    }

    /// What is known of a sum once the options of all its parts have been listed.
    fn assess(&mut self, rules: &mut impl Rules<P>, parts: &[PositionId]) -> Result<Standing> {
        for &id in parts {
            if self.register.knowledge(id) == Knowledge::Named {
                self.list(rules, id)?;
            }
        }
        Ok(self.register.standing(parts))
    }

    /// Lists a position's options. If they do not settle it, they wait to be searched.
    fn list(&mut self, rules: &mut impl Rules<P>, id: PositionId) -> Result<()> {
        let listing = list_options(rules, &mut self.register, id, KeptParts::Unvalued)?;
        let knowledge = if listing.wins_at_once {
            Knowledge::Hot
        } else if listing.has_parts() {
            self.register.meter.hold(listing.bytes());
            self.waiting.insert(id, listing);
            Knowledge::Listed
        } else {
            Knowledge::Valued(listing.position_value()?)
        };
        self.register.record(id, knowledge);
        Ok(())
    }

    /// Finds the value of `root`, if it is waiting. After an error, the values found so far stay,
    /// and the positions that were under way will be listed afresh.
    fn search_from(&mut self, rules: &mut impl Rules<P>, root: PositionId) -> Result<()> {
        let mut path = Vec::new();
        self.enter(root, &mut path);
        let result = self.walk(rules, &mut path);
        while !path.is_empty() {
            self.leave(&mut path, Knowledge::Named);
        }
        result
    }

    /// Works on the last position of `path` until all of them have their values.
    fn walk(&mut self, rules: &mut impl Rules<P>, path: &mut Vec<PathEntry>) -> Result<()> {
        while let Some(entry) = path.last_mut() {
            let option = entry.next_option;
            if option == entry.listing.option_count() {
                let value = entry.listing.position_value()?;
                self.leave(path, Knowledge::Valued(value));
                continue;
            }
            match self.assess(rules, entry.listing.parts_of(option))? {
                Standing::Valued(value) => {
                    entry.listing.settle(option, value);
                    entry.next_option += 1;
                }
                Standing::Hot => {
                    entry.listing.rule_out(option);
                    entry.next_option += 1;
                }
                Standing::WaitsFor(id) => {
                    if self.register.knowledge(id) == Knowledge::OnPath {
                        return Err(self.loop_error(rules, id, path));
                    }
                    self.enter(id, path);
                }
            }
        }
        Ok(())
    }

    /// Puts a position at the end of `path`, if it is waiting.
    fn enter(&mut self, id: PositionId, path: &mut Vec<PathEntry>) {
        if let Some(listing) = self.waiting.remove(&id) {
            self.register.record(id, Knowledge::OnPath);
            path.push(PathEntry {
                id,
                listing,
                next_option: 0,
            });
        }
    }

    /// Takes the last position off `path`, and records what has been learnt of it.
    fn leave(&mut self, path: &mut Vec<PathEntry>, knowledge: Knowledge) {
        if let Some(entry) = path.pop() {
            self.register.record(entry.id, knowledge);
            self.register.meter.release(entry.listing.bytes());
        }
    }

    /// The error for a move from the end of `path` back to the position `repeated` on it.
    fn loop_error(&self, rules: &impl Rules<P>, repeated: PositionId, path: &[PathEntry]) -> Error {
        let start = path.iter().rposition(|entry| entry.id == repeated);
        let cycle = &path[start.unwrap_or(0)..];
        let describe = |id| rules.describe(self.register.position(id));
        let shown = cycle.iter().take(LOOP_POSITIONS_SHOWN);
        let mut steps: Vec<String> = shown.map(|entry| describe(entry.id)).collect();
        if cycle.len() > LOOP_POSITIONS_SHOWN {
            steps.push(format!("({} more)", cycle.len() - LOOP_POSITIONS_SHOWN));
        }
        steps.push(describe(repeated));
        let steps = steps.join(" -> ");
        Error::input(format!("play can go on for ever, in the loop {steps}"))
    }
}
