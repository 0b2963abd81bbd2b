//! Sizes of heaps and strips, which are 64 bits wide on every machine.

/// The largest heap, and the longest strip.
pub const MAX_SIZE: u64 = 1_000_000_000_000_000_000;

/// Turns a size or a value into an index, a length or a bound in memory.
///
/// A browser has a 32-bit `usize`, where a plain cast would take heap 2^32 + 1 for heap 1. This
/// gives `usize::MAX` instead, which is past the end of every slice and above every bound. On a
/// 64-bit machine it costs nothing.
pub(crate) trait ToUsize {
    fn to_usize(self) -> usize;
}

impl ToUsize for u64 {
    #[inline(always)]
    fn to_usize(self) -> usize {
        usize::try_from(self).unwrap_or(usize::MAX)
    }
}

impl ToUsize for u32 {
    #[inline(always)]
    fn to_usize(self) -> usize {
        u64::from(self).to_usize()
    }
}
