//! The sentences under a legend, which say what its words mean.

use grundy::Game;

pub(super) const FREQUENCY: &str = "Frequent, occasional: each column stands for many sizes. A \
    dot is dark if it has at least an even share of them, and else light.";

pub(super) const RARE: &str = "Rare value: one of the few that break a rule which nearly all \
    obey, about the parity of certain binary digits.";

pub(super) const PREPERIOD: &str = "Preperiod: the sizes before the pattern starts. From there on \
    the values repeat with each period, plus any fixed rise (the saltus).";

pub(super) const KIND_NAMES: &str =
    "A panel is named by its boards, in which {n} repeats the cell before it n times.";

/// Whether whoever moves last wins, which decides what a value is.
#[derive(Clone, Copy)]
pub(super) enum Play {
    Normal,
    Misere,
}

impl Play {
    pub fn of(game: &Game) -> Self {
        if game.is_misere() {
            Self::Misere
        } else {
            Self::Normal
        }
    }

    /// What the picture is of.
    pub fn values(self) -> &'static str {
        match self {
            Self::Normal => "Grundy values",
            Self::Misere => "Misère values",
        }
    }

    /// What a value is, and what losing means.
    pub fn meanings(self) -> [&'static str; 2] {
        let value = match self {
            Self::Normal => {
                "Value: the least number that is not the value of a position one move away."
            }
            Self::Misere => {
                "Value: the least number that is not the value of a position one move away, but 1 \
                 where there is no move."
            }
        };
        [
            value,
            "Losing: the value is 0, so the player to move loses against perfect play.",
        ]
    }
}
