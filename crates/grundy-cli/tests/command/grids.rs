//! Games on grids, through each command.

use crate::scratch::Scratch;

#[test]
fn a_move_in_json_is_the_cells_that_it_changes() {
    let scratch = Scratch::new();
    scratch.write("my board.txt", "X..\r\nXXX\r\n");
    let expected = r#"{"outcome":"win","value":1,"winning_moves":[{"part":2,"changes":[[1,2,"X"],[1,3,"X"]]}],"more_moves":false}"#;
    let shown = scratch.ok("$G solve cram 1x1 'my board.txt' --json");
    assert_eq!(shown.trim_end(), expected);
    let explained = scratch.ok("$G solve cram 'my board.txt' --explain --json");
    let component = r#"{"part":1,"cell":2,"len":2,"value":1,"cells":[[1,2],[1,3]]}"#;
    assert!(explained.contains(component), "{explained}");
}

#[test]
fn a_batch_goes_on_past_a_bad_grid_and_a_hard_one() {
    let scratch = Scratch::new();
    scratch.write("grids", "2x2\n../.\n15x15\n1x2 1x4\n");
    let ended = scratch.run("$G solve cram --batch grids --max-positions 1000");
    let lines: Vec<&str> = ended.out.lines().collect();
    assert_eq!(ended.code, 2, "{ended:?}");
    assert_eq!(lines[0], "loss  value 0");
    assert!(lines[1].contains("equally long"), "{ended:?}");
    assert!(lines[2].contains("--max-positions"), "{ended:?}");
    assert_eq!(
        lines[3],
        "win   value 3  grid 2: X at (1,1) (1,2); grid 2: X at (1,3) (1,4)"
    );
}

#[test]
fn a_table_needs_a_family() {
    let scratch = Scratch::new();
    let table = |family: &str| scratch.ok(&format!("$G table cram 6 --of '{family}' --json"));
    assert_eq!(table("2x{n}"), "[0,1,0,1,0,1,0]\n");
    assert_eq!(table("3x{n}"), table(".{n}/.{n}/.{n}"));
    let ended = scratch.run("$G table cram 6");
    assert_eq!(ended.code, 2);
    assert!(ended.err.contains("--of"), "{ended:?}");
}

#[test]
fn an_empty_grid_gets_one_warning_where_play_cannot_start_from_it() {
    let scratch = Scratch::new();
    for arguments in ["solve clobber 3x3", "table clobber 5 --of '2x{n}'"] {
        let ended = scratch.run(&format!("$G {arguments}"));
        assert_eq!(ended.code, 0, "{ended:?}");
        let warnings = ended.err.matches("an empty grid has no moves");
        assert_eq!(warnings.count(), 1, "{ended:?}");
    }
    scratch.ok("$G solve clobber 3x3 XO");
}

#[test]
fn a_match_is_played_to_its_end() {
    let scratch = Scratch::new();
    let shown = scratch.ok(r"printf '1,1\nhint\n2,2\n1,2\n' | $G play chomp 2x2");
    for expected in ["poisoned", "X at (2,2) wins.", "grundy plays X at (1,2)"] {
        assert!(shown.contains(expected), "{expected}: {shown}");
    }
    let shown = scratch.ok("echo '1,1 1,2' | $G play cram 2x2");
    assert!(shown.ends_with("grundy wins.\n"), "{shown}");
}

#[test]
fn each_built_in_game_is_listed_and_described() {
    let scratch = Scratch::new();
    let listing = scratch.ok("$G games");
    for (name, rules) in [
        ("cram", ".. -> XX"),
        ("clobber", "XO -> .X"),
        ("nogo", "empty neighbour"),
        ("chomp", "poisoned"),
    ] {
        assert!(listing.lines().any(|line| line.starts_with(name)), "{name}");
        assert!(scratch.ok(&format!("$G games {name}")).contains(rules));
    }
}

#[test]
fn what_cannot_be_done_on_grids_is_refused() {
    let scratch = Scratch::new();
    for (arguments, code, naming) in [
        ("solve cram 999999999x999999999", 3, "1024 cells"),
        ("solve cram 2x2 --ring", 2, "ring"),
        ("table cram 2000 --of '1x{n}'", 3, "at n = 2000"),
    ] {
        let ended = scratch.run(&format!("$G {arguments}"));
        assert_eq!((ended.code, ended.out.as_str()), (code, ""), "{ended:?}");
        assert!(ended.err.contains(naming), "{ended:?}");
    }
}
