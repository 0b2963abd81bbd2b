//! The game that a set states: its shortest spelling and its moves.

use super::members::{MemberList, MemberRange};
use crate::base::Result;
use crate::rules::heaps::spelt::SpeltSystem;
use crate::rules::heaps::{HeapMove, HeapSystem, Leaves, NamedSet, Takes};

/// The game of the set in `text`. `None` if that starts with neither `sub:` nor `allbut:`.
pub(crate) fn read_set(text: &str) -> Result<Option<SpeltSystem>> {
    let Some((prefix, list)) = text.split_once(':') else {
        return Ok(None);
    };
    let list_of = |names| MemberList {
        text,
        start: text.len() - list.len(),
        names,
    };
    if prefix.eq_ignore_ascii_case("allbut") {
        return Ok(Some(all_but_game(&list_of(&[]).read()?)));
    }
    if !prefix.eq_ignore_ascii_case("sub") {
        return Ok(None);
    }
    let is_named = |set: &NamedSet| list.trim().eq_ignore_ascii_case(set.name());
    let game = match NamedSet::ALL.into_iter().find(is_named) {
        Some(set) => named_game(set),
        None => subtraction_game(&list_of(&NamedSet::ALL).read()?),
    };
    Ok(Some(game))
}

fn named_game(set: NamedSet) -> SpeltSystem {
    SpeltSystem {
        spelling: format!("sub:{}", set.name()),
        system: HeapSystem::of(moves_taking(&[Takes::Named(set)])),
    }
}

fn subtraction_game(allowed: &[MemberRange]) -> SpeltSystem {
    let takes: Vec<Takes> = allowed
        .iter()
        .map(|&MemberRange { first, last }| Takes::Between { first, last })
        .collect();
    SpeltSystem {
        spelling: format!("sub:{}", spell(allowed)),
        system: HeapSystem::of(moves_taking(&takes)),
    }
}

/// A move may take a number in a gap between the `barred` ranges, or any past the last of them.
fn all_but_game(barred: &[MemberRange]) -> SpeltSystem {
    let mut gaps = Vec::new();
    let mut first = 1;
    for range in barred {
        if first < range.first {
            let last = range.first - 1;
            gaps.push(Takes::Between { first, last });
        }
        first = range.last + 1;
    }
    let mut moves = moves_taking(&gaps);
    moves.extend(moves_taking(&[Takes::Every { first, step: 1 }]));
    SpeltSystem {
        spelling: format!("allbut:{}", spell(barred)),
        system: HeapSystem::of(moves),
    }
}

/// The moves that take any of `allowed`, and leave what is left as it is.
///
/// They come in the order in which the same game's code gives them, so that the two have one key
/// in a store.
fn moves_taking(allowed: &[Takes]) -> Vec<HeapMove> {
    let mut moves = Vec::new();
    for leaves in [Leaves::Nothing, Leaves::One(0)] {
        for &takes in allowed {
            moves.push(HeapMove {
                takes,
                leaves,
                xor: 0,
            });
        }
    }
    moves
}

/// A list such as `1,2,5-9`, in which only three members or more are written as a range.
fn spell(ranges: &[MemberRange]) -> String {
    let spell_range = |&MemberRange { first, last }: &MemberRange| match last - first {
        0 => first.to_string(),
        1 => format!("{first},{last}"),
        2.. => format!("{first}-{last}"),
    };
    let items: Vec<String> = ranges.iter().map(spell_range).collect();
    items.join(",")
}
