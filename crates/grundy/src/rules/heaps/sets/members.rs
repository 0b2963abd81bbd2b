//! Reads the members of a finite set, such as `1-5,9` or `{1, 3, 4}`.
//!
//! They may come in any order and more than once. A range is written `1-5`, `1–5` or `1..5`.

use crate::base::{Error, Result, closest, parse_number};
use crate::rules::heaps::NamedSet;

/// The largest member. No pattern can be proved from fewer heaps than a move may take.
const MAX_MEMBER: u64 = 1_000_000;

/// The members from `first` to `last`, inclusive.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct MemberRange {
    pub first: u64,
    pub last: u64,
}

/// A list of members that is yet to be read.
pub(super) struct MemberList<'a> {
    /// The whole statement of the game, which errors show.
    pub text: &'a str,
    /// The byte of `text` at which the list starts.
    pub start: usize,
    /// The sets whose names could have stood in place of the list, to suggest after a slip.
    pub names: &'a [NamedSet],
}

impl MemberList<'_> {
    /// The members, as ascending ranges with a gap between each and the next.
    pub fn read(&self) -> Result<Vec<MemberRange>> {
        let mut list = self.text[self.start..].trim_end();
        let mut item_start = self.start;
        if let Some(inside) = without_braces(list) {
            list = inside;
            item_start += '{'.len_utf8();
        }
        let mut ranges = Vec::new();
        for item in list.split(',') {
            let point_at_item = |cause: Error| {
                let column = self.text[..item_start].chars().count();
                Error::pointing(cause, self.text, column)
            };
            ranges.push(self.range(item).map_err(point_at_item)?);
            item_start += item.len() + ','.len_utf8();
        }
        Ok(merge(ranges))
    }

    /// Reads what stands between two commas: a range, or a single member.
    fn range(&self, item: &str) -> Result<MemberRange> {
        let ends = item
            .split_once(['-', '–'])
            .or_else(|| item.split_once(".."));
        let (first, last) = ends.unwrap_or((item, item));
        let first = self.member(first)?;
        let last = self.member(last)?;
        if first > last {
            let message = format!("this range runs backwards; write {last}-{first}");
            return Err(Error::input(message));
        }
        Ok(MemberRange { first, last })
    }

    fn member(&self, typed: &str) -> Result<u64> {
        if typed.trim().is_empty() {
            let message = "expected a member, as in sub:1,3,4 or sub:1-5,9";
            return Err(Error::input(message));
        }
        let member = parse_number(typed).map_err(|error| self.suggest_name(typed, error))?;
        if member == 0 {
            let message =
                "0 cannot be in the set: a move must take something, or play need not end";
            return Err(Error::input(message));
        }
        if member > MAX_MEMBER {
            let message = format!("a member may be at most {MAX_MEMBER}");
            return Err(Error::input(message));
        }
        // Whoever writes `1,050` means one number.
        if typed.trim().starts_with('0') {
            let message = "commas separate members here; write 1000 or 1_000";
            return Err(Error::input(message));
        }
        Ok(member)
    }

    /// Adds to `error` the named set that `typed` is a slip for, if there is one.
    fn suggest_name(&self, typed: &str, error: Error) -> Error {
        match closest(typed, self.names.iter().map(|set| set.name())) {
            Some(name) => Error::input(format!("{error}; did you mean sub:{name}?")),
            None => error,
        }
    }
}

fn without_braces(list: &str) -> Option<&str> {
    list.strip_prefix('{')?.strip_suffix('}')
}

/// Sorts `ranges`, and joins those that overlap or touch.
fn merge(mut ranges: Vec<MemberRange>) -> Vec<MemberRange> {
    ranges.sort_unstable();
    let mut merged: Vec<MemberRange> = Vec::new();
    for range in ranges {
        if let Some(previous) = merged.last_mut()
            && range.first <= previous.last + 1
        {
            previous.last = previous.last.max(range.last);
        } else {
            merged.push(range);
        }
    }
    merged
}
