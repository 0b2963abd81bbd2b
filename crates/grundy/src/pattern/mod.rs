//! Patterns in the values: the search for them, and what is reported.

pub(crate) mod find;
pub(crate) mod long;
mod sequence;
mod sequences;

pub(crate) use self::sequence::{Basis, DEFAULT_LIMIT, Sequence, TABLE_LIMIT, Values};
pub(crate) use self::sequences::Sequences;

use serde::{Serialize, Serializer};

use crate::proof::Claim;
use crate::proof::{Formula, Proved};
use crate::values::Summary;
use crate::values::{Column, Tally};

/// What is known about all the values of a sequence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Status {
    /// A formula holds for every heap.
    Proved(Proved),
    /// A formula holds over at least four periods and the last half of the heaps computed, and has been neither proved
    /// nor refuted.
    Conjectured(Formula),
    /// No formula was found.
    None,
}

impl Status {
    /// `proved`, `conjectured` or `none`.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Proved(_) => "proved",
            Self::Conjectured(_) => "conjectured",
            Self::None => "none",
        }
    }

    /// The formula, whether proved or not.
    pub fn formula(&self) -> Option<&Formula> {
        match self {
            Self::Proved(proved) => Some(proved.formula()),
            Self::Conjectured(formula) => Some(formula),
            Self::None => None,
        }
    }
}

/// The result of a search for a pattern. It serialises as `grundy pattern --json` prints it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pattern {
    /// Of single heaps, or of the empty strip.
    pub status: Status,
    /// The last heap that was looked at.
    pub computed_to: u64,
    /// For a strip game, each kind of segment by its name, such as `X.{n}`.
    pub kinds: Vec<(String, Status)>,
    /// Of heaps 0 to `computed_to`.
    pub summary: Summary,
    /// The first hundred heaps of value 0 among them.
    pub first_losing: Vec<u64>,
    /// If nearly all of them have common values: how many have rare ones, and the last.
    pub rare: Option<(u64, u64)>,
    pub(crate) certificate: Option<String>,
}

impl Pattern {
    pub(crate) fn new(status: Status, mut tally: Tally) -> Self {
        let first_losing = std::mem::take(&mut tally.first_zeros);
        let summary = tally.finish();
        Self {
            status,
            computed_to: summary.n,
            kinds: Vec::new(),
            summary,
            first_losing,
            rare: None,
            certificate: None,
        }
    }

    /// For a proved pattern, the text of a certificate that [`check`](crate::check) accepts.
    pub fn certificate(&self) -> Option<&str> {
        self.certificate.as_deref()
    }
}

impl Serialize for Pattern {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Json<'a> {
            #[serde(skip_serializing_if = "Option::is_none")]
            kind: Option<&'a str>,
            status: &'static str,
            #[serde(flatten)]
            claim: Claim,
            computed_to: u64,
            #[serde(skip_serializing_if = "Vec::is_empty")]
            kinds: Vec<Json<'a>>,
        }
        let json = |kind, status: &Status, kinds| {
            let claim = status.formula().map(Claim::of).unwrap_or_default();
            Json {
                kind,
                status: status.name(),
                claim,
                computed_to: self.computed_to,
                kinds,
            }
        };
        let kinds = self
            .kinds
            .iter()
            .map(|(kind, status)| json(Some(kind.as_str()), status, Vec::new()));
        json(None, &self.status, kinds.collect()).serialize(serializer)
    }
}

/// The formula that `values` seem to follow.
pub(crate) fn guess(values: Column) -> Status {
    let fit =
        |(preperiod, period)| Formula::fit(preperiod, period, |n| values.get(n as usize).into());
    find::trend(values)
        .and_then(fit)
        .map_or(Status::None, Status::Conjectured)
}

/// The pattern of a table whose rules allow no proof.
pub(crate) fn conjecture(values: &[u32]) -> Pattern {
    let mut tally = Tally::default();
    tally.add(values);
    Pattern::new(guess(Column::Wide(values)), tally)
}
