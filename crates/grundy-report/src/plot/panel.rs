//! What a picture says about each of its sequences, besides the values.

use grundy::{Pattern, Status};

use crate::pattern::shape;

/// The legend's name for the line where the values start to repeat.
pub(super) const PREPERIOD_LABEL: &str = "end of the preperiod";

/// The part of a picture that shows one sequence.
pub(super) struct Panel {
    /// The kind of segment, if the game has kinds of segment.
    kind: Option<String>,
    status: Status,
}

impl Panel {
    /// A panel for each of the `kinds` of segment, or just one if there are none.
    pub fn all(kinds: Vec<String>, pattern: Option<Pattern>) -> Vec<Self> {
        let without_pattern = |kind| Self {
            kind,
            status: Status::None,
        };
        let mut panels: Vec<Self> = kinds.into_iter().map(Some).map(without_pattern).collect();
        if panels.is_empty() {
            panels.push(without_pattern(None));
        }
        if let Some(pattern) = pattern {
            // The first panel shows the game's own values, which have the pattern's own status.
            panels[0].status = pattern.status;
            for (panel, (_, status)) in panels.iter_mut().zip(pattern.kinds).skip(1) {
                panel.status = status;
            }
        }
        panels
    }

    /// The kind of segment and the pattern. Empty if there is neither.
    pub fn heading(&self) -> String {
        let mut phrases = Vec::new();
        if let Some(kind) = &self.kind {
            phrases.push(kind.clone());
        }
        if let Some(formula) = self.status.formula() {
            phrases.push(format!("{}: {}", self.status.name(), shape(formula)));
        }
        phrases.join(" \u{2014} ")
    }

    /// The size at which the preperiod ends, if there is one and a picture up to `last` shows it.
    pub fn preperiod_within(&self, last: u64) -> Option<u64> {
        let preperiod = self.status.formula()?.preperiod();
        if (1..=last).contains(&preperiod) {
            Some(preperiod)
        } else {
            None
        }
    }
}
