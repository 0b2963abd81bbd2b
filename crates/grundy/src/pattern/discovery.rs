//! Searches a sequence until it has a pattern to report: proved, conjectured, or none.

use super::checkpoints::DEFAULT_LAST_HEAP;
use super::chunks::chunks_up_to;
use super::rare::few_rare;
use super::sequence::Sequence;
use super::status::{Pattern, Status};
use super::{find, long};
use crate::base::{Result, ToUsize};
use crate::proof::{Candidate, Formula, GuySmith, View, Views};
use crate::values::{Column, Tally};

/// Rare values count as having died out once the table is this many times as long as the last rare
/// heap. Only then can it drop its middle.
const PAST_LAST_RARE: u64 = 4;

pub(crate) struct Discovery {
    /// Without its certificate.
    pub pattern: Pattern,
    /// For a proved system whose views are not its own heaps: what all its kinds of heap share.
    /// The views' formulas do not show that, and a checker has to start from it.
    pub shared: Option<Candidate>,
}

/// Doubles the table of `sequence` until there is a proof, or the limit is reached.
pub(crate) fn discover(sequence: &mut Sequence, views: &Views) -> Result<Discovery> {
    sequence.seek_proof(DEFAULT_LAST_HEAP)?;
    // Only a user's own limit goes further than that.
    let limit = sequence.table.options().table_limit();
    let allows_long_search = views.are_heaps() && GuySmith::of(&views.system).is_some();
    while sequence.proof.is_none() && !sequence.checkpoints.at_limit() {
        let reached = sequence.checkpoints.reached;
        let rarity = few_rare(sequence.checked_prefix()?);
        if let Some(rarity) = rarity
            && allows_long_search
            && rarity.last < reached / PAST_LAST_RARE
        {
            let mut pattern = long::search(&mut sequence.table, limit)?;
            pattern.rare = Some((rarity.count, rarity.last));
            let shared = None;
            return Ok(Discovery { pattern, shared });
        }
        sequence.seek_proof(2 * reached)?;
    }
    let shared = match &sequence.proof {
        Some(proof) if !views.are_heaps() => Some(proof.candidate()),
        _ => None,
    };
    let pattern = describe(sequence, views)?;
    Ok(Discovery { pattern, shared })
}

/// The pattern of `views`, as far as `sequence` has been searched.
fn describe(sequence: &mut Sequence, views: &Views) -> Result<Pattern> {
    let rarity = few_rare(sequence.checked_prefix()?);
    let last = sequence.checkpoints.reached;
    let mut tally = Tally::default();
    let mut reader = sequence.reader(last);
    let mut column = [Vec::new()];
    for sizes in chunks_up_to(last) {
        reader.read(&views.views[..1], sizes, &mut column)?;
        tally.add(&column[0]);
    }

    let mut pattern = Pattern::new(status_of(sequence, views.main())?, tally);
    pattern.rare = rarity.map(|rarity| (rarity.count, rarity.last + views.main().shift));
    for (index, view) in views.views.iter().enumerate() {
        let Some(name) = view.name.clone() else {
            continue;
        };
        let status = match index {
            0 => pattern.status.clone(),
            _ => status_of(sequence, view)?,
        };
        pattern.kinds.push((name, status));
    }
    Ok(pattern)
}

fn status_of(sequence: &mut Sequence, view: &View) -> Result<Status> {
    if let Some(proof) = &sequence.proof {
        return Ok(Status::Proved(proof.of_view(view)));
    }
    if sequence.has_refuted_trend()? {
        return Ok(Status::None);
    }
    // A view that is a whole kind of heap needs no copy of its values.
    if view.opening.is_empty() {
        let column = sequence.checked_prefix()?.whole_column(view.kind);
        return Ok(conjectured_status(column));
    }
    let last = sequence.checkpoints.reached;
    let mut column = [Vec::new()];
    let mut reader = sequence.reader(last);
    reader.read(std::slice::from_ref(view), 0..last + 1, &mut column)?;
    Ok(conjectured_status(Column::Wide(&column[0])))
}

/// The pattern of a table whose rules allow no proof.
pub(crate) fn conjecture(values: &[u32]) -> Pattern {
    let mut tally = Tally::default();
    tally.add(values);
    Pattern::new(conjectured_status(Column::Wide(values)), tally)
}

/// The formula that `values` seem to follow.
fn conjectured_status(values: Column) -> Status {
    let fit = |candidate| Formula::fit(candidate, |n| values.get(n.to_usize()).into());
    match find::trend(values).and_then(fit) {
        Some(formula) => Status::Conjectured(formula),
        None => Status::None,
    }
}
