//! Surveys: the patterns of many games, a row each. The command and the Python package share this.

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use grundy::{Error, ErrorKind, Game, Options, Solver};
use serde::{Deserialize, Serialize};

/// The most games in one survey.
const MAX_GAMES: usize = 1 << 22;

/// What a survey says of one game. It holds no timings, so it is the same from run to run.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Row {
    game: String,
    status: String,
    preperiod: Option<u64>,
    period: Option<u64>,
    saltus: Option<u64>,
    computed_to: Option<u64>,
    max: Option<u32>,
    max_at: Option<u64>,
    rare_count: Option<u64>,
    last_rare: Option<u64>,
    zero_count: Option<u64>,
    last_zero: Option<u64>,
    error: Option<String>,
}

impl Row {
    pub(crate) fn columns() -> Vec<String> {
        Self::default()
            .entries()
            .map(|(column, _)| column)
            .collect()
    }

    pub(crate) fn fields(&self) -> impl Iterator<Item = String> {
        self.entries().map(|(_, value)| match value {
            serde_json::Value::Null => String::new(),
            serde_json::Value::String(text) => text,
            number => number.to_string(),
        })
    }

    fn entries(&self) -> impl Iterator<Item = (String, serde_json::Value)> + use<> {
        serde_json::json!(self)
            .as_object()
            .cloned()
            .into_iter()
            .flatten()
    }
}

/// The games that `codes` stand for, in order: each `#` in a code is any octal digit.
pub fn expand(codes: &[String]) -> grundy::Result<Vec<String>> {
    let mut specs = Vec::new();
    for code in codes {
        let wild = if code.to_lowercase().ends_with(".toml") {
            0
        } else {
            code.matches('#').count() as u32
        };
        let count = 8usize
            .checked_pow(wild)
            .filter(|count| specs.len() + count <= MAX_GAMES);
        let count = count.ok_or_else(|| {
            Error::new(
                ErrorKind::Limit,
                format!("a survey may have at most {MAX_GAMES} games; run it in parts"),
            )
        })?;
        let fill = |index: usize| {
            (0..wild).rev().fold(code.clone(), |code, place| {
                code.replacen('#', &(index >> (3 * place) & 7).to_string(), 1)
            })
        };
        specs.extend((0..count).map(fill));
    }
    Ok(specs)
}

/// The row of `game`, which `spec` stated, and the kind of its error if it failed.
pub fn row(spec: &str, game: grundy::Result<Game>, options: &Options) -> (Row, Option<ErrorKind>) {
    let is_code = |game: &&Game| game.code() == Some(game.name());
    let name = game
        .as_ref()
        .ok()
        .filter(is_code)
        .map_or(spec, Game::name)
        .to_owned();
    match game.and_then(|game| Solver::with_options(&game, options).pattern()) {
        Ok(pattern) => {
            let (formula, summary) = (pattern.status.formula(), &pattern.summary);
            let row = Row {
                game: name,
                status: pattern.status.name().into(),
                preperiod: formula.map(|formula| formula.preperiod()),
                period: formula.map(|formula| formula.period()),
                saltus: formula.and_then(|formula| formula.saltus()),
                computed_to: Some(pattern.computed_to),
                max: Some(summary.max),
                max_at: Some(summary.max_at),
                rare_count: pattern.rare.map(|rare| rare.0),
                last_rare: pattern.rare.map(|rare| rare.1),
                zero_count: Some(summary.zero_count),
                last_zero: Some(summary.last_zero),
                error: None,
            };
            (row, None)
        }
        Err(error) => {
            let message = error.to_string().lines().next().map(Into::into);
            (
                Row {
                    game: name,
                    status: "error".into(),
                    error: message,
                    ..Row::default()
                },
                Some(error.kind()),
            )
        }
    }
}

/// Surveys `specs`, a game to a thread. `report` gets each game's index, row and error as it ends, and `None` a few times
/// a second in between. It runs on the calling thread, and its error stops the survey.
pub fn run<E: From<Error>>(
    specs: &[&str],
    ring: bool,
    options: &Options,
    threads: Option<usize>,
    mut report: impl FnMut(Option<(usize, Row, Option<ErrorKind>)>) -> Result<(), E>,
) -> Result<(), E> {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let threads = threads
        .filter(|&threads| threads > 0)
        .map_or(cores, |threads| threads.min(cores));
    let (workers, stop) = (
        threads.min(specs.len()).max(1),
        Arc::new(AtomicBool::new(false)),
    );
    let options = options
        .clone()
        .threads(threads / workers)
        .cancel_on(stop.clone());
    // Two spellings of one game share a file in the store, so they take turns.
    let (next, turns) = (
        AtomicUsize::new(0),
        Mutex::new(HashMap::<Option<String>, Arc<Mutex<()>>>::new()),
    );
    let survey_next = || {
        let index =
            Some(next.fetch_add(1, Ordering::Relaxed)).filter(|&index| index < specs.len())?;
        let game = crate::args::load(specs[index], ring);
        let code = game
            .as_ref()
            .ok()
            .and_then(|game| game.code().map(Into::into));
        let turn = turns
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .entry(code)
            .or_default()
            .clone();
        let _turn = turn.lock();
        let (row, failure) = row(specs[index], game, &options);
        Some((index, row, failure))
    };
    let (sender, receiver) = mpsc::channel();
    std::thread::scope(|scope| {
        for sender in std::iter::repeat_n(sender, workers) {
            scope.spawn(move || {
                std::iter::from_fn(survey_next).all(|finished| sender.send(finished).is_ok())
            });
        }
        let result = loop {
            let reported = match receiver.recv_timeout(Duration::from_millis(100)) {
                Err(RecvTimeoutError::Disconnected) => break Ok(()),
                finished => report(finished.ok()),
            };
            if reported.is_err() {
                break reported;
            }
        };
        stop.store(true, Ordering::Relaxed);
        drop(receiver);
        result
    })
}
