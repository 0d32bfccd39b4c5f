//! The commands and their flags.

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::error::{ContextKind, ErrorKind};
use clap::{ArgGroup, ArgMatches, Args, CommandFactory, Parser, Subcommand, ValueEnum};
use regionflow_analyses::checks::{Kind, Verdict};
use regionflow_framework::{Calls, Contexts, Options};
use regionflow_transforms::Pass;

use super::select::{At, SourcePlace};
use super::{Cli, Failure, analyses, opt};

const EXAMPLES: &str = "\
Examples:
  regionflow analyze loop.mlir                          each value's fact, beside the IR
  regionflow analyze loop.mlir --format html -o loop.html
  regionflow check kernel.mlir --assume '%n <= 4096'    is it safe, and where is it not?
  regionflow explain loop.mlir --value %i               why %i has its fact
  regionflow opt loop.mlir --sccp --int-range-optimizations --canonicalize

Exit status: 0 on success, 1 on bad input, 2 on bad usage, 3 if a check fails.";

/// Finds what is true of an MLIR file, says why, and simplifies it.
#[derive(Parser)]
#[command(version, after_help = EXAMPLES)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Print the IR with each value's fact beside it, and mark unreachable code
    Analyze(Analyze),
    /// Prove accesses, arithmetic and assertions safe, or say what is missing
    Check(Check),
    /// Say why a value has its fact, or why code is unreachable
    Explain(Explain),
    /// Run passes and print the IR, with the flags of mlir-opt
    Opt(Opt),
    /// Describe a dialect in TOML, from its TableGen
    ImportDialect(ImportDialect),
    /// Print a script that completes this command in a shell
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

#[derive(Args)]
pub struct Analyze {
    /// The analyses to run
    #[arg(long, value_name = "NAME,...", value_delimiter = ',', default_value = analyses::DEFAULT)]
    pub analysis: Vec<String>,
    /// The form of the report
    #[arg(long, default_value = "text")]
    pub format: Format,
    /// Keep JSON at version 1, with each state of a dense analysis whole, however large that gets
    #[arg(long)]
    pub whole_states: bool,
    /// Report only this function; facts still come from the whole file
    #[arg(long, value_name = "NAME")]
    pub function: Option<String>,
    #[command(flatten)]
    pub common: Common,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    /// The IR, with facts in comments
    Text,
    /// Ops, blocks, values and facts, for programs to read
    Json,
    /// The control flow, for Graphviz
    Dot,
    /// One page to explore in a browser, with explanations and the steps of each loop
    Html,
    /// The equations that a sparse forward analysis solved, each with its fact and its origin
    FlowGraph,
}

#[derive(Args)]
pub struct Check {
    /// Report only these kinds of check
    #[arg(long, value_name = "KIND,...", value_delimiter = ',')]
    #[arg(value_parser = one_of(&Kind::ALL, Kind::name))]
    pub kind: Vec<Kind>,
    /// Exit with status 3 on this verdict too [default: fails]
    #[arg(long, value_name = "VERDICT")]
    #[arg(value_parser = one_of(&[Verdict::Fails, Verdict::Unproved], Verdict::name))]
    pub deny: Option<Verdict>,
    /// List proved and unreachable checks too, as JSON always does
    #[arg(long)]
    pub all: bool,
    /// The form of the report
    #[arg(long, default_value = "text")]
    pub format: CheckFormat,
    /// Report only this function; facts still come from the whole file
    #[arg(long, value_name = "NAME")]
    pub function: Option<String>,
    #[command(flatten)]
    pub common: Common,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum CheckFormat {
    /// What fails, what is unproved, and then counts
    Text,
    /// Every check, for programs to read
    Json,
    /// SARIF 2.1.0, for editors and code review
    Sarif,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum ExplainFormat {
    /// A tree of causes
    Text,
    /// The same tree, for programs to read
    Json,
}

#[derive(Args)]
#[command(group = ArgGroup::new("subject").required(true))]
pub struct Explain {
    /// The value with this name
    #[arg(long, value_name = "%NAME", group = "subject")]
    pub value: Option<String>,
    /// The definition, use or op at this place in the MLIR file
    #[arg(long, value_name = "LINE:COL", group = "subject")]
    pub at: Option<At>,
    /// The ops whose loc(...) names this line
    #[arg(long, value_name = "FILE:LINE", group = "subject")]
    pub source: Option<SourcePlace>,
    /// Look only in this function
    #[arg(long, value_name = "NAME")]
    pub function: Option<String>,
    /// The analysis to explain
    #[arg(long, value_name = "NAME", default_value = analyses::DEFAULT)]
    pub analysis: String,
    /// The form of the explanation
    #[arg(long, default_value = "text")]
    pub format: ExplainFormat,
    /// The most causes to show
    #[arg(long, value_name = "N", default_value_t = regionflow_framework::Explanation::SHORT)]
    pub causes: usize,
    #[command(flatten)]
    pub common: Common,
}

#[derive(Args)]
#[command(args_override_self = true)]
pub struct Opt {
    /// Print every op in generic form
    #[arg(long)]
    pub mlir_print_op_generic: bool,
    /// Print each op's loc(...)
    #[arg(long)]
    pub mlir_print_debuginfo: bool,
    /// Accepted, and always on
    #[arg(long)]
    allow_unregistered_dialect: bool,
    #[command(flatten)]
    pub common: Common,
}

#[derive(Args)]
#[command(after_help = "Example:
  llvm-tblgen --dump-json -I MLIR/include ToyOps.td | regionflow import-dialect - -o toy.toml")]
pub struct ImportDialect {
    /// The output of `llvm-tblgen --dump-json`, or - for standard input
    #[arg(value_name = "FILE.json", default_value = "-")]
    pub file: PathBuf,
    /// Write to this file, which is replaced only after success
    #[arg(short, long, value_name = "NAME.toml")]
    pub output: Option<PathBuf>,
    /// The dialect to take, if the input has several [default: the NAME of the output]
    #[arg(long, value_name = "DIALECT")]
    pub name: Option<String>,
}

#[derive(Args)]
pub struct Common {
    /// The MLIR file, or - for standard input
    #[arg(default_value = "-")]
    pub file: PathBuf,
    /// Write to this file, which is replaced only after success
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Treat the parts between `// -----` lines as separate files
    #[arg(long)]
    pub split_input_file: bool,
    /// Of a pass dump, read only the parts with these numbers, or with this text in their titles
    #[arg(long, value_name = "N|N-M|TEXT")]
    pub part: Option<String>,
    /// Load a dialect's description; may be repeated
    #[arg(long, value_name = "FILE.toml")]
    pub dialect: Vec<PathBuf>,
    /// State what you know, as in '%n <= 4096', '%n % 16 == 0' or 'size(%a, 0) == %n'; may be repeated
    #[arg(long, value_name = "FACT", allow_hyphen_values = true)]
    pub assume: Vec<String>,

    /// The width of `index` [default: facts take 64, and index ops fold only if 32 agrees]
    #[arg(long, value_name = "BITS", help_heading = "Solver")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=64))]
    pub index_bitwidth: Option<u32>,
    /// The steps that a function may take for each of its equations, before its facts become unknown
    #[arg(long, value_name = "N", help_heading = "Solver")]
    #[arg(default_value_t = Options::default().budget)]
    budget: u32,
    /// How often linear relations are proved and fed back into the ranges; 0 turns the prover off
    #[arg(long, value_name = "N", help_heading = "Solver")]
    #[arg(default_value_t = Options::default().proof_rounds)]
    proof_rounds: u32,
    /// Carry no facts across calls
    #[arg(long, help_heading = "Solver")]
    ignore_calls: bool,
    /// The calls to tell apart: shared, small, arguments, or sites:DEPTH [default: as each analysis chooses]
    #[arg(long, value_name = "POLICY", help_heading = "Solver", value_parser = contexts)]
    contexts: Option<Contexts>,
    /// The number of threads, which never changes the output [default: all cores]
    #[arg(long, value_name = "N", help_heading = "Solver", value_parser = thread_count)]
    pub threads: Option<NonZeroUsize>,

    /// Print times, the solver's work and the opaque ops to standard error
    #[arg(long, help_heading = "Debugging")]
    pub stats: bool,
    #[command(flatten)]
    pub trace: Trace,
}

#[derive(Args)]
#[command(next_help_heading = "Debugging")]
pub struct Trace {
    /// Trace the solver and the passes to standard error; RUST_LOG selects the events
    #[arg(long = "trace", value_name = "FORMAT", num_args = 0..=1, require_equals = true)]
    #[arg(id = "trace", default_missing_value = "text")]
    pub format: Option<TraceFormat>,
    /// Trace only this function
    #[arg(long = "trace-function", id = "trace-function", value_name = "NAME")]
    pub function: Option<String>,
    /// Trace only this value
    #[arg(long = "trace-value", id = "trace-value", value_name = "%NAME")]
    pub value: Option<String>,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum TraceFormat {
    /// A line of text for each event
    Text,
    /// A line of JSON for each event
    Json,
}

impl Common {
    pub fn options(&self, history: bool) -> Options {
        let calls = if self.ignore_calls { Calls::Ignore } else { Calls::Follow };
        Options {
            calls,
            contexts: self.contexts,
            budget: self.budget,
            proof_rounds: self.proof_rounds,
            history,
            ..Options::default()
        }
    }
}

/// A parser for the names of `all`.
fn one_of<T: Copy + Send + Sync + 'static>(
    all: &'static [T],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    let find = move |text: String| all.iter().copied().find(|&each| name(each) == text);
    PossibleValuesParser::new(all.iter().map(|&each| name(each)))
        .map(move |text| find(text).expect("it is a possible value"))
}

fn contexts(text: &str) -> Result<Contexts, &'static str> {
    match text {
        "shared" => Ok(Contexts::Shared),
        "small" => Ok(Contexts::SmallCallees),
        "arguments" => Ok(Contexts::Arguments),
        _ => (text.strip_prefix("sites:").and_then(|depth| depth.parse().ok()))
            .map(Contexts::CallSites)
            .ok_or("expected shared, small, arguments, or sites:DEPTH with a depth up to 255"),
    }
}

fn thread_count(text: &str) -> Result<NonZeroUsize, &'static str> {
    let count = text.parse::<NonZeroUsize>().ok().filter(|count| count.get() <= 1024);
    count.ok_or("expected a number from 1 to 1024")
}

/// The whole command, with the analyses and passes of `cli`.
pub fn command(cli: &Cli) -> clap::Command {
    let analyses = cli.analyses.iter().map(|each| PossibleValue::new(each.name).help(each.summary));
    let analyses = PossibleValuesParser::new(analyses);
    let with_analyses = |command: clap::Command| {
        command.mut_arg("analysis", |arg| arg.value_parser(analyses.clone()))
    };
    Arguments::command()
        .name(cli.name)
        .after_help(EXAMPLES.replace("regionflow", cli.name))
        .mut_subcommand("analyze", with_analyses)
        .mut_subcommand("explain", with_analyses)
        .mut_subcommand("opt", |command| command.args(opt::pass_flags(&cli.passes)))
}

pub fn parse(cli: &Cli, mut arguments: Vec<OsString>) -> Result<ArgMatches, Failure> {
    let is_opt = arguments.get(1).is_some_and(|command| command == "opt");
    if is_opt {
        arguments.iter_mut().take_while(|each| *each != "--").for_each(double_the_dash);
    }
    command(cli).try_get_matches_from(arguments).map_err(|error| {
        match error.get(ContextKind::InvalidArg) {
            Some(flag) if is_opt && error.kind() == ErrorKind::UnknownArgument => {
                let passes: Vec<_> = cli.passes.iter().map(Pass::name).collect();
                let passes = passes.join(", ");
                Failure::usage(format!("'{flag}' is no flag or pass; the passes are: {passes}"))
            }
            _ => error.into(),
        }
    })
}

/// mlir-opt takes its long flags with one dash too.
fn double_the_dash(argument: &mut OsString) {
    let name = argument.to_str().and_then(|text| text.strip_prefix('-')?.split('=').next());
    if name.is_some_and(|name| name.len() > 1 && name.starts_with(char::is_alphabetic)) {
        *argument = format!("-{}", argument.display()).into();
    } else if name == Some("-o") {
        *argument = argument.to_string_lossy()[1..].into();
    }
}
