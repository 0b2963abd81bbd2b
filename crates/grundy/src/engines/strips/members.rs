//! Tables boards one by one: the members of a family, or the empty boards, where they are no view
//! of a heap system.

use std::iter::repeat_n;
use std::ops::Range;

use super::engine::{StripEngine, longest_of};
use crate::base::{Error, Event, Result, ToUsize, cell_count, excerpt};
use crate::engines::engine::{LAST_CHEAP_MEMBER, SearchedTable, table_value};
use crate::rules::strips::Board;
use crate::rules::{Family, HOLE, Ruleset, State};

/// A table is doubled while its work so far, counted in cells read, is below this. The next
/// doubling usually takes two to eight times as much.
const CHEAP_WORK: u64 = 1 << 22;

/// A searched piece counts as this many cells, since each of its moves is cut and looked up.
const WORK_PER_PIECE: u64 = 1 << 8;

/// The members after one with no value, among which a later start is sought.
const MEMBERS_LOOKED_AHEAD: u64 = 64;

/// The empty boards of every length.
pub(super) struct EmptyBoardTable<'a> {
    pub engine: &'a mut StripEngine,
}

impl SearchedTable for EmptyBoardTable<'_> {
    fn name(&self) -> Option<String> {
        Some(self.engine.view_name(&[], &[]))
    }

    fn append(&mut self, sizes: Range<u64>, values: &mut Vec<u32>) -> Result<()> {
        self.engine.append_each(sizes, values, |engine, size| {
            let value = engine.empty_value(size);
            value.map_err(|error| error.at(format_args!("at {}", cell_count(size))))
        })
    }
}

pub(super) struct MemberTable<'a> {
    engine: &'a mut StripEngine,
    family: Family,
    /// The cells, or long runs, of the members that have been valued.
    cells_read: u64,
}

impl<'a> MemberTable<'a> {
    pub fn new(engine: &'a mut StripEngine, family: &Family) -> Self {
        Self {
            engine,
            family: family.clone(),
            cells_read: 0,
        }
    }
}

impl SearchedTable for MemberTable<'_> {
    fn name(&self) -> Option<String> {
        Some(self.family.text().into())
    }

    fn append(&mut self, sizes: Range<u64>, values: &mut Vec<u32>) -> Result<()> {
        self.engine.append_each(sizes, values, |engine, n| {
            let boards = engine.member(&self.family, n)?;
            if let Some(flaw) = engine.flaw(&boards)? {
                return Err(engine.refusal(&self.family, n, &flaw));
            }
            let entries = boards.iter().map(|board| board.cells().len() as u64);
            self.cells_read += entries.sum::<u64>();
            let value = engine.narrow_value(&boards);
            value.map_err(|error| error.at_member(n))
        })
    }

    fn is_worth_doubling(&self, last: u64) -> bool {
        let searched = self.engine.valuer.pieces_searched() * WORK_PER_PIECE;
        last < LAST_CHEAP_MEMBER && self.cells_read + searched < CHEAP_WORK
    }
}

impl StripEngine {
    /// Appends `value_of` each of some sizes, within one budget of positions.
    fn append_each(
        &mut self,
        sizes: Range<u64>,
        values: &mut Vec<u32>,
        mut value_of: impl FnMut(&mut Self, u64) -> Result<u32>,
    ) -> Result<()> {
        self.budget.report(Event::Positions { done: sizes.start })?;
        let mut first_missing = sizes.start;
        self.ask(|engine| {
            for size in sizes.clone() {
                let value = value_of(engine, size)?;
                if size == first_missing {
                    values.push(value);
                    first_missing += 1;
                }
            }
            Ok(())
        })
    }

    /// The boards of the member for `n`, whether or not they are legal.
    pub(super) fn member(&self, family: &Family, n: u64) -> Result<Vec<Board>> {
        let mut share = self.budget.share("the family's boards");
        let boards = family.read_parts(&self.ruleset, n, |text| {
            let board = self.ruleset.read_board(text, &self.budget)?;
            share.grow(self.ruleset.strip(&board).bytes())?;
            Ok(board)
        });
        boards.map_err(|error| error.at_member(n))
    }

    /// The value of a sum of boards that have values, as a table holds it.
    pub(super) fn narrow_value(&mut self, boards: &[Board]) -> Result<u32> {
        self.spell_for(longest_of(boards))?;
        let mut sum = 0;
        for board in boards {
            sum ^= self.value(board)?;
        }
        table_value(sum)
    }

    /// The error for the member for `n`, which has this `flaw`. It says how to start later, if the
    /// members a little further on all have values.
    pub(super) fn refusal(&self, family: &Family, n: u64, flaw: &str) -> Error {
        let member = excerpt(&family.texts_at(&self.ruleset, n).join(" "));
        let mut problem = format!("at n = {n}: `{member}` {flaw}, so it has no value");
        let Some(start) = self.later_start(family, n) else {
            return Error::input(problem);
        };
        if let Some(later) = self.starting_at(family, start) {
            let later = excerpt(&later);
            problem += &format!("; `{later}` is the same family from n = {start} on");
        }
        Error::input(problem).with_later_start(start)
    }

    /// What keeps a sum of `boards` from having a value, in words that follow its name.
    pub(super) fn flaw(&self, boards: &[Board]) -> Result<Option<String>> {
        for board in boards {
            let strip = self.ruleset.strip(board);
            if let Some(breach) = strip.first_breach(&self.budget)? {
                let pattern = excerpt(&breach.pattern);
                return Ok(Some(format!("holds the forbidden `{pattern}`")));
            }
            match strip.paced_state(&self.budget)? {
                State::Quiet => {}
                State::Hot => return Ok(Some("can be won at once".into())),
                State::Over => return Ok(Some("has been won already".into())),
            }
        }
        Ok(None)
    }

    /// The n from which the members have values, as far as those soon after `flawed` show.
    fn later_start(&self, family: &Family, flawed: u64) -> Option<u64> {
        let is_flawed = |&n: &u64| {
            let flaw = self.member(family, n).and_then(|boards| self.flaw(&boards));
            flaw != Ok(None)
        };
        let end = flawed + MEMBERS_LOOKED_AHEAD;
        let start = (flawed..end).rfind(is_flawed)? + 1;
        (start <= flawed.midpoint(end)).then_some(start)
    }

    /// The family whose member for 0 is that of `family` for `start`, if that is simple to write:
    /// each `{n}` repeats one symbol.
    fn starting_at(&self, family: &Family, start: u64) -> Option<String> {
        if start > MEMBERS_LOOKED_AHEAD {
            return None;
        }
        let mut words = Vec::new();
        for word in family.words() {
            if !word.contains(HOLE) {
                words.push(word.to_owned());
                continue;
            }
            let mut later = String::new();
            for piece in self.ruleset.as_repetition(word)?.split_inclusive(HOLE) {
                let Some(before) = piece.strip_suffix(HOLE) else {
                    later += piece;
                    continue;
                };
                let symbol = before.chars().next_back().filter(|&last| last != ')')?;
                later += before;
                later.extend(repeat_n(symbol, start.to_usize()));
                later += HOLE;
            }
            words.push(later);
        }
        Some(words.join(" "))
    }
}
