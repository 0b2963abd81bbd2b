//! Runs a survey, a game to a thread.
//!
//! Workers send their rows and warnings down a channel. The calling thread reads it, so the
//! caller's sink and observer are never called from another thread.

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use rayon::ThreadPoolBuilder;
use rayon::iter::{ParallelBridge, ParallelIterator};

use super::codes::expand;
use super::row::SurveyRow;
use crate::api::game::Game;
use crate::base::{Budget, Error, Event, Options, Result};

/// How long the calling thread waits for a row before it reports progress and looks for a
/// cancellation. A person takes this for at once.
const REPORT_EVERY: Duration = Duration::from_millis(100);

/// The patterns of many games, found on all cores.
///
/// ```
/// use grundy::{Error, Options, Survey};
///
/// let survey = Survey::new(["0.7#"])?;
/// let mut periods = vec![None; survey.games().len()];
/// survey.run(&Options::new().limit(1000), |index, row| {
///     periods[index] = row.period;
///     Ok::<_, Error>(())
/// })?;
/// assert_eq!(survey.games()[7], "0.77");
/// assert_eq!(periods[7], Some(12));
/// # Ok::<(), grundy::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Survey {
    games: Vec<String>,
    ring: bool,
}

/// What a worker sends to the calling thread.
enum Message {
    Finished { index: usize, row: Box<SurveyRow> },
    Warning(String),
}

impl Survey {
    /// A survey of `games`, each stated as for [`Game::new`]. In a code, `#` is any octal digit.
    pub fn new(games: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Self> {
        let mut survey = Self {
            games: Vec::new(),
            ring: false,
        };
        for code in games {
            expand(code.as_ref(), &mut survey.games)?;
        }
        Ok(survey)
    }

    /// The same survey, with the two ends of each strip joined.
    pub fn ring(mut self) -> Self {
        self.ring = true;
        self
    }

    /// The games in order, with every `#` filled in.
    pub fn games(&self) -> &[String] {
        &self.games
    }

    /// Hands each game's row to `sink` as the game ends, with its index in [`Self::games`].
    ///
    /// A game that fails has a row too. An error from `sink`, or a cancellation, ends the survey.
    /// The limits in `options` apply to each game, and its observer hears [`Event::Games`] and
    /// warnings.
    pub fn run<E: From<Error>>(
        &self,
        options: &Options,
        sink: impl FnMut(usize, SurveyRow) -> Result<(), E>,
    ) -> Result<(), E> {
        let threads = options.workers();
        let workers = threads.min(self.games.len()).max(1);
        let pool = ThreadPoolBuilder::new().num_threads(workers).build();
        let pool = pool.map_err(|cause| Error::io("the survey's threads", cause))?;
        let (sender, receiver) = mpsc::channel();
        let stop = Arc::new(AtomicBool::new(false));
        // With fewer games than threads, each game gets several.
        let game_options = options.clone().threads(threads / workers);
        let game_options = game_options.cancel_on(stop.clone());
        pool.in_place_scope(|scope| {
            scope.spawn(|_| self.work(game_options, sender));
            let result = self.listen(receiver, &options.budget, sink);
            stop.store(true, Ordering::Relaxed);
            result
        })
    }

    /// Surveys the games on the pool's threads, starting them in order, until nobody listens.
    fn work(&self, options: Options, sender: Sender<Message>) {
        let warnings = sender.clone();
        let options = options.observe(move |event| {
            if let Event::Warning(warning) = event {
                let _ = warnings.send(Message::Warning((*warning).to_owned()));
            }
        });
        let turns = Turns::default();
        let games = self.games.iter().enumerate().par_bridge();
        let _ = games.try_for_each(|(index, spec)| {
            let game = self.load(spec);
            let turn = turns.of(&game);
            let _held = turn.lock();
            let row = Box::new(SurveyRow::new(spec, game, &options));
            sender.send(Message::Finished { index, row })
        });
    }

    fn load(&self, spec: &str) -> Result<Game> {
        let game = Game::new(spec)?;
        if self.ring { game.ring() } else { Ok(game) }
    }

    /// Passes on what the workers send, until they are all done.
    fn listen<E: From<Error>>(
        &self,
        receiver: Receiver<Message>,
        budget: &Budget,
        mut sink: impl FnMut(usize, SurveyRow) -> Result<(), E>,
    ) -> Result<(), E> {
        let total = self.games.len() as u64;
        let mut done = 0;
        loop {
            match receiver.recv_timeout(REPORT_EVERY) {
                Ok(Message::Finished { index, row }) => {
                    sink(index, *row)?;
                    done += 1;
                }
                Ok(Message::Warning(warning)) => budget.report(Event::Warning(&warning))?,
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return Ok(()),
            }
            budget.report(Event::Games { done, total })?;
        }
    }
}

/// Two spellings of one game share a file in the store, which one solver at a time may write. So
/// games with the same code take turns, and so do all games that have none.
#[derive(Default)]
struct Turns {
    by_code: Mutex<HashMap<Option<String>, Arc<Mutex<()>>>>,
}

impl Turns {
    /// The lock to hold while `game` is surveyed.
    fn of(&self, game: &Result<Game>) -> Arc<Mutex<()>> {
        let code = game.as_ref().ok().and_then(Game::code).map(str::to_owned);
        let mut by_code = self.by_code.lock().unwrap_or_else(PoisonError::into_inner);
        by_code.entry(code).or_default().clone()
    }
}
