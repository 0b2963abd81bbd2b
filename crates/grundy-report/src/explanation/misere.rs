//! The reason for an outcome in misère play.
//!
//! It shows the components, and says by what rule they decide. For a win it then names a winning
//! move and, where that helps, shows the same of the lost position that it leaves.

use grundy::{Component, Grounds, Nimber, Position, Reason, Result, Solver};

use super::components::{with_column, with_xor};
use super::{mex, options};
use crate::presentation::presentation_of;
use crate::screen::Screen;

/// The sentences that lead from a table of components to the outcome.
pub(super) struct Account {
    /// What the table has for each component.
    pub entries: Entries,
    /// What those mean.
    pub premise: String,
    pub conclusion: String,
}

/// What stands beside each component.
#[derive(Clone, Copy)]
pub(super) enum Entries {
    /// A value, which xors with the others.
    Values,
    /// An element of a quotient.
    Elements,
    /// A misère value, which does not add.
    MisereValues,
}

impl Entries {
    pub fn heading(self) -> &'static str {
        match self {
            Self::Values => "value",
            Self::Elements => "element",
            Self::MisereValues => "misère value",
        }
    }
}

/// `reason`, which the solver gave for `position`, in words and tables.
pub(super) fn worded(
    solver: &mut Solver,
    position: &Position,
    reason: Reason,
    screen: Screen,
) -> Result<String> {
    let grounds = reason.grounds;
    if grounds == Grounds::Ended {
        return Ok(ended(position, screen));
    }
    let winning_move = solver.solve(position, 1)?.winning_moves.pop();
    let first = account(position, &reason, winning_move.is_none());
    let first_table = table(position, &reason, first.entries, screen);
    // There may be millions of components, and the next list needs their room.
    drop(reason);
    let mut text = format!("{first_table}\n{}\n{}\n", first.premise, first.conclusion);
    // On any other grounds the table has values of its own, and a short rule decides.
    if matches!(grounds, Grounds::Search | Grounds::Quotient)
        && let Some(mex) = options::of_misere_sum(solver, position)?
    {
        text += "\n";
        text += &mex::section(mex::MISERE_DEFINITION, "misère value", &[mex], screen);
    }
    let Some(winning_move) = winning_move else {
        return Ok(text);
    };

    let presentation = presentation_of(position.game());
    let before_move = presentation.words().before_move;
    let worded = presentation.word_move(position, &winning_move);
    text += &format!("After {before_move} {worded}");
    // A search would show nothing new, and a second quotient may give the letters other meanings.
    if matches!(grounds, Grounds::Search | Grounds::Quotient) {
        return Ok(text + ", the opponent loses.\n\n");
    }
    let after = position.play(&winning_move)?;
    text += ":\n\n";
    if let Some(reason) = solver.reason(&after)? {
        let second = account(&after, &reason, true);
        text += &format!("{}\n", table(&after, &reason, second.entries, screen));
        if reason.grounds != grounds {
            text += &format!("{}\n", second.premise);
        }
        text += &format!("{}\n\n", second.conclusion);
    }
    Ok(text)
}

/// The reason for a position in which no one can move.
fn ended(position: &Position, screen: Screen) -> String {
    let picture = presentation_of(position.game()).draw(position, screen);
    let why = if position.is_won() {
        "A winning pattern is on the board, and in misère play whoever made it has lost."
    } else {
        "No move is left, and in misère play whoever moved last has lost."
    };
    format!("{picture}\n{why}\n")
}

fn table(position: &Position, reason: &Reason, entries: Entries, screen: Screen) -> String {
    let components = &reason.components;
    let heading = entries.heading();
    match entries {
        Entries::Values => with_xor(position, components, screen),
        Entries::Elements => {
            let element = |index: usize| reason.elements[index].clone();
            let total = reason.product.as_deref().map(|name| ["product", name]);
            with_column(position, components, heading, element, total, screen)
        }
        Entries::MisereValues => {
            let value = |index: usize| components[index].value.to_string();
            with_column(position, components, heading, value, None, screen)
        }
    }
}

pub(super) fn account(position: &Position, reason: &Reason, is_lost: bool) -> Account {
    let components = &reason.components;
    let noun = presentation_of(position.game()).words().component_name;
    let either = |lost: &str, won: &str| if is_lost { lost } else { won }.to_owned();
    match (reason.grounds, reason.product.as_deref()) {
        (Grounds::Nim, _) => Account {
            entries: Entries::Values,
            premise: format!("Each {noun} plays as the Nim heap of its value."),
            conclusion: rule_of_nim(components, is_lost).to_owned(),
        },
        (Grounds::NormalPlay, _) => Account {
            entries: Entries::Values,
            premise: "Play can end only with a move that loses at once, so this is normal play \
                      without such moves."
                .to_owned(),
            conclusion: either("An xor of 0 loses.", "An xor that is not 0 wins."),
        },
        (Grounds::Quotient, Some(product)) => {
            let is = either("is", "is not");
            Account {
                entries: Entries::Elements,
                premise: format!("Each {noun} has an element in a verified misère quotient."),
                conclusion: format!("Their product, {product}, {is} a losing element."),
            }
        }
        _ => {
            let premise = if components.len() == 1 {
                "A misère value of 0 is a loss, and a search gave this one."
            } else {
                "Misère values do not add, so the sum was searched whole."
            };
            Account {
                entries: Entries::MisereValues,
                premise: premise.to_owned(),
                conclusion: either("Every move leaves the opponent a win.", "Some move wins."),
            }
        }
    }
}

/// The part of misère Nim's rule that decides for heaps with the values of `components`.
fn rule_of_nim(components: &[Component], is_lost: bool) -> &'static str {
    let has_large_heap = components.iter().any(|each| each.value > Nimber(1));
    match (has_large_heap, is_lost) {
        (true, true) => "Some value is above 1, so an xor of 0 loses, as in normal play.",
        (true, false) => "Some value is above 1, so an xor that is not 0 wins, as in normal play.",
        (false, true) => "No value is above 1, so an odd number of 1s loses.",
        (false, false) => "No value is above 1, so an even number of 1s wins.",
    }
}
