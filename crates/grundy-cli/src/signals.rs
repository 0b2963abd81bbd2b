//! Ctrl-C, and the other signals that end a command.
//!
//! A signal first asks the library to stop, so that it can save its values and a half-written file
//! can be removed. The process is ended by force only if that takes too long, or if it is waiting
//! for input and so would never see the request.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};
use std::{process, thread};

use crate::failure::INTERRUPTED;

/// How long a command has to stop by itself.
const GRACE: Duration = Duration::from_secs(3);

/// How often, in that time, the handler looks whether the command has begun to wait for input.
const POLL: Duration = Duration::from_millis(10);

/// What the command shares with the signal handler.
#[derive(Clone, Default)]
pub(crate) struct Signals {
    cancelled: Arc<AtomicBool>,
    waiting_for_input: Arc<AtomicBool>,
}

impl Signals {
    /// Installs the handlers.
    pub fn catch() -> Self {
        let signals = Self::default();
        let shared = signals.clone();
        // If this fails a signal still ends the run, and the store keeps every finished block.
        let _ = ctrlc::set_handler(move || shared.stop());
        // Catching this turns a limit on file size into a failed write, which is reported.
        #[cfg(unix)]
        let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Arc::default());
        signals
    }

    /// The flag that a signal sets.
    pub fn cancel_flag(&self) -> Arc<AtomicBool> {
        self.cancelled.clone()
    }

    /// Runs `read`, during which a signal ends the process at once.
    pub fn while_waiting<T>(&self, read: impl FnOnce() -> T) -> T {
        self.waiting_for_input.store(true, Ordering::Relaxed);
        let result = read();
        self.waiting_for_input.store(false, Ordering::Relaxed);
        result
    }

    /// Acts on a signal. This runs on the handler's own thread.
    fn stop(&self) {
        self.cancelled.store(true, Ordering::Relaxed);
        let start = Instant::now();
        while start.elapsed() < GRACE && !self.waiting_for_input.load(Ordering::Relaxed) {
            thread::sleep(POLL);
        }
        process::exit(INTERRUPTED.into());
    }
}
