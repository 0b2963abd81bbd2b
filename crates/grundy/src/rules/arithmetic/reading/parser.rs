//! A place in the tokens of one move, with the names that are known there and the limits on size.

use super::tokens::{Lexeme, Token, lexeme, tokens};
use super::words::unknown_name;
use crate::base::excerpt;
use crate::rules::arithmetic::syntax::Expr;
use crate::rules::rule_file::StringFault;

/// How deep brackets, signs and loops may nest. Python allows as many brackets.
pub(super) const MOST_NESTED: usize = 200;

/// The most operators between a whole expression and one operand, as in a long sum. Expressions are
/// evaluated by recursion, which this keeps within a thread's stack.
const MOST_HEIGHT: usize = 1000;

/// The most operators and operands in a move, so that one round of it takes under a millisecond.
const MOST_SIZE: usize = 100_000;

pub(super) type Parsed<T> = Result<T, StringFault>;

/// The names that a move may use, beside its loop variables.
#[derive(Clone, Copy)]
pub(in crate::rules::arithmetic) struct Scope<'a> {
    pub numbers: &'a [String],
    pub parameters: &'a [(String, i64)],
}

/// An expression or a list that has been read, and how large it is.
#[derive(Clone)]
pub(super) struct Measured<T = Expr> {
    pub read: T,
    pub bulk: Bulk,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Bulk {
    height: usize,
    /// Its operators and operands.
    pub size: usize,
}

impl Bulk {
    /// That of two things side by side.
    pub fn beside(self, other: Self) -> Self {
        Self {
            height: self.height.max(other.height),
            size: self.size + other.size,
        }
    }
}

pub(super) struct Parser<'a> {
    characters: Vec<char>,
    tokens: Vec<Token<'a>>,
    next: usize,
    pub scope: Scope<'a>,
    /// The move's loop variables, in order. The result comes before their loops, so they are
    /// gathered first.
    pub loop_variables: Vec<&'a str>,
    /// How many of them have values at this place.
    pub bound: usize,
    /// The operators and operands that have been made.
    pub size: usize,
    /// The size of the largest constant among them.
    pub largest_constant: u128,
    depth: usize,
}

impl<'a> Parser<'a> {
    pub fn new(text: &'a str, scope: Scope<'a>) -> Self {
        let tokens = tokens(text);
        let variable = |pair: &[Token<'a>]| match pair[1].lexeme {
            Lexeme::Word(name) if pair[0].is("for") => Some(name),
            _ => None,
        };
        let variables = tokens.windows(2).filter_map(variable);
        let loop_variables: Vec<&str> = variables.take(MOST_NESTED).collect();
        Self {
            bound: loop_variables.len(),
            characters: text.chars().collect(),
            tokens,
            next: 0,
            scope,
            loop_variables,
            size: 0,
            largest_constant: 0,
            depth: 0,
        }
    }

    pub fn peek(&self) -> Token<'a> {
        self.ahead(0)
    }

    /// The token that comes `count` after the next.
    pub fn ahead(&self, count: usize) -> Token<'a> {
        self.tokens[(self.next + count).min(self.tokens.len() - 1)]
    }

    /// Goes past the next token, and returns it.
    pub fn advance(&mut self) -> Token<'a> {
        let token = self.peek();
        self.next += 1;
        token
    }

    /// Goes past the next token if it is `text`.
    pub fn eat(&mut self, text: &str) -> bool {
        let is_next = self.peek().is(text);
        self.next += usize::from(is_next);
        is_next
    }

    pub fn expect(&mut self, text: &str) -> Parsed<()> {
        if self.eat(text) {
            return Ok(());
        }
        Err(self.expected(&format!("`{text}`")))
    }

    /// A fault at the next token.
    pub fn fault(&self, message: impl std::fmt::Display) -> StringFault {
        StringFault::new(self.peek().at, message)
    }

    /// Says that the next token is not `wanted`, or what else is wrong with it.
    pub fn expected(&self, wanted: &str) -> StringFault {
        let token = self.peek();
        let is_in_brackets = self.depth > 0;
        self.fault(match token.lexeme {
            Lexeme::Stray(text) => lexeme(text).err().unwrap_or_default(),
            Lexeme::Word("else") => {
                "`else` is not offered; write two moves, each with its `if`".into()
            }
            Lexeme::Word(word @ ("for" | "if")) if is_in_brackets => format!(
                "expected {wanted}: `{word}` comes after the whole result, outside all brackets"
            ),
            _ => format!("expected {wanted}, and found {}", token.shown()),
        })
    }

    /// Has `read` read something one level further in.
    pub fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        if self.depth == MOST_NESTED {
            return Err(self.fault(format!("a move may nest at most {MOST_NESTED} deep")));
        }
        self.depth += 1;
        let result = read(self);
        self.depth -= 1;
        result
    }

    /// Has `read` look at what comes next, and then comes back to this place.
    pub fn look_ahead<T>(&mut self, read: impl FnOnce(&mut Self) -> T) -> T {
        let (next, size) = (self.next, self.size);
        let seen = read(self);
        (self.next, self.size) = (next, size);
        seen
    }

    /// The text that `read` goes past, with a single space for any blanks between its tokens.
    pub fn text_of<T>(&mut self, read: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<String> {
        let start = self.peek().at;
        read(self)?;
        let text = String::from_iter(&self.characters[start..self.peek().at]);
        Ok(Vec::from_iter(text.split_whitespace()).join(" "))
    }

    /// Reads `open`, then items with commas between them, and then `close`.
    pub fn bracketed<T>(
        &mut self,
        [open, close]: [&str; 2],
        mut read: impl FnMut(&mut Self) -> Parsed<T>,
    ) -> Parsed<Vec<T>> {
        self.expect(open)?;
        self.nested(|parser| {
            let mut items = Vec::new();
            while !parser.eat(close) {
                items.push(read(parser)?);
                if !parser.eat(",") && !parser.peek().is(close) {
                    return Err(parser.expected(&format!("`,` or `{close}`")));
                }
            }
            Ok(items)
        })
    }

    /// Whether the next token is a `(` with a comma directly inside it.
    pub fn opens_tuple(&self) -> bool {
        let mut open = 0;
        for token in self.tokens.iter().skip(self.next) {
            open += i32::from(token.is("(") || token.is("["));
            open -= i32::from(token.is(")") || token.is("]"));
            if open <= 0 || token.is(",") && open == 1 {
                return open == 1;
            }
        }
        false
    }

    /// Counts a new operator or operand, `read`, over operands of the bulk `below`.
    pub fn measure<T>(&mut self, read: T, below: Bulk) -> Parsed<Measured<T>> {
        self.grow(1)?;
        if below.height == MOST_HEIGHT {
            let message =
                format!("an expression may have at most {MOST_HEIGHT} operators in a row");
            return Err(self.fault(message));
        }
        let bulk = Bulk {
            height: below.height + 1,
            size: below.size + 1,
        };
        Ok(Measured { read, bulk })
    }

    /// Counts `size` more operators and operands.
    pub fn grow(&mut self, size: usize) -> Parsed<()> {
        self.size += size;
        if self.size > MOST_SIZE {
            let message = format!("a move may have at most {MOST_SIZE} operators and operands");
            return Err(self.fault(message));
        }
        Ok(())
    }

    /// What the name that comes next stands for.
    pub fn resolve(&self, name: &str) -> Parsed<Expr> {
        let Scope {
            numbers,
            parameters,
        } = self.scope;
        let looped = self.loop_variables.iter().position(|&known| known == name);
        if let Some(index) = looped.filter(|&index| index < self.bound) {
            return Ok(Expr::Variable(numbers.len() + index));
        }
        // In Python a loop variable hides an outer name everywhere but in the first loop's list.
        if looped.is_none() || self.bound == 0 {
            if let Some(slot) = numbers.iter().position(|known| known == name) {
                return Ok(Expr::Variable(slot));
            }
            if let Some(&(_, value)) = parameters.iter().find(|(known, _)| known == name) {
                return Ok(Expr::Number(value.into()));
            }
        }
        if looped.is_some() {
            let name = excerpt(name);
            return Err(self.fault(format!("`{name}` has no value yet; put its `for` first")));
        }
        let outer = numbers
            .iter()
            .chain(parameters.iter().map(|(name, _)| name));
        let bound = self.loop_variables[..self.bound].iter().copied();
        let known: Vec<&str> = outer.map(String::as_str).chain(bound).collect();
        Err(self.fault(unknown_name(name, &known)))
    }
}
