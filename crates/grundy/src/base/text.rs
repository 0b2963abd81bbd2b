//! Text files as people save them.

use std::borrow::Cow;
use std::path::Path;

use crate::base::{Error, ErrorKind, Result};

/// Decodes a file's bytes: UTF-8 with or without a byte-order mark, or UTF-16 with one.
pub fn decode_text(bytes: &[u8]) -> Result<Cow<'_, str>> {
    let from_pair = match bytes {
        [0xFF, 0xFE, ..] => u16::from_le_bytes,
        [0xFE, 0xFF, ..] => u16::from_be_bytes,
        _ => {
            let bytes = bytes.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(bytes);
            return std::str::from_utf8(bytes)
                .map(Cow::Borrowed)
                .map_err(|error| {
                    let line = 1 + bytes[..error.valid_up_to()]
                        .iter()
                        .filter(|&&byte| byte == b'\n')
                        .count();
                    Error::input(format!(
                        "line {line} is not UTF-8 text; save the file as UTF-8"
                    ))
                });
        }
    };
    let (pairs, rest) = bytes[2..].as_chunks();
    let text = String::from_utf16(
        &pairs
            .iter()
            .map(|&pair| from_pair(pair))
            .collect::<Vec<_>>(),
    );
    text.ok()
        .filter(|_| rest.is_empty())
        .map(Cow::Owned)
        .ok_or_else(|| Error::input("the UTF-16 text is broken; save the file as UTF-8"))
}

/// Reads a text file that the user named, of at most `most` bytes.
pub(crate) fn read_text(path: &Path, most: u64) -> Result<String> {
    use std::io::Read;
    let mut bytes = Vec::new();
    std::fs::File::open(path)
        .and_then(|file| file.take(most + 1).read_to_end(&mut bytes))
        .map_err(|cause| {
            let kind = if cause.kind() == std::io::ErrorKind::NotFound {
                ErrorKind::Input
            } else {
                ErrorKind::Io
            };
            Error::new(kind, cause).at(path.display())
        })?;
    if bytes.len() as u64 > most {
        return Err(Error::input(format!(
            "{}: the file is larger than the limit of {} KiB",
            path.display(),
            most >> 10
        )));
    }
    Ok(decode_text(&bytes)
        .map_err(|error| error.at(path.display()))?
        .into_owned())
}
