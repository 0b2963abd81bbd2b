//! A derived heap system in words, and the octal codes that equal it.

use std::collections::BTreeSet;

use crate::proof::Views;
use crate::rules::heaps::{HeapMove, HeapSystem, Leaves, Takes};
use crate::values::reference;

/// How a strip game falls into segments, as lines of text. The wording may change.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Derivation {
    /// Each named kind of segment, and which heap it equals.
    pub kinds: Vec<(String, String)>,
    /// Each kind of heap and its moves.
    pub heaps: Vec<String>,
    /// The octal codes whose values are the empty strip's, each with the heap that `n` cells are.
    pub codes: Vec<(String, String)>,
}

fn letter(kind: usize) -> String {
    if kind < 26 {
        char::from(b'A' + kind as u8).into()
    } else {
        format!("K{kind}")
    }
}

fn shifted(by: i64) -> String {
    match by {
        0 => "n".into(),
        1.. => format!("n + {by}"),
        _ => format!("n - {}", -by),
    }
}

impl Derivation {
    pub(crate) fn new(Views { system, views }: &Views) -> Self {
        let longest = views
            .iter()
            .map(|view| view.opening.len() as u64)
            .max()
            .unwrap_or(0);
        let table = reference::table(
            system,
            longest
                .max(system.opening())
                .max(system.max_take().unwrap_or(0))
                + 2,
        );
        let from = |index: usize| {
            let view = &views[index];
            let differs = |&n: &usize| {
                n < view.shift as usize
                    || view.opening[n] != table[view.kind][n - view.shift as usize]
            };
            (0..view.opening.len())
                .rfind(differs)
                .map_or(String::new(), |n| format!(", from n = {}", n + 1))
        };
        let kinds = views.iter().enumerate().map(|(index, view)| {
            (
                view.name.clone().unwrap_or_default(),
                format!(
                    "{}({}){}",
                    letter(view.kind),
                    shifted(-(view.shift as i64)),
                    from(index)
                ),
            )
        });
        let heaps = system.kinds.iter().enumerate().map(|(index, kind)| {
            let mut line = format!(
                "{}(n) -> {}",
                letter(index),
                kind.moves
                    .iter()
                    .map(describe)
                    .collect::<Vec<_>>()
                    .join(" | ")
            );
            line += if kind.moves.is_empty() { "no move" } else { "" };
            if !kind.opening.is_empty() {
                line += &format!(
                    "; it starts {}",
                    kind.opening
                        .iter()
                        .map(u32::to_string)
                        .collect::<Vec<_>>()
                        .join(" ")
                );
            }
            line
        });
        let codes = octal_codes(system, &table[0]).into_iter();
        let codes = codes.map(|(code, shift)| {
            (
                code,
                format!(
                    "heap {}{}",
                    shifted(shift as i64 - views[0].shift as i64),
                    from(0)
                ),
            )
        });
        Self {
            kinds: kinds.collect(),
            heaps: heaps.collect(),
            codes: codes.collect(),
        }
    }
}

fn describe(m: &HeapMove) -> String {
    let rest = shifted(-(m.takes.up_to(u64::MAX).next().unwrap_or(0) as i64));
    let constant = if m.xor == 0 {
        String::new()
    } else {
        format!(" + *{}", m.xor)
    };
    match m.leaves.kinds()[..] {
        [a, b] => format!("{}(i) + {}({rest} - i){constant}", letter(a), letter(b)),
        [kind] => format!("{}({rest}){constant}", letter(kind)),
        _ => String::new(),
    }
}

/// The octal codes whose values, after `shift` heaps of value 0, are `values`: the system's own, past all its exceptions.
fn octal_codes(system: &HeapSystem, values: &[u32]) -> Vec<(String, usize)> {
    let takes = |count: usize| -> BTreeSet<u64> {
        let moves = system.moves().filter(|m| m.leaves.shape().count == count);
        moves
            .filter_map(|m| {
                if let Takes::Between {
                    first: take,
                    last: _,
                } = m.takes
                {
                    Some(take)
                } else {
                    None
                }
            })
            .collect()
    };
    let (mut singles, mut splits, mut codes) = (takes(1), takes(2), Vec::new());
    for shift in
        (0..3).take_while(|_| system.kinds.len() == 1 && system.moves().all(|m| m.xor == 0))
    {
        let moves = singles
            .iter()
            .map(|&take| HeapMove::taking(take, Leaves::One(0), 0));
        let mut code = HeapSystem::of(
            moves
                .chain(splits.iter().map(|&take| {
                    HeapMove::taking(
                        take,
                        Leaves::Two {
                            kinds: [0, 0],
                            unequal: false,
                        },
                        0,
                    )
                }))
                .collect(),
        );
        let wanted = |heap: u64| {
            (heap as usize)
                .checked_sub(shift)
                .map_or(0, |index| u64::from(values[index]))
        };
        // A heap whose value comes out wrong may be mended by letting a move take all of it.
        let matches = (1..(values.len() + shift) as u64).all(|heap| {
            let agrees = |code: &HeapSystem| {
                reference::next_value(code, 0, heap, |_, heap| wanted(heap)) == wanted(heap)
            };
            agrees(&code) || {
                code.kinds[0]
                    .moves
                    .push(HeapMove::taking(heap, Leaves::Nothing, 0));
                agrees(&code)
            }
        });
        if matches {
            let digit = |take| {
                code.moves()
                    .filter(|m| m.takes.contains(take))
                    .map(|m| 1 << m.leaves.shape().count)
                    .sum::<u32>()
            };
            let digits: String = (1..=code.max_take().unwrap_or(0).max(1))
                .map(|take| digit(take).to_string())
                .collect();
            codes.push((format!("{}.{digits}", digit(0)), shift));
        }
        // With one more token in every heap, a split that leaves a heap of 1 is what used to be a single move.
        if splits.is_empty() || splits.contains(&0) || !splits.is_subset(&singles) {
            break;
        }
        (singles, splits) = (
            &singles - &splits,
            splits.iter().map(|take| take - 1).collect(),
        );
    }
    codes
}

impl super::Solver {
    /// How a strip game falls into segments. `None` for a heap game, and for strips that are searched.
    pub fn derivation(&mut self) -> crate::base::Result<Option<Derivation>> {
        Ok(self
            .views()?
            .filter(|views| !views.are_heaps())
            .map(|views| Derivation::new(&views)))
    }
}
