//! The kinds of segment whose values are those of another kind, shifted by a few cells.

use crate::api::Solver;
use crate::base::{Result, ToUsize};
use crate::engines::Tabling;
use crate::proof::View;
use crate::values::reference;

impl Solver {
    /// Whether the kind of segment `copy` repeats the values of `original`. Both are indices in
    /// [`Self::kinds`]. If so it gives `[shift, from]`: for every n from `from` on, the value of
    /// `copy` at n is that of `original` at n - `shift`.
    #[doc(hidden)]
    pub fn kind_as_copy(&mut self, copy: usize, original: usize) -> Result<Option<[i64; 2]>> {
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
        Ok(Some([shift, from]))
    }
}
