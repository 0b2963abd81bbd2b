//! The command as a process: formats, exit codes, signals, files and emitted source.
#![cfg(unix)]

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

const GRUNDY: &str = env!("CARGO_BIN_EXE_grundy");

/// A scratch directory in which commands run.
struct Scratch(tempfile::TempDir);

impl Scratch {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// Starts a shell command, in which `$G` is grundy.
    fn start(&self, command: &str) -> Child {
        let mut shell = Command::new("sh");
        shell
            .args(["-c", command])
            .env("G", GRUNDY)
            .current_dir(self.0.path());
        shell
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap()
    }

    /// The exit code, standard output and standard error.
    fn run(&self, command: &str) -> (i32, String, String) {
        let output = self.start(command).wait_with_output().unwrap();
        (
            output.status.code().unwrap(),
            String::from_utf8(output.stdout).unwrap(),
            String::from_utf8(output.stderr).unwrap(),
        )
    }

    #[track_caller]
    fn ok(&self, command: &str) -> String {
        let (code, out, err) = self.run(command);
        assert_eq!((code, err.as_str()), (0, ""), "{command}");
        out
    }

    fn wait_until(&self, ready: impl Fn(&Path) -> bool) {
        while !ready(self.0.path()) {
            std::thread::sleep(Duration::from_millis(5));
        }
    }
}

fn stored_bytes(scratch: &Path) -> u64 {
    fs::read_dir(scratch.join("store"))
        .into_iter()
        .flatten()
        .map(|entry| entry.unwrap().metadata().unwrap().len())
        .sum()
}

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
    assert_eq!(
        scratch.ok("$G table nim 70000 --json"),
        format!("{}\n", serde_json::json!((0..=70_000).collect::<Vec<_>>()))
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
fn failures_have_their_exit_codes_and_print_no_result() {
    let scratch = Scratch::new();
    for (command, code, naming) in [
        ("$G solve nim 3,4", 2, "spaces"),
        ("$G solve nim -+-", 2, "goes after `--`"),
        ("$G table nim -1", 2, "negative"),
        ("$G table 0.007 1e15", 3, "--limit"),
        ("$G table 0.007 1e10 --summary", 3, "--max-memory"),
        ("$G judge uva10561 missing.txt", 1, "missing.txt"),
        ("$G table nim 5 -o no/such.csv", 1, "no/such.csv"),
        ("$G table nim 5 > /dev/full", 1, "standard output"),
        ("$G plot nim 5 -o p.gif", 2, ".svg or .png"),
        ("$G pattern 0.354 --emit cpp", 3, "values"),
        ("echo '{}' | $G check -", 2, "not a certificate"),
        (
            "$G pattern kayles --certificate c.json >/dev/null; sed s/12/13/ c.json | $G check -",
            1,
            "false",
        ),
    ] {
        let (got, out, err) = scratch.run(command);
        assert!(
            got == code && out.is_empty() && err.contains(naming),
            "{command}: exit {got}, {err}"
        );
    }
    assert_eq!(
        scratch.ok("$G table kayles 1e8 --format bfile | head -1"),
        "0 0\n"
    );
    assert_eq!(
        scratch
            .run("echo mine > t.csv; $G table 0.007 1e15 -o t.csv; cat t.csv; ls -A")
            .1,
        "mine\nc.json\nt.csv\n"
    );
}

#[test]
fn a_batch_answers_each_line_as_it_arrives() {
    let mut child = Scratch::new().start("$G solve kayles --batch - --json");
    let (mut input, mut replies) = (
        child.stdin.take().unwrap(),
        BufReader::new(child.stdout.take().unwrap()).lines(),
    );
    for (line, reply) in [
        ("\u{feff}3\r\n", "\"value\":3"),
        ("\nx\n", "{\"error\":\"line 3: "),
        ("1 1\n", "\"loss\""),
    ] {
        input.write_all(line.as_bytes()).unwrap();
        assert!(replies.next().unwrap().unwrap().contains(reply));
    }
    drop(input);
    assert_eq!(child.wait().unwrap().code(), Some(2));
}

#[test]
fn kills_at_random_moments_lose_nothing() {
    let (scratch, mut rng) = (Scratch::new(), fastrand::Rng::with_seed(1));
    for _ in 0..10 {
        let before = stored_bytes(scratch.0.path());
        let mut child = scratch.start("exec $G table 0.36 2^34 --summary --store store");
        std::thread::sleep(Duration::from_millis(rng.u64(..150)));
        child.kill().unwrap();
        child.wait().unwrap();
        // At most one broken block may be cut off.
        assert!(stored_bytes(scratch.0.path()) + (1 << 19) >= before);
    }
    assert_eq!(
        scratch.ok("$G table 0.36 1e7 --summary --store store"),
        scratch.ok("$G table 0.36 1e7 --summary")
    );
}

#[test]
fn a_signal_saves_and_stops_and_a_second_writer_is_refused() {
    for signal in ["INT", "TERM"] {
        let scratch = Scratch::new();
        let mut child = scratch.start("exec $G table 0.36 2^34 --summary --store store");
        scratch.wait_until(|path| stored_bytes(path) > 100_000);
        assert_eq!(scratch.run("$G table .360 5 --store store").0, 1);
        scratch.ok(&format!("kill -{signal} {}", child.id()));
        assert_eq!(child.wait().unwrap().code(), Some(130));
        let saved = stored_bytes(scratch.0.path());
        assert_eq!(
            scratch.ok("$G table 0.36 50000 --store store"),
            scratch.ok("$G table 0.36 50000")
        );
        assert_eq!(stored_bytes(scratch.0.path()), saved);
    }
}

#[test]
fn a_failed_write_is_reported_and_keeps_what_was_saved() {
    // Small writes are made at once, and large ones beside the next values.
    for blocks in [100, 3000] {
        let (scratch, table) = (Scratch::new(), "$G table 0.36 6e6 --summary");
        let (code, out, err) = scratch.run(&format!("ulimit -f {blocks}; {table} --store store"));
        assert!(
            code == 1 && out.is_empty() && err.contains("store"),
            "{code} {err}"
        );
        assert!(stored_bytes(scratch.0.path()) > 400 * blocks);
        assert_eq!(
            scratch.ok(&format!("{table} --store store")),
            scratch.ok(table)
        );
    }
}

#[test]
fn a_killed_survey_goes_on_from_its_finished_rows() {
    let (scratch, survey) = (Scratch::new(), "$G survey '0.0##' --limit 30000");
    let mut child = scratch.start(&format!("exec {survey} -o s.csv"));
    scratch.wait_until(|path| {
        fs::read_to_string(path.join("s.csv.partial")).is_ok_and(|text| text.lines().count() > 5)
    });
    child.kill().unwrap();
    child.wait().unwrap();
    // A damaged row must be computed again.
    let journal = fs::read_to_string(scratch.path("s.csv.partial")).unwrap();
    fs::write(
        scratch.path("s.csv.partial"),
        journal.replacen("\"period\":1,", "\"period\":9,", 1),
    )
    .unwrap();
    assert_eq!(
        scratch.ok(&format!("{survey} -o s.csv && cat s.csv")),
        scratch.ok(&format!("{survey} --threads 1"))
    );
    assert!(!scratch.path("s.csv.partial").exists());
}

#[test]
fn a_survey_journal_of_format_version_1_is_reused() {
    let scratch = Scratch::new();
    // The sample's row claims 300 heaps, where a fresh one would have 256.
    fs::write(
        scratch.path("s.csv.partial"),
        include_str!("samples/v1-survey.partial"),
    )
    .unwrap();
    assert!(
        scratch
            .ok("$G survey 0.77 --limit 1000 -o s.csv; cat s.csv")
            .contains("0.77,proved,71,12,0,300,")
    );
}

#[test]
fn a_survey_goes_on_past_a_game_that_fails() {
    let (code, out, _) = Scratch::new().run("$G survey =bad kayles .770 --store store");
    let rows: Vec<&str> = out.lines().collect();
    assert!(
        code == 2
            && rows[1].starts_with("'=bad,error,")
            && rows[2].starts_with("kayles,proved,71,12,")
            && rows[3].starts_with("0.77,proved"),
        "{out}"
    );
}

/// A name and symbols that would break out of a comment, a string or an element.
const AWKWARD: &str = "name = \"</svg> & */ \\\\\\ncoding: x\"\nempty = '\"'\nmoves = ['\" -> \\', '\" -> é']\nforbid = ['\\é', 'é\\']";

#[test]
fn emitted_source_compiles_and_gives_the_values() {
    let scratch = Scratch::new();
    fs::write(scratch.path("awkward.toml"), AWKWARD).unwrap();
    for game in [
        "kayles",
        "lasker",
        "0.3F",
        "0.0",
        "nmttt",
        "treblecross --limit 400",
        "0.6 --limit 400",
        "awkward.toml",
    ] {
        let is_strip = ["nm", "tr", "aw"].contains(&&game[..2]);
        let table = scratch.ok(&format!(
            "$G table {game} 400 --json {}",
            if is_strip { "--kinds" } else { "" }
        ));
        let rows: Vec<serde_json::Value> = serde_json::from_str(&table).unwrap();
        let kinds: Vec<&String> = rows[0]
            .as_object()
            .map_or(Vec::new(), |row| row.keys().skip(2).collect());
        let calls: Vec<String> = ["grundy(n)".to_owned()]
            .into_iter()
            .chain(
                kinds
                    .iter()
                    .map(|kind| format!("grundy_segment({kind:?}, n)")),
            )
            .collect();
        let line = |row: &serde_json::Value| {
            row.as_object().map_or(format!("{row}\n"), |row| {
                row.values()
                    .skip(1)
                    .map(|value| format!("{value}\n"))
                    .collect()
            })
        };
        let each = |call: fn(&String) -> String| calls.iter().map(call).collect::<String>();
        for (language, file, main, run) in [
            (
                "python",
                "g.py",
                format!(
                    "\nfor n in range(401):\n{}",
                    each(|call| format!("    print({call})\n"))
                ),
                "python3 g.py",
            ),
            (
                "cpp",
                "g.cpp",
                format!(
                    "#include <cstdio>\nint main() {{ for (int n = 0; n <= 400; n++) {{ {} }} }}",
                    each(|call| format!("printf(\"%llu\\n\", {call});"))
                ),
                "c++ -Wall -Wextra -Werror g.cpp -o g && ./g",
            ),
            (
                "rust",
                "g.rs",
                format!(
                    "fn main() {{ for n in 0..=400 {{ {} }} }}",
                    each(|call| format!("println!(\"{{}}\", {call});"))
                ),
                "rustc --edition 2021 -D warnings g.rs && ./g",
            ),
        ] {
            fs::write(
                scratch.path(file),
                scratch.ok(&format!("$G pattern {game} --emit {language}")) + &main,
            )
            .unwrap();
            assert_eq!(
                scratch.ok(run),
                rows.iter().map(line).collect::<String>(),
                "{game} in {language}"
            );
        }
    }
}

#[test]
fn plots_are_small_and_keep_users_text_as_text() {
    let scratch = Scratch::new();
    fs::write(scratch.path("awkward.toml"), AWKWARD).unwrap();
    assert!(
        scratch
            .ok("$G plot awkward.toml 50 -o p.svg; cat p.svg")
            .contains("<title>&lt;/svg&gt; &amp; */")
    );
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
        assert!(
            fs::metadata(scratch.path("p.svg")).unwrap().len() < 2 << 20,
            "{arguments}"
        );
        assert!(
            fs::read(scratch.path("p.png"))
                .unwrap()
                .starts_with(b"\x89PNG")
        );
    }
}

#[test]
fn play_explains_bad_moves_and_ends_quietly() {
    let scratch = Scratch::new();
    let shown =
        scratch.ok("printf 'what\\n9\\n2\\n2 x\\nundo\\nundo\\nhint\\n' | $G play nmttt X.... ");
    for expected in [
        "expected a cell's number",
        "there is no cell 9",
        "You play O at cell 2",
        "nothing to undo",
        " wins.",
    ] {
        assert!(shown.contains(expected), "{expected}: {shown}");
    }
    assert!(
        scratch
            .ok("echo '2 x' | $G play nmttt X....")
            .contains("would leave `XX`")
    );
    assert!(
        scratch
            .ok("echo 'o 4' | $G play nmttt X....")
            .contains("You play O at cell 4")
    );
    assert!(
        scratch
            .ok("echo 1 | $G play treblecross 5 --second")
            .ends_with("grundy wins.\n")
    );
    assert!(
        scratch
            .ok("printf '2: 1\\n1: 0\\n' | $G play nim 1 2")
            .ends_with("you win.\n")
    );
}

#[test]
fn every_command_has_examples_and_a_man_page() {
    let scratch = Scratch::new();
    scratch.ok("$G man pages");
    for command in [
        "solve",
        "judge",
        "table",
        "pattern",
        "check",
        "survey",
        "plot",
        "play",
        "games",
        "completions",
        "man",
    ] {
        assert!(
            scratch
                .ok(&format!("$G {command} --help"))
                .contains(&format!("  grundy {command}"))
        );
        assert!(scratch.path(&format!("pages/grundy-{command}.1")).exists());
    }
    assert!(scratch.ok("$G completions bash").contains("--max-moves"));
}
