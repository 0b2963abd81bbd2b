//! Rules that can be played, but are probably not what their author meant.

use super::rules::StripRules;
use super::symbol_doubts::SymbolUsage;
use super::symbols::SymbolSet;
use crate::base::excerpt;
use crate::rules::doubt::{Doubt, PatternList};

/// Winning patterns are compared with forbidden ones only if there are at most this many pairs,
/// since one pair of wide patterns takes thousands of steps.
const MOST_PAIRS_COMPARED: usize = 10_000;

/// A warning for each likely slip in `rules`. `states_empty` is whether their file has that key.
pub(super) fn doubts(rules: &StripRules, states_empty: bool) -> Vec<Doubt> {
    let mut doubts = symbol_usage(rules).doubts(states_empty);
    doubts.extend(forbidden_win(rules));
    doubts
}

fn symbol_usage(rules: &StripRules) -> SymbolUsage<'_> {
    let mut usage = SymbolUsage::new(&rules.symbols, "the end of the strip");
    for rewrite in &rules.rewrites {
        for (&matches, &writes) in rewrite.pattern.iter().zip(&rewrite.writes) {
            usage.note_move(matches, writes);
        }
    }
    let lists = [
        (PatternList::FORBID, &rules.forbid),
        (PatternList::WIN, &rules.win),
        (PatternList::DEAD, &rules.dead),
    ];
    for (list, patterns) in lists {
        for pattern in patterns {
            let text = || excerpt(&rules.spell_pattern(pattern));
            for &matches in pattern {
                usage.note_pattern(matches, list, text);
            }
        }
    }
    usage
}

/// The doubt about the first winning pattern that no legal move can make.
fn forbidden_win(rules: &StripRules) -> Option<Doubt> {
    if rules.win.len() * rules.forbid.len() > MOST_PAIRS_COMPARED {
        return None;
    }
    rules.win.iter().find_map(|win| {
        let forbidden = rules.forbid.iter().find(|part| implies(win, part))?;
        Some(Doubt::of_forbidden_win(
            &excerpt(&rules.spell_pattern(win)),
            &excerpt(&rules.spell_pattern(forbidden)),
        ))
    })
}

/// Whether any cells that match `whole` hold a match of `part`.
fn implies(whole: &[SymbolSet], part: &[SymbolSet]) -> bool {
    let is_within_part = |window: &[SymbolSet]| {
        let mut pairs = window.iter().zip(part);
        pairs.all(|(narrow, &wide)| narrow.is_within(wide))
    };
    whole.windows(part.len()).any(is_within_part)
}
