//! What a picture says about each of its sequences, besides the values.

use grundy::blueprint::KindCopy;
use grundy::{Pattern, Status};

use super::legend::KIND_NAMES;
use crate::pattern::shape;
use crate::text::{added, listed};

/// The legend's name for the line where the values start to repeat.
pub(super) const PREPERIOD_LABEL: &str = "end of the preperiod";

/// The part of a picture that shows one sequence.
pub(super) struct Panel {
    /// The kind of segment, if the game has kinds of segment.
    kind: Option<String>,
    status: Status,
    /// The other kinds whose values in the picture are the same.
    equal_kinds: Vec<String>,
    /// An equation for each kind whose values are these, shifted.
    copies: Vec<String>,
}

impl Panel {
    /// A panel for each of the `kinds` of segment, or just one if there are none.
    pub fn all(kinds: Vec<String>, pattern: Option<Pattern>) -> Vec<Self> {
        let without_pattern = |kind| Self {
            kind,
            status: Status::None,
            equal_kinds: Vec::new(),
            copies: Vec::new(),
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

    /// Makes it stand for the kind of `other` too, which has the same values.
    pub fn add_equal(&mut self, other: &Self) {
        self.equal_kinds.extend(other.kind.clone());
    }

    /// The same for a kind whose value at each n from `from` on is this one's at n - `shift`.
    pub fn add_copy(&mut self, other: &Self, KindCopy { shift, from }: KindCopy) {
        let kind = other.kind.as_deref().unwrap_or_default();
        let size = format!("n{}", added((-shift).into()));
        let proviso = if from > 0 {
            format!(", from n = {from}")
        } else {
            String::new()
        };
        self.copies
            .push(format!("{kind} has the value shown at {size}{proviso}"));
    }

    /// What its name means, if it has one.
    pub fn note(&self) -> Option<&'static str> {
        self.kind.as_ref().map(|_| KIND_NAMES)
    }

    /// The lines above it: its kind of segment and the pattern, and any other kinds that it shows.
    pub fn headings(&self) -> Vec<String> {
        let mut phrases = Vec::from_iter(self.kind.clone());
        if let Some(formula) = self.status.formula() {
            phrases.push(format!("{}: {}", self.status.name(), shape(formula)));
        }
        let mut headings = vec![phrases.join(" \u{2014} ")];
        if !self.equal_kinds.is_empty() {
            let kinds = listed(&self.equal_kinds, "and");
            headings.push(format!("the values shown are also those of {kinds}"));
        }
        headings.push(self.copies.join("; "));
        headings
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
