//! Commands that fail: their exit codes, their messages, and what they leave behind.

use crate::scratch::Scratch;

#[test]
fn failures_have_their_exit_codes_and_print_no_result() {
    let scratch = Scratch::new();
    let fails = |command: &str, code: i32, naming: &str| {
        let ended = scratch.run(command);
        assert_eq!(ended.code, code, "{command}: {ended:?}");
        assert_eq!(ended.out, "", "{command}");
        assert!(ended.err.contains(naming), "{command}: {ended:?}");
    };
    fails("$G solve nim 3,4", 2, "spaces");
    fails("$G solve nim -3", 2, "negative");
    fails("$G table nim -1", 2, "negative");
    fails("$G table 0.007 1e15", 3, "--limit");
    fails("$G table 0.007 1e10 --summary", 3, "--max-memory");
    fails("$G judge uva10561 missing.txt", 1, "missing.txt");
    fails("$G table nim 5 -o no/such.csv", 1, "no/such.csv");
    fails("$G table nim 5 > /dev/full", 1, "standard output");
    fails("$G plot nim 5 -o p.gif", 2, ".svg or .png");
    fails("$G pattern 0.07 --misere --limit 9 --emit cpp", 3, "proved");
    fails("echo '{}' | $G check -", 2, "not a certificate");
    scratch.ok("$G pattern kayles --certificate c.json");
    fails("sed s/12/13/ c.json | $G check -", 1, "false");

    // A file is kept if the command that would replace it fails, and no failure has left a file.
    let ended = scratch.run("echo mine > t.csv; $G table 0.007 1e15 -o t.csv; cat t.csv; ls -A");
    assert_eq!(ended.out, "mine\nc.json\nt.csv\n");
}

#[test]
fn a_closed_pipe_is_no_failure() {
    let out = Scratch::new().ok("$G table kayles 1e8 --format bfile | head -1");
    assert_eq!(out, "0 0\n");
}
