//! Expressions as text: sums of multiples, brackets, and the names that they read.

/// The sum of `terms`, each a factor and an expression, or a number and nothing.
///
/// What is taken away comes last, so that no step of a sum that is not negative falls below 0.
pub(super) fn sum(terms: &[(i64, &str)]) -> String {
    let added = terms.iter().filter(|(factor, _)| *factor > 0);
    let added: Vec<String> = added.map(|&term| product(term)).collect();
    let mut text = if added.is_empty() {
        "0".to_owned()
    } else {
        added.join(" + ")
    };
    for &term in terms.iter().filter(|(factor, _)| *factor < 0) {
        text += &format!(" - {}", product(term));
    }
    text
}

/// A term without its sign.
fn product((factor, expression): (i64, &str)) -> String {
    match factor.unsigned_abs() {
        size if expression.is_empty() => size.to_string(),
        1 => expression.to_owned(),
        size => format!("{size} * {}", as_factor(expression)),
    }
}

/// `expression` in a form that can be multiplied.
pub(super) fn as_factor(expression: &str) -> String {
    if expression.contains(' ') {
        format!("({expression})")
    } else {
        expression.to_owned()
    }
}

/// Whether `code` has the word `name`.
pub(super) fn reads(code: &str, name: &str) -> bool {
    let mut words = code.split(|next: char| !next.is_ascii_alphanumeric() && next != '_');
    words.any(|word| word == name)
}
