//! The pattern in a game's values, and source that rests on it.

use grundy::{Solver, Status};
use grundy_report::emit::{self, Language};
use grundy_report::pattern;
use serde::{Deserialize, Serialize};

use super::scope::Scope;
use crate::failure::{Result, without_flags};

#[derive(Serialize)]
pub(crate) struct Findings {
    /// `proved`, `conjectured` or `none`. A law is conjectured.
    certainty: &'static str,
    /// As `grundy pattern` prints it.
    report: String,
    /// That of the values, if they have one. In misère play they never do.
    period: Option<String>,
    certificate: Option<String>,
}

impl Findings {
    pub fn of(solver: &mut Solver) -> Result<Self> {
        let found = solver.pattern()?;
        let formula = found.status.formula().filter(|_| found.quotient.is_none());
        Ok(Self {
            certainty: match found.status {
                Status::None if found.law.is_some() => "conjectured",
                _ => found.status.name(),
            },
            report: without_flags(&pattern::of_game(solver.game(), &found)),
            period: formula.map(|formula| formula.period().to_string()),
            certificate: found.certificate().map(String::from),
        })
    }
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum SourceLanguage {
    Cpp,
    Python,
    Rust,
}

#[derive(Serialize)]
pub(crate) struct EmittedSource {
    text: String,
    warnings: Vec<String>,
}

impl EmittedSource {
    /// As `grundy pattern --emit` prints it, with the limit of `scope`.
    pub fn of(solver: &mut Solver, scope: &Scope, language: SourceLanguage) -> Result<Self> {
        let language = match language {
            SourceLanguage::Cpp => Language::Cpp,
            SourceLanguage::Python => Language::Python,
            SourceLanguage::Rust => Language::Rust,
        };
        let found = solver.pattern()?;
        let source = emit::source(language, solver, &found, scope.limit)?;
        Ok(Self {
            text: source.text,
            warnings: source
                .warnings
                .iter()
                .map(|each| without_flags(each))
                .collect(),
        })
    }
}
