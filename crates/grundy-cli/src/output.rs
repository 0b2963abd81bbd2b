//! Reading what users name, and writing results.

use std::borrow::Cow;
use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, BufWriter, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

use crate::failure::Result;

/// Writes a line to standard error, which may be closed.
pub(crate) fn note(message: impl Display) {
    let _ = writeln!(io::stderr(), "{message}");
}

/// Writes `text` to standard output.
pub(crate) fn print(text: impl AsRef<[u8]>) -> Result {
    let mut out = io::stdout().lock();
    Ok(out
        .write_all(text.as_ref())
        .and_then(|()| out.flush())
        .map_err(|error| named("standard output", error))?)
}

pub(crate) fn json_line(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).unwrap_or_default() + "\n"
}

pub(crate) fn named(place: impl Display, error: io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("{place}: {error}"))
}

/// A file, or standard input for `-`, and its name in messages.
pub(crate) fn open(path: &Path) -> Result<(BufReader<Box<dyn io::Read>>, String)> {
    if path == Path::new("-") {
        return Ok((
            BufReader::new(Box::new(io::stdin())),
            "standard input".into(),
        ));
    }
    let mut input = BufReader::new(Box::new(
        File::open(path).map_err(|error| named(path.display(), error))?,
    ) as Box<_>);
    input
        .fill_buf()
        .map_err(|error| named(path.display(), error))?;
    Ok((input, path.display().to_string()))
}

/// Users' text as a CSV field that a spreadsheet will not take for a formula.
pub(crate) fn inert(text: &str) -> Cow<'_, str> {
    if text.starts_with(['=', '+', '-', '@', '\t', '\r']) {
        format!("'{text}").into()
    } else {
        text.into()
    }
}

/// One CSV record, with its line end.
pub(crate) fn csv_line(fields: impl IntoIterator<Item = impl AsRef<str>>) -> Vec<u8> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    let _ = writer.write_record(
        fields
            .into_iter()
            .map(|field| inert(field.as_ref()).into_owned()),
    );
    writer.into_inner().unwrap_or_default()
}

/// Where a result goes. A file is replaced only once the result is whole.
pub(crate) struct Output {
    sink: BufWriter<Sink>,
    name: String,
}

enum Sink {
    Stream(Box<dyn Write>),
    File(AtomicWriteFile),
}

impl Output {
    pub fn new(path: Option<&Path>) -> Result<Self> {
        let Some(path) = path.filter(|path| *path != Path::new("-")) else {
            return Ok(Self {
                sink: BufWriter::with_capacity(1 << 16, Sink::Stream(Box::new(io::stdout()))),
                name: "standard output".into(),
            });
        };
        // A device or a pipe is written as it is, and a link is followed.
        let sink = match fs::metadata(path) {
            Ok(found) if !found.is_file() => {
                File::create(path).map(|file| Sink::Stream(Box::new(file)))
            }
            _ => AtomicWriteFile::open(
                fs::canonicalize(path).unwrap_or_else(|_| PathBuf::from(path)),
            )
            .map(Sink::File),
        };
        let name = path.display().to_string();
        Ok(Self {
            sink: BufWriter::with_capacity(1 << 16, sink.map_err(|error| named(&name, error))?),
            name,
        })
    }

    pub fn write(&mut self, bytes: impl AsRef<[u8]>) -> Result {
        Ok(self
            .sink
            .write_all(bytes.as_ref())
            .map_err(|error| named(&self.name, error))?)
    }

    pub fn flush(&mut self) -> Result {
        Ok(self
            .sink
            .flush()
            .map_err(|error| named(&self.name, error))?)
    }

    pub fn finish(mut self) -> Result {
        self.flush()?;
        match self.sink.into_parts().0 {
            Sink::File(file) => Ok(file.commit().map_err(|error| named(&self.name, error))?),
            Sink::Stream(_) => Ok(()),
        }
    }
}

impl Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self {
            Self::Stream(stream) => stream.write(bytes),
            Self::File(file) => file.write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        match self {
            Self::Stream(stream) => stream.flush(),
            Self::File(file) => file.flush(),
        }
    }
}
