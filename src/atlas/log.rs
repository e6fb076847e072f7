//! A log on the disk. It only grows, a whole line at a time, so a sudden end can harm only its last
//! line.

use super::family::BEFORE_CLAIM;
use super::record::{Header, Record};
use crate::error::{excerpt, invalid};
use crate::{Error, Result};
use serde_json::Value;
use std::fs::{self, File, TryLockError};
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

/// A power cut loses at most the results of this time. A killed process loses none.
const BETWEEN_SYNCS: Duration = Duration::from_secs(1);
/// A file with a longer line is no log, and must not fill the memory.
const LONGEST_LINE: u64 = 1 << 28;
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

pub(super) struct Reader {
    path: PathBuf,
    file: BufReader<File>,
    /// The byte at which the next line starts.
    offset: u64,
    line: Vec<u8>,
}

pub(super) enum Line {
    /// The first line, or a later one where logs were joined end to end.
    Header(Header),
    Record(Box<Record>),
    Damaged,
    /// The file ends within this line.
    Torn,
}

impl Reader {
    pub fn open(path: &Path) -> Result<Reader> {
        let file = File::open(path).map_err(|cause| Error::file("read", path, cause))?;
        Ok(Reader::of(file, path))
    }

    fn of(file: File, path: &Path) -> Reader {
        Reader { path: path.into(), file: BufReader::new(file), offset: 0, line: Vec::new() }
    }

    /// The next line that is not blank, with its offset. Records are read under `header`.
    pub fn next(&mut self, header: Option<&Header>) -> Result<Option<(u64, Line)>> {
        loop {
            let start = self.offset;
            self.line.clear();
            let length = (&mut self.file).take(LONGEST_LINE).read_until(b'\n', &mut self.line);
            match length.map_err(|cause| Error::file("read", &self.path, cause))? {
                0 => return Ok(None),
                length => self.offset += length as u64,
            }
            let text = self.line.strip_prefix(BYTE_ORDER_MARK).unwrap_or(&self.line).trim_ascii();
            if text.is_empty() {
                continue;
            }
            if let Some(record) = header.and_then(|header| Record::read(text, header)) {
                return Ok(Some((start, Line::Record(record.into()))));
            }
            let line = match serde_json::from_slice::<Value>(text) {
                Ok(json) => Header::read(&json)?.map_or(Line::Damaged, Line::Header),
                Err(_) if self.line.ends_with(b"\n") || self.line.len() as u64 == LONGEST_LINE => {
                    Line::Damaged
                }
                Err(_) => Line::Torn,
            };
            return Ok(Some((start, line)));
        }
    }

    pub fn record_at(&mut self, offset: u64, header: &Header, index: u64) -> Result<Record> {
        self.file
            .seek(SeekFrom::Start(offset))
            .map_err(|cause| Error::file("read", &self.path, cause))?;
        self.offset = offset;
        match self.next(Some(header))? {
            Some((_, Line::Record(record))) if record.index == index => Ok(*record),
            _ => Err(invalid!(
                "{} has changed since it was opened; open it again",
                self.path.display()
            )),
        }
    }

    pub fn no_log(&self) -> Error {
        invalid!(
            "{} is no log of a sweep, which is UTF-8 text as `mexlab sweep --log FILE` writes it",
            self.path.display()
        )
    }
}

/// A log that this run alone may add to, for as long as the value lives.
pub(super) struct Writer {
    path: PathBuf,
    file: File,
    last_sync: Instant,
}

impl Writer {
    /// Starts a log, or shows each record of an earlier run to `visit`.
    pub fn open(path: &Path, header: &Header, visit: impl FnMut(&Record)) -> Result<Writer> {
        Writer { path: path.into(), file: locked(path)?, last_sync: Instant::now() }
            .resume(header, visit)
    }

    /// It reads through the handle that has the lock, since SMB and Windows refuse any other.
    fn resume(mut self, header: &Header, mut visit: impl FnMut(&Record)) -> Result<Writer> {
        let path = &self.path.clone();
        let handle = self.file.try_clone().map_err(|cause| Error::file("read", path, cause))?;
        let mut reader = Reader::of(handle, path);
        let first_line = header.line();
        let (mut has_header, mut torn_at) = (false, None);
        while let Some((offset, line)) = reader.next(Some(header))? {
            match line {
                Line::Header(found)
                    if (found.digest, found.shard) == (header.digest, header.shard) =>
                {
                    has_header = true;
                }
                Line::Header(found) => return Err(of_another_sweep(path, &found, header)),
                // A file of someone else's must not pass for a torn header, and be cut.
                Line::Torn if has_header || first_line.as_bytes().starts_with(&reader.line) => {
                    torn_at = Some(offset);
                }
                _ if !has_header => return Err(reader.no_log()),
                Line::Record(record) => visit(&record),
                Line::Damaged | Line::Torn => {}
            }
        }
        self.end_last_line(torn_at).map_err(|cause| Error::file("write", path, cause))?;
        if !has_header {
            self.append(&first_line)?;
        }
        Ok(self)
    }

    fn end_last_line(&mut self, torn_at: Option<u64>) -> io::Result<()> {
        if let Some(offset) = torn_at {
            self.file.set_len(offset)?;
            return self.file.seek(SeekFrom::End(0)).map(drop);
        }
        let mut last = [b'\n'];
        if self.file.metadata()?.len() > 0 {
            self.file.seek(SeekFrom::End(-1))?;
            self.file.read_exact(&mut last)?;
        }
        if last == [b'\n'] { Ok(()) } else { self.file.write_all(b"\n") }
    }

    pub fn append(&mut self, line: &str) -> Result<()> {
        self.file.write_all(line.as_bytes()).map_err(|cause| self.failure(cause))?;
        if self.last_sync.elapsed() > BETWEEN_SYNCS { self.sync() } else { Ok(()) }
    }

    pub fn sync(&mut self) -> Result<()> {
        self.last_sync = Instant::now();
        self.file.sync_data().map_err(|cause| self.failure(cause))
    }

    fn failure(&self, cause: io::Error) -> Error {
        let advice =
            format!("{cause}; the results so far are kept, and the same sweep goes on from them");
        Error::file("write", &self.path, io::Error::new(cause.kind(), advice))
    }
}

/// The system drops the lock when the process ends, however it ends.
fn locked(path: &Path) -> Result<File> {
    let failure = |cause| Error::file("write", path, cause);
    if crate::file::is_stream(path) {
        return Err(invalid!("a log must be an ordinary file, which {} is not", path.display()));
    }
    path.parent().map_or(Ok(()), fs::create_dir_all).map_err(failure)?;
    // Windows cannot cut a torn line off a file that is open only to append.
    let mut options = File::options();
    let file =
        options.read(true).write(true).create(true).truncate(false).open(path).map_err(failure)?;
    match file.try_lock() {
        Ok(()) => Ok(file),
        Err(TryLockError::WouldBlock) => Err(invalid!(
            "another sweep is writing to {}; wait for it, or give each shard a log of its own",
            path.display()
        )),
        Err(TryLockError::Error(cause)) => Err(Error::file("lock", path, cause)),
    }
}

fn of_another_sweep(path: &Path, found: &Header, wanted: &Header) -> Error {
    let [(family, claim), (wanted_family, wanted_claim)] = [found, wanted]
        .map(|header| header.title.split_once(BEFORE_CLAIM).unwrap_or((&header.title, "")));
    let what = if found.digest == wanted.digest {
        format!("shard {}/{} of this family", found.shard.number, found.shard.count)
    } else if family == wanted_family && claim != wanted_claim {
        match claim {
            "" => "this family with no claim".into(),
            _ => format!("this family with the claim `{}`", excerpt(claim)),
        }
    } else {
        format!("{} rule sets from `{}`", found.count, excerpt(&found.title))
    };
    invalid!("{} is the log of another sweep, of {what}; choose another file", path.display())
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;
    use crate::atlas::digest::Digest;
    use crate::atlas::record::Shard;

    /// A name that is gone stands for a share that refuses to open the locked file again.
    #[test]
    fn a_log_is_resumed_through_the_locked_handle_alone() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("log");
        let header = Header {
            title: "nim".into(),
            parameters: Vec::new(),
            count: 1,
            digest: Digest::of("nim", []),
            shard: Shard::WHOLE,
            has_claim: false,
        };
        fs::write(&path, header.line() + "{\"torn").unwrap();
        let writer =
            Writer { file: locked(&path).unwrap(), path: path.clone(), last_sync: Instant::now() };
        let moved = folder.path().join("moved");
        fs::rename(&path, &moved).unwrap();
        writer.resume(&header, |_| ()).unwrap().append("next\n").unwrap();
        assert_eq!(fs::read_to_string(moved).unwrap(), header.line() + "next\n");
    }
}
