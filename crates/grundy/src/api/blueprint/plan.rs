//! The sequences that a game's source needs, and how boards are made of them.

use std::sync::Arc;

use super::gap_boards::{GapBoards, gap_boards};
use super::piece_boards::{PieceBoards, piece_boards};
use super::reading::{HeapReading, readings, whole_kind};
use crate::api::Solver;
use crate::base::{Error, MAX_SIZE, Options, Result};
use crate::engines::strips::StripEngine;
use crate::engines::{Engine, Tabling};
use crate::pattern::{Pattern, Sequence, Status, discover};
use crate::proof::{View, Views};
use crate::rules::heaps::HeapSystem;

/// A game whose table is that of a heap system.
pub struct SystemPlan {
    /// The game's own values come first. The kinds of segment follow, and then what else `boards`
    /// refer to.
    pub readings: Vec<HeapReading>,
    /// How many of those users know: the game's own values, and the other kinds of segment.
    pub named: usize,
    /// Whether users know those as kinds of segment.
    pub has_kinds: bool,
    /// A reading for each kind of heap.
    pub heaps: Vec<HeapReading>,
    /// For a strip game on lines, with no family.
    pub boards: Option<Boards>,
    pub(super) system: Arc<HeapSystem>,
}

/// How any board of a strip game is valued.
pub enum Boards {
    Gaps(GapBoards),
    Pieces(PieceBoards),
}

impl SystemPlan {
    /// The plan of the solver's game, whose `pattern` it has found. `None` if that game's sizes
    /// are valued one by one.
    pub fn of(solver: &mut Solver, pattern: &Pattern) -> Result<Option<Self>> {
        let Tabling::System { mut views, .. } =
            solver.engine.tabling(solver.game.family.as_ref())?
        else {
            return Ok(None);
        };
        // Short positions are looked at, whatever limit the user has set on the table.
        let mut unlimited = Options::new().limit(MAX_SIZE);
        unlimited.budget = solver.options.budget.clone();

        let mut strips = engine_for_boards(solver, &unlimited);
        if let Some(engine) = &mut strips
            && let Tabling::System { views: own, .. } = engine.tabling(None)?
        {
            // The solver's kinds may be in another order, if it has met other boards first.
            views = own;
        }
        let system = views.system.clone();
        let mut all_views = views.views.clone();
        let mut boards = None;
        if let (Some(engine), Some(ruleset)) = (&mut strips, solver.game.strip_ruleset()) {
            let rules = &ruleset.rules;
            let by_gaps = gap_boards(engine, rules, &system, &mut all_views, &unlimited.budget)?;
            boards = match by_gaps {
                Some(gaps) => Some(Boards::Gaps(gaps)),
                None => piece_boards(engine, rules, &mut all_views)?.map(Boards::Pieces),
            };
        }

        let first_heap = all_views.len();
        all_views.extend((0..system.kinds.len()).map(whole_kind));
        let mut readings = readings(&system, &all_views, &unlimited)?;
        let statuses = statuses(solver, pattern, &system, all_views)?;
        for (reading, status) in readings.iter_mut().zip(statuses) {
            // Source that is called proved must not rest on a conjecture.
            if status.name() == pattern.status.name() {
                reading.formula = status.formula().cloned();
            }
        }
        let has_kinds = !pattern.kinds.is_empty();
        Ok(Some(Self {
            heaps: readings.split_off(first_heap),
            readings,
            named: if has_kinds { views.views.len() } else { 1 },
            has_kinds,
            boards,
            system,
        }))
    }
}

/// A new engine for the solver's game, if its source takes boards.
fn engine_for_boards(solver: &Solver, options: &Options) -> Option<StripEngine> {
    let game = &solver.game;
    let ruleset = game.strip_ruleset()?;
    let takes_boards = game.family.is_none() && !game.is_ring();
    takes_boards.then(|| StripEngine::new(ruleset, options))
}

/// What is known of each of `views`. It is empty if `pattern` shows that there is no formula.
fn statuses(
    solver: &mut Solver,
    pattern: &Pattern,
    system: &Arc<HeapSystem>,
    mut views: Vec<View>,
) -> Result<Vec<Status>> {
    if pattern.status == Status::None {
        return Ok(Vec::new());
    }
    if views
        .iter()
        .all(|view| view.is_whole_kind() && view.kind == 0)
    {
        return Ok(vec![pattern.status.clone(); views.len()]);
    }
    // A search reports only on views that have names.
    for view in &mut views {
        view.name.get_or_insert_default();
    }
    let system = system.clone();
    let found = discover(sequence_of(solver, &system)?, &Views { system, views })?;
    let kinds = found.pattern.kinds.into_iter();
    Ok(kinds.map(|(_, status)| status).collect())
}

/// The values of `system`, which is that of the solver's plan.
pub(super) fn sequence_of<'a>(
    solver: &'a mut Solver,
    system: &Arc<HeapSystem>,
) -> Result<&'a mut Sequence> {
    match solver.engine.tabling(solver.game.family.as_ref())? {
        Tabling::System { sequences, .. } => sequences.of(system),
        Tabling::Search(_) => Err(Error::input("the plan belongs to another game")),
    }
}
