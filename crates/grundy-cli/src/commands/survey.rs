//! `grundy survey`.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use grundy::{Error, ErrorKind, Game};

use crate::args::Work;
use crate::failure::Result;
use crate::output::{Output, csv_line, named};
use crate::render::counted;
use crate::session::Session;
use crate::survey::{self, Row};

const EXAMPLES: &str = "\
With -o, finished rows are kept in FILE.partial until the survey ends, and the same command goes on from there.

Examples:
  grundy survey '0.##' --limit 1e4
  grundy survey '0.###' '4.##' --limit 1e5 -o survey.csv";

/// Find the patterns of many games, on all cores, and print a CSV row for each
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// Games, or codes in which # stands for any octal digit
    #[arg(required = true)]
    codes: Vec<String>,

    /// Write to this file
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Join the two ends of each strip
    #[arg(long)]
    ring: bool,

    #[command(flatten)]
    work: Work,
}

pub(crate) fn run(args: &Args) -> Result {
    let (specs, session) = (survey::expand(&args.codes)?, Session::start(&args.work));
    let mut out = Output::new(args.output.as_deref())?;
    let is_file = |path: &&Path| {
        *path != Path::new("-") && fs::metadata(path).map_or(true, |found| found.is_file())
    };
    let mut journal = args
        .output
        .as_deref()
        .filter(is_file)
        .map(Journal::open)
        .transpose()?;
    // A row is reused only for the same rules under the same limits.
    let key = |spec: &str| {
        let rules = Game::new(spec)
            .ok()
            .and_then(|game| game.rules().map(|rules| crc32fast::hash(rules.as_bytes())));
        serde_json::json!([
            spec,
            rules,
            args.ring,
            args.work.limit,
            args.work.max_positions
        ])
        .to_string()
    };
    let mut rows: Vec<Option<Row>> = specs
        .iter()
        .map(|spec| journal.as_ref()?.rows.get(&key(spec)).cloned())
        .collect();
    let missing: Vec<usize> = (0..specs.len())
        .filter(|&index| rows[index].is_none())
        .collect();
    let (mut written, mut done, mut failures) = (0, specs.len() - missing.len(), Vec::new());

    out.write(csv_line(Row::columns()))?;
    let mut write_ready = |rows: &[Option<Row>]| -> Result {
        while let Some(Some(row)) = rows.get(written) {
            out.write(csv_line(row.fields()))?;
            written += 1;
        }
        out.flush()
    };
    write_ready(&rows)?;
    session.progress.count_games(done, specs.len());
    let wanted: Vec<&str> = missing.iter().map(|&index| specs[index].as_str()).collect();
    survey::run(
        &wanted,
        args.ring,
        &session.options,
        args.work.threads,
        |finished| -> Result {
            if let Some((index, row, failure)) = finished {
                if let Some(journal) = journal.as_mut().filter(|_| failure.is_none()) {
                    journal.add(&key(wanted[index]), &row)?;
                }
                failures.extend(failure);
                (rows[missing[index]], done) = (Some(row), done + 1);
                args.output.is_none().then(|| session.progress.clear());
                write_ready(&rows)?;
            }
            session.progress.count_games(done, specs.len());
            session.check()
        },
    )?;
    out.finish()?;
    journal.map(|journal| fs::remove_file(journal.path));
    let Some(&kind) = failures
        .iter()
        .find(|&&kind| kind == ErrorKind::Input)
        .or(failures.first())
    else {
        return Ok(());
    };
    Err(Error::new(
        kind,
        format!(
            "{} failed; see the `error` column",
            counted(failures.len() as u64, "game")
        ),
    )
    .into())
}

/// The rows finished so far. Each line is a checksum, a space, and the JSON array `[version, key, row]`.
struct Journal {
    file: File,
    path: PathBuf,
    rows: HashMap<String, Row>,
}

impl Journal {
    const VERSION: u32 = 1;

    fn open(output: &Path) -> Result<Self> {
        let path = output.with_added_extension("partial");
        let (fail, mut bytes) = (|error| named(path.display(), error), Vec::new());
        let mut file = File::options()
            .read(true)
            .append(true)
            .create(true)
            .open(&path)
            .map_err(fail)?;
        file.try_lock()
            .map_err(|_| fail(std::io::Error::other("another survey is writing this file")))?;
        // A kill may have cut the last line short, so start a new one.
        file.read_to_end(&mut bytes)
            .and_then(|_| file.write_all(b"\n"))
            .map_err(fail)?;
        let sound = |line: &str| {
            let (checksum, json) = line.split_once(' ')?;
            let (version, key, row): (u32, String, Row) = serde_json::from_str(json).ok()?;
            (version == Self::VERSION
                && u32::from_str_radix(checksum, 16) == Ok(crc32fast::hash(json.as_bytes())))
            .then_some((key, row))
        };
        Ok(Self {
            rows: String::from_utf8_lossy(&bytes)
                .lines()
                .filter_map(sound)
                .collect(),
            file,
            path,
        })
    }

    fn add(&mut self, key: &str, row: &Row) -> Result {
        let json = serde_json::json!([Self::VERSION, key, row]).to_string();
        let line = format!("{:08x} {json}\n", crc32fast::hash(json.as_bytes()));
        Ok(self
            .file
            .write_all(line.as_bytes())
            .map_err(|error| named(self.path.display(), error))?)
    }
}
