//! Tables that drop the heaps in their middle.

use super::checks::{assert_same, default_tuning, some_tunings, table, values};
use crate::rules::heaps::HeapSystem;
use crate::values::table::Heading;

/// The window is too small for 0.376's late rare value and for some of 0.6's witnesses, so it has
/// to grow.
#[test]
fn a_bounded_table_gives_the_same_values() {
    for (code, len) in [
        ("0.376", 1_300_000),
        ("0.104", 600_000),
        ("0.6", 600_000),
        ("0.167", 600_000),
    ] {
        let system = HeapSystem::from_code(code);
        let want = values(&system, len, default_tuning());
        for mut tuning in some_tunings() {
            tuning.window = 1 << 14;
            tuning.stint_cycles = 1e6;
            let mut table = table(&system, tuning);
            let mut got = Vec::new();
            let mut has_dropped = false;
            for start in (0..len).step_by(5000) {
                let heaps = start..len.min(start + 5000);
                let mut pass = table.pass(0);
                let covered = pass.cover(heaps.clone()).unwrap();
                covered.column(0, heaps).append_to(&mut got);
                has_dropped |= table.held.first_readable() > 0;
            }
            assert!(
                has_dropped || code == "0.376",
                "{code} never dropped a heap"
            );
            assert_same(&[got], &want, (code, tuning));
        }
    }
}

/// What became of a table that could drop every heap behind it.
struct Course {
    values: Vec<u32>,
    has_dropped: bool,
    has_needed_dropped_heaps: bool,
    has_restarted: bool,
}

fn course(system: &HeapSystem, len: u64, spilt_cycles: f64) -> Course {
    let mut tuning = default_tuning();
    tuning.window = 1 << 14;
    tuning.stint_cycles = 1e6;
    tuning.spilt_cycles = spilt_cycles;
    let mut table = table(system, tuning);
    let (mut values, mut has_restarted) = (Vec::new(), false);
    while table.held.len() < len {
        let (start, known) = (table.held.len(), values.len() as u64);
        let heading = Heading {
            end: len,
            goal: len,
            keep_from: Some(start),
        };
        table.step(heading).unwrap();
        let end = table.held.len();
        has_restarted |= end < start;
        if end > known {
            table.held.column(0, known..end).append_to(&mut values);
        }
    }
    Course {
        values,
        has_dropped: table.held.first_readable() > 0,
        has_needed_dropped_heaps: table.tuning.window > tuning.window,
        has_restarted,
    }
}

/// 0.6 has witnesses beyond so small a window.
#[test]
fn dropped_heaps_are_read_back_and_not_computed_again() {
    let (system, len) = (HeapSystem::from_code("0.6"), 600_000);
    let want = values(&system, len, default_tuning());
    for (spilt_cycles, restarts) in [(0.0, false), (f64::INFINITY, true)] {
        let course = course(&system, len, spilt_cycles);
        assert!(course.has_needed_dropped_heaps);
        assert_eq!(course.has_restarted, restarts);
        assert_same(&[course.values], &want, spilt_cycles);
    }
}

/// No pair can give the first value with a new top bit, so the dropped ones need not be tried.
#[test]
fn a_late_top_bit_needs_no_dropped_heap() {
    for (code, top, heap) in [("0.4504", 64, 479_061), ("0.5242", 32, 670_146)] {
        let (system, len) = (HeapSystem::from_code(code), 700_000);
        let want = values(&system, len, default_tuning());
        assert_eq!(want[0].iter().position(|&value| value >= top), Some(heap));
        let course = course(&system, len, 0.0);
        assert!(course.has_dropped, "{code}");
        assert!(!course.has_needed_dropped_heaps, "{code}");
        assert_same(&[course.values], &want, code);
    }
}
