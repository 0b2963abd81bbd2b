//! Estimates of the work that a table takes.
//!
//! They are functions of the rules and the values alone, so the limits derived from them are the same on every
//! machine, for any number of threads, with or without a store.

use super::Table;
use crate::rules::heaps::{Leaves, SizeRule, Takes};

impl Table {
    /// About how many cycles the first `len` heaps take, judging by the first `seen`, which must be held.
    pub fn cost(&self, seen: u64, len: u64) -> f64 {
        let n = len as f64;
        let kinds = 0..self.system().kinds.len();
        let max = kinds.map(|kind| {
            super::with_column!(self.column(kind, seen / 2..seen), values => {
                values.iter().max().map_or(0, |&value| u32::from(value))
            })
        });
        let max = f64::from(max.max().unwrap_or(0)) + 1.0;
        let tuned = super::pairs::PairTable::start(self.system()).is_some() && max < 32768.0;
        let swept = n / 4.0 * 0.04 + 3.0 * max;
        let pair = match self.rare_within(seen) {
            Some((rare, last)) if last < seen / 2 => {
                swept.min(rare as f64 * (max / 64.0).ceil().min(25.0) * 0.15)
            }
            Some((rare, _)) => swept.min(rare as f64 * (n / seen as f64).sqrt() + 3.0 * max),
            None if tuned => swept,
            None => n / 2.0,
        };
        let per_heap = self.system().moves().map(|m| {
            let takes = match m.takes {
                Takes::Between { first, last } => ((last - first + 1) as f64).min(8.0),
                Takes::Every { .. } => 8.0,
                Takes::Named(family) => family.up_to(seen).len() as f64 * (n / seen as f64) / 2.0,
            };
            match m.leaves {
                Leaves::Nothing => 0.0,
                Leaves::One(_) => 2.0 * takes,
                Leaves::Two { .. } => pair,
                Leaves::Many(shape) if shape.sizes == SizeRule::Equal => {
                    if shape.or_more {
                        4.0 * n
                    } else {
                        20.0
                    }
                }
                Leaves::Many(shape) => {
                    let knapsack = if shape.sizes == SizeRule::Distinct {
                        20.0
                    } else {
                        1.0
                    };
                    // With three heaps or more, values tend to grow in step with the heaps.
                    knapsack * shape.count as f64 * n / 16.0 * (max * n / seen as f64 / 32.0 + 8.0)
                }
            }
        });
        n * (20.0 + per_heap.sum::<f64>())
    }
}
