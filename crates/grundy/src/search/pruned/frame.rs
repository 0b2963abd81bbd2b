//! The search of one position: its options, what is known of them, and which to look into next.
//!
//! The pruned method *seeks* one value at a time among the options. If an option has the value k,
//! the position does not. If none has, the position's value is k at most, and is the first lower
//! value that is sought in vain, or else k.

use super::excluded::ExcludedValues;
use super::key::Key;
use super::knowledge::{Goal, MASKED_VALUES, ValueFinding};
use super::list::{OptionList, Portion, held_bytes};
use super::open::OpenOptions;
use super::rules::PackedRules;
use super::tables::{PURPOSE, Tables};
use crate::base::{Error, Limit, Method, Result, ToUsize};

/// Few options have a value from this on, so it is quicker to rule one out by finding a lower value
/// missing. In Node Kayles on a grid of 3 rows that takes a third to a fifth of the positions.
const LEAST_RARE: u32 = 4;

pub(super) struct Frame {
    pub words: Vec<u64>,
    pub hash: u64,
    pub goal: Goal,
    pub list: OptionList,
    open: OpenOptions,
    excluded: ExcludedValues,
    /// The value that is being sought, or `None` if every option is being valued.
    sought: Option<u32>,
    /// A value that no option has.
    missing: Option<u32>,
    /// The option at hand.
    cursor: usize,
    /// Whether the options are being gone through for the second time, and none may be put off.
    is_second_round: bool,
    has_put_off: bool,
}

/// What a frame needs next.
pub(super) enum Step {
    /// An answer about its part at hand.
    Ask(Goal),
    Done(ValueFinding),
}

impl Frame {
    pub fn new() -> Self {
        Self {
            words: Vec::new(),
            hash: 0,
            goal: Goal::Value,
            list: OptionList::new(),
            open: OpenOptions::default(),
            excluded: ExcludedValues::new(),
            sought: None,
            missing: None,
            cursor: 0,
            is_second_round: false,
            has_put_off: false,
        }
    }

    pub fn key(&self) -> Key<'_> {
        Key {
            words: &self.words,
            hash: self.hash,
        }
    }

    /// The memory that it holds.
    pub fn bytes(&self) -> u64 {
        let of_options = self.list.bytes() + self.open.bytes() + self.excluded.bytes();
        size_of::<Self>() as u64 + held_bytes(&self.words) + of_options
    }

    /// Lists the options and looks them up, unless the first few settle the question, and gets
    /// ready to work on the rest. `before` is what was known of the position.
    pub fn open(
        &mut self,
        rules: &mut dyn PackedRules,
        most_items: usize,
        tables: &Tables,
        before: ValueFinding,
        method: Method,
    ) -> Result<()> {
        self.sought = match (method, self.goal) {
            (Method::Pruned, Goal::Is(value)) => Some(value),
            (Method::Pruned, Goal::Value) | (Method::Mex, _) => None,
        };
        let portion = self.sought.map_or(Portion::Whole, |_| Portion::Likely);
        self.list.restart(most_items, portion);
        self.list.aims = [
            tables.of_short_keys::<1>().aim(),
            tables.of_short_keys::<2>().aim(),
        ];
        self.open.clear();
        self.excluded.clear();
        self.note(before);
        self.list_options(rules, tables)?;
        while self.list.postponed > 0 && !self.has_found_sought() {
            self.list.ask_for_more();
            self.list_options(rules, tables)?;
        }
        self.missing = None;
        let is_rare = self.sought.is_some_and(|value| value >= LEAST_RARE);
        let starts_low = self.goal == Goal::Value || (is_rare && !self.has_found_sought());
        if method == Method::Pruned && starts_low {
            self.sought = self.lowest_to_seek();
        }
        self.start_seeking(self.sought);
        if !self.has_found_sought() {
            self.open
                .order(&self.list, !rules.may_loop(), &mut self.excluded);
        }
        Ok(())
    }

    fn list_options(&mut self, rules: &mut dyn PackedRules, tables: &Tables) -> Result<()> {
        let first_option = self.list.options.len();
        rules.options(&self.words, &mut self.list)?;
        if self.list.is_stopped() {
            let problem = format!("{PURPOSE} has no room in the memory limit for its moves");
            return Err(Error::past(Limit::Memory, problem));
        }
        self.excluded.fit(self.list.option_count());
        self.open
            .look_up(&self.list, first_option, tables, &mut self.excluded);
        Ok(())
    }

    /// The options whose values were not known when they were listed.
    pub fn open_options(&self) -> usize {
        self.open.count()
    }

    /// Takes in what has been found of the position itself, as by another thread.
    pub fn note(&mut self, finding: ValueFinding) {
        if let ValueFinding::Excluded(mask) = finding {
            self.excluded.add_mask(mask);
        }
    }

    /// Whether the value that is being sought has been ruled out, so that the search for it is
    /// over.
    pub fn has_found_sought(&self) -> bool {
        self.sought.is_some_and(|value| self.is_excluded(value))
    }

    /// No position has a value above its number of options.
    fn is_excluded(&self, value: u32) -> bool {
        value.to_usize() > self.list.option_count() || self.excluded.mask() >> value & 1 == 1
    }

    /// `None` if that value is too large to be sought by itself.
    fn lowest_to_seek(&self) -> Option<u32> {
        Some(self.excluded.mex()).filter(|&value| value < MASKED_VALUES)
    }

    fn start_seeking(&mut self, sought: Option<u32>) {
        self.sought = sought;
        self.cursor = 0;
        self.is_second_round = false;
        self.has_put_off = false;
    }

    /// What is known of the position so far.
    pub fn finding(&self) -> ValueFinding {
        let count = u32::try_from(self.list.option_count()).unwrap_or(u32::MAX);
        let above_count = (u32::MAX - 1).checked_shl(count).unwrap_or(0);
        ValueFinding::Excluded(self.excluded.mask() | above_count)
    }

    /// Goes on until it needs a part searched, or has its answer. A part whose hash `is_taken` by
    /// another thread is put off until the others have been tried.
    #[inline]
    pub fn advance(&mut self, tables: &Tables, is_taken: impl Fn(u64) -> bool) -> Step {
        loop {
            if self.open.count() == 0 && self.list.postponed == 0 {
                return Step::Done(ValueFinding::Value(self.excluded.mex()));
            }
            let has_found = self.has_found_sought();
            if !has_found && self.cursor < self.open.count() {
                let question = self.open.question_about(
                    self.cursor,
                    self.sought,
                    &self.list,
                    tables,
                    &mut self.excluded,
                );
                match question {
                    Some(_) if !self.is_second_round && is_taken(self.part_at_hand().hash) => {
                        self.has_put_off = true;
                        self.cursor += 1;
                    }
                    Some(goal) => return Step::Ask(goal),
                    None => self.cursor += 1,
                }
            } else if !has_found && self.has_put_off {
                self.start_seeking(self.sought);
                self.is_second_round = true;
            } else if let Some(finding) = self.end_seeking(has_found) {
                return Step::Done(finding);
            }
        }
    }

    /// Draws the conclusion from a value that was found among the options, or sought in vain. If
    /// that is not the answer, it starts on the next value.
    fn end_seeking(&mut self, has_found: bool) -> Option<ValueFinding> {
        if !has_found {
            self.missing = self.sought.or(Some(self.excluded.mex()));
        }
        let lowest = self.excluded.mex();
        if self.missing == Some(lowest) {
            return Some(ValueFinding::Value(lowest));
        }
        if self.finding().answers(self.goal) && has_found {
            return Some(self.finding());
        }
        self.start_seeking(self.lowest_to_seek());
        None
    }

    /// The part that [`Step::Ask`] is about.
    pub fn part_at_hand(&self) -> Key<'_> {
        self.open.first_part(self.cursor, &self.list)
    }

    /// What is known of that part, to be read or added to.
    pub fn finding_at_hand(&mut self) -> &mut ValueFinding {
        self.open.first_finding(self.cursor)
    }
}
