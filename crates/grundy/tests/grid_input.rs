//! Grids and their rule files as people type and save them, and the mistakes that they make.

use std::fs;

use grundy::{ErrorKind, Game};

/// The position that `text` states in a built-in game, as it is displayed.
fn read(game: &str, text: &str) -> grundy::Result<String> {
    Ok(Game::new(game)?.position([text])?.to_string())
}

/// The same for a file of Cram that holds `bytes`.
fn read_file(bytes: &[u8]) -> grundy::Result<String> {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("My Board.TXT");
    fs::write(&path, bytes).unwrap();
    read("cram", path.to_str().unwrap())
}

#[track_caller]
fn assert_bad_input<T: std::fmt::Debug>(result: grundy::Result<T>, naming: &str) {
    let error = result.unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Input, "{error}");
    assert!(error.to_string().contains(naming), "{naming}: {error}");
}

#[test]
fn a_grid_has_many_spellings() {
    for text in [
        "2x3",
        "2X3",
        "2×3",
        "2*3",
        ".../...",
        ".{3}/…",
        "(.{3}/){2}",
    ] {
        assert_eq!(read("cram", text).unwrap(), ".../...", "{text}");
    }
    assert_eq!(read("clobber", "(xo){2}").unwrap(), "XOXO");
    assert_eq!(read("chomp", "3,1").unwrap(), ".../.XX");
    assert_eq!(read("chomp", ".../.").unwrap(), ".../.XX");
}

#[test]
fn a_bad_grid_is_explained() {
    for (game, text, naming) in [
        ("cram", "5", "write 1x5 for one row"),
        ("cram", "3x", "the columns: expected a number"),
        ("cram", "3x4x5", "is not a size"),
        ("cram", "../...", "row 2 has length 3"),
        ("cram", "..|..", "`/` separates rows"),
        ("cram", "board.csv", "must end in .txt"),
        ("cram", "no such.txt", "no such.txt"),
        ("nogo", "XO/O.", "row 1, column 1: this stone's group"),
        ("chomp", "1,3", "a bar is a staircase"),
        ("chomp", "X./..", "poisoned"),
    ] {
        assert_bad_input(read(game, text), naming);
    }
}

#[test]
fn a_file_is_read_however_it_was_saved() {
    for text in [
        "X..\n..X\n",
        "X..\r\n..X",
        "X..\r..X\r",
        "\u{feff}\nX..  \n\n..X\n\n",
        "# a small board\n  x . .  # the top row\n  . . x\n",
        "X,.,.\n.,.,X\n,,\n",
        "\"X\";\".\";\".\"\n\".\";\".\";\"X\"\n",
        "X\t.\t.\n.\t.\tX\n",
        "X../..X\n",
    ] {
        assert_eq!(read_file(text.as_bytes()).unwrap(), "X../..X", "{text:?}");
    }
    let units = "\u{feff}X..\r\n..X\r\n".encode_utf16();
    let utf16: Vec<u8> = units.flat_map(u16::to_le_bytes).collect();
    assert_eq!(read_file(&utf16).unwrap(), "X../..X");
}

#[test]
fn a_file_that_could_be_misread_is_refused() {
    for (text, naming) in [
        ("", "holds no grid"),
        ("X..\n.#.\n", "line 2: `#` is not a symbol"),
        ("X,,.\n", "line 1: cell 2 is blank"),
        ("..\n..\n\n..\n..\n", "line 4: this row follows a blank"),
        ("..\n.Z\n", "line 2"),
    ] {
        assert_bad_input(read_file(text.as_bytes()), naming);
    }
}

#[test]
fn a_bad_rule_file_is_explained() {
    let not_a_grid = Game::from_rules("moves = '.. -> XX'\nturn = true");
    assert_bad_input(not_a_grid, "needs the line board = \"grid\"");
    for (rules, naming) in [
        ("moves = '../.. -> XXXX'", "the same rows"),
        ("moves = '.{1,2}/. -> X{1,2}/X'", "of one row"),
        ("moves = './? -> X/X'", "`?` keeps a cell"),
        ("moves = './X -> ./X'", "changes nothing"),
        ("moves = '. -> X'\nwin = 'X//X'", "in each row"),
        ("moves = '. -> X'\nturns = true", "turn"),
    ] {
        let text = format!("board = 'grid'\n{rules}");
        assert_bad_input(Game::from_rules(&text), naming);
    }
}

#[test]
fn a_likely_slip_in_a_rule_file_gets_a_warning() {
    for (patterns, naming) in [
        ("win = 'xxx'", "did you mean `X`?"),
        ("win = 'XX/XX'\nforbid = 'XX'", "no move can make it"),
        ("forbid = 'XX/X|'", "matches nowhere"),
    ] {
        let text = format!("board = 'grid'\nmoves = '. -> X'\n{patterns}");
        let warnings = Game::from_rules(&text).unwrap().warnings().concat();
        assert!(warnings.contains(naming), "{patterns}: {warnings}");
    }
}
