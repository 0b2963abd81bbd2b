//! The kinds of segment whose values are those of another kind, shifted by a few cells.

use crate::api::Solver;
use crate::base::{Result, ToUsize};
use crate::engines::Tabling;
use crate::proof::View;
use crate::values::reference;

/// For every n from `from` on, a copy's value at n is its original's at n - `shift`.
#[derive(Clone, Copy)]
#[doc(hidden)]
pub struct KindCopy {
    pub shift: i64,
    pub from: i64,
}

impl Solver {
    /// How the kind of segment `copy` repeats the values of `original`, if it does. Both are
    /// indices in [`Self::kinds`].
    #[doc(hidden)]
    pub fn kind_as_copy(&mut self, copy: usize, original: usize) -> Result<Option<KindCopy>> {
        let Tabling::System { views, .. } = self.engine.tabling(None)? else {
            return Ok(None);
        };
        let (Some(copy), Some(original)) = (views.views.get(copy), views.views.get(original))
        else {
            return Ok(None);
        };
        if copy.kind != original.kind || copy.xor != original.xor {
            return Ok(None);
        }
        let shift = copy.shift - original.shift;
        // Past their openings, both have the values of the same heaps.
        let opening = |view: &View| (view.opening.len() as i64).max(view.shift);
        let settled = opening(copy).max(opening(original) + shift);

        // They often agree much sooner.
        let largest_heap = (settled - copy.shift).max(0).unsigned_abs();
        let heaps = &reference::table(&views.system, largest_heap + 1)[copy.kind];
        let value = |view: &View, size: i64| {
            let size = u64::try_from(size).ok()?;
            let given = view.opening.get(size.to_usize()).copied();
            given.or_else(|| Some(heaps.get(view.heap(size).to_usize())? ^ view.xor))
        };
        let differs =
            |&n: &i64| value(copy, n).is_none_or(|own| Some(own) != value(original, n - shift));
        let from = (0..settled).rfind(differs).map_or(0, |n| n + 1);
        Ok(Some(KindCopy { shift, from }))
    }
}
