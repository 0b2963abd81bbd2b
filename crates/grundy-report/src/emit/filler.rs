//! The function that computes values from the moves, filling a table as far as it is asked.

use grundy::blueprint::{NumberMoves, RareShortcut, SharedPeriod, SystemPlan, TablePlan};

use super::from_arithmetic::TermWriter;
use super::from_moves::{KindOptions, MoveWriter, RARE, declaration};
use super::heading::{commented, escaped};
use super::named_takes;
use super::options::{OptionSet, indented};
use super::phrases::{INDENT, inline, listed};
use super::syntax::Syntax;
use super::template::Filling;

/// The list of rare heaps makes the source longer, so it is written only if without it the program
/// would take this long.
const SECONDS_WORTH_SAVING: f64 = 0.2;

/// Nor is it written unless it divides the time by this much.
const LEAST_GAIN: f64 = 1.5;

const MEX: &str =
    "It is the least number that is not the value of an option, and is computed once.";

/// A function that fills a table, with all that it needs.
pub(super) struct Filler {
    pub text: String,
    /// About how long it takes to fill the whole table.
    pub seconds: f64,
}

/// The function `name` for the heaps of `plan`. It takes the kind of heap first, if there are
/// several. `None` if the moves have no short form.
pub(super) fn of_heaps(
    syntax: &dyn Syntax,
    name: &str,
    plan: &SystemPlan,
    recurrence: &TablePlan,
) -> Option<Filler> {
    let moves = recurrence.moves.as_ref()?;
    let mut text = String::new();
    if let Some(named) = recurrence.named {
        for routine in named_takes::routines(named)? {
            text += &syntax.routine(&routine);
        }
    }
    let seconds_for = |steps: f64| steps / syntax.steps_a_second();
    let rare = recurrence.rare.as_ref().filter(|rare| {
        seconds_for(recurrence.steps) > SECONDS_WORTH_SAVING
            && rare.steps * LEAST_GAIN < recurrence.steps
    });

    let mut writer = MoveWriter {
        syntax,
        empty_values: plan.heaps.iter().map(|heaps| heaps.start[0]).collect(),
        first_computed: recurrence.first_computed as u64,
        lists: Vec::new(),
    };
    let mut steps = String::new();
    let mut is_first = true;
    for (kind, rules) in moves.iter().enumerate() {
        let options = writer.options(rules)?;
        let has_moves = !options.unsplit.is_empty() || !options.splits.is_empty();
        let filling = typed(recurrence.range).text("column", writer.column(kind));
        let filling = filling
            .flag("is_first", is_first)
            .flag("has_moves", has_moves);
        steps += &step(syntax, filling, &options, rare);
        is_first &= !has_moves;
    }

    let has_kinds = moves.len() > 1;
    let about = match (plan.has_kinds, has_kinds) {
        (true, true) => {
            "The value of a heap. Every long segment plays like a heap of one of these kinds."
        }
        (true, false) => {
            "The value of a heap. Every long segment plays like one, of about its own size."
        }
        (false, true) => "The value of a heap of one of the kinds that play leads to.",
        (false, false) => "The value of a heap.",
    };
    let mut lists = writer.lists.concat();
    lists.extend(rare.map(|rare| rare_lists(syntax, rare)));
    if !lists.is_empty() {
        lists.insert_str(0, syntax.gap());
    }
    let filling = bounded(typed(recurrence.range), recurrence.last, recurrence.cycle)
        .text("name", name)
        .text(
            "comment",
            commented(syntax, &[about.to_owned(), MEX.to_owned()]),
        )
        .text("lists", lists)
        .text("opening", opening(syntax, plan, recurrence.first_computed))
        .text("first_column", writer.column(0))
        .text("column", if has_kinds { "g[kind]" } else { "g" })
        .text("steps", steps)
        .flag("has_kinds", has_kinds)
        .flag("has_named", recurrence.named.is_some());
    Some(Filler {
        text: text + &filling.lines(syntax.phrases().recurrence),
        seconds: seconds_for(rare.map_or(recurrence.steps, |rare| rare.steps)),
    })
}

/// The function `grundy` for a game of one number, whose table holds `values`.
pub(super) fn of_numbers(syntax: &dyn Syntax, rules: &NumberMoves, values: &[u32]) -> Filler {
    let mut writer = TermWriter::new(syntax);
    let mut options = String::new();
    for rule in &rules.moves {
        options += &INDENT.repeat(2);
        options += &commented(syntax, &[format!("\"{}\"", escaped(&rule.text))]);
        options += &statements(syntax, &[writer.options(rule)], 2);
    }
    let bits = values.iter().fold(0, |bits, value| bits | value);
    let range = (u64::from(bits) + 1).next_power_of_two();
    let step = typed(range).text("column", "g").text("options", options);
    let step = step.flag("is_first", true).flag("has_moves", true);
    let about = ["The value of a position.".to_owned(), MEX.to_owned()];
    let filling = bounded(typed(range), values.len() as u64 - 1, None)
        .text("name", "grundy")
        .text("comment", commented(syntax, &about))
        .text("lists", "")
        .text(
            "opening",
            inline(syntax.phrases().growing_list, &values[..1]),
        )
        .text("first_column", "g")
        .text("column", "g")
        .text("steps", step.lines(syntax.phrases().step))
        .flag("is_signed", true);
    Filler {
        text: writer.helpers() + &filling.lines(syntax.phrases().recurrence),
        seconds: rules.steps / syntax.steps_a_second(),
    }
}

/// A filling for values below `range`. Narrow ones keep the table in the cache.
fn typed(range: u64) -> Filling {
    let bits = range.ilog2().next_power_of_two().max(u8::BITS);
    Filling::default().text("range", range).text("bits", bits)
}

/// `filling` with what becomes of a size past the `last` heap.
fn bounded(filling: Filling, last: u64, cycle: Option<SharedPeriod>) -> Filling {
    let Some(cycle) = cycle else {
        return filling
            .flag("has_limit", true)
            .text("last", last)
            .text("needed", "size");
    };
    let needed = match cycle.rises {
        true => format!("size + {}", cycle.period),
        false => "size".to_owned(),
    };
    filling
        .flag("repeats", cycle.preperiod > 0)
        .flag("repeats_from_zero", cycle.preperiod == 0)
        .flag("rises", cycle.rises)
        .text("preperiod", cycle.preperiod)
        .text("period", cycle.period)
        .text("needed", needed)
}

/// The first `len` values of each kind of heap, which the moves need not give.
fn opening(syntax: &dyn Syntax, plan: &SystemPlan, len: usize) -> String {
    let brackets = syntax.phrases().growing_list;
    if let [heaps] = &plan.heaps[..] {
        return listed(brackets, &heaps.start[..len], 1);
    }
    let rows = plan
        .heaps
        .iter()
        .map(|heaps| inline(brackets, &heaps.start[..len]));
    listed(brackets, rows, 1)
}

/// The lines that add the next heap of one kind to the table.
fn step(
    syntax: &dyn Syntax,
    filling: Filling,
    options: &KindOptions,
    rare: Option<&RareShortcut>,
) -> String {
    let lines_of = |sets: &[OptionSet], depth| statements(syntax, sets, depth);
    let unsplit = lines_of(&options.unsplit, 2);
    let Some(rare) = rare else {
        let all = unsplit + &lines_of(&options.splits, 2);
        return filling.text("options", all).lines(syntax.phrases().step);
    };
    let common = match rare.common.len() {
        1 => "COMMON".to_owned(),
        _ => format!(
            "({})",
            syntax
                .phrases()
                .choice("n % 2 == 0", "COMMON_EVEN", "COMMON_ODD")
        ),
    };
    filling
        .flag("has_rare", true)
        .text("options", unsplit)
        .text("all_splits", lines_of(&options.splits, 3))
        .text("rare_splits", lines_of(&options.rare_splits, 2))
        .text("common", common)
        .lines(syntax.phrases().step)
}

/// The lines that put the values of `sets` into `seen`, so many blocks deep.
fn statements(syntax: &dyn Syntax, sets: &[OptionSet], depth: usize) -> String {
    let lines = sets.iter().flat_map(|set| syntax.options(set)).collect();
    let lines = (0..depth).fold(lines, |lines, _| indented(lines));
    lines.into_iter().map(|line| line + "\n").collect()
}

fn rare_lists(syntax: &dyn Syntax, rare: &RareShortcut) -> String {
    let about = [
        "Every heap that is computed has one of the common values, unless it is listed as rare.",
        "Two common values never xor to a third. So only a split that leaves a rare heap can reach",
        "a common value, and a common heap has the least common value that it does not reach.",
    ];
    let names: &[&str] = match rare.common.len() {
        1 => &["COMMON"],
        _ => &["COMMON_EVEN", "COMMON_ODD"],
    };
    let mut text = commented(syntax, &about.map(str::to_owned));
    for (name, values) in names.iter().zip(&rare.common) {
        text += &declaration(syntax, name, values);
    }
    text + &declaration(syntax, RARE, &rare.heaps)
}
