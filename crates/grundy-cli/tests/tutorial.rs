//! The tutorial is true: its files are saved, and its commands are run in order in a real shell.
#![cfg(unix)]

use std::fs;
use std::path::Path;
use std::process::Command;

const TUTORIAL: &str = "../../docs/tutorial.md";

const FENCE: &str = "```";

/// The name in prose that ends with "as `NAME`:".
fn file_name(prose: &str) -> Option<&str> {
    let (before, name) = prose.trim_end().strip_suffix("`:")?.rsplit_once('`')?;
    before.trim_end().ends_with("as").then_some(name)
}

/// What `command` prints, on both streams. It must succeed.
fn run(command: &str, directory: &Path) -> String {
    let installed = Path::new(env!("CARGO_BIN_EXE_grundy")).parent().unwrap();
    let path = format!("{}:{}", installed.display(), std::env::var("PATH").unwrap());
    let mut shell = Command::new("sh");
    shell.args(["-c", &format!("exec 2>&1; {command}")]);
    let ended = shell
        .env("PATH", path)
        .current_dir(directory)
        .output()
        .unwrap();
    let printed = String::from_utf8(ended.stdout).unwrap();
    assert!(ended.status.success(), "{command}\n{printed}");
    printed
}

#[test]
fn every_command_prints_what_is_shown() {
    let tutorial = fs::read_to_string(TUTORIAL).unwrap();
    let directory = tempfile::tempdir().unwrap();
    let pieces: Vec<&str> = tutorial.split(FENCE).collect();
    let mut command_count = 0;
    for pair in pieces.chunks_exact(2) {
        let (language, block) = pair[1].split_once('\n').unwrap();
        if language != "console" {
            let name = file_name(pair[0]).expect("any other block is a file to save");
            fs::write(directory.path().join(name), block).unwrap();
            continue;
        }
        for exchange in format!("\n{block}").split("\n$ ").skip(1) {
            let (command, shown) = exchange.split_once('\n').unwrap_or((exchange, ""));
            let printed = run(command, directory.path());
            assert_eq!(printed.trim_end(), shown.trim_end(), "{command}");
            command_count += 1;
        }
    }
    assert_eq!(command_count, tutorial.matches("\n$ ").count());
}
