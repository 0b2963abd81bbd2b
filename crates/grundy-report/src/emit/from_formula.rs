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
    /// The residue divided by this, rounding down.
    Quotient(u64),
    /// An element of this array.
    Element(Array),
}

impl ByResidue {
    /// The term with these `values`, one for each residue. `name` is for its array, if any.
    fn new(name: &'static str, values: impl Iterator<Item = u64> + Clone) -> Self {
        Self::without_array(values.clone()).unwrap_or_else(|| {
            let values = values.collect();
            Self::Element(Array { name, values })
        })
    }

    fn without_array(values: impl Iterator<Item = u64> + Clone) -> Option<Self> {
        let first = values.clone().next()?;
        let Some(divisor) = values.clone().position(|value| value != first) else {
            return Some(Self::Constant(first));
        };
        let divisor = divisor as u64;
        let mut by_residue = (0..).zip(values);
        let are_quotients = by_residue.all(|(residue, value)| value == residue / divisor);
        are_quotients.then_some(Self::Quotient(divisor))
    }

    /// The term as source, given the expression for the residue.
    fn spelt(&self, syntax: &dyn Syntax, residue: &str) -> String {
        match self {
            Self::Constant(number) => number.to_string(),
            Self::Quotient(1) => residue.to_owned(),
            Self::Quotient(divisor) => format!("{residue} {} {divisor}", syntax.division()),
            Self::Element(array) => syntax.element(array.name, residue),
        }
    }
}

/// How many numbers the function for `formula` lists, but for a saltus that differs by residue.
pub(super) fn listed(formula: &Formula) -> u64 {
    if ByResidue::without_array(cycle_of(formula)).is_some() {
        return formula.preperiod();
    }
    formula.preperiod() + formula.period()
}

/// The values of the first period.
fn cycle_of(formula: &Formula) -> impl Iterator<Item = u64> + Clone {
    let values = formula.values().unwrap_or_default().iter();
    values
        .skip(to_usize(formula.preperiod()))
        .map(|&value| value.into())
}

/// The function that gives the values of `formula`.
pub(super) fn function(syntax: &dyn Syntax, formula: &Formula) -> Function {
    let preperiod = formula.preperiod();
    let period = formula.period();
    let values = formula.values().unwrap_or_default();
    let first = &values[..to_usize(preperiod)];

    let cycle = ByResidue::new("cycle", cycle_of(formula));
    let saltus = match formula.saltus() {
        Some(saltus) => ByResidue::Constant(saltus),
        None => {
            let rises = (preperiod..preperiod + period).map(|n| formula.saltus_at(n));
            ByResidue::new("saltus", rises)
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
        format!("{past} {} {period}", syntax.division())
    };

    let base = cycle.spelt(syntax, &residue);
    let factor = saltus.spelt(syntax, &residue);
    let rise = match saltus {
        ByResidue::Constant(0) => return base,
        ByResidue::Constant(1) => periods,
        ByResidue::Quotient(_) => format!("{periods} * ({factor})"),
        ByResidue::Constant(_) | ByResidue::Element(_) => format!("{periods} * {factor}"),
    };
    // Rust warns of brackets round a whole result.
    if base == "0" && !rise.starts_with('(') {
        return rise;
    }
    format!("{base} + {rise}")
}
