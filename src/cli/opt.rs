//! The `opt` command.

use clap::{Arg, ArgAction, ArgMatches};
use regionflow_ir::PrintOptions;
use regionflow_transforms::{Passes, Pipeline, Settings, Threads};

use super::args::Opt;
use super::failure::{say, warn};
use super::{Cli, Failure, Phases, input, stats};

const PIPELINE: &str = "pass-pipeline";

/// A flag for each pass, and one for a whole pipeline.
pub fn pass_flags(passes: &Passes) -> impl Iterator<Item = Arg> {
    let flag = |name: &str| {
        let flag = Arg::new(name.to_owned()).long(name.to_owned()).action(ArgAction::Append);
        flag.help_heading("Passes, which run in the order given")
    };
    let pipeline = flag(PIPELINE).value_name("PIPELINE");
    let passes = passes.iter().map(move |pass| {
        let flag = flag(pass.name()).help(pass.summary().to_owned()).value_name("OPTIONS");
        flag.num_args(0..=1).require_equals(true).default_missing_value("")
    });
    passes.chain([pipeline.help("Run a pipeline such as 'builtin.module(func.func(sccp))'")])
}

/// The passes that the flags ask for, in their order.
pub fn pipeline(passes: &Passes, matches: &ArgMatches) -> Result<Pipeline, Failure> {
    let mut flags = Vec::new();
    for name in passes.iter().map(|pass| pass.name()).chain([PIPELINE]) {
        let texts = matches.get_many::<String>(name).into_iter().flatten();
        let positions = matches.indices_of(name).into_iter().flatten();
        flags.extend(positions.zip(texts).map(|(position, text)| (position, name, text)));
    }
    flags.sort();
    let mut pipeline = Pipeline::default();
    for (_, name, text) in flags {
        match name {
            PIPELINE => pipeline.extend(Pipeline::parse(passes, text).map_err(Failure::usage)?),
            _ => pipeline.push(passes, name, text).map_err(Failure::usage)?,
        }
    }
    Ok(pipeline)
}

pub fn run(cli: &Cli, args: &Opt, pipeline: &Pipeline, phases: &Phases) -> Result<(), Failure> {
    // Locations are printed from the text.
    let stamp = input::stamp(&args.common.file).filter(|_| !args.mlir_print_debuginfo);
    let mut modules = input::modules(cli, &args.common, None, phases)?;
    if let Some(stamp) = stamp {
        input::release(&mut modules, &args.common.file, stamp);
    }
    let settings = Settings {
        solver: args.common.options(false),
        threads: Threads::Pool,
        ..Settings::default()
    };
    let last = modules.len().saturating_sub(1);
    for (position, module) in modules.iter_mut().enumerate() {
        let run = if position == last { Pipeline::run_before_exit } else { Pipeline::run };
        if args.common.stats {
            say(stats::opaque_ops(module));
        }
        if !pipeline.is_empty() {
            let outcome = phases.run("passes", || run(pipeline, module, &settings));
            let diagnostics = outcome.map_err(|error| Failure::Input(error.to_string()))?;
            warn(diagnostics);
            phases.run("verify again", || module.verify()).map_err(|error| {
                error.with_help("the input was valid, so this is a fault in one of the passes")
            })?;
        }
    }
    let options = PrintOptions {
        generic: args.mlir_print_op_generic,
        locations: args.mlir_print_debuginfo,
        ..PrintOptions::default()
    };
    phases.print(args.common.output.as_deref(), |mut out| {
        modules.iter().enumerate().try_for_each(|(position, module)| {
            super::parts::write_header(module, position, &args.common, out)?;
            module.print(&mut out, &options)
        })
    })
}
