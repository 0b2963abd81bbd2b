//! From a heap system to its values.

mod cost;
mod general;
mod pairs;
pub(crate) mod reference;
mod store;
mod summary;
mod table;
#[cfg(test)]
mod tests;

use fearless_simd::Level;

pub(crate) use self::general::Partitions;
pub use self::summary::Summary;
pub(crate) use self::summary::Tally;
pub(crate) use self::table::{Column, Prefix, Table, with_column};
use crate::base::Options;

/// How the kernels run. No field changes any value; tests vary them all.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tuning {
    level: Level,
    workers: usize,
    /// Cycles of work in one run of a kernel. Progress, cancellation and the store wait for its end.
    run_cycles: f64,
    /// A run with less work than this does not repay starting threads.
    thread_cycles: f64,
    /// The tuned kernels hold values below this, at most 2^15. Past it the table widens to 32 bits.
    narrow: usize,
    /// The fewest heaps that a bounded table keeps at each end. Witnesses rarely lie deeper.
    window: usize,
}

impl Tuning {
    pub fn new(options: &Options) -> Self {
        let mut fitting = levels()
            .into_iter()
            .filter(|&(bits, _)| bits <= options.vector_bits);
        Self {
            level: fitting
                .next_back()
                .map_or(Level::baseline(), |(_, level)| level),
            workers: 0,
            run_cycles: 2e8,
            thread_cycles: 1e6,
            narrow: 1 << 15,
            window: 1 << 21,
        }
    }
}

/// The instruction sets that this processor has, narrowest first, with their vectors' bits.
fn levels() -> Vec<(u32, Level)> {
    let best = Level::new();
    #[cfg(target_arch = "x86_64")]
    let levels = {
        use fearless_simd::Simd;
        vec![
            Some((0, Level::baseline())),
            best.as_sse4_2().map(|simd| (128, simd.level())),
            best.as_avx2().map(|simd| (256, simd.level())),
            best.as_avx512().map(|simd| (512, simd.level())),
        ]
    };
    #[cfg(not(target_arch = "x86_64"))]
    let levels = vec![Some((0, Level::baseline())), Some((128, best))];
    levels.into_iter().flatten().collect()
}
