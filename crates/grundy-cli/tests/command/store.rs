//! `--store` under kills, signals and failed writes.

use std::fs;
use std::time::Duration;

use crate::scratch::{Scratch, kill, wait_until};

/// A run that never ends within a test. `exec` lets signals reach grundy and not the shell.
const ENDLESS_RUN: &str = "exec $G table 0.36 2^34 --summary --store store";

/// The most that a store may lose by cutting off one broken block.
const BLOCK_BYTES: u64 = 1 << 19;

fn stored_bytes(scratch: &Scratch) -> u64 {
    let Ok(files) = fs::read_dir(scratch.path("store")) else {
        return 0;
    };
    files
        .map(|file| file.unwrap().metadata().unwrap().len())
        .sum()
}

#[track_caller]
fn assert_the_store_changes_nothing(scratch: &Scratch, command: &str) {
    let with_store = scratch.ok(&format!("{command} --store store"));
    assert_eq!(with_store, scratch.ok(command));
}

#[test]
fn kills_at_random_moments_lose_nothing() {
    let scratch = Scratch::new();
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..10 {
        let before = stored_bytes(&scratch);
        let child = scratch.start(ENDLESS_RUN);
        std::thread::sleep(Duration::from_millis(random.u64(..150)));
        kill(child);
        assert!(stored_bytes(&scratch) + BLOCK_BYTES >= before);
    }
    assert_the_store_changes_nothing(&scratch, "$G table 0.36 1e7 --summary");
}

#[test]
fn a_signal_saves_and_stops_and_a_second_writer_is_refused() {
    for signal in ["INT", "TERM"] {
        let scratch = Scratch::new();
        let mut child = scratch.start(ENDLESS_RUN);
        wait_until(|| stored_bytes(&scratch) > 100_000);
        assert_eq!(scratch.run("$G table .360 5 --store store").code, 1);
        scratch.ok(&format!("kill -{signal} {}", child.id()));
        assert_eq!(child.wait().unwrap().code(), Some(130));

        let saved = stored_bytes(&scratch);
        assert_the_store_changes_nothing(&scratch, "$G table 0.36 50000");
        assert_eq!(stored_bytes(&scratch), saved);
    }
}

#[test]
fn a_failed_write_is_reported_and_keeps_what_was_saved() {
    let table = "$G table 0.36 6e6 --summary";
    // Small writes are made at once, and large ones beside the next values. `ulimit` counts blocks
    // of 512 bytes, most of which should be used.
    for blocks in [100, 3000] {
        let scratch = Scratch::new();
        let ended = scratch.run(&format!("ulimit -f {blocks}; {table} --store store"));
        assert_eq!(ended.code, 1, "{ended:?}");
        assert_eq!(ended.out, "");
        assert!(ended.err.contains("store"), "{ended:?}");
        assert!(stored_bytes(&scratch) > 400 * blocks);
        assert_the_store_changes_nothing(&scratch, table);
    }
}
