//! What the page is told while a question is being answered.

use grundy::Event;
use serde::Serialize;

/// The worker that runs a [`Desk`](crate::Desk).
pub trait Host: Clone + Send + Sync + 'static {
    /// Long work has come this far.
    fn progress(&self, progress: &Progress);

    /// Something is probably a mistake.
    fn warning(&self, message: &str);

    /// Values for the plot, the first of which is number `offset` in it, from 0. They come in
    /// order. Any that are skipped belong to positions that can be won at once.
    fn values(&self, offset: u32, values: &[u32]);

    /// The next bytes of a file.
    fn bytes(&self, bytes: &[u8]);

    /// The time in milliseconds, from any start.
    fn now(&self) -> f64;
}

/// How far long work has come.
#[derive(Debug, Serialize)]
pub struct Progress {
    /// What is counted, in the plural.
    pub unit: &'static str,
    /// How many are done.
    pub done: String,
    /// How many there are at most, if that is known.
    pub total: Option<String>,
}

/// Passes on to `host` what it can show of `event`.
pub(crate) fn relay(host: &impl Host, event: &Event) {
    match *event {
        Event::Heaps { done, total, .. } => host.progress(&Progress {
            unit: "values",
            done: done.to_string(),
            total: Some(total.to_string()),
        }),
        Event::Positions { done, .. } => host.progress(&Progress {
            unit: "positions",
            done: done.to_string(),
            total: None,
        }),
        Event::Warning(message) => host.warning(message),
        _ => {}
    }
}
