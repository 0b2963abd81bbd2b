//! What every command that computes shares: the library's options, the progress bar, and Ctrl-C.

use std::io::{self, IsTerminal, Read};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use grundy::{Error, ErrorKind, Event, Options};
use indicatif::{HumanCount, HumanDuration, ProgressBar, ProgressStyle};

use crate::args::Work;
use crate::failure::{INTERRUPTED, Result};
use crate::output::{named, note, open};

/// Work that ends sooner than this shows no progress.
const PATIENCE: Duration = Duration::from_millis(400);

pub(crate) struct Session {
    pub options: Options,
    pub progress: Arc<Progress>,
    /// Whether the command is blocked on its input, where it cannot see a cancellation.
    reading: Arc<AtomicBool>,
    cancel: Arc<AtomicBool>,
}

impl Session {
    pub fn start(work: &Work) -> Self {
        let (cancel, reading) = (
            Arc::new(AtomicBool::new(false)),
            Arc::new(AtomicBool::new(false)),
        );
        let progress = Arc::new(Progress {
            enabled: io::stderr().is_terminal(),
            state: Mutex::default(),
        });
        let (flag, blocked, observer) = (cancel.clone(), reading.clone(), progress.clone());
        // Without a handler a signal still ends the run, and the store still holds every finished block.
        let _ = ctrlc::set_handler(move || {
            flag.store(true, Ordering::Relaxed);
            // Give the command time to finish its run of heaps, save it, and remove any half-written output.
            for _ in (0..300).take_while(|_| !blocked.load(Ordering::Relaxed)) {
                std::thread::sleep(Duration::from_millis(10));
            }
            std::process::exit(INTERRUPTED.into());
        });
        // Catching this turns a limit on file size into a failed write, which is reported.
        #[cfg(unix)]
        let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Arc::default());
        let mut options = Options::new()
            .cancel_on(cancel.clone())
            .observe(move |event| observer.observe(event));
        options = options.threads(work.threads.unwrap_or(0));
        options = work.limit.into_iter().fold(options, Options::limit);
        options = work
            .max_memory
            .into_iter()
            .fold(options, Options::max_memory);
        options = work
            .max_positions
            .into_iter()
            .fold(options, Options::max_positions);
        options = work
            .vector_bits
            .into_iter()
            .fold(options, Options::vector_bits);
        options = work.store.iter().fold(options, Options::store);
        Self {
            options,
            progress,
            reading,
            cancel,
        }
    }

    /// Fails if Ctrl-C was pressed.
    pub fn check(&self) -> Result {
        if self.cancel.load(Ordering::Relaxed) {
            Err(Error::new(ErrorKind::Interrupted, "interrupted").into())
        } else {
            Ok(())
        }
    }

    /// All of a file, or of standard input for `-`, and its name in messages.
    pub fn read_all(&self, path: &Path) -> Result<(Vec<u8>, String)> {
        self.read(|| {
            let (mut input, name) = open(path)?;
            let mut bytes = Vec::with_capacity(
                path.metadata()
                    .map_or(0, |file| file.len().min(1 << 28) as usize),
            );
            input
                .read_to_end(&mut bytes)
                .map_err(|error| named(&name, error))?;
            Ok((bytes, name))
        })
    }

    /// Runs `read`, during which Ctrl-C ends the program at once.
    pub fn read<T>(&self, read: impl FnOnce() -> T) -> T {
        self.progress.clear();
        self.reading.store(true, Ordering::Relaxed);
        let result = read();
        self.reading.store(false, Ordering::Relaxed);
        result
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        self.progress.clear();
    }
}

/// A progress bar on standard error, if that is a terminal.
pub(crate) struct Progress {
    enabled: bool,
    state: Mutex<Shown>,
}

#[derive(Default)]
struct Shown {
    since: Option<Instant>,
    bar: Option<ProgressBar>,
    /// Whether the bar counts a survey's games, and so ignores their heaps.
    games: bool,
}

impl Progress {
    fn state(&self) -> MutexGuard<'_, Shown> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn observe(&self, event: &Event) {
        match *event {
            Event::Warning(message) => {
                self.clear();
                note(format_args!("warning: {message}"));
            }
            _ if !self.enabled || self.state().games => {}
            Event::Heaps {
                done,
                total,
                last_rare,
                ..
            } => {
                self.show(
                    done,
                    total,
                    "heaps",
                    last_rare.map(|heap| format!(", last rare value at {}", HumanCount(heap))),
                );
            }
            Event::Positions { done, .. } => self.show(done, 0, "positions", None),
            _ => {}
        }
    }

    pub fn count_games(&self, done: usize, total: usize) {
        self.state().games = true;
        self.show(done as u64, total as u64, "games", None);
    }

    /// A `total` of 0 is unknown.
    fn show(&self, done: u64, total: u64, unit: &str, detail: Option<String>) {
        let mut state = self.state();
        if !self.enabled || state.since.get_or_insert_with(Instant::now).elapsed() < PATIENCE {
            return;
        }
        let bar = state.bar.get_or_insert_with(|| {
            let style = ProgressStyle::with_template("[{bar:12}] {wide_msg}")
                .map(|style| style.progress_chars("=> "));
            let bar = ProgressBar::new(total)
                .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
                .with_position(done);
            bar.reset_eta();
            bar
        });
        bar.set_length(if total > 0 { total } else { u64::MAX });
        bar.set_position(done);
        let rate = bar.per_sec();
        let left = (total > 0 && rate > 0.0)
            .then(|| Duration::try_from_secs_f64(total.saturating_sub(done) as f64 / rate).ok())
            .flatten();
        let left = left.map_or(String::new(), |left| {
            format!(", {:#} left", HumanDuration(left))
        });
        bar.set_message(format!(
            "{} {unit}, {}/s{left}{}",
            short(done as f64),
            short(rate),
            detail.unwrap_or_default()
        ));
    }

    /// Takes the bar off the screen, as before printing a result.
    pub fn clear(&self) {
        let mut state = self.state();
        state.since = None;
        state.bar.take().inspect(|bar| bar.finish_and_clear());
    }
}

fn short(count: f64) -> String {
    let unit = [(1e12, "T"), (1e9, "G"), (1e6, "M"), (1e3, "k")]
        .into_iter()
        .find(|&(size, _)| count >= size);
    unit.map_or(format!("{count:.0}"), |(size, unit)| {
        format!("{:.1}{unit}", count / size)
    })
}
