//! `grundy survey`: writes a CSV row on the pattern of each of many games.
//!
//! Games end in any order, but their rows are written in the order in which they were asked for.
//! A survey into a file also keeps a journal, from which it can go on if it is stopped.

use std::path::PathBuf;

use grundy::{Survey, SurveyRow};
use grundy_report::survey as csv;

use crate::failure::{Result, Setbacks};
use crate::flags::Work;
use crate::journal::{Conditions, Journal};
use crate::output::{Output, is_ordinary_file};
use crate::session::Session;

const EXAMPLES: &str = "\
With -o, finished rows are kept in FILE.partial until the survey ends, and the same command goes on from there.

Examples:
  grundy survey '0.##' --limit 1e4
  grundy survey '0.###' '4.##' --limit 1e5 -o survey.csv";

/// Find the patterns of many games, on all cores, and print a CSV row for each
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct SurveyArgs {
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

pub(crate) fn run(args: &SurveyArgs) -> Result {
    let whole = Survey::new(&args.codes)?;
    let specs = whole.games();
    let session = Session::start(&args.work);
    let out = Output::chosen(args.output.as_deref())?;
    let mut journal = open_journal(args)?;

    let earlier_row = |spec: &String| journal.as_ref()?.earlier_row(spec);
    let mut sheet = Sheet::start(out, specs.iter().map(earlier_row).collect())?;
    let missing = sheet.missing();
    session.progress.resume_survey(specs.len() - missing.len());
    let mut remaining = Survey::new(missing.iter().map(|&place| &specs[place]))?;
    if args.ring {
        remaining = remaining.ring();
    }

    let mut setbacks = Setbacks::default();
    remaining.run(&session.options, |index, row| {
        let place = missing[index];
        if let Some(cause) = row.failure() {
            setbacks.add(cause);
        } else if let Some(journal) = &mut journal {
            journal.add(&specs[place], &row)?;
        }
        if args.output.is_none() {
            session.progress.clear();
        }
        sheet.fill(place, row)
    })?;
    sheet.out.finish()?;
    if let Some(journal) = journal {
        journal.remove();
    }
    setbacks.finish(csv::failed)
}

/// The survey's journal. There is one only if the rows go to an ordinary file.
fn open_journal(args: &SurveyArgs) -> Result<Option<Journal>> {
    let Some(path) = &args.output else {
        return Ok(None);
    };
    if !is_ordinary_file(path) {
        return Ok(None);
    }
    let conditions = Conditions {
        ring: args.ring,
        limit: args.work.limit,
        max_positions: args.work.max_positions,
    };
    Ok(Some(Journal::open(path, conditions)?))
}

/// The CSV that is being written. A row goes out as soon as all those before it have.
struct Sheet {
    out: Output,
    /// A place for each game's row, which is empty until the game has ended.
    rows: Vec<Option<SurveyRow>>,
    /// How many rows have gone out.
    written: usize,
}

impl Sheet {
    /// Writes the header, and whichever of `rows` can follow it.
    fn start(mut out: Output, rows: Vec<Option<SurveyRow>>) -> Result<Self> {
        out.write(csv::header())?;
        let mut sheet = Self {
            out,
            rows,
            written: 0,
        };
        sheet.write_ready()?;
        Ok(sheet)
    }

    /// The places that have no row yet.
    fn missing(&self) -> Vec<usize> {
        (0..self.rows.len())
            .filter(|&place| self.rows[place].is_none())
            .collect()
    }

    fn fill(&mut self, place: usize, row: SurveyRow) -> Result {
        self.rows[place] = Some(row);
        self.write_ready()
    }

    fn write_ready(&mut self) -> Result {
        while let Some(Some(row)) = self.rows.get(self.written) {
            self.out.write(csv::line(row))?;
            self.written += 1;
        }
        self.out.flush()
    }
}
