//! Where output goes: standard output, or a file that is replaced only after success.

use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::Path;

use anstream::{AutoStream, ColorChoice};
use atomic_write_file::AtomicWriteFile;

use super::Failure;

const BUFFER_BYTES: usize = 1 << 16;

/// Runs `write` on the file at `path`, or on standard output for `None` and `-`.
pub fn write_to(
    path: Option<&Path>,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), Failure> {
    let path = file_named(path);
    let outcome = match path {
        None => buffered(io::stdout().lock(), write),
        // A device or a pipe is written to, never replaced.
        Some(path) if fs::metadata(path).is_ok_and(|found| !found.is_file()) => {
            File::create(path).and_then(|file| buffered(file, write))
        }
        Some(path) => replace(path, write),
    };
    outcome.map_err(|error| match error.kind() {
        ErrorKind::BrokenPipe => Failure::ClosedPipe,
        _ => {
            let name = path.map_or("standard output".into(), Path::to_string_lossy);
            Failure::input(format!("cannot write {name}: {error}"))
        }
    })
}

/// Whether output to `path` goes to a terminal whose user wants colour.
pub fn is_coloured(path: Option<&Path>) -> bool {
    file_named(path).is_none() && AutoStream::choice(&io::stdout()) != ColorChoice::Never
}

/// The file that `-o` names, unless it means standard output.
pub fn file_named(path: Option<&Path>) -> Option<&Path> {
    path.filter(|&path| path != Path::new("-"))
}

fn replace(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    // A symbolic link stays, and its target is replaced.
    let mut file = AtomicWriteFile::open(fs::canonicalize(path).as_deref().unwrap_or(path))?;
    buffered(&mut file, write)?;
    file.commit()
}

fn buffered(
    sink: impl Write,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let mut sink = BufWriter::with_capacity(BUFFER_BYTES, sink);
    write(&mut sink)?;
    sink.flush()
}
