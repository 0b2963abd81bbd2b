//! Games, by name, code, set or rule file.

use std::path::Path;
use std::sync::Arc;

use crate::error::{closest, excerpt};
use crate::heaps::HeapSystem;
use crate::parse::board::BoardReader;
use crate::parse::code::{Code, looks_like_code};
use crate::parse::rule_file::{MAX_BYTES, parse_rule_file};
use crate::parse::sets::parse_set;
use crate::parse::text::read_text;
use crate::strip::StripRules;
use crate::{Error, Position, Result};

/// The built-in games: the names that users type, a title, and a code or a rule file.
const BUILT_IN: [(&[&str], &str, &str); 9] = [
    (
        &["treblecross"],
        "",
        include_str!("../games/treblecross.toml"),
    ),
    (
        &["no-more-tic-tac-toe", "nmttt"],
        "",
        include_str!("../games/no-more-tic-tac-toe.toml"),
    ),
    (&["nim"], "Nim", "0.[3]"),
    (&["kayles"], "Kayles", "0.77"),
    (&["dawsons-chess"], "Dawson's Chess", "0.137"),
    (&["dawsons-kayles"], "Dawson's Kayles", "0.07"),
    (&["officers"], "Officers", "0.6"),
    (&["grundy", "grundys-game"], "Grundy's Game", "4!.0"),
    (&["lasker", "laskers-nim"], "Lasker's Nim", "4.[3]"),
];

/// The rules of an impartial game, played on heaps or on strips of cells. It is cheap to clone.
#[derive(Clone, Debug)]
pub struct Game {
    name: Arc<str>,
    /// The shortest code, or the rule file's text.
    source: Arc<str>,
    pub(crate) form: Form,
}

#[derive(Clone, Debug)]
pub(crate) enum Form {
    Heaps(Arc<HeapSystem>),
    Strips {
        rules: Arc<StripRules>,
        reader: Arc<BoardReader>,
        ring: bool,
    },
}

impl Game {
    /// The game that `spec` states: a name such as `treblecross`, a code such as `0.77` or `4!.0`, a set such as
    /// `sub:1,3,4`, or the path of a rule file.
    pub fn new(spec: &str) -> Result<Self> {
        let trimmed = spec.trim();
        let key = |name: &str| name.to_lowercase().replace(['-', '_', ' ', '\'', '’'], "");
        let typed = key(trimmed);
        if let Some(&(_, title, source)) = BUILT_IN
            .iter()
            .find(|(names, ..)| names.iter().any(|name| key(name) == typed))
        {
            return if title.is_empty() {
                Self::from_rules(source)
            } else {
                Ok(Self {
                    name: title.into(),
                    ..Self::from_code(source)?
                })
            };
        }
        let path = Path::new(spec);
        if path
            .extension()
            .is_some_and(|ending| ending.eq_ignore_ascii_case("toml"))
            || trimmed.contains(['/', '\\'])
        {
            return Self::from_file(path);
        }
        match Self::from_code(trimmed) {
            Err(_) if path.is_file() => Self::from_file(path),
            result => result,
        }
    }

    /// The game of a code or a set.
    pub(crate) fn from_code(text: &str) -> Result<Self> {
        let (code, system) = match parse_set(text) {
            Some(set) => set?,
            None if looks_like_code(text) => {
                Code::parse(text).map(|code| (code.to_string(), code.system()))?
            }
            None => {
                let names = BUILT_IN
                    .iter()
                    .flat_map(|(names, ..)| names.iter().copied());
                let mend = closest(text, names).map_or(
                    "give a name, a code such as 0.77, a set such as sub:1,3,4, or a .toml file"
                        .into(),
                    |name| format!("did you mean `{name}`?"),
                );
                return Err(Error::input(format!(
                    "unknown game `{}`; {mend}",
                    excerpt(text)
                )));
            }
        };
        Ok(Self {
            name: code.as_str().into(),
            source: code.into(),
            form: Form::Heaps(Arc::new(system)),
        })
    }

    fn from_file(path: &Path) -> Result<Self> {
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        Self::parse_rules(&read_text(path, MAX_BYTES)?, &stem)
            .map_err(|error| error.at(path.display()))
    }

    /// The strip game that the text of a rule file states.
    ///
    /// ```
    /// let flip = grundy::Game::from_rules("empty = '+'\nmoves = ['++ -> --']")?;
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn from_rules(text: &str) -> Result<Self> {
        Self::parse_rules(text, "Strip game")
    }

    fn parse_rules(text: &str, unnamed: &str) -> Result<Self> {
        let (name, rules) = parse_rule_file(text)?;
        let form = Form::Strips {
            reader: Arc::new(BoardReader::new(&rules.symbols)),
            rules: Arc::new(rules),
            ring: false,
        };
        Ok(Self {
            name: name.as_deref().unwrap_or(unnamed).into(),
            source: text.into(),
            form,
        })
    }

    /// The names of the built-in games.
    pub fn built_in() -> impl Iterator<Item = &'static str> {
        BUILT_IN.iter().map(|(names, ..)| names[0])
    }

    /// The same strip game, with the two ends of each strip joined.
    pub fn ring(mut self) -> Result<Self> {
        match &mut self.form {
            Form::Strips { ring, .. } => *ring = true,
            Form::Heaps(_) => {
                return Err(Error::input(format!(
                    "{} is a heap game; only a strip game can be played on a ring",
                    self.name
                )));
            }
        }
        Ok(self)
    }

    /// The same game under another name.
    pub fn named(self, name: &str) -> Self {
        Self {
            name: name.into(),
            ..self
        }
    }

    /// The game's title, or else its code.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// For a heap game, its code or set in the shortest form.
    pub fn code(&self) -> Option<&str> {
        matches!(self.form, Form::Heaps(_)).then_some(&self.source)
    }

    /// For a strip game, the text of its rule file.
    pub fn rules(&self) -> Option<&str> {
        matches!(self.form, Form::Strips { .. }).then_some(&self.source)
    }

    /// Whether it is played on rings.
    pub fn is_ring(&self) -> bool {
        matches!(self.form, Form::Strips { ring: true, .. })
    }

    /// Whether `other` has the same rules, stated the same way.
    pub(crate) fn same_as(&self, other: &Self) -> bool {
        self.source == other.source && self.is_ring() == other.is_ring()
    }

    /// The sum of `parts`: heap sizes such as `12` or `1e18`, or boards such as `X..X`, `.{1000}X` or `20`.
    pub fn position(&self, parts: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Position> {
        Position::parse(self, parts)
    }
}

impl std::str::FromStr for Game {
    type Err = Error;

    fn from_str(spec: &str) -> Result<Self> {
        Self::new(spec)
    }
}
