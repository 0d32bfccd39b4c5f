//! What the command needs of the operating system and `std` does not offer.

use std::path::{Path, PathBuf};

#[cfg(not(unix))]
pub use other::*;
#[cfg(unix)]
pub use unix::*;

/// The system gives up on a chain of links that is longer.
const MAX_LINKS: usize = 40;

/// `path`, what it is a symbolic link to, and so on. The last need not exist.
pub fn links_from(path: &Path) -> impl Iterator<Item = PathBuf> {
    let next = |link: &PathBuf| Some(link.parent()?.join(link.read_link().ok()?));
    std::iter::successors(std::path::absolute(path).ok(), next).take(1 + MAX_LINKS)
}

#[cfg(unix)]
#[allow(unsafe_code, reason = "descriptors, signals and limits have no safe interface")]
mod unix {
    use std::fs::{self, File, Metadata};
    use std::io;
    use std::os::fd::BorrowedFd;
    use std::os::unix::fs::{MetadataExt, fchown};
    use std::path::Path;

    /// The open file that a name such as `/dev/stdout` or `/dev/fd/3` stands for.
    ///
    /// Opening such a name anew would lose the position that the shell's redirection has reached.
    pub fn descriptor_named(path: &Path) -> Option<io::Result<File>> {
        super::links_from(path).filter(|link| link.exists()).find_map(|link| {
            let number = link.file_name()?.to_str()?.parse().ok()?;
            let folder = fs::canonicalize(link.parent()?).ok()?;
            if fs::canonicalize("/dev/fd").is_ok_and(|own| own == folder) {
                // SAFETY: the system has just listed it as open, and nothing here closes it.
                let descriptor = unsafe { BorrowedFd::borrow_raw(number) };
                return Some(descriptor.try_clone_to_owned().map(File::from));
            }
            // The position of another process cannot be shared.
            (folder.starts_with("/proc") && folder.ends_with("fd"))
                .then(|| File::options().append(true).open(link))
        })
    }

    /// Whether a file has hard links.
    pub fn has_other_names(file: &Metadata) -> bool {
        file.nlink() > 1
    }

    pub fn copy_owner(from: &Metadata, to: &File) -> io::Result<()> {
        fchown(to, Some(from.uid()), Some(from.gid()))
    }

    /// Runs a short last step to its end, whoever asks the process to stop meanwhile.
    pub fn uninterrupted<T>(step: impl FnOnce() -> T) -> T {
        let signals = [libc::SIGHUP, libc::SIGINT, libc::SIGQUIT, libc::SIGTERM, libc::SIGXFSZ];
        let exchange = |signal, mut action: libc::sigaction| {
            let new = action;
            // SAFETY: the action is to ignore the signal, or is the one that it had.
            unsafe { libc::sigaction(signal, &new, &mut action) };
            action
        };
        // SAFETY: all zeros is an action with no flags and an empty mask.
        let ignore =
            libc::sigaction { sa_sigaction: libc::SIG_IGN, ..unsafe { std::mem::zeroed() } };
        let before = signals.map(|signal| (signal, exchange(signal, ignore)));
        let outcome = step();
        for (signal, action) in before {
            exchange(signal, action);
        }
        outcome
    }

    /// How many bytes the process may map, as `ulimit -v` and `ulimit -d` set.
    pub fn address_space() -> usize {
        let [all, data] = [libc::RLIMIT_AS, libc::RLIMIT_DATA].map(|resource| {
            let mut limit = libc::rlimit { rlim_cur: libc::RLIM_INFINITY, rlim_max: 0 };
            // SAFETY: it only writes to `limit`.
            unsafe { libc::getrlimit(resource, &mut limit) };
            usize::try_from(limit.rlim_cur).unwrap_or(usize::MAX)
        });
        all.min(data)
    }
}

#[cfg(not(unix))]
mod other {
    use std::fs::{File, Metadata};
    use std::io;
    use std::path::Path;

    pub fn descriptor_named(_: &Path) -> Option<io::Result<File>> {
        None
    }

    pub fn has_other_names(_: &Metadata) -> bool {
        false
    }

    pub fn copy_owner(_: &Metadata, _: &File) -> io::Result<()> {
        Ok(())
    }

    pub fn uninterrupted<T>(step: impl FnOnce() -> T) -> T {
        step()
    }

    pub fn address_space() -> usize {
        usize::MAX
    }
}
