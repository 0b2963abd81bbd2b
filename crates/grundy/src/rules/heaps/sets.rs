//! Subtraction and all-but sets: `sub:1,3,4`, `sub:1-5,9`, `allbut:2,3,7`, `sub:squares`.

use crate::base::closest;
use crate::base::parse_number;
use crate::base::{Error, Result};
use crate::rules::heaps::{HeapMove, HeapSystem, Leaves, NamedSet, Takes};

/// The largest member of a finite set.
const MAX_MEMBER: u64 = 1_000_000;

/// The shortest spelling and the rules of the set that `text` states. `None` if it has neither prefix.
pub(crate) fn parse_set(text: &str) -> Option<Result<(String, HeapSystem)>> {
    let (prefix, list) = text.split_once(':')?;
    let prefix = ["sub", "allbut"]
        .into_iter()
        .find(|known| prefix.eq_ignore_ascii_case(known))?;
    let family = NamedSet::ALL
        .into_iter()
        .find(|family| list.trim().eq_ignore_ascii_case(family.name()));
    if let (Some(family), "sub") = (family, prefix) {
        return Some(Ok((
            format!("sub:{}", family.name()),
            system(&[Takes::Named(family)], None),
        )));
    }
    Some(
        parse_ranges(text, prefix.len() + 1, prefix == "sub").map(|ranges| {
            let spell = |&(first, last): &(u64, u64)| match last - first {
                0 => first.to_string(),
                1 => format!("{first},{last}"),
                _ => format!("{first}-{last}"),
            };
            let name = format!(
                "{prefix}:{}",
                ranges.iter().map(spell).collect::<Vec<_>>().join(",")
            );
            if prefix == "sub" {
                return (
                    name,
                    system(
                        &ranges
                            .iter()
                            .map(|&(first, last)| Takes::Between { first, last })
                            .collect::<Vec<_>>(),
                        None,
                    ),
                );
            }
            let (mut next, mut allowed) = (1, Vec::new());
            for (first, last) in ranges {
                allowed.extend((next < first).then(|| Takes::Between {
                    first: next,
                    last: first - 1,
                }));
                next = last + 1;
            }
            (
                name,
                system(
                    &allowed,
                    Some(Takes::Every {
                        first: next,
                        step: 1,
                    }),
                ),
            )
        }),
    )
}

/// The moves come in the order in which the same game's code gives them.
fn system(takes: &[Takes], tail: Option<Takes>) -> HeapSystem {
    let both = |takes: &[Takes]| {
        let moves = |leaves| {
            takes.iter().map(move |&takes| HeapMove {
                takes,
                leaves,
                xor: 0,
            })
        };
        moves(Leaves::Nothing)
            .chain(moves(Leaves::One(0)))
            .collect::<Vec<_>>()
    };
    HeapSystem::of([both(takes), both(tail.as_slice())].concat())
}

/// The members listed from byte `start` on, as disjoint ranges, ascending.
fn parse_ranges(text: &str, start: usize, has_families: bool) -> Result<Vec<(u64, u64)>> {
    let list = text[start..].trim_end();
    let braced = list
        .strip_prefix('{')
        .and_then(|list| list.strip_suffix('}'));
    let (mut at, mut ranges) = (start + usize::from(braced.is_some()), Vec::new());
    for item in braced.unwrap_or(list).split(',') {
        let fault = |message: String| Error::pointing(message, text, text[..at].chars().count());
        let member = |text: &str| match parse_number(text) {
            Ok(0) => Err(fault(
                "0 cannot be in the set: a move must take something, or play need not end".into(),
            )),
            Ok(member) if member > MAX_MEMBER => {
                Err(fault(format!("a member may be at most {MAX_MEMBER}")))
            }
            Ok(_) if text.trim().starts_with('0') => Err(fault(
                "commas separate members here; write 1000 or 1_000".into(),
            )),
            Ok(member) => Ok(member),
            Err(_) if text.trim().is_empty() => Err(fault(
                "expected a member, as in sub:1,3,4 or sub:1-5,9".into(),
            )),
            Err(error) => {
                match closest(text, NamedSet::ALL.map(NamedSet::name)).filter(|_| has_families) {
                    Some(name) => Err(fault(format!("{error}; did you mean sub:{name}?"))),
                    None => Err(fault(error.to_string())),
                }
            }
        };
        let (first, last) = item
            .split_once(['-', '–'])
            .or_else(|| item.split_once(".."))
            .unwrap_or((item, item));
        let (first, last) = (member(first)?, member(last)?);
        if first > last {
            return Err(fault(format!(
                "this range runs backwards; write {last}-{first}"
            )));
        }
        ranges.push((first, last));
        at += item.len() + 1;
    }
    ranges.sort_unstable();
    ranges.dedup_by(|next, kept| {
        let joins = next.0 <= kept.1 + 1;
        kept.1 = if joins { kept.1.max(next.1) } else { kept.1 };
        joins
    });
    Ok(ranges)
}
