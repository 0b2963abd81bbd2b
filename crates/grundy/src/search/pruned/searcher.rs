//! Answers questions about packed positions. Between the stints of its threads it counts the
//! memory, grows the tables and chooses the method.

use std::mem::{replace, take};
use std::panic::resume_unwind;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::thread;

use crossbeam_utils::CachePadded;

use super::choice::Evidence;
use super::key::Key;
use super::knowledge::{Finding, Goal};
use super::list::{Sum, SumPart};
use super::rules::{Forking, PackedRules};
use super::tables::{PURPOSE, Tables, class_of};
use super::team::{Marks, Team};
use super::worker::{Root, Worker};
use crate::base::{Error, Event, Limit, Method, Options, Result, Share};

/// The tables of this many games are kept. Those of the game that was used longest ago go first.
const GAMES_KEPT: usize = 32;

/// The shortest stint, in positions: long beside the time that it takes to start a thread.
const LEAST_STINT: u64 = 1 << 11;

/// A stint is one part in this many of all before it, so that a method is not kept for long after
/// the evidence has turned against it.
const STINT_PART: u64 = 8;

/// Other games give up their tables unless this many times a new table's size is free. With less,
/// that table would soon be the last that could be had.
const FREE_PER_WANTED: u64 = 8;

/// A line of play that has taken more memory than this is not kept for the next question.
const MOST_PATH_BYTES_KEPT: u64 = 1 << 20;

/// Names one meaning of packed positions, such as the subsets of one graph. Each has its own tables.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct GameId(u64);

pub(crate) struct Searcher {
    options: Options,
    /// The most recently used is last.
    games: Vec<Memory>,
    games_named: u64,
    /// That of the calling thread.
    worker: Worker,
    path_share: Share,
    /// The positions looked at for the question at hand.
    spent: u64,
}

/// What has been learnt of one game.
struct Memory {
    game: GameId,
    tables: Tables,
    evidence: Evidence,
}

/// A thread other than the caller's.
struct Helper<'a> {
    worker: Worker,
    rules: Box<dyn PackedRules + 'a>,
}

impl Searcher {
    pub fn new(options: &Options) -> Self {
        Self {
            options: options.clone(),
            games: Vec::new(),
            games_named: 0,
            worker: Worker::default(),
            path_share: options.budget.share(PURPOSE),
            spent: 0,
        }
    }

    /// A name under which nothing is known yet. It must always be given with the same rules.
    pub fn new_game(&mut self) -> GameId {
        self.games_named += 1;
        GameId(self.games_named)
    }

    /// Starts a new budget of positions.
    pub fn begin_question(&mut self) {
        self.spent = 0;
        for memory in &mut self.games {
            memory.tables.reopen();
        }
    }

    /// Replaces the budget of positions. A question that ran out may be put again with more.
    pub fn limit_positions(&mut self, most: u64) {
        self.options.budget.max_positions = most;
    }

    /// The positions looked at since [`Self::begin_question`].
    pub fn spent(&self) -> u64 {
        self.spent
    }

    pub fn value<R>(&mut self, game: GameId, rules: &mut R, sum: &Sum) -> Result<u32>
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
        sum: &Sum,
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
        Ok(finding == Finding::Value(needed))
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
                Finding::Value(value) => sum ^= value,
                Finding::Excluded(_) => unreachable!("only a value answers `Goal::Value`"),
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
    ) -> Result<Finding> {
        self.turn_to(game);
        let key = Key::new(position);
        let finding = self.memory().tables.get(key);
        if finding.answers(goal) {
            return Ok(finding);
        }
        self.make_room(class_of(position.len()))?;
        self.worker.restart();
        let result = self.search(Root { key, goal }, rules);
        if self.worker.bytes > MOST_PATH_BYTES_KEPT {
            self.worker = Worker::default();
        }
        self.path_share.record(self.worker.bytes);
        result
    }

    /// Makes `game` the last of the games.
    fn turn_to(&mut self, game: GameId) {
        if let Some(index) = self.games.iter().rposition(|memory| memory.game == game) {
            return self.games[index..].rotate_left(1);
        }
        if self.games.len() == GAMES_KEPT {
            self.games.remove(0);
        }
        self.games.push(Memory {
            game,
            tables: Tables::new(&self.options.budget),
            evidence: Evidence::default(),
        });
    }

    /// That of the game at hand.
    fn memory(&mut self) -> &mut Memory {
        let last = self.games.len() - 1;
        &mut self.games[last]
    }

    fn search(&mut self, root: Root, rules: &mut dyn Forking) -> Result<Finding> {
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
                    worker: Worker::default(),
                    rules: rules.fork(),
                }));
                marks = (workers > 1).then(Marks::new);
            }
            // A position keeps the method that it was opened with, so the lines of play must go.
            if replace(&mut method, self.method(rules)) != method {
                self.worker.restart();
                helpers
                    .iter_mut()
                    .for_each(|helper| helper.worker.restart());
                marks = marks.map(|_| Marks::new());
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
    fn method(&mut self, rules: &dyn Forking) -> Method {
        match self.options.search.method {
            _ if rules.may_loop() => Method::Mex,
            Some(method) => method,
            None => self.memory().evidence.method(),
        }
    }

    /// Runs every thread until one has the answer, a table is crowded or `end` positions are spent.
    fn stint(
        &mut self,
        root: Root,
        rules: &mut dyn Forking,
        helpers: &mut [Helper],
        marks: Option<&Marks>,
        end: u64,
    ) -> Result<()> {
        let method = self.method(rules);
        self.memory().tables.method = method;
        let budget = &self.options.budget;
        let memory = &self.games[self.games.len() - 1];
        let workers = helpers.len() as u64 + 1;
        let free = budget.memory_left().saturating_sub(budget.in_use());
        let team = Team {
            tables: &memory.tables,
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
    fn collect(&mut self, helpers: &mut [Helper]) -> Result<Option<Finding>> {
        let mut answer = None;
        let mut path_bytes = 0;
        let mut classes = Vec::new();
        let last = self.games.len() - 1;
        let memory = &mut self.games[last];
        let others = helpers.iter_mut().map(|helper| &mut helper.worker);
        for worker in others.chain([&mut self.worker]) {
            answer = answer.or(worker.answer);
            path_bytes += worker.bytes;
            memory.evidence.add(take(&mut worker.evidence));
            for (class, count) in worker.added.drain(..).enumerate() {
                memory.tables.count_in(class, count);
                classes.extend((count > 0).then_some(class));
            }
        }
        let budget = &self.options.budget;
        if self.spent > budget.max_positions {
            let most = budget.max_positions;
            let message = format!("the search needs more than {most} positions");
            return Err(Error::past(Limit::Positions, message));
        }
        if answer.is_none() || budget.is_cancelled() {
            budget.report(Event::Positions { done: self.spent })?;
        }
        self.path_share.resize(path_bytes)?;
        for class in classes {
            self.make_room(class)?;
        }
        Ok(answer)
    }

    /// Grows a table of the game at hand if it is crowded. Other games give up their memory for it.
    fn make_room(&mut self, class: usize) -> Result<()> {
        let tables = &mut self.memory().tables;
        if !tables.is_crowded(class) {
            return Ok(());
        }
        let wanted = tables.wanted_bytes(class);
        while self.games.len() > 1 && self.free_bytes() / FREE_PER_WANTED < wanted {
            self.games.remove(0);
        }
        let free = self.free_bytes();
        let last = self.games.len() - 1;
        self.games[last].tables.grow(class, free, &self.options)
    }

    /// The memory that tables may still take.
    fn free_bytes(&self) -> u64 {
        let budget = &self.options.budget;
        let held: u64 = self.games.iter().map(|memory| memory.tables.bytes()).sum();
        let within_settings = self.options.search.most_table_bytes.saturating_sub(held);
        let taken = budget
            .in_use()
            .max(held)
            .saturating_add(budget.outside().bytes);
        budget.max_memory.saturating_sub(taken).min(within_settings)
    }
}

/// The parts of `sum`, the largest last. Two equal ones cancel, unless they have to be searched for
/// a loop.
fn parts_to_search<'a>(sum: &'a Sum, rules: &dyn Forking) -> Vec<SumPart<'a>> {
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
