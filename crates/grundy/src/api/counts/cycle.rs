//! The sizes whose labels follow a proved pattern, a residue at a time.

use crate::counting::SpacedNumbers;
use crate::proof::Formula;

/// The sizes `first` to `last`, of which none is before the preperiod. There may be none.
pub(crate) struct LabelCycle {
    pub formula: Formula,
    pub first: u64,
    pub last: u64,
}

/// Sizes that are a period apart, and their labels.
#[derive(Clone, Copy)]
pub(crate) struct Residue {
    pub sizes: SpacedNumbers,
    pub labels: SpacedNumbers,
}

impl LabelCycle {
    pub fn residues(&self) -> impl Iterator<Item = Residue> + '_ {
        let period = self.formula.period();
        let firsts = self.first..(self.last + 1).min(self.first + period);
        firsts.map(move |first| {
            let len = (self.last - first) / period + 1;
            Residue {
                sizes: SpacedNumbers {
                    first,
                    step: period,
                    len,
                },
                labels: SpacedNumbers {
                    first: self.formula.get(first),
                    step: self.formula.saltus_at(first),
                    len,
                },
            }
        })
    }
}
