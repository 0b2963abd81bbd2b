//! How many threads a table uses, from how long they have had to wait for each other.
//!
//! Workers finish their batches in order. So when the system keeps one off its core, all the others
//! wait, and one thread alone would have been faster. The crew keeps an account: running earns an
//! allowance for waiting, and waiting spends it. When the account is empty the stint ends at once,
//! half of the workers *rest*, and later they are tried again.
//!
//! The clock is read only once several threads are asked for, since not every platform has one.

use std::time::{Duration, Instant};

/// The share of their time that workers may wait. Two workers of which one always waits are as fast
/// as one, so this is a little under a half.
const WAITING_SHARE: f64 = 0.4;

/// What the account starts with, and starts again with after a rest. It is less than a system's
/// time slice, so the first worker to lose its core ends the trial.
const FIRST_ALLOWANCE: Duration = Duration::from_millis(1);

/// The most that the account holds: a few time slices, so that a short disturbance is sat out.
const FULL_ALLOWANCE: Duration = Duration::from_millis(20);

/// A rest lasts this many times as long as the waiting that caused it.
const FIRST_REST_FACTOR: u32 = 2;

/// The factor grows this many times with each trial that fails.
const REST_GROWTH: u32 = 4;

/// On a machine that stays busy, trials then take about a sixtieth of the time.
const LAST_REST_FACTOR: u32 = 64;

/// However long the waiting was, as when the program was suspended, no rest is longer than this.
const LONGEST_REST: Duration = Duration::from_secs(2);

#[derive(Clone)]
pub(crate) struct Crew {
    allowance: Duration,
    rest_factor: u32,
    rest: Option<Rest>,
}

#[derive(Clone, Copy)]
struct Rest {
    /// The workers that go on meanwhile.
    workers: usize,
    until: Instant,
}

/// What became of the time of one stint.
#[derive(Clone, Copy)]
pub(super) struct Timesheet {
    pub workers: usize,
    pub elapsed: Duration,
    /// The sum over the workers.
    pub waited: Duration,
}

impl Default for Crew {
    fn default() -> Self {
        Self {
            allowance: FIRST_ALLOWANCE,
            rest_factor: FIRST_REST_FACTOR,
            rest: None,
        }
    }
}

impl Crew {
    /// How many workers may run, and for how long that holds. `None` if none is resting.
    pub(super) fn reduced(&mut self) -> Option<(usize, Duration)> {
        let rest = self.rest?;
        let left = rest.until.checked_duration_since(Instant::now());
        self.rest = left.and(self.rest);
        Some((rest.workers, left?))
    }

    /// What is left in the account after a stint, or `None` if the workers have waited too long.
    pub(super) fn allowance_after(&self, sheet: Timesheet) -> Option<Duration> {
        let earned = sheet.elapsed.mul_f64(WAITING_SHARE * sheet.workers as f64);
        (self.allowance + earned).checked_sub(sheet.waited)
    }

    /// Takes note of a stint on several threads, which ended `now`.
    pub(super) fn record(&mut self, sheet: Timesheet, now: Instant) {
        if let Some(allowance) = self.allowance_after(sheet) {
            self.allowance = allowance.min(FULL_ALLOWANCE);
            if self.allowance == FULL_ALLOWANCE && self.rest.is_none() {
                self.rest_factor = FIRST_REST_FACTOR;
            }
            return;
        }
        let lost = sheet.waited.min(sheet.elapsed);
        self.rest = Some(Rest {
            workers: sheet.workers / 2,
            until: now + (lost * self.rest_factor).min(LONGEST_REST),
        });
        self.allowance = FIRST_ALLOWANCE;
        self.rest_factor = LAST_REST_FACTOR.min(REST_GROWTH * self.rest_factor);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sheet(workers: usize, elapsed_ms: u64, waited_ms: u64) -> Timesheet {
        Timesheet {
            workers,
            elapsed: Duration::from_millis(elapsed_ms),
            waited: Duration::from_millis(waited_ms),
        }
    }

    /// The workers that go on after a stint, and the milliseconds for which the others rest.
    fn rest_after(crew: &mut Crew, sheet: Timesheet) -> Option<(usize, u128)> {
        let now = Instant::now();
        crew.rest = None;
        crew.record(sheet, now);
        let rest = crew.rest?;
        Some((rest.workers, (rest.until - now).as_millis()))
    }

    #[test]
    fn workers_that_keep_waiting_rest_for_longer_each_time() {
        let mut crew = Crew::default();
        assert_eq!(rest_after(&mut crew, sheet(8, 10, 60)), Some((4, 20)));
        assert_eq!(rest_after(&mut crew, sheet(2, 10, 10)), Some((1, 80)));
        assert_eq!(rest_after(&mut crew, sheet(2, 10, 10)), Some((1, 320)));
        assert_eq!(rest_after(&mut crew, sheet(2, 10, 10)), Some((1, 640)));
        assert_eq!(rest_after(&mut crew, sheet(2, 900, 900)), Some((1, 2000)));
    }

    #[test]
    fn a_good_stint_pays_for_a_short_disturbance_and_shortens_the_next_rest() {
        let mut crew = Crew::default();
        assert_eq!(rest_after(&mut crew, sheet(2, 10, 10)), Some((1, 20)));
        assert_eq!(rest_after(&mut crew, sheet(2, 50, 5)), None);
        assert_eq!(rest_after(&mut crew, sheet(2, 10, 10)), None);
        assert_eq!(rest_after(&mut crew, sheet(2, 200, 200)), Some((1, 400)));
    }
}
