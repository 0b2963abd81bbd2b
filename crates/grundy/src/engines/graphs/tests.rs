//! The engine against the oracle, and on graphs too large for that against its plainest settings.

use fastrand::Rng;

use super::GraphEngine;
use crate::base::{Answer, Budget, Options, SearchSettings};
use crate::engines::Engine;
use crate::engines::oracle::assert_like_oracle_however_searched;
use crate::engines::rounds::rounds;
use crate::rules::Ruleset;
use crate::rules::graphs::GraphRuleset::{self, ArcKayles, NodeKayles, Poset};
use crate::rules::graphs::Subgraph;

const GAMES: [GraphRuleset; 3] = [NodeKayles, ArcKayles, Poset];

/// The random graphs that are tried for each game, unless `GRUNDY_ROUNDS` asks for more.
const ROUNDS: u64 = 100;

/// A random unit that is repeated along a line or round a ring, so that symmetries are common. With
/// one repeat it is any graph. Edges lead to a later vertex of a unit, or along a line.
fn random_graph(rng: &mut Rng, rules: GraphRuleset, most_vertices: usize) -> String {
    let repeats = if rng.bool() {
        1
    } else {
        rng.usize(1..=most_vertices)
    };
    let unit = rng
        .usize(1..=most_vertices / repeats)
        .max(rng.usize(1..=most_vertices / repeats));
    let wraps = rng.bool();
    let density = rng.f64() * 0.7;
    let mut names: Vec<usize> = (0..unit * repeats).collect();
    if rng.usize(..4) == 0 {
        rng.shuffle(&mut names);
    }
    let mut items: Vec<String> = names.iter().map(usize::to_string).collect();
    for (from, to) in (0..unit * unit).map(|pair| (pair / unit, pair % unit)) {
        for step in 0..repeats.min(4) {
            let is_forward = from < to || (step > 0 && !wraps);
            let chance = match rules {
                _ if is_forward => density,
                Poset => 0.0,
                NodeKayles | ArcKayles if step == 0 => density / 8.0,
                NodeKayles | ArcKayles => density,
            };
            if rng.f64() >= chance {
                continue;
            }
            let starts = 0..if wraps { repeats } else { repeats - step };
            items.extend(starts.map(|start| {
                let end = (start + step) % repeats;
                format!("{}-{}", names[start * unit + from], names[end * unit + to])
            }));
        }
    }
    format!("edges:{}", items.join(","))
}

fn read(rules: GraphRuleset, text: &str) -> Subgraph {
    rules.parse(text, &Budget::default()).unwrap()
}

fn solve(rules: GraphRuleset, graph: &Subgraph, settings: SearchSettings) -> Answer {
    let mut engine = GraphEngine::new(&rules, &Options::searching(settings));
    engine
        .solve(std::slice::from_ref(graph), usize::MAX)
        .unwrap()
}

/// Checks that `graph` has the same answer under all settings, and when it is read from its text.
fn assert_always_alike(rules: GraphRuleset, graph: &Subgraph) {
    let text = rules.show(graph);
    let expected = solve(rules, &read(rules, &text), SearchSettings::default());
    for settings in SearchSettings::variations() {
        let answer = solve(rules, graph, settings);
        assert_eq!(answer, expected, "{rules:?}: {text}, with {settings:?}");
    }
}

#[test]
fn random_graphs_and_sums() {
    for rules in GAMES {
        let mut rng = Rng::with_seed(1);
        let sum = |_| {
            let part_count = rng.choice([1, 1, 1, 1, 2, 3]).unwrap();
            let parts = (0..part_count).map(|_| random_graph(&mut rng, rules, 10 / part_count));
            parts.collect::<Vec<_>>().join(" ")
        };
        let positions: Vec<String> = (0..rounds(ROUNDS)).map(sum).collect();
        assert_like_oracle_however_searched::<GraphEngine>(
            &rules,
            &positions,
            &format!("{rules:?}"),
        );
    }
}

#[test]
fn small_members_of_families() {
    let acyclic = "path:0 path:9 complete:6 grid:3x4 kings:3x3 knights:3x4 queens:3x3 hypercube:3";
    for rules in GAMES {
        let mut positions: Vec<String> = acyclic.split(' ').map(String::from).collect();
        positions.push("grid:2x2 grid:2x2 path:3".into());
        if rules != Poset {
            positions.extend(["cycle:9", "petersen:5,2", "petersen:6,2"].map(String::from));
        }
        assert_like_oracle_however_searched::<GraphEngine>(
            &rules,
            &positions,
            &format!("{rules:?}"),
        );
    }
}

#[test]
fn larger_graphs_have_one_answer_however_searched() {
    let mut rng = Rng::with_seed(2);
    for (rules, most_vertices) in [(NodeKayles, 24), (ArcKayles, 14), (Poset, 15)] {
        for _ in 0..rounds(ROUNDS) / 3 {
            let text = random_graph(&mut rng, rules, most_vertices);
            assert_always_alike(rules, &read(rules, &text));
        }
    }
}

/// What is left of `graph` after random moves that spare a connected patch of `size` vertices.
fn played_down(rng: &mut Rng, rules: GraphRuleset, graph: &Subgraph, size: usize) -> Subgraph {
    // In a poset, whatever reaches a spared vertex stays too.
    let start = if rules == Poset {
        0
    } else {
        rng.u32(..graph.whole.vertex_count())
    };
    let mut patch = vec![start];
    while patch.len() < size {
        let leaves_patch = |[from, to]: &[u32; 2]| patch.contains(from) != patch.contains(to);
        let border: Vec<_> = graph.edges().filter(leaves_patch).collect();
        let ends = rng.choice(border).unwrap();
        patch.push(ends.into_iter().find(|end| !patch.contains(end)).unwrap());
    }
    let mut left = vec![graph.clone()];
    let mut moves = rules.every_move(&left);
    rng.shuffle(&mut moves);
    for chosen in &moves {
        if let Ok(after) = rules.play(&left, chosen)
            && patch.iter().all(|&vertex| after[0].has(vertex))
        {
            left = after;
        }
    }
    left.remove(0)
}

#[test]
fn what_is_left_of_a_graph_of_several_words() {
    let mut rng = Rng::with_seed(3);
    for (rules, text, size) in [
        (NodeKayles, "grid:3x40", 16),
        (NodeKayles, "grid:16x16", 9),
        (NodeKayles, "kings:4x50", 16),
        (NodeKayles, "petersen:32,2", 12),
        (NodeKayles, "petersen:64,2", 12),
        (NodeKayles, "petersen:128,3", 9),
        (NodeKayles, "hypercube:7", 5),
        (ArcKayles, "kings:3x60", 12),
        (ArcKayles, "kings:9x9", 11),
        (Poset, "grid:9x9", 14),
        (Poset, "grid:16x16", 14),
    ] {
        for _ in 0..2 {
            assert_always_alike(
                rules,
                &played_down(&mut rng, rules, &read(rules, text), size),
            );
        }
    }
}

#[test]
fn the_first_winning_moves_come_in_order_across_components() {
    let graphs = [
        read(NodeKayles, "edges:1-9,2-5,3-4,6,7-8"),
        read(NodeKayles, "cycle:20"),
    ];
    let mut engine = GraphEngine::new(&NodeKayles, &Options::new());
    let all = engine.solve(&graphs, usize::MAX).unwrap().winning_moves;
    assert!(all.len() >= 9);
    for wanted in 2..=all.len() {
        assert_eq!(
            engine.solve(&graphs, wanted).unwrap().winning_moves,
            all[..wanted]
        );
    }
}
