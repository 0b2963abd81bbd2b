//! Surveys: the patterns of many games, a row each.

mod codes;
mod row;
mod run;

pub use self::row::SurveyRow;
pub use self::run::Survey;
