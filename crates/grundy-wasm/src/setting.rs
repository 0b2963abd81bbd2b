//! The game and the limits that come with every question.

use grundy::{Game, Options, PlayedOn, parse_number};
use serde::Deserialize;

use crate::failure::{Culprit, Failure, Result};
use crate::host::{Host, relay};

/// WebAssembly can address 4 GiB, but phones refuse far less, and freed memory is reused poorly.
const MAX_MEMORY: u64 = 1 << 30;

/// A game and its limits, as the user typed them. Whatever is left out is empty or off.
#[derive(Clone, Default, PartialEq, Eq, Deserialize)]
#[serde(default)]
pub(crate) struct Setting {
    /// A name, a code, a set or an inline rule.
    game: String,
    /// The text of a rule file, which takes the place of `game`.
    rules: Option<String>,
    ring: bool,
    misere: bool,
    /// The largest size to compute.
    limit: String,
    max_positions: String,
}

impl Setting {
    /// The game as its name or its rules state it, without the switches.
    pub fn stated_game(&self) -> Result<Game> {
        let game = match &self.rules {
            Some(rules) => Game::from_rules(rules),
            None => Game::new(&self.game),
        };
        game.map_err(|error| {
            let mut failure = Failure::from(error);
            if self.rules.is_none() && self.game.trim().to_lowercase().ends_with(".toml") {
                failure = Failure::new("the page reads no paths; open the file under Rules");
            }
            Failure::blaming(Culprit::Game)(failure)
        })
    }

    /// The game. The switch for rings stays set while rules are edited, so only strips heed it.
    pub fn game(&self) -> Result<Game> {
        let mut game = self.stated_game()?;
        if self.ring && game.played_on() == PlayedOn::Strips {
            game = game.ring()?;
        }
        Ok(if self.misere { game.misere() } else { game })
    }

    /// The largest size to compute, if the user has set one.
    pub fn limit(&self) -> Result<Option<u64>> {
        optional_number("Largest size", &self.limit)
    }

    /// The options for a solver that reports to `host`, with this `limit` on sizes.
    pub fn options(&self, limit: Option<u64>, host: &impl Host) -> Result<Options> {
        let host = host.clone();
        let mut options = Options::new()
            .threads(1)
            .max_memory(MAX_MEMORY)
            .observe(move |event| relay(&host, event));
        if let Some(limit) = limit {
            options = options.limit(limit);
        }
        if let Some(most) = optional_number("Most positions", &self.max_positions)? {
            options = options.max_positions(most);
        }
        Ok(options)
    }
}

/// The number in the page's field with this `label`. `None` if the field is blank.
pub(crate) fn optional_number(label: &str, text: &str) -> Result<Option<u64>> {
    if text.trim().is_empty() {
        return Ok(None);
    }
    let number = parse_number(text).map_err(|error| error.at(label))?;
    Ok(Some(number))
}
