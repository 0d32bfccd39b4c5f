//! The `regionflow` command.

fn main() -> std::process::ExitCode {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    grow_heaps_in_large_steps();
    regionflow::Cli::new().run()
}

/// glibc otherwise grows a thread's heap by a system call every few pages, which stalls the other
/// threads and costs up to a fifth of a run on two.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[allow(unsafe_code, reason = "that measurement pays for it")]
fn grow_heaps_in_large_steps() {
    // SAFETY: it only sets a parameter, before any other thread runs.
    unsafe { libc::mallopt(libc::M_TOP_PAD, 64 << 20) };
}
