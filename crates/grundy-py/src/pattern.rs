//! A pattern in the form that `grundy._results.read_pattern` reads, and what its law is asked.

use grundy::law_form::LawStatement;
use grundy::{Error, ErrorKind, Nimber, Pattern};
use grundy_report::emit;
use grundy_report::record::json_line;
use pyo3::prelude::*;
use serde_json::json;

use crate::errors::to_exception;
use crate::keywords::with_keywords;
use crate::source::language_named;

/// The command's JSON for `pattern`, with the certificate and the report's `text` beside it. A law
/// also gets its parts, as text that pickles, and the `name` of its game.
pub(crate) fn pattern_json(pattern: &Pattern, name: &str, text: &str) -> String {
    let mut fields = json!(pattern);
    fields["text"] = with_keywords(text).into();
    fields["certificate"] = pattern.certificate().into();
    if let Some(law) = &pattern.law {
        fields["law"]["_statement"] = json_line(law.statement()).into();
        fields["law"]["_game"] = name.into();
    }
    fields.to_string()
}

/// The parts of a `grundy.Law`.
#[pyclass(frozen, module = "grundy._native")]
pub(crate) struct Law(LawStatement);

#[pymethods]
impl Law {
    #[new]
    fn new(statement: &str) -> PyResult<Self> {
        serde_json::from_str(statement).map(Self).map_err(bad_input)
    }

    fn value(&self, py: Python<'_>, n: u64) -> Option<u64> {
        py.detach(|| self.0.value(n)).map(|Nimber(value)| value)
    }

    fn loses(&self, py: Python<'_>, n: u64) -> Option<bool> {
        py.detach(|| self.0.loses(n))
    }

    /// Its source in `language`, with the name of its `game` in a comment.
    fn emit(&self, language: &str, game: &str) -> PyResult<String> {
        let language = language_named(language)?;
        Ok(emit::law_source(language, game, &self.0))
    }
}

fn bad_input(problem: impl std::fmt::Display) -> PyErr {
    to_exception(Error::new(ErrorKind::Input, problem))
}
