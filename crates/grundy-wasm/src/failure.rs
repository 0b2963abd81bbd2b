//! Errors and warnings as the page shows them: with their place, and with its own names for flags.

use grundy::{Error, ErrorKind};
use serde::Serialize;

pub(crate) type Result<T> = std::result::Result<T, Failure>;

/// The command's flags, and what the page has in their place. A longer phrase comes before any
/// that it holds.
const OWN_NAMES: [(&str, &str); 7] = [
    (
        "raise the limit with --max-memory",
        "the page has 1 GiB, and the grundy command can use more",
    ),
    ("--max-memory", "the grundy command, with more memory,"),
    ("--max-positions", "“Most positions” under Limits"),
    ("--limit", "“Largest size” under Limits"),
    ("--conjecture", "the grundy command's --conjecture"),
    ("--from", "“From” at"),
    ("--of", "the family"),
];

/// `text` with the page's names for the command's flags.
pub(crate) fn without_flags(text: &str) -> String {
    let rename = |text: String, (flag, name): &(&str, &str)| text.replace(flag, name);
    OWN_NAMES.iter().fold(text.to_owned(), rename)
}

/// An error or a warning.
#[derive(Debug, Serialize)]
pub(crate) struct Remark {
    message: String,
    /// Where it is in a rule file.
    place: Option<Place>,
}

/// Both count from 1, and a column counts characters.
#[derive(Debug, Serialize)]
struct Place {
    line: u32,
    column: u32,
}

impl Remark {
    /// The library's `message`. One about a rule file starts with its line and column.
    pub fn new(message: &str) -> Self {
        let place = || {
            let (line, rest) = message.strip_prefix("line ")?.split_once(", column ")?;
            let (column, _) = rest.split_once(": ")?;
            Some(Place {
                line: line.parse().ok()?,
                column: column.parse().ok()?,
            })
        };
        Self {
            message: message.to_owned(),
            place: place(),
        }
    }
}

/// What a failure is about, so that the page can show it beside that.
#[derive(Clone, Copy, Debug, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Culprit {
    Game,
    Position,
    /// The moves that are said to have been made.
    Moves,
    Limit,
    Question,
}

/// Why a question has no answer.
#[derive(Debug, Serialize)]
pub(crate) struct Failure {
    culprit: Culprit,
    #[serde(flatten)]
    remark: Remark,
}

impl Failure {
    /// The question cannot be answered, for the reason in `message`.
    pub fn new(message: impl AsRef<str>) -> Self {
        Self {
            culprit: Culprit::Question,
            remark: Remark::new(message.as_ref()),
        }
    }

    /// A function that lays an error at the door of `culprit`.
    pub fn blaming<E: Into<Self>>(culprit: Culprit) -> impl Fn(E) -> Self {
        move |error| Self {
            culprit,
            ..error.into()
        }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        // The problem may quote the user, whose text must stay as it is. A mend never does.
        let mut failure = Self::new(match error.mend() {
            Some(mend) => format!("{}; {}", error.problem(), without_flags(mend)),
            None => error.problem().to_owned(),
        });
        if error.kind() == ErrorKind::Limit {
            failure.culprit = Culprit::Limit;
        }
        failure
    }
}
