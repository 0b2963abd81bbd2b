//! Vertices and moves in words, such as `a` or `"New York"-Boston`, and those words as typed.

use grundy::{Move, Position, Result, Vertex, printable};

use crate::orders::Order;
use crate::presentation::interface::{TypedMove, slip};

/// What a plain name may hold beside letters and digits. Any other name is shown in quotes.
const PLAIN_PUNCTUATION: [char; 2] = ['_', '.'];

/// What may be typed between the two ends of an edge.
const SEPARATORS: [char; 5] = [' ', '\t', '-', ',', ';'];

/// The places at which a typed line is tried as the two ends of an edge. The bound keeps a very
/// long line quick to refuse.
const MOST_CUTS: usize = 64;

/// The moves whose words are compared with a typed line: all those of a graph that can be solved.
const MOST_COMPARED: usize = 1 << 16;

pub(super) fn shown(vertex: &Vertex) -> String {
    let name = vertex.name();
    let is_plain = |each: char| each.is_alphanumeric() || PLAIN_PUNCTUATION.contains(&each);
    if !name.is_empty() && name.chars().all(is_plain) {
        return name.to_owned();
    }
    format!("\"{}\"", printable(name))
}

/// The chosen vertex, or the ends of the chosen edge.
pub(super) fn taken_by(played: &Move) -> &[Vertex] {
    let Move::Graph { takes, .. } = played else {
        unreachable!("{played:?} is not a move of a game on graphs");
    };
    takes
}

/// What a move chooses, as in `a` or `a-b`. It can be typed as it reads, so it is in quotes if a
/// match would take it for an order.
pub(super) fn choice(played: &Move) -> String {
    let names: Vec<String> = taken_by(played).iter().map(shown).collect();
    let choice = names.join("-");
    if Order::read(&choice).is_some() {
        return format!("\"{choice}\"");
    }
    choice
}

/// Whether the moves that are left in `position` choose edges.
pub(super) fn chooses_edges(position: &Position) -> bool {
    let first = position.some_moves(1).pop();
    first.is_some_and(|played| taken_by(&played).len() > 1)
}

/// A name may hold quotes and separators, so the line is read in each way until one is legal.
pub(super) fn read(position: &Position, typed: &TypedMove) -> Result<Move> {
    let text = typed.rest.trim();
    let is_worded_so = |played: &Move| played.part() == typed.part && choice(played) == text;
    let mut moves = position.some_moves(MOST_COMPARED).into_iter();
    if let Some(worded) = moves.find(is_worded_so) {
        return Ok(worded);
    }
    let mut readings = Vec::new();
    if chooses_edges(position) {
        for (place, _) in text.match_indices(SEPARATORS).take(MOST_CUTS) {
            let (from, to) = text.split_at(place);
            let ends = [from.trim_end(), to.trim_start_matches(SEPARATORS)];
            readings.push(Move::graph(typed.part, ends.map(unquoted)));
            readings.push(Move::graph(typed.part, [from, &to[1..]]));
        }
    } else {
        readings.extend([unquoted(text), text].map(|name| Move::graph(typed.part, [name])));
    }
    let legal = readings.iter().find(|each| position.play(each).is_ok());
    // An answer lists its moves after `take`, which may also start a name.
    if let (None, Some(rest)) = (legal, text.strip_prefix("take "))
        && !rest.trim_start().starts_with("take ")
    {
        return read(position, &TypedMove { rest, ..*typed });
    }
    let problem = "a move names the two ends of an edge, as in `a b`";
    let meant = legal.or(readings.first()).cloned();
    meant.ok_or_else(|| slip(problem))
}

fn unquoted(name: &str) -> &str {
    let inside = |quote| name.strip_prefix(quote)?.strip_suffix(quote);
    inside('"').or_else(|| inside('\'')).unwrap_or(name)
}
