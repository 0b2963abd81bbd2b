//! One thread's depth-first walk. It keeps its own line of play, so play may be of any depth, and
//! the walk can stop after any position and go on in the next stint.

use std::sync::atomic::Ordering;

use rustc_hash::FxHashMap;

use super::choice::Evidence;
use super::frame::{Frame, Step};
use super::key::Key;
use super::knowledge::{Goal, ValueFinding};
use super::rules::PackedRules;
use super::tables::class_of;
use super::team::Team;
use crate::base::{Event, Result, ToUsize};
use crate::search::refusals::endless_play;

/// A thread adds to the shared count of positions, and looks up from its work, this often.
const POSITIONS_PER_CHECK: u64 = 1 << 8;

/// The positions between two reports of progress: some hundredths of a second.
const POSITIONS_PER_REPORT: u64 = 1 << 15;

/// Other threads seldom work further than this from the root along one line of play.
const SHARED_DEPTH: usize = 64;

/// A position with fewer options to search is too little work to be worth telling other threads of.
const LEAST_OPTIONS_MARKED: usize = 6;

/// The line of play is searched for a loop at this depth, and whenever that has doubled.
const FIRST_LOOP_DEPTH: usize = 1 << 8;

/// About the most memory that a frame takes for each word or option of its list.
const BYTES_PER_ITEM: u64 = 128;

/// A stint ends when a line of play has grown by this much, so that the memory is counted.
const PATH_BYTES_PER_STINT: u64 = 1 << 20;

#[derive(Default)]
pub(super) struct SearchWorker {
    /// The first `depth` are the line of play. The rest are kept for their memory.
    levels: Vec<Level>,
    depth: usize,
    /// The memory of `levels`.
    pub bytes: u64,
    /// The positions that this thread has looked at.
    spent: u64,
    /// The same, when it last added to the shared count.
    spent_at_check: u64,
    /// For each class of table, the entries that this stint has added.
    pub added: Vec<u64>,
    pub evidence: Evidence,
    /// What was found of the root, once that answers the question.
    pub answer: Option<ValueFinding>,
}

struct Level {
    frame: Frame,
    /// What the frame's memory was last counted as.
    bytes: u64,
    spent_on_entry: u64,
    is_marked: bool,
}

/// The question that a search starts from.
#[derive(Clone, Copy)]
pub(super) struct Root<'a> {
    pub key: Key<'a>,
    pub goal: Goal,
}

impl SearchWorker {
    /// Drops the line of play, for a new root.
    pub fn restart(&mut self) {
        self.depth = 0;
        self.answer = None;
    }

    /// Works until the root is answered or the stint ends, and then ends it for all. Only the
    /// thread that called the solver `reports`.
    pub fn run(
        &mut self,
        root: Root,
        rules: &mut dyn PackedRules,
        team: &Team,
        reports: bool,
    ) -> Result<()> {
        let result = self.walk(root, rules, team, reports);
        team.end_stint();
        self.share_count(team);
        result
    }

    fn walk(
        &mut self,
        root: Root,
        rules: &mut dyn PackedRules,
        team: &Team,
        reports: bool,
    ) -> Result<()> {
        let most_bytes = self.bytes + PATH_BYTES_PER_STINT;
        let mut done = self.share_count(team);
        if self.depth == 0 {
            self.level_at(0).frame.words = root.key.words.into();
            self.enter(
                root.key.hash,
                root.goal,
                team.tables.get(root.key),
                rules,
                team,
            )?;
        }
        while self.answer.is_none() && !team.has_ended() {
            let is_taken = |hash| team.marks.is_some_and(|marks| marks.is_taken(hash));
            match self.levels[self.depth - 1]
                .frame
                .advance(team.tables, is_taken)
            {
                Step::Ask(goal) => self.descend(goal, rules, team)?,
                Step::Done(finding) => self.leave(finding, team),
            }
            let unshared = self.spent - self.spent_at_check;
            if done + unshared > team.last_position || self.bytes > most_bytes {
                break;
            }
            if unshared >= POSITIONS_PER_CHECK {
                let done_before = std::mem::replace(&mut done, self.share_count(team));
                if reports && done / POSITIONS_PER_REPORT > done_before / POSITIONS_PER_REPORT {
                    team.budget.report(Event::Positions { done })?;
                }
                self.catch_up(team);
            }
        }
        Ok(())
    }

    /// Adds this thread's latest positions to the shared count, and returns that.
    fn share_count(&mut self, team: &Team) -> u64 {
        let unshared = self.spent - self.spent_at_check;
        self.spent_at_check = self.spent;
        team.spent.fetch_add(unshared, Ordering::Relaxed) + unshared
    }

    fn level_at(&mut self, depth: usize) -> &mut Level {
        if self.levels.len() == depth {
            self.levels.push(Level {
                frame: Frame::new(),
                bytes: 0,
                spent_on_entry: 0,
                is_marked: false,
            });
        }
        &mut self.levels[depth]
    }

    /// Starts on the part that the last frame asks about.
    fn descend(&mut self, goal: Goal, rules: &mut dyn PackedRules, team: &Team) -> Result<()> {
        if self.depth >= FIRST_LOOP_DEPTH && self.depth.is_power_of_two() {
            self.check_for_loop(rules)?;
        }
        self.level_at(self.depth);
        let (above, below) = self.levels.split_at_mut(self.depth);
        let parent = &mut above[self.depth - 1].frame;
        let before = *parent.finding_at_hand();
        let key = parent.part_at_hand();
        key.words.clone_into(&mut below[0].frame.words);
        let hash = key.hash;
        self.enter(hash, goal, before, rules, team)
    }

    /// Lists the options of the position whose words are in the next frame.
    fn enter(
        &mut self,
        hash: u64,
        goal: Goal,
        before: ValueFinding,
        rules: &mut dyn PackedRules,
        team: &Team,
    ) -> Result<()> {
        let level = &mut self.levels[self.depth];
        let frame = &mut level.frame;
        frame.hash = hash;
        frame.goal = goal;
        let free_bytes = team
            .most_path_bytes
            .saturating_sub(self.bytes - level.bytes);
        let most_items = (free_bytes / BYTES_PER_ITEM).to_usize();
        frame.open(rules, most_items, team.tables, before, team.method)?;

        level.is_marked = false;
        if let Some(marks) = team.marks
            && frame.open_options() >= LEAST_OPTIONS_MARKED
            && !frame.has_found_sought()
        {
            marks.take(hash);
            level.is_marked = true;
        }
        let is_repeated = before != ValueFinding::NOTHING;
        self.evidence.count_listing(team.method, is_repeated);
        level.spent_on_entry = self.spent;
        self.spent += frame.list.positions();
        self.bytes -= level.bytes;
        level.bytes = frame.bytes();
        self.bytes += level.bytes;
        self.depth += 1;
        Ok(())
    }

    /// Records what was found of the last frame's position, and hands it to the frame before. It is
    /// not read back from the table, which may not have kept it.
    fn leave(&mut self, finding: ValueFinding, team: &Team) {
        let level = &self.levels[self.depth - 1];
        let key = level.frame.key();
        let effort = (self.spent - level.spent_on_entry).ilog2();
        let table = team.tables.of(key);
        if table.is_none_or(|table| table.put(key, finding, effort)) {
            self.count_entry(class_of(key.words.len()), team);
        }
        if let ValueFinding::Value(value) = finding {
            self.evidence.count_value(team.method, value);
        }
        self.drop_frame(team);
        match self.depth.checked_sub(1) {
            Some(parent) => {
                let known = self.levels[parent].frame.finding_at_hand();
                *known = known.with(finding);
            }
            None => self.answer = Some(finding),
        }
    }

    fn drop_frame(&mut self, team: &Team) {
        self.depth -= 1;
        let level = &self.levels[self.depth];
        if let Some(marks) = team.marks.filter(|_| level.is_marked) {
            marks.release(level.frame.hash);
        }
    }

    /// Counts a new entry, and ends the stint if this thread has had its part of the table's room.
    fn count_entry(&mut self, class: usize, team: &Team) {
        if self.added.len() <= class {
            self.added.resize(class + 1, 0);
        }
        self.added[class] += 1;
        if self.added[class] * team.workers >= team.tables.room(class) {
            team.end_stint();
        }
    }

    /// Gives up any work that another thread's findings have made needless.
    fn catch_up(&mut self, team: &Team) {
        if team.marks.is_none() {
            return;
        }
        for depth in 0..self.depth.min(SHARED_DEPTH) {
            let frame = &mut self.levels[depth].frame;
            let finding = team.tables.get(frame.key());
            let is_answered = finding.answers(frame.goal);
            frame.note(finding);
            if !is_answered && !frame.has_found_sought() {
                continue;
            }
            while self.depth > depth + 1 {
                self.drop_frame(team);
            }
            if is_answered {
                self.leave(finding, team);
            }
            return;
        }
    }

    /// Fails if a position comes twice on the line of play.
    #[cold]
    fn check_for_loop(&self, rules: &dyn PackedRules) -> Result<()> {
        let line = &self.levels[..self.depth];
        let mut depths = FxHashMap::default();
        for (depth, level) in line.iter().enumerate() {
            let Some(start) = depths.insert(&level.frame.words, depth) else {
                continue;
            };
            let describe = |step: usize| rules.describe(&line[start + step].frame.words);
            return Err(endless_play(depth - start, describe));
        }
        Ok(())
    }
}
