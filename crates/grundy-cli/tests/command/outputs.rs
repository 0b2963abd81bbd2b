//! Tables and plots, on standard output and in files.

use std::fs;

use serde_json::json;

use crate::scratch::{AWKWARD_RULES, Scratch};

const MAX_SVG_BYTES: u64 = 2 << 20;

#[test]
fn table_formats() {
    let scratch = Scratch::new();
    assert_eq!(
        scratch.ok("$G table kayles 2 --format bfile"),
        "0 0\n1 1\n2 2\n"
    );
    assert_eq!(
        scratch.ok("$G table kayles 2 -o t.CSV && cat t.CSV"),
        "n,value\n0,0\n1,1\n2,2\n"
    );
    let nim_values: Vec<u32> = (0..=70_000).collect();
    assert_eq!(
        scratch.ok("$G table nim 70000 --json"),
        format!("{}\n", json!(nim_values))
    );
    assert_eq!(
        scratch.ok("$G table nmttt 1 --kinds --format csv"),
        "n,value,.{n},X.{n},X.{n}X,X.{n}O\n0,0,0,0,0,0\n1,1,1,1,1,0\n"
    );
    assert_eq!(
        scratch.ok("$G table treblecross 0 --kinds --json"),
        "[{\"n\":0,\"value\":0,\".{n}\":0,\"X.{n}\":0,\"X.{n}X\":0}]\n"
    );
}

#[test]
fn plots_are_small_and_keep_users_text_as_text() {
    let scratch = Scratch::new();
    scratch.write("awkward.toml", AWKWARD_RULES);
    let svg = scratch.ok("$G plot awkward.toml 50 -o p.svg; cat p.svg");
    assert!(svg.contains("<title>&lt;/svg&gt; &amp; */"));
    for arguments in [
        "awkward.toml 50",
        "0.0 0",
        "nim 5 --wrap 1e18",
        "0.36 2e6",
        "0.36 2e6 --wrap 1000",
        "treblecross 1e5 --wrap 7",
    ] {
        scratch.ok(&format!(
            "$G plot {arguments} -o p.svg && $G plot {arguments} -o p.png"
        ));
        let svg_bytes = fs::metadata(scratch.path("p.svg")).unwrap().len();
        assert!(svg_bytes < MAX_SVG_BYTES, "{arguments}");
        let png = fs::read(scratch.path("p.png")).unwrap();
        assert!(png.starts_with(b"\x89PNG"), "{arguments}");
    }
}

#[test]
fn a_table_that_meets_a_limit_prints_its_finished_rows_in_a_readable_form() {
    let scratch = Scratch::new();
    scratch.write("game.toml", "moves = ['. -> X']\nforbid = ['XXX']");
    let stopped = |flags: &str| {
        // With more threads, the limit may fall at another size in each run.
        let ended = scratch.run(&format!(
            "$G table game.toml 400 --max-positions 1e4 --threads 1 {flags}"
        ));
        assert_eq!(ended.code, 3, "{ended:?}");
        ended.out
    };
    let values: Vec<u32> = serde_json::from_str(&stopped("--json")).unwrap();
    let whole =
        |flags: &str| scratch.ok(&format!("$G table game.toml {} {flags}", values.len() - 1));
    assert_eq!(stopped("--format csv"), whole("--format csv"));
    let text = stopped("");
    assert!(text.ends_with('\n'));
    assert!(text.split_whitespace().eq(whole("").split_whitespace()));
}

#[test]
fn a_pattern_advises_the_limit_that_stopped_it() {
    let scratch = Scratch::new();
    scratch.write("game.toml", "moves = ['. -> X']\nforbid = ['XXX']");
    let command = "$G pattern game.toml --limit 100 --max-positions 1000";
    assert!(
        scratch
            .ok(command)
            .contains("--max-positions looks further")
    );
    let json = scratch.ok(&format!("{command} --json"));
    assert!(json.contains(r#""stopped_by":"positions""#), "{json}");
}
