//! The file for a game whose table is that of a heap system.

use grundy::blueprint::{Boards, HeapReading, SystemPlan};
use grundy::{Pattern, Result, Solver};

use super::draft::{Computing, MOST_LISTED, Source, choose};
use super::frame::{Body, FileFrame, bounded_claim, last_gap, periodic_claim};
use super::readings::{Origin, ReadingWriter, function_name};
use super::syntax::{Case, Function, Rest};
use super::{filler, from_formula, gap_boards, piece_boards};

const WHY_LISTED: &str = "a move leaves three heaps or more, or equal ones, and no quick \
                          recurrence is written for that";

/// The file for sizes up to `last`, or for all if `pattern` has a period.
pub(super) fn source(
    frame: &FileFrame,
    solver: &mut Solver,
    pattern: &Pattern,
    plan: &SystemPlan,
    last: u64,
) -> Result<Source> {
    let file = SystemFile { frame, plan };
    let by_formula = file.by_formula(pattern);
    if let Some(source) = by_formula.clone().filter(Source::fits) {
        return Ok(source);
    }
    let recurrence = plan.recurrence(solver, pattern, last)?;
    let name = file.heap_function();
    let computing = filler::of_heaps(frame.syntax, name, plan, &recurrence).map(|filler| {
        let claim = match recurrence.cycle {
            Some(_) => periodic_claim(pattern),
            None => bounded_claim(last),
        };
        let call = |kind| match plan.heaps.len() {
            1 => format!("{name}("),
            _ => format!("{name}({kind}, "),
        };
        let source = file.over_heaps(filler.text.clone(), call, claim);
        Computing::new(source, &filler, recurrence.last, recurrence.cycle.is_some())
    });
    if let (None, Some(source)) = (&computing, by_formula) {
        return Ok(source.excused(WHY_LISTED));
    }
    choose(computing, last, WHY_LISTED, || {
        Ok(file.by_table(&plan.tables(solver, pattern, last)?, last))
    })
}

struct SystemFile<'a> {
    frame: &'a FileFrame<'a>,
    plan: &'a SystemPlan,
}

impl SystemFile<'_> {
    /// `None` unless every reading has a formula, and those are few enough to list.
    fn by_formula(&self, pattern: &Pattern) -> Option<Source> {
        for reading in &self.plan.readings {
            let formula = reading.formula.as_ref()?;
            if formula.values().is_none() || from_formula::listed(formula) > MOST_LISTED {
                return None;
            }
        }
        let writer = ReadingWriter::new(self.frame.syntax, self.plan, Vec::new(), String::new());
        Some(self.finish(writer, 0, periodic_claim(pattern)))
    }

    /// `tables` has the values of each kind of heap.
    fn by_table(&self, tables: &[Vec<u32>], last: u64) -> Source {
        let name = |kind: usize| match tables.len() {
            1 => self.heap_function().to_owned(),
            _ => format!("{}{kind}", self.heap_function()),
        };
        let mut text = String::new();
        for (kind, values) in tables.iter().enumerate() {
            if self
                .plan
                .readings
                .iter()
                .any(|reading| reading.kind == kind)
            {
                text += &self
                    .frame
                    .syntax
                    .function(&name(kind), &Function::new(values, Rest::Fails));
            }
        }
        self.over_heaps(text, |kind| name(kind) + "(", bounded_claim(last))
    }

    /// Whether the game's own values are those of its one kind of heap.
    fn are_heaps_plain(&self) -> bool {
        let [heaps] = &self.plan.heaps[..] else {
            return false;
        };
        let HeapReading { shift, start, .. } = &self.plan.readings[0];
        *shift == 0 && *start == heaps.start && !self.frame.has_law_of_values()
    }

    fn heap_function(&self) -> &'static str {
        if self.are_heaps_plain() {
            "grundy"
        } else {
            "heap_value"
        }
    }

    /// The file in which `text` gives the heaps. `call` starts a call for a kind of heap.
    fn over_heaps(&self, text: String, call: impl Fn(usize) -> String, claim: String) -> Source {
        let origin_of = |(kind, reading)| Origin {
            reading,
            call: call(kind),
        };
        let origins = self.plan.heaps.iter().enumerate().map(origin_of);
        let writer = ReadingWriter::new(self.frame.syntax, self.plan, origins.collect(), text);
        let has_grundy = self.are_heaps_plain() || self.frame.has_law_of_values();
        self.finish(writer, has_grundy.into(), claim)
    }

    /// Adds the functions that users know, from number `first` on, and those for boards.
    fn finish(&self, mut writer: ReadingWriter, first: usize, claim: String) -> Source {
        let syntax = self.frame.syntax;
        let plan = self.plan;
        for index in first..plan.named {
            writer.define_named(index);
        }
        let cases: Vec<Case> = (0..plan.named)
            .filter_map(|index| self.case(index))
            .collect();
        if plan.has_kinds {
            writer.text += &syntax.dispatch(&cases);
        }
        let for_boards = plan.boards.as_ref().map(|boards| match boards {
            Boards::Gaps(gaps) => gap_boards::functions(syntax, gaps, &mut writer),
            Boards::Pieces(pieces) => piece_boards::functions(syntax, pieces, &mut writer),
        });
        self.frame.source(&Body {
            takes_boards: for_boards.is_some(),
            text: writer.text + &for_boards.unwrap_or_default(),
            claim,
            last_gap: last_gap(&plan.readings[0].start),
        })
    }

    fn case(&self, index: usize) -> Option<Case> {
        let kind = self.plan.readings[index].name.as_ref()?;
        Some(Case {
            kind: self.frame.syntax.literal(kind),
            function: function_name(index),
        })
    }
}
