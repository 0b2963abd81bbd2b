//! `solve --count`, `count` and `generate`, as the command joins them to batches and judges.

use crate::scratch::Scratch;

#[test]
fn a_batch_counts_the_moves_of_each_line() {
    let scratch = Scratch::new();
    scratch.write("heaps", "5 6 7\n1 1\n");
    assert_eq!(
        scratch.ok("$G solve nim --batch heaps --count"),
        "win   value 4  3 winning moves\nloss  value 0\n"
    );
    let json = scratch.ok("$G solve nim --batch heaps --count --json --max-moves 1");
    let count = |line| {
        serde_json::from_str::<serde_json::Value>(line).unwrap()["winning_move_count"].as_u64()
    };
    assert_eq!(
        json.lines().map(count).collect::<Vec<_>>(),
        [Some(3), Some(0)]
    );
}

#[test]
fn generated_lines_are_a_batch_or_a_judges_input() {
    let scratch = Scratch::new();
    let losses = "$G generate kayles --size 1e18 --count 5 --parts 3 --outcome loss";
    let answers = scratch.ok(&format!("{losses} | $G solve kayles --batch -"));
    assert_eq!(answers, "loss  value 0\n".repeat(5));
    let input = "$G generate treblecross --size 40 --count 2 --outcome loss --format lightoj1229";
    let verdicts = scratch.ok(&format!("{input} | $G judge lightoj1229"));
    assert_eq!(verdicts, "Case 1: 0\nCase 2: 0\n");
}

#[test]
fn help_shows_families_as_they_are_typed() {
    let help = Scratch::new().ok("$G count --help");
    assert!(
        help.contains("'(XO){n}'") && help.contains("--of 'X.{n}'"),
        "{help}"
    );
}

#[test]
fn a_refusal_names_its_cause_and_prints_nothing() {
    let scratch = Scratch::new();
    for (arguments, code, cause) in [
        (
            "generate treblecross --size 3 --count 50",
            2,
            "only 4 positions",
        ),
        ("generate node-kayles --size 5 --count 1", 2, "--of"),
        ("generate nim --size 4x5 --count 1", 2, "only a grid"),
        (
            "generate nim --size 9 --count 1 --format uva10561",
            2,
            "treblecross",
        ),
        ("generate nim --size 1e18 --count 1e18", 3, "--max-memory"),
        ("count nim --min 5 --max 4", 2, "least size"),
        ("count nim --parts 1e9 --max 4", 3, "--mod"),
    ] {
        let ended = scratch.run(&format!("$G {arguments}"));
        assert_eq!((ended.code, ended.out.as_str()), (code, ""), "{arguments}");
        assert!(ended.err.contains(cause), "{}", ended.err);
    }
}
