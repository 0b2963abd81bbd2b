//! The functions for the sequences of a heap system.
//!
//! Many of them are one sequence at different shifts. One of those is an *origin*, and the others
//! *echo* it: they hold only their first few values.

use grundy::blueprint::{HeapReading, SystemPlan};

use super::from_formula;
use super::heading::with_comment;
use super::syntax::{Function, Rest, Syntax};
use crate::number::to_usize;
use crate::text::added;

/// A formula with up to this many values is plainer than an echo.
const SHORT_FORMULA: u64 = 12;

/// A function that gives the values of a reading at every size that is wanted.
pub(super) struct Origin<'a> {
    pub reading: &'a HeapReading,
    /// A call of it, up to the size: `grundy(` or `heap_value(2, `.
    pub call: String,
}

/// Writes the functions for the readings of one plan.
pub(super) struct ReadingWriter<'a> {
    syntax: &'a dyn Syntax,
    plan: &'a SystemPlan,
    origins: Vec<Origin<'a>>,
    /// Whether the origins are readings with formulas, and not the kinds of heap.
    uses_formulas: bool,
    /// For each reading, the expression for its value at `n`, once there is one.
    expressions: Vec<Option<String>>,
    /// The definitions so far.
    pub text: String,
}

/// A reading as its `first` values, and then an `expression`.
struct Echo<'a> {
    first: &'a [u32],
    expression: String,
}

/// The name of the function for the reading at `index`, which users know.
pub(super) fn function_name(index: usize) -> String {
    match index {
        0 => "grundy".to_owned(),
        _ => format!("grundy_kind{index}"),
    }
}

impl<'a> ReadingWriter<'a> {
    /// `text` defines the `origins`, one for each kind of heap. With none, every reading must have
    /// a formula.
    pub fn new(
        syntax: &'a dyn Syntax,
        plan: &'a SystemPlan,
        origins: Vec<Origin<'a>>,
        text: String,
    ) -> Self {
        Self {
            syntax,
            plan,
            uses_formulas: origins.is_empty(),
            origins,
            expressions: vec![None; plan.readings.len()],
            text,
        }
    }

    /// Defines the function for the reading at `index`, which users know.
    pub fn define_named(&mut self, index: usize) {
        self.define(index, &function_name(index));
    }

    /// An expression for the value of the reading at `index`, at the size `n`. It may define a
    /// function for that.
    pub fn expression(&mut self, index: usize) -> String {
        if let Some(known) = &self.expressions[index] {
            return known.clone();
        }
        let expression = match self.echo(&self.plan.readings[index]) {
            Some(echo) if echo.first.is_empty() => echo.expression,
            Some(echo) if echo.first.iter().all(|&value| value == 0) => {
                let is_short = format!("n < {}", echo.first.len());
                self.syntax
                    .phrases()
                    .choice(&is_short, "0", &echo.expression)
            }
            Some(_) | None => {
                let name = format!("segment_value{}", index + 1 - self.plan.named);
                self.define(index, &name);
                format!("{name}(n)")
            }
        };
        self.expressions[index] = Some(expression.clone());
        expression
    }

    fn define(&mut self, index: usize, name: &str) {
        let reading = &self.plan.readings[index];
        let formula = reading.formula.as_ref().filter(|_| self.uses_formulas);
        let is_short = formula.is_some_and(|each| from_formula::listed(each) <= SHORT_FORMULA);
        let function = match (self.echo(reading), formula) {
            (Some(echo), _) if !is_short => {
                Function::new(echo.first, Rest::Returns(echo.expression))
            }
            (_, Some(formula)) => {
                let call = format!("{name}(");
                self.origins.push(Origin { reading, call });
                from_formula::function(self.syntax, formula)
            }
            (_, None) => unreachable!("a reading has a formula, or its heaps are computed"),
        };
        let definition = self.syntax.function(name, &function);
        self.text += &match &reading.name {
            Some(kind) => {
                let about = format!("The value of {}.", self.syntax.literal(kind));
                with_comment(self.syntax, &about, &definition)
            }
            None => definition,
        };
    }

    /// The echo of `reading` that holds the fewest values, if it has one.
    fn echo(&self, reading: &'a HeapReading) -> Option<Echo<'a>> {
        let of_kind = self
            .origins
            .iter()
            .filter(|origin| origin.reading.kind == reading.kind);
        let echoes = of_kind.map(|origin| echo_of(reading, origin));
        echoes.min_by_key(|echo| echo.first.len())
    }
}

fn echo_of<'a>(reading: &'a HeapReading, origin: &Origin) -> Echo<'a> {
    let original = origin.reading;
    let delay = reading.shift - original.shift;
    let xor = reading.xor ^ original.xor;
    let differs = |&n: &usize| {
        let earlier = usize::try_from(n as i64 - delay).ok();
        let earlier = earlier.and_then(|earlier| original.start.get(earlier));
        earlier.is_none_or(|&value| value ^ xor != reading.start[n])
    };
    let both_regular = (original.regular_from as i64 + delay).max(reading.regular_from as i64);
    let last_difference = (0..to_usize(both_regular)).rfind(differs);
    let call = format!("{}n{})", origin.call, added((-delay).into()));
    Echo {
        first: &reading.start[..last_difference.map_or(0, |n| n + 1)],
        expression: if xor == 0 {
            call
        } else {
            format!("{call} ^ {xor}")
        },
    }
}
