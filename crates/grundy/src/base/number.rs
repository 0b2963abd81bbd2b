//! Numbers as people type them.

use crate::base::excerpt;
use crate::base::{Error, Result};

use super::size::MAX_SIZE;

/// Reads `1000000`, `1_000_000`, `1,000,000`, `1e6`, `2.5e6`, `10^6` or `2^20`, up to [`MAX_SIZE`].
///
/// ```
/// assert_eq!(grundy::parse_number("2^20")?, 1_048_576);
/// # Ok::<(), grundy::Error>(())
/// ```
pub fn parse_number(text: &str) -> Result<u64> {
    let text = text.trim();
    let shown = excerpt(text);
    match evaluate(text) {
        Some(number) if number <= u128::from(MAX_SIZE) => Ok(number as u64),
        Some(_) => Err(Error::input(format!(
            "`{shown}` is too large: sizes go up to 10^18"
        ))),
        None if text.strip_prefix('-').is_some_and(looks_numeric) => {
            Err(Error::input(format!("`{shown}` is negative")))
        }
        None => Err(Error::input(format!(
            "`{shown}` is not a whole number such as 1000, 1,000, 1e6 or 2^20"
        ))),
    }
}

/// Whether `text` is meant as a number rather than as a board.
pub(crate) fn looks_numeric(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_digit())
}

/// The number, saturating.
fn evaluate(text: &str) -> Option<u128> {
    if let Some((base, exponent)) = text.split_once('^').or_else(|| text.split_once("**")) {
        return Some(plain(base)?.saturating_pow(plain(exponent)?.min(200) as u32));
    }
    let Some((mantissa, exponent)) = text.split_once(['e', 'E']) else {
        return plain(text);
    };
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let fraction = fraction.trim_end_matches('0');
    let zeros = plain(exponent.strip_prefix('+').unwrap_or(exponent))?
        .checked_sub(fraction.len() as u128)?;
    Some(
        plain(&format!("{whole}{fraction}"))?
            .saturating_mul(10u128.saturating_pow(zeros.min(200) as u32)),
    )
}

/// Digits, with underscores anywhere inside or commas between the thousands.
fn plain(text: &str) -> Option<u128> {
    let mut groups = text.split(',');
    let first = groups.next()?;
    let grouped = !text.contains(',')
        || first.len() <= 3 && !first.starts_with('0') && groups.all(|group| group.len() == 3);
    if !grouped || !looks_numeric(text) || text.ends_with('_') {
        return None;
    }
    let mut digits = text.chars().filter(|c| !"_,".contains(*c));
    digits.try_fold(0u128, |number, c| {
        Some(
            number
                .saturating_mul(10)
                .saturating_add(c.to_digit(10)?.into()),
        )
    })
}

/// Reads one heap's size. A comma that could just as well separate heaps is refused.
pub(crate) fn parse_heap(text: &str) -> Result<u64> {
    // Nobody writes a heap as 000 or 050, so a group with a leading zero shows that the commas mark thousands.
    let mut groups = text.split(',').skip(1);
    if text.contains(',')
        && !(groups.any(|group| group.starts_with('0')) && evaluate(text).is_some())
    {
        let (shown, apart) = (excerpt(text), excerpt(text.replace(',', " ").trim()));
        let joined = if evaluate(text).is_some() {
            format!(", or write one as `{}`", shown.replace(',', ""))
        } else {
            String::new()
        };
        return Err(Error::input(format!(
            "the comma in `{shown}` is ambiguous: use spaces between parts, as in `{apart}`{joined}"
        )));
    }
    parse_number(text)
}
