//! The nondeterministic automaton that reads "this heap has an option of this value" in binary.
//!
//! With a common period P, a periodic part is a heap `b + P q` with value `c + s q`, and the whole heap is `B + P Q`.
//! The parts make up the heap if the sum of their `q`, plus a constant, is `Q`. Reading `Q` and the value from the low
//! bit, the automaton guesses the bits of each `q`, and keeps only the carries of those sums.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::Formula;

/// What is left to add at some bit.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Carries {
    /// Of the sum of the parts' `q`.
    pub heap: u64,
    /// The xor of the values that do not rise.
    pub fixed: u64,
    /// Whether a part, or a repeating digit, can take up any number of periods without changing the value.
    pub slack: bool,
    /// For each part that rises, its saltus and the carry of its value.
    pub rising: Vec<(u64, u64)>,
}

impl Carries {
    /// Adds the part that stands for `heap` and, if that is past the preperiod, for every later heap of its residue.
    pub fn add(&mut self, formula: &Formula, heap: u64) {
        match (heap >= formula.preperiod).then(|| formula.saltus_at(heap)) {
            Some(saltus @ 1..) => self.rising.push((saltus, formula.get(heap))),
            periodic => {
                (self.fixed, self.slack) = (
                    self.fixed ^ formula.get(heap),
                    self.slack || periodic.is_some(),
                )
            }
        }
    }

    /// The value if every further bit of every `q` is 0.
    pub fn value(&self) -> u64 {
        self.rising
            .iter()
            .fold(self.fixed, |sum, &(_, carry)| sum ^ carry)
    }

    pub fn accepts(&self) -> bool {
        self.heap == 0 && self.value() == 0
    }

    /// Drops the low `bits` of the value, which every saltus is a multiple of, so that no `q` affects them.
    pub fn drop_bits(&mut self, bits: u32) {
        self.fixed >>= bits;
        self.rising
            .iter_mut()
            .for_each(|part| *part = (part.0 >> bits, part.1 >> bits));
    }

    /// For each guess at one bit of each `q` (the slack's last): the guess, the bits of `Q` and the value, and the carries.
    pub fn steps(&self) -> impl Iterator<Item = (u32, u64, u64, Self)> + '_ {
        (0u32..1 << (self.rising.len() + usize::from(self.slack))).map(|guess| {
            let sums = (0..)
                .zip(&self.rising)
                .map(|(k, &(saltus, carry))| (saltus, carry + saltus * u64::from(guess >> k & 1)));
            let mut next = Self {
                heap: self.heap + u64::from(guess.count_ones()),
                rising: sums.collect(),
                ..*self
            };
            let bits = (next.heap & 1, next.value() & 1);
            (next.heap, next.fixed) = (next.heap >> 1, next.fixed >> 1);
            next.rising.iter_mut().for_each(|part| part.1 >>= 1);
            (guess, bits.0, bits.1, next)
        })
    }
}

/// Numbers the states, and remembers their steps.
#[derive(Default)]
pub(super) struct Automaton {
    states: IndexSet<Carries, FxBuildHasher>,
    /// By state, then by twice the bit of `Q` plus the bit of the value.
    steps: Vec<Option<[Vec<u32>; 4]>>,
    pub accepts: Vec<bool>,
}

impl Automaton {
    pub fn intern(&mut self, mut carries: Carries) -> u32 {
        carries.rising.sort_unstable();
        let accepts = carries.accepts();
        let (id, is_new) = self.states.insert_full(carries);
        if is_new {
            self.steps.push(None);
            self.accepts.push(accepts);
        }
        id as u32
    }

    pub fn steps(&mut self, state: u32) -> &[Vec<u32>; 4] {
        let mut steps: [Vec<u32>; 4] = Default::default();
        if self.steps[state as usize].is_none() {
            for (_, heap_bit, value_bit, next) in self.states[state as usize].clone().steps() {
                steps[(2 * heap_bit + value_bit) as usize].push(self.intern(next));
            }
        }
        self.steps[state as usize].get_or_insert(steps)
    }
}

/// Visits each way to pick one heap below `end` for each of `count` parts.
pub(crate) fn each_tuple(count: usize, end: u64, mut visit: impl FnMut(&[u64])) {
    let mut heaps = vec![1; count];
    loop {
        visit(&heaps);
        let Some(last) = heaps.iter().rposition(|&heap| heap + 1 < end) else {
            return;
        };
        heaps[last] += 1;
        heaps[last + 1..].fill(1);
    }
}
