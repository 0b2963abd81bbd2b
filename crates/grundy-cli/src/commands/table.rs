//! `grundy table`.

use std::io::{IsTerminal, Write};
use std::path::PathBuf;

use clap::ValueEnum;
use grundy::{Solver, parse_number};

use crate::args::{GameArgs, Work};
use crate::failure::{Failure, Result};
use crate::output::{Output, csv_line, json_line};
use crate::render;
use crate::session::Session;

const EXAMPLES: &str = "\
Examples:
  grundy table kayles 100
  grundy table nmttt 10 --kinds
  grundy table 0.007 1e5 -o values.npy
  grundy table 0.6 2^32 --summary --store runs";

/// Print the values of heaps, or empty strips, 0 to N
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    #[command(flatten)]
    game: GameArgs,

    /// The last size, as in 1000, 1e6 or 2^20
    #[arg(value_name = "N", value_parser = parse_number, allow_negative_numbers = true)]
    last: u64,

    /// How to write the values [default: by the ending of FILE, else text]
    #[arg(long, ignore_case = true)]
    format: Option<Format>,

    /// Write to this file
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// For a strip game, add a column for each kind of segment
    #[arg(long, conflicts_with = "summary")]
    kinds: bool,

    /// Print no values, only figures about them
    #[arg(long)]
    summary: bool,

    /// The same as --format json
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    work: Work,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Format {
    /// Ten values a line
    Text,
    /// OEIS's `n value` lines
    Bfile,
    Csv,
    Json,
    /// NumPy's format, as 32-bit unsigned integers
    Npy,
}

impl Args {
    fn format(&self) -> Result<Format> {
        let ending = self
            .output
            .as_ref()
            .and_then(|path| path.extension()?.to_str());
        let by_ending = ending.and_then(|ending| {
            Format::from_str(if ending == "b" { "bfile" } else { ending }, true).ok()
        });
        match (
            self.format
                .or(self.json.then_some(Format::Json))
                .or(by_ending)
                .unwrap_or(Format::Text),
            self.json,
        ) {
            (format, true) if format != Format::Json => Err(Failure::input(
                "--json and --format ask for different formats; drop one",
            )),
            (Format::Bfile | Format::Csv | Format::Npy, _) if self.summary => Err(Failure::input(
                "a summary is text or JSON; use --json, or a .json or .txt file",
            )),
            (Format::Bfile, _) if self.kinds => Err(Failure::input(
                "a b-file holds one sequence; with --kinds, use --format csv",
            )),
            (Format::Npy, _) if self.output.is_none() && std::io::stdout().is_terminal() => {
                Err(Failure::input("npy is binary; give a file with -o"))
            }
            (format, _) => Ok(format),
        }
    }
}

pub(crate) fn run(args: &Args) -> Result {
    let (game, format, session) = (
        args.game.load()?,
        args.format()?,
        Session::start(&args.work),
    );
    if args.kinds && game.rules().is_none() {
        return Err(Failure::input(format!(
            "--kinds is for strip games, and {} is a heap game",
            game.name()
        )));
    }
    let (mut solver, mut out) = (
        Solver::with_options(&game, &session.options),
        Output::new(args.output.as_deref())?,
    );
    if args.summary {
        let summary = solver.summary(args.last)?;
        session.progress.clear();
        out.write(if format == Format::Json {
            json_line(&summary)
        } else {
            render::summary(&summary)
        })?;
        return out.finish();
    }
    let kinds = if args.kinds {
        solver.kinds()?
    } else {
        Vec::new()
    };
    let mut writer = Writer {
        format,
        kinds,
        last: args.last,
        width: 1,
        bytes: Vec::new(),
    };
    let on_screen = args.output.is_none() && std::io::stdout().is_terminal();
    solver.stream(args.last, args.kinds, |first, columns| {
        on_screen.then(|| session.progress.clear());
        out.write(writer.encode(first, columns))
    })?;
    out.finish()
}

/// Encodes a table a stretch at a time.
struct Writer {
    format: Format,
    kinds: Vec<String>,
    last: u64,
    /// The digits of the largest value so far.
    width: usize,
    bytes: Vec<u8>,
}

impl Writer {
    fn encode(&mut self, first: u64, columns: &[Vec<u32>]) -> &[u8] {
        self.bytes.clear();
        self.width = self.width.max(
            columns
                .iter()
                .flatten()
                .max()
                .unwrap_or(&0)
                .to_string()
                .len(),
        );
        if first == 0 {
            self.header();
        }
        let (size_width, width) = (self.last.to_string().len(), self.width);
        let (out, mut digits) = (&mut self.bytes, itoa::Buffer::new());
        let keys: Vec<String> = self
            .kinds
            .iter()
            .map(|kind| format!(",{}:", serde_json::json!(kind)))
            .collect();
        for (index, n) in (first..first + columns[0].len() as u64).enumerate() {
            let (value, mut kinds) = (
                columns[0][index],
                columns.iter().map(|column| column[index]).zip(&self.kinds),
            );
            let mut put = |before: &str, number: u64| {
                out.extend(
                    [before, digits.format(number)]
                        .iter()
                        .flat_map(|text| text.bytes()),
                )
            };
            match self.format {
                Format::Npy => columns
                    .iter()
                    .for_each(|column| out.extend(column[index].to_le_bytes())),
                Format::Bfile | Format::Csv => {
                    put("", n);
                    put(
                        if self.format == Format::Csv { "," } else { " " },
                        value.into(),
                    );
                    kinds.for_each(|(value, _)| put(",", value.into()));
                    out.push(b'\n');
                }
                Format::Json if keys.is_empty() => put(if n == 0 { "" } else { "," }, value.into()),
                Format::Json => {
                    put(if n == 0 { "{\"n\":" } else { ",{\"n\":" }, n);
                    put(",\"value\":", value.into());
                    kinds
                        .zip(&keys)
                        .for_each(|((value, _), key)| put(key, value.into()));
                    out.push(b'}');
                }
                Format::Text if keys.is_empty() => {
                    let _ = if n % 10 == 0 {
                        write!(out, "{n:size_width$}: {value:width$}")
                    } else {
                        write!(out, " {value:width$}")
                    };
                    out.extend((n % 10 == 9 || n == self.last).then_some(b'\n'));
                }
                Format::Text => {
                    let _ = write!(out, "{n:size_width$}");
                    let _ = kinds.try_for_each(|(value, kind)| {
                        write!(out, "  {value:0$}", width.max(kind.chars().count()))
                    });
                    out.push(b'\n');
                }
            }
        }
        if self.format == Format::Json && first + columns[0].len() as u64 > self.last {
            self.bytes.extend(b"]\n");
        }
        &self.bytes
    }

    fn header(&mut self) {
        match self.format {
            Format::Csv => {
                self.bytes = csv_line(
                    ["n", "value"]
                        .into_iter()
                        .chain(self.kinds.iter().map(String::as_str)),
                )
            }
            Format::Json => self.bytes.push(b'['),
            Format::Text if !self.kinds.is_empty() => {
                let names: String = self
                    .kinds
                    .iter()
                    .map(|kind| format!("  {kind:>0$}", self.width))
                    .collect();
                let _ = writeln!(
                    self.bytes,
                    "{:>1$}{names}",
                    "n",
                    self.last.to_string().len()
                );
            }
            Format::Npy => {
                // Version 1.0: the magic string, the header's length, and a dictionary padded to a multiple of 64 bytes.
                let columns = if self.kinds.is_empty() {
                    String::new()
                } else {
                    format!(" {}", self.kinds.len())
                };
                let dictionary = format!(
                    "{{'descr': '<u4', 'fortran_order': False, 'shape': ({},{columns}), }}",
                    self.last + 1
                );
                self.bytes = [
                    b"\x93NUMPY\x01\x00\x76\x00",
                    format!("{dictionary:117}\n").as_bytes(),
                ]
                .concat();
            }
            Format::Text | Format::Bfile => {}
        }
    }
}
