//! The commands that reply to lines as they are typed: `solve --batch` and `play`.

use std::io::{BufRead, BufReader, Write};

use crate::scratch::Scratch;

#[test]
fn a_batch_answers_each_line_as_it_arrives() {
    let scratch = Scratch::new();
    let mut child = scratch.start("$G solve kayles --batch - --json");
    let mut input = child.stdin.take().unwrap();
    let mut replies = BufReader::new(child.stdout.take().unwrap()).lines();
    let mut reply_to = |line: &str| {
        input.write_all(line.as_bytes()).unwrap();
        replies.next().unwrap().unwrap()
    };
    assert!(reply_to("\u{feff}3\r\n").contains(r#""value":3"#));
    assert!(reply_to("\nx\n").contains(r#"{"error":"line 3: "#));
    assert!(reply_to("1 1\n").contains(r#""loss""#));
    drop(input);
    assert_eq!(child.wait().unwrap().code(), Some(2));
}

#[test]
fn play_explains_bad_moves_and_ends_quietly() {
    let scratch = Scratch::new();
    let shown = scratch.ok(r"printf 'what\n9\n2\n2 x\nundo\nundo\nhint\n' | $G play nmttt X....");
    for expected in [
        "expected a cell's number",
        "there is no cell 9",
        "You play O at cell 2",
        "nothing to undo",
        " wins.",
    ] {
        assert!(shown.contains(expected), "{expected}: {shown}");
    }
    let shown = scratch.ok("echo '2 x' | $G play nmttt X....");
    assert!(shown.contains("would leave `XX`"));
    let shown = scratch.ok("echo 'o 4' | $G play nmttt X....");
    assert!(shown.contains("You play O at cell 4"));
}

#[test]
fn play_names_the_winner() {
    let scratch = Scratch::new();
    let shown = scratch.ok("echo 1 | $G play treblecross 5 --second");
    assert!(shown.ends_with("grundy wins.\n"));
    let shown = scratch.ok(r"printf '2: 1\n1: 0\n' | $G play nim 1 2");
    assert!(shown.ends_with("you win.\n"));
}

#[test]
fn play_states_the_rules_and_lists_the_moves() {
    let scratch = Scratch::new();
    let shown = scratch.ok(r"printf 'moves\ntake 4 from 1\n' | $G play sub:1,3,4 4");
    for expected in [
        "Take 1, 3 or 4 tokens from a heap.",
        "heap 1: 4 -> 0    heap 1: 4 -> 1    heap 1: 4 -> 3\n",
        "you win.",
    ] {
        assert!(shown.contains(expected), "{expected}: {shown}");
    }
}
