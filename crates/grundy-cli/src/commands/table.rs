//! `grundy table`: writes a game's values, or figures about them.

use std::path::PathBuf;

use clap::ValueEnum;
use grundy::{Solver, parse_number};
use grundy_report::record::json_line;
use grundy_report::summary;
use grundy_report::table::{
    Encoder, GenusEncoder, SquareEncoder, TableFormat, check_genus, check_square, is_bfile_name,
    require_segments,
};

use crate::failure::{Failure, Result};
use crate::flags::{TabledArgs, Work};
use crate::output::Output;
use crate::session::Session;
use crate::signals::check_interrupted;
use crate::terminal::output_is_terminal;

const EXAMPLES: &str = "\
Examples:
  grundy table kayles 100
  grundy table kayles 20 --genus
  grundy table nmttt 10 --kinds
  grundy table treblecross 20 --of 'X.{n}'
  grundy table wythoff 10
  grundy table cram 12 --of '3x{n}'
  grundy table kayles 1000 --from 1 -o b002186.txt
  grundy table 0.007 1e5 -o values.npy
  grundy table 0.6 2^32 --summary --store runs";

/// Print the values of heaps, empty strips or a family, 0 to N; for two numbers, a square
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct TableArgs {
    #[command(flatten)]
    game: TabledArgs,

    /// The last size, as in 1000, 1e6 or 2^20
    #[arg(value_name = "N", value_parser = parse_number, allow_negative_numbers = true)]
    last: u64,

    /// Start at this size; with a proved pattern it may be as large as 1e18
    #[arg(long, value_name = "A", default_value = "0", value_parser = parse_number)]
    #[arg(allow_negative_numbers = true)]
    from: u64,

    /// How to write the values [default: by the name of FILE, else text]
    #[arg(long, ignore_case = true)]
    format: Option<FormatFlag>,

    /// Write to this file
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// For a strip game, add a column for each kind of segment
    #[arg(long, conflicts_with_all = ["summary", "of"])]
    kinds: bool,

    /// Print each genus, as in 1^031: the normal value, then the misère values beside 0, 1, 2, ...
    /// Nim heaps of 2
    #[arg(long, conflicts_with_all = ["summary", "kinds"])]
    genus: bool,

    /// Print no values, only figures about them
    #[arg(long)]
    summary: bool,

    /// The same as --format json
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    work: Work,
}

/// The values of `--format`.
#[derive(Clone, Copy, ValueEnum)]
enum FormatFlag {
    /// Ten values a line
    Text,
    /// OEIS's `n value` lines
    Bfile,
    Csv,
    Json,
    /// NumPy's format, as 32-bit unsigned integers
    Npy,
}

impl From<FormatFlag> for TableFormat {
    fn from(flag: FormatFlag) -> Self {
        match flag {
            FormatFlag::Text => Self::Text,
            FormatFlag::Bfile => Self::Bfile,
            FormatFlag::Csv => Self::Csv,
            FormatFlag::Json => Self::Json,
            FormatFlag::Npy => Self::Npy,
        }
    }
}

impl TableArgs {
    /// The format that a flag asks for, or else the file's name.
    fn format(&self) -> TableFormat {
        if let Some(flag) = self.format {
            return flag.into();
        }
        if self.json {
            return TableFormat::Json;
        }
        self.format_by_name()
            .map_or(TableFormat::Text, TableFormat::from)
    }

    fn format_by_name(&self) -> Option<FormatFlag> {
        let path = self.output.as_ref()?;
        let ending = path.extension()?.to_str()?;
        let has_bfile_name = path.file_name()?.to_str().is_some_and(is_bfile_name);
        if ending == "b" || (has_bfile_name && !self.summary) {
            return Some(FormatFlag::Bfile);
        }
        let ignore_case = true;
        FormatFlag::from_str(ending, ignore_case).ok()
    }

    /// Fails if `format` does not go with the other flags.
    fn check(&self, format: TableFormat) -> Result {
        let refuse = |reason| Err(Failure::input(reason));
        if self.json && format != TableFormat::Json {
            return refuse("--json and --format ask for different formats; drop one");
        }
        if self.summary && !matches!(format, TableFormat::Text | TableFormat::Json) {
            return refuse("a summary is text or JSON; use --json, or a .json or .txt file");
        }
        if self.summary && self.from > 0 {
            return refuse("a summary is of all sizes from 0; drop --from, or --summary");
        }
        if self.kinds && format == TableFormat::Bfile {
            return refuse("a b-file holds one sequence; with --kinds, use --format csv");
        }
        if self.genus {
            check_genus(format)?;
        }
        if format == TableFormat::Npy && self.goes_to_terminal() {
            return refuse("npy is binary; give a file with -o");
        }
        Ok(())
    }

    fn goes_to_terminal(&self) -> bool {
        self.output.is_none() && output_is_terminal()
    }
}

pub(crate) fn run(args: &TableArgs) -> Result {
    let game = args.game.load()?;
    args.check(args.format())?;
    let session = Session::start(&args.work);
    if args.kinds {
        require_segments(&game)?;
    }
    let mut solver = session.solver(&game);
    let mut out = Output::chosen(args.output.as_deref())?;
    if args.summary {
        write_summary(args, &mut solver, &session, &mut out)?;
    } else if args.genus {
        write_genera(args, &mut solver, &session, &mut out)?;
    } else if game.has_square() {
        write_square(args, &mut solver, &session, &mut out)?;
    } else {
        write_values(args, &mut solver, &session, &mut out)?;
    }
    out.finish()
}

fn write_summary(
    args: &TableArgs,
    solver: &mut Solver,
    session: &Session,
    out: &mut Output,
) -> Result {
    let figures = solver.summary(args.last)?;
    session.progress.clear();
    if args.format() == TableFormat::Json {
        out.write(json_line(&figures))
    } else {
        out.write(summary::text(solver.game(), &figures))
    }
}

fn write_genera(
    args: &TableArgs,
    solver: &mut Solver,
    session: &Session,
    out: &mut Output,
) -> Result {
    let genera = solver.genus(args.from..=args.last)?;
    session.progress.clear();
    let encoder = GenusEncoder::new(args.format(), solver.game(), &genera, args.from)?;
    for row in encoder.rows() {
        check_interrupted()?;
        out.write(row)?;
    }
    Ok(())
}

fn write_square(
    args: &TableArgs,
    solver: &mut Solver,
    session: &Session,
    out: &mut Output,
) -> Result {
    check_square(solver.game(), args.format(), args.from, args.last)?;
    let square = solver.square(args.last)?;
    session.progress.clear();
    let encoder = SquareEncoder::new(args.format(), solver.game(), &square, args.from)?;
    for row in encoder.rows() {
        check_interrupted()?;
        out.write(row)?;
    }
    Ok(())
}

fn write_values(
    args: &TableArgs,
    solver: &mut Solver,
    session: &Session,
    out: &mut Output,
) -> Result {
    let kinds = if args.kinds {
        solver.kinds()?
    } else {
        Vec::new()
    };
    let mut encoder = Encoder::new(args.format(), args.last, kinds)
        .starting_at(args.from)
        .of(solver.game());
    let shares_the_screen = args.goes_to_terminal();
    let write = |first, columns: &[Vec<u32>]| {
        if shares_the_screen {
            session.progress.clear();
        }
        out.write(encoder.encode(first, columns))
    };
    let sizes = args.from..=args.last;
    let streamed = if args.format().shows_gaps() {
        solver.stream_valued(sizes, args.kinds, write)
    } else {
        solver.stream_range(sizes, args.kinds, write)
    };
    if streamed.is_err() {
        // The rows go out before the solver's memory is given back, which may take a while. The
        // first failure is the one to report.
        let _ = out.write(encoder.cut_short()).and_then(|()| out.flush());
    }
    streamed
}
