//! The kernel for every heap system, with 32-bit values.
//!
//! A subtraction set costs heaps times members, though a long range of members counts as one. A repeating digit adds
//! its options to a pool once and for all, so Nim-like games take linear time.

mod partitions;
mod sets;

pub(crate) use self::partitions::Partitions;
use self::sets::Pool;
use crate::rules::heaps::{HeapKind, HeapMove, HeapSystem, Leaves, NamedSet, Takes};

/// A range of takes at least this long is followed as a sliding window.
const WINDOW: u64 = 8;

/// A table that the general kernel extends.
#[derive(Clone)]
pub(super) struct GeneralTable {
    pub columns: Vec<Vec<u32>>,
    kinds: Vec<KindState>,
    partitions: Partitions,
    /// Holds the number of the last turn in which a move gave each value.
    stamps: Vec<u32>,
    turn: u32,
    /// How many heaps the pools have seen. It lags behind values that come from a store.
    followed: usize,
}

#[derive(Clone, Default)]
struct KindState {
    opening: Vec<u32>,
    /// Takes that leave one heap, ascending, for each kind and constant.
    singles: Vec<Singles>,
    /// Ranges of takes that leave nothing.
    clears: Vec<HeapMove>,
    /// Moves that are looked at afresh for each heap, with their layer of partitions.
    splits: Vec<(HeapMove, usize)>,
    windows: Vec<HeapMove>,
    window_pool: Pool,
    repeating: Vec<(HeapMove, usize)>,
    /// The options from repeating digits, for each residue of the heap.
    pools: Vec<Pool>,
}

#[derive(Clone)]
struct Singles {
    kind: usize,
    xor: u32,
    takes: Vec<u32>,
    /// A family whose members below `listed` are in `takes`.
    family: Option<NamedSet>,
    listed: usize,
}

impl KindState {
    fn new(kind: &HeapKind, partitions: &mut Partitions) -> Self {
        let mut state = Self {
            opening: kind.opening.clone(),
            ..Self::default()
        };
        for &m in &kind.moves {
            let layer = if let Leaves::Many(shape) = m.leaves {
                partitions.layer(shape)
            } else {
                0
            };
            match (m.takes, m.leaves) {
                (_, Leaves::Nothing) => state.clears.push(m),
                (Takes::Every { step, .. }, _) => {
                    // A code has one repeating block, so every step is the same.
                    state.pools.resize(step as usize, Pool::default());
                    state.repeating.push((m, layer));
                }
                (Takes::Between { first, last }, Leaves::One(_)) if last - first >= WINDOW => {
                    state.windows.push(m)
                }
                (takes, Leaves::One(kind)) => {
                    let family = if let Takes::Named(family) = takes {
                        Some(family)
                    } else {
                        None
                    };
                    if state.singles.last().is_none_or(|last| {
                        (last.kind, last.xor, last.family) != (kind, m.xor, family)
                    }) {
                        state.singles.push(Singles {
                            kind,
                            xor: m.xor,
                            takes: Vec::new(),
                            family,
                            listed: 0,
                        });
                    }
                    if let (Takes::Between { first, last }, Some(singles)) =
                        (takes, state.singles.last_mut())
                    {
                        singles.takes.extend(first as u32..=last as u32);
                    }
                }
                _ => state.splits.push((m, layer)),
            }
        }
        state
            .singles
            .iter_mut()
            .for_each(|singles| singles.takes.sort_unstable());
        state
    }
}

impl GeneralTable {
    pub fn new(system: &HeapSystem) -> Self {
        let mut partitions = Partitions::default();
        let kinds = system
            .kinds
            .iter()
            .map(|kind| KindState::new(kind, &mut partitions))
            .collect();
        Self {
            columns: vec![Vec::new(); system.kinds.len()],
            kinds,
            partitions,
            stamps: vec![0; 64],
            turn: 0,
            followed: 0,
        }
    }

    pub fn len(&self) -> usize {
        self.columns[0].len()
    }

    pub fn bytes(&self) -> u64 {
        (4 * self.len() * self.columns.len() + 4 * self.stamps.len() + self.partitions.bytes) as u64
    }

    /// Does about `effort` steps towards length `end`, which is below 2^32.
    pub fn extend(&mut self, end: usize, effort: usize) {
        let mut spent = 0;
        while self.len() < end && spent < effort {
            let n = self.followed;
            self.partitions.catch_up(&self.columns[0][..n]);
            let known = n < self.len();
            for kind in 0..self.kinds.len() {
                spent += self.follow(kind, n);
                if !known {
                    let given = self.kinds[kind].opening.get(n).copied();
                    let value = given.unwrap_or_else(|| self.next_value(kind, n, &mut spent));
                    self.columns[kind].push(value);
                }
            }
            // No option needs more bits than the values and constants that it is made of.
            let bits = self.columns.iter().fold(0, |all, values| all | values[n]) as usize;
            if bits >= self.stamps.len()
                && self
                    .kinds
                    .iter()
                    .any(|kind| !kind.singles.is_empty() || !kind.splits.is_empty())
            {
                self.stamps.resize((bits + 1).next_power_of_two(), 0);
            }
            spent += 8 + self.partitions.bytes / 16;
            self.followed += 1;
        }
    }

    /// Brings a kind's pools up to heap `n`, and returns the effort.
    fn follow(&mut self, kind: usize, n: usize) -> usize {
        let KindState {
            windows,
            window_pool,
            repeating,
            pools,
            ..
        } = &mut self.kinds[kind];
        let mut spent = 4 * windows.len();
        for m in windows {
            let (Takes::Between { first, last }, Leaves::One(kind)) = (m.takes, m.leaves) else {
                continue;
            };
            let option = |take: u64| {
                (n > take as usize).then(|| self.columns[kind][n - take as usize] ^ m.xor)
            };
            option(first).inspect(|&value| window_pool.hold(value));
            option(last + 1).inspect(|&value| window_pool.release(value));
        }
        for &(m, layer) in repeating.iter() {
            let Takes::Every { first, step } = m.takes else {
                continue;
            };
            let (Some(total), pool) =
                (n.checked_sub(first as usize), &mut pools[n % step as usize])
            else {
                continue;
            };
            spent += options(&self.columns, &self.partitions, m, layer, total, |value| {
                pool.insert(value)
            });
        }
        spent
    }

    fn next_value(&mut self, kind: usize, n: usize, spent: &mut usize) -> u32 {
        if self.turn == u32::MAX {
            self.stamps.fill(0);
            self.turn = 0;
        }
        self.turn += 1;
        let (state, stamps, turn) = (&mut self.kinds[kind], &mut self.stamps, self.turn);
        let mut mark = |value: u32| match stamps.get_mut(value as usize) {
            Some(stamp) => *stamp = turn,
            None => {
                stamps.resize((value as usize + 1).next_power_of_two(), 0);
                stamps[value as usize] = turn;
            }
        };
        for singles in &mut state.singles {
            if let Some(family) = singles.family.filter(|_| singles.listed <= n) {
                singles.listed = 2 * n + 64;
                singles.takes = family
                    .up_to(singles.listed as u64)
                    .into_iter()
                    .filter_map(|take| take.try_into().ok())
                    .collect();
            }
            let (takes, values) = (&singles.takes, &self.columns[singles.kind][..n]);
            let takes = &takes[..takes.partition_point(|&take| (take as usize) < n)];
            takes
                .iter()
                .for_each(|&take| mark(values[n - take as usize] ^ singles.xor));
            *spent += takes.len();
        }
        for m in &state.clears {
            let listed = |family| {
                state
                    .singles
                    .iter()
                    .find(|singles| singles.family == Some(family))
            };
            let clears = match m.takes {
                Takes::Named(family) => {
                    listed(family).is_some_and(|s| s.takes.binary_search(&(n as u32)).is_ok())
                }
                takes => takes.contains(n as u64),
            };
            if clears {
                mark(m.xor);
            }
        }
        state
            .clears
            .retain(|m| !matches!(m.takes, Takes::Between { first: _, last } if last <= n as u64));
        for &(m, layer) in &state.splits {
            for take in m.takes.up_to(n as u64) {
                *spent += options(
                    &self.columns,
                    &self.partitions,
                    m,
                    layer,
                    n - take as usize,
                    &mut mark,
                );
            }
        }
        let pool = state.pools.get(n % state.pools.len().max(1));
        let mut value = 0;
        loop {
            let from = value;
            if !state.windows.is_empty() {
                value = state.window_pool.next_absent(value);
            }
            value = pool.map_or(value, |pool| pool.next_absent(value));
            while stamps.get(value) == Some(&turn) {
                value += 1;
            }
            if value == from {
                return value as u32;
            }
        }
    }
}

/// Visits the value of each way in which `m` arranges `total` tokens, and returns the effort.
#[inline]
fn options(
    columns: &[Vec<u32>],
    partitions: &Partitions,
    m: HeapMove,
    layer: usize,
    total: usize,
    mut visit: impl FnMut(u32),
) -> usize {
    match m.leaves {
        Leaves::One(kind) if total > 0 => visit(columns[kind][total] ^ m.xor),
        Leaves::Two {
            kinds: [a, b],
            unequal,
        } if total > 1 => {
            let last = if a == b {
                (total - usize::from(unequal)) / 2
            } else {
                total - 1
            };
            let pairs = columns[a][1..=last]
                .iter()
                .zip(columns[b][..total].iter().rev());
            pairs.for_each(|(small, large)| visit(small ^ large ^ m.xor));
            return last;
        }
        Leaves::Many(_) => partitions
            .get(layer, total)
            .iter()
            .for_each(|value| visit(value ^ m.xor)),
        _ => {}
    }
    1
}
