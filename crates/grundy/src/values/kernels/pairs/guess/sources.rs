//! The inner loop of guessing: the options that rare heaps give to a vector of consecutive heaps.
//!
//! One rare heap's partners for consecutive heaps are consecutive too. So one load fetches them
//! all, one xor makes them options, and a byte lookup turns each into a bit of its heap's set.
//!
//! Values are held as *indices*, in [pages](super::pages) whose positions are *slots*. A *row* is
//! 16 consecutive indices. A heap's options in a row are two bytes, which lie in two *planes*.

use std::hint::black_box;
use std::ops::Range;

use fearless_simd::{Simd, u8x32, u8x64};

use super::lookup::{HeapBytes, RowLookup};
use super::pages::PAGE_INDICES;
use crate::base::ToUsize;

/// The heaps in a *block*: as many as the registers of AVX2 hold one row of.
pub(super) const BLOCK: usize = 128;

/// The heaps in a *step*: the bytes in one such register.
pub(super) const STEP: usize = 32;

pub(super) const ROW_INDICES: usize = 16;

pub(super) const PLANE_INDICES: usize = 8;

const PAGE_ROWS: usize = PAGE_INDICES / ROW_INDICES;

// A row may be gathered together with a second, whose number is its own xor one of these.

const ALONE: usize = 0;

const NEIGHBOUR: usize = 1;

/// The row as far from the other end of the page, whose lookup takes an instruction less.
const MIRROR: usize = PAGE_ROWS - 1;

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
    fn add_row<S: Simd, V: HeapBytes<S>>(&mut self, simd: S, row: usize, lane: usize, new: [V; 2]) {
        for (plane, new) in (2 * row..).zip(new) {
            self.store(plane, lane, self.load::<S, V>(simd, plane, lane) | new);
        }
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
                let (page, slot) = at.partners(row, xor_page);
                let mirror = row ^ MIRROR;
                if !at.rows.contains(&mirror) {
                    let partners = (page, slot);
                    gather::<S, u8x64<S>, 2, ALONE>(simd, sources, partners, row, at.lane, options);
                    continue;
                }
                // Each row of the two does half of the block for both.
                let half = if row < mirror { 0 } else { BLOCK / 2 };
                let (partners, lane) = ((page, slot + half), at.lane + half);
                gather::<S, u8x64<S>, 1, MIRROR>(simd, sources, partners, row, lane, options);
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
                if row.is_multiple_of(2) && row + 1 < at.rows.end {
                    gather::<S, u8x32<S>, 1, NEIGHBOUR>(
                        simd, sources, partners, row, at.lane, options,
                    );
                    row += 2;
                } else {
                    gather::<S, u8x32<S>, 1, ALONE>(simd, sources, partners, row, at.lane, options);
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

/// Adds the options in `row`, and in a `SECOND` one, for the heaps from `slot` of `page` on.
#[inline(always)]
fn gather<S: Simd, V: HeapBytes<S>, const VECTORS: usize, const SECOND: usize>(
    simd: S,
    sources: &[Source],
    (page, slot): (&[u8], usize),
    row: usize,
    lane: usize,
    options: &mut OptionPlanes,
) {
    let lookup = RowLookup::<S, V>::new(simd);
    // Hidden from the compiler, which would otherwise build it again for every source.
    let row_start = V::from_step(black_box(u8x32::repeat(
        simd,
        four_times(row * ROW_INDICES),
    )));
    let mut found = [[[V::splat(simd, 0); 2]; 2]; VECTORS];
    for source in sources {
        // Slots fit 32 bits. Working in those shows the compiler that the end cannot overflow,
        // which leaves one bounds check in the loop where there would be two.
        let start = (slot as u32).wrapping_sub(source.back).to_usize();
        let partners = page[start..start + VECTORS * V::LEN].chunks_exact(V::LEN);
        // This moves `row` to the start of the page.
        let xor = V::repeat(simd, source.xor) ^ row_start;
        for ([first, second], partners) in found.iter_mut().zip(partners) {
            let places = V::from_slice(simd, partners) ^ xor;
            lookup.add_first_row(places, first);
            match SECOND {
                NEIGHBOUR => lookup.add_second_row(places, second),
                MIRROR => lookup.add_last_row(places, second),
                _ => {}
            }
        }
    }
    for (vector, &[first, second]) in found.iter().enumerate() {
        options.add_row(simd, row, lane + vector * V::LEN, first);
        if SECOND != ALONE {
            options.add_row(simd, row ^ SECOND, lane + vector * V::LEN, second);
        }
    }
}

/// The place of `index` on its page, in each of four bytes.
#[inline(always)]
fn four_times(index: usize) -> u32 {
    u32::from_ne_bytes([(index % PAGE_INDICES) as u8; 4])
}
