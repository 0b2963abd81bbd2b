//! Describes a strip game: its rule file, and how its boards fall into segments.

use grundy::{Derivation, Result, Solver};

use crate::presentation::rule_file::rule_file;
use crate::text::columns;

const SEARCHED: &str = "The empty strip does not fall into finitely many kinds of segment, \
                        so positions are searched.\n";

/// The rule file of the solver's game, and what follows from it.
pub(super) fn describe(solver: &mut Solver) -> Result<String> {
    let rules = rule_file(solver.game());
    // The equalities between segments and octal games are those of normal play.
    if solver.game().is_misere() {
        return Ok(rules);
    }
    let consequences = match solver.derivation()? {
        Some(derivation) => segments(derivation),
        None => SEARCHED.to_owned(),
    };
    Ok(format!("{rules}\n{consequences}"))
}

/// The kinds of segment, their moves, and the octal games that equal the empty strip.
fn segments(derivation: Derivation) -> String {
    let kinds: Vec<[String; 2]> = derivation.kinds.into_iter().map(Into::into).collect();
    let codes: Vec<[String; 2]> = derivation.codes.into_iter().map(Into::into).collect();
    let mut text = format!("kinds of segment\n{}", columns(&kinds, "  "));
    text += &format!("\nmoves\n  {}\n", derivation.heaps.join("\n  "));
    if !codes.is_empty() {
        text += "\nthe empty strip of n cells, in octal games\n";
        text += &columns(&codes, "  ");
    }
    text
}
