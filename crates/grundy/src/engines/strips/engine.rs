//! Solves sums of strips.
//!
//! This file takes each question. The work is in the files beside it, which add their own methods
//! to [`StripEngine`].

use std::sync::Arc;

use num_bigint::BigUint;

use super::gaps::{Appraisal, Gaps};
use super::members::{EmptyBoardTable, MemberTable};
use super::valuer::PieceValuer;
use super::winning::WinningMoves;
use crate::base::{
    Answer, Budget, Component, Error, Limit, MAX_SIZE, Nimber, Options, Outcome, Result, cell_count,
};
use crate::engines::engine::{COMPONENT_BYTES, COMPONENTS, Engine, Tabling};
use crate::proof::Views;
use crate::rules::strips::{Board, EMPTY, StripRuleset, Topology};
use crate::rules::{Family, State};

pub(crate) struct StripEngine {
    pub(super) ruleset: StripRuleset,
    pub(super) valuer: PieceValuer,
    /// `None` if the game is not one that has this shortcut.
    gaps: Option<Gaps>,
    /// The last family that was tabled, or the empty boards.
    tabled: Option<Tabled>,
    options: Options,
    pub(super) budget: Budget,
}

/// What is known of the boards that tables and patterns are about.
struct Tabled {
    /// `None` for the empty boards of every length.
    family: Option<Family>,
    /// `None` unless they fall into regular segments.
    views: Option<Arc<Views>>,
}

impl Engine for StripEngine {
    type Rules = StripRuleset;

    fn new(ruleset: &StripRuleset, options: &Options) -> Self {
        let gaps = match ruleset.topology {
            Topology::Line => Gaps::new(&ruleset.rules),
            Topology::Ring => None,
        };
        Self {
            ruleset: ruleset.clone(),
            valuer: PieceValuer::new(ruleset.rules.clone(), options),
            gaps,
            tabled: None,
            options: options.clone(),
            budget: options.budget.clone(),
        }
    }

    fn solve(&mut self, boards: &[Board], wanted: usize) -> Result<Answer> {
        self.spell_for(longest_of(boards))?;
        self.ask_as_if_alone(|engine| engine.answer(boards, wanted))
    }

    fn count_winning_moves(&mut self, boards: &[Board], _: &Budget) -> Result<BigUint> {
        self.spell_for(longest_of(boards))?;
        self.ask_as_if_alone(|engine| engine.count_moves(boards))
    }

    fn components(&mut self, boards: &[Board]) -> Result<Option<Vec<Component>>> {
        self.spell_for(longest_of(boards))?;
        self.ask_as_if_alone(|engine| engine.find_components(boards))
    }

    fn tabling(&mut self, family: Option<&Family>) -> Result<Tabling<'_>> {
        if let Some(views) = self.views_of(family)? {
            let sequences = &mut self.valuer.segments.sequences;
            return Ok(Tabling::System { views, sequences });
        }
        Ok(Tabling::Search(match family {
            Some(family) => Box::new(MemberTable::new(self, family)),
            None => Box::new(EmptyBoardTable { engine: self }),
        }))
    }
}

impl StripEngine {
    /// Makes ready for boards of up to `len` cells. If open ranges are then spelt out otherwise,
    /// what was learnt no longer holds.
    pub(super) fn spell_for(&mut self, len: u64) -> Result<()> {
        if !self.ruleset.is_open() {
            return Ok(());
        }
        let spelt = self.ruleset.spelt_for(len)?;
        if Arc::ptr_eq(&spelt.rules, &self.ruleset.rules) {
            self.ruleset = spelt;
        } else {
            *self = Self::new(&spelt, &self.options);
        }
        Ok(())
    }

    fn answer(&mut self, boards: &[Board], wanted: usize) -> Result<Answer> {
        let ruleset = self.ruleset.clone();
        let states = self.states(boards)?;
        let mut found = WinningMoves::new(&ruleset, boards, wanted, &self.budget);
        let seeks_moves = found.is_seeking();
        let mut answer = match states.iter().copied().max().unwrap_or(State::Quiet) {
            State::Over => Answer::without_value(Outcome::Loss, Vec::new()),
            State::Hot => {
                if seeks_moves {
                    self.answer_threats(&states, &mut found)?;
                }
                Answer::without_value(Outcome::Win, found.into_sorted())
            }
            State::Quiet => {
                let value = self.answer_quiet(&mut found)?;
                Answer::of_value(value, found.into_sorted())
            }
        };
        answer.more_moves = !seeks_moves && answer.outcome == Outcome::Win;
        Ok(answer)
    }

    fn find_components(&mut self, boards: &[Board]) -> Result<Option<Vec<Component>>> {
        let states = self.states(boards)?;
        if states.iter().any(|&state| state != State::Quiet) {
            return Ok(None);
        }
        let mut components = Vec::new();
        let mut share = self.budget.share(COMPONENTS);
        for (part, board) in (1..).zip(boards) {
            self.each_stretch(board, |engine, stretch| {
                share.grow(COMPONENT_BYTES)?;
                components.push(Component {
                    part,
                    cell: stretch.start + 1,
                    len: stretch.len,
                    value: Nimber(engine.stretch_value(&stretch)?),
                    cells: Box::default(),
                    vertices: Box::default(),
                });
                Ok(())
            })?;
        }
        Ok(Some(components))
    }

    pub(super) fn states(&self, boards: &[Board]) -> Result<Vec<State>> {
        let state_of = |board| self.ruleset.strip(board).paced_state(&self.budget);
        boards.iter().map(state_of).collect()
    }

    pub(super) fn has_value(&self, board: &Board) -> Result<bool> {
        self.ruleset.strip(board).has_value(&self.budget)
    }

    /// The views of `family`, or of the empty boards. `None` if those are not regular.
    fn views_of(&mut self, family: Option<&Family>) -> Result<Option<Arc<Views>>> {
        if self.ruleset.is_open() || !self.ruleset.rules.dead.is_empty() {
            return Ok(None);
        }
        if let Some(tabled) = &self.tabled
            && tabled.family.as_ref() == family
        {
            return Ok(tabled.views.clone());
        }
        let views = match family {
            None => self.ask_past_limit(Self::derive_views)?,
            Some(family) => match self.ask(|engine| engine.run_family(family))? {
                Some(run) => self.ask_past_limit(|engine| engine.run_views(&run))?,
                None => None,
            },
        };
        let views = views.map(Arc::new);
        self.tabled = Some(Tabled {
            family: family.cloned(),
            views: views.clone(),
        });
        Ok(views)
    }

    /// Views are read off short boards. The user has not asked about those, so a limit that is
    /// smaller still does not hold for them.
    fn ask_past_limit<T>(&mut self, question: impl Fn(&mut Self) -> Result<T>) -> Result<T> {
        match self.ask(&question) {
            Err(error) if error.limit() == Some(Limit::Size) => {
                let mut unlimited = Options::new().limit(MAX_SIZE);
                unlimited.budget = self.budget.clone();
                Self::new(&self.ruleset, &unlimited).ask(question)
            }
            result => result,
        }
    }

    /// The value of one board that holds no threat, as a question with a budget of its own.
    /// Forbidden patterns that are already on the board only bar new ones.
    pub fn appraise(&mut self, board: &Board) -> Result<Appraisal> {
        self.ask(|engine| engine.appraise_within_budget(board))
    }

    /// The value of a board that holds no threat, as a step in the question at hand.
    pub(super) fn value(&mut self, board: &Board) -> Result<u64> {
        Ok(self.appraise_within_budget(board)?.value)
    }

    fn appraise_within_budget(&mut self, board: &Board) -> Result<Appraisal> {
        if let Some(gaps) = &mut self.gaps
            && let Some(appraisal) = gaps.appraise(board, &mut self.valuer)?
        {
            return Ok(appraisal);
        }
        let mut value = 0;
        self.each_stretch(board, |engine, stretch| {
            value ^= engine.stretch_value(&stretch)?;
            Ok(())
        })?;
        Ok(Appraisal {
            value,
            may_be_forbidden: true,
        })
    }

    /// The value of the empty board of `len` cells. It is an error if that has none.
    pub(super) fn empty_value(&mut self, len: u64) -> Result<u32> {
        self.spell_for(len)?;
        let board = Board::filled(EMPTY, len);
        if !self.has_value(&board)? {
            return Err(Error::input(format!(
                "the empty strip of {} has no value: it is forbidden, over, or can be won at once",
                cell_count(len)
            )));
        }
        Ok(self.value(&board)? as u32)
    }
}

/// The cells of the longest of `boards`.
pub(super) fn longest_of(boards: &[Board]) -> u64 {
    boards.iter().map(Board::len).max().unwrap_or(0)
}
