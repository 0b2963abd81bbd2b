//! Certificates: the rules and a claim, in JSON. `docs/patterns.md` describes the format.

use serde::{Deserialize, Serialize};

use crate::api::{Game, Solver};
use crate::base::{Error, ErrorKind, Options, Result};
use crate::proof::Views;
use crate::proof::{Claim, FULL_EFFORT, GuySmith, Proof, Proved, Verdict, too_far};
use crate::values::Table;

const FORMAT: &str = "grundy-certificate";
const VERSION: u64 = 1;
const CONVENTION: &str = "normal";

/// A plain period whose proof needs more heaps than this is checked in bounded memory.
const HELD: u64 = 1 << 25;

#[derive(Serialize, Deserialize)]
struct KindClaim {
    kind: String,
    #[serde(flatten)]
    claim: Claim,
}

#[derive(Serialize, Deserialize)]
struct Certificate {
    format: String,
    version: u64,
    convention: String,
    /// A code or a set.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    game: Option<String>,
    /// The text of a rule file.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    rules: Option<String>,
    #[serde(default)]
    ring: bool,
    #[serde(flatten)]
    claim: Claim,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    kinds: Vec<KindClaim>,
    /// A preperiod and a period that all kinds of segment share, named or not. The checker tests it like the rest.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    common: Option<(u64, u64)>,
}

/// The certificate for `proved`, the empty strip's or the heap's formula, and those of the named `kinds`.
pub(crate) fn write_certificate(
    game: &Game,
    proved: &Proved,
    kinds: &[(&str, &Proved)],
    proof: Option<&Proof>,
) -> String {
    let certificate = Certificate {
        format: FORMAT.into(),
        version: VERSION,
        convention: CONVENTION.into(),
        game: game.code().map(Into::into),
        rules: game.rules().map(Into::into),
        ring: game.is_ring(),
        claim: Claim::of(&proved.0),
        kinds: kinds
            .iter()
            .map(|&(kind, proved)| KindClaim {
                kind: kind.into(),
                claim: Claim::of(&proved.0),
            })
            .collect(),
        common: proof
            .filter(|_| game.rules().is_some())
            .map(|proof| (proof.formulas[0].preperiod, proof.formulas[0].period)),
    };
    serde_json::to_string_pretty(&certificate).unwrap_or_default() + "\n"
}

/// Establishes the claim in a certificate from its rules, and returns the game and its formula.
///
/// Every value is computed afresh: a store in `options` is not read. A claim that is false, is not the least, or cannot
/// be established gives [`ErrorKind::Check`].
///
/// ```
/// use grundy::{Game, Options, Solver};
///
/// let certificate = Solver::new(&Game::new("kayles")?).pattern()?.certificate().expect("Kayles is periodic").to_owned();
/// let (_, proved) = grundy::check(&certificate, &Options::new())?;
/// assert_eq!(proved.formula().period(), 12);
/// # Ok::<(), grundy::Error>(())
/// ```
pub fn check(certificate: &str, options: &Options) -> Result<(Game, Proved)> {
    let malformed = |cause: serde_json::Error| Error::input(format!("not a certificate: {cause}"));
    let json: serde_json::Value = serde_json::from_str(certificate).map_err(malformed)?;
    if json["format"] != FORMAT {
        return Err(Error::input(format!(
            "not a certificate: its `format` should be \"{FORMAT}\""
        )));
    } else if json["version"] != VERSION {
        return Err(Error::input(format!(
            "the certificate has format version {}; this grundy reads version {VERSION}",
            json["version"]
        )));
    }
    let file: Certificate = serde_json::from_str(certificate).map_err(malformed)?;
    let game = match (&file.game, &file.rules) {
        _ if file.convention != CONVENTION => {
            return Err(Error::input(format!(
                "`convention` must be \"{CONVENTION}\""
            )));
        }
        (Some(code), None) => Game::from_code(code).map_err(|error| error.at("game"))?,
        (None, Some(rules)) => Game::from_rules(rules).map_err(|error| error.at("rules"))?,
        _ => return Err(Error::input("a certificate needs either `game` or `rules`")),
    };
    let game = if file.ring { game.ring()? } else { game };
    let claimed = file.claim.preperiod.zip(file.claim.period);
    let Some((preperiod, period)) = claimed
        .and(file.common.or(claimed))
        .filter(|&(start, period)| period > 0 && start.max(period) < 1 << 56)
    else {
        return Err(Error::input(
            "a certificate needs a `preperiod`, and a `period` of at least 1, both below 2^56",
        ));
    };

    let mut options = options.clone();
    options.store = None;
    let fail = |message: String| Error::new(ErrorKind::Check, message);
    let views = Solver::with_options(&game, &options).views()?;
    let views = views.ok_or_else(|| {
        fail("these rules do not split into segments, so no pattern can be established".into())
    })?;
    let formulas = establish(
        &views,
        preperiod,
        period,
        file.claim.saltus == Some(0),
        &options,
    )?;
    let find = |name: &str| {
        views
            .views
            .iter()
            .position(|view| view.name.as_deref() == Some(name))
    };
    let named = file.kinds.iter().map(|kind| {
        (
            format!("kind `{}`", kind.kind),
            find(&kind.kind),
            &kind.claim,
        )
    });
    for (what, index, claim) in [("the game".to_owned(), Some(0), &file.claim)]
        .into_iter()
        .chain(named)
    {
        let found =
            Claim::of(&formulas[index.ok_or_else(|| fail(format!("the rules have no {what}")))?].0);
        if found != *claim {
            return Err(fail(format!(
                "the claim is false: {what} has {}",
                serde_json::to_string(&found).unwrap_or_default()
            )));
        }
    }
    Ok((game, formulas[0].clone()))
}

/// The formula of each view, given a preperiod and a period of the whole system.
fn establish(
    views: &Views,
    preperiod: u64,
    period: u64,
    plain: bool,
    options: &Options,
) -> Result<Vec<Proved>> {
    let (mut table, limit) = (
        Table::new(views.system.clone(), options),
        options.limit.unwrap_or(crate::pattern::TABLE_LIMIT),
    );
    let fail = |message: String| Err(Error::new(ErrorKind::Check, message));
    let for_automaton = (preperiod + 2 * period).max(views.system.opening());
    let for_theorem = GuySmith::of(&views.system)
        .map(|theorem| theorem.bound(preperiod, period).saturating_add(period));
    if plain && views.views[0].name.is_none() && for_theorem.is_some_and(|len| len > HELD) {
        return Ok(vec![Proved::long(table, preperiod, period, limit)?]);
    }
    let len = for_theorem
        .filter(|_| plain || views.views[0].name.is_some())
        .unwrap_or(0)
        .max(for_automaton);
    let len = len.min(limit + 1).max(for_automaton);
    if len > limit + 1 {
        return Err(too_far(limit));
    }
    table.ensure(len)?;
    match Proof::establish(&table, len, preperiod, period, FULL_EFFORT)? {
        Verdict::Proved(proof) => Ok(views.views.iter().map(|view| proof.of_view(view)).collect()),
        Verdict::Refuted(u64::MAX) => {
            fail("the claim is false: the values do not follow it".into())
        }
        Verdict::Refuted(heap) => fail(format!(
            "the claim is false: it fails at heap {heap} or before"
        )),
        Verdict::Unknown => fail(
            "the claim could not be established: no theorem here covers it within its budget"
                .into(),
        ),
    }
}
