//! The public methods that only games on numbers have: parameters, and a position's numbers.

use indexmap::IndexMap;

use super::game::Game;
use super::position::Position;
use crate::base::{Error, Result};
use crate::rules::PlayedOn;
use crate::rules::arithmetic::{NumberRuleset, Summand, inline_as_file, is_inline, with_parameter};

impl Game {
    /// The game that `spec` states, with these values for its parameters. A rule file must have
    /// each of them, while an inline rule gets its parameters here.
    ///
    /// ```
    /// use grundy::{Game, Solver};
    ///
    /// let game = Game::with_set("rule:n - k for k in range(1, most + 1)", [("most", 2)])?;
    /// assert_eq!(Solver::new(&game).table(5)?, [0, 1, 2, 0, 1, 2]);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn with_set(
        spec: &str,
        parameters: impl IntoIterator<Item = (impl AsRef<str>, i64)>,
    ) -> Result<Self> {
        // A name that comes twice keeps its last value.
        let owned = parameters
            .into_iter()
            .map(|(name, value)| (name.as_ref().to_owned(), value));
        let parameters = Vec::from_iter(owned.collect::<IndexMap<_, _>>());
        if is_inline(spec.trim()) {
            return Self::from_rules(&inline_as_file(spec.trim(), &parameters)?);
        }
        let set = |game: Self, (name, value): &(String, i64)| game.set(name, *value);
        parameters.iter().try_fold(Self::new(spec)?, set)
    }

    /// The same arithmetic game, with `value` for the parameter called `name`. Its
    /// [rules](Self::rules) then give that value.
    pub fn set(mut self, name: &str, value: i64) -> Result<Self> {
        let Some(text) = self
            .rules()
            .filter(|_| self.played_on() == PlayedOn::Numbers)
        else {
            let problem = format!(
                "{} has no parameters; only arithmetic rules do",
                self.label()
            );
            return Err(Error::input(problem));
        };
        let changed = Self::from_rules(&with_parameter(text, name, value)?)?;
        self.statement = changed.statement;
        self.rules = changed.rules;
        Ok(self)
    }
}

impl Position {
    /// For a game stated by arithmetic, the numbers of each part. A part in which `WIN` has been
    /// played has none. Empty for any other game.
    pub fn numbers(&self) -> Vec<&[u64]> {
        let Some(sum) = self.sum.of::<NumberRuleset>() else {
            return Vec::new();
        };
        let points = sum.parts.iter().map(Summand::point);
        points
            .map(|point| point.map_or(&[][..], |point| point))
            .collect()
    }
}
