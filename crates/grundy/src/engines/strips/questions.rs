//! Gives each question the whole budget. One that runs out is put again by other means, if those
//! may do better, so a question has to bear being put several times.

use super::engine::StripEngine;
use super::fast::Means;
use crate::base::{ErrorKind, Limit, Result};
use crate::search;

/// How one try at a question ended.
struct QuestionTry<T> {
    result: Result<T>,
    /// Whether it ran out where the memo alone might not.
    is_memo_worth_trying: bool,
}

impl StripEngine {
    /// Puts a question that builds on those before it, as the sizes of a table do.
    pub(super) fn ask<T>(&mut self, mut question: impl FnMut(&mut Self) -> Result<T>) -> Result<T> {
        let attempt = self.attempt(Means::Both, &mut question);
        self.conclude(attempt, question)
    }

    /// Puts a question that is answered if a new solver would answer it. The fast search chooses
    /// its method from all that it has seen, so earlier questions may cost this one positions.
    pub(super) fn ask_as_if_alone<T>(
        &mut self,
        mut question: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let searches = self.valuer.fast_searches();
        let has_history = searches.iter().any(|search| search.has_taken_over());
        let mut attempt = self.attempt(Means::Both, &mut question);
        if has_history && limit_of(&attempt.result) == Some(Limit::Positions) {
            attempt = self.attempt(Means::Both, &mut question);
        }
        self.conclude(attempt, question)
    }

    fn conclude<T>(
        &mut self,
        attempt: QuestionTry<T>,
        question: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<T> {
        // Open ranges give patterns as long as the board, with which the memo is hopeless.
        if !attempt.is_memo_worth_trying || self.ruleset.is_open() {
            return attempt.result;
        }
        self.attempt(Means::MemoAlone, question).result
    }

    fn attempt<T>(
        &mut self,
        means: Means,
        mut question: impl FnMut(&mut Self) -> Result<T>,
    ) -> QuestionTry<T> {
        let mut is_memo_worth_trying = false;
        let with_fast_searches = |engine: &mut Self| {
            for search in engine.valuer.fast_searches() {
                search.begin_question(means);
            }
            let result = question(engine);
            let is_refused = matches!(&result, Err(error) if error.kind() == ErrorKind::Limit);
            is_memo_worth_trying = false;
            if is_refused {
                for search in engine.valuer.fast_searches() {
                    is_memo_worth_trying |= search.may_be_outdone(limit_of(&result));
                    // A question that is refused neither helps nor hinders the next.
                    search.forget();
                }
            }
            result
        };
        let result = search::ask(self, |engine| engine.valuer.memos(), with_fast_searches);
        let is_cancelled = self.budget.is_cancelled();
        QuestionTry {
            result,
            is_memo_worth_trying: is_memo_worth_trying && !is_cancelled,
        }
    }
}

/// The limit that `result` ran into, if users can raise it.
fn limit_of<T>(result: &Result<T>) -> Option<Limit> {
    result.as_ref().err()?.limit()
}
