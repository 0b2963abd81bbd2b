//! Checks a certificate: proves its game's pattern again, and compares that with what it claims.

use super::format::Certificate;
use crate::api::game::Game;
use crate::base::{Error, Options, Result};
use crate::engines::Tabling;
use crate::proof::{Claim, Proved, Saltus, Views, recheck};

/// Establishes the claim in a certificate from its rules, and returns the game and its formula.
///
/// Every value is computed afresh: a store in `options` is not read. A claim that is false, is not
/// the least, or cannot be established gives [`ErrorKind::Check`](crate::ErrorKind::Check).
///
/// ```
/// use grundy::{Game, Options, Solver};
///
/// let pattern = Solver::new(&Game::new("kayles")?).pattern()?;
/// let certificate = pattern.certificate().expect("Kayles is periodic");
/// let (_, proved) = grundy::check(certificate, &Options::new())?;
/// assert_eq!(proved.formula().period(), 12);
/// # Ok::<(), grundy::Error>(())
/// ```
pub fn check(certificate: &str, options: &Options) -> Result<(Game, Proved)> {
    let certificate = Certificate::parse(certificate)?;
    let game = certificate.game()?;
    let candidate = certificate.candidate()?;
    let mut options = options.clone();
    options.store = None;

    let views = match game.rules.engine(&options).tabling()? {
        Tabling::System { views, .. } => views,
        Tabling::Search(_) => {
            return Err(Error::check(
                "these rules do not split into segments, so no pattern can be established",
            ));
        }
    };
    let saltus = if certificate.claim.saltus == Some(0) {
        Saltus::Zero
    } else {
        Saltus::Other
    };
    let mut proved = recheck(&views, candidate, saltus, &options)?;
    compare_claims(&certificate, &views, &proved)?;
    Ok((game, proved.swap_remove(0)))
}

/// Fails unless every claim in `certificate` is exactly what has been `proved` of its view.
fn compare_claims(certificate: &Certificate, views: &Views, proved: &[Proved]) -> Result<()> {
    compare("the game", &certificate.claim, &proved[0])?;
    for claimed in &certificate.kinds {
        let subject = format!("kind `{}`", claimed.kind);
        let mut names = views.views.iter().map(|view| view.name.as_ref());
        let Some(index) = names.position(|name| name == Some(&claimed.kind)) else {
            return Err(Error::check(format!("the rules have no {subject}")));
        };
        compare(&subject, &claimed.claim, &proved[index])?;
    }
    Ok(())
}

fn compare(subject: &str, claim: &Claim, proved: &Proved) -> Result<()> {
    let truth = Claim::of(proved.formula());
    if truth == *claim {
        return Ok(());
    }
    let truth = serde_json::json!(truth);
    let message = format!("the claim is false: {subject} has {truth}");
    Err(Error::check(message))
}
