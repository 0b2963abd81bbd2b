//! Values on disk: an append-only file of checksummed blocks for each heap system.
//!
//! `docs/long-runs.md` describes the format. Nothing in a file is ever rewritten, so a crash or a full disk can only
//! leave a broken last block. Reading stops at the first block that fails its checks, and what follows is recomputed.

use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use crate::base::{Error, Event, Options, Result};
use crate::rules::heaps::HeapSystem;
use crate::values::{Column, with_column};

const MAGIC: &[u8; 8] = b"GRUNDYVS";
const VERSION: u32 = 1;

/// A block's first heap (8 bytes), its number of heaps (4), the bytes in a value (4) and its checksum (4).
const BLOCK_HEADER: usize = 20;

/// The most values in a block.
const BLOCK_VALUES: usize = 1 << 18;

/// Writes reach the system at once, and the disk this often.
const SYNC_EVERY: Duration = Duration::from_secs(2);

/// How a write ended: where the next block starts, and its first heap.
type Written = io::Result<(u64, u64)>;

/// One system's file, locked against other writers.
pub(crate) struct Store {
    file: File,
    path: PathBuf,
    kinds: usize,
    header_len: u64,
    /// The checksum of the rules. Those of the blocks continue it, so a block is valid in its own file only.
    seed: u32,
    /// Where the next block starts, and its first heap.
    offset: u64,
    heaps: u64,
    file_len: u64,
    /// When the oldest write that may not have reached the disk was made.
    unsynced_since: Option<Instant>,
    damaged_header: bool,
    /// A write that is under way. `offset` and `heaps` pass it only once it has succeeded.
    writing: Option<JoinHandle<Written>>,
}

impl Drop for Store {
    fn drop(&mut self) {
        // A run that ends early has its answer, or its error, whether or not its last values can be saved.
        let _ = self.finish_writing();
    }
}

impl Store {
    pub fn open(directory: &Path, system: &HeapSystem) -> Result<Self> {
        let rules = system.store_key();
        // FNV-1a. The file holds the rules in full, so the name only has to keep games apart.
        let hash = rules.bytes().fold(0xcbf2_9ce4_8422_2325_u64, |hash, byte| {
            (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
        });
        let path = directory.join(format!("{hash:016x}.values"));
        let fail = |cause: io::Error| Error::io(format_args!("store {}", path.display()), cause);
        fs::create_dir_all(directory)
            .map_err(|cause| Error::io(format_args!("store {}", directory.display()), cause))?;
        let mut file = File::options()
            .read(true)
            .write(true)
            .create(true)
            .truncate(false)
            .open(&path)
            .map_err(fail)?;
        file.try_lock().map_err(|error| match error {
            TryLockError::WouldBlock => fail(io::Error::other(
                "another run is writing this game; wait for it, or use another --store",
            )),
            TryLockError::Error(cause) => fail(cause),
        })?;

        let mut header = [
            MAGIC,
            &VERSION.to_le_bytes()[..],
            &(rules.len() as u32).to_le_bytes(),
            rules.as_bytes(),
        ]
        .concat();
        let seed = crc32fast::hash(&header);
        header.extend(seed.to_le_bytes());
        let mut found = Vec::new();
        (&mut file)
            .take(header.len() as u64)
            .read_to_end(&mut found)
            .map_err(fail)?;
        if found != header {
            refuse_foreign(&mut file).map_err(fail)?;
            file.rewind()
                .and_then(|()| file.write_all(&header))
                .and_then(|()| file.sync_all())
                .map_err(fail)?;
            // Some systems cannot sync a directory, and need not.
            let _ = File::open(directory).and_then(|directory| directory.sync_all());
        }
        let (header_len, file_len) = (header.len() as u64, file.metadata().map_err(fail)?.len());
        Ok(Self {
            damaged_header: !header.starts_with(&found),
            file,
            path,
            kinds: system.kinds.len(),
            header_len,
            seed,
            offset: header_len,
            heaps: 0,
            file_len,
            unsynced_since: None,
            writing: None,
        })
    }

    /// Makes [`Self::read`] start again at heap 0.
    pub fn rewind(&mut self) {
        // If the write failed, its values are computed and written again, and that reports a fault that lasts.
        let _ = self.finish_writing();
        (self.offset, self.heaps) = (self.header_len, 0);
    }

    /// The next block's values, a column for each kind. `None` at the end of what was saved whole.
    pub fn read(&mut self, options: &Options) -> Result<Option<Vec<Vec<u32>>>> {
        if std::mem::take(&mut self.damaged_header) {
            options.budget.report(Event::Warning(&format!(
                "store {}: its header was damaged, and is mended",
                self.path.display()
            )))?;
        }
        if self.offset >= self.file_len {
            return Ok(None);
        }
        match self.read_block() {
            Ok(block) => return Ok(Some(block)),
            // A run that is killed while it writes leaves this, and it is no cause for alarm.
            Err(cause) if cause.kind() == io::ErrorKind::UnexpectedEof => {}
            Err(cause) if cause.kind() == io::ErrorKind::InvalidData => {
                let message = format!(
                    "store {} is damaged from heap {} on; computing those values again",
                    self.path.display(),
                    self.heaps
                );
                options.budget.report(Event::Warning(&message))?;
            }
            Err(cause) => return Err(self.fail(cause)),
        }
        self.file
            .set_len(self.offset)
            .map_err(|cause| self.fail(cause))?;
        self.file_len = self.offset;
        Ok(None)
    }

    fn read_block(&mut self) -> io::Result<Vec<Vec<u32>>> {
        let mut header = [0; BLOCK_HEADER];
        self.file.seek(SeekFrom::Start(self.offset))?;
        self.file.read_exact(&mut header)?;
        let (count, width) = (word(&header[8..]) as usize, word(&header[12..]) as usize);
        let plausible = header[..8] == self.heaps.to_le_bytes()
            && (1..=BLOCK_VALUES / self.kinds).contains(&count);
        if !plausible || ![1, 2, 4].contains(&width) {
            return Err(io::ErrorKind::InvalidData.into());
        }
        let mut payload = vec![0; count * width * self.kinds];
        self.file.read_exact(&mut payload)?;
        if self.checksum(&header[..16], &payload) != word(&header[16..]) {
            return Err(io::ErrorKind::InvalidData.into());
        }
        self.offset += (BLOCK_HEADER + payload.len()) as u64;
        self.heaps += count as u64;
        let decode = |bytes: &[u8]| match width {
            1 => bytes.iter().map(|&byte| byte.into()).collect(),
            2 => bytes
                .as_chunks()
                .0
                .iter()
                .map(|&pair| u16::from_le_bytes(pair).into())
                .collect(),
            _ => bytes
                .as_chunks()
                .0
                .iter()
                .map(|&four| u32::from_le_bytes(four))
                .collect(),
        };
        Ok(payload.chunks(count * width).map(decode).collect())
    }

    /// Saves the values of the heaps from `start` on, a column for each kind. If `more` are to follow, a large write
    /// goes on beside the work on those, and the next call reports how it ended.
    pub fn append(&mut self, start: u64, columns: &[Column], more: bool) -> Result<()> {
        self.finish_writing()?;
        if start != self.heaps {
            return Err(self.fail(io::Error::other("an earlier write failed")));
        }
        let (len, most) = (columns[0].len(), BLOCK_VALUES / self.kinds);
        let block = |first: usize| {
            let heaps = first..len.min(first + most);
            let columns: Vec<Column> = columns
                .iter()
                .map(|column| column.slice(heaps.clone()))
                .collect();
            self.encode(start + first as u64, &columns)
        };
        let blocks: Vec<Vec<u8>> = (0..len).step_by(most).map(block).collect();
        let after = (
            self.offset + blocks.iter().map(|block| block.len() as u64).sum::<u64>(),
            start + len as u64,
        );
        let sync = self
            .unsynced_since
            .get_or_insert_with(Instant::now)
            .elapsed()
            >= SYNC_EVERY;
        self.unsynced_since.take_if(|_| sync);
        let (mut file, offset) = (
            self.file.try_clone().map_err(|cause| self.fail(cause))?,
            self.offset,
        );
        let mut write = move || {
            file.seek(SeekFrom::Start(offset))?;
            blocks.iter().try_for_each(|block| file.write_all(block))?;
            if sync {
                file.sync_data().map(|()| after)
            } else {
                Ok(after)
            }
        };
        if more && len >= most {
            self.writing = Some(
                thread::Builder::new()
                    .spawn(write)
                    .map_err(|cause| self.fail(cause))?,
            );
            return Ok(());
        }
        self.advance(write())
    }

    fn finish_writing(&mut self) -> Result<()> {
        let Some(writing) = self.writing.take() else {
            return Ok(());
        };
        self.advance(
            writing
                .join()
                .unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
        )
    }

    fn advance(&mut self, written: Written) -> Result<()> {
        (self.offset, self.heaps) = written.map_err(|cause| self.fail(cause))?;
        self.file_len = self.offset;
        Ok(())
    }

    fn encode(&self, first: u64, columns: &[Column]) -> Vec<u8> {
        let bits = |&column| with_column!(column, values => u32::from(values.iter().fold(0, |all, value| all | value)));
        let width: u32 = match columns.iter().map(bits).max().unwrap_or(0) {
            0..0x100 => 1,
            0x100..0x1_0000 => 2,
            _ => 4,
        };
        let count = columns[0].len() as u32;
        let mut block = [
            &first.to_le_bytes()[..],
            &count.to_le_bytes(),
            &width.to_le_bytes(),
            &[0; 4],
        ]
        .concat();
        for &column in columns {
            with_column!(column, values => match width {
                1 => block.extend(values.iter().map(|&value| value as u8)),
                2 => block.extend(values.iter().flat_map(|&value| (u32::from(value) as u16).to_le_bytes())),
                _ => block.extend(values.iter().flat_map(|&value| u32::from(value).to_le_bytes())),
            });
        }
        let checksum = self.checksum(&block[..16], &block[BLOCK_HEADER..]);
        block[16..BLOCK_HEADER].copy_from_slice(&checksum.to_le_bytes());
        block
    }

    fn checksum(&self, header: &[u8], payload: &[u8]) -> u32 {
        let mut hasher = crc32fast::Hasher::new_with_initial(self.seed);
        hasher.update(header);
        hasher.update(payload);
        hasher.finalize()
    }

    fn fail(&self, cause: io::Error) -> Error {
        Error::io(format_args!("store {}", self.path.display()), cause)
    }
}

/// Fails if `file` starts with a sound header, which must then be another version's or another game's.
fn refuse_foreign(file: &mut File) -> io::Result<()> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.take(16).read_to_end(&mut bytes)?;
    if bytes.len() < 16 || !bytes.starts_with(MAGIC) {
        return Ok(());
    }
    let end = 16 + word(&bytes[12..]) as usize;
    file.take((end as u64 - 12).min(1 << 26))
        .read_to_end(&mut bytes)?;
    match word(&bytes[8..]) {
        _ if bytes.len() < end + 4 || crc32fast::hash(&bytes[..end]) != word(&bytes[end..]) => {
            Ok(())
        }
        VERSION => Err(io::Error::other(
            "it holds another game's values; move it away",
        )),
        version => Err(io::Error::other(format!(
            "it has format version {version}, which needs a later grundy"
        ))),
    }
}

fn word(bytes: &[u8]) -> u32 {
    u32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]])
}
