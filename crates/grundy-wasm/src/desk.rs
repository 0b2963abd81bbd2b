//! The questions that the page asks, and who answers each.

use grundy::{Game, Solver};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::about::{About, catalogue};
use crate::explore::{
    EmittedSource, FileFormat, Findings, Scope, SourceLanguage, TypedScope, send_file, send_values,
};
use crate::failure::{Failure, Result};
use crate::host::Host;
use crate::play::{
    Analysis, Edit, Record, Replay, Scene, Spot, best_move, choices_at, edited, typed_move,
};
use crate::setting::Setting;

#[derive(Deserialize)]
struct Request {
    question: Question,
    #[serde(default)]
    setting: Setting,
    /// For a question about a position.
    #[serde(default)]
    record: Record,
    /// For a question about values.
    #[serde(default)]
    scope: TypedScope,
}

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
enum Question {
    Catalogue,
    About,

    Scene,
    Choices { spot: Spot },
    TypedMove { text: String },
    Edit { edits: Vec<Edit> },
    Analysis { hints: bool },
    BestMove,

    Outline,
    Values,
    File { format: FileFormat },
    Findings,
    Source { language: SourceLanguage },
}

/// All that tells one solver from another.
#[derive(PartialEq)]
struct SolverKey {
    setting: Setting,
    family: Option<String>,
    limit: Option<u64>,
}

/// Answers the page's questions, one at a time.
pub struct Desk<H> {
    host: H,
    /// The solver of the latest question, whose tables may serve the next.
    kept: Option<(SolverKey, Solver)>,
}

impl<H: Host> Desk<H> {
    /// A desk that tells `host` how its work goes.
    pub fn new(host: H) -> Self {
        Self { host, kept: None }
    }

    /// The reply to a `request`, both as JSON. A reply is `{"answer": ...}` or `{"failure": ...}`.
    pub fn ask(&mut self, request: &str) -> String {
        let request =
            serde_json::from_str(request).map_err(|error| Failure::new(error.to_string()));
        let reply = match request.and_then(|request| self.answer(&request)) {
            Ok(answer) => serde_json::json!({ "answer": answer }),
            Err(failure) => serde_json::json!({ "failure": failure }),
        };
        reply.to_string()
    }

    fn answer(&mut self, request: &Request) -> Result<Value> {
        let setting = &request.setting;
        let replay = || request.record.replay(&setting.game()?);
        let scope = || Scope::new(setting, &request.scope);
        let host = self.host.clone();
        match &request.question {
            Question::Catalogue => json(catalogue()?),
            Question::About => json(About::of(setting)?),

            Question::Scene => json(Scene::of(replay()?)),
            Question::Choices { spot } => json(choices_at(&replay()?, *spot)?),
            Question::TypedMove { text } => json(typed_move(&replay()?, text)?),
            Question::Edit { edits } => json(edited(replay()?, edits)?),
            Question::Analysis { hints } => {
                let replay = replay()?;
                json(Analysis::of(
                    self.player(setting, &replay)?,
                    &replay,
                    *hints,
                )?)
            }
            Question::BestMove => {
                let replay = replay()?;
                json(best_move(self.player(setting, &replay)?, &replay)?)
            }

            Question::Outline => json(scope()?.outline(setting)?),
            Question::Values => {
                let scope = scope()?;
                json(send_values(self.explorer(setting, &scope)?, &scope, &host)?)
            }
            Question::File { format } => {
                let scope = scope()?;
                json(send_file(
                    self.explorer(setting, &scope)?,
                    &scope,
                    *format,
                    &host,
                )?)
            }
            Question::Findings => json(Findings::of(self.explorer(setting, &scope()?)?)?),
            Question::Source { language } => {
                let scope = scope()?;
                json(EmittedSource::of(
                    self.explorer(setting, &scope)?,
                    &scope,
                    *language,
                )?)
            }
        }
    }

    fn player(&mut self, setting: &Setting, replay: &Replay) -> Result<&mut Solver> {
        self.solver(setting, replay.current.game(), setting.limit()?)
    }

    fn explorer(&mut self, setting: &Setting, scope: &Scope) -> Result<&mut Solver> {
        self.solver(setting, &scope.game, scope.limit)
    }

    fn solver(
        &mut self,
        setting: &Setting,
        game: &Game,
        limit: Option<u64>,
    ) -> Result<&mut Solver> {
        let key = SolverKey {
            setting: setting.clone(),
            family: game.family().map(String::from),
            limit,
        };
        let solver = match self.kept.take().filter(|(kept, _)| *kept == key) {
            Some((_, solver)) => solver,
            None => Solver::with_options(game, &setting.options(limit, &self.host)?),
        };
        Ok(&mut self.kept.insert((key, solver)).1)
    }
}

fn json(answer: impl Serialize) -> Result<Value> {
    serde_json::to_value(answer).map_err(|error| Failure::new(error.to_string()))
}
