//! The rows that a survey has finished, kept in a file so that it can go on after being stopped.
//!
//! Each line is the CRC-32 of the rest in hexadecimal, a space, and the JSON array
//! `[version, key, row]`. A line that is damaged, or of another version, is passed over, and its
//! game is surveyed again.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use grundy::{Game, SurveyRow};
use serde_json::json;

use crate::failure::{Failure, Result};

/// The version of the lines' format.
const VERSION: u32 = 1;

/// The flags that can change a game's row. A row is reused only under the same ones.
#[derive(Clone, Copy)]
pub(crate) struct Conditions {
    pub ring: bool,
    pub limit: Option<u64>,
    pub max_positions: Option<u64>,
}

/// An open journal. It is locked against other surveys.
pub(crate) struct Journal {
    file: File,
    path: PathBuf,
    conditions: Conditions,
    /// The rows that earlier surveys left, by their keys.
    earlier_rows: HashMap<String, SurveyRow>,
}

/// What one sound line says.
struct Entry {
    key: String,
    row: SurveyRow,
}

impl Journal {
    /// Opens or starts the journal of the survey that writes the file `output`.
    pub fn open(output: &Path, conditions: Conditions) -> Result<Self> {
        let path = output.with_added_extension("partial");
        let failure = |error| Failure::io(path.display(), error);
        let mut file = open_locked(&path).map_err(failure)?;
        let mut bytes = Vec::new();
        file.read_to_end(&mut bytes).map_err(failure)?;
        // A kill may have cut the last line short, so start a new one.
        file.write_all(b"\n").map_err(failure)?;

        let mut earlier_rows = HashMap::new();
        for Entry { key, row } in String::from_utf8_lossy(&bytes)
            .lines()
            .filter_map(read_line)
        {
            earlier_rows.insert(key, row);
        }
        Ok(Self {
            file,
            path,
            conditions,
            earlier_rows,
        })
    }

    /// The row that an earlier survey left for the game that `spec` states.
    pub fn earlier_row(&self, spec: &str) -> Option<SurveyRow> {
        self.earlier_rows.get(&self.key(spec)).cloned()
    }

    /// Saves the row of the game that `spec` states.
    pub fn add(&mut self, spec: &str, row: &SurveyRow) -> Result {
        let json = json!([VERSION, self.key(spec), row]).to_string();
        let line = format!("{:08x} {json}\n", checksum(&json));
        self.file
            .write_all(line.as_bytes())
            .map_err(|error| Failure::io(self.path.display(), error))
    }

    /// Deletes the journal of a survey that has ended. One that stays behind does no harm.
    pub fn remove(self) {
        let _ = fs::remove_file(&self.path);
    }

    /// Everything that a row depends on. A rule file may have been edited, so its text counts.
    fn key(&self, spec: &str) -> String {
        let game = Game::new(spec).ok();
        let rules_checksum = game.as_ref().and_then(Game::rules).map(checksum);
        let Conditions {
            ring,
            limit,
            max_positions,
        } = self.conditions;
        json!([spec, rules_checksum, ring, limit, max_positions]).to_string()
    }
}

fn open_locked(path: &Path) -> io::Result<File> {
    let file = File::options()
        .read(true)
        .append(true)
        .create(true)
        .open(path)?;
    match file.try_lock() {
        Ok(()) => Ok(file),
        Err(_) => Err(io::Error::other("another survey is writing this file")),
    }
}

/// `None` unless the line is sound and of this version.
fn read_line(line: &str) -> Option<Entry> {
    let (stated_checksum, json) = line.split_once(' ')?;
    if u32::from_str_radix(stated_checksum, 16) != Ok(checksum(json)) {
        return None;
    }
    let (version, key, row): (u32, String, SurveyRow) = serde_json::from_str(json).ok()?;
    if version != VERSION {
        return None;
    }
    Some(Entry { key, row })
}

fn checksum(text: &str) -> u32 {
    crc32fast::hash(text.as_bytes())
}
