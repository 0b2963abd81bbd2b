//! Writes and reads the text of a certificate.

use serde::{Deserialize, Serialize};

use crate::api::game::Game;
use crate::base::{Error, Result};
use crate::pattern::Pattern;
use crate::proof::{Candidate, Claim};

const FORMAT: &str = "grundy-certificate";
const VERSION: u64 = 1;
/// Whoever moves last wins.
const CONVENTION: &str = "normal";

/// A preperiod or a period must be below 2 to this power, so that the checker's sums of a few of
/// them cannot overflow.
const CLAIM_BITS: u32 = 56;

/// The fields are the keys of the JSON, in order.
#[derive(Serialize, Deserialize)]
pub(super) struct Certificate {
    format: String,
    version: u64,
    convention: String,
    /// A code such as `0.77`, or a subtraction set such as `sub:1,3,4`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    game: Option<String>,
    /// The text of a rule file.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    rules: Option<String>,
    #[serde(default)]
    ring: bool,
    /// The preperiod, period and saltus of single heaps, or of the empty strip.
    #[serde(flatten)]
    pub claim: Claim,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub kinds: Vec<KindClaim>,
    /// A preperiod and a period that all kinds of segment share, including those that `kinds` has
    /// no name for. The checker tests it like the rest.
    #[serde(rename = "common", default, skip_serializing_if = "Option::is_none")]
    shared: Option<(u64, u64)>,
}

/// The claim about one kind of segment.
#[derive(Serialize, Deserialize)]
pub(super) struct KindClaim {
    pub kind: String,
    #[serde(flatten)]
    pub claim: Claim,
}

/// The certificate for a `pattern` of `game`, if it is proved. `shared` is what all kinds of
/// segment follow.
pub(crate) fn write_certificate(
    game: &Game,
    pattern: &Pattern,
    shared: Option<Candidate>,
) -> Option<String> {
    let claim = Claim::of(pattern.status.proved()?.formula());
    let mut kinds = Vec::new();
    for (kind, status) in &pattern.kinds {
        kinds.push(KindClaim {
            kind: kind.clone(),
            claim: Claim::of(status.proved()?.formula()),
        });
    }
    let certificate = Certificate {
        format: FORMAT.into(),
        version: VERSION,
        convention: CONVENTION.into(),
        game: game.code().map(Into::into),
        rules: game.rules().map(Into::into),
        ring: game.is_ring(),
        claim,
        kinds,
        shared: shared.map(|shared| (shared.preperiod, shared.period)),
    };
    let json = serde_json::to_string_pretty(&certificate);
    Some(json.expect("numbers and strings always serialise") + "\n")
}

impl Certificate {
    pub fn parse(text: &str) -> Result<Self> {
        let malformed = |cause| Error::input(format!("not a certificate: {cause}"));
        // Another format or version may have other keys, so those two are looked at first.
        let json: serde_json::Value = serde_json::from_str(text).map_err(malformed)?;
        if json["format"] != FORMAT {
            let message = format!("not a certificate: its `format` should be \"{FORMAT}\"");
            return Err(Error::input(message));
        }
        if json["version"] != VERSION {
            return Err(Error::input(format!(
                "the certificate has format version {}; this grundy reads version {VERSION}",
                json["version"]
            )));
        }
        let certificate: Self = serde_json::from_str(text).map_err(malformed)?;
        if certificate.convention != CONVENTION {
            let message = format!("`convention` must be \"{CONVENTION}\"");
            return Err(Error::input(message));
        }
        Ok(certificate)
    }

    /// The game that it is about. No file is opened for it.
    pub fn game(&self) -> Result<Game> {
        let game = match (&self.game, &self.rules) {
            (Some(code), None) => Game::from_code(code).map_err(|error| error.at("game"))?,
            (None, Some(rules)) => Game::from_rules(rules).map_err(|error| error.at("rules"))?,
            _ => return Err(Error::input("a certificate needs either `game` or `rules`")),
        };
        if self.ring { game.ring() } else { Ok(game) }
    }

    /// What the checker starts from: a preperiod and a period of the whole heap system.
    pub fn candidate(&self) -> Result<Candidate> {
        let unusable = || {
            Error::input(format!(
                "a certificate needs a `preperiod`, and a `period` of at least 1, both below \
                 2^{CLAIM_BITS}"
            ))
        };
        let mut candidate = self.claim.candidate().ok_or_else(unusable)?;
        // Other kinds of segment may take longer to repeat than the empty strip does.
        if let Some((preperiod, period)) = self.shared {
            candidate = Candidate { preperiod, period };
        }
        let is_too_large = candidate.preperiod.max(candidate.period) >= 1 << CLAIM_BITS;
        if candidate.period == 0 || is_too_large {
            return Err(unusable());
        }
        Ok(candidate)
    }
}
