//! Turns winning patterns into forbidden ones.
//!
//! A move that lets the opponent win at once is as bad as no move. So once no immediate win is on the board, the game is
//! an ordinary one in which *threats* are forbidden: the arrangements in which some legal move makes a winning pattern.

use super::board::OUTSIDE;
use super::rules::{Pattern, Rewrite, Set};

/// Past this many patterns, or guards, the rules are too tangled to split strips by.
const MAX_PATTERNS: usize = 2048;
const MAX_GUARDS: usize = 1 << 16;

/// The rules of positions that hold no threat.
#[derive(Debug)]
pub(crate) struct Quiet {
    /// Forbidden patterns and threats.
    pub bad: Vec<Pattern>,
    /// For each rewrite, the surroundings in which it would leave a bad pattern.
    pub guards: Vec<Vec<Guard>>,
    /// How far a move or a bad pattern reaches past a cell that it touches.
    pub radius: usize,
}

/// Cells, relative to a move's place, and sets that they are all in.
pub(crate) type Guard = Vec<(isize, Set)>;

pub(super) fn quiet_rules(
    symbols: usize,
    rewrites: &[Rewrite],
    forbid: &[Pattern],
    win: &[Pattern],
) -> Option<Quiet> {
    let all: Set = ((1 << symbols) - 1) | 1 << OUTSIDE;
    let pad = forbid.iter().chain(win).map(Vec::len).max().unwrap_or(0);
    let mut bad = forbid.to_vec();
    for rewrite in rewrites {
        let canvas = |guard: &Guard| {
            let mut cells = [&vec![all; pad][..], &rewrite.old, &vec![all; pad]].concat();
            guard
                .iter()
                .for_each(|&(at, set)| cells[pad.wrapping_add_signed(at)] &= set);
            cells.iter().map(|set| set & all).collect::<Pattern>()
        };
        let illegal = guards(rewrite, forbid)?;
        for winning in guards(rewrite, win)? {
            let mut threats = vec![canvas(&winning)];
            for guard in &illegal {
                threats = threats
                    .into_iter()
                    .flat_map(|threat| without(threat, guard, pad))
                    .collect();
                (threats.len() + bad.len() <= MAX_PATTERNS).then_some(())?;
            }
            for threat in threats {
                let (first, last) = (
                    threat.iter().position(|&set| set != all)?,
                    threat.iter().rposition(|&set| set != all)?,
                );
                if !bad.iter().any(|known| *known == threat[first..=last]) {
                    bad.push(threat[first..=last].to_vec());
                }
            }
            (bad.len() <= MAX_PATTERNS).then_some(())?;
        }
    }
    let radius = bad
        .iter()
        .chain(rewrites.iter().map(|rewrite| &rewrite.old))
        .map(|pattern| pattern.len() - 1)
        .max()
        .unwrap_or(0);
    let (mut all_guards, mut count) = (Vec::new(), 0);
    for rewrite in rewrites {
        all_guards.push(guards(rewrite, &bad)?);
        count += all_guards.last().map_or(0, Vec::len);
        (count <= MAX_GUARDS).then_some(())?;
    }
    Some(Quiet {
        bad,
        guards: all_guards,
        radius,
    })
}

/// The surroundings in which `rewrite` makes one of `patterns`.
fn guards(rewrite: &Rewrite, patterns: &[Pattern]) -> Option<Vec<Guard>> {
    let guard = |pattern: &Pattern, offset: i64| {
        let mut guard = Guard::new();
        for (at, &set) in (offset as isize..).zip(pattern) {
            let after = match rewrite.new.get(at as usize) {
                Some(Some(symbol)) => 1 << symbol,
                Some(None) => rewrite.old[at as usize],
                None => !0,
            };
            (after & set != 0).then_some(())?;
            guard.extend((after & !set != 0).then_some((at, set)));
        }
        Some(guard)
    };
    let all = patterns.iter().flat_map(|pattern| {
        rewrite
            .overlaps(pattern.len())
            .filter_map(|offset| guard(pattern, offset))
    });
    Some(all.take(MAX_PATTERNS + 1).collect::<Vec<_>>())
        .filter(|guards| guards.len() <= MAX_PATTERNS)
}

/// Disjoint patterns for the arrangements of `canvas` that `guard` does not match. The move starts at cell `pad`.
fn without(mut canvas: Pattern, guard: &Guard, pad: usize) -> Vec<Pattern> {
    let cells = || {
        guard
            .iter()
            .map(|&(at, set)| (pad.wrapping_add_signed(at), set))
    };
    if cells().any(|(at, set)| canvas[at] & set == 0) {
        return vec![canvas];
    }
    let mut pieces = Vec::new();
    for (at, set) in cells() {
        if canvas[at] & !set != 0 {
            pieces.push(canvas.clone());
            pieces
                .last_mut()
                .into_iter()
                .for_each(|piece| piece[at] &= !set);
            canvas[at] &= set;
        }
    }
    pieces
}
