//! Fits one class of sizes, ak + r, by ck + d or by m G(bk + s) + ck + d.
//!
//! Second differences in k take away ck + d. So at a place where the class bends, the bend of the
//! source bk + s gives m at once, and nearly every wrong source fails there.

use super::sample::{FitEffort, FittedValues};
use crate::pattern::law::form::{Affine, ResidueCase};
use crate::pattern::law::statement::LawOf;

/// The largest m, whichever its sign.
const LARGEST_FACTOR: i64 = 16;

/// A class needs this many sizes in the sample: one for each of m, c and d, and as many to spare.
pub(super) const LEAST_MEMBERS: u64 = 6;

/// The sizes `modulus` k + `residue`.
#[derive(Clone, Copy)]
pub(super) struct Class {
    pub modulus: u64,
    pub residue: u64,
}

/// The sizes `step` k + `offset`, whose entries may give those of a class.
#[derive(Clone, Copy)]
pub(super) struct ClassSource {
    pub step: i64,
    pub offset: i64,
}

/// A case for one class, and the size from which it holds there.
pub(super) struct Fitted {
    pub case: ResidueCase,
    pub start: u64,
}

pub(super) struct ClassFitter<'a> {
    pub sample: &'a FittedValues,
    pub effort: FitEffort,
}

impl Class {
    fn size(self, k: u64) -> u64 {
        self.modulus * k + self.residue
    }
}

impl From<Class> for ClassSource {
    fn from(class: Class) -> Self {
        Self {
            step: class.modulus as i64,
            offset: class.residue as i64,
        }
    }
}

impl ClassFitter<'_> {
    /// The case that holds from earliest on in `class`, and among those the first.
    pub fn best(&self, class: Class, sources: impl Iterator<Item = ClassSource>) -> Option<Fitted> {
        let last = self.last_member(class);
        let own = ClassSource::from(class);
        let mut best = self.fit(class, own, 0, last - 1);
        let is_bent = |&k: &u64| self.bend(own, k) != Some(0);
        let bent_at = (1..last).rfind(is_bent);
        self.effort.spend(last - bent_at.unwrap_or(0));
        let Some(k) = bent_at else {
            return best;
        };
        let bend = self.bend(own, k)?;
        for source in sources {
            let is_unbeatable = best
                .as_ref()
                .is_some_and(|best| best.start <= class.size(1));
            if is_unbeatable || self.effort.is_spent() {
                break;
            }
            self.effort.spend(1);
            let factor = self.bend(source, k).and_then(|other| ratio(bend, other));
            let Some(fitted) = factor.and_then(|times| self.fit(class, source, times, k)) else {
                continue;
            };
            if best.as_ref().is_none_or(|best| fitted.start < best.start) {
                best = Some(fitted);
            }
        }
        best
    }

    /// The size from which `case` holds in `class`, unless that is too late.
    pub fn start_of(&self, case: &ResidueCase, class: Class) -> Option<u64> {
        let last = self.last_member(class);
        let fails = |&k: &u64| {
            let n = class.size(k);
            case.predict(n, |size| self.sample.get(size)) != Some(self.sample.get(n).into())
        };
        let last_failure = (0..=last).rfind(fails);
        self.effort.spend(last + 1 - last_failure.unwrap_or(0));
        let start = last_failure.map_or(0, |k| class.size(k) + 1);
        (start <= self.sample.latest_start()).then_some(start)
    }

    /// The case with `times` the source, whose line goes through members `k` and `k` + 1.
    fn fit(&self, class: Class, source: ClassSource, times: i64, k: u64) -> Option<Fitted> {
        let rest = |k: u64| Some(self.entry(class.into(), k)? - times * self.entry(source, k)?);
        let per_k = rest(k + 1)? - rest(k)?;
        let constant = rest(k)? - per_k * k as i64;
        // An outcome is fixed, or is another's, or is the opposite of another's.
        let keeps_to_outcomes = per_k == 0 && matches!([times, constant], [0 | 1, 0] | [0 | -1, 1]);
        if self.sample.of == LawOf::Outcomes && !keeps_to_outcomes {
            return None;
        }
        let affine = |per_k: i64, constant: i64| Affine {
            per_k,
            per_r: 0,
            constant,
        };
        let argument = if times == 0 {
            Affine::default()
        } else {
            affine(source.step, source.offset)
        };
        let mut case = ResidueCase {
            modulus: class.modulus,
            residues: Vec::new(),
            times,
            argument,
            addend: affine(per_k, constant),
        };
        let start = self.start_of(&case, class)?;
        case.residues.push(class.residue);
        Some(Fitted { case, start })
    }

    /// The last k for which the sample has a size in `class`.
    fn last_member(&self, class: Class) -> u64 {
        (self.sample.len() - 1 - class.residue) / class.modulus
    }

    #[inline]
    fn entry(&self, source: ClassSource, k: u64) -> Option<i64> {
        let size = usize::try_from(source.step * k as i64 + source.offset).ok()?;
        Some((*self.sample.entries.get(size)?).into())
    }

    /// The second difference of the entries of `source` around `k`.
    #[inline]
    fn bend(&self, source: ClassSource, k: u64) -> Option<i64> {
        Some(self.entry(source, k + 1)? - 2 * self.entry(source, k)? + self.entry(source, k - 1)?)
    }
}

/// `bend` / `other`, if that is a small whole number.
#[inline]
fn ratio(bend: i64, other: i64) -> Option<i64> {
    let is_in_range = other.abs() <= bend.abs() && bend.abs() <= LARGEST_FACTOR * other.abs();
    (is_in_range && bend % other == 0).then(|| bend / other)
}
