//! Bitsets of the heaps that have each common index, and the shifts of them that witness rare values.
//!
//! If a small heap `i` has index `a`, the bitset for `a ^ e`, shifted by `i` plus the tokens taken, marks heaps that
//! reach the rare value with index `e`. Such a shifted bitset is a probe; one vector of it serves 512 heaps.

use fearless_simd::{Simd, prelude::*, u8x64, u16x32};

use super::Moves;
use super::census::Mask;

/// Heaps proved together. Their bitsets, and those of the heaps before them, should stay in the second-level cache.
pub(super) const UNIT: usize = 8192;

/// Bytes of a bitset that one probe works on: four of the widest vectors.
pub(super) const STRIPE: usize = 256;

const GROUP: usize = 12;

/// Probes that are shifted alike within a byte, so that they are ored as they lie and shifted once.
pub(super) struct Group {
    /// The byte with the bit for a unit's first heap, among all rows.
    bytes: [u32; GROUP],
    shift: u32,
    /// With no more heaps than this left in a stripe, scanning them is cheaper than this group.
    few: u32,
}

/// The bytes in a row that starts `reach` heaps before a unit. An odd number of cache lines spreads rows over the cache.
fn row_bytes(reach: usize) -> usize {
    (((reach + UNIT) / 512 + 1) | 1) * 64
}

/// For each rare index, the probes through `small` heaps whose other part is most frequent, best first.
pub(super) fn choose(
    moves: &Moves,
    mask: Mask,
    small: &[u16],
    frequency: &[u32],
    reach: usize,
) -> Vec<Vec<Group>> {
    /// Probes are kept until a heap expects this many hits. Half as many are used, unless the values are correlated.
    const HITS: f64 = 16.0;
    const GROUP_CYCLES: f64 = 80.0;
    let mut backs = vec![Vec::new(); frequency.len()];
    for (heap, &value) in small
        .iter()
        .enumerate()
        .skip(1)
        .filter(|&(heap, &value)| mask.is_common(value, heap))
    {
        backs[usize::from(mask.index(value))]
            .extend(moves.splits.iter().map(|split| heap + split.take));
    }
    let total: f64 = frequency.iter().map(|&count| f64::from(count)).sum();
    let share = |index: usize| f64::from(frequency[index]) / total;
    let mut frequent: Vec<usize> = (0..frequency.len())
        .filter(|&index| frequency[index] > 0)
        .collect();
    frequent.sort_by_key(|&index| std::cmp::Reverse(frequency[index]));
    let groups_for = |rare: usize| {
        let witnesses: f64 = frequent
            .iter()
            .map(|&index| share(index) * backs[index ^ rare].len() as f64)
            .sum();
        let scan_cycles =
            100.0 + (small.len() * moves.splits.len()) as f64 / witnesses.max(0.1) / 8.0;
        let (mut groups, mut hits) = (Vec::new(), 0.0);
        let mut waiting = [([0; GROUP], 0, 0.0); 8];
        let mut close = |shift: usize, (mut bytes, count, chance): ([u32; GROUP], usize, f64)| {
            let first = bytes[0];
            bytes[count..].fill(first);
            groups.push(Group {
                bytes,
                shift: shift as u32,
                few: (GROUP_CYCLES / (chance.min(1.0) * scan_cycles)) as u32,
            });
        };
        for (index, back) in frequent
            .iter()
            .flat_map(|&index| backs[index ^ rare].iter().map(move |&back| (index, back)))
        {
            let bit = 8 * index * row_bytes(reach) + reach - back;
            let (bytes, count, chance) = &mut waiting[bit % 8];
            (bytes[*count], *count, *chance) =
                ((bit / 8) as u32, *count + 1, *chance + share(index));
            if *count == GROUP {
                hits += *chance;
                close(bit % 8, std::mem::take(&mut waiting[bit % 8]));
                if hits > HITS {
                    break;
                }
            }
        }
        waiting
            .into_iter()
            .enumerate()
            .filter(|(_, group)| group.1 > 0)
            .for_each(|(shift, group)| close(shift, group));
        groups
    };
    (0..frequency.len()).map(groups_for).collect()
}

/// A row of bits for each index, and after them the bit planes that they are made from.
#[derive(Default)]
pub(super) struct Bitsets {
    bytes: Vec<u8>,
    /// Where the first row starts, on a cache line.
    start: usize,
    reach: usize,
}

impl Bitsets {
    /// Sets the bit for each of `indices`, which start `reach` heaps before a unit, in one of `count` rows.
    ///
    /// Row `k` is the and of the bit planes, or their complements, that spell `k`. So the rows are made by halving:
    /// each plane, from the highest, splits every row so far in two.
    #[inline(always)]
    pub fn fill<S: Simd>(&mut self, simd: S, indices: &[u16], count: usize, reach: usize) {
        let (bits, row) = (count.ilog2() as usize, row_bytes(reach));
        self.bytes.resize((count + bits) * row + 64, 0);
        (self.start, self.reach) = (self.bytes.as_ptr().addr().wrapping_neg() % 64, reach);
        let (rows, planes) =
            self.bytes[self.start..][..(count + bits) * row].split_at_mut(count * row);
        let (blocks, rest) = indices.as_chunks::<32>();
        let mut last = [u16::MAX; 32];
        last[..rest.len()].copy_from_slice(rest);
        rows[4 * blocks.len()..row].fill(0);
        for (bit, plane) in planes
            .chunks_exact_mut(row)
            .chain([&mut rows[..row]])
            .enumerate()
        {
            // The first row starts as the heaps that have an index at all.
            let (tested, flip) = if bit < bits {
                (1 << bit, 0)
            } else {
                (!(count as u16 - 1), !0)
            };
            let words = plane.as_chunks_mut::<4>().0;
            for (word, block) in words.iter_mut().zip(blocks) {
                *word = (having(simd, block, tested) ^ flip).to_le_bytes();
            }
            words[blocks.len()] = (having(simd, &last, tested) ^ flip).to_le_bytes();
        }
        for (bit, plane) in planes.chunks_exact(row).enumerate().rev() {
            for pair in rows.chunks_exact_mut((2 * row) << bit) {
                let (clear, set) = pair.split_at_mut(row << bit);
                let halves = clear
                    .as_chunks_mut::<64>()
                    .0
                    .iter_mut()
                    .zip(set.as_chunks_mut::<64>().0);
                for ((clear, set), plane) in halves.zip(plane.as_chunks::<64>().0) {
                    let (both, plane) = (
                        u8x64::load_array_ref(simd, clear),
                        u8x64::load_array_ref(simd, plane),
                    );
                    (both & !plane).store_array(clear);
                    (both & plane).store_array(set);
                }
            }
        }
    }

    /// The unit's heaps that have `index`.
    #[inline(always)]
    pub fn row(&self, index: usize) -> &[u8] {
        &self.bytes[self.start + index * row_bytes(self.reach) + self.reach / 8..][..UNIT / 8]
    }

    /// Clears from `open`, the unit's stripe number `stripe`, the heaps that a probe hits, until few are left.
    #[inline(always)]
    pub fn strike<S: Simd>(
        &self,
        simd: S,
        groups: &[Group],
        stripe: usize,
        open: &mut [u8; STRIPE],
    ) {
        let (rows, zero) = (
            &self.bytes[self.start + STRIPE * stripe..],
            u8x64::splat(simd, 0),
        );
        for (round, group) in groups.iter().enumerate() {
            if round % 3 == 0
                && open
                    .as_chunks()
                    .0
                    .iter()
                    .map(|&word| u64::from_le_bytes(word).count_ones())
                    .sum::<u32>()
                    <= group.few
            {
                return;
            }
            let (mut a, mut b, mut c, mut d, mut beyond) = (zero, zero, zero, zero, 0);
            for &byte in &group.bytes {
                let row = &rows[byte as usize..byte as usize + STRIPE + 1];
                a |= u8x64::from_slice(simd, &row[..64]);
                b |= u8x64::from_slice(simd, &row[64..128]);
                c |= u8x64::from_slice(simd, &row[128..192]);
                d |= u8x64::from_slice(simd, &row[192..256]);
                beyond |= row[STRIPE];
            }
            let hits = [a, b, c, d, u8x64::splat(simd, beyond)];
            for (k, open) in open.as_chunks_mut::<64>().0.iter_mut().enumerate() {
                let next = hits[k].slide::<1>(hits[k + 1]);
                let hit = (hits[k] >> group.shift) | ((next + next) << (7 - group.shift));
                (u8x64::load_array_ref(simd, open) & !hit).store_array(open);
            }
        }
    }
}

/// A bit for each index that has any of `bits`.
#[inline(always)]
fn having<S: Simd>(simd: S, indices: &[u16; 32], bits: u16) -> u32 {
    (u16x32::load_array_ref(simd, indices) & bits)
        .simd_ne(0)
        .to_bitmask() as u32
}
