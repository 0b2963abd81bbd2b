//! Builds and runs one program in each language. It holds the source of many games, each in a
//! scope of its own, and prints a line for each call.

use std::fs;
use std::process::Command;

use grundy::{Game, Options, Solver};
use grundy_report::emit::{Language, source};

const LANGUAGES: [Language; 3] = [Language::Cpp, Language::Python, Language::Rust];

/// The most bytes of source that judges take.
const MOST_BYTES: usize = 60_000;

pub enum Call {
    Value(u64),
    Segment(String, u64),
    /// It prints 1 or 0.
    Wins(Vec<u64>),
    /// It prints 1 or 0, and then the winning cells.
    Board(String),
}

/// One game's source, and what is asked of it.
pub struct Trial {
    pub label: String,
    /// In each of [`LANGUAGES`].
    pub sources: [String; 3],
    /// Each with the line that it must print.
    pub calls: Vec<(Call, String)>,
}

impl Trial {
    pub fn new(game: &Game, limit: Option<u64>) -> Self {
        let options = limit.map_or_else(Options::new, |limit| Options::new().limit(limit));
        let mut solver = Solver::with_options(game, &options);
        let label = game.rules().unwrap_or(game.name()).to_owned();
        let pattern = solver.pattern().expect(&label);
        let sources = LANGUAGES.map(|language| {
            let text = source(language, &mut solver, &pattern, limit)
                .expect(&label)
                .text;
            assert!(text.is_ascii() && text.len() < MOST_BYTES, "{label}");
            text
        });
        let calls = Vec::new();
        Self {
            label,
            sources,
            calls,
        }
    }

    pub fn cpp(&self) -> &str {
        &self.sources[0]
    }
}

/// Checks every call of `trials`, in every language.
pub fn check(trials: &[Trial]) {
    for language in LANGUAGES {
        check_in(language, trials);
    }
}

fn check_in(language: Language, trials: &[Trial]) {
    let (file, program, command) = match language {
        Language::Cpp => (
            "g.cpp",
            cpp(trials),
            "c++ -std=c++11 -pedantic -Wall -Wextra -Werror -D_GLIBCXX_ASSERTIONS g.cpp -o g && ./g",
        ),
        Language::Python => ("g.py", python(trials), "python3 -W error g.py"),
        Language::Rust => (
            "g.rs",
            rust(trials),
            "rustc --edition 2021 -D warnings g.rs && ./g",
        ),
    };
    let directory = tempfile::tempdir().unwrap();
    fs::write(directory.path().join(file), program).unwrap();
    let mut shell = Command::new("sh");
    let ended = shell
        .args(["-c", command])
        .current_dir(&directory)
        .output()
        .unwrap();
    let problems = String::from_utf8_lossy(&ended.stderr);
    let printed = String::from_utf8(ended.stdout).unwrap();
    let mut lines = printed.lines();
    for trial in trials {
        for (call, expected) in &trial.calls {
            let (label, call) = (&trial.label, python_call(call));
            assert_eq!(
                lines.next(),
                Some(&**expected),
                "{language:?}: {call}\n{label}\n{problems}"
            );
        }
    }
    assert!(ended.status.success(), "{problems}");
}

/// `numbers`, as a list in any of the languages holds them.
fn listed(numbers: &[u64]) -> String {
    Vec::from_iter(numbers.iter().map(u64::to_string)).join(", ")
}

fn cpp(trials: &[Trial]) -> String {
    // Each file's own headers come first, since they cannot be included in a namespace.
    let lines = trials.iter().flat_map(|trial| trial.cpp().lines());
    let headers = Vec::from_iter(lines.filter(|line| line.starts_with("#include")));
    let mut scopes = headers.join("\n") + "\n";
    let mut calls = String::new();
    for (index, trial) in trials.iter().enumerate() {
        scopes += &format!("namespace g{index} {{\n{}}}\n", trial.cpp());
        for (call, _) in &trial.calls {
            calls += &match call {
                Call::Value(n) => format!("show(g{index}::grundy({n}));\n"),
                Call::Segment(kind, n) => {
                    format!("show(g{index}::grundy_segment({kind:?}, {n}));\n")
                }
                Call::Wins(heaps) => format!("show(g{index}::wins({{{}}}));\n", listed(heaps)),
                Call::Board(board) => {
                    format!("show(g{index}::wins, g{index}::winning_cells, {board:?});\n")
                }
            };
        }
    }
    scopes
        + "#include <iostream>
           void show(unsigned long long value) { std::cout << value << std::endl; }
           template <class Wins, class Cells> void show(Wins wins, Cells cells, const char* board) {
               std::cout << wins(board);
               for (auto cell : cells(board)) std::cout << ' ' << cell;
               std::cout << std::endl;
           }
           int main() {\n"
        + &calls
        + "}\n"
}

fn python(trials: &[Trial]) -> String {
    let mut text = String::new();
    for trial in trials {
        let calls = trial.calls.iter().map(|(call, _)| python_call(call) + "\n");
        let program = trial.sources[1].clone() + &calls.collect::<String>();
        text += &format!("exec({}, {{}})\n", serde_json::to_string(&program).unwrap());
    }
    text
}

fn python_call(call: &Call) -> String {
    match call {
        Call::Value(n) => format!("print(grundy({n}))"),
        Call::Segment(kind, n) => format!("print(grundy_segment({kind:?}, {n}))"),
        Call::Wins(heaps) => format!("print(int(wins([{}])))", listed(heaps)),
        Call::Board(board) => format!("print(int(wins({board:?})), *winning_cells({board:?}))"),
    }
}

fn rust(trials: &[Trial]) -> String {
    let mut scopes = String::new();
    let mut calls = String::new();
    for (index, trial) in trials.iter().enumerate() {
        scopes += &format!("pub mod g{index} {{\n{}}}\n", trial.sources[2]);
        for (call, _) in &trial.calls {
            calls += &match call {
                Call::Value(n) => format!("show(g{index}::grundy({n}));\n"),
                Call::Segment(kind, n) => {
                    format!("show(g{index}::grundy_segment({kind:?}, {n}));\n")
                }
                Call::Wins(heaps) => {
                    format!("show(g{index}::wins(&[{}]) as u64);\n", listed(heaps))
                }
                Call::Board(board) => {
                    format!("show_board(g{index}::wins, g{index}::winning_cells, {board:?});\n")
                }
            };
        }
    }
    scopes
        + r#"pub fn show(value: u64) { println!("{value}"); }
           pub fn show_board(wins: fn(&str) -> bool, cells: fn(&str) -> Vec<u64>, board: &str) {
               let cells: String = cells(board).iter().map(|cell| format!(" {cell}")).collect();
               println!("{}{cells}", wins(board) as u8);
           }
           fn main() {"#
        + &calls
        + "}\n"
}
