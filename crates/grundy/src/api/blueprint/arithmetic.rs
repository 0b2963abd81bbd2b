//! The moves of a game of one number, restated so that a program can fill its table with them.

use super::terms::{Bounds, Lowering, PlainTerm};
use crate::api::Solver;
use crate::base::{Budget, Limit, Result};
use crate::engines::arithmetic::NumberEngine;
use crate::rules::arithmetic::{
    Binary, Clause, Evaluator, Expr, List, ListFunction, MoveRule, Reached, SumTerm, Yield,
    break_if,
};

/// The moves of a game in which every option is smaller than the position.
pub struct NumberMoves {
    pub moves: Vec<NumberMove>,
    /// About the most steps that the table takes.
    pub steps: f64,
}

pub struct NumberMove {
    /// As the user wrote it.
    pub text: String,
    /// The name in each slot. Slot 0 is the position.
    pub variables: Vec<String>,
    /// They end with the tests that no part is negative.
    pub clauses: Vec<NumberClause>,
    /// The positions that it leaves.
    pub parts: Vec<PlainTerm>,
}

pub enum NumberClause {
    If(PlainTerm),
    For { slot: usize, list: NumberList },
}

pub enum NumberList {
    /// It stops before `stop`.
    Range {
        start: PlainTerm,
        stop: PlainTerm,
        step: u64,
    },
    Items(Vec<PlainTerm>),
    /// A call that gives a list.
    Of(PlainTerm),
}

impl NumberMoves {
    /// The moves of the solver's game, for positions up to `last`. `None` unless that is a game of
    /// one number which never grows, has no `WIN`, and needs only what [`PlainTerm`]s can say.
    pub fn of(solver: &Solver, last: u64) -> Result<Option<Self>> {
        let Some(rules) = solver.game.rules.of::<NumberEngine>() else {
            return Ok(None);
        };
        let rules = &rules.rules;
        if rules.names.len() > 1 || solver.game.family.is_some() {
            return Ok(None);
        }
        let mut all = Self {
            moves: Vec::new(),
            steps: 0.0,
        };
        for rule in &rules.moves {
            let mut restater = MoveRestater::new(rule, last);
            let Some(restated) = restater.restate(rule) else {
                return Ok(None);
            };
            if !restater.plainly_shrinks && !shrinks(rule, last, &solver.options.budget)? {
                return Ok(None);
            }
            all.moves.push(restated);
            all.steps += restater.rounds * last as f64;
        }
        Ok(Some(all))
    }
}

struct MoveRestater {
    lowering: Lowering,
    /// The most rounds of its loops, for one position.
    rounds: f64,
    /// Whether each part is the position less something positive.
    plainly_shrinks: bool,
}

impl MoveRestater {
    fn new(rule: &MoveRule, last: u64) -> Self {
        let sizes = Bounds::new(0, last.into());
        Self {
            lowering: Lowering {
                variables: vec![sizes; rule.variables.len()],
            },
            rounds: 1.0,
            plainly_shrinks: true,
        }
    }

    fn restate(&mut self, rule: &MoveRule) -> Option<NumberMove> {
        let mut clauses = Vec::new();
        for clause in &rule.clauses {
            clauses.push(match clause {
                Clause::If(condition) => NumberClause::If(self.lowering.truth(condition)?),
                &Clause::For { slot, ref list } => {
                    let (list, items) = self.list(list)?;
                    self.lowering.variables[slot] = items;
                    NumberClause::For { slot, list }
                }
            });
        }
        let Yield::Sum(terms) = &rule.result else {
            return None;
        };
        let mut parts = Vec::new();
        for term in terms {
            let SumTerm::Position(numbers) = term else {
                return None;
            };
            let (part, bounds) = self.lowering.number(&numbers[0])?;
            if bounds.least < 0 {
                let is_position = PlainTerm::infix(">=", part.clone(), PlainTerm::Number(0));
                clauses.push(NumberClause::If(is_position));
            }
            self.plainly_shrinks &= self.takes_something(&numbers[0]);
            parts.push(part);
        }
        Some(NumberMove {
            text: rule.text.clone(),
            variables: rule.variables.clone(),
            clauses,
            parts,
        })
    }

    /// The list, and the bounds of its items.
    fn list(&mut self, list: &List) -> Option<(NumberList, Bounds)> {
        match list {
            List::Range {
                start, stop, step, ..
            } => {
                let &Expr::Number(step @ 1..) = step else {
                    return None;
                };
                let (start, first) = self.lowering.number(start)?;
                let (stop, end) = self.lowering.number(stop)?;
                let items = Bounds::new(first.least, first.least.max(end.most - 1));
                self.rounds *= ((items.most - items.least) / step + 1) as f64;
                let step = u32::try_from(step).ok()?.into();
                Some((NumberList::Range { start, stop, step }, items))
            }
            List::Items(items) => {
                let lowered = items.iter().map(|item| self.lowering.number(item));
                let (terms, bounds): (Vec<_>, Vec<_>) = lowered.collect::<Option<_>>()?;
                self.rounds *= terms.len() as f64;
                let items = bounds.into_iter().reduce(Bounds::union)?;
                Some((NumberList::Items(terms), items))
            }
            List::Of {
                function, argument, ..
            } => {
                let (call, items) = self.lowering.list_call(*function, argument)?;
                // Divisors are found by trial, and primes by a sieve.
                self.rounds *= match function {
                    ListFunction::Primes | ListFunction::Digits => items.most as f64,
                    ListFunction::Divisors | ListFunction::PrimeFactors => {
                        (items.most as f64).sqrt()
                    }
                };
                Some((NumberList::Of(call), items))
            }
        }
    }

    fn takes_something(&self, part: &Expr) -> bool {
        let Expr::Binary {
            operator: Binary::Subtract,
            left,
            right,
            ..
        } = part
        else {
            return false;
        };
        let taken = self.lowering.number(right);
        matches!(**left, Expr::Variable(0)) && taken.is_some_and(|(_, taken)| taken.least > 0)
    }
}

/// Whether `rule` is seen, within the budget, to leave only smaller numbers from any up to `last`.
fn shrinks(rule: &MoveRule, last: u64, budget: &Budget) -> Result<bool> {
    let mut evaluator = Evaluator::new(budget);
    for n in 0..=last {
        let stop_at_growth = |reached: Reached| {
            let grows =
                matches!(reached, Reached::Sum(parts) if parts.iter().any(|&part| part >= n));
            Ok(break_if(grows))
        };
        match evaluator.each_option([rule], &[n], stop_at_growth) {
            Ok(false) => {}
            Ok(true) => return Ok(false),
            Err(error) if error.limit() == Some(Limit::Positions) => return Ok(false),
            Err(error) => return Err(error),
        }
    }
    Ok(true)
}
