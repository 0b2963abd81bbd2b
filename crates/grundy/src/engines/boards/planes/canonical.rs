//! Gives a part one key, whichever way it is turned and whichever symbols have changed places.

use std::cmp::Ordering;

use super::compiled::Symmetry;
use crate::engines::boards::bits::Bits;
use crate::engines::boards::geometry::Turn;
use crate::engines::boards::keys::pack;
use crate::engines::boards::layout::{Extents, Orientations, RowLayout};

/// The images of the part at hand.
pub(super) struct Images<const W: usize> {
    /// Those of the rules' symmetries that keys may use.
    symmetries: Vec<Symmetry>,
    may_transpose: bool,
    /// For each plane, its four images: upright, and then transposed.
    planes: Vec<[[Bits<W>; 4]; 2]>,
    pub extents: Extents,
    orientations: Orientations,
}

impl<const W: usize> Images<W> {
    /// The first of `symmetries` is the identity.
    pub fn new(symmetries: &[Symmetry], plane_count: usize) -> Self {
        Self {
            symmetries: symmetries.into(),
            may_transpose: symmetries.iter().any(|each| each.turn.transposes),
            planes: vec![[[Bits::NONE; 4]; 2]; plane_count],
            extents: Extents::ONE_CELL,
            orientations: Orientations {
                upright: true,
                transposed: false,
            },
        }
    }

    /// Turns to a part, which has some fact.
    #[inline(always)]
    pub fn set(&mut self, layout: &RowLayout<W>, part: &[Bits<W>]) {
        let extents = layout.extents(part.iter().fold(Bits::NONE, |all, &plane| all | plane));
        self.extents = extents;
        self.orientations = layout.orientations(extents, self.may_transpose);
        for (images, &plane) in self.planes.iter_mut().zip(part) {
            let cornered = plane >> extents.corner;
            images[0] = layout.images(cornered, extents);
            if self.orientations.transposed {
                images[1] =
                    layout.images(layout.transposed(cornered, extents), extents.transposed());
            }
        }
    }

    #[inline(always)]
    fn plane(&self, symmetry: Symmetry, plane: usize) -> &Bits<W> {
        let [low, high] = symmetry.exchanged;
        let source = if plane == low || plane == high {
            low + high - plane
        } else {
            plane
        };
        &self.planes[source][usize::from(symmetry.turn.transposes)][symmetry.turn.image()]
    }

    #[inline(always)]
    fn compare(&self, one: Symmetry, another: Symmetry) -> Ordering {
        for plane in 0..self.planes.len() {
            let ordering = self.plane(one, plane).cmp(self.plane(another, plane));
            if ordering.is_ne() {
                return ordering;
            }
        }
        Ordering::Equal
    }

    /// Whether one of `half_turns` leaves the part as it is.
    #[inline(always)]
    pub fn is_fixed_by(&self, half_turns: &[Symmetry]) -> bool {
        debug_assert!(half_turns.iter().all(|each| each.turn == Turn::HALF));
        half_turns
            .iter()
            .any(|&each| self.compare(each, self.symmetries[0]).is_eq())
    }

    /// Writes the least image to `key`.
    #[inline(always)]
    pub fn write_key(&self, width: u32, key: &mut Vec<u64>) {
        let mut least: Option<Symmetry> = None;
        for &each in &self.symmetries {
            let is_included = self.orientations.includes(each.turn);
            if is_included && least.is_none_or(|least| self.compare(each, least).is_lt()) {
                least = Some(each);
            }
        }
        let least = least.unwrap_or(self.symmetries[0]);
        let rows = if least.turn.transposes {
            self.extents.columns
        } else {
            self.extents.rows
        };
        let planes = (0..self.planes.len()).map(|plane| *self.plane(least, plane));
        pack(planes, rows * width, key);
    }
}
