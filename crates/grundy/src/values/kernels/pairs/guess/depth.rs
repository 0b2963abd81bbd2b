//! How many small heaps the probes go through.
//!
//! Most games are proved fastest with *shallow* probes, whose bitsets stay in the second-level
//! cache. In a few, some rare value's witnesses lie further on, and every heap has to be scanned
//! for one. Once such scans have cost more than the guessing itself, the probes go *deep*.

/// The small heaps that shallow probes go through. Fewer would leave some rare values of most games
/// without good probes.
pub(super) const SHALLOW: usize = 1 << 15;

/// The small heaps that deep probes go through, times the number of possible values. Each worker's
/// bitsets then take 2 MiB.
const DEEP_TIMES_VALUES: usize = 1 << 24;

/// With very few values, they still go through no more small heaps than this.
const DEEPEST: usize = 1 << 19;

/// Scanning must have cost this much more than guessing, since the probes are then learnt afresh.
const CYCLES_WORTH_DEEPENING: f64 = 3e6;

#[derive(Clone, Copy, Default)]
pub(super) struct ProbeDepth {
    /// By how much the scans that deep probes might have saved have lately outweighed guessing.
    excess_cycles: f64,
}

/// The small heaps that deep probes go through, if values are below `top`.
pub(super) fn deep(top: usize) -> usize {
    (DEEP_TIMES_VALUES / top).clamp(SHALLOW, DEEPEST)
}

impl ProbeDepth {
    /// The small heaps that probes should go through now, if values are below `top`.
    pub fn small_heaps(self, top: usize) -> usize {
        if self.is_deep() { deep(top) } else { SHALLOW }
    }

    /// Takes note of some heaps, and says whether the probes should go deep because of them.
    /// `scan_cycles` went on witnesses that only deep probes would reach.
    pub fn record(&mut self, scan_cycles: f64, guess_cycles: f64) -> bool {
        if self.is_deep() {
            return false;
        }
        self.excess_cycles = (self.excess_cycles + scan_cycles - guess_cycles).max(0.0);
        self.is_deep()
    }

    fn is_deep(self) -> bool {
        self.excess_cycles > CYCLES_WORTH_DEEPENING
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn probes_go_deep_for_good_once_scans_have_outweighed_guessing() {
        let mut depth = ProbeDepth::default();
        assert!(!depth.record(1e8, 1e9));
        assert!(!depth.record(3e6, 1e6));
        assert_eq!(depth.small_heaps(128), SHALLOW);
        assert!(depth.record(3e6, 1e6));
        assert!(!depth.record(0.0, 1e9));
        assert_eq!(depth.small_heaps(128), 1 << 17);
        assert_eq!(depth.small_heaps(2048), SHALLOW);
    }
}
