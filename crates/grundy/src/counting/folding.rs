//! The spectrum of values that rise to 10^18, found a bit at a time.
//!
//! A census is a function from values to counts. Fixing a mask's lowest bit *folds* it into a
//! function of the values' other bits: the counts of 2v and 2v + 1 are added, or subtracted. When
//! every bit is folded, one number is left, which is the mask's balance.
//!
//! A function is held as a sum of [`Ray`]s, and the fold of a ray is one ray or two. Many masks
//! fold a census alike, so each distinct function is kept once. Nim has a few hundred at each bit.

use rustc_hash::FxHashMap;

use super::census::ValueCounts;
use super::effort::CountEffort;
use super::spectrum::{PURPOSE, Spectrum};
use crate::base::Result;

/// The cycles to fold a ray, sort it and hash it are about 300. They count for more, since a fold
/// that needs over a second is all but sure to go on growing.
const CYCLES_PER_RAY: f64 = 2000.0;

/// The bytes for a function beside its rays: its allocation, and its entry in a table that grows.
const FUNCTION_BYTES: u64 = 160;

/// The function that is `height` at `start`, `start + step`, and so on for ever, and 0 elsewhere.
/// With a step of 0 it is one point.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Ray {
    step: u64,
    start: u64,
    height: i128,
}

pub(super) fn fold(census: &ValueCounts, effort: &mut CountEffort) -> Result<Spectrum> {
    let mut share = effort.budget.share(PURPOSE);
    let mut spectrum = Spectrum::empty(census.size_count(), census.bits());
    let mut masks_by_function = FxHashMap::from_iter([(rays_of(census), 1u128)]);
    let mut bytes = 0;
    for _ in 0..spectrum.bits {
        let mut next = FxHashMap::default();
        let mut next_bytes = 0;
        for (rays, masks) in masks_by_function {
            for sign in [1, -1] {
                effort.spend(CYCLES_PER_RAY * (1 + rays.len()) as f64)?;
                let folded = fold_once(&rays, sign);
                let folded_bytes = FUNCTION_BYTES + (folded.capacity() * size_of::<Ray>()) as u64;
                *next.entry(folded).or_insert_with(|| {
                    next_bytes += folded_bytes;
                    0
                }) += masks;
                share.resize(bytes + next_bytes)?;
            }
        }
        masks_by_function = next;
        bytes = next_bytes;
    }
    for (rays, masks) in masks_by_function {
        let at_zero = rays.iter().filter(|ray| ray.start == 0);
        spectrum.add(at_zero.map(|ray| ray.height).sum::<i128>() as i64, masks);
    }
    Ok(spectrum)
}

fn rays_of(census: &ValueCounts) -> Vec<Ray> {
    let ray = |step, start, height| Ray {
        step,
        start,
        height,
    };
    let mut rays = Vec::new();
    for (&value, &count) in &census.counts {
        rays.push(ray(0, value, count.into()));
    }
    for values in &census.rising {
        rays.push(ray(values.step, values.first, 1));
        rays.push(ray(values.step, values.at(values.len), -1));
    }
    merged(rays)
}

/// Folds the lowest bit, giving the odd values this `sign`.
fn fold_once(rays: &[Ray], sign: i128) -> Vec<Ray> {
    let mut folded = Vec::with_capacity(2 * rays.len());
    for ray in rays {
        // Takes every value from `start` on whose lowest bit is that of `start`.
        let halved = |start: u64, step: u64| Ray {
            step,
            start: start / 2,
            height: ray.height * if start % 2 == 1 { sign } else { 1 },
        };
        if ray.step % 2 == 0 {
            folded.push(halved(ray.start, ray.step / 2));
        } else {
            folded.push(halved(ray.start, ray.step));
            folded.push(halved(ray.start + ray.step, ray.step));
        }
    }
    merged(folded)
}

/// The same function, with its rays in order and no two on the same values.
fn merged(mut rays: Vec<Ray>) -> Vec<Ray> {
    rays.sort_unstable();
    rays.dedup_by(|later, earlier| {
        let is_same = (later.step, later.start) == (earlier.step, earlier.start);
        if is_same {
            earlier.height += later.height;
        }
        is_same
    });
    rays.retain(|ray| ray.height != 0);
    rays
}
