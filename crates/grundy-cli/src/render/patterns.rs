//! Patterns and summaries as text.

use grundy::{Formula, Pattern, Status, Summary};

use super::{Screen, columns, counted, plain};

/// A longer period is not written out, nor are more exceptions.
const MOST_LISTED: u64 = 160;

/// The period, preperiod and saltus, in words.
pub(crate) fn shape(formula: &Formula) -> String {
    let saltus = match formula.saltus() {
        Some(0) => String::new(),
        Some(saltus) => format!(", saltus {saltus}"),
        None => ", a saltus for each residue".into(),
    };
    format!(
        "period {}{saltus}, preperiod {}",
        formula.period(),
        formula.preperiod()
    )
}

/// The status, a formula for the heaps or for each kind of segment, and the losing sizes.
pub fn pattern(name: &str, pattern: &Pattern) -> String {
    let (name, last) = (plain(name), pattern.computed_to);
    let mut text = match &pattern.status {
        Status::Proved(proved) => format!(
            "proved for every n: {name} has {}\n",
            shape(proved.formula())
        ),
        Status::Conjectured(formula) => {
            format!(
                "conjectured, not proved: up to n = {last}, {name} has {}\n",
                shape(formula)
            )
        }
        Status::None => format!(
            "no pattern found: {name} shows none up to n = {last} (--limit looks further)\n"
        ),
    };
    let width = pattern
        .kinds
        .iter()
        .map(|(kind, _)| kind.chars().count() + 3)
        .max()
        .unwrap_or(0);
    let heaps = [("n".to_owned(), pattern.status.clone())];
    for (kind, status) in if pattern.kinds.is_empty() {
        &heaps[..]
    } else {
        &pattern.kinds
    } {
        if let Some(formula) = status
            .formula()
            .filter(|formula| formula.values().is_some())
        {
            let label = format!("  {:width$} =", format!("G({kind})"));
            let doubt = if pattern.status.name() == status.name() {
                ""
            } else {
                " (conjectured)"
            };
            text += &format!("{}{doubt}\n", expression(&label, formula).trim_end());
        }
    }
    text + &losing(pattern)
}

/// The formula continued to any `n`, even one before its preperiod.
fn continued(formula: &Formula, n: u64) -> i128 {
    let periods = formula
        .preperiod()
        .saturating_sub(n)
        .div_ceil(formula.period());
    i128::from(
        formula
            .value(n + periods * formula.period())
            .unwrap_or_default()
            .0,
    ) - i128::from(periods) * i128::from(formula.saltus_at(n))
}

fn expression(label: &str, formula: &Formula) -> String {
    let (period, values) = (formula.period(), formula.values().unwrap_or_default());
    if period > MOST_LISTED {
        return format!(
            "{label} G(n - {period}){} from n = {}",
            formula
                .saltus()
                .filter(|&s| s > 0)
                .map_or(String::new(), |s| format!(" + {s}")),
            values.len()
        );
    }
    let list = |items: Vec<i128>| {
        format!(
            "[{}][n mod {period}]",
            Screen::PLAIN
                .wrap("", items.iter().map(i128::to_string))
                .trim()
                .replace(',', "")
        )
    };
    let bases: Vec<i128> = (0..period).map(|n| continued(formula, n)).collect();
    let offsets: Vec<i128> = (0..).zip(&bases).map(|(n, base)| base - n).collect();
    let plus = |number: i128| {
        if number == 0 {
            String::new()
        } else {
            format!(" {} {}", if number < 0 { '-' } else { '+' }, number.abs())
        }
    };
    let rule = match (period, formula.saltus()) {
        (1, Some(0)) => bases[0].to_string(),
        (1, Some(1)) => format!("n{}", plus(bases[0])),
        (1, Some(saltus)) => format!("{saltus} n{}", plus(bases[0])),
        (_, Some(0)) if offsets.iter().all(|&offset| offset == 0) => format!("n mod {period}"),
        (_, Some(0)) => list(bases),
        (_, Some(saltus)) if saltus == period => format!("n + {}", list(offsets)),
        (_, Some(saltus)) => format!("{} + {saltus} (n div {period})", list(bases)),
        (_, None) => format!(
            "{} + {} (n div {period})",
            list(bases),
            list((0..period).map(|n| formula.saltus_at(n).into()).collect())
        ),
    };
    let exceptions: Vec<u64> = (0..formula.preperiod())
        .filter(|&n| continued(formula, n) != values[n as usize].into())
        .collect();
    let spell = |&n: &u64| format!("G({n}) = {}", values[n as usize]);
    match exceptions[..] {
        [] => format!("{label} {rule}"),
        [n] if rule.len() < 50 => {
            format!("{label} {rule}, except {} at n = {n}", values[n as usize])
        }
        [.., last] if exceptions.len() as u64 > MOST_LISTED / 4 => {
            format!(
                "{label} {rule}\n  with {} exceptions, the last at n = {last}",
                exceptions.len()
            )
        }
        _ => format!(
            "{label} {rule}\n{}",
            Screen::PLAIN.wrap("  except", exceptions.iter().map(spell))
        ),
    }
}

fn losing(pattern: &Pattern) -> String {
    let noun = if pattern.kinds.is_empty() {
        "losing heap"
    } else {
        "losing empty strip"
    };
    let (summary, numbers) = (&pattern.summary, |sizes: &[u64]| {
        sizes.iter().map(u64::to_string).collect::<Vec<_>>()
    });
    if let Status::Proved(proved) = &pattern.status
        && let formula = proved.formula()
        && let Some(values) = formula.values()
    {
        let (period, zeros) = (
            formula.period(),
            (0..values.len() as u64).filter(|&n| values[n as usize] == 0),
        );
        let (recurring, single): (Vec<u64>, Vec<u64>) =
            zeros.partition(|&n| n >= formula.preperiod() && formula.saltus_at(n) == 0);
        let mut residues: Vec<u64> = recurring.iter().map(|n| n % period).collect();
        residues.sort_unstable();
        // The residues describe the sizes from the last one in them that does not lose.
        let in_residues = |n: &u64| residues.binary_search(&(n % period)).is_ok();
        let from = (0..formula.preperiod())
            .rfind(|n| in_residues(n) && values[*n as usize] != 0)
            .map_or(0, |n| n + 1);
        let single: Vec<u64> = single
            .into_iter()
            .filter(|n| *n < from || !in_residues(n))
            .collect();
        if (single.len() + residues.len()) as u64 <= MOST_LISTED {
            let mut items = numbers(&single);
            let every = if period == 1 {
                "every n".into()
            } else {
                format!("n mod {period} = {}", numbers(&residues).join(" or "))
            };
            items.extend((!residues.is_empty()).then(|| {
                if from > 0 {
                    format!("{every} from {from} on")
                } else {
                    every
                }
            }));
            return Screen::PLAIN.wrap(
                &format!("{noun}s:{}", if residues.is_empty() { " only" } else { "" }),
                items,
            );
        }
    }
    let label = format!(
        "{} up to {}, the last at {}",
        counted(summary.zero_count, noun),
        summary.n,
        summary.last_zero
    );
    if summary.zero_count > pattern.first_losing.len() as u64 {
        label + "\n"
    } else {
        Screen::PLAIN.wrap(&(label + ":"), numbers(&pattern.first_losing))
    }
}

pub(crate) fn summary(summary: &Summary) -> String {
    let distinct = summary.histogram.iter().filter(|&&count| count > 0).count() as u64;
    let rows = [
        ("sizes", format!("0 to {}", summary.n)),
        ("last value", summary.last.to_string()),
        (
            "largest value",
            format!("{}, first at {}", summary.max, summary.max_at),
        ),
        (
            "losing sizes",
            format!("{}, the last at {}", summary.zero_count, summary.last_zero),
        ),
        (
            "histogram",
            format!(
                "{} (--json lists their counts)",
                counted(distinct, "distinct value")
            ),
        ),
        ("crc32", format!("{:08x}", summary.crc32)),
    ];
    columns(&rows.map(|(name, value)| vec![name.into(), value]), "")
}
