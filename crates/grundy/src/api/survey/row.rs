//! What a survey says of one game.

use serde::{Deserialize, Serialize};

use crate::api::game::Game;
use crate::api::solver::Solver;
use crate::base::{Error, ErrorKind, Event, Options, Result};
use crate::pattern::Pattern;
use crate::proof::Formula;

/// One game's [`Pattern`] in brief. It serialises with the columns of `grundy survey`, in their
/// order. It holds no timings, so it is the same from run to run.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SurveyRow {
    /// A code in its shortest form, or else the game as it was stated.
    pub game: String,
    /// `proved`, `conjectured`, `none`, or `error` for a game that failed.
    pub status: String,
    /// The first heap from which the values repeat, if there is a pattern.
    pub preperiod: Option<u64>,
    /// The number of heaps after which they repeat.
    pub period: Option<u64>,
    /// How much they rise in a period, if that is the same for every heap.
    pub saltus: Option<u64>,
    /// The last heap that was looked at. The figures below are of the heaps up to it.
    pub computed_to: Option<u64>,
    /// The largest value.
    pub max: Option<u32>,
    /// The first heap that has it.
    pub max_at: Option<u64>,
    /// How many heaps other than heap 0 have rare values, if few do.
    pub rare_count: Option<u64>,
    /// The last of them.
    pub last_rare: Option<u64>,
    /// How many heaps have value 0.
    pub zero_count: Option<u64>,
    /// The last of them.
    pub last_zero: Option<u64>,
    /// In misère play, the order of the quotient. The period is then that of the heaps' elements,
    /// the zeros are the heaps that lose alone, and the other figures about values are absent.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub order: Option<u64>,
    /// In misère play, how many of its elements are losing.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub losing: Option<u64>,
    /// For a game that failed, the first line of the message.
    pub error: Option<String>,
    #[serde(skip)]
    failure: Option<ErrorKind>,
}

impl SurveyRow {
    /// Surveys one game on the calling thread. `game` is what came of reading `spec`: an error
    /// there gets a row like any other failure.
    pub fn new(spec: &str, game: Result<Game>, options: &Options) -> Self {
        let game = match game {
            Ok(game) => game,
            Err(error) => return Self::of_error(spec, &error),
        };
        let name = if game.is_known_by_code() {
            game.name()
        } else {
            spec
        };
        let warn = |warning: &String| options.budget.report(Event::Warning(warning));
        let warned = game.warnings().iter().try_for_each(warn);
        match warned.and_then(|()| Solver::with_options(&game, options).periodic_pattern()) {
            Ok(pattern) => Self::of_pattern(name, &pattern),
            Err(error) => Self::of_error(name, &error),
        }
    }

    /// For a game that failed, the broad cause. A row that was deserialised does not have it.
    pub fn failure(&self) -> Option<ErrorKind> {
        self.failure
    }

    fn of_pattern(name: &str, pattern: &Pattern) -> Self {
        let formula = pattern.status.formula();
        let summary = &pattern.summary;
        let (rare_count, last_rare) = pattern.rare.unzip();
        let quotient = pattern.quotient.as_ref();
        let has_values = quotient.is_none();
        Self {
            game: name.into(),
            status: pattern.status.name().into(),
            preperiod: formula.map(Formula::preperiod),
            period: formula.map(Formula::period),
            saltus: formula.and_then(Formula::saltus).filter(|_| has_values),
            computed_to: Some(pattern.computed_to),
            max: has_values.then_some(summary.max),
            max_at: has_values.then_some(summary.max_at),
            rare_count,
            last_rare,
            zero_count: Some(summary.zero_count),
            last_zero: Some(summary.last_zero),
            order: quotient.map(|quotient| quotient.order() as u64),
            losing: quotient.map(|quotient| quotient.losing() as u64),
            error: None,
            failure: None,
        }
    }

    fn of_error(name: &str, error: &Error) -> Self {
        // The mends for bad input name flags that a survey does not have, such as --of.
        let message = if error.kind() == ErrorKind::Input {
            error.problem().to_owned()
        } else {
            error.to_string()
        };
        Self {
            game: name.into(),
            status: "error".into(),
            error: message.lines().next().map(Into::into),
            failure: Some(error.kind()),
            ..Self::default()
        }
    }
}
