//! Laws in `pattern`, and answers from conjectures in `solve`.

use serde_json::{Value, json};

use crate::scratch::Scratch;

/// Its values are n mod 4, which no theorem here can prove.
const PERIODIC: &str = "sub:1,primes --limit 300";

/// From 28 on, the heaps that lose are 3 mod 6. Its values have no law.
const BY_OUTCOMES: &str = "sub:9,16,primes --limit 1000";

#[test]
fn a_pattern_always_has_the_key_for_a_law() {
    let scratch = Scratch::new();
    let lawful = scratch.json(&format!("pattern {BY_OUTCOMES}"));
    assert_eq!(
        [&lawful["status"], &lawful["law"]["of"]],
        ["none", "outcomes"]
    );
    for game in [
        "nmttt",
        "0.007 --limit 2000",
        "sub:9,16,primes,2000 --limit 1000",
        "sub:7,47,factorials --limit 4000",
    ] {
        let pattern = scratch.json(&format!("pattern {game}"));
        assert_eq!(pattern.get("law"), Some(&Value::Null), "{game}");
        assert_eq!(pattern["kinds"][0].get("law"), None, "{game}");
    }
}

#[test]
fn source_for_a_law_of_outcomes_keeps_the_table_of_values() {
    let scratch = Scratch::new();
    let source = scratch.ok(&format!("$G pattern {BY_OUTCOMES} --emit python"));
    let check = "print(all(loses(n) == (grundy(n) == 0) for n in range(1001)), loses(10**18 - 1))";
    scratch.write("g.py", &format!("{source}\n{check}"));
    assert_eq!(scratch.ok("python3 g.py"), "True True\n");
}

#[test]
fn a_conjecture_answers_only_when_asked_and_only_past_the_limit() {
    let scratch = Scratch::new();
    let refused = scratch.run(&format!("$G solve {PERIODIC} 1e18 7"));
    assert!(
        refused.code == 3 && refused.err.contains("--conjecture"),
        "{refused:?}"
    );
    assert_eq!(
        scratch.json(&format!("solve {PERIODIC} 1e18 7 --conjecture")),
        json!({"outcome": "win", "value": 3, "winning_moves": [], "more_moves": true, "conjectured": true})
    );
    assert_eq!(
        scratch.json(&format!("solve {PERIODIC} 7 --conjecture")),
        scratch.json(&format!("solve {PERIODIC} 7"))
    );
    let explained = scratch.ok(&format!(
        "$G solve {PERIODIC} 1e18 7 --conjecture --explain"
    ));
    assert!(
        explained.starts_with("conjectured") && !explained.contains("xor is 0"),
        "{explained}"
    );
    let batch = format!("printf '1e18\\n1\\n1001\\n' | $G solve {PERIODIC} --conjecture --batch -");
    assert_eq!(
        scratch.ok(&batch),
        "loss  value 0  conjectured\nwin   value 1  heap 1: 1 -> 0\nwin   value 1  conjectured\n"
    );
}

#[test]
fn a_law_of_outcomes_answers_while_one_part_at_most_wins() {
    let scratch = Scratch::new();
    let answer = scratch.json(&format!("solve {BY_OUTCOMES} 1e18 33 --conjecture"));
    assert_eq!(
        [&answer["outcome"], &answer["value"]],
        [&json!("win"), &Value::Null]
    );
    let refused = scratch.run(&format!("$G solve {BY_OUTCOMES} 1e18 34 --conjecture"));
    assert!(
        refused.code == 3 && refused.err.contains("only outcomes"),
        "{refused:?}"
    );
}

#[test]
fn a_refusal_offers_no_conjecture_that_cannot_be_had() {
    let scratch = Scratch::new();
    let lawless = scratch.run("$G solve 0.007 1e18 --limit 1000 --conjecture");
    assert!(
        lawless.code == 3 && lawless.err.contains("no law or period"),
        "{lawless:?}"
    );
    for command in [
        "solve treblecross 'X.{1e9}'",
        "play 0.007 1e9",
        "table 0.007 1e9",
    ] {
        let refused = scratch.run(&format!("$G {command} --limit 1000"));
        assert!(
            refused.code == 3 && !refused.err.contains("--conjecture"),
            "{refused:?}"
        );
    }
}
