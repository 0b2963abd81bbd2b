//! A sequence that repeats, perhaps rising as it does.

use crate::base::Nimber;

/// From heap `preperiod` on, G(n + period) = G(n) + saltus, where the saltus may depend on n mod `period`.
///
/// The period is the least such, and then the preperiod is the least.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Formula {
    pub(crate) preperiod: u64,
    pub(crate) period: u64,
    /// One for all residues, or one for each.
    pub(crate) saltus: Vec<u64>,
    /// Those of the first `preperiod + period` heaps, or none if they were too many to hold.
    pub(crate) values: Vec<u32>,
}

impl Formula {
    /// The first heap from which the values repeat.
    pub fn preperiod(&self) -> u64 {
        self.preperiod
    }

    /// The number of heaps after which they repeat.
    pub fn period(&self) -> u64 {
        self.period
    }

    /// How much they rise in a period, if that is the same for every heap.
    pub fn saltus(&self) -> Option<u64> {
        (self.saltus.len() == 1).then(|| self.saltus[0])
    }

    /// How much the value of heap `n` rises in a period.
    pub fn saltus_at(&self, n: u64) -> u64 {
        self.saltus[(n % self.saltus.len() as u64) as usize]
    }

    /// The values of the first `preperiod + period` heaps. `None` for a pattern that was found in bounded memory.
    pub fn values(&self) -> Option<&[u32]> {
        Some(&self.values[..]).filter(|values| !values.is_empty())
    }

    /// The value of heap `n`. `None` if [`Self::values`] is, or if the value is past 64 bits.
    pub fn value(&self, n: u64) -> Option<Nimber> {
        let (periods, first) = n.checked_sub(self.preperiod).map_or((0, n), |past| {
            (past / self.period, self.preperiod + past % self.period)
        });
        let rise = periods.checked_mul(self.saltus_at(n))?;
        rise.checked_add((*self.values.get(first as usize)?).into())
            .map(Nimber)
    }

    /// The value of a heap, for a proved formula: those hold their values, and rise slowly enough for any heap.
    #[inline]
    pub(crate) fn get(&self, n: u64) -> u64 {
        self.value(n).unwrap_or_default().0
    }

    /// The formula that continues `value`, known up to `preperiod + 2 * period`. `None` if values would fall.
    pub(crate) fn fit(preperiod: u64, period: u64, value: impl Fn(u64) -> u64) -> Option<Self> {
        let heap = |residue: u64| preperiod + (residue + period - preperiod % period) % period;
        let rises = || {
            (0..period)
                .map(|residue| value(heap(residue) + period).checked_sub(value(heap(residue))))
        };
        let first = rises().next()??;
        let saltus = if rises().all(|rise| rise == Some(first)) {
            vec![first]
        } else {
            rises().collect::<Option<_>>()?
        };
        Some(Self {
            preperiod,
            period,
            saltus,
            values: (0..preperiod + period).map(|n| value(n) as u32).collect(),
        })
    }

    /// The same sequence, with the least period and preperiod.
    pub(crate) fn least(&self) -> Self {
        let value = |n: u64| i128::from(self.get(n));
        let rise = |n: u64, period: u64| value(n + period) - value(n);
        // Two periods show both the value and the rise of every residue.
        let repeats = |period: u64| {
            (self.preperiod..self.preperiod + 2 * self.period)
                .all(|n| rise(n, period) == rise(n + period, period))
        };
        let mut period = self.period;
        for prime in prime_factors(self.period) {
            while period.is_multiple_of(prime) && repeats(period / prime) {
                period /= prime;
            }
        }
        let preperiod = (0..self.preperiod)
            .rev()
            .find(|&n| rise(n, period) != rise(n + period, period))
            .map_or(0, |n| n + 1);
        Self::fit(preperiod, period, |n| self.get(n)).unwrap_or_else(|| self.clone())
    }
}

/// The distinct primes that divide `number`.
pub(crate) fn prime_factors(mut number: u64) -> Vec<u64> {
    let (mut primes, mut divisor) = (Vec::new(), 2);
    while divisor * divisor <= number {
        primes.extend(number.is_multiple_of(divisor).then_some(divisor));
        while number.is_multiple_of(divisor) {
            number /= divisor;
        }
        divisor += 1;
    }
    primes.extend((number > 1).then_some(number));
    primes
}

/// The least common multiple, saturating.
pub(crate) fn lcm(a: u64, b: u64) -> u64 {
    let (mut x, mut y) = (a, b);
    while y != 0 {
        (x, y) = (y, x % y);
    }
    (a / x).saturating_mul(b)
}

/// The fields of a pattern, as JSON has them.
#[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Claim {
    pub preperiod: Option<u64>,
    pub period: Option<u64>,
    pub saltus: Option<u64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub saltus_by_residue: Option<Vec<u64>>,
}

impl Claim {
    pub fn of(formula: &Formula) -> Self {
        let saltus_by_residue = formula.saltus().is_none().then(|| formula.saltus.clone());
        Self {
            preperiod: Some(formula.preperiod),
            period: Some(formula.period),
            saltus: formula.saltus(),
            saltus_by_residue,
        }
    }
}
