//! The *open* options of a position: those with a part that has no value yet.

use super::excluded::ExcludedValues;
use super::key::Key;
use super::knowledge::{Goal, ValueFinding};
use super::list::{OptionList, held_bytes};
use super::tables::Tables;
use crate::base::ToUsize;

/// A part that has been searched for another value is tried as if it had one move fewer in this
/// many, since much of what lies below it is known. On Cram that saves about 4% of the positions.
const HEAD_START_PART: u32 = 12;

#[derive(Default)]
pub(super) struct OpenOptions {
    /// The parts that have no value yet. Those of an option are together, the largest last.
    parts: Vec<OpenPart>,
    /// In the order in which they are tried.
    options: Vec<OpenOption>,
}

#[derive(Clone, Copy)]
struct OpenPart {
    /// Among the list's parts.
    index: u32,
    finding: ValueFinding,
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

impl OpenOptions {
    pub fn clear(&mut self) {
        self.parts.clear();
        self.options.clear();
    }

    /// How many were open when they were looked up.
    pub fn count(&self) -> usize {
        self.options.len()
    }

    /// The memory that they hold.
    pub fn bytes(&self) -> u64 {
        held_bytes(&self.parts) + held_bytes(&self.options)
    }

    /// Looks up the options of `list` from `first_option` on, and keeps those that are open. The
    /// values of the others are `excluded`.
    pub fn look_up(
        &mut self,
        list: &OptionList,
        first_option: usize,
        tables: &Tables,
        excluded: &mut ExcludedValues,
    ) {
        let before = list.options[..first_option].last();
        let mut next_part = before.map_or(0, |option| option.parts_end.to_usize());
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
                if let ValueFinding::Value(value) = finding {
                    known ^= value;
                } else {
                    let mut own_moves = listed.most_moves;
                    if finding != ValueFinding::NOTHING {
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
                excluded.add(known);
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
    pub fn order(&mut self, list: &OptionList, cancels_pairs: bool, excluded: &mut ExcludedValues) {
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
                excluded.add(option.known);
            }
        }
        self.options.sort_unstable_by_key(|option| option.moves);
    }

    /// What is still to be asked about option number `index`, to learn whether it has the `sought`
    /// value, or else what its value is. It is about the option's first open part. If the option
    /// turns out to have a value, that is `excluded`.
    #[inline(always)]
    pub fn question_about(
        &mut self,
        index: usize,
        sought: Option<u32>,
        list: &OptionList,
        tables: &Tables,
        excluded: &mut ExcludedValues,
    ) -> Option<Goal> {
        let option = &mut self.options[index];
        while option.first_part < option.parts_end {
            let part = &mut self.parts[option.first_part.to_usize()];
            let listed = &list.parts[part.index.to_usize()];
            let is_last = option.first_part + 1 == option.parts_end;
            let goal = match sought.map(|sought| sought ^ option.known) {
                Some(needed) if is_last && needed > listed.most_moves => return None,
                Some(needed) if is_last => Goal::of_testing(needed),
                Some(_) | None => Goal::Value,
            };
            if !part.finding.answers(goal) {
                // The search of an earlier option may have met this part since it was looked up.
                part.finding = part.finding.with(tables.get(list.key(listed)));
            }
            let ValueFinding::Value(value) = part.finding else {
                return (!part.finding.answers(goal)).then_some(goal);
            };
            option.known ^= value;
            option.first_part += 1;
        }
        excluded.add(option.known);
        None
    }

    /// The first open part of option number `index`.
    pub fn first_part<'a>(&self, index: usize, list: &'a OptionList) -> Key<'a> {
        let part = &self.parts[self.options[index].first_part.to_usize()];
        list.key(&list.parts[part.index.to_usize()])
    }

    /// What is known of that part.
    pub fn first_finding(&mut self, index: usize) -> &mut ValueFinding {
        &mut self.parts[self.options[index].first_part.to_usize()].finding
    }
}
