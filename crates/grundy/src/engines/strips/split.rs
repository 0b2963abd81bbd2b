//! Finds the independent stretches of a strip that holds no threat.
//!
//! First, for each cell, the symbols that it may ever hold: a move counts as possible unless it cannot match, or is
//! certain to leave a bad pattern. That errs only towards more symbols. A cell with one symbol is dead. Then each
//! possible move and bad pattern ties together the cells that decide it, and the strip is cut wherever nothing is
//! tied across. So a cut is made only where independence is established.

use std::ops::Range;

use crate::rules::strips::board::Symbol;
use crate::rules::strips::rules::{Rewrite, Set, StripRules};
use crate::rules::strips::threats::{Guard, Quiet};

/// Cells to split, with [`Quiet::radius`] cells or more on each side of `body`.
pub(super) struct Layout<'a> {
    pub cells: &'a [Symbol],
    /// The cells that may be played. The others are frozen or, on a ring, copies of the body's.
    pub body: Range<usize>,
    pub ring: bool,
    /// Middles of long runs. Each is treated as one cell, so the result holds however long the run is.
    pub middles: &'a [Range<usize>],
}

/// Room to work in.
#[derive(Default)]
pub(super) struct Splitter {
    reach: Vec<Set>,
    /// For each place and rewrite.
    possible: Vec<bool>,
    /// The last cell that is tied to each cell.
    tied_to: Vec<usize>,
}

/// Whether `rewrite` may match at `at`, and is not certain to be barred, where `reach` gives each cell's symbols.
#[inline]
pub(super) fn may_play(
    rewrite: &Rewrite,
    guards: &[Guard],
    at: usize,
    reach: impl Fn(usize) -> Set,
) -> bool {
    let last = rewrite.old.len() - 1;
    let certain = |guard: &Guard| {
        guard
            .iter()
            .all(|&(offset, set)| reach(at.wrapping_add_signed(offset)) & !set == 0)
    };
    reach(at + last) & rewrite.old[last] != 0
        && rewrite
            .old
            .iter()
            .enumerate()
            .all(|(k, set)| reach(at + k) & set != 0)
        && !guards.iter().any(certain)
}

impl Splitter {
    /// The independent stretches that have a live cell, left to right. On a ring the last may run on past the body,
    /// and `None` means that there is no cut.
    pub fn split(
        &mut self,
        rules: &StripRules,
        quiet: &Quiet,
        layout: &Layout,
    ) -> Option<Vec<Range<usize>>> {
        self.spread(rules, quiet, layout);
        self.tie(rules, quiet, layout);
        let Layout {
            cells,
            ref body,
            ring,
            ..
        } = *layout;
        let live = |cell: usize| !self.reach[cell].is_power_of_two();
        // A run of live cells is kept whole even if they are independent: it is one segment, not many.
        let tied_to = |cell: usize| {
            self.tied_to[cell].max(
                cell + usize::from(live(cell) && live(cell + 1) && cells[cell] == cells[cell + 1]),
            )
        };
        let turn = if ring { body.len() } else { 0 };
        let mut stretches: Vec<Range<usize>> = Vec::new();
        for cell in body.clone().filter(|&cell| live(cell)) {
            // A tie that starts among a ring's copies is the same as one a turn away.
            let from_copies = [cell.wrapping_sub(turn), cell + turn]
                .into_iter()
                .filter(|&copy| ring && copy < cells.len());
            let end = 1 + from_copies
                .map(|copy| self.tied_to[copy] + cell - copy)
                .fold(tied_to(cell), usize::max);
            match stretches.last_mut() {
                Some(last) if cell < last.end => last.end = last.end.max(end),
                _ => stretches.push(cell..end),
            }
        }
        while ring
            && stretches
                .last()
                .is_some_and(|last| last.end > stretches[0].start + turn)
        {
            let first = stretches.remove(0);
            let last = stretches.last_mut()?;
            last.end = last.end.max(first.end + turn);
        }
        Some(stretches)
    }

    /// Grows each cell's set of symbols until no possible move adds to any.
    fn spread(&mut self, rules: &StripRules, quiet: &Quiet, layout: &Layout) {
        let Layout {
            cells, ref body, ..
        } = *layout;
        self.reach.clear();
        self.reach.extend(cells.iter().map(|&symbol| 1 << symbol));
        // A cell past the right edge, so that every cell has a neighbour.
        self.reach.push(1);
        self.possible.clear();
        self.possible
            .resize(body.len() * rules.rewrites.len(), false);
        for pass in 0.. {
            let mut grown = false;
            for step in 0..body.len() {
                // Passes go back and forth, since symbols may spread either way.
                let index = if pass % 2 == 0 {
                    step
                } else {
                    body.len() - 1 - step
                };
                let possible = &mut self.possible[index * rules.rewrites.len()..];
                for ((rewrite, guards), possible) in
                    rules.rewrites.iter().zip(&quiet.guards).zip(possible)
                {
                    let at = body.start + index - rewrite.changed.start;
                    let inside = layout.ring || at + rewrite.changed.end <= body.end;
                    if !*possible
                        && inside
                        && may_play(rewrite, guards, at, |cell| self.reach[cell])
                    {
                        *possible = true;
                        for (reach, new) in self.reach[at..].iter_mut().zip(&rewrite.new) {
                            let added = new.map_or(0, |symbol| 1 << symbol) & !*reach;
                            (*reach, grown) = (*reach | added, grown || added != 0);
                        }
                    }
                }
            }
            if !grown {
                break;
            }
            self.unify(layout);
        }
    }

    /// Gives the same symbols to cells that stand for each other.
    fn unify(&mut self, layout: &Layout) {
        let Layout {
            cells,
            ref body,
            ring,
            middles,
        } = *layout;
        let copies = || {
            (0..body.start)
                .chain(body.end..cells.len())
                .filter(|_| ring)
        };
        let original =
            |copy: usize| body.start + (copy + body.len() - body.start % body.len()) % body.len();
        copies().for_each(|copy| self.reach[original(copy)] |= self.reach[copy]);
        for middle in middles {
            let all = self.reach[middle.clone()]
                .iter()
                .fold(0, |all, set| all | set);
            self.reach[middle.clone()].fill(all);
        }
        copies().for_each(|copy| self.reach[copy] = self.reach[original(copy)]);
    }

    fn tie(&mut self, rules: &StripRules, quiet: &Quiet, layout: &Layout) {
        let (body, reach) = (&layout.body, &self.reach);
        self.tied_to.clear();
        self.tied_to.extend(0..reach.len());
        // The first and last cells that may or may not match a pattern.
        let undecided = |pattern: &[Set], at: usize| {
            let open = |&k: &usize| reach[at + k] & !pattern[k] != 0;
            Some((
                at + (0..pattern.len()).find(open)?,
                at + (0..pattern.len()).rfind(open)?,
            ))
        };
        for (cell, possible) in body
            .clone()
            .zip(self.possible.chunks(rules.rewrites.len().max(1)))
        {
            for (rewrite, _) in rules
                .rewrites
                .iter()
                .zip(possible)
                .filter(|(_, possible)| **possible)
            {
                // A changed cell has two symbols at least, so it is among the undecided.
                if let Some((first, last)) = undecided(&rewrite.old, cell - rewrite.changed.start) {
                    self.tied_to[first] = self.tied_to[first].max(last);
                }
            }
        }
        for pattern in &quiet.bad {
            for at in body.start + 1 - pattern.len()..body.end {
                if pattern
                    .iter()
                    .zip(&reach[at..])
                    .all(|(set, reach)| set & reach != 0)
                    && let Some((first, last)) = undecided(pattern, at)
                {
                    self.tied_to[first] = self.tied_to[first].max(last);
                }
            }
        }
    }
}
