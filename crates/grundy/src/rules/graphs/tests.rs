//! The formats of graphs, as people save them and as they get them wrong.

use super::GraphRuleset::{self, NodeKayles, Poset};
use super::formats::inline;
use super::reader::is_stated_in_place;
use crate::base::{Budget, ErrorKind, Result};
use crate::rules::Ruleset;

/// The graph that `text` states, as its edges and lone vertices.
fn spelt(rules: GraphRuleset, text: &str) -> Result<String> {
    let graph = rules.parse(text, &Budget::default())?;
    Ok(inline::write(&graph).replace("edges:", ""))
}

/// The same for a file with this `name` and these `contents`.
fn spelt_file(name: &str, contents: &str) -> Result<String> {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join(name);
    std::fs::write(&path, contents).unwrap();
    spelt(NodeKayles, path.to_str().unwrap())
}

#[test]
fn a_prefix_is_known_in_either_case() {
    for (text, edge) in [("EDGES:a-b", "a-b"), ("G6:A_", "0-1"), ("Path:2", "1-2")] {
        assert!(is_stated_in_place(text), "{text}");
        assert_eq!(spelt(NodeKayles, text).unwrap(), edge, "{text}");
    }
    assert!(!is_stated_in_place("C:roads.txt"));
}

#[test]
fn edge_lists_as_people_save_them() {
    for contents in [
        "a b\nb c\nd",
        "\u{feff}# a path\r\n\r\na\tb\r\nc\tb # twice\r\nb\tc\r\nd\r\n",
        "```csv\na,b\nb,c\nd\n```\n",
        "a,b\nb,c\nd,\n,\n",
        "\"a\"; \"b\"\n\"b\"; \"c\"\n\"d\"\n",
        "a -> b\nb -- c\nd\n",
        "a b {}\nb c {'weight': 3}\nd\n",
        "a;b;0,5\nb;c;2\nd\n",
        "Source,Target,Label\na,b,near\nb,c,far\nd,,\n",
        "Roads,,\nweight,from,to\n1,a,b\n2,b,c\n,d,\n",
    ] {
        assert_eq!(
            spelt_file("g.txt", contents).unwrap(),
            "a-b,b-c,d",
            "{contents}"
        );
    }
    let spaced = spelt_file("g.csv", "New York,Zoë\n(0, 1),Zoë\n").unwrap();
    assert_eq!(spaced, "%280%2C%201%29-Zoë,New%20York-Zoë");
    assert_eq!(
        spelt(NodeKayles, &format!("edges:{spaced}")).unwrap(),
        spaced
    );
}

#[test]
fn dimacs_and_the_formats_of_nauty() {
    for name in ["g.col", "g.txt"] {
        let dimacs = "c a path\np edge 4 2\ne 1 2\n\ne 3 2\n";
        assert_eq!(spelt_file(name, dimacs).unwrap(), "1-2,2-3,4");
    }
    // The examples in nauty's description of its formats.
    for name in ["g.g6", "g.txt"] {
        assert_eq!(
            spelt_file(name, ">>graph6<<DQc\r\n").unwrap(),
            "0-2,0-4,1-3,3-4"
        );
    }
    assert_eq!(spelt(NodeKayles, "DQc").unwrap(), "0-2,0-4,1-3,3-4");
    assert_eq!(spelt(NodeKayles, ":Fa@x^").unwrap(), "0-1,0-2,1-2,5-6,3,4");
    assert_eq!(spelt(Poset, "g6:&DI?AO?").unwrap(), "0-2,0-4,3-1,3-4");
}

#[test]
fn families_have_their_vertices_and_edges() {
    for (text, vertices, edges) in [
        ("path:0", 0, 0),
        ("path:7", 7, 6),
        ("cycle:2", 2, 1),
        ("cycle:7", 7, 7),
        ("complete:7", 7, 21),
        ("grid:3x7", 21, 32),
        ("kings:8x8", 64, 210),
        ("knights:8x8", 64, 168),
        ("queens:8x8", 64, 728),
        ("petersen:5,2", 10, 15),
        ("petersen:4,2", 8, 10),
        ("hypercube:8", 256, 1024),
    ] {
        let graph = NodeKayles.parse(text, &Budget::default()).unwrap();
        assert_eq!(graph.vertex_count(), vertices, "{text}");
        assert_eq!(graph.edges().count(), edges, "{text}");
    }
}

#[test]
fn mistakes_name_their_place_and_cause() {
    for (result, naming) in [
        (spelt_file("g.txt", "a b\na b c d\n"), "line 2"),
        (
            spelt_file("g.txt", "0 1 0\n1 0 1\n0 1 0\n"),
            "adjacency matrix",
        ),
        (spelt_file("g.txt", "1 2 3\n2 3\n"), "adjacency list"),
        (
            spelt_file("g.txt", "a-b\nb-c\n"),
            "write each edge as `a b`",
        ),
        (spelt_file("g.dot", "graph {\na -- b\n}"), "DOT"),
        (
            spelt_file("g.col", "p edge 2 1\ne 1 3\n"),
            "line 2: `3` is not a vertex",
        ),
        (spelt_file("g.g6", "Bg\nBw\n"), "--batch"),
        (spelt(NodeKayles, "g6:DQ"), "has 3 characters"),
        (spelt(NodeKayles, "grid:3"), "like `grid:3x7`"),
        (spelt(NodeKayles, "peterson:5,2"), "petersen:5,2"),
        (spelt(Poset, "edges:a-b-c-a"), "a -> b -> c -> a"),
    ] {
        let error = result.unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Input, "{error}");
        assert!(error.to_string().contains(naming), "{error}");
    }
}

#[test]
fn large_graphs_are_refused_before_they_are_built() {
    for result in [
        spelt(NodeKayles, "path:257"),
        spelt(NodeKayles, "hypercube:60"),
        spelt(NodeKayles, "grid:999999999999x999999999999"),
        spelt_file("g.col", "p edge 999999999999 0"),
    ] {
        assert_eq!(result.unwrap_err().kind(), ErrorKind::Limit);
    }
}
