//! The sequences that users see, in terms of a heap system.
//!
//! For a code they are the same thing. But the empty strip of n cells may be heap n - 2 of the
//! system's third kind, and only from some length on. A view records that.

use std::sync::Arc;

use crate::rules::heaps::HeapSystem;

/// A sequence that users see: the values in `opening`, and after them those of a kind of heap,
/// `shift` heaps back.
#[derive(Clone, Debug, Default)]
pub(crate) struct View {
    /// How users write the position of size n, such as `X.{n}`. `None` for plain heaps.
    pub name: Option<String>,
    pub opening: Vec<u32>,
    pub kind: usize,
    pub shift: u64,
}

/// A game's heap system and its views.
#[derive(Debug)]
pub(crate) struct Views {
    pub system: Arc<HeapSystem>,
    /// Never empty. The first is of single heaps, or of the empty strip.
    pub views: Vec<View>,
}

impl Views {
    /// The one view of a system whose heaps users play themselves.
    pub fn of_heaps(system: Arc<HeapSystem>) -> Self {
        let views = vec![View::default()];
        Self { system, views }
    }

    /// The view that a table or a pattern is about, unless it says otherwise.
    pub fn main(&self) -> &View {
        &self.views[0]
    }

    /// Whether users see the system's own heaps, so that what holds of those needs no translating.
    pub fn are_heaps(&self) -> bool {
        self.main().name.is_none()
    }
}
