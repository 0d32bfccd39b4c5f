//! How a command fails, and with which exit status.

use std::fmt::Display;
use std::io::Write;
use std::process::ExitCode;

use regionflow_ir::printable;

pub enum Failure {
    /// The input is bad, or a file cannot be read or written.
    Input(String),
    /// The flags ask for something that is not there.
    Usage(String),
    /// The flags cannot be parsed, or ask for help.
    Flags(clap::Error),
    /// A check has a verdict that is not allowed, as the report has said.
    Denied,
    /// Whoever reads the output has had enough.
    ClosedPipe,
}

impl Failure {
    pub fn input(cause: impl Display) -> Self {
        Self::Input(format!("error: {cause}"))
    }

    pub fn usage(cause: impl Display) -> Self {
        Self::Usage(format!("error: {cause}"))
    }

    pub fn report(self) -> ExitCode {
        let (message, status) = match self {
            Self::Input(message) => (message, 1),
            Self::Usage(message) => (message, 2),
            Self::Flags(error) => {
                let _ = error.print();
                return ExitCode::from(error.exit_code() as u8);
            }
            Self::Denied => return ExitCode::from(3),
            Self::ClosedPipe => return ExitCode::SUCCESS,
        };
        say(message);
        ExitCode::from(status)
    }
}

/// Writes lines to standard error. If that is closed, there is nobody left to tell.
pub fn say(message: impl Display) {
    let lines: String = message.to_string().lines().map(|line| printable(line) + "\n").collect();
    let _ = std::io::stderr().write_all(lines.as_bytes());
}

/// Says each of `problems` as a warning.
pub fn warn(problems: impl IntoIterator<Item = impl Display>) {
    problems.into_iter().for_each(|each| say(format!("warning: {each}")));
}

impl From<regionflow_ir::Error> for Failure {
    fn from(error: regionflow_ir::Error) -> Self {
        Self::Input(error.to_string())
    }
}

impl From<clap::Error> for Failure {
    fn from(error: clap::Error) -> Self {
        Self::Flags(error)
    }
}
