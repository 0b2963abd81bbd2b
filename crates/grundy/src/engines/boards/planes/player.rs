//! Makes the moves of a position in planes, and splits what each leaves into parts.

use std::mem::take;
use std::sync::Arc;

use super::canonical::Images;
use super::compiled::{PlanePacking, Symmetry};
use super::outlook::{Prospects, covered_by, touching};
use super::stencils::{PatternStencil, Stencils, union_of};
use crate::base::{Result, ToUsize};
use crate::engines::boards::bits::Bits;
use crate::engines::boards::geometry::Turn;
use crate::engines::boards::keys::unpack;
use crate::engines::boards::lanes::vectorised;
use crate::engines::boards::layout::{RowLayout, meets_its_image};
use crate::engines::boards::packing::{Placed, Player, Sink};
use crate::engines::boards::portions::MoveQueue;

/// About this many words of the shapes' cells are matched in the time of one position.
const CELLS_PER_POSITION: u64 = 1 << 9;

pub(super) struct PlanePlayer<const W: usize> {
    packing: Arc<PlanePacking>,
    layout: RowLayout<W>,
    stencils: Stencils<W>,
    /// The symmetries by which the second player might copy every move.
    half_turns: Vec<Symmetry>,
    outlook: Prospects<W>,
    images: Images<W>,
    portions: MoveQueue<PlacedShape>,
    // Room to work in: the planes of a position, an option, a reply to it and a part.
    position: Vec<Bits<W>>,
    option: Vec<Bits<W>>,
    reply: Vec<Bits<W>>,
    part: Vec<Bits<W>>,
    /// For each test, the cells that pass it.
    passing: Vec<Bits<W>>,
    key: Vec<u64>,
}

/// A move: an index into the stencils of moves, and where its first cell is.
#[derive(Clone, Copy)]
struct PlacedShape {
    shape: usize,
    place: u32,
}

impl<const W: usize> PlanePlayer<W> {
    pub fn new(packing: Arc<PlanePacking>) -> Self {
        let layout = RowLayout::new(packing.width);
        let stencils = Stencils::new(&packing, &layout);
        // A loop has to be shown, and images of its positions would not look like one.
        let used = if packing.reductions.symmetries && !packing.may_loop {
            packing.symmetries.len()
        } else {
            1
        };
        // A forbidden pattern could lie over two different cells of a move and of its image, where
        // the test of copying does not look.
        let is_copying_testable = stencils.forbid.is_empty()
            || stencils
                .moves
                .iter()
                .all(|stencil| stencil.changed.len() == 1);
        let may_end_suddenly = !stencils.win.is_empty() || !stencils.dead.is_empty();
        let may_pair = packing.reductions.pairing
            && is_copying_testable
            && !may_end_suddenly
            && !packing.may_loop;
        let is_half_turn = |each: &Symmetry| may_pair && each.turn == Turn::HALF;
        let planes = vec![Bits::NONE; packing.plane_count];
        Self {
            half_turns: packing
                .symmetries
                .iter()
                .copied()
                .filter(is_half_turn)
                .collect(),
            outlook: Prospects::new(&stencils, packing.plane_count),
            images: Images::new(&packing.symmetries[..used], packing.plane_count),
            portions: MoveQueue::new(),
            position: planes.clone(),
            option: planes.clone(),
            reply: planes.clone(),
            part: planes,
            passing: vec![Bits::NONE; stencils.tests.len()],
            key: Vec::new(),
            packing,
            layout,
            stencils,
        }
    }

    fn list_options(&mut self, key: &[u64], sink: &mut Sink) -> Result<()> {
        let is_new = self.portions.start_anew(sink);
        if is_new {
            unpack(key, &mut self.position);
        }
        let live_plane = self.packing.live_plane;
        let live = live_plane.map_or(Bits::ALL, |plane| self.position[plane]);
        if is_new {
            for (stencil, shape) in self.stencils.moves.iter().zip(0..) {
                let places = stencil.matches(&self.position, live).cells();
                let moves = places.map(|place| PlacedShape { shape, place });
                self.portions.moves.extend(moves);
            }
        }
        for index in self.portions.hand_out(sink) {
            let PlacedShape { shape, place } = self.portions.moves[index];
            self.option.copy_from_slice(&self.position);
            self.stencils.moves[shape].play(&mut self.option, place);
            self.give_option(live, sink);
            self.packing.budget.check_cancellation()?;
        }
        Ok(())
    }

    /// Gives `sink` the option at hand, unless it is illegal or lets the opponent win at once.
    #[inline(always)]
    fn give_option(&mut self, live: Bits<W>, sink: &mut Sink) {
        if !self.passing.is_empty() {
            self.outlook.passes += 2;
            run_tests(&self.stencils, &self.option, &mut self.passing);
            if holds(&self.stencils.forbid, &self.passing) {
                return;
            }
            if holds(&self.stencils.dead, &self.passing) {
                return sink.end_option();
            }
            if !self.stencils.win.is_empty() && self.can_be_won_at_once(live) {
                return;
            }
        }
        self.give_parts(live, sink);
        sink.end_option();
    }

    #[inline(never)]
    fn can_be_won_at_once(&mut self, live: Bits<W>) -> bool {
        for stencil in &self.stencils.moves {
            for place in stencil.matches(&self.option, live).cells() {
                self.outlook.passes += 1;
                self.reply.copy_from_slice(&self.option);
                stencil.play(&mut self.reply, place);
                run_tests(&self.stencils, &self.reply, &mut self.passing);
                let is_won = holds(&self.stencils.win, &self.passing);
                if is_won && !holds(&self.stencils.forbid, &self.passing) {
                    return true;
                }
            }
        }
        false
    }

    /// Gives `sink` the parts of the option at hand.
    #[inline(never)]
    fn give_parts(&mut self, live: Bits<W>, sink: &mut Sink) {
        vectorised::<W, _>(
            self.packing.level,
            #[inline(always)]
            || self.split_and_give(live, sink),
        );
    }

    #[inline(always)]
    fn split_and_give(&mut self, live: Bits<W>, sink: &mut Sink) {
        self.outlook.survey(&self.stencils, &self.option, live);
        let may_split = self.packing.reductions.components && !self.outlook.may_die;
        let mut rest = self.outlook.live;
        while !rest.is_empty() {
            let cells = if may_split {
                self.outlook.first_part(&self.stencils, rest)
            } else {
                rest
            };
            rest &= !cells;
            self.keep_facts(cells);
            self.images.set(&self.layout, &self.part);
            if self.images.is_fixed_by(&self.half_turns) && self.can_be_copied(cells) {
                sink.settled(cells, 0);
                continue;
            }
            self.images.write_key(self.layout.width, &mut self.key);
            let playable = self.outlook.playable.iter();
            let moves = playable.map(|&firsts| (firsts & cells).count()).sum();
            sink.part(cells, &self.key, moves);
        }
    }

    /// Sets the part at hand to the live `cells` of the option, with their context.
    #[inline(always)]
    fn keep_facts(&mut self, cells: Bits<W>) {
        let packing = &*self.packing;
        let Some(live_plane) = packing.live_plane else {
            for (kept, &plane) in self.part.iter_mut().zip(&self.option) {
                *kept = plane & cells;
            }
            return;
        };
        let everything = if packing.reductions.erasing {
            Bits::NONE
        } else {
            Bits::ALL
        };
        let [mut deciding, mut wild, mut outside] = [everything; 3];
        for (footprint, &places) in self.stencils.footprints.iter().zip(&self.outlook.occurring) {
            let touched = touching(places, &footprint.deciding, cells);
            deciding |= covered_by(touched, &footprint.deciding);
            wild |= covered_by(touched, &footprint.wild);
            outside |= covered_by(touched, &footprint.outside);
        }
        for plane in 0..packing.symbols.len() {
            self.part[plane] = self.option[plane] & deciding;
        }
        for (plane, needed) in [
            (packing.board_plane, wild),
            (packing.outside_plane, outside),
        ] {
            if let Some(plane) = plane {
                self.part[plane] = self.option[plane] & needed;
            }
        }
        self.part[live_plane] = cells;
    }

    /// Whether no move or pattern reaches from a live cell of the part to its image in a half turn.
    #[inline(never)]
    fn can_be_copied(&self, cells: Bits<W>) -> bool {
        let extents = self.images.extents;
        let centre_sum = 2 * extents.corner + self.layout.last_cell(extents);
        let mut footprints = self.stencils.footprints.iter().zip(&self.outlook.occurring);
        !footprints.any(|(footprint, &places)| {
            meets_its_image(places, &footprint.deciding, cells, centre_sum)
        })
    }

    /// Sets the option at hand to `board` within its margin, and returns its live cells.
    fn lay_out(&mut self, board: &Placed) -> Bits<W> {
        let packing = &*self.packing;
        let [mut on_board, mut live] = [Bits::NONE; 2];
        self.option.fill(Bits::NONE);
        for (index, &symbol) in board.grid.cells.iter().enumerate() {
            let row = (index / board.grid.columns) as u32 + packing.margin.rows;
            let column = (index % board.grid.columns) as u32 + packing.margin.columns;
            let cell = row * packing.width + column;
            on_board.flip(cell);
            if !board.is_frozen[index] {
                live.flip(cell);
            }
            if let Some(plane) = packing.plane_of(symbol) {
                self.option[plane].flip(cell);
            }
        }
        if let Some(plane) = packing.board_plane {
            self.option[plane] = on_board;
        }
        if let Some(plane) = packing.outside_plane {
            let rows = board.grid.rows as u32 + 2 * packing.margin.rows;
            self.option[plane] = Bits::below(rows * packing.width) & !on_board;
        }
        live
    }
}

/// Sets `passing` to the cells of `planes` that pass each test.
#[inline(always)]
fn run_tests<const W: usize>(stencils: &Stencils<W>, planes: &[Bits<W>], passing: &mut [Bits<W>]) {
    for (passing, test) in passing.iter_mut().zip(&stencils.tests) {
        *passing = union_of(planes, &test.planes);
    }
}

#[inline(always)]
fn holds<const W: usize>(patterns: &[PatternStencil<W>], passing: &[Bits<W>]) -> bool {
    patterns
        .iter()
        .any(|pattern| !pattern.matches(passing).is_empty())
}

impl<const W: usize> Player for PlanePlayer<W> {
    fn split(&mut self, board: &Placed, sink: &mut Sink) -> Result<()> {
        let live = self.lay_out(board);
        run_tests(&self.stencils, &self.option, &mut self.passing);
        if !holds(&self.stencils.dead, &self.passing) {
            self.give_parts(live, sink);
        }
        let margin = self.packing.margin;
        let width = self.packing.width.to_usize();
        sink.renumber_cells(|cell| {
            let row = cell / width - margin.rows.to_usize();
            row * board.grid.columns + cell % width - margin.columns.to_usize()
        });
        Ok(())
    }

    fn options(&mut self, key: &[u64], sink: &mut Sink) -> Result<()> {
        self.list_options(key, sink)?;
        let cells = take(&mut self.outlook.passes) * self.stencils.cell_count;
        sink.charge(cells * W as u64 / CELLS_PER_POSITION);
        Ok(())
    }
}
