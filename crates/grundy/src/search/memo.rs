//! The memoised search. It keeps its own stack, so play may be millions of moves deep.

use std::hash::Hash;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::Rules;
use crate::base::mex;
use crate::base::{Error, Event, Options, Result};

// What is known of a position, where it is not yet a value.
const NEW: u64 = u64::MAX;
/// Its options are listed, and wait in `Memo::waiting`.
const LISTED: u64 = u64::MAX - 1;
/// It is on the stack.
const ACTIVE: u64 = u64::MAX - 2;
/// It can be won at once.
const HOT: u64 = u64::MAX - 3;

/// The options of one position.
#[derive(Default)]
struct Listing {
    /// For each option, the value of its known parts, and where its other parts end in `parts`.
    options: Vec<(u64, u32)>,
    parts: Vec<u32>,
    wins: bool,
}

impl Listing {
    fn parts_of(&self, option: usize) -> &[u32] {
        let start = option
            .checked_sub(1)
            .map_or(0, |before| self.options[before].1);
        &self.parts[start as usize..self.options[option].1 as usize]
    }

    fn bytes(&self) -> u64 {
        (size_of::<Self>() + 16 * self.options.capacity() + 4 * self.parts.capacity()) as u64
    }
}

/// Collects the options of a position. See [`Rules`].
pub struct Moves<'a, P> {
    memo: &'a mut Memo<P>,
    listing: Listing,
    /// Whether to keep the parts whose values are known, to show them.
    in_full: bool,
}

impl<P: Hash + Eq> Moves<'_, P> {
    /// A move to a single position.
    pub fn to(&mut self, position: P) {
        self.sum([position]);
    }

    /// A move to a sum of independent positions. An empty sum is a move after which nothing is left to play.
    pub fn sum(&mut self, parts: impl IntoIterator<Item = P>) {
        self.sum_with(0, parts);
    }

    /// A move that wins the whole game at once.
    pub fn win(&mut self) {
        self.listing.wins = true;
    }

    /// A move to the sum of `parts` and of something with value `known`.
    pub(crate) fn sum_with(&mut self, mut known: u64, parts: impl IntoIterator<Item = P>) {
        for part in parts {
            let id = self.memo.intern(part);
            match self.memo.states[id as usize] {
                value if value < HOT && !self.in_full => known ^= value,
                _ => self.listing.parts.push(id),
            }
        }
        self.listing
            .options
            .push((known, self.listing.parts.len() as u32));
    }

    /// Counts `positions` against the budget.
    pub(crate) fn charge(&mut self, positions: u64) -> Result<()> {
        self.memo.charge(positions)
    }
}

/// The positions met so far, and what is known of them.
pub(crate) struct Memo<P> {
    positions: IndexSet<P, FxBuildHasher>,
    states: Vec<u64>,
    waiting: FxHashMap<u32, Listing>,
    options: Options,
    /// The bytes that a position holds outside itself.
    weigh: fn(&P) -> usize,
    bytes: u64,
    /// Positions looked at since [`Self::renew`], and when that was last reported.
    looked: u64,
    reported: u64,
}

impl<P: Hash + Eq> Memo<P> {
    pub fn new(options: &Options, weigh: fn(&P) -> usize) -> Self {
        let (positions, waiting) = Default::default();
        Self {
            positions,
            states: Vec::new(),
            waiting,
            options: options.clone(),
            weigh,
            bytes: 0,
            looked: 0,
            reported: 0,
        }
    }

    /// Starts a new budget of positions.
    pub fn renew(&mut self) {
        (self.looked, self.reported) = (0, 0);
    }

    fn intern(&mut self, position: P) -> u32 {
        let (id, is_new) = self.positions.insert_full(position);
        if is_new {
            self.states.push(NEW);
            self.bytes += (2 * size_of::<P>() + 40 + (self.weigh)(&self.positions[id])) as u64;
            self.looked += 1;
        }
        id as u32
    }

    /// Counts `positions` against the budget, and fails if that or the memory is spent.
    pub fn charge(&mut self, positions: u64) -> Result<()> {
        self.looked = self.looked.saturating_add(positions);
        if self.looked > self.options.budget.max_positions || self.states.len() > 1 << 31 {
            let most = self.options.budget.max_positions;
            return Err(Error::too_large(format!(
                "the search needs more than {most} positions; raise the limit with --max-positions"
            )));
        }
        if self.looked > self.reported + 4096 {
            self.reported = self.looked;
            self.options
                .budget
                .report(Event::Positions { done: self.looked })?;
        }
        self.options
            .budget
            .afford(self.bytes, || "the search".into())
    }
}

impl<P: Hash + Eq + Clone> Memo<P> {
    fn list(&mut self, rules: &mut impl Rules<P>, id: u32, in_full: bool) -> Result<Listing> {
        let position = self.positions[id as usize].clone();
        let mut moves = Moves {
            memo: self,
            listing: Listing::default(),
            in_full,
        };
        rules.moves(&position, &mut moves)?;
        let listing = moves.listing;
        self.charge(0)?;
        Ok(listing)
    }

    /// Learns whether a position can be won at once.
    fn visit(&mut self, rules: &mut impl Rules<P>, id: u32) -> Result<()> {
        if self.states[id as usize] == NEW {
            let listing = self.list(rules, id, false)?;
            self.states[id as usize] = match listing {
                Listing { wins: true, .. } => HOT,
                _ if listing.parts.is_empty() => mex(listing.options.iter().map(|option| option.0)),
                _ => {
                    self.bytes += listing.bytes();
                    self.waiting.insert(id, listing);
                    LISTED
                }
            };
        }
        Ok(())
    }

    /// The value of `position`, or `None` if it can be won at once.
    pub fn value(&mut self, rules: &mut impl Rules<P>, position: P) -> Result<Option<u64>> {
        let id = self.intern(position);
        self.sum_value(rules, &[id])
    }

    /// The value of a sum, or `None` if it can be won at once. Then its other parts are not searched.
    fn sum_value(&mut self, rules: &mut impl Rules<P>, parts: &[u32]) -> Result<Option<u64>> {
        parts.iter().try_for_each(|&id| self.visit(rules, id))?;
        if parts.iter().any(|&id| self.states[id as usize] == HOT) {
            return Ok(None);
        }
        let mut sum = 0;
        for &id in parts {
            let mut stack = Vec::new();
            if let Err(error) = self.descend(rules, id, &mut stack) {
                for Frame { id, listing, .. } in stack {
                    self.states[id as usize] = NEW;
                    self.bytes -= listing.bytes();
                }
                return Err(error);
            }
            sum ^= self.states[id as usize];
        }
        Ok(Some(sum))
    }

    fn descend(
        &mut self,
        rules: &mut impl Rules<P>,
        root: u32,
        stack: &mut Vec<Frame>,
    ) -> Result<()> {
        self.enter(root, stack);
        while let Some(frame) = stack.last_mut() {
            if frame.next == frame.listing.options.len() {
                self.states[frame.id as usize] =
                    mex(frame.listing.options.iter().map(|option| option.0));
                self.bytes -= frame.listing.bytes();
                stack.pop();
                continue;
            }
            let parts = frame.listing.parts_of(frame.next);
            parts.iter().try_for_each(|&id| self.visit(rules, id))?;
            let state = |&id: &u32| self.states[id as usize];
            let value = if parts.iter().any(|id| state(id) == HOT) {
                // The opponent would win at once, so this move is as good as none. No mex is this large.
                HOT
            } else if let Some(&id) = parts.iter().find(|id| state(id) > HOT) {
                if state(&id) == ACTIVE {
                    return Err(self.loop_error(rules, id, stack));
                }
                self.enter(id, stack);
                continue;
            } else {
                parts
                    .iter()
                    .fold(frame.listing.options[frame.next].0, |sum, id| {
                        sum ^ state(id)
                    })
            };
            frame.listing.options[frame.next].0 = value;
            frame.next += 1;
        }
        Ok(())
    }

    fn enter(&mut self, id: u32, stack: &mut Vec<Frame>) {
        if let Some(listing) = self.waiting.remove(&id) {
            self.states[id as usize] = ACTIVE;
            stack.push(Frame {
                id,
                listing,
                next: 0,
            });
        }
    }

    fn loop_error(&self, rules: &impl Rules<P>, id: u32, stack: &[Frame]) -> Error {
        const SHOWN: usize = 8;
        let cycle = &stack[stack.iter().rposition(|frame| frame.id == id).unwrap_or(0)..];
        let show = |id: u32| rules.describe(&self.positions[id as usize]);
        let mut steps: Vec<String> = cycle
            .iter()
            .take(SHOWN)
            .map(|frame| show(frame.id))
            .collect();
        steps.extend((cycle.len() > SHOWN).then(|| format!("({} more)", cycle.len() - SHOWN)));
        Error::input(format!(
            "play can go on for ever, in the loop {} -> {}",
            steps.join(" -> "),
            show(id)
        ))
    }

    /// Whether `position` has a move that wins at once, and its other options with their values, as the rules list them.
    pub fn options(
        &mut self,
        rules: &mut impl Rules<P>,
        position: P,
        valued: bool,
    ) -> Result<(bool, Vec<Valued<P>>)> {
        let id = self.intern(position);
        let listing = self.list(rules, id, true)?;
        let mut options = Vec::new();
        for (index, &(known, _)) in listing.options.iter().enumerate().filter(|_| valued) {
            let value = self
                .sum_value(rules, listing.parts_of(index))?
                .map(|value| value ^ known);
            options.push((
                listing
                    .parts_of(index)
                    .iter()
                    .map(|&id| self.positions[id as usize].clone())
                    .collect(),
                value,
            ));
        }
        Ok((listing.wins, options))
    }
}

/// An option's parts, and its value unless it hands the opponent an immediate win.
pub(crate) type Valued<P> = (Vec<P>, Option<u64>);

struct Frame {
    id: u32,
    listing: Listing,
    /// The first option whose value is not yet in `listing`.
    next: usize,
}
