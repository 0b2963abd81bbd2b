//! How many sums lose and win, as text.

use grundy::Counts;

/// A line for each of `counts`, which are remainders if there is a `modulus`.
pub fn text(counts: &Counts, modulus: Option<u64>) -> String {
    let (losing, winning) = (counts.losing.to_string(), counts.winning.to_string());
    let suffix = modulus.map_or(String::new(), |modulus| format!(" (mod {modulus})"));
    // A count may be too long for a width in a format.
    let width = losing.len().max(winning.len());
    let line = |name: &str, count: &str| {
        let padding = " ".repeat(width - count.len());
        format!("{name:7}  {padding}{count}{suffix}\n")
    };
    line("losing", &losing) + &line("winning", &winning)
}
