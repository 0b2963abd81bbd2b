//! Reads the [outline](MoveOutline) of a move that is known to be sound.

use super::calls::ROUND;
use super::parser::{Parsed, Parser, Scope};
use super::tokens::Lexeme;
use super::words::{Callable, callable};
use crate::rules::arithmetic::outline::{
    ArgumentOutline, ClauseOutline, ListOutline, MoveOutline, ResultOutline, TermOutline,
};

/// `numbers` and `parameters` are those of the move's rule file.
pub(in crate::rules) fn read_outline(
    text: &str,
    numbers: &[String],
    parameters: &[(String, i64)],
) -> Parsed<MoveOutline> {
    let scope = Scope {
        numbers,
        parameters,
    };
    let mut parser = Parser::new(text, scope);
    let result = parser.result_outline()?;
    let mut clauses = Vec::new();
    while parser.peek().lexeme != Lexeme::End {
        clauses.push(parser.clause_outline()?);
    }
    Ok(MoveOutline { result, clauses })
}

impl Parser<'_> {
    fn result_outline(&mut self) -> Parsed<ResultOutline> {
        if self.eat("WIN") {
            return Ok(ResultOutline::Win);
        }
        if self.eat("Sum") {
            return Ok(ResultOutline::Sum(
                self.bracketed(ROUND, Self::term_outline)?,
            ));
        }
        if self.opens_whole_result() {
            return self.in_spare_brackets(Self::result_outline);
        }
        Ok(ResultOutline::Position(self.text_of(Self::position)?))
    }

    fn term_outline(&mut self) -> Parsed<TermOutline> {
        if self.eat("*") {
            return Ok(TermOutline::Each(self.list_outline()?));
        }
        Ok(TermOutline::Position(self.text_of(Self::position)?))
    }

    fn clause_outline(&mut self) -> Parsed<ClauseOutline> {
        if self.eat("for") {
            let variable = self.text_of(|parser| Ok(parser.advance()))?;
            self.expect("in")?;
            let list = self.list_outline()?;
            return Ok(ClauseOutline::For { variable, list });
        }
        let condition = self.text_of(|parser| {
            parser.expect("if")?;
            parser.expression()
        });
        condition.map(ClauseOutline::If)
    }

    fn list_outline(&mut self) -> Parsed<ListOutline> {
        let Lexeme::Word(word) = self.peek().lexeme else {
            return Ok(ListOutline::Items(self.text_of(Self::list)?));
        };
        self.advance();
        let mut arguments = self.bracketed(ROUND, Self::argument_outline)?;
        Ok(match callable(word) {
            Some(Callable::List(function)) => {
                let argument = arguments.remove(0).text;
                ListOutline::Of { function, argument }
            }
            _ => ListOutline::Range(arguments),
        })
    }

    fn argument_outline(&mut self) -> Parsed<ArgumentOutline> {
        let is_sum = self.look_ahead(|parser| {
            parser.sum().is_ok() && (parser.peek().is(",") || parser.peek().is(")"))
        });
        let text = self.text_of(Self::expression)?;
        Ok(ArgumentOutline { text, is_sum })
    }
}
