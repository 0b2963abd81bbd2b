//! A formula's shape as JSON has it, in `pattern --json` and in certificates.

use serde::{Deserialize, Serialize};

use super::candidate::Candidate;
use super::formula::Formula;

/// With no pattern, every field is `None`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Claim {
    preperiod: Option<u64>,
    period: Option<u64>,
    /// `None` also where it differs by residue.
    pub saltus: Option<u64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    saltus_by_residue: Option<Vec<u64>>,
}

impl Claim {
    pub fn of(formula: &Formula) -> Self {
        let saltus_by_residue = match formula.saltus() {
            Some(_) => None,
            None => Some(
                (0..formula.period())
                    .map(|n| formula.saltus_at(n))
                    .collect(),
            ),
        };
        Self {
            preperiod: Some(formula.preperiod()),
            period: Some(formula.period()),
            saltus: formula.saltus(),
            saltus_by_residue,
        }
    }

    /// Its preperiod and period, if it has both.
    pub fn candidate(&self) -> Option<Candidate> {
        Some(Candidate {
            preperiod: self.preperiod?,
            period: self.period?,
        })
    }
}
