//! Arithmetic rules, in words.
//!
//! A move's result, loops and conditions become a sentence. Its arithmetic stays as it is written,
//! and a key says what the signs mean that are not taught at school.

use grundy::Game;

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

pub(super) fn sentences(game: &Game, parameters: &[(String, i64)], moves: &[String]) -> Sentences {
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
    for text in moves {
        let text = joined(text.split_whitespace(), " ");
        let pieces = cut_outside_brackets(&text, starts_clause);
        let result = without_spare_brackets(pieces[0]);
        let mut sentence = action(result, &position, game.is_misere());
        sentence.extend(
            pieces[1..]
                .iter()
                .map(|piece| format!(", {}", clause(piece))),
        );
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
fn action(result: &str, position: &str, is_misere: bool) -> String {
    if result == "WIN" {
        let outcome = if is_misere { "loses" } else { "wins" };
        return format!("Play WIN, which {outcome} the whole game at once");
    }
    let Some(("Sum", terms)) = call(result) else {
        return format!("Replace {position} with {result}");
    };
    let is_spread = |term: &&str| term.starts_with('*');
    let worded = |term: &&str| match term.strip_prefix('*') {
        Some(list) => format!("a part for each number {}", members(list.trim())),
        None => (*term).to_owned(),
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
fn clause(text: &str) -> String {
    let looped = text.strip_prefix("for ").and_then(|rest| {
        let (variable, rest) = rest.split_once(' ')?;
        Some((variable, rest.strip_prefix("in")?.trim()))
    });
    match looped {
        Some((variable, list)) => format!("for any {variable} {}", members(list)),
        None => text.to_owned(),
    }
}

/// What is in `list`, as words that follow a variable's name.
fn members(list: &str) -> String {
    let Some((function, arguments)) = call(list) else {
        return format!("in {list}");
    };
    match (function, &arguments[..]) {
        ("range", [stop]) => format!("from 0 {}", up_to(stop)),
        ("range", [start, stop]) => format!("from {start} {}", up_to(stop)),
        ("range", [start, stop, step]) => {
            format!("from {start} in steps of {step}, stopping short of {stop}")
        }
        ("divisors", [number]) => format!("among the divisors of {number}"),
        ("prime_factors", [number]) => format!("among the prime factors of {number}"),
        ("primes", [number]) => format!("among the primes up to {number}"),
        ("digits", [number]) => format!("among the decimal digits of {number}"),
        _ => format!("in {list}"),
    }
}

/// The end of a range that stops short of `stop`.
fn up_to(stop: &str) -> String {
    if let Ok(stop) = stop.parse::<u64>() {
        return format!("to {}", i128::from(stop) - 1);
    }
    // 1 can be taken off the text's end only if no operator binds more loosely than a sum.
    let is_sum = cut_outside_brackets(stop, starts_loose_operator).len() == 1;
    if !is_sum {
        return format!("to ({stop}) - 1");
    }
    let before_one = stop.strip_suffix('1').map(str::trim_end);
    let last = before_one
        .and_then(|rest| rest.strip_suffix('+'))
        .map(str::trim_end);
    match last.filter(|last| last.ends_with(|end| is_in_word(end) || end == ')')) {
        Some(last) => format!("to {last}"),
        None => format!("to {stop} - 1"),
    }
}

/// The name and the arguments of `text`, if it is one call such as `range(1, n)`.
fn call(text: &str) -> Option<(&str, Vec<&str>)> {
    let (name, rest) = text.split_once('(')?;
    let inside = rest.strip_suffix(')')?;
    let pieces = cut_outside_brackets(inside, |_, rest| rest.starts_with(','));
    let arguments = pieces
        .iter()
        .map(|piece| piece.trim_start_matches(',').trim());
    Some((
        name.trim(),
        arguments.filter(|each| !each.is_empty()).collect(),
    ))
}

/// `result` without any brackets round a `Sum` or `WIN`.
fn without_spare_brackets(result: &str) -> &str {
    let mut inner = result;
    while let Some(inside) = inner
        .strip_prefix('(')
        .and_then(|rest| rest.strip_suffix(')'))
    {
        inner = inside.trim();
    }
    let is_keyword = starts_with_word(inner, "Sum") || inner == "WIN";
    if is_keyword { inner } else { result }
}

/// `text` in trimmed pieces. One starts at each place outside brackets that `is_cut` accepts, given
/// the text before that place and the rest.
fn cut_outside_brackets(text: &str, is_cut: impl Fn(&str, &str) -> bool) -> Vec<&str> {
    let mut pieces = Vec::new();
    let mut start = 0;
    let mut depth = 0;
    for (place, character) in text.char_indices() {
        match character {
            '(' | '[' => depth += 1,
            ')' | ']' => depth -= 1,
            _ if depth == 0 && is_cut(&text[..place], &text[place..]) => {
                pieces.push(text[start..place].trim());
                start = place;
            }
            _ => {}
        }
    }
    pieces.push(text[start..].trim());
    pieces
}

fn starts_clause(before: &str, rest: &str) -> bool {
    starts_any_word(before, rest, &["for", "if"])
}

fn starts_loose_operator(before: &str, rest: &str) -> bool {
    rest.starts_with(['<', '>', '=', '!', '&', '|', '^'])
        || starts_any_word(before, rest, &["and", "or", "not", "in"])
}

fn starts_any_word(before: &str, rest: &str, words: &[&str]) -> bool {
    !before.ends_with(is_in_word) && words.iter().any(|word| starts_with_word(rest, word))
}

fn starts_with_word(text: &str, word: &str) -> bool {
    let after = text.strip_prefix(word);
    after.is_some_and(|after| !after.starts_with(is_in_word))
}

fn is_in_word(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}
