//! A recurrence as a loop, which keeps the result as `total + scale * G(n)` while n shrinks.

use grundy::law_form::{Affine, ResidueCase, ResidueRecurrence};

use super::options::indented;
use super::routine::{Returns, Routine};
use super::sums::{as_factor, sum};
use super::syntax::FIRST;
use crate::text::joined;

/// Which of the loop's variables a recurrence needs.
#[derive(Clone, Copy)]
struct Needs {
    returns: Returns,
    /// For outcomes, the total is 1 while the outcome is the opposite of that of n.
    total: bool,
    scale: bool,
}

/// Gives `main` the body of `recurrence`, which holds past the first `first_len` sizes.
pub(super) fn write(recurrence: &ResidueRecurrence, first_len: usize, main: &mut Routine) {
    let cases = &recurrence.cases;
    let recurring = || cases.iter().filter(|case| case.times != 0);
    let is_of_values = main.returns == Returns::Number;
    let needs = Needs {
        returns: main.returns,
        total: recurring().any(|case| case.addend != Affine::default()),
        scale: is_of_values && recurring().any(|case| case.times != 1),
    };
    let may_fall =
        |case: &ResidueCase| case.times.min(case.addend.per_k).min(case.addend.constant) < 0;
    main.is_signed = is_of_values && recurring().any(may_fall);

    let mut lines = Vec::new();
    lines.extend(needs.total.then(|| "let total = 0".to_owned()));
    lines.extend(needs.scale.then(|| "let scale = 1".to_owned()));
    lines.push(format!("while n >= {first_len}:"));
    lines.extend(indented(choice_among(cases, needs)));
    lines.push(needs.finish(&format!("{FIRST}[n]")));
    main.body = lines.join("\n");
}

/// The lines that follow whichever of `cases` n is in. The last needs no test.
fn choice_among(cases: &[ResidueCase], needs: Needs) -> Vec<String> {
    let Some((last, others)) = cases.split_last() else {
        return Vec::new();
    };
    let mut lines = Vec::new();
    for case in others {
        lines.push(format!("if {}:", condition(case)));
        lines.extend(indented(steps(case, needs)));
        if case.times != 0 {
            lines.extend(indented(vec!["continue".to_owned()]));
        }
    }
    lines.extend(steps(last, needs));
    lines
}

fn condition(case: &ResidueCase) -> String {
    let residue = format!("n % {}", case.modulus);
    let runs: Vec<&[u64]> = case.residues.chunk_by(|a, b| a + 1 == *b).collect();
    let test = |run: &&[u64]| match **run {
        [0, .., last] => format!("{residue} <= {last}"),
        [first, .., last] if runs.len() == 1 => {
            format!("{residue} >= {first} && {residue} <= {last}")
        }
        [first, .., last] => format!("({residue} >= {first} && {residue} <= {last})"),
        _ => format!("{residue} == {}", run[0]),
    };
    joined(runs.iter().map(test), " || ")
}

fn steps(case: &ResidueCase, needs: Needs) -> Vec<String> {
    let addend = expression(case.addend, case.modulus);
    if case.times == 0 {
        return vec![needs.finish(&addend)];
    }
    let mut lines = Vec::new();
    if needs.returns == Returns::Truth {
        lines.extend((case.times < 0).then(|| "total ^= 1".to_owned()));
    } else {
        lines.extend((addend != "0").then(|| format!("total += {}", needs.scaled(&addend))));
        lines.extend((case.times != 1).then(|| format!("scale *= {}", case.times)));
    }
    lines.push(format!("n = {}", expression(case.argument, case.modulus)));
    lines
}

fn expression(affine: Affine, modulus: u64) -> String {
    sum(&[
        (affine.per_k, &format!("n / {modulus}")),
        (affine.per_r, &format!("n % {modulus}")),
        (affine.constant, ""),
    ])
}

impl Needs {
    fn scaled(self, entry: &str) -> String {
        match entry {
            _ if !self.scale => entry.to_owned(),
            "1" => "scale".to_owned(),
            _ => format!("scale * {}", as_factor(entry)),
        }
    }

    /// The line that returns the result, once the `entry` of n is known.
    fn finish(self, entry: &str) -> String {
        let result = match (self.returns, self.total, entry) {
            (Returns::Truth, true, _) => &format!("total != {entry}"),
            (Returns::Truth, false, "0") => "false",
            (Returns::Truth, false, "1") => "true",
            (Returns::Truth, false, _) => &format!("{entry} == 1"),
            (Returns::Number, true, "0") => "total",
            (Returns::Number, true, _) => &format!("total + {}", self.scaled(entry)),
            (Returns::Number, false, "0") => "0",
            (Returns::Number, false, _) => &self.scaled(entry),
        };
        format!("return {result}")
    }
}
