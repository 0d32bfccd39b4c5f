//! Where output goes.
//!
//! `-o FILE` has the effect of the shell's `> FILE`, but only once all of the output is ready. It is
//! written beside the file and renamed, so that even a killed run leaves the file whole. Where a new
//! file cannot stand in for the old one, that is written to, and restored if the write fails.

use std::fs::{self, File, Metadata};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, BufWriter, ErrorKind, Read, Seek, Write};
use std::path::Path;

use anstream::{AutoStream, ColorChoice};

use super::{Failure, system};

const BUFFER_BYTES: usize = 1 << 16;

/// Runs `write` on the file at `path`, or on standard output for `None` and `-`.
pub fn write_to(
    path: Option<&Path>,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), Failure> {
    let path = file_named(path);
    let outcome = match path {
        None => stream(io::stdout().lock(), write),
        Some(path) if let Some(open) = system::descriptor_named(path) => {
            open.and_then(|file| stream(file, write))
        }
        // A device or a pipe has no contents to lose.
        Some(path) if fs::metadata(path).is_ok_and(|found| !found.is_file()) => {
            File::create(path).and_then(|file| stream(file, write))
        }
        Some(path) => {
            let mut bytes = Vec::new();
            stream(&mut bytes, write).and_then(|()| system::uninterrupted(|| save(path, &bytes)))
        }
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

/// Makes `bytes` the contents of a file, which keeps its owner, its permissions and its links.
fn save(path: &Path, bytes: &[u8]) -> io::Result<()> {
    use ErrorKind::{
        InvalidInput, PermissionDenied, ReadOnlyFilesystem, ResourceBusy, Unsupported,
    };

    // A rename alone would not refuse a read-only file, or a cycle of links.
    let old = match File::options().write(true).open(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return replace(path, None, bytes),
        opened => opened?.metadata()?,
    };
    if system::has_other_names(&old) {
        return overwrite(path, old.len(), bytes);
    }
    replace(path, Some(&old), bytes).or_else(|error| match error.kind() {
        // Its folder cannot be written, its owner cannot be copied, or it is mounted by itself.
        PermissionDenied | ReadOnlyFilesystem | InvalidInput | Unsupported | ResourceBusy => {
            overwrite(path, old.len(), bytes)
        }
        _ => Err(error),
    })
}

/// Puts a new file where `path` leads, in one step.
fn replace(path: &Path, old: Option<&Metadata>, bytes: &[u8]) -> io::Result<()> {
    let target = system::links_from(path).last().unwrap_or(path.into());
    let draft = target.with_file_name(format!(".{:x}.tmp", RandomState::new().hash_one(())));
    let fill = |mut file: File| {
        if let Some(old) = old {
            system::copy_owner(old, &file)?;
            file.set_permissions(old.permissions())?;
        }
        file.write_all(bytes)
    };
    let replaced = fill(File::create_new(&draft)?).and_then(|()| fs::rename(&draft, &target));
    replaced.inspect_err(|_| drop(fs::remove_file(&draft)))
}

/// Writes into the file itself. If that fails, as on a full disk, the old contents are put back.
fn overwrite(path: &Path, old_length: u64, bytes: &[u8]) -> io::Result<()> {
    // With no truncation the old contents keep their space, so there is room to put them back.
    let mut file = File::options().write(true).open(path)?;
    let mut covered = Vec::new();
    if let Ok(old) = File::open(path) {
        old.take(bytes.len() as u64).read_to_end(&mut covered)?;
    }
    let written = file.write_all(bytes).and_then(|()| file.set_len(bytes.len() as u64));
    // The first error is the one to report.
    written.inspect_err(|_| {
        drop(file.set_len(old_length).and(file.rewind()).and(file.write_all(&covered)));
    })
}

fn stream(
    sink: impl Write,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let mut sink = BufWriter::with_capacity(BUFFER_BYTES, sink);
    write(&mut sink)?;
    sink.flush()
}
