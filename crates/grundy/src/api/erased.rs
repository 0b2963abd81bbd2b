//! Hides the kind of a game, so that one `Game`, one `Position` and one `Solver` serve them all.
//!
//! [`Ruleset`] and [`Engine`] each have their own type of part, so neither can be a trait object.
//! Each trait here is one that can, and is implemented once for every kind. A new kind of game adds
//! nothing to this file.

use std::any::Any;
use std::ops::Range;
use std::panic::RefUnwindSafe;
use std::sync::Arc;

use num_bigint::BigUint;

use crate::base::{Answer, Budget, Component, Error, Move, Options, Result};
use crate::engines::misere::{HasMisere, MisereEngine, PieceSplitting};
use crate::engines::{Engine, Tabling};
use crate::misere::{QuotientEvidence, Reason};
use crate::pattern::Pattern;
use crate::proof::Proved;
use crate::rules::{Family, PlayedOn, Ruleset, State, TablePlace};

/// What a position's memory is called in messages.
pub(super) const POSITION: &str = "the position";

/// A game's rules, together with the type of engine that solves them.
pub(super) struct RulesFor<E: Engine> {
    pub rules: Arc<E::Rules>,
}

/// A [`RulesFor`] of any kind of game.
pub(super) trait AnyRules: Any + Send + Sync + RefUnwindSafe {
    fn played_on(&self) -> PlayedOn;

    /// Reads a sum, given a text for each part, or in a notation of the game's own.
    fn parse(&self, texts: &[&str], budget: &Budget) -> Result<Arc<dyn AnySum>>;

    fn check_family(&self, family: &Family) -> Result<()>;

    /// The words of the member of `family` for `n`.
    fn member(&self, family: &Family, n: u64) -> Vec<String>;

    fn number_names(&self) -> &[String];

    fn table_warning(&self) -> Option<String>;

    fn engine(&self, is_misere: bool, options: &Options) -> Box<dyn AnyEngine>;
}

impl dyn AnyRules {
    /// The rules in their own type, if `E` is the engine that solves them.
    pub fn of<E: Engine>(&self) -> Option<&E::Rules> {
        let rules: &dyn Any = self;
        let rules: &RulesFor<E> = rules.downcast_ref()?;
        Some(&rules.rules)
    }
}

impl<E: HasMisere> AnyRules for RulesFor<E> {
    fn played_on(&self) -> PlayedOn {
        E::Rules::PLAYED_ON
    }

    fn parse(&self, texts: &[&str], budget: &Budget) -> Result<Arc<dyn AnySum>> {
        let mut parts = Vec::new();
        let mut share = budget.share(POSITION);
        for (number, text) in (1..).zip(&*self.rules.part_texts(texts)?) {
            let part = self.rules.parse(text, budget);
            let part = part.map_err(|error| error.at(format_args!("part {number}")))?;
            share.grow(self.rules.bytes(&part))?;
            parts.push(part);
        }
        let rules = self.rules.clone();
        Ok(Arc::new(Sum { rules, parts }))
    }

    fn check_family(&self, family: &Family) -> Result<()> {
        family.check(&*self.rules)
    }

    fn member(&self, family: &Family, n: u64) -> Vec<String> {
        family.texts_at(&*self.rules, n)
    }

    fn number_names(&self) -> &[String] {
        self.rules.number_names()
    }

    fn table_warning(&self) -> Option<String> {
        self.rules.table_warning()
    }

    fn engine(&self, is_misere: bool, options: &Options) -> Box<dyn AnyEngine> {
        if is_misere {
            return Box::new(MisereEngine::<E::Pieces>::new(&self.rules, options));
        }
        Box::new(E::new(&self.rules, options))
    }
}

/// The parts of a position, with the rules that give them meaning.
pub(super) struct Sum<R: Ruleset> {
    pub rules: Arc<R>,
    pub parts: Vec<R::Part>,
}

/// A [`Sum`] of any kind of game. The methods are those of [`Ruleset`].
pub(super) trait AnySum: Any + Send + Sync + RefUnwindSafe {
    fn show(&self) -> Vec<String>;
    fn sizes(&self) -> Vec<u64>;
    fn places_in_tables(&self) -> Option<Vec<TablePlace>>;
    fn bytes(&self) -> u64;
    fn some_moves(&self, most: usize) -> Vec<Move>;
    fn play(&self, chosen: &Move) -> Result<Arc<dyn AnySum>>;
    fn state(&self) -> State;
    fn immediate_wins(&self, most: usize) -> Vec<Move>;
}

impl dyn AnySum {
    /// The sum in its own type, if it is of the rules `R`.
    pub fn of<R: Ruleset>(&self) -> Option<&Sum<R>> {
        let sum: &dyn Any = self;
        sum.downcast_ref()
    }
}

impl<R: Ruleset> AnySum for Sum<R> {
    fn show(&self) -> Vec<String> {
        let show = |part| self.rules.show(part);
        self.parts.iter().map(show).collect()
    }

    fn sizes(&self) -> Vec<u64> {
        let size = |part| self.rules.size(part);
        self.parts.iter().map(size).collect()
    }

    fn places_in_tables(&self) -> Option<Vec<TablePlace>> {
        let place = |part| self.rules.place_in_table(part);
        self.parts.iter().map(place).collect()
    }

    fn bytes(&self) -> u64 {
        self.parts.iter().map(|part| self.rules.bytes(part)).sum()
    }

    fn some_moves(&self, most: usize) -> Vec<Move> {
        self.rules.some_moves(&self.parts, most)
    }

    fn play(&self, chosen: &Move) -> Result<Arc<dyn AnySum>> {
        let parts = self.rules.play(&self.parts, chosen)?;
        let rules = self.rules.clone();
        Ok(Arc::new(Self { rules, parts }))
    }

    fn state(&self) -> State {
        self.rules.state(&self.parts)
    }

    fn immediate_wins(&self, most: usize) -> Vec<Move> {
        self.rules.immediate_wins(&self.parts, most)
    }
}

/// An [`Engine`] of any kind of game, with the same methods.
pub(super) trait AnyEngine: Send + Sync {
    fn solve(&mut self, sum: &dyn AnySum, wanted: usize) -> Result<Answer>;
    fn count_winning_moves(&mut self, sum: &dyn AnySum, budget: &Budget) -> Result<BigUint>;
    fn components(&mut self, sum: &dyn AnySum) -> Result<Option<Vec<Component>>>;
    fn tabling(&mut self, family: Option<&Family>) -> Result<Tabling<'_>>;
    fn square(&mut self, last: u64) -> Result<Vec<u32>>;

    /// Its other methods, if it is for misère play.
    fn misere(&mut self) -> Option<&mut dyn AnyMisereEngine> {
        None
    }
}

impl<E: Engine> AnyEngine for E {
    fn solve(&mut self, sum: &dyn AnySum, wanted: usize) -> Result<Answer> {
        Engine::solve(self, parts_for::<E::Rules>(sum)?, wanted)
    }

    fn count_winning_moves(&mut self, sum: &dyn AnySum, budget: &Budget) -> Result<BigUint> {
        Engine::count_winning_moves(self, parts_for::<E::Rules>(sum)?, budget)
    }

    fn components(&mut self, sum: &dyn AnySum) -> Result<Option<Vec<Component>>> {
        Engine::components(self, parts_for::<E::Rules>(sum)?)
    }

    fn tabling(&mut self, family: Option<&Family>) -> Result<Tabling<'_>> {
        Engine::tabling(self, family)
    }

    fn square(&mut self, last: u64) -> Result<Vec<u32>> {
        Engine::square(self, last)
    }
}

/// What only a [`MisereEngine`] of any kind of game has, with the same methods.
pub(super) trait AnyMisereEngine {
    fn value(&mut self, sum: &dyn AnySum) -> Result<u64>;
    fn reason(&mut self, sum: &dyn AnySum) -> Result<Reason>;
    fn exponents(&mut self, family: Option<&Family>, sizes: Range<u64>) -> Result<Vec<Vec<u32>>>;
    fn pattern(&self, family: Option<&Family>) -> Result<(Pattern, Option<QuotientEvidence>)>;
    fn pattern_to(&self, family: Option<&Family>, last: u64) -> Result<Pattern>;
    fn plays_as_nim(&mut self) -> Result<bool>;
    fn check(&self, family: Option<&Family>, evidence: &QuotientEvidence) -> Result<Proved>;
}

impl<G: PieceSplitting> AnyEngine for MisereEngine<G> {
    fn solve(&mut self, sum: &dyn AnySum, wanted: usize) -> Result<Answer> {
        self.solve(parts_for::<G::Rules>(sum)?, wanted)
    }

    fn count_winning_moves(&mut self, sum: &dyn AnySum, _: &Budget) -> Result<BigUint> {
        self.count_winning_moves(parts_for::<G::Rules>(sum)?)
    }

    fn components(&mut self, _: &dyn AnySum) -> Result<Option<Vec<Component>>> {
        Ok(None)
    }

    fn tabling(&mut self, family: Option<&Family>) -> Result<Tabling<'_>> {
        self.tabling(family)
    }

    fn square(&mut self, last: u64) -> Result<Vec<u32>> {
        self.square(last)
    }

    fn misere(&mut self) -> Option<&mut dyn AnyMisereEngine> {
        Some(self)
    }
}

impl<G: PieceSplitting> AnyMisereEngine for MisereEngine<G> {
    fn value(&mut self, sum: &dyn AnySum) -> Result<u64> {
        self.value(parts_for::<G::Rules>(sum)?)
    }

    fn reason(&mut self, sum: &dyn AnySum) -> Result<Reason> {
        self.reason(parts_for::<G::Rules>(sum)?)
    }

    fn exponents(&mut self, family: Option<&Family>, sizes: Range<u64>) -> Result<Vec<Vec<u32>>> {
        self.exponents(family, sizes)
    }

    fn pattern(&self, family: Option<&Family>) -> Result<(Pattern, Option<QuotientEvidence>)> {
        self.pattern(family)
    }

    fn pattern_to(&self, family: Option<&Family>, last: u64) -> Result<Pattern> {
        self.pattern_to(family, last)
    }

    fn plays_as_nim(&mut self) -> Result<bool> {
        self.plays_as_nim()
    }

    fn check(&self, family: Option<&Family>, evidence: &QuotientEvidence) -> Result<Proved> {
        self.check(family, evidence)
    }
}

/// The parts of `sum` in their own type, if they are of the rules `R`.
fn parts_for<R: Ruleset>(sum: &dyn AnySum) -> Result<&[R::Part]> {
    let sum: &Sum<R> = sum.of().ok_or_else(foreign_position)?;
    Ok(&sum.parts)
}

/// What a solver says of a position that is not of its own game.
pub(super) fn foreign_position() -> Error {
    Error::input("the position belongs to another game")
}
