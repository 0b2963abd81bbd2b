//! Explains a move function's position, from the answer and from the function's own options.

use std::collections::HashSet;

use grundy::{Answer, Nimber, SearchMove};
use grundy_report::explanation::{
    FunctionFacts, FunctionGrounds, MOST_EXPLAINED, MOST_MISERE_OPTIONS, MOST_ROWS, MOST_VALUED,
    MOST_WITNESSED, Mex, ValuedOption, of_move_function, word_function_move,
};
use grundy_report::screen::Screen;
use pyo3::prelude::*;

use super::key::Key;
use super::misere_search::MisereSearch;
use super::move_function::shown_in_brief;
use super::runner::Runner;
use super::search::Search;
use super::special::Win;

/// What a move leaves of its part. `None` for the move `WIN`.
type Leaves = Option<Vec<Key>>;

impl Search {
    pub(super) fn explanation(
        &self,
        position: &Bound<'_, PyAny>,
        max_moves: usize,
    ) -> PyResult<String> {
        let py = position.py();
        // One winning move is shown in the reason, even if none is to be listed.
        let answer = self.runner.run(py, |search| {
            search.solve(self.runner.parts_of(position), max_moves.max(1))
        })?;
        let parts = self.runner.all_parts_of(position)?;
        let values = self.values(py, &parts)?;
        let Some(quiet) = values.iter().copied().collect::<Option<Vec<u64>>>() else {
            let hot_part = values.iter().take_while(|value| value.is_some()).count() + 1;
            let grounds = FunctionGrounds::WinAtOnce(hot_part);
            return Ok(text(py, &parts, &answer, max_moves, grounds, Vec::new()));
        };

        let mut mexes = Vec::new();
        for (index, part) in parts.iter().enumerate().take(MOST_ROWS) {
            if mexes.len() < MOST_EXPLAINED && !parts[..index].contains(part) {
                mexes.push(self.mex(py, index + 1, part, quiet[index])?);
            }
        }
        let before = rows(py, &parts, quiet);
        let mut after = None;
        if let Some(played) = answer.winning_moves.first() {
            let leaves = played.leaves.as_deref().unwrap_or_default();
            let values = self.values(py, leaves)?.into_iter().flatten();
            let mut left = before.clone();
            left.splice(played.part - 1..played.part, rows(py, leaves, values));
            after = Some((word_move(py, &parts, played), left));
        }
        let grounds = FunctionGrounds::Values { before, after };
        Ok(text(py, &parts, &answer, max_moves, grounds, mexes))
    }

    fn values(&self, py: Python<'_>, parts: &[Key]) -> PyResult<Vec<Option<u64>>> {
        self.runner.run(py, |search| {
            let value = |part: &Key| Ok(search.value(part.clone())?.map(|Nimber(value)| value));
            parts.iter().map(value).collect()
        })
    }

    /// The first options of `part` and, past those, one of each of the least values. The search has
    /// valued them all already.
    fn mex(&self, py: Python<'_>, number: usize, part: &Key, value: u64) -> PyResult<Mex> {
        let mut mex = Mex {
            name: format!("part {number}"),
            value,
            options: Vec::new(),
            is_whole: true,
        };
        let mut missing: HashSet<u64> = (0..value.min(MOST_WITNESSED)).collect();
        let mut listed = HashSet::new();
        for leaves in options_of(py, &self.runner, part)? {
            let leaves = leaves?;
            let values = self.values(py, leaves.as_deref().unwrap_or_default())?;
            let terms: Option<Vec<u64>> = values.into_iter().collect();
            let xor = |terms: &Vec<u64>| terms.iter().fold(0, |sum, term| sum ^ term);
            let is_witness = terms
                .as_ref()
                .is_some_and(|terms| missing.remove(&xor(terms)));
            mex.is_whole &= mex.options.len() < MOST_VALUED;
            if mex.is_whole || is_witness {
                let words = word_choice(py, part, &leaves);
                if listed.insert(leaves) {
                    mex.options.push(ValuedOption { words, terms });
                }
            }
            if !mex.is_whole && missing.is_empty() {
                break;
            }
        }
        Ok(mex)
    }
}

impl MisereSearch {
    pub(super) fn explanation(
        &self,
        position: &Bound<'_, PyAny>,
        max_moves: usize,
    ) -> PyResult<String> {
        let py = position.py();
        let answer = self.runner.run(py, |search| {
            search.solve(self.runner.parts_of(position), max_moves)
        })?;
        let parts = self.runner.all_parts_of(position)?;
        // A winner may be known where the values are past a limit.
        let mex = match self.mex(py, &parts) {
            Err(error) if is_past_limit(py, &error)? => None,
            mex => mex?,
        };
        let grounds = FunctionGrounds::Misere;
        Ok(text(
            py,
            &parts,
            &answer,
            max_moves,
            grounds,
            Vec::from_iter(mex),
        ))
    }

    /// Why the whole sum has its misère value. `None` if its options are many.
    fn mex(&self, py: Python<'_>, parts: &[Key]) -> PyResult<Option<Mex>> {
        let mut moves = Vec::new();
        for (index, part) in parts.iter().enumerate() {
            for leaves in options_of(py, &self.runner, part)? {
                if moves.len() == MOST_MISERE_OPTIONS {
                    return Ok(None);
                }
                moves.push((index, leaves?));
            }
        }
        let value_of = |sum: Vec<Key>| self.runner.run(py, |search| Ok(search.value(sum)?.0));
        let mut options = Vec::new();
        for (index, leaves) in moves {
            let choice = word_choice(py, &parts[index], &leaves);
            // After `WIN` the game is over, as it is in the sum of no parts.
            let after =
                leaves.map(|leaves| [&parts[..index], &leaves, &parts[index + 1..]].concat());
            options.push(ValuedOption {
                words: format!("part {}: {choice}", index + 1),
                terms: Some(vec![value_of(after.unwrap_or_default())?]),
            });
        }
        Ok(Some(Mex {
            name: "the position".to_owned(),
            value: value_of(parts.to_vec())?,
            options,
            is_whole: true,
        }))
    }
}

fn is_past_limit(py: Python<'_>, error: &PyErr) -> PyResult<bool> {
    let limit_error = py.import("grundy._errors")?.getattr("LimitError")?;
    error.value(py).is_instance(&limit_error)
}

/// Calls the move function for `part`, and gives each option as it is yielded.
fn options_of<'a, 'py, S>(
    py: Python<'py>,
    runner: &'a Runner<S>,
    part: &Key,
) -> PyResult<impl Iterator<Item = PyResult<Leaves>> + use<'a, 'py, S>> {
    let yielded = runner.function.bind(py).call1((part.object(py),))?;
    let options = (!yielded.is_none())
        .then(|| yielded.try_iter())
        .transpose()?;
    Ok(options.into_iter().flatten().map(move |option| {
        py.check_signals()?;
        let option = option?;
        if option.is_exact_instance_of::<Win>() {
            return Ok(None);
        }
        runner.all_parts_of(&option).map(Some)
    }))
}

/// The whole text, with the first `max_moves` winning moves of `answer`.
fn text(
    py: Python<'_>,
    parts: &[Key],
    answer: &Answer<SearchMove<Key>>,
    max_moves: usize,
    grounds: FunctionGrounds,
    mexes: Vec<Mex>,
) -> String {
    let listed = answer.winning_moves.iter().take(max_moves);
    let facts = FunctionFacts {
        outcome: answer.outcome,
        grounds,
        mexes,
        winning_moves: listed.map(|played| word_move(py, parts, played)).collect(),
        more_moves: answer.more_moves,
    };
    of_move_function(&facts, Screen::PLAIN)
}

fn rows(
    py: Python<'_>,
    parts: &[Key],
    values: impl IntoIterator<Item = u64>,
) -> Vec<(String, u64)> {
    let texts = parts.iter().map(|part| shown_in_brief(py, part));
    texts.zip(values).collect()
}

/// Such as `part 2: 8 -> 1 + 7`.
fn word_move(py: Python<'_>, parts: &[Key], played: &SearchMove<Key>) -> String {
    let choice = word_choice(py, &parts[played.part - 1], &played.leaves);
    format!("part {}: {choice}", played.part)
}

fn word_choice(py: Python<'_>, part: &Key, leaves: &Leaves) -> String {
    let texts = |leaves: &Vec<Key>| leaves.iter().map(|leaf| shown_in_brief(py, leaf)).collect();
    word_function_move(&shown_in_brief(py, part), leaves.as_ref().map(texts))
}
