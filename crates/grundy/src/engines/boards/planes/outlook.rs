//! Works out what each cell may ever hold, and from that which cells belong together.
//!
//! A move counts as possible unless it cannot match, or is certain to leave a forbidden pattern.
//! Each possible move adds what it writes, which may make more moves possible, until nothing grows.
//! That errs only towards more symbols. Each move or pattern that may then occur *ties* its live
//! cells together, so parts are split only where their independence is established.

use super::stencils::{PatternStencil, Stencils, union_of};
use crate::engines::boards::bits::Bits;

pub(super) struct Prospects<const W: usize> {
    /// The cells that some possible move changes.
    pub live: Bits<W>,
    /// For each footprint, where a shape that has it may occur.
    pub occurring: Vec<Bits<W>>,
    /// For each move, the first cells that it would change if it were played now.
    pub playable: Vec<Bits<W>>,
    /// Whether a dead pattern may occur, which would end play in every cell at once.
    pub may_die: bool,
    /// The passes over the shapes that all this has taken.
    pub passes: u64,
    /// For each plane, the cells that may ever be in it.
    reachable: Vec<Bits<W>>,
    /// For each plane, the cells to which a move would write it if nothing were forbidden. A part
    /// has to keep the patterns that bar those moves.
    tempted: Vec<Bits<W>>,
    /// For each plane, the cells to which writing it is forbidden for good.
    barred: Vec<Bits<W>>,
    /// For each test, some cells that pass it.
    passing: Vec<Bits<W>>,
    /// For each cell of a pattern, where the cells before it match.
    prefixes: Vec<Bits<W>>,
    /// The cells that are tied to the next cell.
    tied_to_next: Bits<W>,
}

impl<const W: usize> Prospects<W> {
    pub fn new(stencils: &Stencils<W>, plane_count: usize) -> Self {
        let none = |len| vec![Bits::NONE; len];
        Self {
            live: Bits::NONE,
            occurring: none(stencils.footprints.len()),
            playable: none(stencils.moves.len()),
            may_die: false,
            passes: 0,
            reachable: none(plane_count),
            tempted: none(plane_count),
            barred: none(plane_count),
            passing: none(stencils.tests.len()),
            prefixes: Vec::new(),
            tied_to_next: Bits::NONE,
        }
    }

    /// Surveys a position in which no cell outside `live` will change.
    #[inline(always)]
    pub fn survey(&mut self, stencils: &Stencils<W>, planes: &[Bits<W>], live: Bits<W>) {
        if !stencils.forbid.is_empty() {
            self.find_barred(stencils, planes, live);
        }
        self.occurring.fill(Bits::NONE);
        self.follow_moves(stencils, planes, live);
        if !stencils.tests.is_empty() {
            self.find_patterns(stencils);
        }
        self.tied_to_next = Bits::NONE;
        for (footprint, &places) in stencils.footprints.iter().zip(&self.occurring) {
            if let [first, second, ..] = footprint.deciding[..]
                && second == first + 1
            {
                self.tied_to_next |= places << first;
            }
        }
        self.tied_to_next &= self.live & self.live >> 1;
    }

    /// A symbol is barred from a cell if all the other cells of a forbidden pattern will always
    /// match.
    #[inline(always)]
    fn find_barred(&mut self, stencils: &Stencils<W>, planes: &[Bits<W>], live: Bits<W>) {
        for (passing, test) in self.passing.iter_mut().zip(&stencils.tests) {
            *passing = union_of(planes, &test.lasting) | union_of(planes, &test.planes) & !live;
        }
        self.barred.fill(Bits::NONE);
        for pattern in &stencils.forbid {
            self.prefixes.clear();
            let mut before = pattern.places;
            for cell in &pattern.cells {
                self.prefixes.push(before);
                before &= self.passing[cell.test] >> cell.offset;
            }
            let mut after = Bits::ALL;
            for (cell, &before) in pattern.cells.iter().zip(&self.prefixes).rev() {
                let completing = (before & after) << cell.offset;
                for &plane in &stencils.tests[cell.test].planes {
                    self.barred[plane] |= completing;
                }
                after &= self.passing[cell.test] >> cell.offset;
                if after.is_empty() {
                    break;
                }
            }
        }
    }

    #[inline(always)]
    fn follow_moves(&mut self, stencils: &Stencils<W>, planes: &[Bits<W>], live: Bits<W>) {
        let has_bars = !stencils.forbid.is_empty();
        self.reachable.copy_from_slice(planes);
        self.tempted.fill(Bits::NONE);
        self.live = Bits::NONE;
        let mut is_first_pass = true;
        loop {
            self.passes += 1;
            let mut added = Bits::NONE;
            for (stencil, playable) in stencils.moves.iter().zip(&mut self.playable) {
                let held = if is_first_pass {
                    planes
                } else {
                    &self.reachable
                };
                let matching = stencil.matches(held, live);
                let mut places = matching;
                for cell in stencil.changed.iter().filter(|_| has_bars) {
                    if let Some(to) = cell.to {
                        self.tempted[to] |= matching << cell.offset;
                        places &= !(self.barred[to] >> cell.offset);
                    }
                }
                if is_first_pass {
                    *playable = places << stencil.changed[0].offset;
                }
                if places.is_empty() {
                    continue;
                }
                self.occurring[stencil.footprint] |= places;
                for cell in &stencil.changed {
                    let cells = places << cell.offset;
                    self.live |= cells;
                    if let Some(to) = cell.to {
                        added |= cells & !self.reachable[to];
                        self.reachable[to] |= cells;
                    }
                }
            }
            if added.is_empty() {
                return;
            }
            is_first_pass = false;
        }
    }

    #[inline(always)]
    fn find_patterns(&mut self, stencils: &Stencils<W>) {
        for (passing, test) in self.passing.iter_mut().zip(&stencils.tests) {
            let tempted = union_of(&self.tempted, &test.planes) & self.live;
            *passing = union_of(&self.reachable, &test.planes) | tempted;
        }
        let mut note = |pattern: &PatternStencil<W>| {
            let places = pattern.matches(&self.passing);
            self.occurring[pattern.footprint] |= places;
            !places.is_empty()
        };
        for pattern in stencils.forbid.iter().chain(&stencils.win) {
            note(pattern);
        }
        self.may_die = false;
        for pattern in &stencils.dead {
            self.may_die |= note(pattern);
        }
    }

    /// The live cells that are tied to the first of `rest`, which holds all of them.
    #[inline(always)]
    pub fn first_part(&mut self, stencils: &Stencils<W>, rest: Bits<W>) -> Bits<W> {
        let mut cells = rest.lowest();
        loop {
            self.passes += 1;
            cells = cells.spread_up(self.tied_to_next);
            let before = cells;
            if cells == rest {
                return cells;
            }
            for (footprint, &places) in stencils.footprints.iter().zip(&self.occurring) {
                let touched = touching(places, &footprint.deciding, cells);
                cells |= covered_by(touched, &footprint.deciding) & rest;
            }
            if cells == before {
                return cells;
            }
        }
    }
}

/// Those of `places` that have one of `cells` at one of `offsets`.
#[inline(always)]
pub(super) fn touching<const W: usize>(
    places: Bits<W>,
    offsets: &[u32],
    cells: Bits<W>,
) -> Bits<W> {
    places
        & offsets
            .iter()
            .fold(Bits::NONE, |any, &offset| any | cells >> offset)
}

/// The cells at `offsets` from `places`.
#[inline(always)]
pub(super) fn covered_by<const W: usize>(places: Bits<W>, offsets: &[u32]) -> Bits<W> {
    offsets
        .iter()
        .fold(Bits::NONE, |any, &offset| any | places << offset)
}
