//! Codes in which `#` stands for any octal digit.

use crate::base::{Error, Result};

/// The most games in one survey: enough for `0.#######` and `4.#######` together. Their names are
/// all held at once.
const MAX_GAMES: usize = 1 << 22;

const OCTAL_DIGITS: [&str; 8] = ["0", "1", "2", "3", "4", "5", "6", "7"];

/// Appends the games that `code` stands for, ascending.
pub(super) fn expand(code: &str, games: &mut Vec<String>) -> Result<()> {
    // A rule file's name is taken as it stands.
    let is_file = code.to_lowercase().ends_with(".toml");
    let wildcards = if is_file {
        0
    } else {
        code.matches('#').count()
    };
    let exponent = u32::try_from(wildcards).unwrap_or(u32::MAX);
    let count = OCTAL_DIGITS.len().saturating_pow(exponent);
    if count > MAX_GAMES - games.len() {
        let message = format!("a survey may have at most {MAX_GAMES} games; run it in parts");
        return Err(Error::too_large(message));
    }
    fill_in(code.to_owned(), wildcards, games);
    Ok(())
}

/// Appends every way to fill in the first `wildcards` of `code`.
fn fill_in(code: String, wildcards: usize, games: &mut Vec<String>) {
    if wildcards == 0 {
        games.push(code);
        return;
    }
    for digit in OCTAL_DIGITS {
        fill_in(code.replacen('#', digit, 1), wildcards - 1, games);
    }
}
