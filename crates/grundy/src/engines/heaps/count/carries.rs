//! Counts the ways to choose heaps with a given total and value, from a proof.
//!
//! This is the carry automaton of the proofs, with a count of the paths to each state. A heap is
//! `base + period * q`, and has the value `c + saltus * q`. The bases are chosen first. Then the
//! bits of every `q` are guessed, from the lowest, and a guess is kept if it gives the right bit of
//! the total and of the value.
//!
//! Unlike a proof, a count must tell all guesses apart, so each heap keeps a `q` of its own.

use num_bigint::BigUint;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::base::{Result, Share, ToUsize};
use crate::counting::CountEffort;
use crate::engines::heaps::seek::Sought;
use crate::proof::{Candidate, Formula, Proof};

/// The cycles to make a state, find it in a table and add to its count.
const CYCLES_PER_STATE: f64 = 500.0;

/// The bytes for a state and its count, in two tables that may be half empty.
const STATE_BYTES: u64 = 640;

/// Some equal heaps, whose size is chosen once for them all.
#[derive(Clone, Copy)]
pub(super) struct Addend {
    pub kind: usize,
    pub copies: u64,
}

impl Addend {
    pub fn single(kind: usize) -> Self {
        Self { kind, copies: 1 }
    }
}

/// What is still to be added, in units of the bit that is read next.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct CarryState {
    /// The carry of the sum of the `q`. While bases are being chosen, it is their tokens.
    carry: u64,
    /// The xor of the values that no `q` affects.
    fixed: u64,
    /// Ascending.
    unknowns: SmallVec<[Unknown; 3]>,
}

/// One `q`, of which some low bits have been guessed.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Unknown {
    /// How often it is in the total.
    copies: u64,
    saltus: u64,
    /// The rest of its value, if the rest of `q` is 0.
    value: u64,
}

/// For each state, the number of ways to reach it.
type Paths = FxHashMap<CarryState, BigUint>;

/// The ways to give each of `addends` a size, and to leave any slack, so that they have the total
/// and the value that are `sought`. The kinds are those of the addends.
pub(super) fn count_by_carries(
    proof: &Proof,
    addends: &[Addend],
    sought: &Sought,
    effort: &mut CountEffort,
) -> Result<BigUint> {
    let Candidate { preperiod, period } = proof.candidate();
    let mut counter = PathCounter {
        sought,
        // Heaps are never empty.
        preperiod: preperiod.max(1),
        period,
        share: effort.budget.share("the count of winning moves"),
        effort,
    };
    let mut paths = Paths::from_iter([(CarryState::default(), 1u8.into())]);
    for (index, addend) in addends.iter().enumerate() {
        let is_last = index + 1 == addends.len();
        let formula = &proof.formulas()[addend.kind];
        paths = counter.choose_base(&paths, formula, addend.copies, is_last)?;
    }
    paths = counter.fill_period(paths)?;
    let periods = sought.total / period;
    for bit in 0..u64::BITS - (periods | sought.target).leading_zeros() {
        paths = counter.read(&paths, (periods >> bit) & 1, (sought.target >> bit) & 1)?;
    }
    let accepted = paths.iter().filter(|(state, _)| state.accepts());
    Ok(accepted.map(|(_, ways)| ways).sum())
}

struct PathCounter<'a, 'b> {
    sought: &'a Sought<'a>,
    preperiod: u64,
    period: u64,
    share: Share,
    effort: &'a mut CountEffort<'b>,
}

impl PathCounter<'_, '_> {
    fn add(&mut self, paths: &mut Paths, mut state: CarryState, ways: &BigUint) -> Result<()> {
        self.effort.spend(CYCLES_PER_STATE)?;
        state.unknowns.sort_unstable();
        *paths.entry(state).or_default() += ways;
        self.share.resize(paths.len() as u64 * STATE_BYTES)
    }

    /// The tokens that `state` lacks, to have the total up to whole periods.
    fn lacking(&self, state: &CarryState) -> u64 {
        (self.sought.total - state.carry) % self.period
    }

    /// Goes on with each base that so many `copies` of a heap may have.
    fn choose_base(
        &mut self,
        paths: &Paths,
        formula: &Formula,
        copies: u64,
        is_last: bool,
    ) -> Result<Paths> {
        let has_one_residue = is_last && copies == 1 && self.sought.slack.is_none();
        let step = if has_one_residue { self.period } else { 1 };
        let last_base = (self.preperiod + self.period - 1).min(self.sought.total / copies);
        let tries = paths.len() as f64 * (last_base / step) as f64;
        self.effort.allow(tries * CYCLES_PER_STATE)?;
        let mut next = Paths::default();
        for (state, ways) in paths {
            let first = 1 + (self.lacking(state) + step - 1) % step;
            let last = last_base.min((self.sought.total - state.carry) / copies);
            for base in (first..=last).step_by(step.to_usize()) {
                let with_heap = state.with_heap(formula, base, copies, base >= self.preperiod);
                self.add(&mut next, with_heap, ways)?;
            }
        }
        Ok(next)
    }

    /// Keeps the states whose tokens the slack can bring to the total's residue, and counts those
    /// tokens in periods. Any more slack is then one more `q`.
    fn fill_period(&mut self, paths: Paths) -> Result<Paths> {
        // With no slack, a step of a whole period leaves only 0.
        let slack_step = self.sought.slack.unwrap_or(self.period);
        let mut next = Paths::default();
        for (mut state, ways) in paths {
            let lacking = self.lacking(&state);
            if !lacking.is_multiple_of(slack_step) {
                continue;
            }
            state.carry = (state.carry + lacking) / self.period;
            if self.sought.slack.is_some() {
                state.unknowns.push(Unknown::level(1));
            }
            self.add(&mut next, state, &ways)?;
        }
        Ok(next)
    }

    /// Goes on with each guess that gives these bits of the periods and of the value.
    fn read(&mut self, paths: &Paths, periods_bit: u64, value_bit: u64) -> Result<Paths> {
        let mut next = Paths::default();
        for (state, ways) in paths {
            let guesses = 1u64 << state.unknowns.len();
            self.effort.allow(guesses as f64 * CYCLES_PER_STATE)?;
            for guess in 0..guesses {
                match state.after(guess, periods_bit, value_bit) {
                    Some(after) => self.add(&mut next, after, ways)?,
                    None => self.effort.spend(CYCLES_PER_STATE / 4.0)?,
                }
            }
        }
        Ok(next)
    }
}

impl CarryState {
    /// If the heap `repeats`, it stands for every later one of its residue too.
    fn with_heap(&self, formula: &Formula, base: u64, copies: u64, repeats: bool) -> Self {
        let mut next = self.clone();
        next.carry += copies * base;
        // Equal values cancel in pairs.
        let value = formula.get(base) * (copies % 2);
        let saltus = formula.saltus_at(base) * (copies % 2);
        if repeats && saltus > 0 {
            next.unknowns.push(Unknown {
                copies,
                saltus,
                value,
            });
            return next;
        }
        next.fixed ^= value;
        if repeats {
            next.unknowns.push(Unknown::level(copies));
        }
        next
    }

    /// Bit k of `guess` is the next bit of unknown k. `None` unless that gives the bits asked for.
    fn after(&self, guess: u64, periods_bit: u64, value_bit: u64) -> Option<Self> {
        let mut next = self.clone();
        let mut value = next.fixed;
        for (index, unknown) in next.unknowns.iter_mut().enumerate() {
            let bit = (guess >> index) & 1;
            next.carry += bit * unknown.copies;
            unknown.value += bit * unknown.saltus;
            value ^= unknown.value;
            unknown.value >>= 1;
        }
        let fits = next.carry & 1 == periods_bit && value & 1 == value_bit;
        next.carry >>= 1;
        next.fixed >>= 1;
        fits.then_some(next)
    }

    /// Whether nothing is left over, if the rest of every `q` is 0.
    fn accepts(&self) -> bool {
        let values = self.unknowns.iter().map(|unknown| unknown.value);
        self.carry == 0 && values.fold(self.fixed, |xor, value| xor ^ value) == 0
    }
}

impl Unknown {
    /// A `q` that has no effect on the value.
    fn level(copies: u64) -> Self {
        Self {
            copies,
            saltus: 0,
            value: 0,
        }
    }
}
