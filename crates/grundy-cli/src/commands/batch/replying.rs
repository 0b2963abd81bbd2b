//! Reads a batch's lines, and replies to each.

use std::borrow::Cow;
use std::path::Path;

use grundy::{Error, ErrorKind, Solver};
use grundy_report::batch::{ReplyFormat, unanswered};

use super::question::Question;
use super::room::SolverWithRoom;
use crate::failure::{Result, Setbacks};
use crate::input::{Input, Line, statements};
use crate::output::Replies;
use crate::session::Session;
use crate::signals::check_interrupted;

/// A line that is too long to hold is passed over if it ends within this many more bytes, which
/// take a moment to read. Otherwise it may never end, and the batch stops.
const MOST_SKIPPED_BYTES: usize = 128 << 20;

/// A batch that is being answered.
pub(crate) struct Batch<'a> {
    session: &'a Session,
    solver: SolverWithRoom<'a>,
    question: Question,
    format: ReplyFormat,
    out: Replies,
    setbacks: Setbacks,
    /// The number of the first line that had no answer.
    first_unanswered: Option<u64>,
}

impl<'a> Batch<'a> {
    pub fn start(
        session: &'a Session,
        solver: Solver,
        question: Question,
        format: ReplyFormat,
    ) -> Result<Self> {
        Ok(Self {
            session,
            solver: SolverWithRoom::new(solver, &session.options),
            question,
            format,
            out: Replies::start()?,
            setbacks: Setbacks::default(),
            first_unanswered: None,
        })
    }

    /// Replies to every line of the file at `path`. It fails at the end if any had no answer.
    pub fn run(mut self, path: &Path) -> Result {
        let mut input = self.session.read(|| Input::open(path))?;
        let mut line = Vec::new();
        loop {
            match self.read_line(&mut input, &mut line)? {
                Line::Whole => self.reply_to_line(&line, input.line_number)?,
                Line::TooLong => self.finish_long_line(&mut input, &mut line)?,
                Line::EndOfInput => break,
            }
        }
        self.out.flush()?;
        let first = self.first_unanswered.unwrap_or_default();
        self.setbacks
            .finish(|count| format!("{}: {}", input.name, unanswered(count, first)))
    }

    /// Reads as much of the next line as there is room for.
    fn read_line(&self, input: &mut Input, line: &mut Vec<u8>) -> Result<Line> {
        let most_bytes = self.solver.most_line_bytes();
        if input.has_line_ready() {
            return input.read_line(line, most_bytes);
        }
        // Whoever feeds the lines may be waiting for the answers so far.
        self.out.flush()?;
        self.session.read(|| input.read_line(line, most_bytes))
    }

    /// Reads the rest of a line, making room for it as it comes, and replies to it.
    fn finish_long_line(&mut self, input: &mut Input, line: &mut Vec<u8>) -> Result {
        let refusal = loop {
            if let Err(refusal) = self.solver.make_room_for_line(line.len()) {
                break refusal;
            }
            let most_bytes = self.solver.most_line_bytes();
            if self.session.read(|| input.read_on(line, most_bytes))? == Line::Whole {
                return self.reply_to_line(line, input.line_number);
            }
        };
        if !self.session.read(|| input.skip_line(MOST_SKIPPED_BYTES))? {
            return Err(input.on_this_line(refusal).into());
        }
        self.reply(Err(refusal), input.line_number)
    }

    fn reply_to_line(&mut self, line: &[u8], line_number: u64) -> Result {
        let decoded = lossy_text(line);
        for text in statements(&decoded) {
            check_interrupted()?;
            let answer = self.solver.ask(text, line.len(), |solver| {
                let position = solver.position(text.split_whitespace())?;
                let answer = self.question.put(solver, &position)?;
                Ok(self.format.answer(&position, &answer))
            });
            self.reply(answer, line_number)?;
        }
        Ok(())
    }

    /// Writes a position's answer, or why it has none. It fails for a cause that is not the
    /// position's own, such as Ctrl-C.
    fn reply(&mut self, answer: Result<String, Error>, line_number: u64) -> Result {
        self.session.progress.clear();
        let error = match answer {
            Ok(answer) => return self.out.write(&answer),
            Err(error) => error,
        };
        let is_the_positions_own = matches!(error.kind(), ErrorKind::Input | ErrorKind::Limit);
        if !is_the_positions_own {
            return Err(error.into());
        }
        self.setbacks.add(error.kind());
        self.first_unanswered.get_or_insert(line_number);
        self.out.write(&self.format.error(line_number, &error))
    }
}

/// `line` as text, with one replacement character for each run of bytes that are not UTF-8. So it
/// is about twice as long at most.
fn lossy_text(line: &[u8]) -> Cow<'_, str> {
    if let Ok(text) = str::from_utf8(line) {
        return text.into();
    }
    let mut text = String::new();
    for chunk in line.utf8_chunks() {
        text.push_str(chunk.valid());
        if !chunk.invalid().is_empty() && !text.ends_with(char::REPLACEMENT_CHARACTER) {
            text.push(char::REPLACEMENT_CHARACTER);
        }
    }
    text.into()
}
