//! Misère play and genera, in each command.

use std::fs;

use serde_json::{Value, json};

use crate::scratch::{Scratch, kill, wait_until};

#[test]
fn either_flag_or_a_rule_file_makes_play_misere() {
    let scratch = Scratch::new();
    scratch.write(
        "nim.toml",
        "heap = 'n'\nmoves = ['k for k in range(n)']\nmisere = true",
    );
    for game in [
        "nim --misere",
        "nim --misère",
        "nim.toml",
        "nim.toml --misere",
    ] {
        let answer = scratch.json(&format!("solve {game} 1 1"));
        assert_eq!(
            (&answer["outcome"], &answer["value"]),
            (&json!("win"), &Value::Null)
        );
        assert_eq!(
            scratch.json(&format!("table {game} 3")),
            json!([1, 0, 2, 3])
        );
    }
}

#[test]
fn every_text_says_that_play_is_misere() {
    let scratch = Scratch::new();
    for command in [
        "$G solve kayles 4",
        "$G solve cram 2x3 --explain",
        "$G solve node-kayles cycle:5 path:3 --explain",
        "$G solve wythoff 3,5 1,1 --explain",
        "echo 4 | $G solve kayles --batch -",
        "$G table kayles 4",
        "$G table kayles 4 --summary",
        "$G table wythoff 4",
        "$G pattern 0.75",
        "$G play kayles 4",
        "$G games nmttt",
    ] {
        let text = scratch.ok(&format!("{command} --misere"));
        assert!(text.contains("misère"), "{command}: {text}");
    }
    let checked = scratch.ok("$G pattern 0.75 --misere --certificate c > report && $G check c");
    assert!(checked.contains("in misère play"), "{checked}");
}

#[test]
fn an_explanation_in_json_has_the_grounds() {
    let answer = Scratch::new().json("solve kayles 2 2 --misere --explain");
    assert_eq!(answer["outcome"], "loss");
    assert_eq!(answer["grounds"], "quotient");
    assert_eq!(answer["elements"], json!(["b", "b"]));
    assert_eq!(answer["product"], "b^2");
    assert_eq!(answer["components"][1]["part"], 2);
}

#[test]
fn genera_are_written_as_text_csv_and_json() {
    let scratch = Scratch::new();
    let table = "table kayles 5 --from 4 --genus";
    assert_eq!(
        scratch.ok(&format!("$G {table}")),
        "the genus of Kayles, by n\n4:  1^031  4^146\n"
    );
    assert_eq!(
        scratch.ok(&format!("$G {table} -o g.csv && cat g.csv")),
        "n,value,exponents\n4,1,0 3 1\n5,4,1 4 6\n"
    );
    let genera = json!([
        {"value": 1, "exponents": [0, 3, 1]},
        {"value": 4, "exponents": [1, 4, 6]},
    ]);
    assert_eq!(scratch.json(table), genera);
    assert_eq!(scratch.json(&format!("{table} --misere")), genera);
    assert_eq!(scratch.json(&format!("{table} --of '{{n}} 1 1'")), genera);
}

#[test]
fn what_cannot_be_done_is_refused_with_its_reason() {
    let scratch = Scratch::new();
    for (command, naming) in [
        ("table kayles 5 --genus -o g.npy", "a genus has several"),
        (
            "table kayles 5 --genus --format bfile",
            "a genus has several",
        ),
        ("table kayles 5 --genus --summary", "--summary"),
        ("table kayles 5 --genus --from 6", "past its last size"),
        ("table wythoff 5 --genus", "family"),
        ("table treblecross 5 --genus", "genus"),
        (
            "table nmttt 5 --misere --kinds",
            "--kinds is for normal play",
        ),
    ] {
        let ended = scratch.run(&format!("$G {command}"));
        assert_eq!((ended.code, ended.out.as_str()), (2, ""), "{command}");
        assert!(ended.err.contains(naming), "{command}: {ended:?}");
    }
    assert!(!scratch.path("g.npy").exists());
}

#[test]
fn a_misere_survey_adds_the_columns_of_the_quotient() {
    let ended = Scratch::new().run("$G survey 0.75 0.7[ --misere");
    let rows: Vec<&str> = ended.out.lines().collect();
    assert!(
        rows[0].ends_with(",last_zero,order,losing,error"),
        "{ended:?}"
    );
    assert!(rows[1].starts_with("0.75,proved,8,2,"), "{ended:?}");
    assert!(rows[1].ends_with(",8,2,"), "{ended:?}");
    assert!(rows[2].starts_with("0.7[,error,"), "{ended:?}");
}

#[test]
fn a_journal_of_normal_play_is_not_taken_for_a_misere_one() {
    let scratch = Scratch::new();
    let survey = "$G survey 0.77 --limit 1000 --misere";
    scratch.write(
        "s.csv.partial",
        include_str!("../samples/v1-survey.partial"),
    );
    let resumed = scratch.ok(&format!("{survey} -o s.csv && cat s.csv"));
    assert_eq!(resumed, scratch.ok(survey));
}

#[test]
fn a_misere_journal_serves_only_a_misere_survey() {
    let scratch = Scratch::new();
    let journal = || fs::read_to_string(scratch.path("s.csv.partial")).unwrap_or_default();
    let child = scratch.start("exec $G survey 0.75 '0.####' --limit 100 --misere -o s.csv");
    wait_until(|| journal().contains(r#""game":"0.75""#));
    kill(child);
    let rows = journal();
    for flag in ["", "--misere"] {
        scratch.write("s.csv.partial", &rows);
        let survey = format!("$G survey 0.75 --limit 100 {flag}");
        let resumed = scratch.ok(&format!("{survey} -o s.csv && cat s.csv"));
        assert_eq!(resumed, scratch.ok(&survey));
    }
}
