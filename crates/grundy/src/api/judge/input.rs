//! Writes a judge's input, for boards that have been generated.

use super::cases::InputLayout;
use super::format::Judge;
use crate::api::Game;
use crate::base::{Error, Result};

impl Judge {
    /// Fails unless `game` is the one that the problem sets, under whatever name.
    pub(crate) fn check_game(self, game: &Game) -> Result<()> {
        let own = Game::new(self.game())?;
        let has_same_rules = match (own.strip_ruleset(), game.strip_ruleset()) {
            (Some(own), Some(given)) if !given.is_open() => {
                let (own, given) = (&own.rules, &given.rules);
                own.symbols == given.symbols
                    && own.rewrites == given.rewrites
                    && [&own.forbid, &own.win, &own.dead]
                        == [&given.forbid, &given.win, &given.dead]
            }
            _ => false,
        };
        if has_same_rules && !game.is_ring() && !game.is_misere() {
            return Ok(());
        }
        Err(Error::input(format!(
            "the format {} is only for `{}`, in normal play and not on a ring",
            self.name(),
            self.game()
        )))
    }

    /// Whether its verdict is about the player who began, and not the one who is to move.
    pub(crate) fn asks_who_began(self) -> bool {
        match self {
            Self::LightOj1401 | Self::Uva11534 => true,
            Self::Uva10561 | Self::LightOj1229 | Self::Uva11840 => false,
        }
    }

    /// The lines of an input that has a case for each of `boards`, which are written out.
    pub(crate) fn input_lines(self, mut boards: Vec<String>) -> Vec<String> {
        match self.layout() {
            InputLayout::Counted => {
                boards.insert(0, boards.len().to_string());
                boards
            }
            InputLayout::Lengths => {
                let with_length = |board: String| [board.len().to_string(), board];
                let cases = boards.into_iter().flat_map(with_length);
                cases.chain(["0".to_owned()]).collect()
            }
        }
    }
}
