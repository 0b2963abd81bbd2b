//! Reads arithmetic, with the precedence that Python gives its operators.

use super::parser::{Bulk, Measured, Parsed, Parser};
use super::tokens::{Lexeme, Token};
use super::words::{callable, is_keyword};
use crate::rules::arithmetic::operators::{Binary, Unary};
use crate::rules::arithmetic::syntax::Expr;
use crate::rules::rule_file::StringFault;

/// How tightly an operator binds, loosest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Precedence {
    Loosest,
    Or,
    And,
    Not,
    Comparison,
    BitOr,
    BitXor,
    BitAnd,
    Shift,
    Sum,
    Product,
    Sign,
    Power,
}

/// The operator that `token` is, if it stands between two numbers.
fn infix(token: Token) -> Option<(Binary, Precedence)> {
    let (Lexeme::Sign(text) | Lexeme::Word(text)) = token.lexeme else {
        return None;
    };
    Some(match text {
        "or" => (Binary::Or, Precedence::Or),
        "and" => (Binary::And, Precedence::And),
        "<" => (Binary::Less, Precedence::Comparison),
        "<=" => (Binary::LessOrEqual, Precedence::Comparison),
        ">" => (Binary::Greater, Precedence::Comparison),
        ">=" => (Binary::GreaterOrEqual, Precedence::Comparison),
        "==" => (Binary::Equal, Precedence::Comparison),
        "!=" => (Binary::NotEqual, Precedence::Comparison),
        "|" => (Binary::BitOr, Precedence::BitOr),
        "^" => (Binary::BitXor, Precedence::BitXor),
        "&" => (Binary::BitAnd, Precedence::BitAnd),
        "<<" => (Binary::ShiftLeft, Precedence::Shift),
        ">>" => (Binary::ShiftRight, Precedence::Shift),
        "+" => (Binary::Add, Precedence::Sum),
        "-" => (Binary::Subtract, Precedence::Sum),
        "*" => (Binary::Multiply, Precedence::Product),
        "//" => (Binary::Divide, Precedence::Product),
        "%" => (Binary::Remainder, Precedence::Product),
        "**" => (Binary::Power, Precedence::Power),
        _ => return None,
    })
}

impl Parser<'_> {
    pub fn expression(&mut self) -> Parsed<Measured> {
        self.tighter_than(Precedence::Loosest)
    }

    /// As much of an expression as has no operator that binds more loosely than a sum.
    pub fn sum(&mut self) -> Parsed<Measured> {
        self.tighter_than(Precedence::Shift)
    }

    /// An expression whose operators all bind more tightly than `outer`.
    fn tighter_than(&mut self, outer: Precedence) -> Parsed<Measured> {
        let mut left = self.operand(outer)?;
        loop {
            if outer < Precedence::Comparison && self.is_at_comparison() {
                left = self.comparisons(left)?;
            }
            let next = infix(self.peek()).filter(|&(_, precedence)| precedence > outer);
            let Some((operator, precedence)) = next else {
                return Ok(left);
            };
            let at = self.advance().at;
            let right = if operator == Binary::Power {
                // Powers group from the right.
                self.nested(|parser| parser.tighter_than(Precedence::Sign))?
            } else {
                self.tighter_than(precedence)?
            };
            left = self.binary(operator, left, right, at)?;
        }
    }

    fn is_at_comparison(&self) -> bool {
        let is_sign = infix(self.peek()).is_some_and(|(operator, _)| operator.is_comparison());
        is_sign || self.is_at_membership()
    }

    fn is_at_membership(&self) -> bool {
        self.peek().is("in") || (self.peek().is("not") && self.ahead(1).is("in"))
    }

    /// The chain of comparisons that starts with `left`. `a < b < c` becomes `a < b and b < c`.
    fn comparisons(&mut self, left: Measured) -> Parsed<Measured> {
        let (mut chain, mut last) = self.comparison(left)?;
        while self.is_at_comparison() {
            let at = self.peek().at;
            let Some(left) = last else {
                return Err(self.fault("a list cannot be compared; join two tests with `and`"));
            };
            self.grow(left.bulk.size)?;
            let (link, right) = self.comparison(left)?;
            chain = self.binary(Binary::And, chain, link, at)?;
            last = right;
        }
        Ok(chain)
    }

    /// One comparison of `left` with what follows, and its right side unless that is a list.
    fn comparison(&mut self, left: Measured) -> Parsed<(Measured, Option<Measured>)> {
        let token = self.advance();
        if let Some((operator, precedence)) = infix(token) {
            let right = self.tighter_than(precedence)?;
            let compared = self.binary(operator, left, right.clone(), token.at)?;
            return Ok((compared, Some(right)));
        }
        let is_negated = token.is("not");
        if is_negated {
            self.expect("in")?;
        }
        let list = self.list()?;
        let follows = infix(self.peek());
        if follows.is_some_and(|(_, precedence)| precedence > Precedence::Comparison) {
            return Err(self.fault("there is no arithmetic on lists; put the test in brackets"));
        }
        let membership = Expr::In {
            item: left.read.into(),
            list: list.read.into(),
        };
        let mut test = self.measure(membership, left.bulk.beside(list.bulk))?;
        if is_negated {
            test = self.unary(Unary::Not, test, token.at)?;
        }
        Ok((test, None))
    }

    /// A number, a name, a call or a bracket, with any signs before it.
    fn operand(&mut self, outer: Precedence) -> Parsed<Measured> {
        let token = self.peek();
        match token.lexeme {
            Lexeme::Word("not") if outer <= Precedence::Not => {
                self.advance();
                let operand = self.nested(|parser| parser.tighter_than(Precedence::Not))?;
                self.unary(Unary::Not, operand, token.at)
            }
            Lexeme::Sign(sign @ ("-" | "+")) => {
                self.advance();
                let operand = self.nested(|parser| parser.tighter_than(Precedence::Sign))?;
                if sign == "+" {
                    return Ok(operand);
                }
                self.unary(Unary::Negate, operand, token.at)
            }
            Lexeme::Sign("(") => self.in_brackets(),
            Lexeme::Number(number) => {
                self.advance();
                self.made(Expr::Number(number), Bulk::default())
            }
            Lexeme::Word(word) if !is_keyword(word) => self.named(word),
            _ => Err(self.not_a_number()),
        }
    }

    fn in_brackets(&mut self) -> Parsed<Measured> {
        self.advance();
        self.nested(|parser| {
            let inner = parser.expression()?;
            if parser.peek().is(",") {
                return Err(parser.fault(
                    "expected one number here, and found several; a position has those that `heap` \
                     names, and separate heaps are written `Sum(a, b)`",
                ));
            }
            parser.expect(")")?;
            Ok(inner)
        })
    }

    fn named(&mut self, word: &str) -> Parsed<Measured> {
        if callable(word).is_some() || self.ahead(1).is("(") {
            return self.call(word);
        }
        if self.ahead(1).lexeme == Lexeme::Stray(".") {
            self.advance();
            return Err(self.expected("an operator"));
        }
        let variable = self.resolve(word)?;
        self.advance();
        self.made(variable, Bulk::default())
    }

    fn not_a_number(&self) -> StringFault {
        match self.peek().lexeme {
            Lexeme::Word(word @ ("Sum" | "WIN")) => self.fault(format!(
                "`{word}` is a whole result, and cannot stand for a number"
            )),
            Lexeme::Sign("[") => self.fault(
                "expected a number, and found a list; loop over it, as in n - k for k in [1, 2]",
            ),
            _ => self.expected("a number or a name"),
        }
    }

    /// Counts `expr`, which may be a constant, over operands of the bulk `below`.
    fn made(&mut self, expr: Expr, below: Bulk) -> Parsed<Measured> {
        if let Expr::Number(number) = expr {
            self.largest_constant = self.largest_constant.max(number.unsigned_abs());
        }
        self.measure(expr, below)
    }

    pub fn unary(&mut self, operator: Unary, operand: Measured, at: usize) -> Parsed<Measured> {
        self.made(Expr::unary(operator, operand.read, at), operand.bulk)
    }

    pub fn binary(
        &mut self,
        operator: Binary,
        left: Measured,
        right: Measured,
        at: usize,
    ) -> Parsed<Measured> {
        let below = left.bulk.beside(right.bulk);
        self.made(Expr::binary(operator, left.read, right.read, at), below)
    }
}
