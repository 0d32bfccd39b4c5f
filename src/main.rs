//! The `regionflow` command.

#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod allocator;

fn main() -> std::process::ExitCode {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    allocator::grow_heaps_in_large_steps();
    regionflow::Cli::new().run()
}
