//! Notices names in an edge list that were probably meant as one vertex.

use std::collections::HashMap;

use crate::base::excerpt;
use crate::rules::graphs::draft::VertexNames;

/// In a shorter name, such as `a` or `A1`, the letter case is likely to be meant.
const LEAST_WORD_CHARS: usize = 3;

/// What to say of a graph with no vertices, or of the first two `names` that are nearly the same.
pub(in crate::rules::graphs) fn doubt_names(names: &VertexNames) -> Option<String> {
    let VertexNames::Listed(vertices) = names else {
        return None;
    };
    if vertices.is_empty() {
        return Some("the file names no vertex, so the graph is empty".into());
    }
    let mut names_by_gist = HashMap::new();
    vertices.iter().find_map(|vertex| {
        let earlier = names_by_gist.insert(gist(vertex.name()), vertex)?;
        let [one, other] = [earlier, vertex].map(|each| excerpt(each.name()));
        Some(format!(
            "`{one}` and `{other}` are read as two vertices; if they are one, spell it one way"
        ))
    })
}

/// `name` without what a slip or a spreadsheet may change: its case, a full stop, or the form of a
/// whole number.
fn gist(name: &str) -> String {
    if name.contains(['.', '+'])
        && let Ok(number) = name.parse::<f64>()
        && number.fract() == 0.0
    {
        return number.to_string();
    }
    if name.chars().count() < LEAST_WORD_CHARS {
        return name.to_owned();
    }
    name.trim_end_matches('.').to_lowercase()
}
