//! What a game says of itself: its names, its warnings, and how it was stated.

use super::game::{Game, Statement};
use crate::base::excerpt;
use crate::rules::PlayedOn;

impl Game {
    /// The same game under another name.
    pub fn named(mut self, name: &str) -> Self {
        self.name = name.into();
        self
    }

    /// The game's title, or else its code.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The [name](Self::name) as text for people shows it: [`printable`](crate::printable), cut
    /// short if it is long, and in [CGSuite's notation](Self::notation) if it is a code.
    #[doc(hidden)]
    pub fn label(&self) -> String {
        match self.notation() {
            Some(notation) if self.is_known_by_code() => excerpt(notation),
            Some(_) | None => excerpt(&self.name),
        }
    }

    /// Whether it has no name but its code.
    pub(super) fn is_known_by_code(&self) -> bool {
        self.code() == Some(self.name())
    }

    /// What is probably a mistake in the way that the game was stated, such as a pattern with a
    /// symbol that no move mentions. The game is played as it stands all the same.
    ///
    /// ```
    /// let game = grundy::Game::from_rules("moves = ['. -> X']\nwin = ['xxx']")?;
    /// assert!(game.warnings()[0].ends_with("did you mean `X`?"));
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// What its positions are made of.
    pub fn played_on(&self) -> PlayedOn {
        self.rules.played_on()
    }

    /// For a game stated by arithmetic, the names of the numbers that make up a position. Empty for
    /// any other game.
    pub fn numbers(&self) -> &[String] {
        self.rules.number_names()
    }

    /// For a heap game, its code or set in the shortest form.
    pub fn code(&self) -> Option<&str> {
        match &self.statement {
            Statement::Code(code) => Some(code),
            Statement::RuleFile { .. } | Statement::Name(_) => None,
        }
    }

    /// The same, with a code written as CGSuite writes it. [`Self::new`] reads either form.
    ///
    /// ```
    /// let game = grundy::Game::new("{2+=}.W")?;
    /// assert_eq!(game.notation(), Some("{2+}=.&32;"));
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn notation(&self) -> Option<&str> {
        self.notation.as_deref()
    }

    /// For a game that a rule file states, the text of that file. An inline `rule:` is given as the
    /// file that would state it.
    pub fn rules(&self) -> Option<&str> {
        match &self.statement {
            Statement::Code(_) | Statement::Name(_) => None,
            Statement::RuleFile { text, .. } => Some(text),
        }
    }

    /// For a built-in game that has no [code](Self::code) and no [rules](Self::rules), such as
    /// `chomp`, the name by which [`Self::new`] makes it again.
    #[doc(hidden)]
    pub fn built_in_name(&self) -> Option<&'static str> {
        match self.statement {
            Statement::Name(name) => Some(name),
            Statement::Code(_) | Statement::RuleFile { .. } => None,
        }
    }

    /// Whether it is played on rings.
    pub fn is_ring(&self) -> bool {
        matches!(self.statement, Statement::RuleFile { ring: true, .. })
    }
}
