//! Reads the files that users name, with `-` for standard input.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::path::Path;

use grundy::decode_text;

use crate::failure::{Failure, Result};

/// What some Windows tools put before the text that they write.
pub(crate) const BYTE_ORDER_MARK: char = '\u{feff}';

/// The most room that is set aside on the word of a file's stated length, which may be wrong.
const MOST_RESERVED: u64 = 1 << 28;

/// A file or standard input, open for reading.
pub(crate) struct Input {
    reader: BufReader<Box<dyn Read>>,
    /// Its name in messages.
    pub name: String,
}

/// All of a file or of standard input.
pub(crate) struct Contents {
    bytes: Vec<u8>,
    /// Its name in messages.
    pub name: String,
}

impl Input {
    pub fn open(path: &Path) -> Result<Self> {
        if path == Path::new("-") {
            return Ok(Self::new(io::stdin(), "standard input".to_owned()));
        }
        let name = path.display().to_string();
        let file = File::open(path).map_err(|error| Failure::io(&name, error))?;
        let mut input = Self::new(file, name);
        // A directory can be opened, and fails only when it is read.
        input.peek()?;
        Ok(input)
    }

    fn new(source: impl Read + 'static, name: String) -> Self {
        Self {
            reader: BufReader::new(Box::new(source)),
            name,
        }
    }

    /// The same input in UTF-8. If it is UTF-16, which some Windows tools write, it is read whole
    /// and converted. Otherwise it is left to arrive line by line.
    pub fn into_utf8(mut self) -> Result<Self> {
        let starts_like_utf16 = matches!(self.peek()?, [0xFF | 0xFE, ..]);
        if !starts_like_utf16 {
            return Ok(self);
        }
        let contents = self.read_to_end(Vec::new())?;
        let text = contents.parse(|text| Ok(text.to_owned()))?;
        Ok(Self::new(Cursor::new(text), contents.name))
    }

    /// Whether the next line can be read without waiting.
    pub fn has_line_ready(&self) -> bool {
        self.reader.buffer().contains(&b'\n')
    }

    /// Replaces `line` with the next line and its line end. It is empty at the end of the input.
    pub fn read_line(&mut self, line: &mut Vec<u8>) -> Result {
        line.clear();
        self.reader
            .read_until(b'\n', line)
            .map_err(|error| Failure::io(&self.name, error))?;
        Ok(())
    }

    /// The next few bytes, which stay to be read.
    fn peek(&mut self) -> Result<&[u8]> {
        self.reader
            .fill_buf()
            .map_err(|error| Failure::io(&self.name, error))
    }

    /// Reads what is left into `bytes`.
    fn read_to_end(mut self, mut bytes: Vec<u8>) -> Result<Contents> {
        self.reader
            .read_to_end(&mut bytes)
            .map_err(|error| Failure::io(&self.name, error))?;
        Ok(Contents {
            bytes,
            name: self.name,
        })
    }
}

impl Contents {
    pub fn read(path: &Path) -> Result<Self> {
        let input = Input::open(path)?;
        let stated_len = path.metadata().map_or(0, |file| file.len());
        let room = usize::try_from(stated_len.min(MOST_RESERVED)).unwrap_or(0);
        input.read_to_end(Vec::with_capacity(room))
    }

    /// What `parse` makes of the contents as text. An error names the file.
    pub fn parse<T>(&self, parse: impl FnOnce(&str) -> grundy::Result<T>) -> Result<T> {
        let parsed = decode_text(&self.bytes).and_then(|text| parse(&text));
        Ok(parsed.map_err(|error| error.at(&self.name))?)
    }
}
