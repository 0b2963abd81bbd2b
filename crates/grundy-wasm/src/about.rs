//! The list of the built-in games, and what the page says about any one game.

use grundy::{Game, PlayedOn};
use grundy_report::games::in_words;
use grundy_report::play::part_noun;
use grundy_report::screen::Screen;
use serde::Serialize;

use crate::failure::{Remark, Result};
use crate::rule_file::rule_file_of;
use crate::setting::Setting;

/// A built-in game.
#[derive(Serialize)]
pub(crate) struct Listed {
    name: &'static str,
    title: String,
    played_on: &'static str,
    has_rule_file: bool,
}

pub(crate) fn catalogue() -> Result<Vec<Listed>> {
    let list = |name| {
        let game = Game::new(name)?;
        Ok(Listed {
            name,
            title: game.label(),
            played_on: played_on(&game),
            has_rule_file: rule_file_of(&game).is_some(),
        })
    };
    Game::built_in().map(list).collect()
}

#[derive(Serialize)]
pub(crate) struct About {
    title: String,
    played_on: &'static str,
    /// What one summand of a position is called.
    part_noun: &'static str,
    /// Whether the rules themselves say that play is misère.
    is_always_misere: bool,
    /// The rules in words, a paragraph each. That of a move starts with `- `.
    paragraphs: Vec<String>,
    rule_file: Option<String>,
    warnings: Vec<Remark>,
}

impl About {
    pub fn of(setting: &Setting) -> Result<Self> {
        let game = setting.game()?;
        // The page breaks its own lines.
        let words = in_words(&game, Screen::new(usize::MAX))?;
        let label = game.label();
        Ok(Self {
            title: if label.trim().is_empty() {
                "Untitled".to_owned()
            } else {
                label
            },
            played_on: played_on(&game),
            part_noun: part_noun(&game),
            is_always_misere: setting.stated_game()?.is_misere(),
            paragraphs: words.lines().map(|line| line.trim().to_owned()).collect(),
            rule_file: rule_file_of(&game),
            warnings: game
                .warnings()
                .iter()
                .map(|each| Remark::new(each))
                .collect(),
        })
    }
}

fn played_on(game: &Game) -> &'static str {
    match game.played_on() {
        PlayedOn::Heaps => "heaps",
        PlayedOn::Strips => "strips",
        PlayedOn::Numbers => "numbers",
        PlayedOn::Grids => "grids",
        PlayedOn::Graphs => "graphs",
        unknown => unreachable!("the page cannot draw games that are played on {unknown:?}"),
    }
}
