//! What every rule file needs, whatever its kind of game: TOML keys that hold strings, flags,
//! lists and numbers, and errors that point at a line and a column.
//!
//! A kind of game names its keys, and reads the syntax inside the strings. It reports a mistake
//! there as a [`StringFault`], which is traced back to its place in the file.

use std::fmt::Display;
use std::ops::Range;

use toml::Spanned;
use toml::de::{DeInteger, DeTable, DeValue};

use super::doubt::Doubt;
use crate::base::{Error, Result, closest, excerpt};

/// The most bytes in a rule file.
pub(crate) const MAX_RULE_FILE_BYTES: u64 = 1 << 20;

/// The most entries in each list.
pub(super) const MAX_ENTRIES: usize = 500;

const BYTE_ORDER_MARK: char = '\u{feff}';
const NO_BREAK_SPACE: char = '\u{a0}';

/// What word processors and web pages put for straight quotes.
const CURLY_QUOTES: [char; 4] = ['“', '”', '‘', '’'];

/// A TOML value, with the bytes of the file that it stands in.
type TomlValue<'a> = Spanned<DeValue<'a>>;

/// What is wrong with a string, and where in it.
pub(super) struct StringFault {
    /// The characters before the mistake.
    pub at: usize,
    pub message: String,
}

impl StringFault {
    pub fn new(at: usize, message: impl Display) -> Self {
        let message = message.to_string();
        Self { at, message }
    }
}

/// An entry of a table of whole numbers.
pub(super) struct NamedInteger {
    pub name: String,
    pub value: i64,
    /// The bytes of the file that the value stands in.
    pub span: Range<usize>,
}

/// The text of a rule file, in the form that TOML accepts.
pub(super) struct RuleText {
    text: String,
}

impl RuleText {
    /// Mends what TOML refuses and a user cannot see: a byte-order mark, bare carriage returns, and
    /// the no-break spaces of text copied from a web page.
    pub fn new(text: &str) -> Self {
        let text = text
            .trim_start_matches(BYTE_ORDER_MARK)
            .replace("\r\n", "\n")
            .replace('\r', "\n")
            .replace(NO_BREAK_SPACE, " ");
        Self { text }
    }

    /// Whether the text has `key`, even if it is not sound TOML elsewhere.
    pub fn has(&self, key: &str) -> bool {
        let (table, _) = DeTable::parse_recoverable(&self.text);
        table.get_ref().contains_key(key)
    }

    /// Whether `key` holds the string `value`, even if the text is not sound TOML elsewhere.
    pub fn says(&self, key: &str, value: &str) -> bool {
        let (table, _) = DeTable::parse_recoverable(&self.text);
        let held = table.get_ref().get(key);
        held.is_some_and(|held| held.get_ref().as_str() == Some(value))
    }

    /// The text, with `replacement` in place of some of its bytes.
    pub fn replacing(mut self, bytes: Range<usize>, replacement: &str) -> String {
        self.text.replace_range(bytes, replacement);
        self.text
    }

    /// Reads the text as TOML. A key that is not among `known` is an error.
    pub fn keys(&self, known: &[&str]) -> Result<RuleKeys<'_>> {
        let keys = self.any_keys()?;
        for key in keys.table.keys() {
            let name: &str = key.get_ref();
            if !known.contains(&name) {
                return Err(self.error_at(key.span().start, unknown_key(name, known)));
            }
        }
        Ok(keys)
    }

    /// Reads the text as TOML, whatever its keys.
    pub fn any_keys(&self) -> Result<RuleKeys<'_>> {
        let table = DeTable::parse(&self.text).map_err(|error| self.toml_error(&error))?;
        let table = table.into_inner();
        Ok(RuleKeys { file: self, table })
    }

    /// The TOML parser's complaint, with a hint if curly quotes are the likely cause.
    fn toml_error(&self, error: &toml::de::Error) -> Error {
        let byte = error.span().map_or(0, |span| span.start);
        let mut message = error.message().trim_end().to_owned();
        if self.locate(byte).line.contains(CURLY_QUOTES) {
            message.push_str("; use straight quotes, not curly ones");
        }
        self.error_at(byte, message)
    }

    /// An error that shows the line round this byte of the file, with a caret under it.
    fn error_at(&self, byte: usize, message: impl Display) -> Error {
        let place = self.locate(byte);
        Error::pointing(place.before(message), place.line, place.chars_before)
    }

    fn locate(&self, byte: usize) -> PlaceInFile<'_> {
        let before = &self.text[..self.text.floor_char_boundary(byte)];
        let line_start = before.rfind('\n').map_or(0, |newline| newline + 1);
        PlaceInFile {
            line: self.text[line_start..].lines().next().unwrap_or(""),
            lines_before: before.matches('\n').count(),
            chars_before: before[line_start..].chars().count(),
        }
    }
}

struct PlaceInFile<'a> {
    /// The whole line that holds the place.
    line: &'a str,
    lines_before: usize,
    /// The characters of `line` that come before the place.
    chars_before: usize,
}

impl PlaceInFile<'_> {
    /// `message`, with the line and the column in front. The web page reads them from there.
    fn before(&self, message: impl Display) -> String {
        let line_number = self.lines_before + 1;
        let column_number = self.chars_before + 1;
        format!("line {line_number}, column {column_number}: {message}")
    }
}

fn unknown_key(key: &str, known: &[&str]) -> String {
    let mend = match closest(key, known.iter().copied()) {
        Some(meant) => format!("did you mean `{meant}`?"),
        None => format!("the keys are {}", known.join(", ")),
    };
    format!("unknown key `{}`; {mend}", excerpt(key))
}

/// The entries of a list. Any other value counts as a list of one.
fn entries_of<'v, 'a>(value: &'v TomlValue<'a>) -> &'v [TomlValue<'a>] {
    match value.get_ref().as_array() {
        Some(array) => array,
        None => std::slice::from_ref(value),
    }
}

/// The keys of a rule file, and their values.
pub(super) struct RuleKeys<'a> {
    file: &'a RuleText,
    table: DeTable<'a>,
}

impl RuleKeys<'_> {
    pub fn has(&self, key: &str) -> bool {
        self.table.contains_key(key)
    }

    /// An error that points at the value of `key`, if the file has that key.
    pub fn error_in(&self, key: &str, message: impl Display) -> Error {
        match self.table.get(key) {
            Some(value) => self.file.error_at(value.span().start, message),
            None => Error::input(message),
        }
    }

    /// An error that points at this byte of the file.
    pub fn error_at(&self, byte: usize, message: impl Display) -> Error {
        self.file.error_at(byte, message)
    }

    /// The text of `doubt`, with its place in front.
    pub fn warning(&self, doubt: Doubt) -> String {
        let Some(value) = self.table.get(doubt.key) else {
            return doubt.message;
        };
        let find_in = |entry: &TomlValue| {
            let offset = self.file.text[entry.span()].find(&doubt.culprit)?;
            Some(entry.span().start + offset)
        };
        let entries = entries_of(value);
        let is_culprit = |entry: &&TomlValue| entry.get_ref().as_str() == Some(&doubt.culprit);
        let whole_entry = entries.iter().filter(is_culprit);
        // A culprit that is spelt with a range or an escape is not found. Then the list must do.
        let byte = whole_entry.chain(entries).find_map(find_in);
        let place = self.file.locate(byte.unwrap_or(value.span().start));
        place.before(doubt.message)
    }

    /// The whole numbers in the table that `key` holds. An absent key is an empty table.
    pub fn integers(&self, key: &str) -> Result<Vec<NamedInteger>> {
        let Some(value) = self.table.get(key) else {
            return Ok(Vec::new());
        };
        let table = value.get_ref().as_table();
        let Some(table) = table.filter(|table| table.len() <= MAX_ENTRIES) else {
            let message =
                format!("`{key}` needs up to {MAX_ENTRIES} names with numbers, as in {{ k = 2 }}");
            return Err(self.error_in(key, message));
        };
        let mut integers = Vec::new();
        for (name, entry) in table {
            let name = name.get_ref().to_string();
            let span = entry.span();
            let read =
                |digits: &DeInteger| i64::from_str_radix(digits.as_str(), digits.radix()).ok();
            let Some(value) = entry.get_ref().as_integer().and_then(read) else {
                let name = excerpt(&name);
                let message = format!("`{name}` needs a whole number of 64 bits, with no quotes");
                return Err(self.error_at(span.start, message));
            };
            integers.push(NamedInteger { name, value, span });
        }
        Ok(integers)
    }

    /// The string that `key` holds. `None` if the key is absent.
    pub fn string(&self, key: &str) -> Result<Option<&str>> {
        match self.table.get(key) {
            Some(value) => self.as_string(key, value).map(Some),
            None => Ok(None),
        }
    }

    /// Whether `key` is present and true.
    pub fn flag(&self, key: &str) -> Result<bool> {
        let Some(value) = self.table.get(key) else {
            return Ok(false);
        };
        let flag = value.get_ref().as_bool();
        flag.ok_or_else(|| self.error_in(key, format!("`{key}` must be true or false")))
    }

    /// What `read` makes of each string in the list that `key` holds. A lone string counts as a
    /// list of one, and an absent key as an empty list.
    pub fn list<T>(
        &self,
        key: &str,
        mut read: impl FnMut(&str) -> Result<T, StringFault>,
    ) -> Result<Vec<T>> {
        let Some(value) = self.table.get(key) else {
            return Ok(Vec::new());
        };
        let entries = entries_of(value);
        if let Some(extra) = entries.get(MAX_ENTRIES) {
            let message = format!("`{key}` may have at most {MAX_ENTRIES} entries");
            return Err(self.file.error_at(extra.span().start, message));
        }
        let mut items = Vec::new();
        for entry in entries {
            let text = self.as_string(key, entry)?;
            items.push(read(text).map_err(|fault| self.trace(entry, text, fault))?);
        }
        Ok(items)
    }

    fn as_string<'v>(&self, key: &str, value: &'v TomlValue) -> Result<&'v str> {
        value.get_ref().as_str().ok_or_else(|| {
            let message = format!("`{key}` needs text in quotes here");
            self.file.error_at(value.span().start, message)
        })
    }

    /// Finds the place in the file of a fault in `text`, the string that `entry` holds.
    fn trace(&self, entry: &TomlValue, text: &str, fault: StringFault) -> Error {
        let mut byte = entry.span().start;
        // A string with escapes does not stand in the file as it reads. Then its start must do.
        if let Some(opening_quotes) = self.file.text[entry.span()].find(text) {
            let bytes_before: usize = text.chars().take(fault.at).map(char::len_utf8).sum();
            byte += opening_quotes + bytes_before;
        }
        let message = format!("in \"{}\": {}", excerpt(text), fault.message);
        self.file.error_at(byte, message)
    }
}
