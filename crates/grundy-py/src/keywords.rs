//! Puts Python's keywords in place of the command's flags in advice to the user.

/// The flags that are keywords with a value.
const WITH_VALUE: [&str; 10] = [
    "--from",
    "--limit",
    "--max-memory",
    "--max-moves",
    "--max-positions",
    "--mod",
    "--of",
    "--store",
    "--threads",
    "--wrap",
];

/// The flags that are keywords set to `True`.
const SWITCHES: [&str; 4] = ["--conjecture", "--genus", "--misere", "--ring"];

/// `text` with `limit=` for `--limit`, `limit=5` for `--limit 5`, and so on.
pub(crate) fn with_keywords(text: &str) -> String {
    let mut reworded = String::new();
    let mut rest = text;
    while let Some(start) = rest.find("--") {
        let (before, from_flag) = rest.split_at(start);
        let is_in_flag = |c: char| c.is_ascii_alphanumeric() || c == '-';
        let after = from_flag.trim_start_matches(is_in_flag);
        let flag = &from_flag[..from_flag.len() - after.len()];
        reworded += before;
        rest = after;
        if SWITCHES.contains(&flag) {
            reworded += &format!("{}=True", keyword(flag));
        } else if WITH_VALUE.contains(&flag) {
            reworded += &format!("{}=", keyword(flag));
            rest = value_after_space(after).unwrap_or(after);
        } else {
            reworded += flag;
        }
    }
    reworded + rest
}

fn keyword(flag: &str) -> String {
    // `from` is a word of Python's own.
    if flag == "--from" {
        return "start".to_owned();
    }
    flag.trim_start_matches('-').replace('-', "_")
}

/// `text` without the space that it starts with, if a number or a quoted text follows that.
fn value_after_space(text: &str) -> Option<&str> {
    let after_space = text.strip_prefix(' ')?;
    let is_value = after_space.starts_with(|c: char| c.is_ascii_digit() || c == '\'');
    is_value.then_some(after_space)
}
