//! Gives each of several positions of a tiling one form, whichever way it is turned.

use super::patches::Patches;
use crate::engines::boards::geometry::Turn;
use crate::engines::boards::lanes::Lanes;
use crate::engines::boards::layout::{Extents, Layout};

/// Which of the four images keys may use.
#[derive(Clone, Copy)]
pub(super) struct Allowed {
    upright: [bool; 4],
    transposed: [bool; 4],
}

pub(super) struct LeastImages<const W: usize, const L: usize> {
    pub patches: Patches<W, L>,
    /// Empty in the lanes that a half turn leaves as they are.
    pub asymmetry: Lanes<W, L>,
}

impl Allowed {
    pub fn new(turns: impl Iterator<Item = Turn>) -> Self {
        let mut all = [[false; 4]; 2];
        for turn in turns {
            all[usize::from(turn.transposes)][turn.image()] = true;
        }
        let [upright, transposed] = all;
        Self {
            upright,
            transposed,
        }
    }

    /// Every lane must have some cell.
    #[inline(always)]
    pub fn least_images<const W: usize, const L: usize>(
        &self,
        layout: &Layout<W>,
        patches: Patches<W, L>,
    ) -> LeastImages<W, L> {
        let extents = layout.extents_in_lanes(patches.cells);
        let corners = extents.map(|each| each.corner);
        let cornered = Patches {
            cells: patches.cells >> corners,
            singles: patches.singles >> corners,
        };
        let cells = layout.images_in_lanes(cornered.cells, &extents);
        let singles = layout.images_in_lanes(cornered.singles, &extents);
        let half = Turn::HALF.image();
        let asymmetry = cells[half] ^ cornered.cells | singles[half] ^ cornered.singles;
        let mut least = cornered;
        for image in (1..4).filter(|&image| self.upright[image]) {
            least = lesser(least, cells[image], singles[image]);
        }
        if self.transposed.contains(&true) {
            least = self.with_transposed(layout, cornered, &extents, least);
        }
        LeastImages {
            patches: least,
            asymmetry,
        }
    }

    /// The least of `upright` and the transposed images, in the lanes where those are narrow enough.
    #[inline(always)]
    fn with_transposed<const W: usize, const L: usize>(
        &self,
        layout: &Layout<W>,
        cornered: Patches<W, L>,
        extents: &[Extents; L],
        upright: Patches<W, L>,
    ) -> Patches<W, L> {
        let fits = |lane: usize| extents[lane].rows <= layout.side();
        let fitting = Lanes::mask(|lane| fits(lane) && extents[lane].columns <= layout.side());
        if fitting.is_empty() {
            return upright;
        }
        // The other lanes go through the same steps, so they need extents that are in range.
        let turned = extents.map(|each| Extents {
            corner: 0,
            rows: each.columns.min(layout.side()),
            columns: each.rows.min(layout.side()),
        });
        let cells = layout.images_in_lanes(layout.transposed_in_lanes(cornered.cells), &turned);
        let singles = layout.images_in_lanes(layout.transposed_in_lanes(cornered.singles), &turned);
        let mut least = upright;
        for image in (0..4).filter(|&image| self.transposed[image]) {
            least = lesser(least, cells[image] | !fitting, singles[image]);
        }
        Patches {
            cells: upright.cells.replaced(least.cells, fitting),
            singles: upright.singles.replaced(least.singles, fitting),
        }
    }
}

/// In each lane, the lesser of `least` and another image. The cells decide first.
#[inline(always)]
fn lesser<const W: usize, const L: usize>(
    least: Patches<W, L>,
    cells: Lanes<W, L>,
    singles: Lanes<W, L>,
) -> Patches<W, L> {
    let has_lesser_cells = Lanes::mask(|lane| cells.0[lane] < least.cells.0[lane]);
    let has_equal_cells = Lanes::mask(|lane| cells.0[lane] == least.cells.0[lane]);
    let has_lesser_singles = Lanes::mask(|lane| singles.0[lane] < least.singles.0[lane]);
    let is_lesser = has_lesser_cells | has_equal_cells & has_lesser_singles;
    Patches {
        cells: least.cells.replaced(cells, is_lesser),
        singles: least.singles.replaced(singles, is_lesser),
    }
}
