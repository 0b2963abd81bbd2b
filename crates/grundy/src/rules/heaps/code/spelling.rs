//! Writes a code in its shortest form.
//!
//! A digit is a letter, `&40;` or `*` where one of those says it, and otherwise a list such as
//! `{2!,3+}`.

use std::collections::BTreeSet;

use super::digits::{Code, Digit};
use crate::rules::heaps::{Shape, SizeRule};

/// A digit that is one character is `0` to `9` or `A` to `Z`.
pub(super) const LETTER_RADIX: u32 = 36;

/// The bits for no heap, one heap and two. With "or more" on the last, that is any number.
const UP_TO_TWO_HEAPS: u32 = 0b111;

pub(super) fn spell(code: &Code) -> String {
    let (before_point, after_point) = code.digits().split_at(1);
    let mut text = format!("{}.{}", spell_all(before_point), spell_all(after_point));
    if !code.repeating().is_empty() {
        text += &format!("[{}]", spell_all(code.repeating()));
    } else if after_point.is_empty() {
        text.push('0');
    }
    text
}

fn spell_all(digits: &[Digit]) -> String {
    digits.iter().map(spell_digit).collect()
}

fn spell_digit(digit: &Digit) -> String {
    let shapes: Vec<Shape> = digit.iter().map(|leaves| leaves.shape()).collect();
    match (symbol(&shapes), shared_size_rule(&shapes)) {
        (Some(symbol), Some(sizes)) => symbol + sizes.suffix(),
        (None, _) | (_, None) => list(&shapes),
    }
}

/// The letter, `&40;` or `*` that allows these numbers of heaps, if there is one.
fn symbol(shapes: &[Shape]) -> Option<String> {
    let mut bits = 0;
    for shape in shapes {
        bits |= 1 << shape.count;
    }
    if shapes.iter().any(|shape| shape.or_more) {
        return (bits == UP_TO_TWO_HEAPS).then(|| "*".to_owned());
    }
    Some(match char::from_digit(bits, LETTER_RADIX) {
        Some(letter) => letter.to_ascii_uppercase().to_string(),
        None => format!("&{bits};"),
    })
}

/// The rule on sizes that one mark after the digit would state. `None` if its shapes differ.
fn shared_size_rule(shapes: &[Shape]) -> Option<SizeRule> {
    let splits = shapes.iter().filter(|shape| shape.count >= 2);
    let rules: BTreeSet<SizeRule> = splits.map(|shape| shape.sizes).collect();
    if rules.len() > 1 {
        return None;
    }
    Some(rules.first().copied().unwrap_or(SizeRule::Any))
}

/// The form that can say any digit, such as `{1,2!,3+}`.
fn list(shapes: &[Shape]) -> String {
    let spell_count = |shape: &Shape| {
        let plus = if shape.or_more { "+" } else { "" };
        format!("{}{plus}{}", shape.count, shape.sizes.suffix())
    };
    let counts: Vec<String> = shapes.iter().map(spell_count).collect();
    format!("{{{}}}", counts.join(","))
}
