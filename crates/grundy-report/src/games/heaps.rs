//! The moves of a code or a set, in words.
//!
//! Takes that may leave the same share a sentence. So `sub:1,3,4` has one, and 0.137 has three.

use std::collections::{BTreeMap, BTreeSet};

use grundy::MAX_SIZE;
use grundy::blueprint::{HeapEntry, Shape, SizeRule, Takes};
use indexmap::IndexMap;

use super::rules::Sentences;
use crate::text::{counted, joined, listed};

/// The members of an endless set that are given as examples.
const EXAMPLE_COUNT: usize = 5;

/// The most numbers and ranges in one sentence. A set may have thousands.
const MOST_TAKES: usize = 30;

/// The shapes that a take may leave.
type Shapes = BTreeSet<Shape>;

pub(super) fn sentences(entries: &[HeapEntry]) -> Sentences {
    let mut moves = Vec::new();
    let mut takes_of: IndexMap<Shapes, Vec<Takes>> = IndexMap::new();
    for (takes, shapes) in shapes_of_each_take(entries) {
        match takes {
            Takes::Between { first: 0, last: 0 } => {
                moves.push(format!(
                    "Split a heap into {}, and take nothing.",
                    heaps(&shapes)
                ));
            }
            _ => takes_of.entry(shapes).or_default().push(takes),
        }
    }
    moves.extend(
        takes_of
            .iter()
            .map(|(shapes, takes)| sentence(takes, shapes)),
    );

    let mut remarks = Vec::new();
    if entries.iter().any(|entry| entry.shape.count > 1) {
        let remark =
            "Each heap that is left holds at least one token, and play goes on in them all.";
        remarks.push(remark.to_owned());
    }
    Sentences {
        setting: "It is played with heaps of tokens.".to_owned(),
        moves,
        remarks,
    }
}

/// The takes, ascending, with their ranges cut wherever the shapes that they may leave change.
fn shapes_of_each_take(entries: &[HeapEntry]) -> BTreeMap<Takes, Shapes> {
    // Taking nothing is worded apart.
    let mut cuts = BTreeSet::from([1]);
    for takes in entries.iter().flat_map(|entry| &entry.takes) {
        if let &Takes::Between { first, last } = takes {
            cuts.extend([first, last + 1]);
        }
    }
    let mut shapes_of: BTreeMap<Takes, Shapes> = BTreeMap::new();
    for entry in entries {
        for piece in entry.takes.iter().flat_map(|takes| pieces(takes, &cuts)) {
            shapes_of.entry(piece).or_default().insert(entry.shape);
        }
    }
    shapes_of
}

/// `takes`, with a range starting again at each of `cuts`.
fn pieces(takes: &Takes, cuts: &BTreeSet<u64>) -> Vec<Takes> {
    let &Takes::Between { first, last } = takes else {
        return vec![*takes];
    };
    let starts = cuts.range(first..=last + 1);
    let piece = |(&first, &next): (&u64, &u64)| Takes::Between {
        first,
        last: next - 1,
    };
    starts.clone().zip(starts.skip(1)).map(piece).collect()
}

fn sentence(takes: &[Takes], shapes: &Shapes) -> String {
    let counts: Vec<usize> = shapes.iter().map(|shape| shape.count).collect();
    let leaving = match counts[..] {
        [0] => ", if that is the whole heap".to_owned(),
        [1] => ", but never the whole heap".to_owned(),
        [0, 1] => String::new(),
        _ => format!(", and leave {}", heaps(shapes)),
    };
    let is_plain =
        |takes: &Takes| matches!(takes, Takes::Between { .. } | Takes::Every { step: 1, .. });
    let amounts = amounts(takes);
    match takes {
        [Takes::Between { first: 1, last: 1 }] => format!("Take 1 token from a heap{leaving}."),
        _ if takes.iter().all(is_plain) => format!("Take {amounts} tokens from a heap{leaving}."),
        _ => format!("Take k tokens from a heap{leaving}. Here k is {amounts}."),
    }
}

/// Such as `1, 4 to 6 or at least 8`.
fn amounts(takes: &[Takes]) -> String {
    let mut words = Vec::new();
    let is_continued = |one: &Takes, next: &Takes| match (one, next) {
        (Takes::Between { last, .. }, Takes::Between { first, .. }) => last + 1 == *first,
        _ => false,
    };
    for run in takes.chunk_by(is_continued) {
        match (&run[0], &run[run.len() - 1]) {
            (&Takes::Between { first, .. }, &Takes::Between { last, .. }) => {
                if last - first > 1 {
                    words.push(format!("{first} to {last}"));
                } else {
                    words.extend((first..=last).map(|take| take.to_string()));
                }
            }
            (endless, _) => words.push(endless_set(endless)),
        }
    }
    if words.len() > MOST_TAKES {
        words.truncate(MOST_TAKES);
        words.push("one of the rules' other numbers".to_owned());
    }
    listed(&words, "or")
}

fn endless_set(takes: &Takes) -> String {
    match takes {
        Takes::Between { first, last } => format!("{first} to {last}"),
        Takes::Every { first: 1, step: 1 } => "1 or more".to_owned(),
        Takes::Every { first, step: 1 } => format!("at least {first}"),
        Takes::Every { first, step } => {
            format!(
                "one of {first}, {}, {} and so on",
                first + step,
                first + 2 * step
            )
        }
        Takes::Named(set) => {
            let members: Vec<String> = set.basic_names().into_iter().map(member_of).collect();
            let member = listed(&members, "or");
            let examples = joined(set.up_to(MAX_SIZE).take(EXAMPLE_COUNT), ", ");
            match set.outside_from() {
                None => format!("{member} ({examples}, ...)"),
                Some(1) => format!("a number that is not {member} ({examples}, ...)"),
                Some(first) => {
                    format!("a number from {first} on that is not {member} ({examples}, ...)")
                }
            }
        }
    }
}

/// Such as `a prime`, for the set `primes`.
fn member_of(set: &str) -> String {
    match set {
        "primepowers" => "a power of a prime".to_owned(),
        "fibonacci" => "a Fibonacci number".to_owned(),
        _ => format!("a {}", set.trim_end_matches('s')),
    }
}

/// Such as `nothing, 1 heap or 2 heaps of different sizes`.
fn heaps(shapes: &Shapes) -> String {
    let worded = |shape: &Shape| {
        let heaps = match shape.count {
            0 => "nothing".to_owned(),
            count if shape.or_more => format!("{count} or more heaps"),
            count => counted(count as u64, "heap"),
        };
        let sizes = match shape.sizes {
            SizeRule::Any => "",
            SizeRule::Distinct if shape.count == 2 && !shape.or_more => " of different sizes",
            SizeRule::Distinct => " that all differ in size",
            SizeRule::NotAllEqual => " that are not all of one size",
            SizeRule::Equal => " of equal size",
        };
        heaps + sizes
    };
    listed(&shapes.iter().map(worded).collect::<Vec<_>>(), "or")
}
