//! The Walsh transform of a census.
//!
//! A *mask* gives each value a sign, by the parity of the bits that the two share. Its *balance* is
//! the number of sizes whose values have the sign +, less the number with the sign -. The sign of
//! an xor is the product of the signs. Averaged over all masks, it is 1 if the xor is 0, and else
//! 0.

use rustc_hash::FxHashMap;

use super::census::ValueCounts;
use super::effort::CountEffort;
use super::folding::fold;
use crate::base::{Pace, Result, Share, ToUsize, blocks};

/// Values of up to this many bits are always transformed in an array, which takes a few hundredths
/// of a second.
const BITS_ALWAYS_IN_AN_ARRAY: u32 = 20;

/// An array for larger values than this would take 4 GiB, and go past the default limit on work.
const MOST_BITS_IN_AN_ARRAY: u32 = 28;

/// The cycles for one entry of the array, in one pass over it.
const CYCLES_PER_ENTRY: f64 = 2.0;

/// The bytes for a balance in a table that may be half empty, and is copied as it grows.
const BALANCE_BYTES: u64 = 128;

/// What the memory here is called in messages.
pub(super) const PURPOSE: &str = "the transform of the values";

pub(super) struct Spectrum {
    /// How many sizes there are.
    pub size_count: u64,
    /// There are 2^`bits` masks.
    pub bits: u32,
    /// For each balance, how many masks have it.
    pub masks_by_balance: FxHashMap<i64, u128>,
}

impl Spectrum {
    /// That of so many sizes of value 0, and so many of value 1.
    pub fn of_one_bit(zeros: u64, ones: u64) -> Self {
        let mut spectrum = Self::empty(zeros + ones, 1);
        spectrum.add(zeros.cast_signed() + ones.cast_signed(), 1);
        spectrum.add(zeros.cast_signed() - ones.cast_signed(), 1);
        spectrum
    }

    pub fn of(census: &ValueCounts, effort: &mut CountEffort) -> Result<Self> {
        let bits = census.bits();
        let is_worth_folding = bits > BITS_ALWAYS_IN_AN_ARRAY && !census.rising.is_empty();
        if bits > MOST_BITS_IN_AN_ARRAY {
            return fold(census, effort);
        }
        // Folding is far quicker where it works at all, so it has a try of its own.
        if is_worth_folding && let Ok(spectrum) = fold(census, &mut CountEffort::new(effort.budget))
        {
            return Ok(spectrum);
        }
        Self::in_array(census, effort)
    }

    pub fn empty(size_count: u64, bits: u32) -> Self {
        Self {
            size_count,
            bits,
            masks_by_balance: FxHashMap::default(),
        }
    }

    /// Notes that so many more `masks` have this `balance`.
    pub fn add(&mut self, balance: i64, masks: u128) {
        *self.masks_by_balance.entry(balance).or_default() += masks;
    }

    pub(super) fn in_array(census: &ValueCounts, effort: &mut CountEffort) -> Result<Self> {
        let bits = census.bits();
        let len = 1u64 << bits;
        let budget = effort.budget;
        effort.spend(len as f64 * f64::from(bits) * CYCLES_PER_ENTRY)?;
        let share = budget.share_of(len * size_of::<i64>() as u64, PURPOSE)?;
        let mut entries = histogram(census, len, &share, effort)?;
        for bit in 0..bits {
            let half = 1 << bit;
            for pairs in blocks(0..len / 2) {
                budget.work(pairs.end - pairs.start)?;
                for pair in pairs.start.to_usize()..pairs.end.to_usize() {
                    // This puts a 0 into `pair` at `bit`.
                    let low = 2 * pair - pair % half;
                    let (without, with) = (entries[low], entries[low + half]);
                    entries[low] = without + with;
                    entries[low + half] = without - with;
                }
            }
        }
        let mut spectrum = Self::empty(census.size_count(), bits);
        for masks in blocks(0..len) {
            budget.work(masks.end - masks.start)?;
            for mask in masks {
                spectrum.add(entries[mask.to_usize()], 1);
            }
            share.check_room(spectrum.masks_by_balance.len() as u64 * BALANCE_BYTES)?;
        }
        Ok(spectrum)
    }
}

/// How many sizes have each value below `len`.
fn histogram(
    census: &ValueCounts,
    len: u64,
    share: &Share,
    effort: &mut CountEffort,
) -> Result<Vec<i64>> {
    let mut entries = vec![0; len.to_usize()];
    for (&value, &count) in &census.counts {
        entries[value.to_usize()] = count.cast_signed();
    }
    let mut rising = census.rising.clone();
    rising.sort_by_key(|values| values.step);
    // Progressions with one step are added together: each is marked where it starts and ends.
    for alike in rising.chunk_by(|a, b| a.step == b.step) {
        effort.spend(len as f64 * CYCLES_PER_ENTRY)?;
        share.check_room(size_of_val(&entries[..]) as u64)?;
        let mut changes = vec![0; entries.len()];
        for values in alike {
            changes[values.first.to_usize()] += 1;
            if let Some(past_end) = changes.get_mut(values.at(values.len).to_usize()) {
                *past_end -= 1;
            }
        }
        let step = alike[0].step.to_usize();
        for values in blocks(0..len) {
            effort.budget.work(values.end - values.start)?;
            for value in values.start.to_usize()..values.end.to_usize() {
                if value >= step {
                    changes[value] += changes[value - step];
                }
                entries[value] += changes[value];
            }
        }
    }
    Ok(entries)
}
