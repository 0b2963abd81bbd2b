//! Help, man pages and completions.

use crate::scratch::Scratch;

const COMMANDS: &str = "solve judge table pattern check survey plot play games completions man";

#[test]
fn every_command_has_examples_and_a_man_page() {
    let scratch = Scratch::new();
    scratch.ok("$G man pages");
    for command in COMMANDS.split(' ') {
        let help = scratch.ok(&format!("$G {command} --help"));
        assert!(help.contains(&format!("  grundy {command}")), "{command}");
        assert!(
            scratch.path(&format!("pages/grundy-{command}.1")).exists(),
            "{command}"
        );
    }
    assert!(scratch.ok("$G completions bash").contains("--max-moves"));
}
