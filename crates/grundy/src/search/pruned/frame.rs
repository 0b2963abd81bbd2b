//! The search of one position: its options, what is known of them, and which to look into next.
//!
//! The pruned method *seeks* one value at a time among the options. If an option has the value k,
//! the position does not. If none has, the position's value is k at most, and is the first lower
//! value that is sought in vain, or else k.

use super::key::Key;
use super::knowledge::{Finding, Goal, MASKED_VALUES};
use super::list::{OptionList, Portion, held_bytes};
use super::rules::PackedRules;
use super::tables::{PURPOSE, Tables};
use crate::base::{Error, Limit, Method, Result, ToUsize};

/// A part that has been searched for another value is tried as if it had one move fewer in this
/// many, since much of what lies below it is known. On Cram that saves about 4% of the positions.
const HEAD_START_PART: u32 = 12;

/// Few options have a value from this on, so it is quicker to rule one out by finding a lower value
/// missing. In Node Kayles on a grid of 3 rows that takes a third to a fifth of the positions.
const LEAST_RARE: u32 = 4;

pub(super) struct Frame {
    pub words: Vec<u64>,
    pub hash: u64,
    pub goal: Goal,
    pub list: OptionList,
    /// The parts that have no value yet. Those of an option are together, the largest last.
    parts: Vec<OpenPart>,
    /// The options that have such parts, in the order in which they are tried.
    options: Vec<OpenOption>,
    /// The values that the position is known not to have, as bits.
    excluded: Vec<u64>,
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

#[derive(Clone, Copy)]
struct OpenPart {
    /// Among the list's parts.
    index: u32,
    finding: Finding,
}

#[derive(Clone, Copy)]
struct OpenOption {
    /// About how many moves its open parts have.
    moves: u32,
    /// The value of its other parts.
    known: u32,
    first_part: u32,
    parts_end: u32,
}

/// What a frame needs next.
pub(super) enum Step {
    /// An answer about its part at hand.
    Ask(Goal),
    Done(Finding),
}

impl Frame {
    pub fn new() -> Self {
        Self {
            words: Vec::new(),
            hash: 0,
            goal: Goal::Value,
            list: OptionList::new(),
            parts: Vec::new(),
            options: Vec::new(),
            excluded: Vec::new(),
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
        let of_words = [&self.words, &self.excluded].map(held_bytes);
        let of_options = self.list.bytes() + held_bytes(&self.parts) + held_bytes(&self.options);
        size_of::<Self>() as u64 + of_words.iter().sum::<u64>() + of_options
    }

    /// Lists the options and looks them up, unless the first few settle the question, and gets
    /// ready to work on the rest. `before` is what was known of the position.
    pub fn open(
        &mut self,
        rules: &mut dyn PackedRules,
        most_items: usize,
        tables: &Tables,
        before: Finding,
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
        self.parts.clear();
        self.options.clear();
        self.excluded.clear();
        self.excluded.push(0);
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
            self.order_options(!rules.may_loop());
        }
        Ok(())
    }

    fn list_options(&mut self, rules: &mut dyn PackedRules, tables: &Tables) -> Result<()> {
        let first_option = self.list.options.len();
        let first_part = self.list.parts.len();
        rules.options(&self.words, &mut self.list)?;
        if self.list.is_stopped() {
            let problem = format!("{PURPOSE} has no room in the memory limit for its moves");
            return Err(Error::past(Limit::Memory, problem));
        }
        self.excluded.resize(self.list.option_count() / 64 + 1, 0);
        self.look_up_options(first_option, first_part, tables);
        Ok(())
    }

    /// Looks up the options from `first_option` on, whose parts start at `next_part`.
    fn look_up_options(&mut self, first_option: usize, mut next_part: usize, tables: &Tables) {
        let list = &self.list;
        if list.has_long_keys() {
            let keys = list.parts[next_part..].iter().map(|part| list.key(part));
            keys.for_each(|key| tables.prefetch(key));
        }
        let of_one_word = tables.of_short_keys::<1>();
        let of_two_words = tables.of_short_keys::<2>();
        for option in &list.options[first_option..] {
            let first_part = self.parts.len() as u32;
            let mut known = option.known;
            let mut moves = 0u32;
            while next_part < option.parts_end.to_usize() {
                let listed = &list.parts[next_part];
                let finding = match listed.word_count {
                    1 => of_one_word.get([listed.head[0]], listed.hash),
                    2 => of_two_words.get(listed.head, listed.hash),
                    _ => tables.get(list.key(listed)),
                };
                if let Finding::Value(value) = finding {
                    known ^= value;
                } else {
                    let mut own_moves = listed.most_moves;
                    if finding != Finding::NOTHING {
                        own_moves -= own_moves / HEAD_START_PART;
                    }
                    moves = moves.saturating_add(own_moves);
                    let index = next_part as u32;
                    self.parts.push(OpenPart { index, finding });
                }
                next_part += 1;
            }
            let parts_end = self.parts.len() as u32;
            if first_part == parts_end {
                exclude(&mut self.excluded, known);
            } else {
                self.options.push(OpenOption {
                    moves,
                    known,
                    first_part,
                    parts_end,
                });
            }
        }
    }

    /// Puts the options with the fewest moves first, and the largest part of each last. With
    /// `cancels_pairs`, two equal parts of an option are left out.
    fn order_options(&mut self, cancels_pairs: bool) {
        let list = &self.list;
        for option in &mut self.options {
            let parts = &mut self.parts[option.first_part.to_usize()..option.parts_end.to_usize()];
            if parts.len() == 1 {
                continue;
            }
            let listed = |part: &OpenPart| &list.parts[part.index.to_usize()];
            parts.sort_unstable_by_key(|part| (listed(part).most_moves, listed(part).hash));
            if let [.., one, another] = parts
                && cancels_pairs
                && list.key(listed(one)).words == list.key(listed(another)).words
            {
                option.parts_end -= 2;
                let of_both = listed(one).most_moves.saturating_mul(2);
                option.moves = option.moves.saturating_sub(of_both);
            }
            if option.first_part == option.parts_end {
                exclude(&mut self.excluded, option.known);
            }
        }
        self.options.sort_unstable_by_key(|option| option.moves);
    }

    /// The options whose values were not known when they were listed.
    pub fn open_options(&self) -> usize {
        self.options.len()
    }

    /// Takes in what has been found of the position itself, as by another thread.
    pub fn note(&mut self, finding: Finding) {
        if let Finding::Excluded(mask) = finding {
            self.excluded[0] |= u64::from(mask);
        }
    }

    /// Whether the value that is being sought has been ruled out, so that the search for it is over.
    pub fn has_found_sought(&self) -> bool {
        self.sought.is_some_and(|value| self.is_excluded(value))
    }

    /// No position has a value above its number of options.
    fn is_excluded(&self, value: u32) -> bool {
        value.to_usize() > self.list.option_count() || self.excluded[0] >> value & 1 == 1
    }

    fn lowest_not_excluded(&self) -> u32 {
        let full_words = self.excluded.iter().take_while(|&&word| word == u64::MAX);
        let full_words = full_words.count();
        let in_next = self
            .excluded
            .get(full_words)
            .map_or(0, |word| word.trailing_ones());
        full_words as u32 * u64::BITS + in_next
    }

    /// `None` if that value is too large to be sought by itself.
    fn lowest_to_seek(&self) -> Option<u32> {
        Some(self.lowest_not_excluded()).filter(|&value| value < MASKED_VALUES)
    }

    fn start_seeking(&mut self, sought: Option<u32>) {
        self.sought = sought;
        self.cursor = 0;
        self.is_second_round = false;
        self.has_put_off = false;
    }

    /// What is known of the position so far.
    pub fn finding(&self) -> Finding {
        let count = u32::try_from(self.list.option_count()).unwrap_or(u32::MAX);
        let above_count = (u32::MAX - 1).checked_shl(count).unwrap_or(0);
        Finding::Excluded(self.excluded[0] as u32 | above_count)
    }

    /// Goes on until it needs a part searched, or has its answer. A part whose hash `is_taken` by
    /// another thread is put off until the others have been tried.
    #[inline]
    pub fn advance(&mut self, tables: &Tables, is_taken: impl Fn(u64) -> bool) -> Step {
        loop {
            if self.options.is_empty() && self.list.postponed == 0 {
                return Step::Done(Finding::Value(self.lowest_not_excluded()));
            }
            let has_found = self.has_found_sought();
            if !has_found && self.cursor < self.options.len() {
                match self.question_about_option(tables) {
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
    fn end_seeking(&mut self, has_found: bool) -> Option<Finding> {
        if !has_found {
            self.missing = self.sought.or(Some(self.lowest_not_excluded()));
        }
        let lowest = self.lowest_not_excluded();
        if self.missing == Some(lowest) {
            return Some(Finding::Value(lowest));
        }
        if self.finding().answers(self.goal) && has_found {
            return Some(self.finding());
        }
        self.start_seeking(self.lowest_to_seek());
        None
    }

    /// What is still to be asked about the option at hand. It is about the option's first open
    /// part. If the option turns out to have a value, that is excluded.
    #[inline(always)]
    fn question_about_option(&mut self, tables: &Tables) -> Option<Goal> {
        let option = &mut self.options[self.cursor];
        while option.first_part < option.parts_end {
            let part = &mut self.parts[option.first_part.to_usize()];
            let listed = &self.list.parts[part.index.to_usize()];
            let is_last = option.first_part + 1 == option.parts_end;
            let goal = match self.sought.map(|sought| sought ^ option.known) {
                Some(needed) if is_last && needed > listed.most_moves => return None,
                Some(needed) if is_last => Goal::of_testing(needed),
                Some(_) | None => Goal::Value,
            };
            if !part.finding.answers(goal) {
                // The search of an earlier option may have met this part since it was looked up.
                part.finding = part.finding.with(tables.get(self.list.key(listed)));
            }
            let Finding::Value(value) = part.finding else {
                return (!part.finding.answers(goal)).then_some(goal);
            };
            option.known ^= value;
            option.first_part += 1;
        }
        exclude(&mut self.excluded, option.known);
        None
    }

    /// The part that [`Step::Ask`] is about.
    pub fn part_at_hand(&self) -> Key<'_> {
        let part = &self.parts[self.index_at_hand()];
        self.list.key(&self.list.parts[part.index.to_usize()])
    }

    /// What is known of that part, to be read or added to.
    pub fn finding_at_hand(&mut self) -> &mut Finding {
        let index = self.index_at_hand();
        &mut self.parts[index].finding
    }

    fn index_at_hand(&self) -> usize {
        self.options[self.cursor].first_part.to_usize()
    }
}

/// A value past the end of `excluded` is above the number of options, and cannot matter.
#[inline(always)]
fn exclude(excluded: &mut [u64], value: u32) {
    if let Some(word) = excluded.get_mut((value / u64::BITS).to_usize()) {
        *word |= 1 << (value % u64::BITS);
    }
}
