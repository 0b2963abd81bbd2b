//! What every command that computes shares: the library's options, tied to the progress bar and to
//! Ctrl-C.

use std::sync::Arc;

use grundy::{Game, Options, Solver};

use crate::flags::Work;
use crate::progress::Progress;
use crate::signals::Signals;

/// One run of a command. When it is dropped, the progress bar leaves the screen.
pub(crate) struct Session {
    pub options: Options,
    pub progress: Arc<Progress>,
    signals: &'static Signals,
}

impl Session {
    pub fn start(work: &Work) -> Self {
        let signals = Signals::catch();
        let progress = Arc::new(Progress::new());
        let observer = progress.clone();
        let options = work
            .options()
            .cancel_on(signals.cancel_flag())
            .observe(move |event| observer.observe(event));
        Self {
            options,
            progress,
            signals,
        }
    }

    pub fn solver(&self, game: &Game) -> Solver {
        Solver::with_options(game, &self.options)
    }

    /// Runs `read`, which may wait for input. Meanwhile there is no progress bar, and Ctrl-C ends
    /// the program at once.
    pub fn read<T>(&self, read: impl FnOnce() -> T) -> T {
        self.progress.clear();
        self.signals.while_waiting(read)
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        self.progress.clear();
    }
}
