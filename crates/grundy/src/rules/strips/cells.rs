//! Rows of cells with repetition: `X..X`, `.{1000}`, `(XO){20}`. Boards, moves and patterns all use it.

use crate::base::{MAX_SIZE, parse_number};

/// Characters that are never symbols, beside white space.
pub(crate) const RESERVED: &str = "?|>/,[](){}";

/// What is wrong with a row, and at which character, from 0.
pub(crate) struct Fault {
    pub at: usize,
    pub message: String,
    pub is_limit: bool,
}

/// The runs that `text` spells, at most `most` of them. `symbol` reads a character, given the cells before it.
pub(crate) fn expand<T: Copy>(
    text: &str,
    most: usize,
    mut symbol: impl FnMut(char, u64) -> Result<T, String>,
) -> Result<Vec<(T, u64)>, Fault> {
    let mut runs: Vec<(T, u64)> = Vec::new();
    // Where each open group starts, and what a count would repeat.
    let (mut groups, mut repeatable, mut cells) = (Vec::new(), None, 0u64);
    let mut chars = text.chars().enumerate();
    while let Some((at, c)) = chars.next() {
        let fault = |message: String| Fault {
            at,
            message,
            is_limit: false,
        };
        let too_many = || Fault {
            at,
            message: format!("it has more than the limit of {most} runs of cells"),
            is_limit: true,
        };
        match c {
            '(' => {
                groups.push((runs.len(), at));
                repeatable = None;
            }
            ')' => {
                repeatable = Some(
                    groups
                        .pop()
                        .ok_or_else(|| fault("this `)` closes no `(`".into()))?
                        .0,
                )
            }
            '{' => {
                let first = repeatable.take().ok_or_else(|| {
                    fault("a count must follow a cell or a group, as in `.{5}` or `(XO){5}`".into())
                })?;
                let mut closed = false;
                let inside: String = chars
                    .by_ref()
                    .map(|(_, c)| c)
                    .take_while(|&c| !std::mem::replace(&mut closed, c == '}') && !closed)
                    .collect();
                let count = if closed {
                    parse_number(&inside).map_err(|error| fault(error.to_string()))?
                } else {
                    return Err(fault("this `{` is never closed with `}`".into()));
                };
                let (group, once) = (
                    first..runs.len(),
                    runs[first..].iter().map(|run| run.1).sum::<u64>(),
                );
                cells = (cells - once).saturating_add(once.saturating_mul(count));
                match &mut runs[first..] {
                    _ if cells > MAX_SIZE => {}
                    [] => {}
                    [run] => run.1 *= count,
                    _ if count == 0 => runs.truncate(first),
                    _ if (group.len() as u64).saturating_mul(count) > (most - first) as u64 => {
                        return Err(too_many());
                    }
                    _ => (1..count).for_each(|_| runs.extend_from_within(group.clone())),
                }
            }
            _ if runs.len() >= most => return Err(too_many()),
            _ => {
                let (c, count) = if c == '…' { ('.', 3) } else { (c, 1) };
                repeatable = Some(runs.len());
                runs.push((symbol(c, cells).map_err(fault)?, count));
                cells += count;
            }
        }
        if cells > MAX_SIZE {
            return Err(fault("it is too long: strips go up to 10^18 cells".into()));
        }
    }
    groups.pop().map_or(Ok(runs), |(_, at)| {
        Err(Fault {
            at,
            message: "this `(` is never closed with `)`".into(),
            is_limit: false,
        })
    })
}
