//! The judges' problems: what each is called, which game it sets, and how its input is laid out.

use std::str::FromStr;

use super::cases::InputLayout;
use crate::base::{Error, Result, closest, excerpt};

/// An online judge's problem.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Judge {
    /// Treblecross: `WINNING` or `LOSING`, and the winning cells.
    Uva10561,
    /// Treblecross: the winning cells, or 0.
    LightOj1229,
    /// Treblecross, with a length before each board: `S` or `N`.
    Uva11840,
    /// No More Tic-tac-toe: whether Alice, who moved first, wins.
    LightOj1401,
    /// The same, as `Possible.` or `Impossible.`
    Uva11534,
}

impl Judge {
    const ALL: [Self; 5] = [
        Self::Uva10561,
        Self::LightOj1229,
        Self::Uva11840,
        Self::LightOj1401,
        Self::Uva11534,
    ];

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Uva10561 => "uva10561",
            Self::LightOj1229 => "lightoj1229",
            Self::Uva11840 => "uva11840",
            Self::LightOj1401 => "lightoj1401",
            Self::Uva11534 => "uva11534",
        }
    }

    /// The name of the built-in game that the problem sets.
    pub(super) fn game(self) -> &'static str {
        match self {
            Self::Uva10561 | Self::LightOj1229 | Self::Uva11840 => "treblecross",
            Self::LightOj1401 | Self::Uva11534 => "nmttt",
        }
    }

    pub(super) fn layout(self) -> InputLayout {
        match self {
            Self::Uva11840 => InputLayout::Lengths,
            Self::Uva10561 | Self::LightOj1229 | Self::LightOj1401 | Self::Uva11534 => {
                InputLayout::Counted
            }
        }
    }
}

impl FromStr for Judge {
    type Err = Error;

    /// Letter case does not matter, and nor do hyphens, underscores and spaces.
    fn from_str(text: &str) -> Result<Self> {
        let typed = text.to_lowercase().replace(['-', '_', ' '], "");
        if let Some(judge) = Self::ALL.into_iter().find(|judge| judge.name() == typed) {
            return Ok(judge);
        }
        let names = Self::ALL.map(Self::name);
        let guess = match closest(text, names) {
            Some(name) => format!("did you mean `{name}`? "),
            None => String::new(),
        };
        Err(Error::input(format!(
            "unknown format `{}`; {guess}the formats are {}",
            excerpt(text),
            names.join(", ")
        )))
    }
}
