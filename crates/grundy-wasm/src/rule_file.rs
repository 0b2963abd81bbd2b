//! A rule file from which to start editing a game.

use grundy::Game;
use grundy::blueprint::{HeapEntry, Rulebook, SizeRule, Takes};

/// The game's own rule file or, for a code or a set, one that states it by arithmetic. `None` if
/// no rule file can state it.
pub(crate) fn rule_file_of(game: &Game) -> Option<String> {
    if let Some(text) = game.rules() {
        return Some(text.to_owned());
    }
    let Ok(Rulebook::Heaps(entries)) = game.rulebook() else {
        return None;
    };
    let name = serde_json::to_string(game.name()).ok()?;
    let lines = heap_moves(&entries)?.into_iter();
    let moves: String = lines.map(|line| format!("    \"{line}\",\n")).collect();
    Some(format!(
        "name = {name}\nheap = \"n\"\nmoves = [\n{moves}]\n"
    ))
}

/// `None` if a move leaves more than two heaps, or takes from a set that has only a name.
fn heap_moves(entries: &[HeapEntry]) -> Option<Vec<String>> {
    let is_allowed = |heaps_left: usize, takes: &Takes| {
        let has_it =
            |entry: &HeapEntry| entry.shape.count == heaps_left && entry.takes.contains(takes);
        entries.iter().any(has_it)
    };
    let mut moves = Vec::new();
    for HeapEntry { shape, takes } in entries {
        for takes in takes {
            let Taking { amount, clause } = Taking::of(*takes)?;
            let rest = match amount.as_str() {
                "0" => "n".to_owned(),
                _ => format!("n - {amount}"),
            };
            let split = format!("Sum(a, {rest} - a){clause} for a in range(1, {rest})");
            moves.push(match (shape.count, shape.sizes) {
                _ if shape.or_more => return None,
                // A heap of 0 is a position too, so one move covers both.
                (0, _) if is_allowed(1, takes) => continue,
                (1, _) if is_allowed(0, takes) => format!("{rest}{clause}"),
                (0, _) => format!("0{clause} if n == {amount}"),
                (1, _) => format!("{rest}{clause} if n > {amount}"),
                (2, SizeRule::Any) => split,
                (2, SizeRule::Distinct) => format!("{split} if 2 * a != {rest}"),
                _ => return None,
            });
        }
    }
    Some(moves)
}

/// How a move says what it takes.
struct Taking {
    /// A number, or the variable of the clause.
    amount: String,
    /// The `for` clause, if there is one, with a space before it.
    clause: String,
}

impl Taking {
    fn of(takes: Takes) -> Option<Self> {
        let bounds = match takes {
            Takes::Between { first, last } if first == last => {
                return Some(Self {
                    amount: first.to_string(),
                    clause: String::new(),
                });
            }
            Takes::Between { first, last } => format!("{first}, {}", last.checked_add(1)?),
            Takes::Every { first, step: 1 } => format!("{first}, n + 1"),
            Takes::Every { first, step } => format!("{first}, n + 1, {step}"),
            Takes::Named(_) => return None,
        };
        Some(Self {
            amount: "k".to_owned(),
            clause: format!(" for k in range({bounds})"),
        })
    }
}
