//! The options of heap `n` of a heap system, from its moves.

use grundy::blueprint::{HeapMove, Leaves, Takes};

use super::move_groups::{Leaving, MOST_TAKES_SPELT, grouped};
use super::options::{OptionClause, OptionSet, RangeEnd};
use super::phrases::listed;
use super::sums::as_factor;
use super::syntax::Syntax;
use super::template::Filling;

/// The list of the heaps that have rare values.
pub(super) const RARE: &str = "RARE";

/// The options of one kind of heap.
#[derive(Default)]
pub(super) struct KindOptions {
    pub unsplit: Vec<OptionSet>,
    pub splits: Vec<OptionSet>,
    /// Those of `splits` that leave one of [`RARE`].
    pub rare_splits: Vec<OptionSet>,
}

/// Writes the options of each kind of heap in turn.
pub(super) struct MoveWriter<'a> {
    pub syntax: &'a dyn Syntax,
    /// Heap 0 of each kind has this value.
    pub empty_values: Vec<u32>,
    /// The least `n` whose options are wanted.
    pub first_computed: u64,
    /// The declarations of the lists of takes.
    pub lists: Vec<String>,
}

/// How many tokens a move takes.
#[derive(Clone, Copy)]
enum Take {
    Fixed(u64),
    /// As many as the variable `take` says.
    Looped,
}

impl Take {
    /// The expression for the tokens that are left, less `more`.
    fn rest(self, more: u64) -> String {
        match self {
            Self::Fixed(take) => less("n", take + more),
            Self::Looped => less("n - take", more),
        }
    }
}

impl MoveWriter<'_> {
    /// The name of the values of a `kind` of heap.
    pub fn column(&self, kind: usize) -> String {
        match self.empty_values.len() {
            1 => "g".to_owned(),
            _ => format!("g[{kind}]"),
        }
    }

    /// `None` if some move leaves three heaps or more, or two equal ones.
    pub fn options(&mut self, rules: &[HeapMove]) -> Option<KindOptions> {
        if rules
            .iter()
            .any(|rule| matches!(rule.leaves, Leaves::Many(_)))
        {
            return None;
        }
        let mut options = KindOptions::default();
        for (leaving, sets) in grouped(rules, &self.empty_values) {
            let mut fixed = Vec::new();
            for takes in sets {
                match takes {
                    Takes::Between { first, last } if first == last => fixed.push(first),
                    _ => self.add(
                        &mut options,
                        leaving,
                        Take::Looped,
                        self.over(takes, leaving),
                    ),
                }
            }
            fixed.sort_unstable();
            if fixed.len() as u64 > MOST_TAKES_SPELT {
                let list = self.declare(&fixed);
                self.add(
                    &mut options,
                    leaving,
                    Take::Looped,
                    over_list(list, leaving),
                );
                continue;
            }
            for take in fixed {
                self.add_fixed(&mut options, leaving, take);
            }
        }
        Some(options)
    }

    fn declare(&mut self, takes: &[u64]) -> String {
        let name = format!("TAKES{}", self.lists.len() + 1);
        self.lists.push(declaration(self.syntax, &name, takes));
        name
    }

    /// The loop over `takes`, as far as they leave enough.
    fn over(&self, takes: Takes, leaving: Leaving) -> Vec<OptionClause> {
        let stop = stop_for(leaving);
        let (first, stop, step) = match takes {
            Takes::Between { first, last } => {
                let filling = Filling::default().text("a", last + 1).text("b", stop);
                (first, filling.phrase(self.syntax.phrases().least), 1)
            }
            Takes::Every { first, step } => (first, stop, step),
            // That list holds no take above n.
            Takes::Named(_) if leaving.least_rest() == 0 => {
                return vec![OptionClause::Sizes {
                    name: "take".to_owned(),
                    list: "takes".to_owned(),
                    below: None,
                }];
            }
            Takes::Named(_) => return over_list("takes".to_owned(), leaving),
        };
        vec![OptionClause::Range {
            name: "take".to_owned(),
            first: first.to_string(),
            end: RangeEnd::Below(stop),
            step,
        }]
    }

    fn add_fixed(&self, options: &mut KindOptions, leaving: Leaving, take: u64) {
        let least = take + leaving.least_rest();
        let mut clauses = Vec::new();
        if leaving.heaps == Leaves::Nothing {
            if take < self.first_computed {
                return;
            }
        } else if least > self.first_computed {
            clauses.push(OptionClause::If(format!("n >= {least}")));
        }
        self.add(options, leaving, Take::Fixed(take), clauses);
    }

    /// Adds the options of a move. Its `clauses` see to it that enough tokens are left.
    fn add(
        &self,
        options: &mut KindOptions,
        leaving: Leaving,
        take: Take,
        clauses: Vec<OptionClause>,
    ) {
        let set = |more: Vec<OptionClause>, heaps: &[String]| {
            let mut terms = heaps.to_vec();
            if leaving.xor != 0 || heaps.is_empty() {
                terms.push(leaving.xor.to_string());
            }
            OptionSet {
                clauses: [clauses.clone(), more].concat(),
                value: terms.join(" ^ "),
                is_signed: false,
            }
        };
        let rest = take.rest(0);
        match leaving.heaps {
            Leaves::Nothing => {
                let is_whole = OptionClause::If(match take {
                    Take::Fixed(take) => format!("n == {take}"),
                    Take::Looped => "n == take".to_owned(),
                });
                options.unsplit.push(set(vec![is_whole], &[]));
            }
            Leaves::One(kind) => {
                let heap = format!("{}[{rest}]", self.column(kind));
                options.unsplit.push(set(Vec::new(), &[heap]));
            }
            Leaves::Two { kinds, unequal } => {
                let [first, second] = kinds.map(|kind| self.column(kind));
                let heaps = [format!("{first}[i]"), format!("{second}[{rest} - i]")];
                let all = self.over_splits(take, first == second, unequal);
                options.splits.push(set(all, &heaps));
                let rare = OptionClause::Sizes {
                    name: "i".to_owned(),
                    list: RARE.to_owned(),
                    below: Some(rest),
                };
                options.rare_splits.push(set(vec![rare], &heaps));
            }
            Leaves::Many(_) => unreachable!("such moves have been refused"),
        }
    }

    /// The loop over `i`, the first heap of a split. If the two `are_alike`, it is the smaller.
    fn over_splits(&self, take: Take, are_alike: bool, unequal: bool) -> Vec<OptionClause> {
        let end = if are_alike {
            let rest = as_factor(&take.rest(unequal.into()));
            RangeEnd::UpTo(format!("{rest} {} 2", self.syntax.division()))
        } else {
            RangeEnd::Below(take.rest(0))
        };
        let mut clauses = vec![OptionClause::Range {
            name: "i".to_owned(),
            first: "1".to_owned(),
            end,
            step: 1,
        }];
        if unequal && !are_alike {
            clauses.push(OptionClause::If(format!("2 * i != {}", take.rest(0))));
        }
        clauses
    }
}

/// The lines that declare `name` as a list of `sizes`.
pub(super) fn declaration(
    syntax: &dyn Syntax,
    name: &str,
    sizes: &[impl std::fmt::Display],
) -> String {
    let phrases = syntax.phrases();
    let list = listed(phrases.list, sizes, 0);
    let filling = Filling::default().text("name", name).text("list", list);
    filling.lines(phrases.declaration)
}

fn over_list(list: String, leaving: Leaving) -> Vec<OptionClause> {
    vec![OptionClause::Sizes {
        name: "take".to_owned(),
        list,
        below: Some(stop_for(leaving)),
    }]
}

/// The least take that leaves too little.
fn stop_for(leaving: Leaving) -> String {
    match leaving.least_rest() {
        0 => "n + 1".to_owned(),
        _ => "n".to_owned(),
    }
}

fn less(expression: &str, number: u64) -> String {
    match number {
        0 => expression.to_owned(),
        _ => format!("{expression} - {number}"),
    }
}
