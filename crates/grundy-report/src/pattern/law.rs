//! A law, with how far it can be trusted.

use grundy::{Law, LawOf};

use crate::screen::{Screen, in_lines};

/// Where a law may be broken into lines, the best places first.
const BREAKS: [&str; 3] = ["; ", ", ", " "];

/// The claim that the game shown as `name` has `law`, and the law itself. `advice` ends the claim.
pub(super) fn conjectured_law(name: &str, law: &Law, advice: &str) -> String {
    let last = law.tested_to();
    let subject = match law.of() {
        LawOf::Values => "values",
        LawOf::Outcomes => "outcomes",
    };
    let mut text = format!("conjectured, not proved: the {subject} of {name} follow a law\n");
    for line in wrapped(law.text(), Screen::PLAIN.width() - "  ".len()) {
        text += &format!("  {line}\n");
    }
    let fitted = law.fitted_to();
    text + &format!("fitted up to n = {fitted} and tested up to {last}, with no period{advice}\n")
}

/// A law's `text` in lines of at most `width` characters.
pub(crate) fn wrapped(text: &str, width: usize) -> Vec<String> {
    in_lines(pieces(text, &BREAKS, width), width)
}

/// `text` in pieces that each fit `width`, cut at the best of `breaks` that will do.
fn pieces<'a>(text: &'a str, breaks: &[&str], width: usize) -> Vec<&'a str> {
    let Some((best, others)) = breaks.split_first().filter(|_| text.len() > width) else {
        return vec![text];
    };
    let cut = text.split_inclusive(best).map(str::trim_end);
    cut.flat_map(|piece| pieces(piece, others, width)).collect()
}
