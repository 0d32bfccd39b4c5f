//! From the files named on the command line to verified modules.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::mem::ManuallyDrop;
#[cfg(unix)]
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::time::SystemTime;

use rayon::prelude::*;
use regionflow_ir::define::Dialect;
use regionflow_ir::limits::MAX_SOURCE_BYTES;
use regionflow_ir::{Module, SourceFile};
use rustc_hash::FxHashSet;

use super::args::Common;
use super::failure::say;
use super::{Cli, Failure, Phases};

/// The input's module, or one for each of its [parts](super::parts), with the assumptions in
/// force. Their names are looked for in `function`, if there is one.
///
/// They are never freed: the process ends sooner without.
pub fn modules(
    cli: &Cli,
    common: &Common,
    function: Option<&str>,
    phases: &Phases,
) -> Result<ManuallyDrop<Vec<Module>>, Failure> {
    if common.dialect.iter().chain([&common.file]).filter(|path| is_stdin(path)).count() > 1 {
        return Err(Failure::usage("only one file can come from standard input"));
    }
    let (mut dialects, mut described) = (cli.dialects.clone(), Vec::new());
    for path in &common.dialect {
        let dialect = Dialect::from_toml(&source(path)?)?;
        described.push((path, Vec::from_iter(dialect.op_names().map(str::to_owned))));
        dialects.add(dialect);
    }
    let source = phases.run("read", || source_with(&common.file, touch_pages))?;
    let (mut modules, mut errors) = (Vec::new(), Vec::new());
    for chunk in super::parts::ranges(&source, common)? {
        let start = chunk.start;
        let module = phases.run("read", || Module::read_unverified(&source, chunk, &dialects));
        let verified = module.and_then(|mut module| {
            module.set_index_width(common.index_bitwidth);
            phases.run("verify", || module.verify()).map(|()| module)
        });
        match verified {
            Ok(module) => modules.push(module),
            Err(error) => errors.push((start, error)),
        }
    }
    if !errors.is_empty() {
        return Err(super::parts::failure(&source, errors));
    }
    for (path, ops) in described {
        if let Some(problem) = mismatch(&ops, &modules) {
            say(format!("warning: {} {problem}", path.display()));
        }
    }
    if !common.assume.is_empty() {
        phases.run("assume", || super::assume::apply(&mut modules, common, function))?;
    }
    Ok(ManuallyDrop::new(modules))
}

/// What tells that a regular file is still the same.
#[derive(Clone, Copy, PartialEq)]
pub struct Stamp {
    size: u64,
    modified: SystemTime,
    /// The inode and when it last changed: build tools may give every file one `modified` time.
    #[cfg(unix)]
    inode: (u64, i64, i64),
}

pub fn stamp(path: &Path) -> Option<Stamp> {
    let found = fs::metadata(path).ok().filter(|found| found.is_file() && !is_stdin(path))?;
    Some(Stamp {
        size: found.len(),
        modified: found.modified().ok()?,
        #[cfg(unix)]
        inode: (found.ino(), found.ctime(), found.ctime_nsec()),
    })
}

/// Frees the text of the input, which had the [`stamp`] `before` it was read. The rare message that
/// quotes it reads the file again.
pub fn release(modules: &mut [Module], path: &Path, before: Stamp) {
    const WORTH_FREEING: u64 = 1 << 20;
    if let ([module], WORTH_FREEING..) = (modules, before.size) {
        let path = path.to_owned();
        module.release_source(move || {
            // Asked first too, since opening what has taken the file's place may wait for ever.
            let is_same = || stamp(&path) == Some(before);
            is_same().then(|| source(&path).ok())?.filter(|_| is_same())
        });
    }
}

/// Why a description of these ops seems not to be meant for the input, or to be misspelled.
fn mismatch(described: &[String], modules: &[Module]) -> Option<String> {
    let ops = modules.iter().flat_map(|m| m.preorder(m.root()).map(move |op| m.op_name(op)));
    let present: FxHashSet<_> = ops.collect();
    let is_unknown = |name: &&str| modules[0].dialects().op(name).is_none();
    let unknown: Vec<_> = present.iter().copied().filter(is_unknown).collect();
    let misspelled = described.iter().find_map(|name| {
        Some((name, unknown.iter().find(|other| other.eq_ignore_ascii_case(name))?))
    });
    match misspelled {
        Some((name, other)) => {
            Some(format!("describes '{name}', but the input has '{other}': letter case matters"))
        }
        None if described.iter().any(|name| present.contains(name.as_str())) => None,
        None => Some("describes no op of the input".into()),
    }
}

fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

pub fn source(path: &Path) -> Result<SourceFile, Failure> {
    source_with(path, |_| {})
}

/// Mapping fresh pages takes longer than reading into them, and all threads can do that.
fn touch_pages(empty: &mut Vec<u8>) {
    empty.par_extend(rayon::iter::repeat_n(0, empty.capacity()).with_min_len(1 << 18));
    empty.clear();
}

/// `prepare` gets the buffer before the file is read into it.
fn source_with(path: &Path, prepare: fn(&mut Vec<u8>)) -> Result<SourceFile, Failure> {
    let (name, bytes) = if is_stdin(path) {
        ("<stdin>".into(), contents(io::stdin(), Path::new("/dev/stdin"), prepare))
    } else {
        (path.to_string_lossy(), File::open(path).and_then(|file| contents(file, path, prepare)))
    };
    let bytes = bytes.map_err(|error| Failure::input(format!("cannot read {name}: {error}")))?;
    Ok(SourceFile::from_bytes(&name, bytes)?)
}

/// All of `input`, the file at `path`. One that is too large is refused unread if its size is known.
fn contents(input: impl Read, path: &Path, prepare: fn(&mut Vec<u8>)) -> io::Result<Vec<u8>> {
    let within_limit = |size: u64| {
        let size = usize::try_from(size).ok().filter(|&size| size <= MAX_SOURCE_BYTES);
        size.ok_or_else(|| io::Error::new(ErrorKind::FileTooLarge, "it is past the limit of 4 GiB"))
    };
    let (mut bytes, size) = (Vec::new(), fs::metadata(path).map_or(0, |found| found.len()));
    bytes.try_reserve_exact(within_limit(size)?)?;
    prepare(&mut bytes);
    within_limit(input.take(MAX_SOURCE_BYTES as u64 + 1).read_to_end(&mut bytes)? as u64)?;
    Ok(bytes)
}
