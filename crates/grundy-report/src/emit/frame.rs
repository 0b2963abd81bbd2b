//! Puts an emitted file together: its heading, a law, the functions for values, and `wins`.

use grundy::law_form::LawStatement;
use grundy::{Game, LawOf, Pattern, PlayedOn, Status};

use super::draft::Source;
use super::from_law;
use super::heading::{commented, game_lines, name_lines, opening};
use super::syntax::Syntax;
use super::template::Filling;
use crate::pattern::wrapped;
use crate::presentation::presentation_of;

/// What stands for a position that can be won at once.
pub const NO_VALUE: u32 = u32::MAX;

/// The most characters of prose on one line of the heading.
const HEADING_WIDTH: usize = 90;

/// What every way to write one game's file has in common.
pub(super) struct FileFrame<'a> {
    pub syntax: &'a dyn Syntax,
    /// The lines of the heading that name the game.
    pub game: Vec<String>,
    pub law: Option<&'a LawStatement>,
    pub takes: Argument,
}

/// What `wins` is given.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Argument {
    /// The sizes of some parts, which are called this.
    Sizes(&'static str),
    /// The sizes of some empty rings.
    Rings,
    /// A board, if the game falls into segments.
    Board,
}

/// The functions for a game's values.
#[derive(Default)]
pub(super) struct Body {
    pub text: String,
    /// How far their values can be trusted, in words. It is empty if there are none.
    pub claim: String,
    /// The last size that can be won at once.
    pub last_gap: Option<usize>,
    /// Whether they include `wins(board)`.
    pub takes_boards: bool,
}

/// The claim for values that follow the period of `pattern`.
pub(super) fn periodic_claim(pattern: &Pattern) -> String {
    match pattern.status {
        Status::Proved(_) => "proved for every n".to_owned(),
        Status::Conjectured(_) | Status::None => {
            let last = pattern.computed_to;
            format!("conjectured from the values up to n = {last}; it may fail later")
        }
    }
}

/// The claim for values that end at size `last`.
pub(super) fn bounded_claim(last: u64) -> String {
    format!("exact for n up to {last}; a larger --limit goes further")
}

/// The last of `values` that stands for a position that can be won at once.
pub(super) fn last_gap(values: &[u32]) -> Option<usize> {
    values.iter().rposition(|&value| value == NO_VALUE)
}

/// What the members of a sum in `game` are called.
pub(super) fn part_noun(game: &Game) -> &'static str {
    match game.family() {
        Some(_) => "member",
        None => presentation_of(game).words().tabled,
    }
}

impl<'a> FileFrame<'a> {
    pub fn of_game(syntax: &'a dyn Syntax, game: &Game, pattern: &'a Pattern) -> Self {
        let takes = if game.played_on() != PlayedOn::Strips || game.family().is_some() {
            Argument::Sizes(part_noun(game))
        } else if game.is_ring() {
            Argument::Rings
        } else {
            Argument::Board
        };
        Self {
            syntax,
            game: game_lines(game),
            law: pattern.law.as_ref().map(|law| law.statement()),
            takes,
        }
    }

    /// The frame of a game that is known only by its `name`.
    pub fn of_name(syntax: &'a dyn Syntax, name: &str, law: Option<&'a LawStatement>) -> Self {
        Self {
            syntax,
            game: name_lines(name),
            law,
            takes: Argument::Sizes("position"),
        }
    }

    /// Whether the law gives `grundy(n)`.
    pub fn has_law_of_values(&self) -> bool {
        self.law.is_some_and(|law| law.of == LawOf::Values)
    }

    pub fn source(&self, body: &Body) -> Source {
        let mut code = String::new();
        let routines = self.law.map(from_law::routines).unwrap_or_default();
        code.extend(routines.iter().map(|each| self.syntax.routine(each)));
        code += &body.text;
        let has_values = self.has_law_of_values() || !body.text.is_empty();
        let mut warnings = Vec::new();
        match self.takes {
            Argument::Sizes(part) if has_values => code += &self.wins(part, body),
            Argument::Rings => {
                code += &self.wins("empty ring", body);
                warnings.push("there is no wins(board), since that is written only for strips with two ends".to_owned());
            }
            Argument::Board if !body.takes_boards => warnings.push(
                "there is no wins(board), since this game's strips do not fall into segments: each \
                 board has to be searched, as `grundy solve` does"
                    .to_owned(),
            ),
            Argument::Sizes(_) | Argument::Board => {}
        }
        let heading = commented(self.syntax, &self.heading(body, &warnings));
        let text = heading + &self.syntax.imports(&code) + &code;
        Source { text, warnings }
    }

    fn wins(&self, part: &str, body: &Body) -> String {
        Filling::default()
            .text("part", part)
            .flag("has_gaps", body.last_gap.is_some())
            .text("last_gap", body.last_gap.unwrap_or(0))
            .text("no_value", NO_VALUE)
            .lines(self.syntax.phrases().sum)
    }

    fn heading(&self, body: &Body, warnings: &[String]) -> Vec<String> {
        let claim = self.law.map_or_else(|| body.claim.clone(), law_claim);
        let mut lines = opening(&format!("Grundy values: {claim}"), &self.game);
        if let Some(law) = self.law {
            lines.extend(law_notes(law));
            if !body.text.is_empty() {
                lines.push(format!(
                    "The other functions do not rest on it. They are {}.",
                    body.claim
                ));
            }
        }
        if body.last_gap.is_some() {
            lines.push(format!(
                "{NO_VALUE} stands for no value: a move wins at once."
            ));
        }
        if body.takes_boards {
            let usage =
                "Call wins(board) or winning_cells(board), on a board that the rules allow.";
            lines.push(usage.to_owned());
        }
        for warning in warnings {
            lines.extend(wrapped(&format!("Note: {warning}."), HEADING_WIDTH));
        }
        lines
    }
}

fn law_claim(law: &LawStatement) -> String {
    let last = law.tested_to;
    format!("conjectured, by a law that holds up to n = {last}; it may fail later")
}

/// The lines of the heading that state `law`, and say what to expect of its source.
fn law_notes(law: &LawStatement) -> Vec<String> {
    let mut lines = wrapped(&format!("The law: {}.", law.text), HEADING_WIDTH);
    if law.of == LawOf::Outcomes {
        lines.push("loses(n) says whether the player to move loses.".to_owned());
    }
    let reach = if law.form.needs_factors() {
        "A call takes up to sqrt(n) steps to factorise n, and p^(3/4) to rank a prime p."
    } else {
        "It is for n up to 10^18."
    };
    lines.push(reach.to_owned());
    lines
}
