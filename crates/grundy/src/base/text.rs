//! Text files as people save them.
//!
//! Editors and shells on Windows may put a byte-order mark first, or write UTF-16. The mark says
//! which encoding follows, and without one the text is UTF-8.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::error::{Error, ErrorKind, Result};

const UTF8_MARK: &[u8] = b"\xEF\xBB\xBF";
const UTF16_LITTLE_ENDIAN_MARK: &[u8] = b"\xFF\xFE";
const UTF16_BIG_ENDIAN_MARK: &[u8] = b"\xFE\xFF";

const KIB: u64 = 1 << 10;

/// Decodes a file's bytes: UTF-8 with or without a byte-order mark, or UTF-16 with one.
pub fn decode_text(bytes: &[u8]) -> Result<Cow<'_, str>> {
    if let Some(text) = bytes.strip_prefix(UTF16_LITTLE_ENDIAN_MARK) {
        return decode_utf16(text, u16::from_le_bytes).map(Cow::Owned);
    }
    if let Some(text) = bytes.strip_prefix(UTF16_BIG_ENDIAN_MARK) {
        return decode_utf16(text, u16::from_be_bytes).map(Cow::Owned);
    }
    let text = bytes.strip_prefix(UTF8_MARK).unwrap_or(bytes);
    decode_utf8(text).map(Cow::Borrowed)
}

/// Reads a text file that the user named, of at most `most_bytes`.
pub(crate) fn read_text(path: &Path, most_bytes: u64) -> Result<String> {
    read_and_decode(path, most_bytes).map_err(|error| error.at(path.display()))
}

fn read_and_decode(path: &Path, most_bytes: u64) -> Result<String> {
    let file = File::open(path).map_err(unreadable)?;
    // One byte past the limit shows that the file is too large, however long it goes on.
    let mut start = file.take(most_bytes + 1);
    let mut bytes = Vec::new();
    start.read_to_end(&mut bytes).map_err(unreadable)?;
    if bytes.len() as u64 > most_bytes {
        let limit = most_bytes / KIB;
        let message = format!("the file is larger than the limit of {limit} KiB");
        return Err(Error::input(message));
    }
    Ok(decode_text(&bytes)?.into_owned())
}

/// A name that leads to no file is the user's slip. Any other failure is the system's.
fn unreadable(cause: io::Error) -> Error {
    if cause.kind() == io::ErrorKind::NotFound {
        Error::input(cause)
    } else {
        Error::new(ErrorKind::Io, cause)
    }
}

fn decode_utf8(bytes: &[u8]) -> Result<&str> {
    str::from_utf8(bytes).map_err(|error| {
        let sound = &bytes[..error.valid_up_to()];
        let line = 1 + sound.iter().filter(|&&byte| byte == b'\n').count();
        let message = format!("line {line} is not UTF-8 text; save the file as UTF-8");
        Error::input(message)
    })
}

/// `join` makes a 16-bit unit of two bytes, in the file's byte order.
fn decode_utf16(bytes: &[u8], join: fn([u8; 2]) -> u16) -> Result<String> {
    let broken = || Error::input("the UTF-16 text is broken; save the file as UTF-8");
    let (pairs, odd_byte) = bytes.as_chunks();
    if !odd_byte.is_empty() {
        return Err(broken());
    }
    let units: Vec<u16> = pairs.iter().copied().map(join).collect();
    String::from_utf16(&units).map_err(|_| broken())
}
