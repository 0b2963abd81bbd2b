//! Arithmetic rules, in words.
//!
//! A move's result, loops and conditions become a sentence. Its arithmetic stays as it is written,
//! and a key says what the signs mean that are not taught at school.

use grundy::Game;
use grundy::blueprint::{
    ArgumentOutline, ClauseOutline, ListFunction, ListOutline, MoveOutline, ResultOutline,
    TermOutline,
};

use super::rules::Sentences;
use crate::text::{joined, listed, shortened};

/// The most characters that are shown of a move's sentence: a few rows of a terminal.
const SENTENCE_CHARS: usize = 500;

/// The signs and functions that need a key, each with its meaning.
const KEY: [[&str; 2]; 21] = [
    ["//", "`//` divides and rounds down"],
    ["%", "`%` gives the remainder"],
    ["**", "`**` raises to a power"],
    ["==", "`==` means equals"],
    ["!=", "`!=` means differs from"],
    ["<<", "`a << b` doubles a, b times"],
    [">>", "`a >> b` halves a and rounds down, b times"],
    ["&", "`&` is the and of binary digits"],
    ["|", "`|` is the or of binary digits"],
    ["^", "`^` is xor"],
    ["min(", "`min` gives the least"],
    ["max(", "`max` gives the greatest"],
    ["abs(", "`abs` drops a minus sign"],
    ["gcd(", "`gcd` is the greatest common divisor"],
    ["isqrt(", "`isqrt` is the square root, rounded down"],
    ["popcount(", "`popcount` counts the 1s in binary"],
    [
        "range(",
        "`range(a, b)` runs from a, or else from 0, up to b - 1",
    ],
    ["divisors(", "`divisors(a)` includes 1 and a"],
    [
        "prime_factors(",
        "`prime_factors(a)` are the primes that divide a",
    ],
    ["primes(", "`primes(a)` are those up to a"],
    ["digits(", "`digits(a)` are its decimal digits"],
];

pub(super) fn sentences(
    game: &Game,
    parameters: &[(String, i64)],
    moves: &[MoveOutline],
) -> Sentences {
    let names = game.numbers();
    let (position, what) = match names {
        [name] => (name.clone(), "a whole number"),
        _ => (format!("({})", names.join(", ")), "made of whole numbers"),
    };
    let mut setting = format!("It is played on one or more parts, each {what} {position}.");
    if !parameters.is_empty() {
        let values = parameters
            .iter()
            .map(|(name, value)| format!("{name} = {value}"));
        setting += &format!(" Throughout, {}.", listed(&Vec::from_iter(values), "and"));
    }

    let mut worded = Vec::new();
    for MoveOutline { result, clauses } in moves {
        let mut sentence = action(result, &position, game.is_misere());
        sentence.extend(clauses.iter().map(|each| format!(", {}", clause(each))));
        worded.push(shortened(&sentence, SENTENCE_CHARS) + ".");
    }

    let mut remarks = vec!["No move may leave a negative number, but it may leave 0.".to_owned()];
    let is_used = |[sign, _]: &&[&str; 2]| worded.iter().any(|sentence| sentence.contains(sign));
    let meanings = joined(KEY.iter().filter(is_used).map(|[_, meaning]| meaning), "; ");
    if !meanings.is_empty() {
        remarks.push(format!("Here {meanings}."));
    }
    Sentences {
        setting,
        moves: worded,
        remarks,
    }
}

/// What a move with this `result` does to `position`.
fn action(result: &ResultOutline, position: &str, is_misere: bool) -> String {
    match result {
        ResultOutline::Win => {
            let outcome = if is_misere { "loses" } else { "wins" };
            format!("Play WIN, which {outcome} the whole game at once")
        }
        ResultOutline::Position(after) => format!("Replace {position} with {after}"),
        ResultOutline::Sum(terms) => splitting(terms, position),
    }
}

/// What a move to the sum of `terms` does to `position`.
fn splitting(terms: &[TermOutline], position: &str) -> String {
    let is_spread = |term: &TermOutline| matches!(term, TermOutline::Each(_));
    let worded = |term: &TermOutline| match term {
        TermOutline::Each(list) => format!("a part for each number {}", members(list)),
        TermOutline::Position(part) => part.clone(),
    };
    let parts = listed(&Vec::from_iter(terms.iter().map(worded)), "and");
    match terms.len() {
        0 => format!("Remove {position}, and leave nothing"),
        2.. if !terms.iter().any(is_spread) => {
            format!("Replace {position} with the separate parts {parts}")
        }
        _ => format!("Replace {position} with {parts}"),
    }
}

/// A `for` or an `if`, in words.
fn clause(outline: &ClauseOutline) -> String {
    match outline {
        ClauseOutline::For { variable, list } => format!("for any {variable} {}", members(list)),
        ClauseOutline::If(text) => text.clone(),
    }
}

/// What is in `list`, as words that follow a variable's name.
fn members(list: &ListOutline) -> String {
    match list {
        ListOutline::Range(arguments) => match &arguments[..] {
            [stop] => format!("from 0 {}", up_to(stop)),
            [start, stop] => format!("from {} {}", start.text, up_to(stop)),
            [start, stop, step] => format!(
                "from {} in steps of {}, stopping short of {}",
                start.text, step.text, stop.text
            ),
            _ => unreachable!("a range has one, two or three arguments"),
        },
        ListOutline::Of { function, argument } => match function {
            ListFunction::Divisors => format!("among the divisors of {argument}"),
            ListFunction::PrimeFactors => format!("among the prime factors of {argument}"),
            ListFunction::Primes => format!("among the primes up to {argument}"),
            ListFunction::Digits => format!("among the decimal digits of {argument}"),
        },
        ListOutline::Items(items) => format!("in {items}"),
    }
}

/// The end of a range that stops short of `stop`.
fn up_to(stop: &ArgumentOutline) -> String {
    let text = &stop.text;
    if let Ok(number) = text.parse::<u64>() {
        return format!("to {}", i128::from(number) - 1);
    }
    if !stop.is_sum {
        return format!("to ({text}) - 1");
    }
    match without_added_one(text) {
        Some(last) => format!("to {last}"),
        None => format!("to {text} - 1"),
    }
}

/// What stands before the `+ 1` that ends `sum`, unless that `+` is only a sign, as in `n * + 1`.
fn without_added_one(sum: &str) -> Option<&str> {
    let before = sum
        .strip_suffix('1')?
        .trim_end()
        .strip_suffix('+')?
        .trim_end();
    let is_sign = before.is_empty() || before.ends_with(['+', '-', '*', '/', '%']);
    (!is_sign).then_some(before)
}
