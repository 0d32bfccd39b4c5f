//! The command line, which a user's own binary can extend.

mod analyses;
mod analyze;
mod args;
mod assume;
mod check;
mod explain;
mod failure;
mod import;
mod input;
mod opt;
mod output;
mod parts;
mod phases;
mod report;
mod select;
mod solvers;
mod stats;
mod system;
mod trace;

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::process::ExitCode;

use clap::{ArgMatches, FromArgMatches};
use regionflow_analyses::Solver;
use regionflow_framework::Findings;
use regionflow_ir::Dialects;
use regionflow_ir::define::Dialect;
use regionflow_transforms::{Pass, Passes};

use self::analyses::Analysis;
use self::args::{Arguments, Command, Common};
use self::failure::Failure;
use self::phases::Phases;

/// As much as a main thread has. Reading and printing find a larger stack for a deep nest.
const STACK_BYTES: usize = 8 << 20;

/// The address space to allow for each thread. Its stack and the heap that glibc reserves for it
/// then take under a third, and the rest is left for the input.
const SPACE_PER_THREAD: usize = 256 << 20;

/// The `regionflow` command, with room for your own analyses, dialects and passes.
///
/// ```no_run
/// use regionflow::{Cli, analyses::Ranges};
///
/// fn main() -> std::process::ExitCode {
///     Cli::new()
///         .name("mytool")
///         .analysis("mine", "what my analysis finds", |solver| Box::new(solver.solve(Ranges)))
///         .run()
/// }
/// ```
pub struct Cli {
    name: &'static str,
    analyses: Vec<Analysis>,
    dialects: Dialects,
    passes: Passes,
}

impl Default for Cli {
    fn default() -> Self {
        Self::new()
    }
}

impl Cli {
    /// The command with everything that is built in.
    pub fn new() -> Self {
        Self {
            name: "regionflow",
            analyses: analyses::builtin(),
            dialects: Dialects::builtin(),
            passes: Passes::builtin(),
        }
    }

    /// Gives the command another name in its help and its shell completions.
    #[must_use]
    pub fn name(self, name: &'static str) -> Self {
        Self { name, ..self }
    }

    /// Adds an analysis that `--analysis NAME` selects, in place of any of the same name.
    #[must_use]
    pub fn analysis(
        mut self,
        name: &'static str,
        summary: &'static str,
        run: impl for<'p> Fn(&Solver<'p>) -> Box<dyn Findings + 'p> + Send + Sync + 'static,
    ) -> Self {
        self.analyses.retain(|each| each.name != name);
        self.analyses
            .push(Analysis::new(name, summary, move |solvers| run(solvers.plain()).into()));
        self
    }

    /// Adds a dialect.
    #[must_use]
    pub fn dialect(mut self, dialect: Dialect) -> Self {
        self.dialects.add(dialect);
        self
    }

    /// Adds a pass, which `opt` takes as a flag and in pipelines.
    #[must_use]
    pub fn pass(mut self, pass: Pass) -> Self {
        self.passes.add(pass);
        self
    }

    /// Runs the command on the process's arguments.
    pub fn run(self) -> ExitCode {
        self.run_with(std::env::args_os())
    }

    /// Runs the command on `arguments`, of which the first is the program's name.
    pub fn run_with(self, arguments: impl IntoIterator<Item = impl Into<OsString>>) -> ExitCode {
        let arguments = arguments.into_iter().map(Into::into).collect();
        let outcome = args::parse(&self, arguments).and_then(|matches| self.dispatch(&matches));
        outcome.map_or_else(Failure::report, |()| ExitCode::SUCCESS)
    }

    fn dispatch(&self, matches: &ArgMatches) -> Result<(), Failure> {
        match Arguments::from_arg_matches(matches)?.command {
            Command::Analyze(args) => {
                let function = args.function.as_deref();
                supervise(&args.common, function, |phases| analyze::run(self, &args, phases))
            }
            Command::Check(args) => {
                let function = args.function.as_deref();
                supervise(&args.common, function, |phases| check::run(self, &args, phases))
            }
            Command::Explain(args) => {
                let function = args.function.as_deref();
                supervise(&args.common, function, |phases| explain::run(self, &args, phases))
            }
            Command::Opt(args) => {
                let matches = matches.subcommand_matches("opt").expect("opt was the command");
                let pipeline = opt::pipeline(&self.passes, matches)?;
                supervise(&args.common, None, |phases| opt::run(self, &args, &pipeline, phases))
            }
            Command::ImportDialect(args) => import::run(&args),
            Command::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut args::command(self), self.name, &mut script);
                output::write_to(None, |out| out.write_all(&script))
            }
        }
    }
}

/// Runs a command on its threads, with the tracing, progress and timing that were asked for.
fn supervise(
    common: &Common,
    function: Option<&str>,
    command: impl FnOnce(&Phases) -> Result<(), Failure> + Send,
) -> Result<(), Failure> {
    let is_traced = trace::install(&common.trace, function)?;
    let threads = common.threads.or_else(|| std::thread::available_parallelism().ok());
    // Events come in one order only on one thread.
    let pool = start_threads(threads.filter(|_| !is_traced).map_or(1, NonZeroUsize::get))?;
    let phases = Phases::new(!is_traced);
    let outcome = pool.install(|| command(&phases));
    if common.stats && matches!(outcome, Ok(()) | Err(Failure::Denied)) {
        failure::say(stats::times(&phases.times()));
    }
    outcome
}

/// Starts up to `wanted` threads. Their number never changes the output, so fewer will do.
fn start_threads(wanted: usize) -> Result<rayon::ThreadPool, Failure> {
    let mut count = wanted.min(system::address_space() / SPACE_PER_THREAD).max(1);
    loop {
        let mut started = Vec::new();
        let builder = rayon::ThreadPoolBuilder::new().num_threads(count).spawn_handler(|worker| {
            started
                .push(std::thread::Builder::new().stack_size(STACK_BYTES).spawn(|| worker.run())?);
            Ok(())
        });
        match builder.build() {
            Ok(pool) => return Ok(pool),
            Err(error) if started.is_empty() => {
                return Err(Failure::input(format!("cannot start a thread: {error}")));
            }
            // Half leaves room for the threads that show progress and read deep nests.
            Err(_) => count = started.len().div_ceil(2),
        }
        // They count against the system's limit until they have ended.
        started.into_iter().for_each(|thread| drop(thread.join()));
    }
}
