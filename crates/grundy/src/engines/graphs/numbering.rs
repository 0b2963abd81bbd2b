//! Seeks a numbering of a cluster that has a short period.
//!
//! A numbering has the period p if v links to w exactly when v + p links to w + p. A set of
//! vertices is then the same game wherever it lies, in steps of p.

use std::cmp::Reverse;

use super::cluster::Cluster;
use super::set::WideSet;

/// A period is of use only if it fits this many times.
const LEAST_REPEATS: usize = 3;

/// The vertices from which distances are measured: as many as a grid has corners.
const LANDMARKS: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct NumberingPeriod {
    pub steps: usize,
    /// Whether it holds round the end as well, as on a ring.
    pub wraps: bool,
}

pub(super) struct Numbering {
    /// The new number of each vertex.
    pub places: Vec<usize>,
    pub period: Option<NumberingPeriod>,
}

impl Numbering {
    /// The cluster's own numbering, with no period sought.
    pub fn unchanged(cluster: &Cluster) -> Self {
        Self {
            places: (0..cluster.len()).collect(),
            period: None,
        }
    }

    /// Of the numberings that are tried, the first with the shortest period.
    pub fn most_periodic(cluster: &Cluster) -> Self {
        let mut best = Self::unchanged(cluster);
        for places in transpositions(cluster.len()).chain(sweeps(cluster)) {
            let longest = best
                .period
                .map_or(cluster.len() / LEAST_REPEATS, |known| known.steps - 1);
            if longest == 0 {
                break;
            }
            let period = shortest_period(&cluster.renumbered(&places), longest);
            if period.is_some() {
                best = Self { places, period };
            }
        }
        best
    }
}

/// Each way to write `count` vertices in rows and number them by columns, first in a single row.
fn transpositions(count: usize) -> impl Iterator<Item = Vec<usize>> {
    let divisors = (1..count).filter(move |&rows| count.is_multiple_of(rows));
    divisors.map(move |rows| {
        let columns = count / rows;
        let place = |vertex| vertex % columns * rows + vertex / columns;
        (0..count).map(place).collect()
    })
}

/// Numberings that go from one vertex of low degree towards another, whatever the names. Between
/// two corners of a grid's long side, that is column by column.
fn sweeps(cluster: &Cluster) -> impl Iterator<Item = Vec<usize>> {
    let mut landmarks: Vec<usize> = (0..cluster.len()).collect();
    landmarks.sort_by_key(|&vertex| cluster.ties[vertex].len());
    landmarks.truncate(LANDMARKS);
    let mut distances = landmarks
        .into_iter()
        .map(|from| distances_from(cluster, from));
    let from_start = distances.next().unwrap_or_default();
    distances.map(move |from_end| {
        let mut order: Vec<usize> = (0..cluster.len()).collect();
        order.sort_by_key(|&vertex| {
            (
                Reverse(from_end[vertex] - from_start[vertex]),
                from_start[vertex],
            )
        });
        let mut places = vec![0; order.len()];
        for (place, vertex) in order.into_iter().enumerate() {
            places[vertex] = place;
        }
        places
    })
}

fn distances_from(cluster: &Cluster, start: usize) -> Vec<i32> {
    let mut distances = vec![0; cluster.len()];
    let mut layer = WideSet::single(start);
    let mut found = layer;
    let mut distance = 0;
    while !layer.is_empty() {
        let mut next = WideSet::EMPTY;
        for vertex in layer.iter() {
            distances[vertex] = distance;
            next |= cluster.ties[vertex];
        }
        layer = next - found;
        found |= layer;
        distance += 1;
    }
    distances
}

/// The shortest period of a cluster's own numbering, up to `longest`.
fn shortest_period(cluster: &Cluster, longest: usize) -> Option<NumberingPeriod> {
    let count = cluster.len();
    let links = &cluster.links;
    let holds = |&steps: &usize| {
        let in_reach = WideSet::below(count - steps);
        (steps..count).all(|vertex| links[vertex] >> steps == links[vertex - steps] & in_reach)
    };
    let steps = (1..=longest).find(holds)?;
    let turned = |set: WideSet| (set >> steps | set << (count - steps)) & cluster.all();
    let wraps = count.is_multiple_of(steps)
        && (0..count).all(|vertex| turned(links[(vertex + steps) % count]) == links[vertex]);
    Some(NumberingPeriod { steps, wraps })
}
