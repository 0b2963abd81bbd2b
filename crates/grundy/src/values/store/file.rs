//! One heap system's file in a store: it is read from the start, and then appended to.

use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::block::{Block, BlockFormat};
use super::header::{Header, file_name, refuse_if_sound};
use crate::base::{Budget, Error, Event, Result};
use crate::rules::heaps::HeapSystem;
use crate::values::column::Column;

/// Writes reach the system at once, and the disk this often. Losing the machine loses no more work
/// than this, and the wait for the disk stays a small share of a run.
const SYNC_EVERY: Duration = Duration::from_secs(2);

/// The file is locked against other writers for as long as this exists.
pub(crate) struct Store {
    file: File,
    path: PathBuf,
    format: BlockFormat,
    first_block: Cursor,
    /// The block to read next or, at the end of the file, to write.
    next_block: Cursor,
    file_len: u64,
    /// Whether the header had to be mended, and that has not been reported yet.
    mended_header: bool,
    /// When the oldest write that may not have reached the disk was made.
    unsynced_since: Option<Instant>,
    /// A write that is under way. `next_block` passes it only once it has succeeded.
    writing: Option<JoinHandle<io::Result<Cursor>>>,
}

/// Where a block starts.
#[derive(Clone, Copy)]
struct Cursor {
    offset: u64,
    first_heap: u64,
}

/// When values are written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Timing {
    Now,
    /// More values are to follow. A large write goes on while they are computed, and the next call
    /// reports how it ended.
    BesideLaterWork,
}

impl Store {
    /// Opens or makes the file of `system` in `directory`.
    pub fn open(directory: &Path, system: &HeapSystem) -> Result<Self> {
        fs::create_dir_all(directory).map_err(|cause| failure(directory, cause))?;
        let key = system.store_key();
        let path = directory.join(file_name(&key));
        let header = Header::new(&key);
        let fail = |cause| failure(&path, cause);
        let mut file = open_locked(&path).map_err(fail)?;
        let mended_header = put_header(&mut file, &header, directory).map_err(fail)?;
        let first_block = Cursor {
            offset: header.bytes.len() as u64,
            first_heap: 0,
        };
        Ok(Self {
            file_len: file.metadata().map_err(fail)?.len(),
            file,
            path,
            format: BlockFormat {
                kinds: system.kinds.len(),
                seed: header.checksum,
            },
            first_block,
            next_block: first_block,
            mended_header,
            unsynced_since: None,
            writing: None,
        })
    }

    /// Makes [`Self::read`] start again at heap 0.
    pub fn rewind(&mut self) {
        // If the write failed, its values are computed and written again, and that reports a fault
        // that lasts.
        let _ = self.finish_writing();
        self.next_block = self.first_block;
    }

    /// The next block's values, a column for each kind. `None` at the end of what was saved whole.
    /// Anything after that is cut off.
    pub fn read(&mut self, budget: &Budget) -> Result<Option<Vec<Vec<u32>>>> {
        if std::mem::take(&mut self.mended_header) {
            let path = self.path.display();
            let warning = format!("store {path}: its header was damaged, and is mended");
            budget.report(Event::Warning(&warning))?;
        }
        if self.next_block.offset >= self.file_len {
            return Ok(None);
        }
        let cause = match self.read_block() {
            Ok(block) => return Ok(Some(block.columns)),
            Err(cause) => cause,
        };
        match cause.kind() {
            // A run that is killed while it writes leaves this, and it is no cause for alarm.
            io::ErrorKind::UnexpectedEof => {}
            io::ErrorKind::InvalidData => budget.report(Event::Warning(&format!(
                "store {} is damaged from heap {} on; computing those values again",
                self.path.display(),
                self.next_block.first_heap
            )))?,
            _ => return Err(failure(&self.path, cause)),
        }
        let cut = self.file.set_len(self.next_block.offset);
        cut.map_err(|cause| failure(&self.path, cause))?;
        self.file_len = self.next_block.offset;
        Ok(None)
    }

    fn read_block(&mut self) -> io::Result<Block> {
        self.file.seek(SeekFrom::Start(self.next_block.offset))?;
        let block = self.format.read(&self.file, self.next_block.first_heap)?;
        self.next_block.offset += block.bytes as u64;
        self.next_block.first_heap += block.columns[0].len() as u64;
        Ok(block)
    }

    /// Saves the values of the heaps from `first_heap` on, a column for each kind.
    pub fn append(&mut self, first_heap: u64, columns: &[Column], timing: Timing) -> Result<()> {
        self.finish_writing()?;
        if first_heap != self.next_block.first_heap {
            let cause = io::Error::other("an earlier write failed");
            return Err(failure(&self.path, cause));
        }
        let write = self.prepare_write(columns);
        let write = write.map_err(|cause| failure(&self.path, cause))?;
        let is_large = columns[0].len() >= self.format.most_heaps();
        if timing == Timing::BesideLaterWork && is_large {
            let thread = thread::Builder::new().spawn(|| write.perform());
            self.writing = Some(thread.map_err(|cause| failure(&self.path, cause))?);
            return Ok(());
        }
        self.note_written(write.perform())
    }

    fn prepare_write(&mut self, columns: &[Column]) -> io::Result<PendingWrite> {
        let len = columns[0].len();
        let mut blocks = Vec::new();
        let mut end = self.next_block;
        for first in (0..len).step_by(self.format.most_heaps()) {
            let heaps = first..len.min(first + self.format.most_heaps());
            let slices = columns.iter().map(|column| column.slice(heaps.clone()));
            let slices: Vec<Column> = slices.collect();
            let block = self.format.encode(end.first_heap, &slices);
            end.offset += block.len() as u64;
            end.first_heap += heaps.len() as u64;
            blocks.push(block);
        }
        let oldest = self.unsynced_since.get_or_insert_with(Instant::now);
        let sync = oldest.elapsed() >= SYNC_EVERY;
        if sync {
            self.unsynced_since = None;
        }
        Ok(PendingWrite {
            file: self.file.try_clone()?,
            offset: self.next_block.offset,
            blocks,
            sync,
            end,
        })
    }

    fn finish_writing(&mut self) -> Result<()> {
        match self.writing.take().map(JoinHandle::join) {
            None => Ok(()),
            Some(Ok(written)) => self.note_written(written),
            Some(Err(panic)) => std::panic::resume_unwind(panic),
        }
    }

    fn note_written(&mut self, written: io::Result<Cursor>) -> Result<()> {
        self.next_block = written.map_err(|cause| failure(&self.path, cause))?;
        self.file_len = self.next_block.offset;
        Ok(())
    }
}

impl Drop for Store {
    fn drop(&mut self) {
        // A run that ends early has its answer, or its error, whether or not its last values can be
        // saved.
        let _ = self.finish_writing();
    }
}

/// Blocks that are ready to be written, on any thread.
struct PendingWrite {
    file: File,
    offset: u64,
    blocks: Vec<Vec<u8>>,
    /// Whether to wait until they are on the disk.
    sync: bool,
    /// Where the block after them starts.
    end: Cursor,
}

impl PendingWrite {
    fn perform(mut self) -> io::Result<Cursor> {
        self.file.seek(SeekFrom::Start(self.offset))?;
        for block in &self.blocks {
            self.file.write_all(block)?;
        }
        if self.sync {
            self.file.sync_data()?;
        }
        Ok(self.end)
    }
}

fn open_locked(path: &Path) -> io::Result<File> {
    let file = File::options()
        .read(true)
        .write(true)
        .create(true)
        .truncate(false)
        .open(path)?;
    match file.try_lock() {
        Ok(()) => Ok(file),
        Err(TryLockError::WouldBlock) => Err(io::Error::other(
            "another run is writing this game; wait for it, or use another --store",
        )),
        Err(TryLockError::Error(cause)) => Err(cause),
    }
}

/// Makes `file` start with `header`, and says whether it had a damaged one. A header that is only
/// missing or cut short is what a new file has, or one whose run was killed at once.
fn put_header(file: &mut File, header: &Header, directory: &Path) -> io::Result<bool> {
    let mut found = Vec::new();
    let mut start = Read::take(&*file, header.bytes.len() as u64);
    start.read_to_end(&mut found)?;
    if found == header.bytes {
        return Ok(false);
    }
    file.rewind()?;
    refuse_if_sound(&*file)?;
    file.rewind()?;
    file.write_all(&header.bytes)?;
    file.sync_all()?;
    // Some systems cannot sync a directory, and need not.
    let _ = File::open(directory).and_then(|directory| directory.sync_all());
    Ok(!header.bytes.starts_with(&found))
}

fn failure(path: &Path, cause: io::Error) -> Error {
    Error::io(format_args!("store {}", path.display()), cause)
}
