//! A sequence that emitted source needs, in terms of the heaps of a heap system.

use std::sync::Arc;

use crate::base::{Options, Result};
use crate::pattern::Sequences;
use crate::proof::{Formula, View};
use crate::rules::heaps::HeapSystem;

/// From size `regular_from` on, size n has the value of heap n - `shift` of a `kind`, xor `xor`.
pub struct HeapReading {
    /// How users write the position of size n, if it is a kind of segment that they know.
    pub name: Option<String>,
    pub kind: usize,
    pub shift: i64,
    pub xor: u32,
    pub regular_from: usize,
    /// The first values. They go on until every reading of the game is regular, at any shift.
    /// `u32::MAX` stands for a position that can be won at once.
    pub start: Vec<u32>,
    pub formula: Option<Formula>,
}

/// The view of all the heaps of a `kind`.
pub(super) fn whole_kind(kind: usize) -> View {
    View {
        kind,
        ..View::default()
    }
}

/// The index of `view` in `views`, to which it is added unless an unnamed one has the same values.
pub(super) fn index_among(views: &mut Vec<View>, view: View) -> usize {
    let is_same = |known: &View| {
        known.name.is_none()
            && (known.kind, known.shift, &known.opening) == (view.kind, view.shift, &view.opening)
    };
    views.iter().position(is_same).unwrap_or_else(|| {
        views.push(View { name: None, ..view });
        views.len() - 1
    })
}

/// The readings of `views`, with no formulas yet. The `options` should set no limit on sizes.
pub(super) fn readings(
    system: &Arc<HeapSystem>,
    views: &[View],
    options: &Options,
) -> Result<Vec<HeapReading>> {
    let longest_opening = views.iter().map(|view| view.opening.len() as u64).max();
    let widest_shift = views.iter().map(|view| view.shift.unsigned_abs()).max();
    let widest_shift = widest_shift.unwrap_or(0);
    let len = longest_opening.unwrap_or(0) + 2 * widest_shift + system.opening() + 1;
    let mut sequences = Sequences::new(options);
    let heaps = sequences.of(system)?.up_to(len + widest_shift)?;
    let reading_of = |view: &View| {
        let mut start = view.opening.clone();
        let later = start.len() as u64..len;
        start.extend(later.map(|size| heaps.get(view.kind, view.heap(size)) as u32 ^ view.xor));
        HeapReading {
            name: view.name.clone(),
            kind: view.kind,
            shift: view.shift,
            xor: view.xor,
            regular_from: view.opening.len(),
            start,
            formula: None,
        }
    };
    Ok(views.iter().map(reading_of).collect())
}
