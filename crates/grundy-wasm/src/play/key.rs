//! A move as a link holds it: the number of its part, and then words that depend on its kind.
//!
//! Links are kept, so this notation is only ever added to. `docs/web.md` describes it.

use grundy::{Game, Move, PlayedOn};

const WIN: &str = "WIN";

pub(super) fn write(played: &Move) -> String {
    let mut words = vec![played.part().to_string()];
    match played {
        Move::Heap { leaves, .. } => words.extend(leaves.iter().map(u64::to_string)),
        Move::Strip { cell, writes, .. } => words.extend([cell.to_string(), writes.clone()]),
        Move::Numbers { wins: true, .. } => words.push(WIN.to_owned()),
        Move::Numbers { leaves, .. } => words.extend(leaves.iter().map(|leaf| with_commas(leaf))),
        Move::Grid { changes, .. } => {
            for change in changes {
                words.push(format!(
                    "{},{},{}",
                    change.row, change.column, change.symbol
                ));
            }
        }
        Move::Graph { takes, .. } => words.extend(takes.iter().map(|each| escaped(each.name()))),
        unknown => unreachable!("the page cannot play {unknown:?}"),
    }
    words.join(" ")
}

/// The move that `key` spells in `game`, whether or not it is legal.
pub(super) fn read(game: &Game, key: &str) -> Option<Move> {
    let mut words = key.split(' ');
    let part = words.next()?.parse().ok()?;
    let words: Vec<&str> = words.collect();
    Some(match (game.played_on(), &words[..]) {
        (PlayedOn::Heaps, _) => Move::heap(part, numbers(words)?),
        (PlayedOn::Strips, [cell, writes]) => Move::strip(part, cell.parse().ok()?, *writes),
        (PlayedOn::Numbers, [WIN]) => Move::win(part),
        (PlayedOn::Numbers, _) => {
            let leaves = words.iter().map(|word| numbers(word.split(',')));
            Move::numbers(part, leaves.collect::<Option<Vec<_>>>()?)
        }
        (PlayedOn::Grids, _) => {
            let changes = words.into_iter().map(cell_change);
            Move::grid(part, changes.collect::<Option<Vec<_>>>()?)
        }
        (PlayedOn::Graphs, _) => Move::graph(part, words.into_iter().map(unescaped)),
        _ => return None,
    })
}

/// The numbers of one part, as in `3,5`.
pub(super) fn with_commas(numbers: &[u64]) -> String {
    let words: Vec<String> = numbers.iter().map(u64::to_string).collect();
    words.join(",")
}

fn numbers<'a>(words: impl IntoIterator<Item = &'a str>) -> Option<Vec<u64>> {
    words.into_iter().map(|word| word.parse().ok()).collect()
}

fn cell_change(word: &str) -> Option<(usize, usize, char)> {
    let (row, rest) = word.split_once(',')?;
    let (column, symbol) = rest.split_once(',')?;
    Some((
        row.parse().ok()?,
        column.parse().ok()?,
        symbol.parse().ok()?,
    ))
}

/// A vertex's name as one word.
fn escaped(name: &str) -> String {
    name.replace('%', "%25").replace(' ', "%20")
}

fn unescaped(word: &str) -> String {
    word.replace("%20", " ").replace("%25", "%")
}
