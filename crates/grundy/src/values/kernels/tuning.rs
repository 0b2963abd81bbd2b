//! How the kernels run. No setting here changes any value, and the tests vary them all.

use fearless_simd::Level;

use super::pairs::NARROW_VALUES;
use crate::base::Options;

/// About a twentieth of a second. Progress, cancellation and the store wait for a stint's end.
const STINT_CYCLES: f64 = 2e8;

/// A few hundred microseconds, which is several times what it takes to start and join a thread.
const THREAD_CYCLES: f64 = 1e6;

/// The witnesses for a heap's value rarely lie further than this from either end of the table.
const LEAST_WINDOW: usize = 1 << 21;

/// Writing a heap to a file takes about four cycles, which is little beside this. A cheaper heap is
/// computed again in the unlikely case that it is needed.
const SPILT_CYCLES: f64 = 100.0;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Tuning {
    /// The vector instructions to use.
    pub level: Level,
    /// Whether to look bytes up in tables of 128, which AVX-512 does in one instruction. Any level
    /// can do so slowly, which lets the tests reach that code on any processor.
    pub wide_lookups: bool,
    /// The threads to use. `None` until a table is long enough for the system to be asked.
    pub workers: Option<usize>,
    /// Whether workers that keep each other waiting are rested. Without that, tests can run more
    /// threads than there are cores.
    pub rests_workers: bool,
    /// The work in one stint of a kernel.
    pub stint_cycles: f64,
    /// A stint with less work than this does not repay starting threads.
    pub thread_cycles: f64,
    /// Values below this are held in 16 bits. It is at most [`NARROW_VALUES`].
    pub narrow_values: usize,
    /// The fewest heaps that a bounded table keeps at each end.
    pub window: usize,
    /// It writes those that it drops to a temporary file, if each took at least this many cycles.
    pub spilt_cycles: f64,
}

impl Tuning {
    pub fn new(options: &Options) -> Self {
        let widest = vector_levels()
            .into_iter()
            .rfind(|level| level.bits <= options.vector_bits);
        Self::for_level(widest.unwrap_or(VectorLevel::baseline()))
    }

    pub fn for_level(VectorLevel { level, bits }: VectorLevel) -> Self {
        Self {
            level,
            wide_lookups: bits >= 512,
            workers: None,
            rests_workers: true,
            stint_cycles: STINT_CYCLES,
            thread_cycles: THREAD_CYCLES,
            narrow_values: NARROW_VALUES,
            window: LEAST_WINDOW,
            spilt_cycles: SPILT_CYCLES,
        }
    }
}

/// A set of vector instructions.
#[derive(Clone, Copy)]
pub(crate) struct VectorLevel {
    level: Level,
    /// The least `--vector-bits` that allows it.
    bits: u32,
}

impl VectorLevel {
    /// What every processor that runs this build has.
    fn baseline() -> Self {
        Self {
            level: Level::baseline(),
            bits: 0,
        }
    }
}

/// The levels that this processor has, narrowest first.
#[cfg(target_arch = "x86_64")]
pub(crate) fn vector_levels() -> Vec<VectorLevel> {
    use fearless_simd::Simd;

    let best = Level::new();
    let candidates = [
        (128, best.as_sse4_2().map(|simd| simd.level())),
        (256, best.as_avx2().map(|simd| simd.level())),
        (512, best.as_avx512().map(|simd| simd.level())),
    ];
    let mut levels = vec![VectorLevel::baseline()];
    for (bits, level) in candidates {
        if let Some(level) = level {
            levels.push(VectorLevel { level, bits });
        }
    }
    levels
}

/// The levels that this processor has, narrowest first.
#[cfg(not(target_arch = "x86_64"))]
pub(crate) fn vector_levels() -> Vec<VectorLevel> {
    let best = VectorLevel {
        level: Level::new(),
        bits: 128,
    };
    vec![VectorLevel::baseline(), best]
}
