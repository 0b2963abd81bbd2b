//! Reads a whole move: its result, and then its `for` and `if` clauses.

use super::calls::ROUND;
use super::parser::{MOST_NESTED, Parsed, Parser, Scope};
use super::tokens::Lexeme;
use super::words::check_name;
use crate::base::excerpt;
use crate::rules::arithmetic::operators::Binary;
use crate::rules::arithmetic::syntax::{Clause, Expr, List, MoveRule, SumTerm, Yield};
use crate::rules::rule_file::StringFault;

pub(in crate::rules::arithmetic) fn read_move(text: &str, scope: Scope) -> Parsed<MoveRule> {
    let mut parser = Parser::new(text, scope);
    let result = parser.result()?;
    let clauses = parser.clauses()?;
    let looped = parser.loop_variables.iter().map(|&name| name.to_owned());
    Ok(MoveRule {
        text: text.into(),
        variables: scope.numbers.iter().cloned().chain(looped).collect(),
        clauses,
        result,
        size: parser.size,
        largest_constant: parser.largest_constant,
    })
}

impl Parser<'_> {
    fn result(&mut self) -> Parsed<Yield> {
        if self.eat("WIN") {
            return Ok(Yield::Win);
        }
        if self.eat("Sum") {
            let terms = self.bracketed(ROUND, Self::terms)?;
            return Ok(Yield::Sum(terms.concat()));
        }
        if self.opens_whole_result() {
            return self.in_spare_brackets(Self::result);
        }
        Ok(Yield::Sum(vec![self.position()?]))
    }

    /// Whether the next token is a bracket round `Sum` or `WIN`.
    pub fn opens_whole_result(&self) -> bool {
        self.peek().is("(") && (self.ahead(1).is("Sum") || self.ahead(1).is("WIN"))
    }

    pub fn in_spare_brackets<T>(&mut self, read: fn(&mut Self) -> Parsed<T>) -> Parsed<T> {
        self.advance();
        self.nested(|parser| {
            let inner = read(parser)?;
            parser.expect(")")?;
            Ok(inner)
        })
    }

    /// One argument of `Sum`: a position, or a starred list of them.
    fn terms(&mut self) -> Parsed<Vec<SumTerm>> {
        if !self.peek().is("*") {
            return Ok(vec![self.position()?]);
        }
        if self.scope.numbers.len() > 1 {
            return Err(self.fault("`*` spreads a list of single numbers; name each position"));
        }
        self.advance();
        Ok(match self.list()?.read {
            List::Items(items) => {
                let position = |item| SumTerm::Position(vec![item]);
                items.into_iter().map(position).collect()
            }
            list @ (List::Range { .. } | List::Of { .. }) => vec![SumTerm::Each(list)],
        })
    }

    pub fn position(&mut self) -> Parsed<SumTerm> {
        let names = self.scope.numbers;
        if names.len() == 1 {
            return Ok(SumTerm::Position(vec![self.expression()?.read]));
        }
        if self.peek().is("(") && self.ahead(1).is("(") && !self.opens_tuple() {
            return self.in_spare_brackets(Self::position);
        }
        let at = self.peek().at;
        let mut numbers = Vec::new();
        if self.peek().is("(") {
            numbers = self.bracketed(ROUND, |parser| Ok(parser.expression()?.read))?;
        }
        if numbers.len() != names.len() {
            let (count, example) = (names.len(), excerpt(&names.join(", ")));
            let message = format!("a position is {count} numbers in brackets, as in ({example})");
            return Err(StringFault::new(at, message));
        }
        Ok(SumTerm::Position(numbers))
    }

    fn clauses(&mut self) -> Parsed<Vec<Clause>> {
        self.bound = 0;
        let mut clauses = Vec::new();
        while self.peek().lexeme != Lexeme::End {
            if self.eat("for") {
                clauses.push(self.for_clause()?);
            } else if self.eat("if") {
                add_conditions(self.expression()?.read, &mut clauses);
            } else if self.peek().is(",") {
                return Err(self.fault(
                    "a move has one result; write `Sum(a, b)` for separate heaps, and each other \
                     choice as a move of its own",
                ));
            } else {
                return Err(self.expected("an operator, `for` or `if`"));
            }
        }
        Ok(clauses)
    }

    /// What follows a `for`.
    fn for_clause(&mut self) -> Parsed<Clause> {
        if self.bound == MOST_NESTED {
            return Err(self.fault(format!("a move may nest at most {MOST_NESTED} deep")));
        }
        if self.peek().is("(") || self.ahead(1).is(",") {
            return Err(self.fault("a `for` has one variable; write a `for`, or a move, for each"));
        }
        let Lexeme::Word(name) = self.peek().lexeme else {
            return Err(self.expected("a name"));
        };
        let earlier = self.loop_variables[..self.bound].iter();
        let earlier: Vec<String> = earlier.map(|&name| name.into()).collect();
        check_name(name, &earlier).map_err(|problem| self.fault(problem))?;
        self.advance();
        self.expect("in")?;
        let list = self.list()?.read;
        let slot = self.scope.numbers.len() + self.bound;
        self.bound += 1;
        Ok(Clause::For { slot, list })
    }
}

/// Adds a clause for each side of an `and`, so that the engine can look at them one by one.
fn add_conditions(condition: Expr, clauses: &mut Vec<Clause>) {
    match condition {
        Expr::Binary {
            operator: Binary::And,
            left,
            right,
            ..
        } => {
            add_conditions(*left, clauses);
            add_conditions(*right, clauses);
        }
        _ => clauses.push(Clause::If(condition)),
    }
}
