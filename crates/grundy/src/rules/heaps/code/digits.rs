//! A code as a list of digits, in the one form that each list of rules has.
//!
//! `0.3[33]`, `0.33[3]` and `0.[3]` are all Nim. They must come out the same, since a game's
//! spelling is shown to users and its moves are its key in a store.

use std::collections::BTreeSet;

use crate::rules::heaps::Leaves;

/// The ways in which a digit lets the rest of a heap be arranged. The digit 0 is the empty set.
pub(super) type Digit = BTreeSet<Leaves>;

/// A code, with no digit that it could do without.
pub(super) struct Code {
    digits: Vec<Digit>,
    repeating: Vec<Digit>,
}

impl Code {
    /// The code that has `digits`, from the one before the point on, and then `repeating` for ever.
    pub fn new(mut digits: Vec<Digit>, mut repeating: Vec<Digit>) -> Self {
        // A code that ends is one that repeats 0, so the steps below drop its trailing zeros.
        if repeating.is_empty() {
            repeating.push(Digit::new());
        }
        repeating.truncate(least_period(&repeating));
        // The repetition starts as early as it can: 0.12[32] is 0.1[23].
        while digits.len() > 1 && digits.last() == repeating.last() {
            digits.pop();
            repeating.rotate_right(1);
        }
        if repeating.iter().all(Digit::is_empty) {
            repeating.clear();
        }
        Self { digits, repeating }
    }

    /// The digits that do not repeat. Number j takes j tokens, and number 0 is always there.
    pub fn digits(&self) -> &[Digit] {
        &self.digits
    }

    /// The digits that follow those over and over. Empty for a code that ends.
    pub fn repeating(&self) -> &[Digit] {
        &self.repeating
    }
}

/// The length of the shortest block of which `digits` are whole copies.
fn least_period(digits: &[Digit]) -> usize {
    let len = digits.len();
    let repeats_after =
        |period: usize| len.is_multiple_of(period) && digits[period..] == digits[..len - period];
    (1..len)
        .find(|&period| repeats_after(period))
        .unwrap_or(len)
}
