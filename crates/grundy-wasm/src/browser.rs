//! The module's exports and imports. The worker defines `grundyHost` before it asks anything.

use wasm_bindgen::prelude::wasm_bindgen;

use crate::desk::Desk;
use crate::host::{Host, Progress};

#[wasm_bindgen(js_namespace = grundyHost)]
extern "C" {
    fn progress(unit: &str, done: &str, total: Option<&str>);
    fn warning(message: &str);
    fn values(offset: u32, values: &[u32]);
    fn bytes(bytes: &[u8]);
    fn now() -> f64;
    fn panicked(message: &str);
}

#[derive(Clone)]
struct Worker;

impl Host for Worker {
    fn progress(&self, report: &Progress) {
        progress(report.unit, &report.done, report.total.as_deref());
    }

    fn warning(&self, message: &str) {
        warning(message);
    }

    fn values(&self, offset: u32, chunk: &[u32]) {
        values(offset, chunk);
    }

    fn bytes(&self, chunk: &[u8]) {
        bytes(chunk);
    }

    fn now(&self) -> f64 {
        now()
    }
}

/// A [`Desk`] for JavaScript.
#[wasm_bindgen]
pub struct WorkerDesk(Desk<Worker>);

#[wasm_bindgen]
impl WorkerDesk {
    /// A desk that reports to `grundyHost`.
    #[wasm_bindgen(constructor)]
    pub fn open() -> Self {
        // Otherwise a bug would show only as the word "unreachable".
        std::panic::set_hook(Box::new(|panic| panicked(&panic.to_string())));
        Self(Desk::new(Worker))
    }

    /// The reply to `request`, both as JSON.
    pub fn ask(&mut self, request: &str) -> String {
        self.0.ask(request)
    }
}
