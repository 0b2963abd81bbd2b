//! Users' text, as error messages quote it.

/// The most characters in an excerpt. With a message round it, that fills a line or two.
const EXCERPT_CHARS: usize = 60;

/// The characters shown on each side of a caret, so that the line fits a wide terminal.
const CARET_CONTEXT: usize = 50;

/// The Jaro-Winkler similarity above which one word is taken for a slip for another. It lets
/// `forbit` and `treblecros` through, and keeps unrelated words out.
const SLIP_SIMILARITY: f64 = 0.8;

/// `text`, cut to a length that suits a message.
pub(crate) fn excerpt(text: &str) -> String {
    match text.char_indices().nth(EXCERPT_CHARS) {
        Some((end, _)) => format!("{} ...", &text[..end]),
        None => text.to_owned(),
    }
}

/// Two indented lines: `line`, and a caret under its character number `column`, counted from 0.
pub(crate) fn with_caret(line: &str, column: usize) -> String {
    let skipped = column.saturating_sub(CARET_CONTEXT);
    let shown: String = line
        .chars()
        .skip(skipped)
        .take(2 * CARET_CONTEXT)
        .map(|c| if c.is_control() { ' ' } else { c })
        .collect();
    let indent = " ".repeat(column - skipped);
    format!("    {shown}\n    {indent}^")
}

/// The word among `known` that `typed` is most likely a slip for.
pub(crate) fn closest<'a>(
    typed: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    let typed = excerpt(typed).to_lowercase();
    let similarity = |word: &str| strsim::jaro_winkler(&typed, word);
    known
        .into_iter()
        .filter(|word| similarity(word) > SLIP_SIMILARITY)
        .max_by(|a, b| similarity(a).total_cmp(&similarity(b)))
}
