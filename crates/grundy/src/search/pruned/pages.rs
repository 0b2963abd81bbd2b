//! Zeroed words for a table, with the two hints that make random looks into it quick. The hints
//! are the `unsafe` code here, and neither changes what memory holds.
#![allow(unsafe_code)]

use std::ops::Deref;
use std::sync::atomic::AtomicU64;

/// The words in a line of the processor's cache.
const LINE_WORDS: usize = 8;

/// Words that start at a line of the cache.
pub(super) struct Pages {
    allocation: Box<[AtomicU64]>,
    /// The words that are skipped to reach the first line.
    skipped: usize,
}

impl Pages {
    /// At least `len` words, or `None` if the system refuses them.
    pub fn zeroed(len: usize) -> Option<Self> {
        let allocation = bytemuck::try_zeroed_slice_box(len.checked_add(LINE_WORDS)?).ok()?;
        ask_for_huge_pages(&allocation);
        let word_number = allocation.as_ptr().addr() / size_of::<AtomicU64>();
        let skipped = word_number.wrapping_neg() % LINE_WORDS;
        Some(Self {
            allocation,
            skipped,
        })
    }
}

impl Deref for Pages {
    type Target = [AtomicU64];

    #[inline(always)]
    fn deref(&self) -> &[AtomicU64] {
        &self.allocation[self.skipped..]
    }
}

/// Starts to bring the line at `address` into the cache, if there is one.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
pub(super) fn prefetch(address: usize) {
    use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};

    // SAFETY: every x86-64 processor has this instruction, and it faults on no address.
    unsafe { _mm_prefetch::<_MM_HINT_T0>(std::ptr::without_provenance(address)) }
}

#[cfg(not(target_arch = "x86_64"))]
#[inline(always)]
pub(super) fn prefetch(_address: usize) {}

/// With small pages, nearly every look into a large table also misses the cache of addresses.
#[cfg(target_os = "linux")]
fn ask_for_huge_pages(words: &[AtomicU64]) {
    /// A huge page on x86-64, and a multiple of every size of small page.
    const HUGE_PAGE: usize = 2 << 20;

    let start = words.as_ptr().cast::<u8>();
    let before_first = start.addr().wrapping_neg() % HUGE_PAGE;
    let len = size_of_val(words).saturating_sub(before_first) / HUGE_PAGE * HUGE_PAGE;
    if len == 0 {
        return;
    }
    let first = start.wrapping_add(before_first).cast_mut();
    // SAFETY: the range lies within `words`, and this advice leaves its contents as they are. If
    // it is refused, the pages merely stay small.
    unsafe { libc::madvise(first.cast(), len, libc::MADV_HUGEPAGE) };
}

#[cfg(not(target_os = "linux"))]
fn ask_for_huge_pages(_words: &[AtomicU64]) {}
