//! The storage of the pair kernels: 16-bit values, from which the middle can be dropped.
//!
//! Once rare values have died out, a new value is established from pairs of an early heap and a
//! recent one. So a long table needs only a *window* at each end. The kernels then see the two
//! windows side by side as one short table, and "heap" in their code means a place in that. An even
//! number of heaps is dropped, so every place has its true heap's parity.

use fearless_simd::Level;

use super::census::{Census, or_of};
use super::mask::Mask;
use super::moves::PairMoves;
use crate::base::ToUsize;
use crate::rules::heaps::HeapSystem;
use crate::values::kernels::kernel::{NeedsHistory, Storage};

/// Values here are below this, which leaves the top bit free to mark a lane that holds none.
pub(crate) const NARROW_VALUES: usize = 1 << 15;

/// The kernels size their tables for at least this many values, so that the common ones fill a word
/// of 64 bits.
pub(super) const LEAST_RANGE: usize = 128;

/// Rare heaps crowd the start of a table, so this many heaps are enough to choose a mask by.
const HEAPS_TO_CHOOSE_MASK: usize = 1 << 20;

/// Rare heaps are listed for this many heaps at a time, so that counting them takes little memory.
const HEAPS_PER_LIST: usize = 1 << 16;

/// With a shorter window, witnesses would often lie in the gap.
const SHORTEST_WINDOW: usize = 1 << 14;

/// The middle is dropped when this many windows are held, so that moving the last window down is a
/// small cost for each heap.
const WINDOWS_HELD: usize = 4;

/// Heaps that are kept beyond the window and the take, since a batch starts before its last heap.
const BATCH_MARGIN: usize = 128;

/// The room for two long stints, which is kept after a drop so that the columns need not grow.
const SPARE_CAPACITY: usize = 2 << 20;

#[derive(Clone)]
pub(crate) struct NarrowColumns {
    /// For each kind of heap.
    pub(super) moves: Vec<PairMoves>,
    /// For each kind of heap.
    pub(super) values: Vec<Vec<u16>>,
    /// Only a system with one kind of heap has one.
    pub(super) census: Option<Census>,
    /// The or of every value, and of every constant in a move.
    bits: u16,
    gap: Option<Gap>,
}

/// The heaps that have been dropped.
#[derive(Clone, Copy)]
struct Gap {
    /// How many heaps are kept before it.
    window: usize,
    /// How many are dropped: an even number.
    len: u64,
    /// The or of their values.
    bits: u16,
    /// Values from this heap on were computed with the gap in place.
    computed_from: u64,
}

/// From heap `first` on, every value has been one and the same function of the `span` values before
/// it.
#[derive(Clone, Copy)]
pub(crate) struct Recurrence {
    pub first: u64,
    pub span: u64,
}

impl Storage for NarrowColumns {
    fn len(&self) -> u64 {
        self.held() as u64 + self.dropped()
    }
}

impl NarrowColumns {
    /// The first `values` of `system`. They must reach its
    /// [`first_narrow_heap`](super::first_narrow_heap), and be below [`NARROW_VALUES`].
    pub fn new(system: &HeapSystem, values: &[Vec<u32>]) -> Self {
        let moves = PairMoves::of(system);
        let singles = moves.iter().flat_map(|moves| &moves.singles);
        let has_one_kind = values.len() == 1;
        let mut columns = Self {
            bits: singles.fold(0, |bits, single| bits | single.xor),
            moves,
            values: vec![Vec::new(); values.len()],
            census: has_one_kind.then(|| Census::new(Mask::plain(1))),
            gap: None,
        };
        columns.append(values);
        columns
    }

    /// Appends values that are known from elsewhere, a column for each kind, all below
    /// [`NARROW_VALUES`].
    pub fn append(&mut self, block: &[Vec<u32>]) {
        let start = self.held();
        for (column, values) in self.values.iter_mut().zip(block) {
            column.extend(values.iter().map(|&value| value as u16));
        }
        self.note_values_from(start);
        let len = self.len();
        if let Some(gap) = &mut self.gap {
            gap.computed_from = len;
        }
    }

    /// Must follow whatever appends to `values`, from place `start` on.
    pub(super) fn note_values_from(&mut self, start: usize) {
        for column in &self.values {
            self.bits |= or_of(&column[start..]);
        }
    }

    /// How many heaps are in memory.
    pub fn held(&self) -> usize {
        self.values[0].len()
    }

    fn dropped(&self) -> u64 {
        self.gap.map_or(0, |gap| gap.len)
    }

    /// The first heap after the gap, or 0 if there is none.
    #[inline]
    pub fn tail_start(&self) -> u64 {
        self.gap.map_or(0, |gap| gap.window as u64 + gap.len)
    }

    /// One kind's values from [`Self::tail_start`] on.
    #[inline]
    pub fn tail(&self, kind: usize) -> &[u16] {
        &self.values[kind][self.gap.map_or(0, |gap| gap.window)..]
    }

    pub fn is_whole(&self) -> bool {
        self.gap.is_none()
    }

    /// The largest small heap whose pairs can be read. In a whole table there is no bound.
    pub(super) fn depth(&self) -> usize {
        self.gap.map_or(usize::MAX, |gap| gap.window - 1)
    }

    /// The least power of two that no option can reach.
    pub(super) fn top(&self) -> usize {
        (usize::from(self.bits) + 1).next_power_of_two()
    }

    /// The same, but at least [`LEAST_RANGE`].
    pub fn range(&self) -> usize {
        self.top().max(LEAST_RANGE)
    }

    /// The last rare heap that the census has seen.
    pub fn last_rare(&self) -> Option<u64> {
        Some(self.census.as_ref()?.last_rare() as u64)
    }

    /// The memory in the census, which in a game with no rare values lists every other heap.
    pub fn census_bytes(&self) -> u64 {
        let census = self.census.as_ref();
        census.map_or(0, |census| size_of_val(&census.rare[..]) as u64)
    }

    /// The rare heaps among the first `len`, which must be held, under the best mask for those.
    /// They come in ascending lists. The result depends on the values alone, and not on how the
    /// kernels came by them.
    pub fn rare_heaps(&self, len: usize, level: Level) -> Option<impl Iterator<Item = Vec<usize>>> {
        let ([values], [moves]) = (&self.values[..], &self.moves[..]) else {
            return None;
        };
        let sample = &values[..len.min(HEAPS_TO_CHOOSE_MASK)];
        let top = (usize::from(or_of(sample)) + 1).next_power_of_two();
        let mask = Mask::best(sample, top.max(LEAST_RANGE), moves.take_parity());
        let rare_from = move |start: usize| {
            let end = len.min(start + HEAPS_PER_LIST);
            let mut census = Census::new(mask);
            census.list_rare_from(start, &values[..end], level);
            census.rare
        };
        Some((0..len).step_by(HEAPS_PER_LIST).map(rare_from))
    }

    /// Brings the census up to date, as the kernels need before each stint. A new rare value after
    /// the gap would pair with heaps that are gone.
    pub fn update_census(&mut self, level: Level) -> Result<(), NeedsHistory> {
        let range = self.range();
        let Some(census) = &mut self.census else {
            return Ok(());
        };
        let values = &self.values[0];
        let known_rare = census.rare.len();
        census.catch_up(values, self.gap.map_or(0, |gap| gap.bits), level);
        if self.gap.is_some() && census.rare.len() > known_rare {
            return Err(NeedsHistory);
        }
        if self.gap.is_none() && census.is_stale() {
            let mask = Mask::best(values, range, self.moves[0].take_parity());
            census.adopt(mask, values, level);
        }
        Ok(())
    }

    /// What the values have depended on since the middle was dropped.
    pub fn recurrence(&self) -> Option<Recurrence> {
        let gap = self.gap?;
        Some(Recurrence {
            first: gap.computed_from,
            span: self.span(gap.window) as u64,
        })
    }

    /// How many heaps at the table's end each new value depends on, with this window at its start.
    fn span(&self, window: usize) -> usize {
        window + self.moves[0].max_take + BATCH_MARGIN
    }

    /// Drops heaps from the middle if that is worth it and rare values have died out, and says
    /// whether it did. Heaps from `keep_from` on stay, as do at least `least_window` at each end.
    /// `on_drop` is shown the values that go.
    pub fn drop_middle(
        &mut self,
        keep_from: u64,
        least_window: usize,
        level: Level,
        on_drop: impl FnOnce(&[u16]),
    ) -> Result<bool, NeedsHistory> {
        let held = self.held();
        let current_window = self.gap.map_or(0, |gap| gap.window);
        if held / WINDOWS_HELD < least_window.max(current_window) {
            return Ok(false);
        }
        self.update_census(level)?;
        let Some(last_rare) = self.census.as_ref().map(Census::last_rare) else {
            return Ok(false);
        };
        let mut gap = self.gap.unwrap_or(Gap {
            // Past twice the last rare heap, no pair holds two rare values.
            window: least_window.max(2 * last_rare).max(SHORTEST_WINDOW),
            len: 0,
            bits: 0,
            computed_from: self.len(),
        });
        let needed_from = held.saturating_sub(self.span(gap.window));
        let end = needed_from.min((keep_from - gap.len).to_usize());
        if end < 2 * gap.window {
            return Ok(false);
        }

        let count = (end - gap.window) / 2 * 2;
        let middle = gap.window..gap.window + count;
        let values = &mut self.values[0];
        on_drop(&values[middle.clone()]);
        gap.bits |= or_of(&values[middle.clone()]);
        gap.len += count as u64;
        values.drain(middle);
        values.shrink_to(WINDOWS_HELD * gap.window + SPARE_CAPACITY);
        self.gap = Some(gap);
        self.note_all_counted();
        Ok(true)
    }

    /// Puts the dropped heaps back, and says whether it did. `fill` writes their values, or returns
    /// false, after which these columns are of no use.
    pub fn restore_middle(&mut self, fill: impl FnOnce(&mut [u16]) -> bool) -> bool {
        let (Some(gap), Some(census)) = (self.gap.take(), &mut self.census) else {
            return false;
        };
        census.forget_from(gap.window);
        let values = &mut self.values[0];
        let (held, middle) = (values.len(), gap.window..gap.window + gap.len.to_usize());
        values.resize(held + middle.len(), 0);
        values.copy_within(middle.start..held, middle.end);
        fill(&mut values[middle])
    }

    /// Tells the census that it has listed every rare heap that is held.
    pub(super) fn note_all_counted(&mut self) {
        if let Some(census) = &mut self.census {
            census.counted = self.values[0].len();
        }
    }
}
