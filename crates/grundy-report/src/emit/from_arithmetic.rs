//! The options of position `n` of a game of one number, from its moves.

use grundy::blueprint::{NumberClause, NumberList, NumberMove, PlainTerm};
use indexmap::IndexSet;

use super::options::{OptionClause, OptionSet, RangeEnd};
use super::sums::as_factor;
use super::syntax::Syntax;
use super::template::Filling;

/// Writes the options of each move in turn.
pub(super) struct TermWriter<'a> {
    syntax: &'a dyn Syntax,
    /// The functions that the terms so far need to have defined.
    helpers: IndexSet<&'static str>,
    /// The name in each slot of the move at hand.
    names: Vec<String>,
}

/// How tightly an operator binds, where all three languages agree.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Binding {
    Comparison,
    Sum,
    Product,
}

impl<'a> TermWriter<'a> {
    pub fn new(syntax: &'a dyn Syntax) -> Self {
        Self {
            syntax,
            helpers: IndexSet::new(),
            names: Vec::new(),
        }
    }

    pub fn options(&mut self, rule: &NumberMove) -> OptionSet {
        self.names = safe_names(&rule.variables);
        let clauses = rule.clauses.iter().map(|each| self.clause(each)).collect();
        let mut values = Vec::new();
        for part in &rule.parts {
            let number = self.term(part);
            let filling = Filling::default().text("factor", as_factor(&number));
            let index = filling
                .text("number", number)
                .phrase(self.syntax.phrases().index);
            values.push(format!("g[{index}]"));
        }
        if values.is_empty() {
            values.push("0".to_owned());
        }
        OptionSet {
            clauses,
            value: values.join(" ^ "),
            is_signed: true,
        }
    }

    /// The definitions of the functions that the options call.
    pub fn helpers(&self) -> String {
        let wanting = |filling: Filling, &name| filling.flag(name, true);
        let filling = self.helpers.iter().fold(Filling::default(), wanting);
        filling.lines(self.syntax.phrases().helpers)
    }

    fn clause(&mut self, clause: &NumberClause) -> OptionClause {
        let (name, list) = match clause {
            NumberClause::If(condition) => return OptionClause::If(self.term(condition)),
            NumberClause::For { slot, list } => (self.names[*slot].clone(), list),
        };
        match list {
            NumberList::Range { start, stop, step } => OptionClause::Range {
                name,
                first: self.operand(start, Some(Binding::Comparison)),
                end: RangeEnd::Below(self.operand(stop, Some(Binding::Comparison))),
                step: *step,
            },
            NumberList::Items(items) => {
                let items = items.iter().map(|item| self.term(item)).collect();
                OptionClause::Items { name, items }
            }
            NumberList::Of(call) => {
                let list = self.term(call);
                OptionClause::Each { name, list }
            }
        }
    }

    fn term(&mut self, term: &PlainTerm) -> String {
        let phrases = self.syntax.phrases();
        match term {
            PlainTerm::Number(number) => number.to_string(),
            PlainTerm::Variable(slot) => self.names[*slot].clone(),
            PlainTerm::Infix(operator, left, right) => self.infix(operator, left, right),
            PlainTerm::Call(name, arguments) => {
                let arguments: Vec<_> = arguments.iter().map(|each| self.term(each)).collect();
                format!("{}({})", self.function(name), arguments.join(", "))
            }
            PlainTerm::Count(truth) => {
                let truth = self.term(truth);
                Filling::default()
                    .text("truth", truth)
                    .phrase(phrases.count)
            }
        }
    }

    fn infix(&mut self, operator: &str, left: &PlainTerm, right: &PlainTerm) -> String {
        let phrases = self.syntax.phrases();
        let binding = binding_of(operator);
        // Sums and products are read from the left, so a left operand may bind as loosely.
        let looser = match binding {
            Some(Binding::Product) => Some(Binding::Sum),
            Some(Binding::Sum | Binding::Comparison) => Some(Binding::Comparison),
            None => None,
        };
        let (left, right) = (self.operand(left, looser), self.operand(right, binding));
        let operator = match operator {
            "/" => self.syntax.division(),
            "&&" => phrases.and,
            "||" => phrases.or,
            other => other,
        };
        format!("{left} {operator} {right}")
    }

    /// `term`, in brackets unless it is sure to bind more tightly than `binding`.
    fn operand(&mut self, term: &PlainTerm, binding: Option<Binding>) -> String {
        let stands_alone = match term {
            PlainTerm::Infix(operator, ..) => binding.is_some() && binding_of(operator) > binding,
            PlainTerm::Number(number) => *number >= 0,
            PlainTerm::Variable(_) | PlainTerm::Call(..) | PlainTerm::Count(_) => true,
        };
        let text = self.term(term);
        if stands_alone {
            text
        } else {
            format!("({text})")
        }
    }

    fn function(&mut self, name: &'static str) -> String {
        let mut built_in = self.syntax.phrases().built_in.iter();
        if let Some((_, own)) = built_in.find(|(known, _)| *known == name) {
            return (*own).to_owned();
        }
        self.helpers.insert(name);
        format!("rule_{name}")
    }
}

fn binding_of(operator: &str) -> Option<Binding> {
    match operator {
        "*" | "/" | "%" => Some(Binding::Product),
        "+" | "-" => Some(Binding::Sum),
        "<" | "<=" | ">" | ">=" | "==" | "!=" => Some(Binding::Comparison),
        _ => None,
    }
}

/// Names for the `variables` of a move that can be no keyword, and hide nothing.
fn safe_names(variables: &[String]) -> Vec<String> {
    let mut names = vec!["n".to_owned()];
    for (slot, name) in variables.iter().enumerate().skip(1) {
        let is_letter =
            name.len() == 1 && name.starts_with(|letter: char| letter.is_ascii_lowercase());
        if is_letter && name != "g" && !names.contains(name) {
            names.push(name.clone());
        } else {
            names.push(format!("k{slot}"));
        }
    }
    names
}
