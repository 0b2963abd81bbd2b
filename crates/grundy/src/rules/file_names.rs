//! File names among the parts of a sum. A front end splits a position at its spaces, and so it
//! splits a name such as `my board.txt` too.

use std::borrow::Cow;
use std::path::Path;

/// The most words that are tried as one name.
const MOST_WORDS: usize = 16;

/// `words`, with those that together name a file joined again. Only a word that `ends_name` can be
/// the last of a name.
pub(super) fn rejoined<'a>(
    words: &[&'a str],
    ends_name: impl Fn(&str) -> bool,
) -> Vec<Cow<'a, str>> {
    let mut texts: Vec<Cow<str>> = Vec::new();
    for &word in words {
        texts.push(word.into());
        if !ends_name(word) {
            continue;
        }
        let mut starts = texts.len().saturating_sub(MOST_WORDS)..texts.len() - 1;
        if let Some(start) = starts.find(|&start| Path::new(&texts[start..].join(" ")).is_file()) {
            let name = texts.split_off(start).join(" ");
            texts.push(name.into());
        }
    }
    texts
}
