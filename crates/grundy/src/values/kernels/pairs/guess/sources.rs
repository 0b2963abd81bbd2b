//! The inner loop of guessing: the options that rare heaps give to a vector of consecutive heaps.
//!
//! One rare heap's partners for consecutive heaps are consecutive too. So one load fetches them
//! all, one xor makes them options, and a byte lookup turns each into a bit of its heap's set.
//!
//! Values are held as *indices*, in [pages](super::pages) whose positions are *slots*. A *row* is
//! 16 consecutive indices. A heap's options in a row are two bytes, which lie in two *planes*.

use std::hint::black_box;
use std::ops::Range;

use fearless_simd::{Simd, prelude::*, u8x16, u8x32, u8x64, u32x8, u32x16};

use super::pages::PAGE_INDICES;
use crate::base::ToUsize;

/// The heaps in a *block*: as many as the registers of AVX2 hold one row of.
pub(super) const BLOCK: usize = 128;

/// The heaps in a *step*: the bytes in one such register.
pub(super) const STEP: usize = 32;

pub(super) const ROW_INDICES: usize = 16;

pub(super) const PLANE_INDICES: usize = 8;

const PAGE_ROWS: usize = PAGE_INDICES / ROW_INDICES;

/// The vectors of the inner loop.
static CONSTANTS: [[u8; 16]; 4] = [
    // For each place in a row, its bit in the first plane, and then in the second.
    [1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, 0],
    [0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 4, 8, 16, 32, 64, 128],
    // Added with saturation, this sets the top bit of any byte from 16 up.
    [0x70; 16],
    [ROW_INDICES as u8; 16],
];

/// A vector of bytes, one for each of some consecutive heaps.
pub(super) trait HeapBytes<S: Simd>:
    SimdInt<S, Element = u8, Block = u8x16<S>, ByteVector = Self>
{
    /// Repeats four bytes. On x86 that is a plain load, where repeating one takes a shuffle too.
    fn repeat(simd: S, bytes: u32) -> Self;

    /// Repeats the bytes of a step.
    fn from_step(step: u8x32<S>) -> Self;
}

impl<S: Simd> HeapBytes<S> for u8x32<S> {
    #[inline(always)]
    fn repeat(simd: S, bytes: u32) -> Self {
        u32x8::splat(simd, bytes).bitcast()
    }

    #[inline(always)]
    fn from_step(step: Self) -> Self {
        step
    }
}

impl<S: Simd> HeapBytes<S> for u8x64<S> {
    #[inline(always)]
    fn repeat(simd: S, bytes: u32) -> Self {
        u32x16::splat(simd, bytes).bitcast()
    }

    #[inline(always)]
    fn from_step(step: u8x32<S>) -> Self {
        step.combine(step)
    }
}

/// Gives each heap the option "`xor` with the value `back` heaps earlier", within a page.
#[derive(Clone, Copy)]
struct Source {
    back: u32,
    /// The byte four times over.
    xor: u32,
}

/// Some sources, nearest first. They are listed by the page of their whole xor.
#[derive(Default)]
pub(super) struct Sources {
    by_page: Vec<Vec<Source>>,
}

/// The options of some consecutive heaps. Index `i` is an option of the heap in some lane if bit
/// `i % 8` is set in that lane of plane `i / 8`.
#[derive(Clone, Default)]
pub(super) struct OptionPlanes {
    bytes: Vec<u8>,
    lanes: usize,
}

/// What one gathering works on.
#[derive(Clone)]
pub(super) struct Gathering<'a, P> {
    pub pages: &'a [P],
    /// The slot of the first heap.
    pub slot: usize,
    /// That heap's lane in the planes.
    pub lane: usize,
    pub rows: Range<usize>,
}

impl OptionPlanes {
    /// No options yet, in `rows` for this many `lanes`.
    #[inline(always)]
    pub fn reset(&mut self, rows: usize, lanes: usize) {
        self.lanes = lanes;
        self.bytes.clear();
        self.bytes.resize(2 * rows * lanes, 0);
    }

    #[inline(always)]
    pub fn load<S: Simd, V: HeapBytes<S>>(&self, simd: S, plane: usize, lane: usize) -> V {
        V::from_slice(simd, &self.bytes[plane * self.lanes + lane..][..V::LEN])
    }

    #[inline(always)]
    pub fn store<S: Simd, V: HeapBytes<S>>(&mut self, plane: usize, lane: usize, options: V) {
        options.store_slice(&mut self.bytes[plane * self.lanes + lane..][..V::LEN]);
    }

    #[inline(always)]
    pub fn add(&mut self, index: usize, lane: usize) {
        self.bytes[index / PLANE_INDICES * self.lanes + lane] |= 1 << (index % PLANE_INDICES);
    }
}

impl Sources {
    /// From each source's distance back and the index that it xors with.
    pub fn new(mut sources: Vec<(usize, u16)>) -> Self {
        sources.sort();
        sources.dedup();
        let mut by_page = Vec::new();
        for (back, xor) in sources {
            let page = usize::from(xor) / PAGE_INDICES;
            by_page.resize_with(by_page.len().max(page + 1), Vec::new);
            by_page[page].push(Source {
                back: back as u32,
                xor: four_times(xor.into()),
            });
        }
        Self { by_page }
    }

    /// Adds to `options` what the sources with a distance among `backs` give to a block of heaps.
    #[inline(always)]
    pub fn gather_block<S: Simd>(
        &self,
        simd: S,
        backs: Range<usize>,
        at: Gathering<impl AsRef<[u8]>>,
        options: &mut OptionPlanes,
    ) {
        for (xor_page, sources) in self.by_page.iter().enumerate() {
            let Some(sources) = within(sources, &backs) else {
                continue;
            };
            for row in at.rows.clone() {
                let partners = at.partners(row, xor_page);
                gather::<S, u8x64<S>, 2, 1>(simd, sources, partners, row, at.lane, options);
            }
        }
    }

    /// The same for a step, which leaves registers for two rows at a time.
    #[inline(always)]
    pub fn gather_step<S: Simd>(
        &self,
        simd: S,
        backs: Range<usize>,
        at: Gathering<impl AsRef<[u8]>>,
        options: &mut OptionPlanes,
    ) {
        for (xor_page, sources) in self.by_page.iter().enumerate() {
            let Some(sources) = within(sources, &backs) else {
                continue;
            };
            let mut row = at.rows.start;
            while row < at.rows.end {
                let partners = at.partners(row, xor_page);
                if row % 2 == 0 && row + 1 < at.rows.end {
                    gather::<S, u8x32<S>, 1, 2>(simd, sources, partners, row, at.lane, options);
                    row += 2;
                } else {
                    gather::<S, u8x32<S>, 1, 1>(simd, sources, partners, row, at.lane, options);
                    row += 1;
                }
            }
        }
    }
}

impl<P: AsRef<[u8]>> Gathering<'_, P> {
    /// The page whose indices give options in `row`, by a source of `xor_page`, and the slot.
    #[inline(always)]
    fn partners(&self, row: usize, xor_page: usize) -> (&[u8], usize) {
        (self.pages[(row / PAGE_ROWS) ^ xor_page].as_ref(), self.slot)
    }
}

/// Those of `sources` with a distance among `backs`, if there are any.
#[inline(always)]
fn within<'a>(sources: &'a [Source], backs: &Range<usize>) -> Option<&'a [Source]> {
    let sources = &sources[nearer_than(sources, backs.start)..nearer_than(sources, backs.end)];
    (!sources.is_empty()).then_some(sources)
}

/// How many of `sources` look back fewer than `back` heaps.
#[inline(always)]
fn nearer_than(sources: &[Source], back: usize) -> usize {
    match sources {
        [first, ..] if back <= first.back.to_usize() => 0,
        [.., last] if back > last.back.to_usize() => sources.len(),
        _ => sources.partition_point(|source| source.back.to_usize() < back),
    }
}

/// Adds the options in one row or two from `first_row` on, for the heaps from `slot` of `page` on.
#[inline(always)]
fn gather<S: Simd, V: HeapBytes<S>, const VECTORS: usize, const ROWS: usize>(
    simd: S,
    sources: &[Source],
    (page, slot): (&[u8], usize),
    first_row: usize,
    lane: usize,
    options: &mut OptionPlanes,
) {
    // Hidden from the compiler, which would otherwise load each constant again for every source.
    let constants = black_box(&CONSTANTS);
    let constant = |number: usize| u8x16::load_array_ref(simd, &constants[number]);
    let bits = [V::block_splat(constant(0)), V::block_splat(constant(1))];
    let (past_row, next_row) = (V::block_splat(constant(2)), V::block_splat(constant(3)));
    let row_start = black_box(u8x32::repeat(simd, four_times(first_row * ROW_INDICES)));
    let row_start = V::from_step(row_start);
    let mut found = [[[V::splat(simd, 0); 2]; ROWS]; VECTORS];
    for source in sources {
        // Slots fit 32 bits. Working in those shows the compiler that the end cannot overflow,
        // which leaves one bounds check in the loop where there would be two.
        let start = (slot as u32).wrapping_sub(source.back).to_usize();
        let partners = page[start..start + VECTORS * V::LEN].chunks_exact(V::LEN);
        let xor = V::repeat(simd, source.xor) ^ row_start;
        for (rows, partners) in found.iter_mut().zip(partners) {
            let mut in_row = V::from_slice(simd, partners) ^ xor;
            for planes in rows {
                for (plane, bits) in planes.iter_mut().zip(bits) {
                    *plane |= look_up_or_zero(simd, bits, in_row, past_row);
                }
                in_row ^= next_row;
            }
        }
    }
    for (vector, rows) in found.iter().enumerate() {
        let lane = lane + vector * V::LEN;
        for (plane, &found) in (2 * first_row..).zip(rows.as_flattened()) {
            options.store(plane, lane, options.load::<S, V>(simd, plane, lane) | found);
        }
    }
}

/// The place of `index` on its page, in each of four bytes.
#[inline(always)]
fn four_times(index: usize) -> u32 {
    u32::from_ne_bytes([(index % PAGE_INDICES) as u8; 4])
}

/// For each of `places`, that byte of a `table` of 16, or 0 if it is past the end.
///
/// The portable lookup leaves the latter open, so this goes by what each instruction set does.
#[inline(always)]
fn look_up_or_zero<S: Simd, V: HeapBytes<S>>(simd: S, table: V, places: V, past_row: V) -> V {
    #[cfg(target_arch = "x86_64")]
    if simd.level().as_sse4_2().is_some() {
        return table.swizzle_dyn_within_blocks(places.saturating_add(past_row));
    }
    let in_table = places.simd_lt(ROW_INDICES as u8);
    in_table.select(table.swizzle_dyn_within_blocks(places), V::splat(simd, 0))
}
