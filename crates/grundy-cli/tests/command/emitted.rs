//! Emitted source compiles without a warning, and gives the values of `grundy table`.
//!
//! A `main` is added that prints, for each size, the result of every function that was emitted.

use serde_json::{Map, Value};

use crate::scratch::{AWKWARD_RULES, Scratch};

/// The last size that is compared.
const LAST: u64 = 400;

/// How to try the source in one language.
struct Language {
    /// The value of `--emit`.
    flag: &'static str,
    file: &'static str,
    /// The code that prints each of these calls, for every size `n`.
    main: fn(&[String]) -> String,
    /// The shell command that builds and runs the file.
    run: &'static str,
}

const LANGUAGES: [Language; 3] = [
    Language {
        flag: "python",
        file: "g.py",
        main: python_main,
        run: "python3 g.py",
    },
    Language {
        flag: "cpp",
        file: "g.cpp",
        main: cpp_main,
        run: "c++ -Wall -Wextra -Werror g.cpp -o g && ./g",
    },
    Language {
        flag: "rust",
        file: "g.rs",
        main: rust_main,
        run: "rustc --edition 2021 -D warnings g.rs && ./g",
    },
];

fn python_main(calls: &[String]) -> String {
    let prints: String = calls
        .iter()
        .map(|call| format!("    print({call})\n"))
        .collect();
    format!("\nfor n in range({LAST} + 1):\n{prints}")
}

fn cpp_main(calls: &[String]) -> String {
    let prints: String = calls
        .iter()
        .map(|call| format!(r#"printf("%llu\n", {call});"#))
        .collect();
    format!("#include <cstdio>\nint main() {{ for (int n = 0; n <= {LAST}; n++) {{ {prints} }} }}")
}

fn rust_main(calls: &[String]) -> String {
    let prints: String = calls
        .iter()
        .map(|call| format!(r#"println!("{{}}", {call});"#))
        .collect();
    format!("fn main() {{ for n in 0..={LAST} {{ {prints} }} }}")
}

/// Checks that in every language the source for `game` prints `expected` when it makes `calls`.
fn check(scratch: &Scratch, game: &str, calls: &[String], expected: &str) {
    for language in LANGUAGES {
        let source = scratch.ok(&format!("$G pattern {game} --emit {}", language.flag));
        scratch.write(language.file, &(source + &(language.main)(calls)));
        assert_eq!(
            scratch.ok(language.run),
            expected,
            "{game} in {}",
            language.flag
        );
    }
}

#[test]
fn source_for_heap_games_gives_the_values() {
    let scratch = Scratch::new();
    for game in ["kayles", "lasker", "0.3F", "0.0", "0.6 --limit 400"] {
        let table = scratch.ok(&format!("$G table {game} {LAST} --json"));
        let values: Vec<u64> = serde_json::from_str(&table).unwrap();
        let expected: String = values.iter().map(|value| format!("{value}\n")).collect();
        check(&scratch, game, &["grundy(n)".to_owned()], &expected);
    }
}

#[test]
fn source_for_strip_games_gives_the_values_of_every_kind_of_segment() {
    let scratch = Scratch::new();
    scratch.write("awkward.toml", AWKWARD_RULES);
    for game in ["nmttt", "treblecross --limit 400", "awkward.toml"] {
        // A row's keys are `n`, `value`, and then the kinds of segment.
        let table = scratch.ok(&format!("$G table {game} {LAST} --json --kinds"));
        let rows: Vec<Map<String, Value>> = serde_json::from_str(&table).unwrap();
        let mut calls = vec!["grundy(n)".to_owned()];
        for kind in rows[0].keys().skip(2) {
            calls.push(format!("grundy_segment({kind:?}, n)"));
        }
        let values = rows.iter().flat_map(|row| row.values().skip(1));
        let expected: String = values.map(|value| format!("{value}\n")).collect();
        check(&scratch, game, &calls, &expected);
    }
}
