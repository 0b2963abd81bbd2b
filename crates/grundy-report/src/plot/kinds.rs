//! Finds the kinds of segment that would be drawn alike, so that they can share a panel.
//!
//! Two kinds are alike if the rules make one a copy of the other, perhaps shifted by a few cells,
//! or if all their values in the picture are equal.

use grundy::blueprint::KindCopy;
use grundy::{Result, Solver};

use super::panel::Panel;

/// Watches the values of each kind as they stream past.
pub(super) struct Likeness {
    /// For each kind, the first whose values have all equalled its own.
    first_equal: Vec<usize>,
}

impl Likeness {
    pub fn new(kind_count: usize) -> Self {
        Self {
            first_equal: vec![0; kind_count],
        }
    }

    /// Takes in some more values of each kind.
    pub fn add(&mut self, columns: &[Vec<u32>]) {
        let so_far = self.first_equal.clone();
        for (kind, column) in columns.iter().enumerate() {
            let is_equal =
                |&other: &usize| so_far[other] == so_far[kind] && columns[other] == *column;
            self.first_equal[kind] = (0..kind).find(is_equal).unwrap_or(kind);
        }
    }

    /// Keeps those of `panels` that are like no earlier one, with their `contents`. They name the
    /// others. `last` is the last size that is drawn.
    pub fn merge<Content>(
        &self,
        solver: &mut Solver,
        panels: Vec<Panel>,
        contents: Vec<Content>,
        last: u64,
    ) -> Result<(Vec<Panel>, Vec<Content>)> {
        let mut kept_kinds: Vec<usize> = Vec::new();
        let mut kept_panels: Vec<Panel> = Vec::new();
        let mut kept_contents = Vec::new();
        'kinds: for (kind, (panel, content)) in panels.into_iter().zip(contents).enumerate() {
            for (&earlier, shared) in kept_kinds.iter().zip(&mut kept_panels) {
                if self.first_equal[kind] == earlier {
                    shared.add_equal(&panel);
                    continue 'kinds;
                }
                let copy = solver.kind_as_copy(kind, earlier)?;
                if let Some(copy) = copy.filter(|&copy| is_mostly_shown(copy, last)) {
                    shared.add_copy(&panel, copy);
                    continue 'kinds;
                }
            }
            kept_kinds.push(kind);
            kept_panels.push(panel);
            kept_contents.push(content);
        }
        Ok((kept_panels, kept_contents))
    }
}

/// Whether most values of a copy up to `last` can be read off the panel of its original.
fn is_mostly_shown(KindCopy { shift, from }: KindCopy, last: u64) -> bool {
    let unseen = from.unsigned_abs() + shift.min(0).unsigned_abs();
    2 * unseen <= last
}
