//! Establishes a candidate that comes from outside, as in a certificate, from the rules alone.

use super::candidate::Candidate;
use super::checker::{FULL_EFFORT, Proof, Proved};
use super::finding::Finding;
use super::guy_smith::GuySmith;
use super::view::Views;
use super::window::{establish_long, needs_more_heaps};
use crate::base::{Error, Options, Result};
use crate::values::Table;

/// A plain period whose proof needs more heaps than this is checked in bounded memory. The search
/// for a pattern holds no more either, unless it is given a higher limit.
const MOST_HEAPS_HELD: u64 = 1 << 25;

/// What is claimed of the main view's saltus. It only decides which argument to prepare for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Saltus {
    Zero,
    Other,
}

/// The least formula of each view, given a `candidate` for the whole system. No store is read.
pub(crate) fn recheck(
    views: &Views,
    candidate: Candidate,
    saltus: Saltus,
    options: &Options,
) -> Result<Vec<Proved>> {
    let mut table = Table::new(views.system.clone(), options);
    let limit = options.table_limit();
    // Other kinds of segment may rise where the empty strip does not, and the other way round. So
    // only for heaps does a saltus rule Guy-Smith out.
    let may_be_plain = saltus == Saltus::Zero || !views.are_heaps();
    let for_theorem = match GuySmith::of(&views.system) {
        Some(theorem) if may_be_plain => theorem.heaps_needed(candidate),
        _ => 0,
    };
    if views.are_heaps() && for_theorem > MOST_HEAPS_HELD {
        return Ok(vec![establish_long(table, candidate, limit)?]);
    }
    let for_automaton = (candidate.preperiod + 2 * candidate.period).max(views.system.opening());
    let most_heaps = limit.saturating_add(1);
    if for_automaton > most_heaps {
        return Err(needs_more_heaps(limit));
    }
    let prefix = table.prefix(for_theorem.clamp(for_automaton, most_heaps))?;
    let message = match Proof::establish(prefix, candidate, FULL_EFFORT)? {
        Finding::Proved(proof) => {
            return Ok(views.views.iter().map(|view| proof.of_view(view)).collect());
        }
        Finding::Refuted {
            by_heap: Some(heap),
        } => format!("the claim is false: it fails at heap {heap} or before"),
        Finding::Refuted { by_heap: None } => {
            "the claim is false: the values do not follow it".into()
        }
        Finding::Unknown => {
            "the claim could not be established: no theorem here covers it within its budget".into()
        }
    };
    Err(Error::check(message))
}
