//! Answers questions about packed positions. Between the stints of its threads it counts the
//! memory, grows the tables and chooses the method.

use std::mem::{replace, take};
use std::panic::resume_unwind;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::thread;

use crossbeam_utils::CachePadded;

use super::games::{GameId, KnownGames};
use super::key::Key;
use super::knowledge::{Goal, ValueFinding};
use super::list::{PackedSum, SumPart};
use super::rules::{Forking, PackedRules};
use super::tables::{PURPOSE, class_of};
use super::team::{TakenMarks, Team};
use super::worker::{Root, SearchWorker};
use crate::base::{Event, Method, Options, Result, Share};
use crate::search::refusals::too_many_positions;

/// The shortest stint, in positions: long beside the time that it takes to start a thread.
const LEAST_STINT: u64 = 1 << 11;

/// A stint is one part in this many of all before it, so that a method is not kept for long after
/// the evidence has turned against it.
const STINT_PART: u64 = 8;

/// A line of play that has taken more memory than this is not kept for the next question.
const MOST_PATH_BYTES_KEPT: u64 = 1 << 20;

pub(crate) struct Searcher {
    options: Options,
    games: KnownGames,
    /// That of the calling thread.
    worker: SearchWorker,
    path_share: Share,
    /// The positions looked at for the question at hand.
    spent: u64,
}

/// A thread other than the caller's.
struct Helper<'a> {
    worker: SearchWorker,
    rules: Box<dyn PackedRules + 'a>,
}

impl Searcher {
    pub fn new(options: &Options) -> Self {
        Self {
            options: options.clone(),
            games: KnownGames::default(),
            worker: SearchWorker::default(),
            path_share: options.budget.share(PURPOSE),
            spent: 0,
        }
    }

    /// A name under which nothing is known yet. It must always be given with the same rules.
    pub fn new_game(&mut self) -> GameId {
        self.games.new_id()
    }

    /// Starts a new budget of positions.
    pub fn begin_question(&mut self) {
        self.spent = 0;
        self.games.reopen();
    }

    /// Replaces the budget of positions. A question that ran out may be put again with more.
    pub fn limit_positions(&mut self, most: u64) {
        self.options.budget.max_positions = most;
    }

    /// The positions looked at since [`Self::begin_question`].
    pub fn spent(&self) -> u64 {
        self.spent
    }

    pub fn value<R>(&mut self, game: GameId, rules: &mut R, sum: &PackedSum) -> Result<u32>
    where
        R: PackedRules + Clone,
    {
        let parts = parts_to_search(sum, rules);
        Ok(sum.known() ^ self.value_of_parts(game, rules, &parts)?)
    }

    /// Whether `sum` has the value `value`. That is often far quicker to learn than its value.
    pub fn has_value<R>(
        &mut self,
        game: GameId,
        rules: &mut R,
        sum: &PackedSum,
        value: u32,
    ) -> Result<bool>
    where
        R: PackedRules + Clone,
    {
        let mut parts = parts_to_search(sum, rules);
        let Some(largest) = parts.pop() else {
            return Ok(sum.known() == value);
        };
        let needed = value ^ sum.known() ^ self.value_of_parts(game, rules, &parts)?;
        if needed > largest.most_moves && !rules.may_loop() {
            return Ok(false);
        }
        let finding = self.learn(game, rules, largest.key, Goal::of_testing(needed))?;
        Ok(finding == ValueFinding::Value(needed))
    }

    fn value_of_parts(
        &mut self,
        game: GameId,
        rules: &mut dyn Forking,
        parts: &[SumPart],
    ) -> Result<u32> {
        let mut sum = 0;
        for part in parts {
            match self.learn(game, rules, part.key, Goal::Value)? {
                ValueFinding::Value(value) => sum ^= value,
                ValueFinding::Excluded(_) => unreachable!("only a value answers `Goal::Value`"),
            }
        }
        Ok(sum)
    }

    /// A finding about one position that answers `goal`.
    fn learn(
        &mut self,
        game: GameId,
        rules: &mut dyn Forking,
        position: &[u64],
        goal: Goal,
    ) -> Result<ValueFinding> {
        self.games.turn_to(game, &self.options.budget);
        let key = Key::new(position);
        let finding = self.games.current().tables.get(key);
        if finding.answers(goal) {
            return Ok(finding);
        }
        self.games
            .make_room(class_of(position.len()), &self.options)?;
        self.worker.restart();
        let result = self.search(Root { key, goal }, rules);
        if self.worker.bytes > MOST_PATH_BYTES_KEPT {
            self.worker = SearchWorker::default();
        }
        self.path_share.record(self.worker.bytes);
        result
    }

    fn search(&mut self, root: Root, rules: &mut dyn Forking) -> Result<ValueFinding> {
        let settings = self.options.search;
        let spent_before = self.spent;
        let mut solo_end = Some(spent_before + settings.solo_positions);
        let mut helpers: Vec<Helper> = Vec::new();
        let mut marks = None;
        let mut method = self.method(rules);
        loop {
            if solo_end.take_if(|end| self.spent >= *end).is_some() && !rules.may_loop() {
                let workers = settings.workers.unwrap_or_else(|| self.options.workers());
                helpers.extend((1..workers).map(|_| Helper {
                    worker: SearchWorker::default(),
                    rules: rules.fork(),
                }));
                marks = (workers > 1).then(TakenMarks::new);
            }
            // A position keeps the method that it was opened with, so the lines of play must go.
            if replace(&mut method, self.method(rules)) != method {
                self.worker.restart();
                helpers
                    .iter_mut()
                    .for_each(|helper| helper.worker.restart());
                marks = marks.map(|_| TakenMarks::new());
            }
            let stint = ((self.spent - spent_before) / STINT_PART).max(LEAST_STINT);
            let end = solo_end.unwrap_or(self.spent.saturating_add(stint));
            let ending = self.stint(root, rules, &mut helpers, marks.as_ref(), end);
            let answer = self.collect(&mut helpers);
            ending?;
            if let Some(answer) = answer? {
                return Ok(answer);
            }
        }
    }

    /// Only the mex is sure to meet every position, and so to find a loop.
    fn method(&self, rules: &dyn Forking) -> Method {
        match self.options.search.method {
            _ if rules.may_loop() => Method::Mex,
            Some(method) => method,
            None => self.games.current().evidence.method(),
        }
    }

    /// Runs every thread until one has the answer, a table is crowded or `end` positions are spent.
    fn stint(
        &mut self,
        root: Root,
        rules: &mut dyn Forking,
        helpers: &mut [Helper],
        marks: Option<&TakenMarks>,
        end: u64,
    ) -> Result<()> {
        let method = self.method(rules);
        self.games.current_mut().tables.method = method;
        let budget = &self.options.budget;
        let workers = helpers.len() as u64 + 1;
        let free = budget.memory_left().saturating_sub(budget.in_use());
        let team = Team {
            tables: &self.games.current().tables,
            budget,
            marks,
            workers,
            method,
            most_path_bytes: self.worker.bytes + free / workers,
            last_position: end.min(budget.max_positions),
            spent: CachePadded::new(AtomicU64::new(self.spent)),
            is_over: CachePadded::new(AtomicBool::new(false)),
        };
        let result = thread::scope(|scope| {
            let team = &team;
            let mut threads = Vec::new();
            for Helper { worker, rules } in helpers {
                let work = move || worker.run(root, &mut **rules, team, false);
                // Where no thread can be started, the caller's does all the work.
                threads.extend(thread::Builder::new().spawn_scoped(scope, work));
            }
            let mut result = self.worker.run(root, rules, team, true);
            for thread in threads {
                result = result.and(thread.join().unwrap_or_else(|panic| resume_unwind(panic)));
            }
            result
        });
        self.spent = team.spent.into_inner().into_inner();
        result
    }

    /// Takes stock after a stint. It gives the answer if a thread has it, and fails at a limit.
    fn collect(&mut self, helpers: &mut [Helper]) -> Result<Option<ValueFinding>> {
        let mut answer = None;
        let mut path_bytes = 0;
        let mut classes = Vec::new();
        let game = self.games.current_mut();
        let others = helpers.iter_mut().map(|helper| &mut helper.worker);
        for worker in others.chain([&mut self.worker]) {
            answer = answer.or(worker.answer);
            path_bytes += worker.bytes;
            game.evidence.add(take(&mut worker.evidence));
            for (class, count) in worker.added.drain(..).enumerate() {
                game.tables.count_in(class, count);
                classes.extend((count > 0).then_some(class));
            }
        }
        let budget = &self.options.budget;
        if self.spent > budget.max_positions {
            return Err(too_many_positions(budget));
        }
        if answer.is_none() || budget.is_cancelled() {
            budget.report(Event::Positions { done: self.spent })?;
        }
        self.path_share.resize(path_bytes)?;
        for class in classes {
            self.games.make_room(class, &self.options)?;
        }
        Ok(answer)
    }
}

/// The parts of `sum`, the largest last. Two equal ones cancel, unless they have to be searched for
/// a loop.
fn parts_to_search<'a>(sum: &'a PackedSum, rules: &dyn Forking) -> Vec<SumPart<'a>> {
    let mut kept: Vec<SumPart> = Vec::new();
    for part in sum.parts() {
        if kept.last() == Some(&part) && !rules.may_loop() {
            kept.pop();
        } else {
            kept.push(part);
        }
    }
    kept
}
