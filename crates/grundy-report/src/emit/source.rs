//! What front ends call: the source for a game, for a move function's values, or for a law.

use grundy::blueprint::SystemPlan;
use grundy::law_form::LawStatement;
use grundy::{Error, ErrorKind, Game, Pattern, Quotient, Result, Solver, Status};

use super::cpp::Cpp;
use super::draft::Source;
use super::frame::{Argument, Body, FileFrame, part_noun};
use super::heading::{commented, game_lines, opening};
use super::python::Python;
use super::rust::Rust;
use super::syntax::Syntax;
use super::{from_quotient, of_search, of_system};
use crate::pattern::how_to_look_further;

/// The last size that source is written for, where there is no period and no limit is given.
const DEFAULT_LAST: u64 = 10_000;

/// A language in which source can be emitted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    /// C++.
    Cpp,
    /// Python 3.
    Python,
    /// Rust.
    Rust,
}

impl Language {
    fn syntax(self) -> &'static dyn Syntax {
        match self {
            Self::Cpp => &Cpp,
            Self::Python => &Python,
            Self::Rust => &Rust,
        }
    }
}

/// Source for `pattern`, which the solver found under this `limit`. Without a period or a law it
/// goes as far as that. In misère play it is `wins(heaps)`, which needs a proof.
pub fn source(
    language: Language,
    solver: &mut Solver,
    pattern: &Pattern,
    limit: Option<u64>,
) -> Result<Source> {
    let syntax = language.syntax();
    if let Some(quotient) = &pattern.quotient {
        return misere_source(syntax, solver.game(), pattern, quotient);
    }
    let last = limit.unwrap_or(DEFAULT_LAST).min(pattern.computed_to);
    let frame = FileFrame::of_game(syntax, solver.game(), pattern);
    let needs_only_law = frame.has_law_of_values() && matches!(frame.takes, Argument::Sizes(_));
    if !needs_only_law && let Some(plan) = SystemPlan::of(solver, pattern)? {
        return of_system::source(&frame, solver, pattern, &plan, last);
    }
    of_search::source(&frame, solver, pattern, last)
}

/// Source for the move function called `name`, whose `values` have this `pattern`.
pub fn function_source(
    language: Language,
    name: &str,
    pattern: &Pattern,
    values: &[u32],
) -> Result<Source> {
    let law = pattern.law.as_ref().map(|law| law.statement());
    of_search::of_values(
        &FileFrame::of_name(language.syntax(), name, law),
        pattern,
        values,
    )
}

/// Source for `law` alone, of the game called `name`.
pub fn law_source(language: Language, name: &str, law: &LawStatement) -> String {
    let frame = FileFrame::of_name(language.syntax(), name, Some(law));
    frame.source(&Body::default()).text
}

/// Source for the `quotient` of `pattern`.
fn misere_source(
    syntax: &dyn Syntax,
    game: &Game,
    pattern: &Pattern,
    quotient: &Quotient,
) -> Result<Source> {
    let Status::Proved(proved) = &pattern.status else {
        let message = format!(
            "source for misère play needs a proved quotient, and no period was found up to \
             n = {}{}",
            pattern.computed_to,
            how_to_look_further(pattern)
        );
        return Err(Error::new(ErrorKind::Limit, message));
    };
    let title = "Misere play, in which whoever moves last loses: proved for every sum";
    let mut lines = opening(title, &game_lines(game));
    lines.push(format!(
        "wins(heaps) says whether the player to move wins a sum, given the n of each {} in it.",
        part_noun(game)
    ));
    let wins = from_quotient::wins(quotient, proved.formula());
    let source = Source {
        text: commented(syntax, &lines) + &syntax.wins(&wins),
        warnings: Vec::new(),
    };
    Ok(source.excused("the quotient is large"))
}
