//! The moves of a game on numbers, once they have been read.
//!
//! Parameters have become constants, and names have become *slots*: first the numbers of the
//! position, and then a move's loop variables in order. A field `at` is the number of characters
//! before the place in the move's text that an error points at.

use super::operators::{Binary, Unary};

/// A larger slope is not taken for linear, so that no product with a size can overflow 128 bits.
const STEEPEST_SLOPE: i128 = 1 << 20;

/// All that a rule file says of play.
#[derive(Debug)]
pub(crate) struct NumberRules {
    /// The names of the numbers that form one position.
    pub names: Vec<String>,
    pub moves: Vec<MoveRule>,
}

/// One entry of `moves`: a result, for each way to satisfy the clauses.
#[derive(Clone, Debug)]
pub(crate) struct MoveRule {
    /// As the user wrote it.
    pub text: String,
    /// The name in each slot.
    pub variables: Vec<String>,
    pub clauses: Vec<Clause>,
    pub result: Yield,
    /// How many operators and operands it has.
    pub size: usize,
    /// The size of the largest constant in it, once constants have been combined.
    pub largest_constant: u128,
}

#[derive(Clone, Debug)]
pub(crate) enum Clause {
    For {
        slot: usize,
        list: List,
    },
    /// `if a and b` is two of these.
    If(Expr),
}

/// What a move leads to.
#[derive(Clone, Debug)]
pub(crate) enum Yield {
    Win,
    /// A single position is a sum of one term.
    Sum(Vec<SumTerm>),
}

#[derive(Clone, Debug)]
pub(crate) enum SumTerm {
    /// An expression for each number of a position.
    Position(Vec<Expr>),
    /// `*list`, in a game of one number: a position for each item.
    Each(List),
}

/// What a loop goes over.
#[derive(Clone, Debug)]
pub(crate) enum List {
    Range {
        start: Expr,
        stop: Expr,
        step: Expr,
        at: usize,
    },
    Items(Vec<Expr>),
    Of {
        function: ListFunction,
        argument: Expr,
        at: usize,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub enum ListFunction {
    Divisors,
    PrimeFactors,
    Primes,
    Digits,
}

/// An expression with a whole number as its value. As in Python, a truth is 1 or 0.
#[derive(Clone, Debug)]
pub(crate) enum Expr {
    Number(i128),
    Variable(usize),
    Unary {
        operator: Unary,
        operand: Box<Self>,
        at: usize,
    },
    Binary {
        operator: Binary,
        left: Box<Self>,
        right: Box<Self>,
        at: usize,
    },
    In {
        item: Box<Self>,
        list: Box<List>,
    },
    /// `min` or `max` of a list.
    Extreme {
        operator: Binary,
        list: Box<List>,
        at: usize,
    },
}

impl NumberRules {
    /// Whether some move may win at once.
    pub fn has_wins(&self) -> bool {
        self.moves.iter().any(MoveRule::wins)
    }
}

impl MoveRule {
    pub fn wins(&self) -> bool {
        matches!(self.result, Yield::Win)
    }

    /// The index among the clauses of the last `for`.
    pub fn innermost_loop(&self) -> Option<usize> {
        let is_loop = |clause: &Clause| matches!(clause, Clause::For { .. });
        self.clauses.iter().rposition(is_loop)
    }
}

impl List {
    /// Whether it reads a variable whose slot `is_meant`.
    pub fn uses(&self, is_meant: &impl Fn(usize) -> bool) -> bool {
        match self {
            Self::Range {
                start, stop, step, ..
            } => [start, stop, step].iter().any(|bound| bound.uses(is_meant)),
            Self::Items(items) => items.iter().any(|item| item.uses(is_meant)),
            Self::Of { argument, .. } => argument.uses(is_meant),
        }
    }
}

impl Expr {
    /// The operator on `operand`, worked out already if that is a constant that it accepts.
    pub fn unary(operator: Unary, operand: Self, at: usize) -> Self {
        if let Self::Number(number) = operand
            && let Some(Ok(value)) = operator.apply_without_sieve(number)
        {
            return Self::Number(value);
        }
        let operand = Box::new(operand);
        Self::Unary {
            operator,
            operand,
            at,
        }
    }

    /// The operator on two operands, worked out already if they are constants that it accepts.
    pub fn binary(operator: Binary, left: Self, right: Self, at: usize) -> Self {
        if let (&Self::Number(left), &Self::Number(right)) = (&left, &right)
            && let Ok(value) = operator.apply(left, right)
        {
            return Self::Number(value);
        }
        Self::Binary {
            operator,
            left: Box::new(left),
            right: Box::new(right),
            at,
        }
    }

    /// Whether it reads a variable whose slot `is_meant`.
    pub fn uses(&self, is_meant: &impl Fn(usize) -> bool) -> bool {
        match self {
            Self::Number(_) => false,
            Self::Variable(slot) => is_meant(*slot),
            Self::Unary { operand, .. } => operand.uses(is_meant),
            Self::Binary { left, right, .. } => left.uses(is_meant) || right.uses(is_meant),
            Self::In { item, list } => item.uses(is_meant) || list.uses(is_meant),
            Self::Extreme { list, .. } => list.uses(is_meant),
        }
    }

    /// For a comparison of size, an expression that is negative exactly where it fails.
    pub fn margin(&self) -> Option<Self> {
        let Self::Binary {
            operator,
            left,
            right,
            at,
        } = self
        else {
            return None;
        };
        let (larger, smaller) = match operator {
            Binary::Less | Binary::LessOrEqual => (right, left),
            Binary::Greater | Binary::GreaterOrEqual => (left, right),
            _ => return None,
        };
        let difference = Self::binary(Binary::Subtract, *larger.clone(), *smaller.clone(), *at);
        Some(match operator {
            Binary::Less | Binary::Greater => {
                Self::binary(Binary::Subtract, difference, Self::Number(1), *at)
            }
            _ => difference,
        })
    }

    /// How much it grows when the variable in `slot` grows by 1, if that is plainly a constant.
    pub fn slope(&self, slot: usize) -> Option<i128> {
        let slope = match self {
            Self::Variable(used) => i128::from(*used == slot),
            Self::Unary {
                operator: Unary::Negate,
                operand,
                ..
            } => -operand.slope(slot)?,
            Self::Binary {
                operator: operator @ (Binary::Add | Binary::Subtract),
                left,
                right,
                ..
            } => operator.apply(left.slope(slot)?, right.slope(slot)?).ok()?,
            Self::Binary {
                operator: Binary::Multiply,
                left,
                right,
                ..
            } if self.uses(&|used| used == slot) => match (&**left, &**right) {
                (Self::Number(factor), other) | (other, Self::Number(factor)) => {
                    other.slope(slot)?.checked_mul(*factor)?
                }
                _ => return None,
            },
            _ if self.uses(&|used| used == slot) => return None,
            _ => 0,
        };
        (-STEEPEST_SLOPE..=STEEPEST_SLOPE)
            .contains(&slope)
            .then_some(slope)
    }
}
