//! A vector that one thread at a time appends to while others read what is already there.
//!
//! Readers get a plain slice, which the vector loads need, and take no lock.
#![allow(unsafe_code)]

use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use crossbeam_utils::CachePadded;

/// Lends a vector to several threads. The vector has the appended elements once this is dropped.
pub(super) struct Log<'a, T: Copy> {
    vector: &'a mut Vec<T>,
    /// The vector's allocation, which does not move while it is lent.
    start: *mut T,
    capacity: usize,
    /// How many elements may be read.
    len: CachePadded<AtomicUsize>,
    writing: CachePadded<AtomicBool>,
}

// SAFETY: through `&Log`, elements below `len` are only read, and those above it are written by the
// one thread that holds `writing`. `vector` is not touched until the log is dropped.
unsafe impl<T: Copy + Send + Sync> Sync for Log<'_, T> {}

impl<'a, T: Copy> Log<'a, T> {
    /// Shares `vector`, with room for `more` elements.
    pub fn new(vector: &'a mut Vec<T>, more: usize) -> Self {
        vector.reserve(more);
        Self {
            capacity: vector.capacity(),
            len: CachePadded::new(AtomicUsize::new(vector.len())),
            writing: CachePadded::new(AtomicBool::new(false)),
            start: vector.as_mut_ptr(),
            vector,
        }
    }

    /// Everything appended so far.
    #[inline]
    pub fn read(&self) -> &[T] {
        let len = self.len.load(Ordering::Acquire);
        // SAFETY: the first `len` elements were written before `len` was released, and are never
        // written again.
        unsafe { std::slice::from_raw_parts(self.start, len) }
    }

    /// Has the system map the memory for `elements`, which are yet to be appended. A worker does
    /// this before its turn, so that the others do not wait for its page faults.
    #[cfg(target_os = "linux")]
    pub fn map_ahead(&self, elements: Range<usize>) {
        /// The smallest page. With larger ones, the call is refused now and then.
        const PAGE: usize = 4096;

        let page_after = |element: usize| {
            let place = self.start.wrapping_add(element.min(self.capacity));
            place.map_addr(|address| address.next_multiple_of(PAGE))
        };
        let (first, end) = (page_after(elements.start), page_after(elements.end));
        // One page is as quickly mapped by its fault.
        if end.addr() - first.addr() > PAGE {
            // SAFETY: each of these pages starts within the allocation, and this advice leaves
            // their contents as they are. If it is refused, they are mapped when they are written.
            unsafe {
                libc::madvise(
                    first.cast(),
                    end.addr() - first.addr(),
                    libc::MADV_POPULATE_WRITE,
                )
            };
        }
    }

    #[cfg(not(target_os = "linux"))]
    pub fn map_ahead(&self, _elements: Range<usize>) {}

    /// Callers must take turns, and stay within the room asked for. Both are checked.
    #[inline]
    pub fn append(&self, items: &[T]) {
        let was_writing = self.writing.swap(true, Ordering::Acquire);
        assert!(!was_writing, "two threads append at once");
        let len = self.len.load(Ordering::Relaxed);
        assert!(items.len() <= self.capacity - len, "the log is full");
        // SAFETY: the target lies within the allocation and past `len`, where no slice from `read`
        // reaches, so it cannot overlap `items`. Holding `writing` keeps other writers out.
        unsafe { std::ptr::copy_nonoverlapping(items.as_ptr(), self.start.add(len), items.len()) };
        self.len.store(len + items.len(), Ordering::Release);
        self.writing.store(false, Ordering::Release);
    }
}

impl<T: Copy> Drop for Log<'_, T> {
    fn drop(&mut self) {
        // SAFETY: `append` initialised every element below `len` and kept `len` within the
        // capacity.
        unsafe { self.vector.set_len(*self.len.get_mut()) };
    }
}
