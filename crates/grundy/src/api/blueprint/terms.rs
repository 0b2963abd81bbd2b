//! Expressions of the rules, restated for languages whose numbers have 64 bits and whose division
//! rounds towards zero. The bounds of each are worked out on the way, so that none can overflow.

use crate::rules::arithmetic::{Binary, Expr, List, ListFunction, Unary};

/// No number on the way may be larger in size. That leaves room for a loop's last step.
const LARGEST: i128 = 1 << 62;

/// The most items after `in`. Each nests the term one deeper.
const MOST_ALTERNATIVES: usize = 50;

/// An expression that is either a number or a truth, and never stands for the other.
#[derive(Clone)]
pub enum PlainTerm {
    Number(i64),
    Variable(usize),
    /// An operator as C writes it. `/` and `%` have no negative operand.
    Infix(&'static str, Box<PlainTerm>, Box<PlainTerm>),
    /// A function that the program has to define, such as `isqrt` or `floor_div`.
    Call(&'static str, Vec<PlainTerm>),
    /// 1 if the truth holds, else 0.
    Count(Box<PlainTerm>),
}

/// The least and the most that a number can be.
#[derive(Clone, Copy)]
pub(super) struct Bounds {
    pub least: i128,
    pub most: i128,
}

/// Turns expressions into terms. Each method gives `None` for one that has no term.
pub(super) struct Lowering {
    /// By slot.
    pub variables: Vec<Bounds>,
}

impl PlainTerm {
    pub(super) fn infix(operator: &'static str, left: Self, right: Self) -> Self {
        Self::Infix(operator, Box::new(left), Box::new(right))
    }
}

impl Bounds {
    pub fn new(least: i128, most: i128) -> Self {
        Self { least, most }
    }

    pub fn union(self, other: Self) -> Self {
        Self::new(self.least.min(other.least), self.most.max(other.most))
    }

    /// The largest size of a number within them.
    fn size(self) -> i128 {
        self.most.max(-self.least)
    }

    /// Up to `size`, and down to its opposite if the number `may_be_negative`.
    fn of_size(size: i128, may_be_negative: bool) -> Self {
        Self::new(if may_be_negative { -size } else { 0 }, size)
    }
}

impl Lowering {
    /// Whether `expr` is not 0.
    pub fn truth(&self, expr: &Expr) -> Option<PlainTerm> {
        let number = |expr| Some(self.number(expr)?.0);
        match expr {
            Expr::Unary {
                operator: Unary::Not,
                operand,
                ..
            } => Some(PlainTerm::infix(
                "==",
                number(operand)?,
                PlainTerm::Number(0),
            )),
            Expr::Unary {
                operator: Unary::IsPrime,
                operand,
                ..
            } => Some(PlainTerm::Call("is_prime", vec![number(operand)?])),
            Expr::Binary {
                operator: operator @ (Binary::And | Binary::Or),
                left,
                right,
                ..
            } => Some(PlainTerm::infix(
                sign(*operator)?,
                self.truth(left)?,
                self.truth(right)?,
            )),
            Expr::Binary {
                operator,
                left,
                right,
                ..
            } if operator.is_comparison() => Some(PlainTerm::infix(
                sign(*operator)?,
                number(left)?,
                number(right)?,
            )),
            Expr::In { item, list } => {
                let List::Items(items) = &**list else {
                    return None;
                };
                let item = number(item)?;
                let is_equal = |each| Some(PlainTerm::infix("==", item.clone(), number(each)?));
                let tests = items.iter().map(is_equal).collect::<Option<Vec<_>>>()?;
                let either = |left, right| PlainTerm::infix("||", left, right);
                (tests.len() <= MOST_ALTERNATIVES).then(|| tests.into_iter().reduce(either))?
            }
            _ => Some(PlainTerm::infix("!=", number(expr)?, PlainTerm::Number(0))),
        }
    }

    pub fn number(&self, expr: &Expr) -> Option<(PlainTerm, Bounds)> {
        let (term, bounds) = match expr {
            _ if is_truth(expr) => (
                PlainTerm::Count(Box::new(self.truth(expr)?)),
                Bounds::new(0, 1),
            ),
            &Expr::Number(number) => (
                PlainTerm::Number(number.try_into().ok()?),
                Bounds::new(number, number),
            ),
            &Expr::Variable(slot) => (PlainTerm::Variable(slot), self.variables[slot]),
            Expr::Unary {
                operator, operand, ..
            } => unary(*operator, self.number(operand)?)?,
            Expr::Binary {
                operator,
                left,
                right,
                ..
            } => binary(*operator, self.number(left)?, self.number(right)?)?,
            Expr::Extreme { operator, list, .. } => {
                let List::Of {
                    function, argument, ..
                } = &**list
                else {
                    return None;
                };
                let (call, items) = self.list_call(*function, argument)?;
                let name = if *operator == Binary::Min {
                    "least"
                } else {
                    "greatest"
                };
                (PlainTerm::Call(name, vec![call]), items)
            }
            Expr::In { .. } => return None,
        };
        (bounds.size() <= LARGEST).then_some((term, bounds))
    }

    /// The call that gives a list, and the bounds of its items.
    pub fn list_call(
        &self,
        function: ListFunction,
        argument: &Expr,
    ) -> Option<(PlainTerm, Bounds)> {
        let (argument, bounds) = self.number(argument)?;
        let from = |least: i128| Bounds::new(least, bounds.most.max(least));
        let (name, items) = match function {
            ListFunction::Divisors => ("divisors", from(1)),
            ListFunction::PrimeFactors => ("prime_factors", from(2)),
            ListFunction::Primes => ("primes", from(2)),
            ListFunction::Digits => ("digits", Bounds::new(0, 9)),
        };
        Some((PlainTerm::Call(name, vec![argument]), items))
    }
}

/// Whether `expr` is always 0 or 1, as the answer to a question.
fn is_truth(expr: &Expr) -> bool {
    match expr {
        Expr::Unary { operator, .. } => matches!(operator, Unary::Not | Unary::IsPrime),
        Expr::Binary {
            operator: Binary::And | Binary::Or,
            left,
            right,
            ..
        } => is_truth(left) && is_truth(right),
        Expr::Binary { operator, .. } => operator.is_comparison(),
        Expr::In { .. } => true,
        Expr::Number(_) | Expr::Variable(_) | Expr::Extreme { .. } => false,
    }
}

fn unary(operator: Unary, (operand, bounds): (PlainTerm, Bounds)) -> Option<(PlainTerm, Bounds)> {
    let (name, most) = match operator {
        Unary::Negate => {
            let opposite = PlainTerm::infix("-", PlainTerm::Number(0), operand);
            return Some((opposite, Bounds::new(-bounds.most, -bounds.least)));
        }
        Unary::Abs => ("abs", bounds.size()),
        Unary::Isqrt => ("isqrt", bounds.size().isqrt()),
        Unary::Popcount => ("popcount", i64::BITS.into()),
        Unary::Not | Unary::IsPrime => return None,
    };
    Some((PlainTerm::Call(name, vec![operand]), Bounds::new(0, most)))
}

fn binary(
    operator: Binary,
    (left, a): (PlainTerm, Bounds),
    (right, b): (PlainTerm, Bounds),
) -> Option<(PlainTerm, Bounds)> {
    if let Binary::ShiftLeft | Binary::ShiftRight = operator {
        let factor = binary(
            Binary::Power,
            (PlainTerm::Number(2), Bounds::new(2, 2)),
            (right, b),
        )?;
        let operator = match operator {
            Binary::ShiftLeft => Binary::Multiply,
            _ => Binary::Divide,
        };
        return binary(operator, (left, a), factor);
    }
    let has_negative = a.least < 0 || b.least < 0;
    let bounds = bounds_of(operator, a, b).filter(|bounds| bounds.size() <= LARGEST)?;
    let name = match operator {
        Binary::Divide if has_negative => "floor_div",
        Binary::Remainder if has_negative => "floor_mod",
        Binary::Power => "power",
        Binary::Min => "min",
        Binary::Max => "max",
        Binary::Gcd => "gcd",
        _ => return Some((PlainTerm::infix(sign(operator)?, left, right), bounds)),
    };
    Some((PlainTerm::Call(name, vec![left, right]), bounds))
}

/// The bounds of an operation on numbers within `a` and `b`, which are no larger than [`LARGEST`].
fn bounds_of(operator: Binary, a: Bounds, b: Bounds) -> Option<Bounds> {
    let has_negative = a.least < 0 || b.least < 0;
    let larger = a.size().max(b.size());
    Some(match operator {
        Binary::Add => Bounds::new(a.least + b.least, a.most + b.most),
        Binary::Subtract => Bounds::new(a.least - b.most, a.most - b.least),
        Binary::Multiply if has_negative => Bounds::of_size(a.size() * b.size(), true),
        Binary::Multiply => Bounds::new(a.least * b.least, a.most * b.most),
        Binary::Divide if has_negative => Bounds::of_size(a.size(), true),
        Binary::Divide => Bounds::new(a.least / b.most.max(1), a.most / b.least.max(1)),
        Binary::Remainder => Bounds::of_size(b.size(), b.least < 0),
        Binary::Power => {
            let size = a.size().checked_pow(b.most.max(0).try_into().ok()?)?.max(1);
            let least = if a.least < 0 { -size } else { a.least.min(1) };
            Bounds::new(least, size)
        }
        Binary::BitAnd | Binary::BitOr | Binary::BitXor => {
            Bounds::of_size(2 * larger, has_negative)
        }
        Binary::Min => Bounds::new(a.least.min(b.least), a.most.min(b.most)),
        Binary::Max => Bounds::new(a.least.max(b.least), a.most.max(b.most)),
        Binary::Gcd => Bounds::new(0, larger),
        _ => return None,
    })
}

/// How C writes `operator`, if it has one that means the same.
fn sign(operator: Binary) -> Option<&'static str> {
    Some(match operator {
        Binary::Add => "+",
        Binary::Subtract => "-",
        Binary::Multiply => "*",
        Binary::Divide => "/",
        Binary::Remainder => "%",
        Binary::BitAnd => "&",
        Binary::BitOr => "|",
        Binary::BitXor => "^",
        Binary::Less => "<",
        Binary::LessOrEqual => "<=",
        Binary::Greater => ">",
        Binary::GreaterOrEqual => ">=",
        Binary::Equal => "==",
        Binary::NotEqual => "!=",
        Binary::And => "&&",
        Binary::Or => "||",
        Binary::Power
        | Binary::ShiftLeft
        | Binary::ShiftRight
        | Binary::Min
        | Binary::Max
        | Binary::Gcd => return None,
    })
}
