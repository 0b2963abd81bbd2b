//! The function for a sequence that has a formula.
//!
//! The preperiod is an array. After it the value is `cycle[residue] + periods * saltus[residue]`,
//! with whatever is not needed left out, so that Nim's function is just `n`.

use grundy::Formula;

use super::syntax::{Array, Function, Rest, Syntax};
use crate::number::to_usize;

/// A number that may depend on the residue of a size, in its simplest form.
enum ByResidue {
    /// The same for every residue.
    Constant(u64),
    /// The residue itself.
    Residue,
    /// An element of this array.
    Element(Array),
}

impl ByResidue {
    /// The term with these `values`, one for each residue. `name` is for its array, if any.
    fn new(name: &'static str, values: Vec<u64>, period: u64) -> Self {
        if let [only] = values[..] {
            Self::Constant(only)
        } else if values.iter().copied().eq(0..period) {
            Self::Residue
        } else {
            Self::Element(Array { name, values })
        }
    }

    /// The term as source, given the expression for the residue.
    fn spelt(&self, syntax: &dyn Syntax, residue: &str) -> String {
        match self {
            Self::Constant(number) => number.to_string(),
            Self::Residue => residue.to_owned(),
            Self::Element(array) => syntax.element(array.name, residue),
        }
    }
}

/// How many numbers the function for `formula` lists, but for a saltus that differs by residue.
pub(super) fn listed(formula: &Formula) -> u64 {
    let values = formula.values().unwrap_or_default();
    let cycle = values.iter().skip(to_usize(formula.preperiod()));
    if cycle.map(|&value| u64::from(value)).eq(0..formula.period()) {
        return formula.preperiod();
    }
    formula.preperiod() + formula.period()
}

/// The function that gives the values of `formula`.
pub(super) fn function(syntax: &dyn Syntax, formula: &Formula) -> Function {
    let preperiod = formula.preperiod();
    let period = formula.period();
    let values = formula.values().unwrap_or_default();
    let (first, cycle) = values.split_at(to_usize(preperiod));

    let cycle = ByResidue::new(
        "cycle",
        cycle.iter().copied().map(u64::from).collect(),
        period,
    );
    let saltus = match formula.saltus() {
        Some(saltus) => ByResidue::Constant(saltus),
        None => {
            let rises = (preperiod..preperiod + period).map(|n| formula.saltus_at(n));
            ByResidue::new("saltus", rises.collect(), period)
        }
    };

    let rest = Rest::Returns(expression(syntax, formula, &cycle, &saltus));
    let mut function = Function::new(first, rest);
    for term in [cycle, saltus] {
        if let ByResidue::Element(array) = term {
            function.arrays.push(array);
        }
    }
    function
}

/// The value of a size `n` that is past the preperiod.
fn expression(
    syntax: &dyn Syntax,
    formula: &Formula,
    cycle: &ByResidue,
    saltus: &ByResidue,
) -> String {
    let period = formula.period();
    let past = match formula.preperiod() {
        0 => "n".to_owned(),
        preperiod => format!("(n - {preperiod})"),
    };
    let residue = format!("{past} % {period}");
    let periods = if period == 1 {
        past
    } else {
        format!("({past} {} {period})", syntax.division())
    };

    let base = cycle.spelt(syntax, &residue);
    let factor = saltus.spelt(syntax, &residue);
    let rise = match saltus {
        ByResidue::Constant(0) => return base,
        ByResidue::Constant(1) => periods,
        ByResidue::Residue => format!("{periods} * ({factor})"),
        ByResidue::Constant(_) | ByResidue::Element(_) => format!("{periods} * {factor}"),
    };
    if base == "0" && rise == "n" {
        return rise;
    }
    format!("{base} + {rise}")
}
