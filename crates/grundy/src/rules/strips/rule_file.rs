//! Rule files. `docs/rules.md` is the reference.

use std::fmt::Display;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::cells::{RESERVED, expand};
use crate::base::{Error, Result};
use crate::base::{closest, excerpt};
use crate::rules::strips::{ANY, OUTSIDE, Pattern, Rewrite, Set, StripRules, Symbol, mirrored};

/// The most bytes in a file.
pub(crate) const MAX_RULE_FILE_BYTES: u64 = 1 << 20;

/// The most symbols, the empty cell among them. A set of them fits a word.
const MAX_SYMBOLS: usize = 62;

/// The most cells in a move or a pattern.
const MAX_WIDTH: usize = 256;

/// The most entries in each list.
const MAX_ENTRIES: usize = 500;

const KEYS: [&str; 6] = ["name", "empty", "moves", "forbid", "win", "mirror"];

const END: Set = 1 << OUTSIDE;

type Value<'a> = Spanned<DeValue<'a>>;

/// What a rule file states.
pub(crate) struct RuleFile {
    pub name: Option<String>,
    pub rules: StripRules,
}

impl RuleFile {
    pub fn parse(text: &str) -> Result<Self> {
        let (name, rules) = parse_rule_file(text)?;
        Ok(Self { name, rules })
    }
}

fn parse_rule_file(text: &str) -> Result<(Option<String>, StripRules)> {
    // TOML allows neither bare carriage returns nor the no-break spaces of text copied from a web page.
    let text = &text
        .trim_start_matches('\u{feff}')
        .replace("\r\n", "\n")
        .replace('\r', "\n")
        .replace('\u{a0}', " ");
    let mut file = Reader {
        text,
        symbols: Vec::new(),
    };
    let table = DeTable::parse(text).map_err(|error| {
        let at = error.span().map_or(0, |span| span.start);
        let line = text[..text.floor_char_boundary(at)].matches('\n').count();
        let curly = text
            .lines()
            .nth(line)
            .is_some_and(|line| line.contains(['“', '”', '‘', '’']));
        file.fault(
            at,
            format!(
                "{}{}",
                error.message().trim_end(),
                if curly {
                    "; use straight quotes, not curly ones"
                } else {
                    ""
                }
            ),
        )
    })?;
    let table = table.get_ref();
    if let Some(key) = table
        .keys()
        .find(|key| !KEYS.contains(&key.get_ref().as_ref()))
    {
        let mend = closest(key.get_ref(), KEYS)
            .map_or(format!("the keys are {}", KEYS.join(", ")), |known| {
                format!("did you mean `{known}`?")
            });
        return Err(file.fault(
            key.span().start,
            format!("unknown key `{}`; {mend}", excerpt(key.get_ref())),
        ));
    }
    let name = table
        .get("name")
        .map(|value| file.string(value, "name"))
        .transpose()?
        .map(str::to_owned);
    let mirror = table.get("mirror").map(|value| {
        value
            .get_ref()
            .as_bool()
            .ok_or_else(|| file.fault(value.span().start, "`mirror` must be true or false"))
    });
    let mirror = mirror.transpose()?.unwrap_or(false);
    file.symbols.push(
        table
            .get("empty")
            .map_or(Ok('.'), |value| file.empty(value))?,
    );

    let Some(moves) = table.get("moves") else {
        return Err(Error::input(
            "the key `moves` is missing; add a line such as moves = [\". -> X\"]",
        ));
    };
    let mut rewrites = file.list(Some(moves), "moves", Reader::rewrite)?;
    if rewrites.is_empty() {
        return Err(file.fault(
            moves.span().start,
            "`moves` needs at least one move, such as \". -> X\"",
        ));
    }
    let mut patterns = |key| {
        let mut patterns = file.list(table.get(key), key, |file, text| file.pattern(text, 0))?;
        patterns.extend(
            patterns
                .iter()
                .filter(|_| mirror)
                .map(|pattern| mirrored(pattern))
                .collect::<Vec<_>>(),
        );
        Ok::<_, Error>(distinct(patterns))
    };
    let (forbid, win) = (patterns("forbid")?, patterns("win")?);
    rewrites.extend(
        rewrites
            .iter()
            .filter(|_| mirror)
            .map(Rewrite::mirrored)
            .collect::<Vec<_>>(),
    );
    Ok((
        name,
        StripRules::new(file.symbols, distinct(rewrites), forbid, win),
    ))
}

fn distinct<T: PartialEq>(items: Vec<T>) -> Vec<T> {
    items.into_iter().fold(Vec::new(), |mut kept, item| {
        kept.extend(Some(item).filter(|item| !kept.contains(item)));
        kept
    })
}

struct Reader<'a> {
    text: &'a str,
    symbols: Vec<char>,
}

/// What is wrong with a string, and at which of its characters.
type Flaw = (usize, String);

impl Reader<'_> {
    /// An error at byte `at` of the file.
    fn fault(&self, at: usize, message: impl Display) -> Error {
        let before = &self.text[..self.text.floor_char_boundary(at)];
        let start = before.rfind('\n').map_or(0, |newline| newline + 1);
        let (line, column) = (
            before.matches('\n').count() + 1,
            before[start..].chars().count(),
        );
        Error::pointing(
            format!("line {line}, column {}: {message}", column + 1),
            self.text[start..].lines().next().unwrap_or(""),
            column,
        )
    }

    fn string<'v>(&self, value: &'v Value, key: &str) -> Result<&'v str> {
        value.get_ref().as_str().ok_or_else(|| {
            self.fault(
                value.span().start,
                format!("`{key}` needs text in quotes here"),
            )
        })
    }

    fn empty(&self, value: &Value) -> Result<char> {
        match self.string(value, "empty")?.chars().collect::<Vec<_>>()[..] {
            [c] if is_symbol(c) => Ok(c),
            _ => Err(self.fault(
                value.span().start,
                format!(
                    "`empty` must be one character, and neither white space nor one of {RESERVED}"
                ),
            )),
        }
    }

    /// Reads a list of strings, or a single one.
    fn list<T>(
        &mut self,
        value: Option<&Value>,
        key: &str,
        read: impl Fn(&mut Self, &str) -> Result<T, Flaw>,
    ) -> Result<Vec<T>> {
        let entries = value.map_or(&[][..], |value| {
            value
                .get_ref()
                .as_array()
                .map_or(std::slice::from_ref(value), |array| &array[..])
        });
        if let Some(extra) = entries.get(MAX_ENTRIES) {
            return Err(self.fault(
                extra.span().start,
                format!("`{key}` may have at most {MAX_ENTRIES} entries"),
            ));
        }
        let read_entry = |entry: &Value| {
            let text = self.string(entry, key)?;
            read(self, text).map_err(|(at, message)| {
                // With escapes, the string does not stand in the file as it reads; then its start must do.
                let within = self.text[entry.span()].find(text).map_or(0, |start| {
                    start + text.chars().take(at).map(char::len_utf8).sum::<usize>()
                });
                self.fault(
                    entry.span().start + within,
                    format!("in \"{}\": {message}", excerpt(text).escape_debug()),
                )
            })
        };
        entries.iter().map(read_entry).collect()
    }

    /// Reads a pattern, which starts at character `offset` of its string.
    fn pattern(&mut self, text: &str, offset: usize) -> Result<Pattern, Flaw> {
        let offset = offset + text.chars().take_while(|c| c.is_whitespace()).count();
        let too_wide = || {
            (
                offset,
                format!("a move or a pattern may be at most {MAX_WIDTH} cells wide"),
            )
        };
        let runs = expand(text.trim(), 2 * MAX_WIDTH, |c, _| self.cell(c));
        let runs = runs.map_err(|fault| {
            if fault.is_limit {
                too_wide()
            } else {
                (offset + fault.at, fault.message)
            }
        })?;
        let pattern: Pattern = runs
            .iter()
            .flat_map(|&(set, count)| {
                std::iter::repeat_n(set, count.min(2 * MAX_WIDTH as u64) as usize)
            })
            .collect();
        match without_ends(&pattern) {
            [] => Err((offset, "expected at least one cell".into())),
            cells if cells.contains(&END) => Err((
                offset,
                "`|` is the end of the strip, so it can only come first or last".into(),
            )),
            cells if cells.len() > MAX_WIDTH => Err(too_wide()),
            _ => Ok(pattern),
        }
    }

    fn cell(&mut self, c: char) -> Result<Set, String> {
        match (c, self.symbols.iter().position(|&symbol| symbol == c)) {
            ('?', _) => Ok(ANY),
            ('|', _) => Ok(END),
            (_, Some(index)) => Ok(1 << index),
            _ if c.is_whitespace() => Err(
                "white space is not a symbol; each move or pattern is a string of its own".into(),
            ),
            _ if !is_symbol(c) => Err(format!("`{}` cannot be a symbol", c.escape_debug())),
            _ if self.symbols.len() == MAX_SYMBOLS => {
                Err(format!("a game may have at most {MAX_SYMBOLS} symbols"))
            }
            _ => {
                self.symbols.push(c);
                Ok(1 << (self.symbols.len() - 1))
            }
        }
    }

    fn rewrite(&mut self, text: &str) -> Result<Rewrite, Flaw> {
        let arrow = text
            .split_once("->")
            .map(|sides| (sides, 2))
            .or_else(|| text.split_once('→').map(|sides| (sides, 1)));
        let ((before, after), arrow) =
            arrow.ok_or_else(|| (0, "a move needs an arrow, as in \". -> X\"".to_owned()))?;
        let at = before.chars().count() + arrow;
        let (old, new) = (self.pattern(before, 0)?, self.pattern(after, at)?);
        let (old_cells, new_cells) = (without_ends(&old), without_ends(&new));
        if old_cells.len() != new_cells.len() {
            return Err((
                0,
                format!(
                    "a move keeps the number of cells, but this one turns {} into {}",
                    old_cells.len(),
                    new_cells.len()
                ),
            ));
        } else if old_cells
            .iter()
            .zip(new_cells)
            .any(|(&old, &new)| (old == ANY) != (new == ANY))
        {
            return Err((
                at,
                "`?` keeps a cell, so it must stand at the same place on both sides".into(),
            ));
        } else if new.len() > new_cells.len()
            && (new.len() != old.len() || (new[0] == END) != (old[0] == END))
        {
            return Err((at, "`|` must stand at the same place on both sides".into()));
        }
        let mut changes = vec![None; old.len()];
        for (change, (old, new)) in changes[usize::from(old[0] == END)..]
            .iter_mut()
            .zip(old_cells.iter().zip(new_cells))
        {
            *change = (old != new).then(|| new.trailing_zeros() as Symbol);
        }
        Rewrite::new(old, changes).ok_or_else(|| {
            (
                0,
                "this move changes nothing, so play could go on for ever in a loop of it".into(),
            )
        })
    }
}

fn is_symbol(c: char) -> bool {
    !c.is_whitespace() && !c.is_control() && !RESERVED.contains(c) && c != '…'
}

fn without_ends(pattern: &[Set]) -> &[Set] {
    let pattern = pattern.strip_prefix(&[END]).unwrap_or(pattern);
    pattern.strip_suffix(&[END]).unwrap_or(pattern)
}
