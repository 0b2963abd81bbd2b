//! A scratch directory in which shell commands run, with `$G` for grundy.

use std::fs;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Once};
use std::time::Duration;

use signal_hook::consts::{SIGHUP, SIGINT};
use signal_hook::flag::register_conditional_default;
use tempfile::TempDir;

const GRUNDY: &str = env!("CARGO_BIN_EXE_grundy");

/// A rule file whose name and symbols would break out of a comment, a string or an element.
pub const AWKWARD_RULES: &str = r#"name = "</svg> & */ \\\ncoding: x"
empty = '"'
moves = ['" -> \', '" -> é']
forbid = ['\é', 'é\']"#;

pub struct Scratch {
    directory: TempDir,
}

/// How a command ended.
#[derive(Debug)]
pub struct Ended {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl Scratch {
    pub fn new() -> Self {
        static SIGNALS_HEEDED: Once = Once::new();
        SIGNALS_HEEDED.call_once(heed_signals);
        Self {
            directory: tempfile::tempdir().unwrap(),
        }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.directory.path().join(name)
    }

    pub fn write(&self, name: &str, text: &str) {
        fs::write(self.path(name), text).unwrap();
    }

    /// Starts a shell command, with a pipe for each of its three streams.
    pub fn start(&self, command: &str) -> Child {
        Command::new("sh")
            .args(["-c", command])
            .env("G", GRUNDY)
            .current_dir(self.directory.path())
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap()
    }

    pub fn run(&self, command: &str) -> Ended {
        let output = self.start(command).wait_with_output().unwrap();
        Ended {
            code: output.status.code().unwrap(),
            out: String::from_utf8(output.stdout).unwrap(),
            err: String::from_utf8(output.stderr).unwrap(),
        }
    }

    /// The output of a command that must succeed without a word on standard error.
    #[track_caller]
    pub fn ok(&self, command: &str) -> String {
        let ended = self.run(command);
        assert_eq!(ended.err, "", "{command}");
        assert_eq!(ended.code, 0, "{command}");
        ended.out
    }

    /// What `grundy` prints for these `arguments` and `--json`. It must succeed likewise.
    #[track_caller]
    pub fn json(&self, arguments: &str) -> serde_json::Value {
        serde_json::from_str(&self.ok(&format!("$G {arguments} --json"))).unwrap()
    }
}

/// Tests that run in the background or under `nohup` have signals ignored, which their commands
/// would inherit. A signal that is handled, even as by default, is not ignored in a child.
fn heed_signals() {
    for signal in [SIGINT, SIGHUP] {
        let always = Arc::new(AtomicBool::new(true));
        register_conditional_default(signal, always).unwrap();
    }
}

pub fn wait_until(is_ready: impl Fn() -> bool) {
    while !is_ready() {
        std::thread::sleep(Duration::from_millis(5));
    }
}

/// Ends `child` with no chance to tidy up.
pub fn kill(mut child: Child) {
    child.kill().unwrap();
    child.wait().unwrap();
}
