//! The `regionflow` command.

fn main() -> std::process::ExitCode {
    regionflow::Cli::new().run()
}
