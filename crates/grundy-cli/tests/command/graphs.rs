//! Games on graphs: files, batches from nauty, families, matches and refusals.

use crate::scratch::Scratch;

#[test]
fn moves_name_their_vertices() {
    let scratch = Scratch::new();
    scratch.write("my roads.csv", "source,target\nNew York,b\nb,c\n");
    let solve = |game: &str| scratch.ok(&format!("$G solve {game} 'my roads.csv' --json"));
    assert!(solve("node-kayles").contains(r#""winning_moves":[{"part":1,"takes":["b"]}]"#));
    assert!(solve("arc-kayles").contains(r#"["New York","b"]},{"part":1,"takes":["b","c"]}"#));
    assert!(
        solve("poset").contains(r#""value":3,"winning_moves":[{"part":1,"takes":["New York"]}]"#)
    );
    let explained = scratch.ok("$G solve node-kayles edges:a-c,b --explain --json");
    assert!(explained.contains(r#"{"part":1,"cell":1,"len":2,"value":1,"vertices":["a","c"]}"#));
}

#[test]
fn a_batch_takes_lines_of_graph6() {
    let scratch = Scratch::new();
    scratch.write("all.g6", ">>graph6<<B?\nBg\nIheA@GUAo\nBg path:3\n");
    let replies = scratch.ok("cat all.g6 | $G solve node-kayles --batch - --max-moves 1");
    let expected =
        "win   value 1  0; and more\nwin   value 2  1\nwin   value 1  0; and more\nloss  value 0\n";
    assert_eq!(replies, expected);
}

#[test]
fn paths_are_the_octal_games_that_they_should_be() {
    let scratch = Scratch::new();
    for (game, code) in [
        ("node-kayles", "0.137"),
        ("arc-kayles", "0.07"),
        ("poset", "nim"),
    ] {
        let by_graphs = scratch.ok(&format!("$G table {game} 70 --of 'path:{{n}}' --json"));
        assert_eq!(by_graphs, scratch.ok(&format!("$G table {code} 70 --json")));
    }
}

#[test]
fn any_number_of_components() {
    let scratch = Scratch::new();
    let edges: Vec<String> = (0..50_001).map(|n| format!("a{n} b{n}\n")).collect();
    scratch.write("many.txt", &edges.concat());
    let answer = scratch.ok("$G solve arc-kayles many.txt --max-moves 2");
    assert!(
        answer.contains("value 1") && answer.contains("a0-b0, a1-b1\n"),
        "{answer}"
    );
}

#[test]
fn a_match_reads_names_and_explains_illegal_moves() {
    let scratch = Scratch::new();
    scratch.write("g.txt", "x-1 y\ny z\nz w\nw v\n");
    let played = scratch.ok(r"printf 'y\ny w\ny x-1\n' | $G play arc-kayles g.txt");
    for expected in [
        "two ends of an edge, as in `a b`.",
        "no edge joins `w` and `y`",
        "You play \"x-1\"-y.",
        "grundy wins",
    ] {
        assert!(played.contains(expected), "{played}");
    }
}

#[test]
fn names_cannot_steer_a_terminal() {
    let scratch = Scratch::new();
    let explained = scratch.ok("$G solve node-kayles edges:%1B%5B2J-b --explain");
    assert!(
        !explained.contains('\x1b') && explained.contains("[2J"),
        "{explained}"
    );
}

#[test]
fn likely_slips_get_a_warning() {
    let scratch = Scratch::new();
    for (contents, naming) in [
        ("ann bob\nBob cy\n", "`Bob` and `bob`"),
        ("1,2\n2.0,3\n", "`2` and `2.0`"),
        ("5 4\n1 2\n2 3\n3 4\n4 5\n", "counts the vertices and edges"),
        ("", "the graph is empty"),
    ] {
        scratch.write("g.txt", contents);
        let ended = scratch.run("$G solve node-kayles g.txt");
        assert!(ended.code == 0 && ended.err.contains(naming), "{ended:?}");
    }
}

#[test]
fn refusals() {
    let scratch = Scratch::new();
    for (arguments, code, naming) in [
        ("solve poset cycle:3", 2, "1 -> 2 -> 3 -> 1"),
        ("solve node-kayles none.txt", 2, "no file `none.txt`"),
        ("table node-kayles 5", 2, "--of"),
        ("table node-kayles 99 --of 'grid:9x{n}'", 3, "at n = 99"),
        ("solve node-kayles hypercube:60", 3, "256 vertices"),
        (
            "solve node-kayles grid:15x15 --max-positions 1e4",
            3,
            "--max-positions",
        ),
    ] {
        let ended = scratch.run(&format!("$G {arguments}"));
        assert_eq!((ended.code, ended.out.as_str()), (code, ""), "{ended:?}");
        assert!(ended.err.contains(naming), "{ended:?}");
    }
}
